"""Matrix products, convolutions and recurrent layers."""

from __future__ import annotations

from collections.abc import Sequence

from reference_impl.backends.kernels.arguments import Array, Shape, Sweep, Window


class ProductKernels:
    def matmul(self, left: Array, right: Array) -> Array | None:
        """Multiply two matrices, or two equally long stacks of matrices."""
        return None

    def linear(self, left: Array, right: Array, bias: Array) -> Array | None:
        """Multiply two matrices, and add a vector to each row. This one uses `matmul`."""
        result = self.matmul(left, right)
        if result is not None:
            result += bias
        return result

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

    def transposed_convolution(
        self, input: Array, weight: Array, bias: Array, shape: Shape, window: Window, groups: int
    ) -> Array | None:
        """`convolution_input_grad` plus a bias. If this declines, that one is asked."""
        return None

    def convolution_weight_grad(
        self, grad: Array, input: Array, window: Window, groups: int
    ) -> Array | None:
        """The gradient of `convolution` for its weight."""
        return None

    def recur(
        self,
        sweep: Sweep,
        from_input: Array,
        state: Sequence[Array],
        weight: Array,
        bias: Array | None,
    ) -> Sequence[Array] | None:
        """Take a state through time, given the input's term of the gates for each packed row.

        Returns the packed outputs, each part of the last state, and then what `recur_grads` needs:
        the output's term of the gates, and each part of the state as it was before each row.
        """
        return None

    def recur_grads(
        self,
        sweep: Sweep,
        grads: Sequence[Array],
        from_input: Array,
        weight: Array,
        saved: Sequence[Array],
    ) -> Sequence[Array] | None:
        """The gradients of `recur` for both terms of the gates, and each part of the first state.

        `grads` are those of the outputs and of the last state.
        """
        return None
