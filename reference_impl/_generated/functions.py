"""Written by tools/generate_forms.py from the ops' definitions. Do not edit."""

from __future__ import annotations

import builtins
from typing import Any

import numpy as np

from reference_impl._core import shapes
from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType
from reference_impl._core.layouts import Layout, MemoryFormat
from reference_impl._core.shapes import Dims, as_ints
from reference_impl._core.tensor import Number, Operand, Tensor
from reference_impl._executors.forwarding import (
    numpy_keywords,
    require_tensor,
    spread_ints,
)
from reference_impl._executors.writes import InPlace, write_out
from reference_impl._ops import aliasing as aliasing_ops
from reference_impl._ops import arithmetic as arithmetic_ops
from reference_impl._ops import copying as copying_ops
from reference_impl._ops import creation as creation_ops
from reference_impl._ops import exchange as exchange_ops
from reference_impl._ops import history as history_ops
from reference_impl._ops import inspection as inspection_ops
from reference_impl._ops import reductions as reductions_ops
from reference_impl._ops import reshaping as reshaping_ops
from reference_impl._ops import views as views_ops

__all__ = [
    "add",
    "arange",
    "as_strided",
    "as_tensor",
    "broadcast_to",
    "clone",
    "conj",
    "detach",
    "detach_",
    "diagonal",
    "empty",
    "empty_like",
    "empty_strided",
    "eye",
    "fill_",
    "flatten",
    "from_dlpack",
    "from_numpy",
    "full",
    "full_like",
    "get_device",
    "imag",
    "is_complex",
    "is_conj",
    "is_floating_point",
    "is_neg",
    "is_nonzero",
    "is_signed",
    "is_tensor",
    "moveaxis",
    "movedim",
    "mul",
    "multiply",
    "narrow",
    "neg",
    "neg_",
    "negative",
    "negative_",
    "numel",
    "ones",
    "ones_like",
    "permute",
    "real",
    "reshape",
    "resolve_conj",
    "resolve_neg",
    "select",
    "squeeze",
    "sub",
    "subtract",
    "sum",
    "swapdims",
    "t",
    "tensor",
    "transpose",
    "true_divide",
    "unbind",
    "unflatten",
    "unsqueeze",
    "view_as_complex",
    "view_as_real",
    "zero_",
    "zeros",
    "zeros_like",
]


def add(input: Operand, other: Operand, *, alpha: Number = 1, out: Any = None) -> Tensor:
    """`input + alpha * other`."""
    return arithmetic_ops.add(input, other, alpha=alpha, out=out)


def arange(
    start: Any = None,
    end: Any = None,
    step: Any = 1,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    out: Any = None,
) -> Tensor:
    """Evenly spaced values from `start` up to, but without, `end`. One argument is the end."""
    return creation_ops.arange(
        start,
        end,
        step,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        out=out,
    )


def as_strided(
    input: Tensor, size: Any, stride: Any, storage_offset: builtins.int | None = None
) -> Tensor:
    """A view of the input's storage with any shape, strides and offset."""
    require_tensor("as_strided", "input", input)
    return aliasing_ops.as_strided(
        input, as_ints("as_strided", size), as_ints("as_strided", stride), storage_offset
    )


def as_tensor(data: Any, dtype: DType | None = None, device: DeviceLike | None = None) -> Tensor:
    """The data as a tensor, which shares its memory and history wherever it can."""
    return exchange_ops.as_tensor(data, dtype, device)


def broadcast_to(input: Tensor, size: Any) -> Tensor:
    """A view that repeats the input to fill a shape."""
    require_tensor("broadcast_to", "input", input)
    return views_ops.broadcast_to(input, as_ints("broadcast_to", size))


def clone(input: Tensor, *, memory_format: MemoryFormat | None = None) -> Tensor:
    """The same values in new memory."""
    require_tensor("clone", "input", input)
    return copying_ops.clone(input, memory_format=memory_format)


def conj(input: Tensor) -> Tensor:
    """The complex conjugate, which for a real tensor is the tensor itself."""
    require_tensor("conj", "input", input)
    return arithmetic_ops.conj(input)


def detach(input: Tensor) -> Tensor:
    """The same memory, without the history."""
    require_tensor("detach", "input", input)
    return history_ops.detach(input)


def detach_(input: Tensor) -> Tensor:
    """Drop the tensor's history, which makes it a leaf."""
    require_tensor("detach_", "input", input)
    return history_ops.detach_(input)


def diagonal(
    input: Tensor, offset: builtins.int = 0, dim1: builtins.int = 0, dim2: builtins.int = 1
) -> Tensor:
    """A view of a diagonal of two dimensions, which becomes the last dimension."""
    require_tensor("diagonal", "input", input)
    return views_ops.diagonal(input, offset, dim1, dim2)


def empty(
    *ints: Any,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    memory_format: MemoryFormat | None = None,
    size: Any = None,
    out: Any = None,
) -> Tensor:
    """A tensor with arbitrary contents."""
    return creation_ops.empty(
        spread_ints("empty", ints, size),
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        memory_format=memory_format,
        out=out,
    )


def empty_like(
    input: Tensor,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """A tensor like the input, with arbitrary contents."""
    require_tensor("empty_like", "input", input)
    return creation_ops.empty_like(
        input,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        memory_format=memory_format,
    )


def empty_strided(
    size: Any,
    stride: Any,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
) -> Tensor:
    """A tensor with arbitrary contents and the given strides."""
    return creation_ops.empty_strided(
        as_ints("empty_strided", size),
        as_ints("empty_strided", stride),
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
    )


def eye(
    n: builtins.int,
    m: builtins.int | None = None,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    out: Any = None,
) -> Tensor:
    """A matrix with ones on its diagonal and zeros elsewhere."""
    return creation_ops.eye(
        n,
        m,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        out=out,
    )


def fill_(input: Tensor, value: Operand) -> Tensor:
    """Set every element to a number, or to a 0-d tensor's value."""
    require_tensor("fill_", "input", input)
    return copying_ops.fill_(input, value)


def flatten(input: Tensor, start_dim: builtins.int = 0, end_dim: builtins.int = -1) -> Tensor:
    """The same elements with a range of dimensions merged into one."""
    require_tensor("flatten", "input", input)
    return reshaping_ops.flatten(input, start_dim, end_dim)


def from_dlpack(
    ext_tensor: Any, *, device: DeviceLike | None = None, copy: builtins.bool | None = None
) -> Tensor:
    """A tensor that shares the memory of any object with a `__dlpack__` method."""
    return exchange_ops.from_dlpack(ext_tensor, device=device, copy=copy)


def from_numpy(ndarray: np.ndarray[Any, Any], /) -> Tensor:
    """A tensor that shares a NumPy array's memory."""
    return exchange_ops.from_numpy(ndarray)


def full(
    size: Any,
    fill_value: Number,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    out: Any = None,
) -> Tensor:
    """A tensor of one value, whose type decides the dtype unless that is given."""
    return creation_ops.full(
        as_ints("full", size),
        fill_value,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        out=out,
    )


def full_like(
    input: Tensor,
    fill_value: Number,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """A tensor like the input, with one value."""
    require_tensor("full_like", "input", input)
    return creation_ops.full_like(
        input,
        fill_value,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        memory_format=memory_format,
    )


def get_device(input: Tensor) -> builtins.int:
    """The device's index, or -1 where it has none."""
    require_tensor("get_device", "input", input)
    return inspection_ops.get_device(input)


def imag(input: Tensor) -> Tensor:
    """A view of a complex tensor's imaginary parts."""
    require_tensor("imag", "input", input)
    return aliasing_ops.imag(input)


def is_complex(input: Tensor) -> builtins.bool:
    """Whether the dtype is a complex one."""
    require_tensor("is_complex", "input", input)
    return inspection_ops.is_complex(input)


def is_conj(input: Tensor) -> builtins.bool:
    """Always False: conjugation and negation happen at once here, and leave no flag behind."""
    require_tensor("is_conj", "input", input)
    return inspection_ops.is_conj(input)


def is_floating_point(input: Tensor) -> builtins.bool:
    """Whether the dtype is a real floating-point one."""
    require_tensor("is_floating_point", "input", input)
    return inspection_ops.is_floating_point(input)


def is_neg(input: Tensor) -> builtins.bool:
    """Always False: conjugation and negation happen at once here, and leave no flag behind."""
    require_tensor("is_neg", "input", input)
    return inspection_ops.is_conj(input)


def is_nonzero(input: Tensor) -> builtins.bool:
    """Whether the only element differs from zero."""
    require_tensor("is_nonzero", "input", input)
    return inspection_ops.is_nonzero(input)


def is_signed(input: Tensor) -> builtins.bool:
    """Whether the dtype has negative values."""
    require_tensor("is_signed", "input", input)
    return inspection_ops.is_signed(input)


def is_tensor(obj: Any, /) -> builtins.bool:
    """Whether the object is a Tensor."""
    return inspection_ops.is_tensor(obj)


def moveaxis(input: Tensor, source: shapes.Dims, destination: shapes.Dims) -> Tensor:
    """A view with some dimensions moved to new positions, and the rest in their old order."""
    require_tensor("moveaxis", "input", input)
    return views_ops.movedim(input, source, destination)


def movedim(input: Tensor, source: shapes.Dims, destination: shapes.Dims) -> Tensor:
    """A view with some dimensions moved to new positions, and the rest in their old order."""
    require_tensor("movedim", "input", input)
    return views_ops.movedim(input, source, destination)


def mul(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input * other`."""
    return arithmetic_ops.mul(input, other, out=out)


def multiply(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input * other`."""
    return arithmetic_ops.mul(input, other, out=out)


@numpy_keywords
def narrow(
    input: Tensor, dim: builtins.int, start: builtins.int | Tensor, length: builtins.int
) -> Tensor:
    """A view of `length` positions along a dimension."""
    require_tensor("narrow", "input", input)
    return views_ops.narrow(input, dim, start, length)


def neg(input: Tensor, *, out: Any = None) -> Tensor:
    """`-input`."""
    require_tensor("neg", "input", input)
    return arithmetic_ops.neg(input, out=out)


def neg_(input: Tensor) -> Tensor:
    """`-input`."""
    require_tensor("neg_", "input", input)
    return arithmetic_ops.neg(input, out=InPlace(input))


def negative(input: Tensor, *, out: Any = None) -> Tensor:
    """`-input`."""
    require_tensor("negative", "input", input)
    return arithmetic_ops.neg(input, out=out)


def negative_(input: Tensor) -> Tensor:
    """`-input`."""
    require_tensor("negative_", "input", input)
    return arithmetic_ops.neg(input, out=InPlace(input))


def numel(input: Tensor) -> builtins.int:
    """The number of elements."""
    require_tensor("numel", "input", input)
    return inspection_ops.numel(input)


def ones(
    *ints: Any,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    size: Any = None,
    out: Any = None,
) -> Tensor:
    """A tensor of ones."""
    return creation_ops.ones(
        spread_ints("ones", ints, size),
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        out=out,
    )


def ones_like(
    input: Tensor,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """A tensor like the input, with ones."""
    require_tensor("ones_like", "input", input)
    return creation_ops.ones_like(
        input,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        memory_format=memory_format,
    )


def permute(input: Tensor, dims: Any) -> Tensor:
    """A view with the dimensions in another order."""
    require_tensor("permute", "input", input)
    return views_ops.permute(input, as_ints("permute", dims))


def real(input: Tensor) -> Tensor:
    """A view of the real parts."""
    require_tensor("real", "input", input)
    return aliasing_ops.real(input)


def reshape(input: Tensor, shape: Any) -> Tensor:
    """The same elements in another shape: a view where strides allow it, and otherwise a copy."""
    require_tensor("reshape", "input", input)
    return reshaping_ops.reshape(input, as_ints("reshape", shape))


def resolve_conj(input: Tensor) -> Tensor:
    """The tensor itself: conjugation and negation are never left pending here."""
    require_tensor("resolve_conj", "input", input)
    return copying_ops.resolve_conj(input)


def resolve_neg(input: Tensor) -> Tensor:
    """The tensor itself: conjugation and negation are never left pending here."""
    require_tensor("resolve_neg", "input", input)
    return copying_ops.resolve_conj(input)


@numpy_keywords
def select(input: Tensor, dim: builtins.int, index: builtins.int) -> Tensor:
    """A view of one position along a dimension, without that dimension."""
    require_tensor("select", "input", input)
    return views_ops.select(input, dim, index)


@numpy_keywords
def squeeze(input: Tensor, dim: Dims | None = None) -> Tensor:
    """A view without the dimensions of size 1: all of them, or those among `dim`."""
    require_tensor("squeeze", "input", input)
    return reshaping_ops.squeeze(input, dim)


def sub(input: Operand, other: Operand, *, alpha: Number = 1, out: Any = None) -> Tensor:
    """`input - alpha * other`."""
    return arithmetic_ops.sub(input, other, alpha=alpha, out=out)


def subtract(input: Operand, other: Operand, *, alpha: Number = 1, out: Any = None) -> Tensor:
    """`input - alpha * other`."""
    return arithmetic_ops.sub(input, other, alpha=alpha, out=out)


@numpy_keywords
def sum(
    input: Tensor,
    dim: Dims | None = None,
    keepdim: builtins.bool = False,
    *,
    dtype: DType | None = None,
    out: Any = None,
) -> Tensor:
    """The sum of all elements, or along some dimensions. Integers add up as int64."""
    require_tensor("sum", "input", input)
    return write_out("sum", reductions_ops.sum(input, dim, keepdim, dtype=dtype), out)


def swapdims(input: Tensor, dim0: builtins.int, dim1: builtins.int) -> Tensor:
    """A view with two dimensions exchanged."""
    require_tensor("swapdims", "input", input)
    return views_ops.transpose(input, dim0, dim1)


def t(input: Tensor) -> Tensor:
    """The transpose of a matrix; a vector or a 0-d tensor stays as it is."""
    require_tensor("t", "input", input)
    return views_ops.t(input)


def tensor(
    data: Any,
    *,
    dtype: DType | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
) -> Tensor:
    """A new leaf with a copy of the data: numbers, nested sequences, an array or a tensor."""
    return exchange_ops.tensor(
        data, dtype=dtype, device=device, pin_memory=pin_memory, requires_grad=requires_grad
    )


def transpose(input: Tensor, dim0: builtins.int, dim1: builtins.int) -> Tensor:
    """A view with two dimensions exchanged."""
    require_tensor("transpose", "input", input)
    return views_ops.transpose(input, dim0, dim1)


def true_divide(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input / other`, in floating point even for integers."""
    return arithmetic_ops.true_divide(input, other, out=out)


@numpy_keywords
def unbind(input: Tensor, dim: builtins.int = 0) -> tuple[Tensor, ...]:
    """A view of each position along a dimension."""
    require_tensor("unbind", "input", input)
    return views_ops.unbind(input, dim)


@numpy_keywords
def unflatten(input: Tensor, dim: builtins.int, sizes: Any) -> Tensor:
    """A view with one dimension split into several."""
    require_tensor("unflatten", "input", input)
    return reshaping_ops.unflatten(input, dim, as_ints("unflatten", sizes))


@numpy_keywords
def unsqueeze(input: Tensor, dim: builtins.int) -> Tensor:
    """A view with a new dimension of size 1."""
    require_tensor("unsqueeze", "input", input)
    return reshaping_ops.unsqueeze(input, dim)


def view_as_complex(input: Tensor) -> Tensor:
    """Pairs of reals along the last dimension, as complex numbers."""
    require_tensor("view_as_complex", "input", input)
    return aliasing_ops.view_as_complex(input)


def view_as_real(input: Tensor) -> Tensor:
    """A complex tensor's real and imaginary parts, along a new last dimension."""
    require_tensor("view_as_real", "input", input)
    return aliasing_ops.view_as_real(input)


def zero_(input: Tensor) -> Tensor:
    """Set every element to zero."""
    require_tensor("zero_", "input", input)
    return copying_ops.zero_(input)


def zeros(
    *ints: Any,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    size: Any = None,
    out: Any = None,
) -> Tensor:
    """A tensor of zeros."""
    return creation_ops.zeros(
        spread_ints("zeros", ints, size),
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        out=out,
    )


def zeros_like(
    input: Tensor,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """A tensor like the input, with zeros."""
    require_tensor("zeros_like", "input", input)
    return creation_ops.zeros_like(
        input,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        memory_format=memory_format,
    )
