"""The table of fused kernels that a back end may fill in."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

Array: TypeAlias = Any
"""An array of the back end's own library."""

Shape: TypeAlias = tuple[int, ...]


class Window(NamedTuple):
    """How a kernel slides over its input: one entry for each spatial dimension."""

    size: Shape
    stride: Shape
    padding: Shape
    dilation: Shape

    @lru_cache(maxsize=1024)  # noqa: B019
    def positions(self, input_size: Shape) -> Shape:
        """How many whole windows fit along each dimension of the padded input."""
        return tuple(
            (length + 2 * padding - dilation * (size - 1) - 1) // stride + 1
            for length, size, stride, padding, dilation in zip(input_size, *self, strict=True)
        )


class Kernels:
    """Faster ways to compute what the ops' plain definitions compute.

    Every method may decline a call by returning None, as all of them do here; the op then uses
    its plain definition. A back end overrides the ones that it has.

    Calls arrive validated. Arrays have torch's logical shape (batch, channels, space) and any
    non-negative strides, and may be empty. A result is a new array, dense in whichever order of
    dimensions suits the kernel: the tensor around it shows torch's strides all the same.
    Nothing may be remembered about an array's contents between calls, because users can write
    to memory unseen.
    """

    def pointwise(
        self, formula: str, operands: Sequence[Array | float], out: Array | None = None
    ) -> Array | None:
        """Apply the function of this name in `formulas` to each element.

        The arrays share one dtype, which is the result's too, and broadcast together. `out` has
        the result's shape, and is either one of the operands or overlaps none of them.
        """
        return None

    def copy(self, source: Array, out: Array) -> Array | None:
        """Fill `out`, which has the source's shape and dtype and does not overlap it."""
        return None

    def sum(self, input: Array, dims: Shape) -> Array | None:
        """Sum over the sorted `dims`, which stay in the result with size 1."""
        return None

    def matmul(self, left: Array, right: Array) -> Array | None:
        """Multiply two matrices, or two equally long stacks of matrices."""
        return None

    def convolution(
        self, input: Array, weight: Array, bias: Array | None, window: Window, groups: int
    ) -> Array | None:
        """Cross-correlate a zero-padded batch with `weight`."""
        return None

    def convolution_input_grad(
        self, grad: Array, weight: Array, input_shape: Shape, window: Window, groups: int
    ) -> Array | None:
        """The gradient of `convolution` for its input, which is a transposed convolution."""
        return None

    def convolution_weight_grad(
        self, grad: Array, input: Array, window: Window, groups: int
    ) -> Array | None:
        """The gradient of `convolution` for its weight."""
        return None

    def batch_norm(
        self,
        input: Array,
        weight: Array | None,
        bias: Array | None,
        running_mean: Array | None,
        running_var: Array | None,
        training: bool,
        momentum: float,
        eps: float,
    ) -> tuple[Array, Array, Array] | None:
        """The result, and each channel's mean and inverse standard deviation as they were used.

        In training, it also updates the running statistics in place.
        """
        return None

    def batch_norm_grads(
        self,
        grad: Array,
        input: Array,
        weight: Array | None,
        mean: Array,
        inverse_std: Array,
        training: bool,
    ) -> tuple[Array, Array, Array] | None:
        """The gradients of `batch_norm` for its input, weight and bias."""
        return None

    def max_pool(
        self, input: Array, window: Window, output_size: Shape
    ) -> tuple[Array, Array] | None:
        """Each window's maximum, and its int64 position in the flattened spatial dimensions.

        The first of equal values wins, and the last NaN wins over everything.
        """
        return None

    def max_pool_grad(self, grad: Array, indices: Array, input_shape: Shape) -> Array | None:
        """The gradient of `max_pool`: `grad`, added up at the positions in `indices`."""
        return None

    def sgd_step(
        self,
        parameter: Array,
        grad: Array,
        velocity: Array,
        lr: float,
        momentum: float,
        dampening: float,
        weight_decay: float,
        nesterov: bool,
    ) -> Array | None:
        """Update `velocity` and `parameter` in place, and return the parameter."""
        return None

    def sgd_steps(
        self,
        parameters: Sequence[Array],
        grads: Sequence[Array],
        velocities: Sequence[Array],
        *settings: Any,
    ) -> Sequence[Array] | None:
        """`sgd_step` with the same settings on all these distinct parameters, or on none."""
        return None
