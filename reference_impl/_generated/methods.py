"""Written by tools/generate_forms.py from the ops' definitions. Do not edit."""

from __future__ import annotations

import builtins
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from reference_impl._core import shapes
from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType
from reference_impl._core.layouts import Layout, MemoryFormat, contiguous_format
from reference_impl._core.shapes import Dims, as_ints
from reference_impl._core.storage import UntypedStorage
from reference_impl._core.tensor import Number, Operand, Tensor
from reference_impl._executors.forwarding import (
    OPERANDS,
    install,
    numpy_keywords,
    require_tensor,
    spread_ints,
)
from reference_impl._executors.writes import InPlace, update_view
from reference_impl._graph.node import RemovableHandle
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


class TensorMethods:
    @property
    def T(self: Any) -> Tensor:
        """A view with the dimensions in reverse order."""
        return views_ops.reversed_dims(self)

    def __add__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return arithmetic_ops.add(self, other) if accepted else NotImplemented

    def __array__(
        self: Any, dtype: Any = None, copy: builtins.bool | None = None
    ) -> np.ndarray[Any, Any]:
        return exchange_ops.as_array(self, dtype, copy)

    def __array_wrap__(
        self: Any, array: Any, context: Any = None, return_scalar: builtins.bool = False
    ) -> Tensor:
        return exchange_ops.wrap_array(self, array, context, return_scalar)

    def __bool__(self: Any) -> builtins.bool:
        """Whether the only element differs from zero."""
        return inspection_ops.is_nonzero(self)

    def __complex__(self: Any) -> builtins.complex:
        return inspection_ops.as_complex(self)

    def __deepcopy__(self: Any, memo: dict[builtins.int, Any]) -> Tensor:
        return exchange_ops.deep_copy(self, memo)

    def __dlpack__(self: Any, **options: Any) -> Any:
        return exchange_ops.dlpack(self, **options)

    def __dlpack_device__(self: Any) -> tuple[builtins.int, builtins.int]:
        return exchange_ops.dlpack_device(self)

    def __float__(self: Any) -> builtins.float:
        return inspection_ops.as_float(self)

    def __iadd__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return self.add_(other) if accepted else NotImplemented

    def __imul__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return self.mul_(other) if accepted else NotImplemented

    def __index__(self: Any) -> builtins.int:
        return inspection_ops.as_index(self)

    def __int__(self: Any) -> builtins.int:
        return inspection_ops.as_int(self)

    def __isub__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return self.sub_(other) if accepted else NotImplemented

    def __iter__(self: Any) -> Iterator[Tensor]:
        return inspection_ops.iterate(self)

    def __itruediv__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return self.true_divide_(other) if accepted else NotImplemented

    def __len__(self: Any) -> builtins.int:
        return inspection_ops.length(self)

    def __mul__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return arithmetic_ops.mul(self, other) if accepted else NotImplemented

    def __neg__(self: Any) -> Tensor:
        return arithmetic_ops.neg(self)

    def __radd__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return arithmetic_ops.add(other, self) if accepted else NotImplemented

    def __reduce_ex__(self: Any, protocol: Any) -> Any:
        return exchange_ops.pickled(self, protocol)

    def __rmul__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return arithmetic_ops.mul(other, self) if accepted else NotImplemented

    def __rsub__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return arithmetic_ops.sub(other, self) if accepted else NotImplemented

    def __rtruediv__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return arithmetic_ops.true_divide(other, self) if accepted else NotImplemented

    def __sub__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return arithmetic_ops.sub(self, other) if accepted else NotImplemented

    def __truediv__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return arithmetic_ops.true_divide(self, other) if accepted else NotImplemented

    def _rebuild_view_history(self: Any) -> None:
        history_ops.rebuild_view_history(self)

    def _view_as_complex(self: Any) -> Tensor:
        """Pairs of reals along the last dimension, as complex numbers."""
        return aliasing_ops.view_as_complex(self)

    def _view_as_real(self: Any) -> Tensor:
        """A complex tensor's real and imaginary parts, along a new last dimension."""
        return aliasing_ops.view_as_real(self)

    def add(self: Any, other: Operand, *, alpha: Number = 1) -> Tensor:
        """`input + alpha * other`."""
        return arithmetic_ops.add(self, other, alpha=alpha)

    def add_(self: Any, other: Operand, *, alpha: Number = 1) -> Tensor:
        """`input + alpha * other`."""
        return arithmetic_ops.add(self, other, alpha=alpha, out=InPlace(self))

    def as_strided(
        self: Any, size: Any, stride: Any, storage_offset: builtins.int | None = None
    ) -> Tensor:
        """A view of the input's storage with any shape, strides and offset."""
        return aliasing_ops.as_strided(
            self, as_ints("as_strided", size), as_ints("as_strided", stride), storage_offset
        )

    def as_strided_(
        self: Any, size: Any, stride: Any, storage_offset: builtins.int | None = None
    ) -> Tensor:
        """A view of the input's storage with any shape, strides and offset."""
        return update_view(
            aliasing_ops.as_strided,
            self,
            as_ints("as_strided_", size),
            as_ints("as_strided_", stride),
            storage_offset,
        )

    def backward(
        self: Any,
        gradient: Tensor | None = None,
        retain_graph: builtins.bool | None = None,
        create_graph: builtins.bool = False,
        inputs: Any = None,
    ) -> None:
        """Add this tensor's gradients to the `.grad` of the leaves that it came from."""
        history_ops.backward(self, gradient, retain_graph, create_graph, inputs)

    def bfloat16(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as bfloat16."""
        return copying_ops.to_bfloat16(self, memory_format=memory_format)

    def bool(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as bool."""
        return copying_ops.to_bool(self, memory_format=memory_format)

    def broadcast_to(self: Any, *ints: Any, size: Any = None) -> Tensor:
        """A view that repeats the input to fill a shape."""
        return views_ops.broadcast_to(self, spread_ints("broadcast_to", ints, size))

    def byte(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as uint8."""
        return copying_ops.to_uint8(self, memory_format=memory_format)

    def cdouble(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as complex128."""
        return copying_ops.to_complex128(self, memory_format=memory_format)

    def cfloat(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as complex64."""
        return copying_ops.to_complex64(self, memory_format=memory_format)

    def char(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as int8."""
        return copying_ops.to_int8(self, memory_format=memory_format)

    def clone(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The same values in new memory."""
        return copying_ops.clone(self, memory_format=memory_format)

    def conj(self: Any) -> Tensor:
        """The complex conjugate, which for a real tensor is the tensor itself."""
        return arithmetic_ops.conj(self)

    def contiguous(self: Any, *, memory_format: MemoryFormat = contiguous_format) -> Tensor:
        """The tensor itself if it is dense in this format, and otherwise such a copy."""
        return copying_ops.contiguous(self, memory_format=memory_format)

    def copy_(self: Any, other: Operand, non_blocking: builtins.bool = False) -> Tensor:
        """Overwrite the tensor with values that broadcast to it, from any dtype and device."""
        return copying_ops.copy_(self, other, non_blocking)

    def cpu(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor in the host's memory."""
        return copying_ops.cpu(self, memory_format=memory_format)

    def data_ptr(self: Any) -> builtins.int:
        """The address of the first element, or 0 if there is none."""
        return inspection_ops.data_ptr(self)

    def detach(self: Any) -> Tensor:
        """The same memory, without the history."""
        return history_ops.detach(self)

    def detach_(self: Any) -> Tensor:
        """Drop the tensor's history, which makes it a leaf."""
        return history_ops.detach_(self)

    def diagonal(
        self: Any, offset: builtins.int = 0, dim1: builtins.int = 0, dim2: builtins.int = 1
    ) -> Tensor:
        """A view of a diagonal of two dimensions, which becomes the last dimension."""
        return views_ops.diagonal(self, offset, dim1, dim2)

    def dim(self: Any) -> builtins.int:
        """The number of dimensions."""
        return inspection_ops.dim(self)

    def double(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as float64."""
        return copying_ops.to_float64(self, memory_format=memory_format)

    def element_size(self: Any) -> builtins.int:
        """The bytes in one element."""
        return inspection_ops.element_size(self)

    def expand(self: Any, *ints: Any, implicit: builtins.bool = False, size: Any = None) -> Tensor:
        """A view that repeats dimensions of size 1, and adds leading ones; -1 keeps a size."""
        return views_ops.expand(self, spread_ints("expand", ints, size), implicit=implicit)

    def expand_as(self: Any, other: Tensor) -> Tensor:
        """A view that repeats the input to fill another tensor's shape."""
        require_tensor("expand_as", "other", other)
        return views_ops.expand_as(self, other)

    def fill_(self: Any, value: Operand) -> Tensor:
        """Set every element to a number, or to a 0-d tensor's value."""
        return copying_ops.fill_(self, value)

    def flatten(self: Any, start_dim: builtins.int = 0, end_dim: builtins.int = -1) -> Tensor:
        """The same elements with a range of dimensions merged into one."""
        return reshaping_ops.flatten(self, start_dim, end_dim)

    def float(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as float32."""
        return copying_ops.to_float32(self, memory_format=memory_format)

    def get_device(self: Any) -> builtins.int:
        """The device's index, or -1 where it has none."""
        return inspection_ops.get_device(self)

    def half(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as float16."""
        return copying_ops.to_float16(self, memory_format=memory_format)

    @property
    def imag(self: Any) -> Tensor:
        """A view of a complex tensor's imaginary parts."""
        return aliasing_ops.imag(self)

    def int(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as int32."""
        return copying_ops.to_int32(self, memory_format=memory_format)

    def is_complex(self: Any) -> builtins.bool:
        """Whether the dtype is a complex one."""
        return inspection_ops.is_complex(self)

    def is_conj(self: Any) -> builtins.bool:
        """Always False: conjugation and negation happen at once here, and leave no flag behind."""
        return inspection_ops.is_conj(self)

    def is_contiguous(
        self: Any, *, memory_format: MemoryFormat = contiguous_format
    ) -> builtins.bool:
        """Whether the elements lie without gaps, in the order of a memory format."""
        return inspection_ops.is_contiguous(self, memory_format=memory_format)

    @property
    def is_cpu(self: Any) -> builtins.bool:
        """Whether the tensor is in the host's memory."""
        return inspection_ops.is_cpu(self)

    @property
    def is_cuda(self: Any) -> builtins.bool:
        """Whether the tensor is on an NVIDIA GPU."""
        return inspection_ops.is_cuda(self)

    def is_floating_point(self: Any) -> builtins.bool:
        """Whether the dtype is a real floating-point one."""
        return inspection_ops.is_floating_point(self)

    def is_neg(self: Any) -> builtins.bool:
        """Always False: conjugation and negation happen at once here, and leave no flag behind."""
        return inspection_ops.is_conj(self)

    def is_nonzero(self: Any) -> builtins.bool:
        """Whether the only element differs from zero."""
        return inspection_ops.is_nonzero(self)

    def is_signed(self: Any) -> builtins.bool:
        """Whether the dtype has negative values."""
        return inspection_ops.is_signed(self)

    def item(self: Any) -> Any:
        """The only element, as a Python number."""
        return inspection_ops.item(self)

    @property
    def itemsize(self: Any) -> builtins.int:
        """The bytes in one element."""
        return inspection_ops.element_size(self)

    def long(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as int64."""
        return copying_ops.to_int64(self, memory_format=memory_format)

    @property
    def mT(self: Any) -> Tensor:
        """A view with the last two dimensions exchanged."""
        return views_ops.matrix_transpose(self)

    def moveaxis(self: Any, source: shapes.Dims, destination: shapes.Dims) -> Tensor:
        """A view with some dimensions moved to new positions, and the rest in their old order."""
        return views_ops.movedim(self, source, destination)

    def movedim(self: Any, source: shapes.Dims, destination: shapes.Dims) -> Tensor:
        """A view with some dimensions moved to new positions, and the rest in their old order."""
        return views_ops.movedim(self, source, destination)

    def mul(self: Any, other: Operand) -> Tensor:
        """`input * other`."""
        return arithmetic_ops.mul(self, other)

    def mul_(self: Any, other: Operand) -> Tensor:
        """`input * other`."""
        return arithmetic_ops.mul(self, other, out=InPlace(self))

    def multiply(self: Any, other: Operand) -> Tensor:
        """`input * other`."""
        return arithmetic_ops.mul(self, other)

    def multiply_(self: Any, other: Operand) -> Tensor:
        """`input * other`."""
        return arithmetic_ops.mul(self, other, out=InPlace(self))

    @numpy_keywords
    def narrow(
        self: Any, dim: builtins.int, start: builtins.int | Tensor, length: builtins.int
    ) -> Tensor:
        """A view of `length` positions along a dimension."""
        return views_ops.narrow(self, dim, start, length)

    @property
    def nbytes(self: Any) -> builtins.int:
        """The bytes in all elements."""
        return inspection_ops.nbytes(self)

    def ndimension(self: Any) -> builtins.int:
        """The number of dimensions."""
        return inspection_ops.dim(self)

    def neg(self: Any) -> Tensor:
        """`-input`."""
        return arithmetic_ops.neg(self)

    def neg_(self: Any) -> Tensor:
        """`-input`."""
        return arithmetic_ops.neg(self, out=InPlace(self))

    def negative(self: Any) -> Tensor:
        """`-input`."""
        return arithmetic_ops.neg(self)

    def negative_(self: Any) -> Tensor:
        """`-input`."""
        return arithmetic_ops.neg(self, out=InPlace(self))

    def nelement(self: Any) -> builtins.int:
        """The number of elements."""
        return inspection_ops.numel(self)

    def new(self: Any, *args: Any, device: DeviceLike | None = None) -> Tensor:
        """A tensor with this one's dtype: uninitialised if given sizes, and otherwise from data."""
        return exchange_ops.new(self, *args, device=device)

    def new_empty(
        self: Any,
        *ints: Any,
        dtype: DType | None = None,
        layout: Layout | None = None,
        device: DeviceLike | None = None,
        pin_memory: builtins.bool = False,
        requires_grad: builtins.bool = False,
        size: Any = None,
    ) -> Tensor:
        """A tensor of arbitrary contents, with this one's dtype and device."""
        return creation_ops.new_empty(
            self,
            spread_ints("new_empty", ints, size),
            dtype=dtype,
            layout=layout,
            device=device,
            pin_memory=pin_memory,
            requires_grad=requires_grad,
        )

    def new_full(
        self: Any,
        size: Any,
        fill_value: Number,
        *,
        dtype: DType | None = None,
        layout: Layout | None = None,
        device: DeviceLike | None = None,
        pin_memory: builtins.bool = False,
        requires_grad: builtins.bool = False,
    ) -> Tensor:
        """A tensor of one value, with this one's dtype and device."""
        return creation_ops.new_full(
            self,
            as_ints("new_full", size),
            fill_value,
            dtype=dtype,
            layout=layout,
            device=device,
            pin_memory=pin_memory,
            requires_grad=requires_grad,
        )

    def new_ones(
        self: Any,
        *ints: Any,
        dtype: DType | None = None,
        layout: Layout | None = None,
        device: DeviceLike | None = None,
        pin_memory: builtins.bool = False,
        requires_grad: builtins.bool = False,
        size: Any = None,
    ) -> Tensor:
        """A tensor of ones, with this one's dtype and device."""
        return creation_ops.new_ones(
            self,
            spread_ints("new_ones", ints, size),
            dtype=dtype,
            layout=layout,
            device=device,
            pin_memory=pin_memory,
            requires_grad=requires_grad,
        )

    def new_tensor(
        self: Any,
        data: Any,
        *,
        dtype: DType | None = None,
        device: DeviceLike | None = None,
        requires_grad: builtins.bool = False,
    ) -> Tensor:
        """A new leaf with a copy of the data, and this tensor's dtype and device."""
        return exchange_ops.new_tensor(
            self, data, dtype=dtype, device=device, requires_grad=requires_grad
        )

    def new_zeros(
        self: Any,
        *ints: Any,
        dtype: DType | None = None,
        layout: Layout | None = None,
        device: DeviceLike | None = None,
        pin_memory: builtins.bool = False,
        requires_grad: builtins.bool = False,
        size: Any = None,
    ) -> Tensor:
        """A tensor of zeros, with this one's dtype and device."""
        return creation_ops.new_zeros(
            self,
            spread_ints("new_zeros", ints, size),
            dtype=dtype,
            layout=layout,
            device=device,
            pin_memory=pin_memory,
            requires_grad=requires_grad,
        )

    def numel(self: Any) -> builtins.int:
        """The number of elements."""
        return inspection_ops.numel(self)

    def numpy(self: Any, *, force: builtins.bool = False) -> np.ndarray[Any, Any]:
        """A NumPy array that shares the tensor's memory. `force` detaches and moves it first."""
        return exchange_ops.to_numpy(self, force=force)

    def permute(self: Any, *ints: Any, dims: Any = None) -> Tensor:
        """A view with the dimensions in another order."""
        return views_ops.permute(self, spread_ints("permute", ints, dims))

    @property
    def real(self: Any) -> Tensor:
        """A view of the real parts."""
        return aliasing_ops.real(self)

    def register_hook(self: Any, hook: Callable[[Tensor], Tensor | None]) -> RemovableHandle:
        """Let `hook(grad)` see this tensor's gradient, and replace it by returning another."""
        return history_ops.register_hook(self, hook)

    def register_post_accumulate_grad_hook(
        self: Any, hook: Callable[[Tensor], None]
    ) -> RemovableHandle:
        """Call `hook(leaf)` each time that `backward` has updated this leaf's `.grad`."""
        return history_ops.register_post_accumulate_grad_hook(self, hook)

    def requires_grad_(self: Any, requires_grad: builtins.bool = True) -> Tensor:
        """Start or stop recording operations on this leaf."""
        return history_ops.requires_grad_(self, requires_grad)

    def reshape(self: Any, *ints: Any, shape: Any = None) -> Tensor:
        """The same elements in another shape: a view where strides allow it, and otherwise a copy."""
        return reshaping_ops.reshape(self, spread_ints("reshape", ints, shape))

    def reshape_as(self: Any, other: Tensor) -> Tensor:
        """The same elements in another tensor's shape."""
        require_tensor("reshape_as", "other", other)
        return reshaping_ops.reshape_as(self, other)

    def resize_(
        self: Any, *ints: Any, memory_format: MemoryFormat | None = None, size: Any = None
    ) -> Tensor:
        """Give the tensor a new shape over the start of its memory, which grows if it must."""
        return aliasing_ops.resize_(
            self, spread_ints("resize_", ints, size), memory_format=memory_format
        )

    def resolve_conj(self: Any) -> Tensor:
        """The tensor itself: conjugation and negation are never left pending here."""
        return copying_ops.resolve_conj(self)

    def resolve_neg(self: Any) -> Tensor:
        """The tensor itself: conjugation and negation are never left pending here."""
        return copying_ops.resolve_conj(self)

    def retain_grad(self: Any) -> None:
        """Let `backward` fill `.grad` although the tensor is not a leaf."""
        history_ops.retain_grad(self)

    @property
    def retains_grad(self: Any) -> builtins.bool:
        """Whether `retain_grad` is in force."""
        return history_ops.retains_grad(self)

    @numpy_keywords
    def select(self: Any, dim: builtins.int, index: builtins.int) -> Tensor:
        """A view of one position along a dimension, without that dimension."""
        return views_ops.select(self, dim, index)

    def short(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as int16."""
        return copying_ops.to_int16(self, memory_format=memory_format)

    @numpy_keywords
    def size(self: Any, dim: builtins.int | None = None) -> Any:
        """The shape, or the size of one dimension."""
        return inspection_ops.size(self, dim)

    @numpy_keywords
    def squeeze(self: Any, *dims: Any, dim: Dims | None = None) -> Tensor:
        """A view without the dimensions of size 1: all of them, or those among `dim`."""
        return reshaping_ops.squeeze_method(self, *dims, dim=dim)

    @numpy_keywords
    def squeeze_(self: Any, *dims: Any, dim: Dims | None = None) -> Tensor:
        """A view without the dimensions of size 1: all of them, or those among `dim`."""
        return update_view(reshaping_ops.squeeze_method, self, *dims, dim=dim)

    def storage_offset(self: Any) -> builtins.int:
        """How many elements into its storage the tensor starts."""
        return inspection_ops.storage_offset(self)

    @numpy_keywords
    def stride(self: Any, dim: builtins.int | None = None) -> Any:
        """How many elements apart neighbours lie in memory, along each dimension or one."""
        return inspection_ops.stride(self, dim)

    def sub(self: Any, other: Operand, *, alpha: Number = 1) -> Tensor:
        """`input - alpha * other`."""
        return arithmetic_ops.sub(self, other, alpha=alpha)

    def sub_(self: Any, other: Operand, *, alpha: Number = 1) -> Tensor:
        """`input - alpha * other`."""
        return arithmetic_ops.sub(self, other, alpha=alpha, out=InPlace(self))

    def subtract(self: Any, other: Operand, *, alpha: Number = 1) -> Tensor:
        """`input - alpha * other`."""
        return arithmetic_ops.sub(self, other, alpha=alpha)

    def subtract_(self: Any, other: Operand, *, alpha: Number = 1) -> Tensor:
        """`input - alpha * other`."""
        return arithmetic_ops.sub(self, other, alpha=alpha, out=InPlace(self))

    @numpy_keywords
    def sum(
        self: Any,
        dim: Dims | None = None,
        keepdim: builtins.bool = False,
        *,
        dtype: DType | None = None,
    ) -> Tensor:
        """The sum of all elements, or along some dimensions. Integers add up as int64."""
        return reductions_ops.sum(self, dim, keepdim, dtype=dtype)

    def sum_to_size(self: Any, *ints: Any, size: Any = None) -> Tensor:
        """The sum over the dimensions along which `size` would be broadcast to the input's shape."""
        return reductions_ops.sum_to_size(self, spread_ints("sum_to_size", ints, size))

    def swapdims(self: Any, dim0: builtins.int, dim1: builtins.int) -> Tensor:
        """A view with two dimensions exchanged."""
        return views_ops.transpose(self, dim0, dim1)

    def swapdims_(self: Any, dim0: builtins.int, dim1: builtins.int) -> Tensor:
        """A view with two dimensions exchanged."""
        return update_view(views_ops.transpose, self, dim0, dim1)

    def t(self: Any) -> Tensor:
        """The transpose of a matrix; a vector or a 0-d tensor stays as it is."""
        return views_ops.t(self)

    def t_(self: Any) -> Tensor:
        """The transpose of a matrix; a vector or a 0-d tensor stays as it is."""
        return update_view(views_ops.t, self)

    def to(
        self: Any,
        *args: Any,
        device: DeviceLike | None = None,
        dtype: DType | None = None,
        tensor: Tensor | None = None,
        non_blocking: builtins.bool = False,
        copy: builtins.bool = False,
        memory_format: MemoryFormat | None = None,
    ) -> Tensor:
        """The tensor with another dtype, device or format: itself, if nothing changes."""
        return copying_ops.to(
            self,
            *args,
            device=device,
            dtype=dtype,
            tensor=tensor,
            non_blocking=non_blocking,
            copy=copy,
            memory_format=memory_format,
        )

    def tolist(self: Any) -> Any:
        """The values as nested lists of Python numbers."""
        return inspection_ops.tolist(self)

    def transpose(self: Any, dim0: builtins.int, dim1: builtins.int) -> Tensor:
        """A view with two dimensions exchanged."""
        return views_ops.transpose(self, dim0, dim1)

    def transpose_(self: Any, dim0: builtins.int, dim1: builtins.int) -> Tensor:
        """A view with two dimensions exchanged."""
        return update_view(views_ops.transpose, self, dim0, dim1)

    def true_divide(self: Any, other: Operand) -> Tensor:
        """`input / other`, in floating point even for integers."""
        return arithmetic_ops.true_divide(self, other)

    def true_divide_(self: Any, other: Operand) -> Tensor:
        """`input / other`, in floating point even for integers."""
        return arithmetic_ops.true_divide(self, other, out=InPlace(self))

    def type_as(self: Any, other: Tensor) -> Tensor:
        """The tensor with another's dtype and device."""
        require_tensor("type_as", "other", other)
        return copying_ops.type_as(self, other)

    @numpy_keywords
    def unbind(self: Any, dim: builtins.int = 0) -> tuple[Tensor, ...]:
        """A view of each position along a dimension."""
        return views_ops.unbind(self, dim)

    @numpy_keywords
    def unflatten(self: Any, dim: builtins.int, sizes: Any) -> Tensor:
        """A view with one dimension split into several."""
        return reshaping_ops.unflatten(self, dim, as_ints("unflatten", sizes))

    @numpy_keywords
    def unsqueeze(self: Any, dim: builtins.int) -> Tensor:
        """A view with a new dimension of size 1."""
        return reshaping_ops.unsqueeze(self, dim)

    @numpy_keywords
    def unsqueeze_(self: Any, dim: builtins.int) -> Tensor:
        """A view with a new dimension of size 1."""
        return update_view(reshaping_ops.unsqueeze, self, dim)

    def untyped_storage(self: Any) -> UntypedStorage:
        """The block of memory that the tensor shares with its views."""
        return inspection_ops.untyped_storage(self)

    def view(self: Any, *shape: Any, size: Any = None, dtype: DType | None = None) -> Tensor:
        """A view with another shape, in which one size may be -1; or the bytes as another dtype."""
        return reshaping_ops.view(self, *shape, size=size, dtype=dtype)

    def view_as(self: Any, other: Tensor) -> Tensor:
        """A view with another tensor's shape."""
        require_tensor("view_as", "other", other)
        return reshaping_ops.view_as(self, other)

    def zero_(self: Any) -> Tensor:
        """Set every element to zero."""
        return copying_ops.zero_(self)


install(TensorMethods)
