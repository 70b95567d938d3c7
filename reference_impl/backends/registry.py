"""Finds the back end behind a device type.

A package adds a device type with an entry point in the group `reference_impl.backends`. The entry
point is called with the device's index, or None, and returns a `Backend`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import TypeAlias

from reference_impl.backends import cuda
from reference_impl.backends.contract import Backend
from reference_impl.backends.cpu import CpuBackend

ENTRY_POINT_GROUP = "reference_impl.backends"

Factory: TypeAlias = Callable[[int | None], Backend]

HOST: Backend = CpuBackend()

_BUILT_IN: dict[str, Factory] = {HOST.name: lambda index: HOST, "cuda": cuda.open_backend}
_opened: dict[tuple[str, int | None], Backend] = {}


def find_backend(name: str, index: int | None = None) -> Backend:
    """The one back end object of a device. Without an index, its type chooses which."""
    if (name, index) not in _opened:
        backend = (_BUILT_IN.get(name) or _plugins()[name]())(index)
        _opened[name, index] = _opened.setdefault((name, backend.index), backend)
    return _opened[name, index]


def is_device_type(name: str) -> bool:
    """Whether a back end has this name."""
    return name in _BUILT_IN or name in _plugins()


def device_types() -> list[str]:
    """The names of all back ends."""
    return [*_BUILT_IN, *_plugins()]


def host_copies() -> dict[str, int]:
    """How often each function has run on the host because its tensors' device lacks it."""
    counts = (Counter(backend.host_copies) for backend in set(_opened.values()))
    return dict(sum(counts, Counter[str]()))


@cache
def _plugins() -> dict[str, Callable[[], Factory]]:
    from importlib.metadata import entry_points  # slow, and built-in devices never need it

    return {entry.name: entry.load for entry in entry_points(group=ENTRY_POINT_GROUP)}
