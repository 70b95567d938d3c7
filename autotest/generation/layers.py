"""Helpers for the hints of layers, whose functions and modules share their rules."""

import re
import sys
from typing import Any

import numpy as np

from autotest.generation.draw import Draw
from autotest.generation.extents import unexpanded
from autotest.generation.hint import Rule
from autotest.generation.values import finite
from autotest.worker.program import Make

ANY_SIZE = sys.maxsize


def word(name: str, *words: str) -> Rule:
    """A rule for one of the words, or for its place among them where a number is wanted."""

    def rule(draw: Draw) -> str | int:
        if "int" in draw.parameters[name].kinds:
            return draw.pick(name, range(min(len(words), 3)))
        return draw.pick(name, words)

    return rule


def tame(values: np.ndarray) -> np.ndarray:
    """Values that saturate no softmax or gate, where a rounding error would decide the result."""
    return np.clip(finite(values), -4, 4)


def short_sizes(draw: Draw, *limits: int) -> tuple[int, ...]:
    """The call's main sizes, each up to its limit."""
    return tuple(map(min, draw.sizes(len(limits)), map(draw.cap, limits)))


def listed(
    draw: Draw,
    name: str,
    values: np.ndarray,
    dtype: str = "int64",
    shape: tuple[int, ...] | None = None,
) -> Make:
    """A tensor of just these values, in any layout that does not repeat some of them."""
    make = draw.holding(name, values.shape if shape is None else shape, dtype, values.ravel())
    return unexpanded(make)


def spatial_rank(draw: Draw) -> int:
    """The 2 of `conv2d`. For a name without such a number, the hint's rule says, or else 0."""
    if found := re.search(r"(\d)d", draw.form.attribute):
        return int(found[1])
    return draw["spatial_rank"] if "spatial_rank" in draw.hint.rules else 0


def per_dim(name: str, low: int, high: int) -> Rule:
    """A rule for one number, or one for each spatial dim."""

    def rule(draw: Draw) -> Any:
        if draw.kind(name, "int", "ints") == "int":
            return draw.small(name, low, high)
        return tuple(draw.small(f"{name}{dim}", low, high) for dim in range(spatial_rank(draw)))

    return rule


def spread(draw: Draw, name: str, fallback: Any = 1) -> tuple[int, ...]:
    """A `per_dim` argument, as one number for each spatial dim."""
    value = draw[name] if name == "kernel_size" else draw.get(name, fallback)
    if isinstance(value, str) or value == ():
        value = fallback
    return (value,) * spatial_rank(draw) if isinstance(value, int) else tuple(value)


def capped(value: Any, limits: list[int]) -> Any:
    """A `per_dim` value, lowered to a limit for each spatial dim."""
    return min(value, *limits) if isinstance(value, int) else tuple(map(min, value, limits))


def is_unbatched(draw: Draw) -> bool:
    """Whether the batch dim is left out, which a rule called `unbatched` may decide."""
    if "unbatched" in draw.hint.rules:
        return draw["unbatched"]
    return draw.pick("unbatched", (False, False, False, True))


def batched(draw: Draw, batch: int, *shape: int) -> tuple[int, ...]:
    """The shape, mostly with a batch dim in front."""
    return shape if is_unbatched(draw) else (batch, *shape)


def is_none(draw: Draw, name: str) -> bool:
    """Whether to pass None for a parameter that takes it, but has no default."""
    parameter = draw.parameters[name]
    may_be = "none" in parameter.kinds and not parameter.optional
    return may_be and draw.pick(f"{name} is None", (False, False, True))


def bias(draw: Draw, *shape: int) -> Any:
    """A module is told whether to have a bias, and a function is given one."""
    if draw.is_module:
        return draw.flag("bias")
    return None if is_none(draw, "bias") else draw.tensor("bias", shape)
