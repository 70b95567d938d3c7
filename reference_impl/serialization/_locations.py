"""Which device each loaded tensor goes to."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from reference_impl._core.devices import Device
from reference_impl._core.storage import UntypedStorage
from reference_impl.backends.cpu.backlog import expose
from reference_impl.backends.registry import HOST
from reference_impl.serialization._tensors import Block

MapLocation: TypeAlias = (
    Callable[[UntypedStorage, str], UntypedStorage | None] | Device | str | Mapping[str, Any] | None
)


def relocate(blocks: list[Block], map_location: MapLocation) -> None:
    """Move each block, with the tensors on it, to its device."""
    for block in blocks:
        storage = _placed(UntypedStorage(block.memory, HOST), block.location, map_location)
        for tensor in block.tensors:
            tensor._backend = storage._backend
            tensor._show(storage._memory, *tensor._geometry())


def _placed(storage: UntypedStorage, location: str, map_location: MapLocation) -> UntypedStorage:
    if isinstance(map_location, Device | str):
        return storage.to(device=map_location)
    if isinstance(map_location, Mapping):
        location = map_location.get(location, location)
    elif callable(map_location):
        expose(storage._memory)
        if (chosen := map_location(storage, location)) is not None:
            if not isinstance(chosen, UntypedStorage) or chosen.nbytes() != storage.nbytes():
                raise TypeError(
                    "load: map_location must return None, or the storage on some device"
                )
            return chosen
    elif map_location is not None:
        raise TypeError(f"load: map_location is no device, dict or function: {map_location!r}")
    try:
        return storage.to(device=location)
    except RuntimeError as error:
        raise RuntimeError(
            f"load: cannot put a tensor on {location} ({error}); try map_location='cpu'"
        ) from error
