"""Devices: the names by which users choose a back end."""

from __future__ import annotations

from functools import cache
from typing import Any, TypeAlias

from reference_impl.backends.contract import Backend
from reference_impl.backends.registry import HOST, device_types, find_backend, is_device_type


class device:
    """A device type and, optionally, which device of that type.

    >>> device("cpu:0")
    device(type='cpu', index=0)
    """

    type: str
    index: int | None

    def __init__(self, type: DeviceLike, index: int | None = None) -> None:
        if isinstance(type, device | int):
            type = str(type) if isinstance(type, device) else f"cuda:{type}"
        if not isinstance(type, str):
            raise TypeError(f"device: expected a name such as 'cpu', but got {type!r}")
        name, colon, number = type.partition(":")
        if not is_device_type(name):
            raise RuntimeError(f"device: {type!r} is none of {', '.join(device_types())}")
        if (colon and (index is not None or not number.isdecimal())) or (index or 0) < 0:
            raise RuntimeError(f"device: {type!r} needs at most one non-negative index")
        self.type = name
        self.index = int(number) if colon else index

    def __eq__(self, other: object) -> bool:
        return isinstance(other, device) and (self.type, self.index) == (other.type, other.index)

    def __hash__(self) -> int:
        return hash((self.type, self.index))

    def __str__(self) -> str:
        return self.type if self.index is None else f"{self.type}:{self.index}"

    def __repr__(self) -> str:
        index = "" if self.index is None else f", index={self.index}"
        return f"device(type={self.type!r}{index})"

    def __reduce__(self) -> tuple[Any, ...]:
        return device, (self.type, self.index)


Device = device
"""The class, for annotations in scopes where `device` is a parameter or an attribute."""

DeviceLike: TypeAlias = device | str | int


_default = HOST


def get_default_device() -> device:
    """Where new tensors go unless a call names a device."""
    return device_of(_default)


def set_default_device(device: DeviceLike | None) -> None:
    """Change what `get_default_device` answers. None means the CPU."""
    global _default
    _default = backend_for(device, HOST)


def backend_for(given: DeviceLike | None, default: Backend | None = None) -> Backend:
    """The back end that a `device=` argument names."""
    if given is None:
        return default or _default
    chosen = given if isinstance(given, device) else device(given)
    return find_backend(chosen.type, chosen.index)


@cache
def device_of(backend: Backend) -> device:
    """The name of a back end."""
    return device(backend.name, backend.index)


def mixed_devices(op: str, first: Backend, second: Backend) -> RuntimeError:
    """The error for a call whose tensors are not all in one place."""
    return RuntimeError(
        f"{op}: the tensors must be on one device, "
        f"but some are on {device_of(first)} and some on {device_of(second)}"
    )
