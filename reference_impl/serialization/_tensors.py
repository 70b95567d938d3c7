"""Tensors as a file's entries, and the records of what an entry cannot say.

Each entry holds a tensor's own values, row-major, so any reader of safetensors gets them right.
Strides and shared memory are restored from the records.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from reference_impl._core import dtypes, strides
from reference_impl._core.shapes import as_int, as_ints
from reference_impl._core.strides import Geometry
from reference_impl._core.tensor import Tensor, window
from reference_impl.backends.cpu.backlog import ready
from reference_impl.backends.kernels import Array
from reference_impl.backends.registry import HOST
from reference_impl.nn.parameter import Parameter
from reference_impl.serialization._files import Contents
from reference_impl.serialization._structure import Path

Record: TypeAlias = dict[str, Any]

_BYTE = np.dtype(np.uint8)
_RESERVED = "__metadata__"


class TensorWriter:
    """Collects the entries of a file."""

    def __init__(self) -> None:
        self.entries: dict[str, Array] = {}
        self._tensors: dict[str, Tensor] = {}
        self._names: dict[int, str] = {}

    def add(self, tensor: Tensor, path: Path) -> str:
        """The name of a tensor's entry, which is the same whenever the tensor recurs."""
        # A flat dict must be whole for other readers, even where two keys hold one tensor.
        if id(tensor) not in self._names or len(path) == 1:
            name = self._add_entry(".".join(map(str, path)) if path else "tensor", _values(tensor))
            self._tensors[self._names.setdefault(id(tensor), name)] = tensor
        return self._names[id(tensor)]

    def finish(self) -> dict[str, Any]:
        """The document's tables of tensors and of the memories that they share."""
        records = {name: _record(tensor) for name, tensor in self._tensors.items()}
        sharing = defaultdict(list)
        for name, tensor in self._tensors.items():
            is_lazy = tensor.is_conj() or tensor.is_neg()
            if tensor._memory is not None and tensor.numel() and not is_lazy:
                sharing[id(tensor._memory)].append(name)
        groups = [names for names in sharing.values() if len(names) > 1]
        memories = [self._share(names, records, number) for number, names in enumerate(groups)]
        return {"tensors": records, "memories": memories}

    def _share(self, names: list[str], records: dict[str, Record], number: int) -> Record:
        """Place tensors in the part of their memory that they reach, and describe that part."""
        tensors = [self._tensors[name] for name in names]
        extents = [tensor._byte_range() for tensor in tensors]
        start, stop = min(each.start for each in extents), max(each.stop for each in extents)
        start -= start % max(tensor.itemsize for tensor in tensors)
        for name, tensor in zip(names, tensors, strict=True):
            offset = tensor._offset - start // tensor.itemsize
            records[name] |= {"memory": number, "strides": tensor._stride(), "offset": offset}
        memory: Record = {"bytes": stop - start}
        # Storing wide gaps too lets `load` refuse a file that asks for more memory than its size.
        if stop - start > sum(tensor.nbytes for tensor in tensors):
            backend = tensors[0]._backend
            part = backend.view(ready(tensors[0]._storage()), _BYTE, (stop - start,), (1,), start)
            memory["entry"] = self._add_entry("__memory__", backend.to_host(part))
        return memory

    def _add_entry(self, wanted: str, values: Array) -> str:
        name = wanted.encode(errors="backslashreplace").decode()
        while name in self.entries or name == _RESERVED:
            name += f"#{len(self.entries)}"
        self.entries[name] = values
        return name


def _values(tensor: Tensor) -> Array:
    values = np.asarray(tensor._backend.to_host(tensor._array), order="C")
    # safetensors has no complex128.
    return values[..., None].view(np.float64) if tensor.dtype is dtypes.complex128 else values


def _record(tensor: Tensor) -> Record:
    """Only what differs from a plain, row-major tensor on the host."""
    record = {
        "parameter": isinstance(tensor, Parameter),
        "requires_grad": tensor.requires_grad,
        "complex128": tensor.dtype is dtypes.complex128,
        "device": tensor._backend is not HOST and str(tensor.device),
        "strides": tensor._strides and strides.preserving(tensor._buffer.shape, tensor._strides),
    }
    return {key: value for key, value in record.items() if value}


@dataclass
class Block:
    """Bytes on the host, the tensors that show them, and the device that they were saved from."""

    memory: Array
    location: str = HOST.name
    tensors: list[Tensor] = field(default_factory=list)


class TensorReader:
    """Makes a file's tensors on the host, each one once."""

    def __init__(self, file: Contents, records: dict[str, Record], memories: list[Record]) -> None:
        self._file, self._records = file, records
        self._tensors: dict[str, Tensor] = {}
        sizes = [as_int("bytes", memory["bytes"]) for memory in memories]
        if min(sizes, default=0) < 0 or sum(sizes) > file.size:
            raise ValueError(f"a file of {file.size} bytes cannot fill memories of {sum(sizes)}")
        self._shared = dict(enumerate(map(self._shared_block, memories)))
        self.blocks = list(self._shared.values())

    def _shared_block(self, record: Record) -> Block:
        memory = HOST.empty((record["bytes"],), _BYTE)
        if "entry" in record:
            memory[...] = self._file.read(record["entry"]).view(_BYTE).reshape(memory.shape)
        else:
            memory.fill(0)
        return Block(memory)

    def get(self, name: str) -> Tensor:
        """The tensor of an entry."""
        if name not in self._tensors:
            self._tensors[name] = self._make(self._file.read(name), self._records[name])
        return self._tensors[name]

    def _make(self, values: Array, record: Record) -> Tensor:
        if record.get("complex128"):
            values = values.astype(np.float64, casting="no").view(np.complex128).squeeze(-1)
        if "memory" in record:
            block = self._shared[record["memory"]]
        else:
            self.blocks.append(block := Block(HOST.empty((values.nbytes,), _BYTE)))
        geometry = _geometry(record, values.shape, block.memory.nbytes // values.itemsize)
        tensor = window(block.memory, HOST, dtypes.from_numpy(values.dtype), geometry)
        tensor._array[...] = values
        if record.get("requires_grad") and not tensor.dtype._differentiable:
            raise ValueError(f"a tensor of {tensor.dtype} cannot require grad")
        kind = Parameter if record.get("parameter") else Tensor
        tensor = Tensor._make_subclass(kind, tensor, record.get("requires_grad", False))
        if block.tensors:
            tensor._counter = block.tensors[0]._counter
        block.location = str(record.get("device", HOST.name))
        block.tensors.append(tensor)
        return tensor


def _geometry(record: Record, shape: tuple[int, ...], room: int) -> Geometry:
    steps = as_ints("strides", record.get("strides", strides.contiguous(shape)))
    offset = as_int("offset", record.get("offset", 0))
    if min((offset, *steps)) < 0 or offset + strides.span(shape, steps) > room:
        raise ValueError(f"the strides {steps} and offset {offset} lead out of a tensor's memory")
    return Geometry(shape, steps, offset)
