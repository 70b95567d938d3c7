"""The types in which kernels are described."""

from __future__ import annotations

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


class Sweep(NamedTuple):
    """One pass of a recurrent layer through time, with so many sequences running at each step."""

    cell: str
    """One of "rnn_tanh", "rnn_relu", "gru" and "lstm"."""
    sizes: list[int]
    backwards: bool
