"""Python values as JSON. What JSON lacks is an object with one key, which names the type."""

from __future__ import annotations

import base64
import math
import reprlib
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np

from reference_impl._core import dtypes
from reference_impl._core.devices import Device
from reference_impl._core.shapes import Size, as_ints
from reference_impl._core.tensor import Tensor

Path: TypeAlias = tuple[Any, ...]
"""The keys and positions that lead to a value."""

MOST_LEVELS = 100

# A subclass is saved as the first of these that it is an instance of.
_COLLECTIONS: dict[str, Any] = {"size": Size, "tuple": tuple, "set": set, "frozenset": frozenset}
_MAPPINGS: dict[str, Any] = {"counter": Counter, "ordered_dict": OrderedDict, "dict": dict}
_DTYPES = {element.name: dtype for element, dtype in dtypes.ALL.items()}


def encode(value: Any, name_of: Callable[[Tensor, Path], str], path: Path = ()) -> Any:
    """The JSON for a value. `name_of` stores a tensor, and says under which name."""
    if len(path) > MOST_LEVELS:
        raise ValueError(f"save: the data contains itself, or is over {MOST_LEVELS} levels deep")

    def items(values: Iterable[Any]) -> list[Any]:
        return [encode(item, name_of, (*path, place)) for place, item in enumerate(values)]

    if isinstance(value, Tensor):
        return {"tensor": name_of(value, path)}
    if isinstance(value, list):
        return items(value)
    for tag, collection in _COLLECTIONS.items():
        if isinstance(value, collection):
            return {tag: items(value)}
    for tag, mapping in _MAPPINGS.items():
        if isinstance(value, mapping):
            return {tag: _encode_mapping(value, name_of, path)}
    return _encode_leaf(value.item() if isinstance(value, np.generic) else value, path)


def _encode_mapping(
    mapping: Mapping[Any, Any], name_of: Callable[[Tensor, Path], str], path: Path
) -> dict[str, Any]:
    pairs = [[encode(part, name_of, (*path, pair[0])) for part in pair] for pair in mapping.items()]
    if isinstance(mapping, OrderedDict) and hasattr(mapping, "_metadata"):
        return {
            "items": pairs,
            "metadata": encode(mapping._metadata, name_of, (*path, "_metadata")),
        }
    return {"items": pairs}


def _encode_leaf(value: Any, path: Path) -> Any:
    match value:
        case float() if not math.isfinite(value):
            return {"float": str(float(value))}
        case None | int() | float() | str():
            return value
        case complex():
            return {"complex": [_encode_leaf(part, path) for part in (value.real, value.imag)]}
        case bytes():
            return {"bytes": base64.b64encode(value).decode()}
        case dtypes.DType():
            return {"dtype": value._numpy.name}
        case Device():
            return {"device": str(value)}
    place = "obj" + "".join(f"[{key!r}]" for key in path)
    raise TypeError(
        f"save: {place} is a {type(value).__name__}, but a checkpoint holds only tensors and plain "
        "data; save a module's or optimizer's state_dict(), and a NumPy array as a tensor"
    )


def decode(node: Any, tensor_named: Callable[[str], Tensor], level: int = 0) -> Any:
    """The value that `encode` turned into this JSON."""
    if level > MOST_LEVELS:
        raise ValueError(f"the data is over {MOST_LEVELS} levels deep")

    def inner(child: Any) -> Any:
        return decode(child, tensor_named, level + 1)

    if not isinstance(node, dict):
        return list(map(inner, node)) if isinstance(node, list) else node
    match list(node.items()):
        case [("tensor", str(name))]:
            return tensor_named(name)
        case [("size", list(sizes))]:
            return Size(as_ints("Size", sizes))
        case [(tag, list(items))] if tag in _COLLECTIONS:
            return _COLLECTIONS[tag](map(inner, items))
        case [(tag, {"items": list(pairs)} as fields)] if tag in _MAPPINGS:
            mapping = _MAPPINGS[tag]({inner(key): inner(value) for key, value in pairs})
            if "metadata" in fields:
                mapping._metadata = inner(fields["metadata"])
            return mapping
        case [("float", "nan" | "inf" | "-inf" as text)]:
            return float(text)
        case [("complex", [real, imaginary])]:
            return complex(decode(real, tensor_named), decode(imaginary, tensor_named))
        case [("bytes", str(text))]:
            return base64.b64decode(text, validate=True)
        case [("dtype", str(name))]:
            return _DTYPES[name]
        case [("device", str(name))]:
            return Device(name)
    raise ValueError(f"{reprlib.repr(node)} stands for no value")
