"""Seeded generators.

A generator is a seed and a count of draws. Each draw gets a new stream from the back end, seeded
with both, so a state is a few bytes that mean the same on every back end.
"""

from __future__ import annotations

import secrets
import struct
import threading
from collections.abc import Iterable
from typing import Any

import numpy as np

from reference_impl._core import dtypes
from reference_impl._core.devices import DeviceLike, backend_for, device_of, mixed_devices
from reference_impl._core.shapes import as_int
from reference_impl._core.tensor import Tensor, wrap
from reference_impl.backends.contract import Backend
from reference_impl.backends.registry import HOST

_STATE = struct.Struct("<QQQ")  # the format's version, the seed and the count of draws
_STATE_VERSION = 1
_UNSEEDED = 67280421310721  # what torch's new generators report
_COUNTING = threading.Lock()


class Generator:
    """A repeatable source of random numbers for one device. They are not torch's numbers.

    >>> first, second = (torch.Generator().manual_seed(7) for _ in range(2))
    >>> torch.rand(3, generator=first).tolist() == torch.rand(3, generator=second).tolist()
    True
    """

    def __init__(self, device: DeviceLike = "cpu") -> None:
        self.device = device_of(backend_for(device))
        self._seed, self._draws = _UNSEEDED, 0

    def manual_seed(self, seed: int) -> Generator:
        """Start again from a seed. A negative one wraps around."""
        seed = as_int("manual_seed", seed)
        if not -(2**63) <= seed < 2**64:
            raise ValueError(f"manual_seed: the seed {seed} does not fit in 64 bits")
        self._seed, self._draws = seed % 2**64, 0
        return self

    def seed(self) -> int:
        """Start again from an unpredictable seed, and return it."""
        return self.manual_seed(secrets.randbits(64)).initial_seed()

    def initial_seed(self) -> int:
        """The seed that this generator last started from."""
        return self._seed

    def get_state(self) -> Tensor:
        """Bytes from which `set_state` resumes."""
        packed = _STATE.pack(_STATE_VERSION, self._seed, self._draws)
        return wrap(np.frombuffer(packed, np.uint8).copy(), HOST)

    def set_state(self, new_state: Tensor) -> Generator:
        """Resume from a result of `get_state`."""
        if not (isinstance(new_state, Tensor) and new_state.dtype is dtypes.uint8):
            raise TypeError("set_state: the state must be a Tensor of torch.uint8")
        packed = new_state._backend.to_host(new_state._array).tobytes()
        if len(packed) != _STATE.size or _STATE.unpack(packed)[0] != _STATE_VERSION:
            raise RuntimeError(f"set_state: these {len(packed)} bytes are no result of get_state")
        _, self._seed, self._draws = _STATE.unpack(packed)
        return self

    def _next_seed(self) -> int:
        with _COUNTING:
            self._draws += 1
            return self._draws << 64 | self._seed


default_generator = Generator().manual_seed(secrets.randbits(64))
_defaults = {HOST: default_generator}


def default_for(backend: Backend) -> Generator:
    """The generator that a device's random ops use unless they are given one."""
    if backend not in _defaults:
        _defaults[backend] = Generator(device_of(backend)).manual_seed(initial_seed())
    return _defaults[backend]


def seed_for(op: str, backend: Backend, generator: Generator | None) -> int:
    """The 128 bits that decide one call of a random op."""
    if generator is None:
        generator = default_for(backend)
    elif not isinstance(generator, Generator):
        raise TypeError(f"{op}: generator must be a Generator, not {type(generator).__name__}")
    elif generator.device.type != backend.name:
        raise mixed_devices(op, backend, backend_for(generator.device))
    return generator._next_seed()


def stream_for(op: str, backend: Backend, generator: Generator | None) -> Any:
    """The stream for one call of a random op, with the methods of `numpy.random.Generator`."""
    return backend.random_generator(seed_for(op, backend, generator))


def manual_seed(seed: int) -> Generator:
    """Seed every device's default generator, and return the host's."""
    for generator in _defaults.values():
        generator.manual_seed(int(seed))
    return default_generator


def seed() -> int:
    """Give every device's default generator one unpredictable seed, and return it."""
    return manual_seed(secrets.randbits(64)).initial_seed()


def initial_seed() -> int:
    """The seed that the host's default generator last started from."""
    return default_generator.initial_seed()


def get_rng_state() -> Tensor:
    """The state of the host's default generator."""
    return default_generator.get_state()


def set_rng_state(new_state: Tensor) -> None:
    """Resume the host's default generator from a result of `get_rng_state`."""
    default_generator.set_state(new_state)


def snapshot() -> dict[Backend, tuple[int, int]]:
    """The states of the default generators that are in use."""
    return {backend: (each._seed, each._draws) for backend, each in _defaults.items()}


def restore(states: dict[Backend, tuple[int, int]], only: Iterable[Backend] | None = None) -> None:
    """Go back to a snapshot. A generator that came into use since then starts afresh."""
    for backend in list(_defaults) if only is None else only:
        generator = default_for(backend)
        generator._seed, generator._draws = states.get(backend, (states[HOST][0], 0))
