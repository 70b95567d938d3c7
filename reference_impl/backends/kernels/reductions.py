"""Kernels that combine the elements along some dimensions, which arrive sorted."""

from __future__ import annotations

from reference_impl.backends.kernels.arguments import Array, Shape


class ReductionKernels:
    def sum(self, input: Array, dims: Shape) -> Array | None:
        """Sum over the sorted `dims`, which stay in the result with size 1."""
        return None

    def reduce(self, name: str, input: Array, dims: Shape) -> Array | None:
        """Like `sum`, for "mean", "prod", "max", "min", "norm_1", "norm_2" and "norm_inf".

        NaN spreads in those, and counts as zero in "nansum".
        """
        return None

    def variance(self, input: Array, dims: Shape, freedom: float, root: bool) -> Array | None:
        """The `sum` of squared deviations from the mean over a positive `freedom`, or its root."""
        return None

    def extreme_and_position(
        self, which: str, input: Array, dim: int
    ) -> tuple[Array, Array] | None:
        """The "max" or "min" along `dim`, which stays, and where it first occurs. NaN wins."""
        return None

    def scan(self, name: str, input: Array, dim: int, backwards: bool) -> Array | None:
        """The running "sum" or "prod" along `dim`, kept in double precision, from either end."""
        return None

    def record_holders(self, input: Array, dim: int, which: str) -> Array | None:
        """Where the "max" or "min" so far along `dim` last occurred, as int64. NaN wins."""
        return None

    def distances(self, first: Array, second: Array, p: float) -> Array | None:
        """For two stacks of matrices, the p-norm of each row of one less each row of the other."""
        return None

    def distances_grad(
        self, grad: Array, first: Array, second: Array, result: Array, p: float
    ) -> Array | None:
        """The gradient of `distances` for its first stack."""
        return None

    def softmax(self, input: Array, dims: Shape) -> Array | None:
        """The exponentials, scaled to add up to one along `dims`."""
        return None

    def softmax_grad(self, grad: Array, result: Array, dims: Shape, scale: float) -> Array | None:
        """The gradient of `softmax(scale * input)` for its input."""
        return None

    def log_softmax(self, input: Array, dims: Shape) -> Array | None:
        """The logarithm of `softmax`."""
        return None

    def log_softmax_grad(self, grad: Array, result: Array, dims: Shape) -> Array | None:
        """The gradient of `log_softmax` for its input."""
        return None

    def attention_weights(self, scores: Array, scale: float, is_causal: bool) -> Array | None:
        """`softmax(scale * scores)` along the rows of matrices, for a positive `scale`.

        A row of nothing but -inf gives zeros. With `is_causal`, so does all above the diagonal.
        """
        return None

    def cross_entropy(
        self, input: Array, labels: Array, ignore_index: int, reduction: str
    ) -> tuple[Array, Array, Array] | None:
        """For a matrix with an int64 label for each row: the loss, the rows' `log_softmax`, and
        a 0-d count of the labels that are not ignored, which is -1 if one of them is no class."""
        return None

    def cross_entropy_grad(
        self, grad: Array, scores: Array, labels: Array, ignore_index: int, divisor: float
    ) -> Array | None:
        """The gradient of `cross_entropy` for its input, given the `log_softmax` as `scores`.

        `grad / divisor` is the gradient of each row's loss, or if it is 0-d, of all of them.
        """
        return None

    def normalize(self, input: Array, dims: Shape, eps: float) -> Array | None:
        """The input over its 2-norm along `dims`, or over a positive `eps` where that is larger."""
        return None

    def normalize_grad(self, grad: Array, input: Array, dims: Shape, eps: float) -> Array | None:
        """The gradient of `normalize` for its input."""
        return None

    def layer_norm(
        self, input: Array, weight: Array | None, bias: Array | None, shape: Shape, eps: float
    ) -> Array | None:
        """Standardize over the last dimensions, which have this `shape`, then scale and shift."""
        return None

    def layer_norm_grads(
        self, grad: Array, input: Array, weight: Array | None, shape: Shape, eps: float
    ) -> tuple[Array, Array, Array] | None:
        """The gradients of `layer_norm` for its input, weight and bias."""
        return None

    def group_norm(
        self, input: Array, weight: Array | None, bias: Array | None, groups: int, eps: float
    ) -> Array | None:
        """Standardize each group of a sample's channels, then scale and shift each channel."""
        return None

    def group_norm_grads(
        self, grad: Array, input: Array, weight: Array | None, groups: int, eps: float
    ) -> tuple[Array, Array, Array] | None:
        """The gradients of `group_norm` for its input, weight and bias."""
        return None
