"""Kernels that pool or sample images."""

from __future__ import annotations

from typing import Any, NamedTuple

from reference_impl.backends.kernels.arguments import Array, Shape, Window


class Bins(NamedTuple):
    """How average pooling cuts a dimension of `length` into `count` bins, which may overlap.

    Without a `size`, they are equal shares, rounded outwards.
    """

    length: int
    count: int  # type: ignore[assignment]
    size: int = 0
    stride: int = 0
    padding: int = 0
    counts_padding: bool = False
    divisor: int | None = None

    def _edges(self, xp: Any) -> tuple[Array, Array]:
        if self.size:
            starts = xp.arange(self.count) * self.stride - self.padding
            return starts, xp.minimum(starts + self.size, self.length + self.padding)
        edges = xp.arange(self.count + 1) * self.length
        return edges[:-1] // self.count, -(-edges[1:] // self.count)

    def ranges(self, xp: Any, backward: bool = False) -> tuple[Array, Array]:
        """Where each bin's elements start and stop. Going `backward`, each element's bins."""
        starts, stops = [edges.clip(0, self.length) for edges in self._edges(xp)]
        if not backward:
            return starts, stops
        elements = xp.arange(self.length)
        return xp.searchsorted(stops, elements, "right"), xp.searchsorted(starts, elements, "right")

    def divisors(self, xp: Any) -> Array:
        """What each bin's sum is divided by."""
        if self.divisor is not None:
            return xp.full(self.count, self.divisor)
        starts, stops = self._edges(xp) if self.counts_padding else self.ranges(xp)
        return stops - starts


class PoolingKernels:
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

    def max_pool_values(self, input: Array, window: Window, output_size: Shape) -> Array | None:
        """Only the maxima of `max_pool`. If this declines, that one is asked."""
        return None

    def max_pool_compact(
        self, input: Array, window: Window, output_size: Shape
    ) -> tuple[Array, Array] | None:
        """`max_pool` with int32 positions, for training. If this declines, that one is asked."""
        return None

    def max_pool_compact_grad(
        self, grad: Array, indices: Array, input_shape: Shape, window: Window
    ) -> Array | None:
        """`max_pool_grad` for the positions that `max_pool_compact` found with this window."""
        return None

    def average_pool(self, input: Array, bins: tuple[Bins, ...], backward: bool) -> Array | None:
        """A batch's sum over each bin, over the product of the bin's divisors.

        Going `backward` gives the gradient: each bin's value, so divided, goes to its elements.
        """
        return None

    def bilinear_sample(
        self, input: Array, grid: Array, padding: str, align_corners: bool
    ) -> Array | None:
        """`grid_sample` of images in the mode "bilinear", with this `padding_mode`."""
        return None

    def bilinear_sample_grads(
        self, grad: Array, input: Array, grid: Array, padding: str, align_corners: bool
    ) -> tuple[Array, Array] | None:
        """The gradients of `bilinear_sample` for its input and its grid."""
        return None
