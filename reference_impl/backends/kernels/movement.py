"""Kernels that move elements, and change them at most in type or by a random factor."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from reference_impl.backends.kernels.arguments import Array, Shape


class MovementKernels:
    def copy(self, source: Array, out: Array) -> Array | None:
        """Fill `out`, which has the source's shape and dtype and does not overlap it."""
        return None

    def convert(self, source: Array, out: Array) -> Array | None:
        """Like `copy`, for a source of any dtype that broadcasts to `out`."""
        return None

    def fill(self, value: Any, out: Array) -> Array | None:
        """Set every element to a number that the dtype holds. Elements may share a place."""
        return None

    def clone(self, source: Array, dtype: np.dtype[Any]) -> Array | None:
        """The values as `dtype`, best with the source's order of dimensions in memory."""
        return None

    def flip(self, source: Array, dims: Shape) -> Array | None:
        """The elements in reverse order along these dimensions."""
        return None

    def concatenate(self, parts: Sequence[Array], dim: int) -> Array | None:
        """Arrays of one dtype, one after another along a dimension."""
        return None

    def band(self, source: Array, lowest: int, highest: int) -> Array | None:
        """The matrices, with zeros unless `lowest <= column - row <= highest`."""
        return None

    def extent(self, index: Array) -> tuple[int, int] | None:
        """The lowest and the highest of these integers."""
        return None

    def take(self, source: Array, dim: int, index: Array) -> Array | None:
        """The slices at these positions along `dim`, whose place the index's dimensions take.

        Here and in the next two, entries are in bounds, and negative ones count from the end.
        """
        return None

    def gather(self, source: Array, dim: int, index: Array) -> Array | None:
        """For each entry of `index`, the element at that position along `dim`."""
        return None

    def scatter(
        self, out: Array, dim: int, index: Array, source: Array, reduce: str
    ) -> Array | None:
        """Put each element of `source` into `out`, at its index entry's position along `dim`.

        `reduce` says how it combines with what is there: "replace", "sum", "prod", "amax" or
        "amin". The index has the source's shape, and all three have the same rank, at least 1.
        """
        return None

    def mix(
        self, input: Array, dim: int, sources: Array, targets: Array, weights: Array, count: int
    ) -> Array | None:
        """`count` sums of slices along `dim`, which start from zero.

        Each entry of the three vectors adds the slice at its source, times its weight, at its
        target. The positions are integers in bounds, and not negative.
        """
        return None

    def pack(self, source: Array, mask: Array) -> Array | None:
        """`source[mask]`, for a boolean mask that has the source's leading dimensions."""
        return None

    def spread(self, source: Array, mask: Array) -> Array | None:
        """The reverse of `pack`, with zeros where the mask is false."""
        return None

    def argwhere(self, source: Array) -> Array | None:
        """A row of coordinates for each element that is not zero."""
        return None

    def dropout(self, source: Array, units: Shape, keep: float, seed: int) -> Array | None:
        """The source times `1 / keep` with probability `keep`, and otherwise times zero.

        There is one draw for each position in `units`, a shape that broadcasts to the source's.
        Gradients come through the same call. So the draws, and whether the call is declined, must
        not depend on the source's values or strides. The seed has 128 bits.
        """
        return None
