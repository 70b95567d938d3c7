"""A batch's way from a worker to its parent: a pickle, whose large arrays lie in shared memory."""

from __future__ import annotations

import io
import itertools
import math
import os
import pickle
import threading
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing import reduction
from multiprocessing.connection import Connection
from typing import IO, Any, NamedTuple

import numpy as np

from reference_impl._core.tensor import Tensor, wrap
from reference_impl.backends.cpu.memory import address
from reference_impl.backends.kernels import Array, Shape
from reference_impl.backends.registry import HOST
from reference_impl.utils.data._utils.segments import FREE, RETIRED, Segment, nameless_file

_SMALLEST_SHARED = 64 << 10  # bytes; anything smaller is as quick through the pipe
_MOST_SEGMENTS = 256  # with so many on loan to a user who keeps batches, the rest take the pipe
_IDLE_PARCELS = 32  # a segment that goes unused for so long is freed


class _Place(NamedTuple):
    segment: int
    start: int
    size: int


class Parcel(NamedTuple):
    """A pickle, with each of its large buffers or their places, and news of the segments."""

    pickled: bytes
    buffers: list[_Place | bytearray]
    added: list[int]
    dropped: list[int]


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if type(value) is not Tensor:
            return NotImplemented
        _, (_, *arguments), attributes = value.__reduce_ex__(pickle.HIGHEST_PROTOCOL)
        return _tensor_on, tuple(arguments), attributes


def _tensor_on(array: Array, steps: Shape, device: str, requires_grad: bool) -> Tensor:
    """Unlike an ordinary unpickled tensor, this one keeps the memory that it is given."""
    tensor = wrap(np.require(array, requirements="W"), HOST)._promise(steps)
    return tensor.to(device).requires_grad_(requires_grad)


@dataclass
class _Slot:
    """What a worker knows of one of its segments."""

    number: int
    segment: Segment
    last_used: int = 0

    @property
    def is_available(self) -> bool:
        return self.segment.state == FREE and not self.segment.is_leased


class Sender:
    """A worker's end. It reuses segments, since fresh pages cost more than filling them does."""

    def __init__(self) -> None:
        self._slots: dict[int, _Slot] = {}
        self._unsent: dict[int, IO[bytes]] = {}
        self._numbers = itertools.count()
        self._parcels = 0

    def empty(self, shape: Shape, dtype: np.dtype[Any]) -> Array:
        """A new array, which can be sent without a copy."""
        size = math.prod(shape) * dtype.itemsize
        # The user's own threads may collate too, and two must not pick the same segment.
        is_main = threading.current_thread() is threading.main_thread()
        slot = self._slot_for(size) if is_main else None
        if slot is None:
            return HOST.empty(shape, dtype)
        return np.ndarray(shape, dtype, slot.segment.lease(0, size))

    def pack(self, make: Callable[[], Any]) -> tuple[Parcel, list[IO[bytes]]]:
        """A parcel of what `make` returns, and the files of the segments that it introduces."""
        pickled, pieces = self._pickle(make)
        # By now the batch is gone. A segment that is still leased is one that the user's code has
        # kept and may write to, so the parent gets a copy. Loans come first, or a copy might land
        # on a piece whose turn has not come.
        lent = [isinstance(piece, _Place) and self._lend(piece.segment) for piece in pieces]
        buffers = [
            piece if is_lent else self._copy(piece)
            for piece, is_lent in zip(pieces, lent, strict=True)
        ]
        self._parcels += 1
        files, self._unsent = self._unsent, {}
        return Parcel(pickled, buffers, list(files), self._drop_unwanted()), list(files.values())

    def _pickle(self, make: Callable[[], Any]) -> tuple[bytes, list[Any]]:
        """The pickle, and for each large buffer its place, or else its bytes."""
        pieces: list[_Place | Array] = []

        def stays_inside(buffer: pickle.PickleBuffer) -> bool:
            array = np.asarray(buffer.raw())
            if array.size >= _SMALLEST_SHARED:
                pieces.append(self._place_of(array) or array)
            return array.size < _SMALLEST_SHARED

        file = io.BytesIO()
        _Pickler(file, pickle.HIGHEST_PROTOCOL, buffer_callback=stays_inside).dump(make())
        return file.getvalue(), pieces

    def _place_of(self, array: Array) -> _Place | None:
        for slot in self._slots.values():
            start = address(array) - address(slot.segment.data)
            if 0 <= start < slot.segment.data.size:
                return _Place(slot.number, start, array.size)
        return None

    def _lend(self, number: int) -> bool:
        slot = self._slots[number]
        if not slot.is_available:
            return False
        slot.segment.lend()
        return True

    def _copy(self, piece: _Place | Array) -> _Place | bytearray:
        if isinstance(piece, _Place):
            piece = self._slots[piece.segment].segment.lease(piece.start, piece.size)
        slot = self._slot_for(piece.size)
        if slot is None:
            return bytearray(piece.data)
        slot.segment.data[: piece.size] = piece
        slot.segment.lend()
        return _Place(slot.number, 0, piece.size)

    def _slot_for(self, size: int) -> _Slot | None:
        if size < _SMALLEST_SHARED:
            return None
        capacity = 1 << (size - 1).bit_length()  # so that batches of varying size can share
        fitting = (slot for slot in self._slots.values() if slot.segment.data.size == capacity)
        slot = next((slot for slot in fitting if slot.is_available), None) or self._add(capacity)
        if slot is not None:
            slot.last_used = self._parcels
        return slot

    def _add(self, capacity: int) -> _Slot | None:
        if len(self._slots) >= _MOST_SEGMENTS:
            return None
        try:
            file = nameless_file(capacity)
            slot = _Slot(next(self._numbers), Segment(file.fileno()))
        except OSError:  # the pipe is slower, but needs nothing from the system
            return None
        self._slots[slot.number], self._unsent[slot.number] = slot, file
        return slot

    def _drop_unwanted(self) -> list[int]:
        numbers = [
            slot.number
            for slot in self._slots.values()
            if slot.segment.state == RETIRED
            or (slot.last_used < self._parcels - _IDLE_PARCELS and slot.is_available)
        ]
        for number in numbers:
            del self._slots[number]
        return numbers


def send_files(connection: Connection, files: list[IO[bytes]]) -> None:
    """Hand over the new segments, straight after their parcel."""
    for file in files:
        with file:
            reduction.send_handle(connection, file.fileno(), os.getppid())


class Receiver:
    """The parent's end."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._segments: dict[int, Segment] = {}

    def buffers(self, parcel: Parcel) -> list[Any]:
        """The memory that the parcel's pickle needs. Every parcel must pass here, in order."""
        for number in parcel.added:
            with open(reduction.recv_handle(self._connection), "rb", buffering=0) as file:
                self._segments[number] = Segment(file.fileno())
        buffers = [self._memory(buffer) for buffer in parcel.buffers]
        for number in parcel.dropped:
            del self._segments[number]
        return buffers

    def close(self) -> None:
        """Let go of the segments. Those that batches lie in last as long as the batches do."""
        self._segments.clear()

    def _memory(self, buffer: _Place | bytearray) -> Any:
        if isinstance(buffer, _Place):
            return self._segments[buffer.segment].borrow(buffer.start, buffer.size)
        return buffer
