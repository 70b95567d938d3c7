"""Helpers for hints that relate one shape to another."""

import math
from typing import Any

from autotest.generation.draw import Draw
from autotest.generation.hint import Rule
from autotest.worker.program import Layout, Make

Shape = tuple[int, ...]


def length(draw: Draw, dim: int) -> int:
    """The main operand's size along a dim. A 0-d tensor counts as a vector of one."""
    return (draw["input_shape"] or (1,))[dim]


def with_length(shape: Shape, dim: int, size: int) -> Shape:
    """The shape with another size along a dim.

    >>> with_length((2, 3, 4), -2, 7), with_length((), 0, 1)
    ((2, 7, 4), ())
    """
    return tuple(size if n == dim % len(shape) else old for n, old in enumerate(shape))


def at_most(limit: int, shape: Shape) -> Shape:
    """For ops whose cost or result grows faster than their operand."""
    return tuple(min(size, limit) for size in shape)


def at_least(lowest: int, shape: Shape) -> Shape:
    return tuple(max(size, lowest) for size in shape)


def with_ones(draw: Draw, shape: Shape, label: str = "one") -> Shape:
    """The shape, with some of its ordinary sizes lowered to 1."""
    pairs = enumerate(shape)
    return tuple(1 if size < 6 and draw.integer(f"{label}{n}", 0, 1) else size for n, size in pairs)


def count(draw: Draw, label: str) -> int:
    """How often something is repeated."""
    if draw.pick(f"{label} is zero", (False,), (False, False, True), "shape"):
        return 0
    return draw.small(label, 1, 3)


def position(draw: Draw, label: str, size: int) -> int:
    """A place among `size`, counted from either end."""
    return draw.integer(label, 0, max(size - 1, 0)) - size * draw.flag(f"{label} is negative")


def factors(draw: Draw, size: int) -> list[int]:
    """Two sizes whose product is `size`."""
    factor = math.gcd(size, 6)
    return [factor, size // factor] if draw.integer(f"factors of {size}", 0, 1) else [size, 1]


def inferred(draw: Draw, sizes: list[int]) -> Shape:
    """The sizes, of which one may be left for the op to work out."""
    if all(sizes) and draw.flag("infer a size"):
        sizes = list(sizes) or [1]
        sizes[draw.integer("inferred size", 0, len(sizes) - 1)] = -1
    return tuple(sizes)


def unexpanded(make: Make, instead: Layout = "contiguous") -> Make:
    """The tensor, in a layout that repeats none of its values."""
    return make._replace(layout=instead) if make.layout == "expanded" else make


def unexpanded_layout(name: str) -> Rule:
    """A rule for `NAME_layout`, for a tensor whose rows must not repeat."""

    def rule(draw: Draw) -> Layout:
        layout = draw.any_layout(name)
        return "offset" if layout == "expanded" else layout

    return rule


def constant(value: Any) -> Rule:
    return lambda draw: value
