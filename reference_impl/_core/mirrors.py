"""Memory that shows other memory conjugated, or negated.

Note [Mirrors]
torch's `conj()` is a view with a flag, which every op must look at. Here it is an ordinary window
on a mirror: a second block that holds the conjugates of the first. So no kernel or view knows of
it, and only two things keep the blocks in step:

- A view that is to show a part of a mirror first fills that part. The rest may hold anything.
- The end of each write to either block brings the other up to date.

A write by outside code, as through NumPy, has no such end. Mirrors miss it until the next `conj()`.
"""

from __future__ import annotations

import weakref
from dataclasses import dataclass
from enum import Enum
from typing import Any

from reference_impl._core.arrays import quietly
from reference_impl._core.dtypes import DType
from reference_impl._core.tensor import Tensor
from reference_impl.backends.contract import Backend
from reference_impl.backends.cpu.backlog import ready
from reference_impl.backends.kernels import Array


class Flip(Enum):
    """What a mirror does to each element, by the array library's name for it."""

    CONJUGATE = "conjugate"
    NEGATE = "negative"


@dataclass(frozen=True, slots=True)
class Mirror:
    """It lasts while some tensor has its memory, and keeps the original alive for that long."""

    flip: Flip
    dtype: DType
    backend: Backend
    original: Array
    memory: weakref.ref[Array]

    def fill(self, part: range) -> None:
        """Bring the elements that touch these bytes up to date."""
        if (memory := self.memory()) is None or not part:
            return
        size = self.dtype.itemsize
        first, stop = part.start // size, min(-(-part.stop // size), memory.nbytes // size)
        place = self.dtype._numpy, (max(stop - first, 0),), (size,), first * size
        self.apply(*(self.backend.view(block, *place) for block in (self.original, memory)))

    def apply(self, source: Array, out: Array) -> None:
        quietly(getattr(self.backend.xp, self.flip.value), ready(source), out=ready(out))


MIRRORS: dict[int, Mirror] = {}
"""Every mirror, by the id of its own memory. Nearly always it is empty."""

_of_original: dict[int, dict[tuple[Flip, DType], Mirror]] = {}


def flip_of(tensor: Tensor) -> Flip | None:
    """How the tensor's values differ from those in its storage, if at all."""
    mirror = MIRRORS.get(id(tensor._memory))
    return None if mirror is None else mirror.flip


def original(tensor: Tensor) -> Array:
    """The tensor's storage as users know it, which is never a mirror."""
    mirror = MIRRORS.get(id(tensor._memory))
    return tensor._storage() if mirror is None else mirror.original


def opposite(tensor: Tensor, flip: Flip) -> Array:
    """The memory in which the tensor's own geometry shows its values flipped."""
    if flip_of(tensor) is not None:
        return original(tensor)
    known = _of_original.get(id(tensor._storage()), {}).get((flip, tensor.dtype))
    memory = known and known.memory()
    if memory is None:
        memory = _new_mirror(tensor, flip)
    MIRRORS[id(memory)].fill(tensor._byte_range())
    return memory


def _new_mirror(tensor: Tensor, flip: Flip) -> Array:
    source, backend, key = tensor._storage(), tensor._backend, (flip, tensor.dtype)
    memory = backend.empty((source.nbytes // tensor.itemsize,), tensor.dtype._numpy)
    own_id = id(memory)
    # The tables are bound here, since a module's globals may be gone when the interpreter exits.
    mirrors, of_original = MIRRORS, _of_original

    def forget(_: Any) -> None:
        del mirrors[own_id], of_original[id(source)][key]
        if not of_original[id(source)]:
            del of_original[id(source)]

    mirror = Mirror(flip, tensor.dtype, backend, source, weakref.ref(memory, forget))
    MIRRORS[own_id] = _of_original.setdefault(id(source), {})[key] = mirror
    return memory


def fill_for(tensor: Tensor) -> None:
    """For a tensor that may show more of its memory than the one that it came from."""
    if mirror := MIRRORS.get(id(tensor._memory)):
        mirror.fill(tensor._byte_range())


def after_write(tensor: Tensor) -> None:
    """Carry the values that were just written into a tensor to the other side."""
    memory = tensor._memory
    if mirror := MIRRORS.get(id(memory)):
        memory = mirror.original
        mirror.apply(tensor._buffer, tensor._array_on(memory))
    for other in list(_of_original.get(id(memory), {}).values()):
        if other is not mirror:
            other.fill(tensor._byte_range())


def refuse(op: str, tensor: Tensor, error: type[Exception] = RuntimeError) -> None:
    """For an op that hands out the bytes of a tensor's storage as its values."""
    if flip := flip_of(tensor):
        remedy = "resolve_conj" if flip is Flip.CONJUGATE else "resolve_neg"
        raise error(f"{op}: the tensor is a {flip.name.lower()}d view; use tensor.{remedy}() first")
