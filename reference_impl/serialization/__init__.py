"""Checkpoints: safetensors files, with a JSON document that says how the tensors were nested.

docs/reference-impl/training.md defines the format. Files of every release must keep opening.
"""

from __future__ import annotations

import json
import pickle
from typing import Any

from reference_impl.serialization import _files, _structure
from reference_impl.serialization._files import FileLike
from reference_impl.serialization._locations import MapLocation, relocate
from reference_impl.serialization._tensors import TensorReader, TensorWriter

__all__ = ["load", "save"]

_KEY = "reference_impl"
_VERSION = 1
_SIGNS_OF_DAMAGE = (
    AttributeError,
    LookupError,
    OverflowError,
    RecursionError,
    TypeError,
    ValueError,
)


def save(
    obj: object,
    f: FileLike,
    pickle_module: Any = pickle,
    pickle_protocol: int = 2,
    _use_new_zipfile_serialization: bool = True,
    _disable_byteorder_record: bool = False,
) -> None:
    """Write tensors and plain data to a binary file, or atomically to a path.

    Nothing is pickled, so the options after `f` have no effect.

    >>> import io
    >>> save({"step": 3, "weight": torch.ones(2)}, file := io.BytesIO())
    >>> load(io.BytesIO(file.getvalue()))
    {'step': 3, 'weight': tensor([1., 1.])}
    """
    writer = TensorWriter()
    document = {"version": _VERSION, "value": _structure.encode(obj, writer.add)}
    document |= writer.finish()
    text = json.dumps(document, allow_nan=False, separators=(",", ":"))
    # Libraries that load weights into torch look for this "format".
    _files.write(f, writer.entries, {"format": "pt", _KEY: text})


def load(
    f: FileLike,
    map_location: MapLocation = None,
    pickle_module: Any = None,
    *,
    weights_only: bool | None = None,
    mmap: bool | None = None,
    **pickle_load_args: Any,
) -> Any:
    """Read what `save` wrote, or any safetensors file as a dict. It never runs code from the file.

    The options after `map_location` have no effect.
    """
    with _files.opened(f) as file:
        try:
            value, reader = _read(file)
        except _SIGNS_OF_DAMAGE as error:
            raise _files.refusal(f, f"is damaged ({type(error).__name__}: {error})") from error
    relocate(reader.blocks, map_location)
    return value


def _read(file: _files.Contents) -> tuple[Any, TensorReader]:
    if _KEY not in file.metadata:
        reader = TensorReader(file, {name: {} for name in file.names}, [])
        return {name: reader.get(name) for name in file.names}, reader
    document = json.loads(file.metadata[_KEY])
    version = document["version"]
    if type(version) is not int or version < 1:
        raise ValueError(f"{version!r} is no version")
    if version > _VERSION:
        cause = f"has format version {version}, and this release reads up to {_VERSION}; upgrade"
        raise _files.refusal(file.source, cause)
    reader = TensorReader(file, document["tensors"], document["memories"])
    return _structure.decode(document["value"], reader.get), reader
