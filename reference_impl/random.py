"""`torch.random`: the default generators' seeds and states."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator

from reference_impl._core import random as _random
from reference_impl._core.devices import Device, DeviceLike, backend_for
from reference_impl._core.random import (
    default_generator,
    get_rng_state,
    initial_seed,
    manual_seed,
    seed,
    set_rng_state,
)

__all__ = [
    "default_generator",
    "fork_rng",
    "get_rng_state",
    "initial_seed",
    "manual_seed",
    "seed",
    "set_rng_state",
]


@contextlib.contextmanager
def fork_rng(
    devices: Iterable[DeviceLike] | None = None,
    enabled: bool = True,
    _caller: str = "fork_rng",
    _devices_kw: str = "devices",
    device_type: str | None = None,
) -> Iterator[None]:
    """At the end of the block, put back the host's random state and these devices' (or all).

    >>> with torch.random.fork_rng():
    ...     inside = torch.rand(2)
    >>> torch.equal(inside, torch.rand(2))
    True
    """
    chosen = None
    if enabled and devices is not None:
        kind = device_type or "cuda"
        places = [Device(kind, each) if isinstance(each, int) else each for each in devices]
        chosen = [backend_for(place) for place in ("cpu", *places)]
    before = _random.snapshot()
    try:
        yield
    finally:
        if enabled:
            _random.restore(before, chosen)
