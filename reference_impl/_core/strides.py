"""Stride arithmetic. Strides count elements, as torch's do."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from reference_impl._core import layouts
from reference_impl._core.shapes import Shape, memoized

_CHANNELS_LAST_ORDERS = {
    layouts.channels_last: (0, 2, 3, 1),
    layouts.channels_last_3d: (0, 2, 3, 4, 1),
}


class Geometry(NamedTuple):
    """Which elements of a block of memory a tensor shows."""

    shape: Shape
    strides: Shape
    offset: int


def in_order(shape: Shape, order: Sequence[int]) -> Shape:
    """Dense strides for dimensions that lie in memory in this order, outermost first.

    >>> in_order((2, 3, 4), (0, 2, 1))
    (12, 1, 3)
    """
    strides = [0] * len(shape)
    step = 1
    for dim in reversed(order):
        strides[dim] = step
        step *= max(shape[dim], 1)
    return tuple(strides)


@memoized
def contiguous(shape: Shape) -> Shape:
    """Row-major strides."""
    return in_order(shape, range(len(shape)))


def for_format(op: str, shape: Shape, memory_format: layouts.MemoryFormat) -> Shape:
    """The strides of a new tensor in a memory format."""
    if memory_format is layouts.contiguous_format:
        return contiguous(shape)
    if not isinstance(memory_format, layouts.MemoryFormat):
        raise TypeError(f"{op}: {memory_format!r} is not a memory format")
    order = _CHANNELS_LAST_ORDERS.get(memory_format)
    if order is None or len(order) != len(shape):
        raise RuntimeError(f"{op}: {memory_format} does not apply to the shape {list(shape)}")
    return in_order(shape, order)


def memory_order(strides: Shape) -> Shape:
    """The dimensions from the outermost in memory to the innermost."""
    return tuple(sorted(range(len(strides)), key=lambda dim: -strides[dim]))


def equivalent(shape: Shape, first: Shape, second: Shape) -> bool:
    """Whether two sets of strides put every element in the same place."""
    return all(size == 1 or a == b for size, a, b in zip(shape, first, second, strict=True))


@memoized
def has_format(shape: Shape, strides: Shape, memory_format: layouts.MemoryFormat) -> bool:
    """Whether the elements lie without gaps, in the order of a memory format."""
    if order := _CHANNELS_LAST_ORDERS.get(memory_format):
        return len(order) == len(shape) and equivalent(shape, strides, in_order(shape, order))
    return 0 in shape or equivalent(shape, strides, contiguous(shape))


@memoized
def suggested_format(shape: Shape, strides: Shape) -> layouts.MemoryFormat:
    """The format that convolution and its kin give to results of such an input."""
    for memory_format, order in _CHANNELS_LAST_ORDERS.items():
        if len(order) == len(shape) and _channels_are_innermost(shape, strides, order):
            return memory_format
    return layouts.contiguous_format


def _channels_are_innermost(shape: Shape, strides: Shape, order: Shape) -> bool:
    reach = 0
    for dim in reversed(order):
        # With one element for each sample the order is unknowable, and contiguous wins.
        if shape[dim] == 0 or strides[dim] < reach or (dim == 0 and reach == strides[1]):
            return False
        reach = strides[dim] * shape[dim]
    return strides[1] != 0


@memoized
def is_dense(shape: Shape, strides: Shape) -> bool:
    """Whether the elements fill a block of memory exactly once, in any order of dimensions."""
    return 0 in shape or equivalent(shape, strides, in_order(shape, memory_order(strides)))


def is_expanded(shape: Shape, strides: Shape) -> bool:
    """Whether some dimension repeats one element."""
    if 0 not in strides or 0 in shape:
        return False
    return any(size > 1 and step == 0 for size, step in zip(shape, strides, strict=True))


def may_overlap_itself(shape: Shape, strides: Shape) -> bool:
    """False only if all elements are certain to have places of their own."""
    reach = 0
    for step, size in sorted(zip(strides, shape, strict=True)):
        if size > 1 and step <= reach:
            return True
        reach += step * (size - 1)
    return False


@memoized
def span(shape: Shape, strides: Shape) -> int:
    """How many places there are from the first element to the last, both included."""
    if 0 in shape:
        return 0
    return 1 + sum((size - 1) * step for size, step in zip(shape, strides, strict=True))


def broadcast_strides(shape: Shape, strides: Shape, target: Shape) -> Shape:
    """The strides that show a tensor expanded to `target`."""
    extra = len(target) - len(shape)
    kept = zip(shape, strides, target[extra:], strict=True)
    return (0,) * extra + tuple(step if size == wanted else 0 for size, step, wanted in kept)


@memoized
def following(shape: Shape, operands: tuple[tuple[Shape, Shape], ...]) -> Shape:
    """Dense strides for a pointwise result of operands with these shapes and strides.

    The result keeps their order of dimensions; where they disagree, the earlier operand decides.
    """
    expanded = [broadcast_strides(*operand, shape) for operand in operands]
    if all(own == shape and strides == operands[0][1] for own, strides in operands):
        if has_format(shape, expanded[0], layouts.contiguous_format):
            return contiguous(shape)
        if is_dense(shape, expanded[0]):
            return expanded[0]
    return in_order(shape, common_order(shape, expanded))


def common_order(shape: Shape, operands: list[Shape]) -> Shape:
    """The dimensions, outermost first, as the earliest of these strides that can tell has them."""
    inner_first = list(reversed(range(len(shape))))
    for start in range(1, len(shape)):
        moving = start
        for place in reversed(range(start)):
            verdict = _lies_outside(inner_first[place], inner_first[moving], shape, operands)
            if verdict:
                inner_first[place], inner_first[moving] = inner_first[moving], inner_first[place]
                moving = place
            elif verdict is not None:
                break
    return tuple(reversed(inner_first))


def _lies_outside(first: int, second: int, shape: Shape, operands: list[Shape]) -> bool | None:
    """Whether `first` is the outer of two dimensions, or None if no operand can tell."""
    for strides in operands:
        if strides[first] == 0 or strides[second] == 0:
            continue
        if strides[first] != strides[second]:
            return strides[first] > strides[second]
        if shape[first] > shape[second]:
            return True
    return None


def preserving(shape: Shape, strides: Shape) -> Shape:
    """Dense strides for a copy that keeps the original's order of dimensions."""
    return strides if is_dense(shape, strides) else following(shape, ((shape, strides),))


@memoized
def reshaped(shape: Shape, strides: Shape, target: Shape) -> Shape | None:
    """Strides that show the same elements, in the same order, as `target`; None if none do.

    >>> reshaped((4, 6), (12, 2), (2, 12))
    (24, 2)
    >>> reshaped((4, 6), (1, 4), (24,)) is None
    True
    """
    if not shape or 0 in shape:
        return strides if shape == target else contiguous(target)
    result = [0] * len(target)
    dim = len(target) - 1
    for count, step in _even_runs(shape, strides):
        covered = 1
        while dim >= 0 and (covered < count or target[dim] == 1):
            result[dim] = covered * step
            covered *= target[dim]
            dim -= 1
        if covered != count:
            return None
    return tuple(result)


def _even_runs(shape: Shape, strides: Shape) -> list[tuple[int, int]]:
    """Neighbouring dimensions that merge into one: each run's length and step, last run first."""
    runs = [(1, strides[-1])]
    for size, stride in zip(reversed(shape), reversed(strides), strict=True):
        count, step = runs[-1]
        if size == 1 or stride == count * step:
            runs[-1] = (count * size, step)
        else:
            runs.append((size, stride))
    return runs
