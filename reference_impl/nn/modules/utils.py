"""Settings that are one number, or one for each dimension."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, TypeAlias

Sizes: TypeAlias = int | Sequence[int]


def repeated(setting: Any, count: int) -> tuple[Any, ...]:
    """Several numbers as a tuple, or `count` times a lone one."""
    return tuple(setting) if isinstance(setting, Iterable) else (setting,) * count


# Custom layers import these from torch, private though they are.
_single, _pair, _triple, _quadruple = (partial(repeated, count=count) for count in range(1, 5))
