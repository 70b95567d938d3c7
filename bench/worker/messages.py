"""Messages to and from a worker: dicts of plain data and arrays.

A message is a length, a header, and then the raw memory of its arrays. These run to hundreds of
megabytes, so they are never copied, and NumPy's own pickles don't open across its major versions.
"""

import socket
from typing import Any

import numpy as np

from autotest.worker import wire

_LENGTH_BYTES = 8


def send(channel: socket.socket, message: dict[str, Any]) -> None:
    arrays: list[np.ndarray] = []
    header = wire.encode(_take_arrays(message, arrays))
    channel.sendall(len(header).to_bytes(_LENGTH_BYTES, "little") + header)
    for array in arrays:
        channel.sendall(_memory(array))


def receive(channel: socket.socket) -> dict[str, Any]:
    """The next message. Raises EOFError if the other end has closed."""
    length = int.from_bytes(_read_array(channel, "uint8", (_LENGTH_BYTES,)).tobytes(), "little")
    header = wire.decode(_read_array(channel, "uint8", (length,)).tobytes())
    return _fill_arrays(header, channel)


def _take_arrays(value: Any, arrays: list[np.ndarray]) -> Any:
    """Move the arrays to the list. Each leaves a tuple in its place, so other data has none."""
    if isinstance(value, dict):
        return {key: _take_arrays(item, arrays) for key, item in value.items()}
    if isinstance(value, np.ndarray | np.generic):
        arrays.append(np.asarray(value, order="C"))
        return value.dtype.name, value.shape
    return value


def _fill_arrays(value: Any, channel: socket.socket) -> Any:
    if isinstance(value, dict):
        return {key: _fill_arrays(item, channel) for key, item in value.items()}
    return _read_array(channel, *value) if isinstance(value, tuple) else value


def _read_array(channel: socket.socket, dtype: str, shape: tuple[int, ...]) -> np.ndarray:
    array = np.empty(shape, dtype)
    unfilled = _memory(array)
    while unfilled:
        count = channel.recv_into(unfilled)
        if not count:
            raise EOFError
        unfilled = unfilled[count:]
    return array


def _memory(array: np.ndarray) -> memoryview:
    return array.reshape(-1).view(np.uint8).data
