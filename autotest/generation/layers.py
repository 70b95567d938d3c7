"""Helpers for the hints of layers, whose functions and modules share their rules."""

import re
from typing import Any

from autotest.generation.draw import Draw
from autotest.generation.hint import Rule


def spatial_rank(draw: Draw) -> int:
    """The 2 of `conv2d`, or 0 if the form's name has no such number."""
    found = re.search(r"(\d)d", draw.form.attribute)
    return int(found[1]) if found else 0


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
    if isinstance(value, str):
        value = fallback
    return (value,) * spatial_rank(draw) if isinstance(value, int) else tuple(value)


def capped(value: Any, limits: list[int]) -> Any:
    """A `per_dim` value, lowered to a limit for each spatial dim."""
    return min(value, *limits) if isinstance(value, int) else tuple(map(min, value, limits))


def batched(draw: Draw, batch: int, *shape: int) -> tuple[int, ...]:
    """The shape, mostly with a batch dim in front."""
    return shape if draw.pick("unbatched", (False, False, False, True)) else (batch, *shape)


def bias(draw: Draw, length: int) -> Any:
    """A module is told whether to have a bias, and a function is given one."""
    return draw.flag("bias") if draw.is_module else draw.tensor("bias", (length,))
