"""Finds the back end behind a device type."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from reference_impl.backends.contract import Backend
from reference_impl.backends.cpu import CpuBackend

ENTRY_POINT_GROUP = "reference_impl.backends"

HOST: Backend = CpuBackend()


def find_backend(name: str, index: int | None = None) -> Backend:
    """The one back end object of a device. Without an index, that is the first of its type."""
    return HOST if name == HOST.name else _open(name, index or 0)


def device_types() -> list[str]:
    """The names that `device` accepts."""
    return [HOST.name, *_factories()]


@cache
def _open(name: str, index: int) -> Backend:
    return _factories()[name]()(index)


@cache
def _factories() -> dict[str, Callable[[], Callable[[int], Backend]]]:
    from importlib.metadata import entry_points  # slow, and the host alone never needs it

    return {entry.name: entry.load for entry in entry_points(group=ENTRY_POINT_GROUP)}
