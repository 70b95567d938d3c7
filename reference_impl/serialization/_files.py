"""Safetensors files, at paths and in file objects."""

from __future__ import annotations

import contextlib
import errno
import json
import os
import secrets
import stat
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, TypeAlias

import numpy as np

from reference_impl._core import dtypes
from reference_impl.backends.kernels import Array

FileLike: TypeAlias = str | os.PathLike[str] | IO[bytes]

_LENGTH_BYTES = 8  # a file starts with the length of its JSON header
_MOST_HEADER_BYTES = 100_000_000  # the limit of every reader of safetensors
_PICKLE_STARTS = (b"PK\x03\x04", *(bytes([0x80, protocol]) for protocol in range(2, 6)))
_ELEMENTS = {
    "BOOL": dtypes.bool, "C64": dtypes.complex64,
    "U8": dtypes.uint8, "U16": dtypes.uint16, "U32": dtypes.uint32, "U64": dtypes.uint64,
    "I8": dtypes.int8, "I16": dtypes.int16, "I32": dtypes.int32, "I64": dtypes.int64,
    "BF16": dtypes.bfloat16, "F16": dtypes.float16, "F32": dtypes.float32, "F64": dtypes.float64,
}  # fmt: skip


@dataclass(frozen=True)
class Contents:
    """An open file, whose header is known to match its size."""

    source: FileLike
    size: int
    metadata: dict[str, str]
    names: list[str]
    read: Callable[[str], Array]


def refusal(f: FileLike, cause: str) -> RuntimeError:
    """The error for a file that cannot be loaded."""
    name = os.fspath(f) if isinstance(f, str | os.PathLike) else getattr(f, "name", "the file")
    return RuntimeError(f"load: {name} {cause}")


def _stream(op: str, f: Any, method: str) -> IO[bytes]:
    if not hasattr(f, method):
        raise TypeError(f"{op}: f must be a path or a binary file, not {type(f).__name__}")
    return f


def write(f: FileLike, entries: dict[str, Array], metadata: dict[str, str]) -> None:
    """Write contiguous NumPy arrays. A path gets the whole file, or stays as it was."""
    import safetensors.numpy

    try:
        if not isinstance(f, str | os.PathLike):
            _stream("save", f, "write").write(safetensors.numpy.save(entries, metadata))
            getattr(f, "flush", lambda: None)()
        elif Path(f).exists() and not Path(f).is_file():  # a pipe or a device must not be replaced
            Path(f).write_bytes(safetensors.numpy.save(entries, metadata))
        else:
            with _replacing(Path(f).resolve()) as draft:
                safetensors.numpy.save_file(entries, draft, metadata)
    except safetensors.SafetensorError as error:
        raise RuntimeError(f"save: cannot write {f}: {error}") from error


@contextlib.contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """A draft beside `path`, which takes its place and permissions once it is safely on disk."""
    if not path.parent.is_dir():
        raise RuntimeError(f"save: the folder {path.parent} does not exist")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    draft = path.with_name(f".checkpoint-{secrets.token_hex(16)}.tmp")
    try:
        draft.touch()
        mode = stat.S_IMODE((path if path.exists() else draft).stat().st_mode)
        yield draft
        draft.chmod(mode)
        _sync(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    with contextlib.suppress(OSError):  # not every file system can do this for a folder
        _sync(path.parent)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextlib.contextmanager
def opened(f: FileLike) -> Iterator[Contents]:
    """A file's contents. A file object is read from where it stands to its end."""
    import safetensors

    try:
        with contextlib.ExitStack() as stack:
            if not isinstance(f, str | os.PathLike):
                yield _in_memory(f, _stream("load", f, "read"))
            elif not Path(f).is_file():
                yield _in_memory(f, stack.enter_context(open(f, "rb")))
            else:
                with open(f, "rb") as stream:
                    _check_start(f, stream.read(_LENGTH_BYTES + 1))
                # A mapped file would crash the process if another one shortened it.
                file = stack.enter_context(safetensors.safe_open(f, "numpy", backend="pread"))
                _check_dtypes(f, {name: file.get_slice(name).get_dtype() for name in file.keys()})  # noqa: SIM118
                size, metadata = os.path.getsize(f), file.metadata() or {}
                yield Contents(f, size, metadata, file.offset_keys(), file.get_tensor)
    except safetensors.SafetensorError as error:
        raise refusal(f, f"is truncated or damaged ({error})") from error


def _in_memory(f: FileLike, stream: IO[bytes]) -> Contents:
    import safetensors

    start = stream.read(_LENGTH_BYTES + 1)
    length = _check_start(f, start)
    data = start + stream.read()
    entries = dict(safetensors.deserialize(data))
    _check_dtypes(f, {name: entry["dtype"] for name, entry in entries.items()})
    header = json.loads(data[_LENGTH_BYTES : _LENGTH_BYTES + length])
    metadata = header.pop("__metadata__", None) or {}

    def read(name: str) -> Array:
        entry = entries[name]
        return np.frombuffer(entry["data"], _ELEMENTS[entry["dtype"]]._numpy).reshape(
            entry["shape"]
        )

    names = sorted(header, key=lambda name: header[name]["data_offsets"])
    return Contents(f, len(data), metadata, names, read)


def _check_start(f: FileLike, start: bytes) -> int:
    """Refuse what the first bytes already rule out, and return the header's length."""
    if not isinstance(start, bytes):
        raise TypeError("load: the file must be opened in binary mode")
    length = int.from_bytes(start[:_LENGTH_BYTES], "little")
    has_header = start[_LENGTH_BYTES:] == b"{"
    if has_header and length <= _MOST_HEADER_BYTES:
        return length
    if start.startswith(_PICKLE_STARTS):
        raise refusal(
            f,
            "is a pickle or a zip archive, as PyTorch's own torch.save writes. Reading one can run "
            "code: load it in PyTorch, and write its tensors with safetensors.torch.save_file",
        )
    if has_header:
        raise refusal(f, f"claims a header of {length} bytes; the limit is {_MOST_HEADER_BYTES}")
    if len(start) <= _LENGTH_BYTES:
        raise refusal(f, f"is empty or truncated: it has only {len(start)} bytes")
    raise refusal(f, "is neither a checkpoint nor a safetensors file")


def _check_dtypes(f: FileLike, codes: dict[str, str]) -> None:
    for name, code in codes.items():
        if code not in _ELEMENTS:
            raise refusal(f, f"holds {name!r} as {code}, a dtype that this library lacks")
