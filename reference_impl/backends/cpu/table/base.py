"""What the families of the CPU's table share."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from reference_impl.backends.cpu.memory import FLOAT32
from reference_impl.backends.kernels import Array, Kernels

FEWEST_WORTH_LOADING = 1 << 22
FEWEST_ELEMENTS = 2048
FEWEST_FOR_ONE_PASS = 1 << 15
"""For what NumPy does in one vectorized pass too, so that only more threads can beat it."""


def suits(work: int, least: int, *arrays: Array | float | None) -> bool:
    if work < least:
        return False
    for array in arrays:
        if isinstance(array, np.ndarray) and (array.dtype != FLOAT32 or not array.size):
            return False
    return True


@functools.cache
def _runner() -> Callable[..., Any]:
    from reference_impl.backends.cpu import programs  # which loads numba

    return programs.run


class Table(Kernels):
    """Arguments may await queued kernels, so a method reads values only through `backlog.ready`."""

    def __init__(self, may_lag: bool = False) -> None:
        self._may_lag = may_lag

    @functools.cached_property
    def queued(self) -> Kernels:
        return type(self)(may_lag=True)

    def _run(self, plan: str, *arguments: Any) -> Any:
        return _runner()(plan, arguments, self._may_lag)
