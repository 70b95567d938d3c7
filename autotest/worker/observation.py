"""What a worker saw while it ran a program. Equal observations mean bit-identical answers."""

from typing import Any, NamedTuple

import numpy as np

from .arrays import carrier

# Failures that are not exceptions of the library. The parent process reports the last two.
MISSING, CRASHED, TIMED_OUT = "missing", "crashed", "timed out"
UNMAPPED = "unmapped"  # the call cannot be spelled for this target, so it says nothing about it
SAVES_COPIES = "saves copies"  # in a trace: torch ends only if it saves copies for backward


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
    unseen: tuple[str, ...] = ()  # see `Adapter.unseen`
    ends_worker: bool = False  # the failure has left the device unusable, as a device assert does

    @property
    def is_fatal(self) -> bool:
        return self.failure is not None and self.failure.kind in (CRASHED, TIMED_OUT)

    @property
    def omission(self) -> str:
        """What the case needs and cannot be spelled for the target, if anything."""
        return self.failure.message if self.failure and self.failure.kind == UNMAPPED else ""

    def completed_from(self, other: "Observation") -> "Observation":
        """With what could not be seen here taken from `other`, so that it makes no difference."""
        if not self.unseen:
            return self
        keys = tuple(f"[{key!r}]" for key in self.unseen)
        values = {
            name: self._completed(own, other.values.get(name))
            for name, own in self.values.items()
            if not name.endswith(keys)
        }
        source = other if "aliasing" in self.unseen else self
        return self._replace(values=values, memory=source.memory, aliases=source.aliases, unseen=())

    def _completed(self, own: Snapshot | str, theirs: Snapshot | str | None) -> Snapshot | str:
        if isinstance(own, Snapshot) and isinstance(theirs, Snapshot):
            fields = [field for field in Snapshot._fields if field in self.unseen]
            return own._replace(**{field: getattr(theirs, field) for field in fields})
        if isinstance(own, str) and isinstance(theirs, str) and "field names" in self.unseen:
            return theirs if _without_fields(own) == _without_fields(theirs) else own
        return own


def _without_fields(description: str) -> str:
    is_named = description.startswith("a tuple of")
    return f"a sequence of {description.count(',') + 1}" if is_named else description


def memory_name(expression: str) -> str:
    """The variable that holds the memory behind a made tensor.

    >>> memory_name("out[1]")
    'out_1_memory'
    """
    words = "".join(letter if letter.isalnum() else " " for letter in expression).split()
    return "_".join([*words, "memory"])
