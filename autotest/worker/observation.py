"""What a worker saw while it ran a program. Equal observations mean bit-identical answers."""

from typing import Any, NamedTuple

import numpy as np

from .arrays import carrier

# Failures that are not exceptions of the library. The parent process reports the last two.
MISSING, CRASHED, TIMED_OUT = "missing", "crashed", "timed out"


class Snapshot(NamedTuple):
    """A tensor at one moment."""

    dtype: str
    shape: tuple[int, ...]
    data: bytes
    requires_grad: bool = False
    strides: tuple[int, ...] = ()

    def array(self) -> np.ndarray:
        return np.frombuffer(self.data, carrier(self.dtype)).reshape(self.shape)


class Failure(NamedTuple):
    """Why a program stopped early."""

    step: int
    kind: str  # an exception's class name, or one of the constants above
    message: str


class Observation(NamedTuple):
    """Values are keyed by the Python expression that reads them, such as `y[0]`."""

    values: dict[str, Snapshot | str]  # containers and other objects are described in words
    memory: dict[str, Snapshot]  # made tensors at the end, if changed or meant to be changed
    aliases: tuple[str, ...] = ()  # results that share memory with a made tensor
    failure: Failure | None = None
    trace: dict[str, Any] | None = None  # on request, what run-time steps resolved to

    @property
    def is_fatal(self) -> bool:
        return self.failure is not None and self.failure.kind in (CRASHED, TIMED_OUT)


def memory_name(expression: str) -> str:
    """The variable that holds the memory behind a made tensor.

    >>> memory_name("out[1]")
    'out_1_memory'
    """
    words = "".join(letter if letter.isalnum() else " " for letter in expression).split()
    return "_".join([*words, "memory"])
