"""Settings that are one number, or one for each dimension."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

Sizes: TypeAlias = int | Sequence[int]


def repeated(setting: Any, count: int) -> tuple[Any, ...]:
    """Several numbers as a tuple, or `count` times a lone one."""
    return tuple(setting) if isinstance(setting, Iterable) else (setting,) * count
