"""Written by tools/generate_forms.py from the ops' definitions. Do not edit."""

from __future__ import annotations

import builtins
from collections.abc import Sequence
from typing import Any

import numpy as np

from reference_impl._core import shapes
from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType
from reference_impl._core.layouts import Layout, MemoryFormat
from reference_impl._core.random import Generator
from reference_impl._core.shapes import Dims, as_ints
from reference_impl._core.tensor import Number, Operand, Tensor
from reference_impl._executors.forwarding import (
    OPERANDS,
    install,
    not_a_tensor,
    numpy_keywords,
    spread_ints,
    with_array,
)
from reference_impl._executors.writes import InPlace, update, update_view
from reference_impl._ops import activations as activations_ops
from reference_impl._ops import aliasing as aliasing_ops
from reference_impl._ops import arithmetic as arithmetic_ops
from reference_impl._ops import comparison as comparison_ops
from reference_impl._ops import copying as copying_ops
from reference_impl._ops import creation as creation_ops
from reference_impl._ops import division as division_ops
from reference_impl._ops import exchange as exchange_ops
from reference_impl._ops import exponentials as exponentials_ops
from reference_impl._ops import extrema as extrema_ops
from reference_impl._ops import gathering as gathering_ops
from reference_impl._ops import history as history_ops
from reference_impl._ops import indexing as indexing_ops
from reference_impl._ops import inspection as inspection_ops
from reference_impl._ops import logic as logic_ops
from reference_impl._ops import norms as norms_ops
from reference_impl._ops import pinning as pinning_ops
from reference_impl._ops import powers as powers_ops
from reference_impl._ops import printing as printing_ops
from reference_impl._ops import products as products_ops
from reference_impl._ops import reductions as reductions_ops
from reference_impl._ops import repeating as repeating_ops
from reference_impl._ops import reshaping as reshaping_ops
from reference_impl._ops import rounding as rounding_ops
from reference_impl._ops import sampling as sampling_ops
from reference_impl._ops import selection as selection_ops
from reference_impl._ops import signs as signs_ops
from reference_impl._ops import slicing as slicing_ops
from reference_impl._ops import softmax as softmax_ops
from reference_impl._ops import splitting as splitting_ops
from reference_impl._ops import statistics as statistics_ops
from reference_impl._ops import triangles as triangles_ops
from reference_impl._ops import trigonometry as trigonometry_ops
from reference_impl._ops import views as views_ops


class TensorMethods:
    @property
    def T(self: Any) -> Tensor:
        """A view with the dimensions in reverse order."""
        return views_ops.reversed_dims(self)

    def __abs__(self: Any) -> Tensor:
        return signs_ops.abs(self)

    def __add__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return arithmetic_ops.add(self, other) if accepted else with_array(self.__add__, other)

    def __and__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return logic_ops.bitwise_and(self, other) if accepted else with_array(self.__and__, other)

    __array__ = exchange_ops.as_array

    __array_wrap__ = exchange_ops.wrap_array

    __bool__ = inspection_ops.is_nonzero

    __complex__ = inspection_ops.as_complex

    __contains__ = indexing_ops.contains

    __deepcopy__ = exchange_ops.deep_copy

    def __div__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return (
            arithmetic_ops.true_divide(self, other) if accepted else with_array(self.__div__, other)
        )

    __dlpack__ = exchange_ops.dlpack

    __dlpack_device__ = exchange_ops.dlpack_device

    def __eq__(self: Any, other: Any) -> Tensor:  # type: ignore[override]
        accepted = isinstance(other, OPERANDS)
        return comparison_ops.eq(self, other) if accepted else with_array(self.__eq__, other)

    __float__ = inspection_ops.as_float

    def __floordiv__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return (
            division_ops.floor_divide(self, other)
            if accepted
            else with_array(self.__floordiv__, other)
        )

    __format__ = printing_ops.formatted

    def __ge__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return comparison_ops.ge(self, other) if accepted else with_array(self.__ge__, other)

    __getitem__ = indexing_ops.get_item

    def __gt__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return comparison_ops.gt(self, other) if accepted else with_array(self.__gt__, other)

    def __iadd__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return self.add_(other) if accepted else with_array(self.__iadd__, other)

    def __iand__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return self.bitwise_and_(other) if accepted else with_array(self.__iand__, other)

    def __ifloordiv__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return self.floor_divide_(other) if accepted else with_array(self.__ifloordiv__, other)

    def __imod__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return self.remainder_(other) if accepted else with_array(self.__imod__, other)

    def __imul__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return self.mul_(other) if accepted else with_array(self.__imul__, other)

    __index__ = inspection_ops.as_index

    __int__ = inspection_ops.as_int

    def __invert__(self: Any) -> Tensor:
        return logic_ops.invert(self)

    def __ior__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return self.bitwise_or_(other) if accepted else with_array(self.__ior__, other)

    def __ipow__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return self.pow_(other) if accepted else with_array(self.__ipow__, other)

    def __isub__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return self.sub_(other) if accepted else with_array(self.__isub__, other)

    __iter__ = inspection_ops.iterate

    def __itruediv__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return self.true_divide_(other) if accepted else with_array(self.__itruediv__, other)

    def __ixor__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return self.bitwise_xor_(other) if accepted else with_array(self.__ixor__, other)

    def __le__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return comparison_ops.le(self, other) if accepted else with_array(self.__le__, other)

    __len__ = inspection_ops.length

    def __lt__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return comparison_ops.lt(self, other) if accepted else with_array(self.__lt__, other)

    def __matmul__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, Tensor)
        return products_ops.matmul(self, other) if accepted else with_array(self.__matmul__, other)

    def __mod__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return division_ops.remainder(self, other) if accepted else with_array(self.__mod__, other)

    def __mul__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return arithmetic_ops.mul(self, other) if accepted else with_array(self.__mul__, other)

    def __ne__(self: Any, other: Any) -> Tensor:  # type: ignore[override]
        accepted = isinstance(other, OPERANDS)
        return comparison_ops.ne(self, other) if accepted else with_array(self.__ne__, other)

    def __neg__(self: Any) -> Tensor:
        return arithmetic_ops.neg(self)

    def __or__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return logic_ops.bitwise_or(self, other) if accepted else with_array(self.__or__, other)

    def __pos__(self: Any) -> Tensor:
        return arithmetic_ops.positive(self)

    def __pow__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return powers_ops.pow(self, other) if accepted else with_array(self.__pow__, other)

    def __radd__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return arithmetic_ops.add(other, self) if accepted else with_array(self.__radd__, other)

    def __rand__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return logic_ops.bitwise_and(other, self) if accepted else with_array(self.__rand__, other)

    def __rdiv__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return (
            arithmetic_ops.times_reciprocal(other, self)
            if accepted
            else with_array(self.__rdiv__, other)
        )

    __reduce_ex__ = exchange_ops.pickled

    __repr__ = printing_ops.represent

    __reversed__ = indexing_ops.reversed_rows

    def __rfloordiv__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return (
            division_ops.floor_divide(other, self)
            if accepted
            else with_array(self.__rfloordiv__, other)
        )

    def __rmatmul__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, Tensor)
        return products_ops.matmul(other, self) if accepted else with_array(self.__rmatmul__, other)

    def __rmod__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return division_ops.remainder(other, self) if accepted else with_array(self.__rmod__, other)

    def __rmul__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return (
            arithmetic_ops.commuted_mul(other, self)
            if accepted
            else with_array(self.__rmul__, other)
        )

    def __ror__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return logic_ops.bitwise_or(other, self) if accepted else with_array(self.__ror__, other)

    def __rpow__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return powers_ops.pow(other, self) if accepted else with_array(self.__rpow__, other)

    def __rsub__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return arithmetic_ops.sub(other, self) if accepted else with_array(self.__rsub__, other)

    def __rtruediv__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return (
            arithmetic_ops.times_reciprocal(other, self)
            if accepted
            else with_array(self.__rtruediv__, other)
        )

    def __rxor__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return logic_ops.bitwise_xor(other, self) if accepted else with_array(self.__rxor__, other)

    __setitem__ = indexing_ops.set_item

    def __sub__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return arithmetic_ops.sub(self, other) if accepted else with_array(self.__sub__, other)

    def __truediv__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return (
            arithmetic_ops.true_divide(self, other)
            if accepted
            else with_array(self.__truediv__, other)
        )

    def __xor__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return logic_ops.bitwise_xor(self, other) if accepted else with_array(self.__xor__, other)

    def _rebuild_view_history(self: Any) -> None:
        history_ops.rebuild_view_history(self)

    def _view_as_complex(self: Any) -> Tensor:
        """Pairs of reals along the last dimension, as complex numbers."""
        return aliasing_ops.view_as_complex(self)

    def _view_as_real(self: Any) -> Tensor:
        """A complex tensor's real and imaginary parts, along a new last dimension."""
        return aliasing_ops.view_as_real(self)

    def abs(self: Any) -> Tensor:
        """The distance from zero, which is real also for complex elements."""
        return signs_ops.abs(self)

    def abs_(self: Any) -> Tensor:
        """The distance from zero, which is real also for complex elements."""
        return signs_ops.abs(self, out=InPlace(self))

    def absolute(self: Any) -> Tensor:
        """The distance from zero, which is real also for complex elements."""
        return signs_ops.abs(self)

    def absolute_(self: Any) -> Tensor:
        """The distance from zero, which is real also for complex elements."""
        return signs_ops.abs(self, out=InPlace(self))

    def acos(self: Any) -> Tensor:
        """The inverse cosine, in radians."""
        return trigonometry_ops.acos(self)

    def acos_(self: Any) -> Tensor:
        """The inverse cosine, in radians."""
        return trigonometry_ops.acos(self, out=InPlace(self))

    def acosh(self: Any) -> Tensor:
        """The inverse hyperbolic cosine."""
        return trigonometry_ops.acosh(self)

    def acosh_(self: Any) -> Tensor:
        """The inverse hyperbolic cosine."""
        return trigonometry_ops.acosh(self, out=InPlace(self))

    def add(self: Any, other: Operand, *, alpha: Number = 1) -> Tensor:
        """`input + alpha * other`."""
        return arithmetic_ops.add(self, other, alpha=alpha)

    def add_(self: Any, other: Operand, *, alpha: Number = 1) -> Tensor:
        """`input + alpha * other`."""
        return arithmetic_ops.add(self, other, alpha=alpha, out=InPlace(self))

    def addmm(
        self: Any, mat1: Tensor, mat2: Tensor, *, beta: Number = 1, alpha: Number = 1
    ) -> Tensor:
        """`beta * input + alpha * (mat1 @ mat2)`."""
        if not isinstance(mat1, Tensor):
            raise not_a_tensor("addmm", "mat1", mat1)
        if not isinstance(mat2, Tensor):
            raise not_a_tensor("addmm", "mat2", mat2)
        return products_ops.addmm(self, mat1, mat2, beta=beta, alpha=alpha)

    def addmm_(
        self: Any, mat1: Tensor, mat2: Tensor, *, beta: Number = 1, alpha: Number = 1
    ) -> Tensor:
        """`beta * input + alpha * (mat1 @ mat2)`."""
        if not isinstance(mat1, Tensor):
            raise not_a_tensor("addmm_", "mat1", mat1)
        if not isinstance(mat2, Tensor):
            raise not_a_tensor("addmm_", "mat2", mat2)
        return update(products_ops.addmm, self, mat1, mat2, beta=beta, alpha=alpha)

    @numpy_keywords
    def all(self: Any, dim: Dims | None = None, keepdim: builtins.bool = False) -> Tensor:
        """Whether no element is zero. The answer is bool, or uint8 for uint8."""
        return reductions_ops.all_true(self, dim, keepdim)

    def allclose(
        self: Any,
        other: Tensor,
        rtol: builtins.float = 1e-05,
        atol: builtins.float = 1e-08,
        equal_nan: builtins.bool = False,
    ) -> builtins.bool:
        """Whether `isclose` holds for every element."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("allclose", "other", other)
        return comparison_ops.allclose(self, other, rtol, atol, equal_nan)

    @numpy_keywords
    def amax(self: Any, dim: Dims | None = (), keepdim: builtins.bool = False) -> Tensor:
        """The largest value along some dimensions. Equal values share the gradient."""
        return extrema_ops.amax(self, dim, keepdim)

    @numpy_keywords
    def amin(self: Any, dim: Dims | None = (), keepdim: builtins.bool = False) -> Tensor:
        """The smallest value along some dimensions. Equal values share the gradient."""
        return extrema_ops.amin(self, dim, keepdim)

    @numpy_keywords
    def any(self: Any, dim: Dims | None = None, keepdim: builtins.bool = False) -> Tensor:
        """Whether some element is not zero. The answer is bool, or uint8 for uint8."""
        return reductions_ops.any_true(self, dim, keepdim)

    def arccos(self: Any) -> Tensor:
        """The inverse cosine, in radians."""
        return trigonometry_ops.acos(self)

    def arccos_(self: Any) -> Tensor:
        """The inverse cosine, in radians."""
        return trigonometry_ops.acos(self, out=InPlace(self))

    def arccosh(self: Any) -> Tensor:
        """The inverse hyperbolic cosine."""
        return trigonometry_ops.acosh(self)

    def arccosh_(self: Any) -> Tensor:
        """The inverse hyperbolic cosine."""
        return trigonometry_ops.acosh(self, out=InPlace(self))

    def arcsin(self: Any) -> Tensor:
        """The inverse sine, in radians."""
        return trigonometry_ops.asin(self)

    def arcsin_(self: Any) -> Tensor:
        """The inverse sine, in radians."""
        return trigonometry_ops.asin(self, out=InPlace(self))

    def arcsinh(self: Any) -> Tensor:
        """The inverse hyperbolic sine."""
        return trigonometry_ops.asinh(self)

    def arcsinh_(self: Any) -> Tensor:
        """The inverse hyperbolic sine."""
        return trigonometry_ops.asinh(self, out=InPlace(self))

    def arctan(self: Any) -> Tensor:
        """The inverse tangent, in radians."""
        return trigonometry_ops.atan(self)

    def arctan_(self: Any) -> Tensor:
        """The inverse tangent, in radians."""
        return trigonometry_ops.atan(self, out=InPlace(self))

    def arctanh(self: Any) -> Tensor:
        """The inverse hyperbolic tangent."""
        return trigonometry_ops.atanh(self)

    def arctanh_(self: Any) -> Tensor:
        """The inverse hyperbolic tangent."""
        return trigonometry_ops.atanh(self, out=InPlace(self))

    @numpy_keywords
    def argmax(
        self: Any, dim: builtins.int | None = None, keepdim: builtins.bool = False
    ) -> Tensor:
        """The position of the first largest value, along a dimension or in the flattened tensor."""
        return extrema_ops.argmax(self, dim, keepdim)

    @numpy_keywords
    def argmin(
        self: Any, dim: builtins.int | None = None, keepdim: builtins.bool = False
    ) -> Tensor:
        """The position of the first smallest value, along a dimension or in the flattened tensor."""
        return extrema_ops.argmin(self, dim, keepdim)

    argwhere = gathering_ops.argwhere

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

    def asin(self: Any) -> Tensor:
        """The inverse sine, in radians."""
        return trigonometry_ops.asin(self)

    def asin_(self: Any) -> Tensor:
        """The inverse sine, in radians."""
        return trigonometry_ops.asin(self, out=InPlace(self))

    def asinh(self: Any) -> Tensor:
        """The inverse hyperbolic sine."""
        return trigonometry_ops.asinh(self)

    def asinh_(self: Any) -> Tensor:
        """The inverse hyperbolic sine."""
        return trigonometry_ops.asinh(self, out=InPlace(self))

    def atan(self: Any) -> Tensor:
        """The inverse tangent, in radians."""
        return trigonometry_ops.atan(self)

    def atan_(self: Any) -> Tensor:
        """The inverse tangent, in radians."""
        return trigonometry_ops.atan(self, out=InPlace(self))

    def atanh(self: Any) -> Tensor:
        """The inverse hyperbolic tangent."""
        return trigonometry_ops.atanh(self)

    def atanh_(self: Any) -> Tensor:
        """The inverse hyperbolic tangent."""
        return trigonometry_ops.atanh(self, out=InPlace(self))

    backward = history_ops.backward

    def bernoulli(
        self: Any, p: builtins.float | None = None, *, generator: Generator | None = None
    ) -> Tensor:
        """Ones and zeros, with the input's elements, or else `p`, as the probability of a one."""
        return sampling_ops.bernoulli(self, p, generator=generator)

    bernoulli_ = sampling_ops.bernoulli_

    def bfloat16(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as bfloat16."""
        return copying_ops.to_bfloat16(self, memory_format=memory_format)

    def bitwise_and(self: Any, other: Operand) -> Tensor:
        """`input & other`, for integers and booleans."""
        return logic_ops.bitwise_and(self, other)

    def bitwise_and_(self: Any, other: Operand) -> Tensor:
        """`input & other`, for integers and booleans."""
        return logic_ops.bitwise_and(self, other, out=InPlace(self))

    def bitwise_not(self: Any) -> Tensor:
        """`~input`, for integers and booleans."""
        return logic_ops.bitwise_not(self)

    def bitwise_not_(self: Any) -> Tensor:
        """`~input`, for integers and booleans."""
        return logic_ops.bitwise_not(self, out=InPlace(self))

    def bitwise_or(self: Any, other: Operand) -> Tensor:
        """`input | other`, for integers and booleans."""
        return logic_ops.bitwise_or(self, other)

    def bitwise_or_(self: Any, other: Operand) -> Tensor:
        """`input | other`, for integers and booleans."""
        return logic_ops.bitwise_or(self, other, out=InPlace(self))

    def bitwise_xor(self: Any, other: Operand) -> Tensor:
        """`input ^ other`, for integers and booleans."""
        return logic_ops.bitwise_xor(self, other)

    def bitwise_xor_(self: Any, other: Operand) -> Tensor:
        """`input ^ other`, for integers and booleans."""
        return logic_ops.bitwise_xor(self, other, out=InPlace(self))

    def bmm(self: Any, mat2: Tensor) -> Tensor:
        """The products of two equally long stacks of matrices."""
        if not isinstance(mat2, Tensor):
            raise not_a_tensor("bmm", "mat2", mat2)
        return products_ops.bmm(self, mat2)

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

    def ceil(self: Any) -> Tensor:
        """Round up."""
        return rounding_ops.ceil(self)

    def ceil_(self: Any) -> Tensor:
        """Round up."""
        return rounding_ops.ceil(self, out=InPlace(self))

    def cfloat(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as complex64."""
        return copying_ops.to_complex64(self, memory_format=memory_format)

    def char(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as int8."""
        return copying_ops.to_int8(self, memory_format=memory_format)

    @numpy_keywords
    def chunk(self: Any, chunks: builtins.int, dim: builtins.int = 0) -> tuple[Tensor, ...]:
        """Views of at most `chunks` equally long pieces, of which the last may be shorter."""
        return splitting_ops.chunk(self, chunks, dim)

    def clamp(self: Any, min: Operand | None = None, max: Operand | None = None) -> Tensor:
        """Limit the elements to `[min, max]`. Where the bounds cross, `max` wins."""
        return selection_ops.clamp(self, min, max)

    def clamp_(self: Any, min: Operand | None = None, max: Operand | None = None) -> Tensor:
        """Limit the elements to `[min, max]`. Where the bounds cross, `max` wins."""
        return selection_ops.clamp(self, min, max, out=InPlace(self))

    def clamp_max(self: Any, max: Operand) -> Tensor:
        """Lower the elements above `max` to it."""
        return selection_ops.clamp_max(self, max)

    def clamp_max_(self: Any, max: Operand) -> Tensor:
        """Lower the elements above `max` to it."""
        return selection_ops.clamp_max(self, max, out=InPlace(self))

    def clamp_min(self: Any, min: Operand) -> Tensor:
        """Raise the elements below `min` to it."""
        return selection_ops.clamp_min(self, min)

    def clamp_min_(self: Any, min: Operand) -> Tensor:
        """Raise the elements below `min` to it."""
        return selection_ops.clamp_min(self, min, out=InPlace(self))

    def clip(self: Any, min: Operand | None = None, max: Operand | None = None) -> Tensor:
        """Limit the elements to `[min, max]`. Where the bounds cross, `max` wins."""
        return selection_ops.clamp(self, min, max)

    def clip_(self: Any, min: Operand | None = None, max: Operand | None = None) -> Tensor:
        """Limit the elements to `[min, max]`. Where the bounds cross, `max` wins."""
        return selection_ops.clamp(self, min, max, out=InPlace(self))

    clone = copying_ops.clone

    conj = arithmetic_ops.conj

    contiguous = copying_ops.contiguous

    copy_ = copying_ops.copy_

    def cos(self: Any) -> Tensor:
        """The cosine of angles in radians."""
        return trigonometry_ops.cos(self)

    def cos_(self: Any) -> Tensor:
        """The cosine of angles in radians."""
        return trigonometry_ops.cos(self, out=InPlace(self))

    def cosh(self: Any) -> Tensor:
        """The hyperbolic cosine."""
        return trigonometry_ops.cosh(self)

    def cosh_(self: Any) -> Tensor:
        """The hyperbolic cosine."""
        return trigonometry_ops.cosh(self, out=InPlace(self))

    cpu = copying_ops.cpu

    cuda = copying_ops.cuda

    data_ptr = inspection_ops.data_ptr

    detach = history_ops.detach

    detach_ = history_ops.detach_

    diag = triangles_ops.diag

    diagonal = slicing_ops.diagonal

    dim = inspection_ops.dim

    def div(self: Any, other: Operand, *, rounding_mode: str | None = None) -> Tensor:
        """`input / other`, rounded down with "floor" and toward zero with "trunc"."""
        return division_ops.div(self, other, rounding_mode=rounding_mode)

    def div_(self: Any, other: Operand, *, rounding_mode: str | None = None) -> Tensor:
        """`input / other`, rounded down with "floor" and toward zero with "trunc"."""
        return division_ops.div(self, other, rounding_mode=rounding_mode, out=InPlace(self))

    def divide(self: Any, other: Operand, *, rounding_mode: str | None = None) -> Tensor:
        """`input / other`, rounded down with "floor" and toward zero with "trunc"."""
        return division_ops.div(self, other, rounding_mode=rounding_mode)

    def divide_(self: Any, other: Operand, *, rounding_mode: str | None = None) -> Tensor:
        """`input / other`, rounded down with "floor" and toward zero with "trunc"."""
        return division_ops.div(self, other, rounding_mode=rounding_mode, out=InPlace(self))

    def dot(self: Any, tensor: Tensor) -> Tensor:
        """The sum of two vectors' products, with neither one conjugated."""
        if not isinstance(tensor, Tensor):
            raise not_a_tensor("dot", "tensor", tensor)
        return products_ops.dot(self, tensor)

    def double(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as float64."""
        return copying_ops.to_float64(self, memory_format=memory_format)

    element_size = inspection_ops.element_size

    def eq(self: Any, other: Operand) -> Tensor:
        """`input == other`, once both have their common dtype."""
        return comparison_ops.eq(self, other)

    def eq_(self: Any, other: Operand) -> Tensor:
        """`input == other`, once both have their common dtype."""
        return comparison_ops.eq(self, other, out=InPlace(self))

    def equal(self: Any, other: Tensor) -> builtins.bool:
        """Whether two tensors have the same shape and equal elements. NaN equals nothing."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("equal", "other", other)
        return comparison_ops.equal(self, other)

    def erf(self: Any) -> Tensor:
        """The error function."""
        return exponentials_ops.erf(self)

    def erf_(self: Any) -> Tensor:
        """The error function."""
        return exponentials_ops.erf(self, out=InPlace(self))

    def exp(self: Any) -> Tensor:
        """e to the power of each element."""
        return exponentials_ops.exp(self)

    def exp_(self: Any) -> Tensor:
        """e to the power of each element."""
        return exponentials_ops.exp(self, out=InPlace(self))

    def expand(self: Any, *ints: Any, implicit: builtins.bool = False, size: Any = None) -> Tensor:
        """A view that repeats dimensions of size 1, and adds leading ones; -1 keeps a size."""
        return views_ops.expand(self, spread_ints("expand", ints, size), implicit=implicit)

    def expand_as(self: Any, other: Tensor) -> Tensor:
        """A view that repeats the input to fill another tensor's shape."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("expand_as", "other", other)
        return views_ops.expand_as(self, other)

    def expm1(self: Any) -> Tensor:
        """`exp(input) - 1`, accurate near zero."""
        return exponentials_ops.expm1(self)

    def expm1_(self: Any) -> Tensor:
        """`exp(input) - 1`, accurate near zero."""
        return exponentials_ops.expm1(self, out=InPlace(self))

    fill_ = copying_ops.fill_

    def fix(self: Any) -> Tensor:
        """Round toward zero."""
        return rounding_ops.trunc(self)

    def fix_(self: Any) -> Tensor:
        """Round toward zero."""
        return rounding_ops.trunc(self, out=InPlace(self))

    flatten = reshaping_ops.flatten

    def flip(self: Any, *ints: Any, dims: Any = None) -> Tensor:
        """A copy with the order of elements reversed along some dimensions."""
        return repeating_ops.flip(self, spread_ints("flip", ints, dims))

    def float(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as float32."""
        return copying_ops.to_float32(self, memory_format=memory_format)

    def floor(self: Any) -> Tensor:
        """Round down."""
        return rounding_ops.floor(self)

    def floor_(self: Any) -> Tensor:
        """Round down."""
        return rounding_ops.floor(self, out=InPlace(self))

    def floor_divide(self: Any, other: Operand) -> Tensor:
        """`input // other`."""
        return division_ops.floor_divide(self, other)

    def floor_divide_(self: Any, other: Operand) -> Tensor:
        """`input // other`."""
        return division_ops.floor_divide(self, other, out=InPlace(self))

    def fmod(self: Any, other: Operand) -> Tensor:
        """What a division toward zero leaves over, which has the sign of `input`."""
        return division_ops.fmod(self, other)

    def fmod_(self: Any, other: Operand) -> Tensor:
        """What a division toward zero leaves over, which has the sign of `input`."""
        return division_ops.fmod(self, other, out=InPlace(self))

    @numpy_keywords
    def gather(
        self: Any, dim: builtins.int, index: Tensor, *, sparse_grad: builtins.bool = False
    ) -> Tensor:
        """For each entry of `index`, the element at that position along `dim`."""
        if not isinstance(index, Tensor):
            raise not_a_tensor("gather", "index", index)
        return gathering_ops.gather(self, dim, index, sparse_grad=sparse_grad)

    def ge(self: Any, other: Operand) -> Tensor:
        """`input >= other`."""
        return comparison_ops.ge(self, other)

    def ge_(self: Any, other: Operand) -> Tensor:
        """`input >= other`."""
        return comparison_ops.ge(self, other, out=InPlace(self))

    get_device = inspection_ops.get_device

    def greater(self: Any, other: Operand) -> Tensor:
        """`input > other`."""
        return comparison_ops.gt(self, other)

    def greater_(self: Any, other: Operand) -> Tensor:
        """`input > other`."""
        return comparison_ops.gt(self, other, out=InPlace(self))

    def greater_equal(self: Any, other: Operand) -> Tensor:
        """`input >= other`."""
        return comparison_ops.ge(self, other)

    def greater_equal_(self: Any, other: Operand) -> Tensor:
        """`input >= other`."""
        return comparison_ops.ge(self, other, out=InPlace(self))

    def gt(self: Any, other: Operand) -> Tensor:
        """`input > other`."""
        return comparison_ops.gt(self, other)

    def gt_(self: Any, other: Operand) -> Tensor:
        """`input > other`."""
        return comparison_ops.gt(self, other, out=InPlace(self))

    def half(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as float16."""
        return copying_ops.to_float16(self, memory_format=memory_format)

    @property
    def imag(self: Any) -> Tensor:
        """A view of a complex tensor's imaginary parts."""
        return aliasing_ops.imag(self)

    def index_put(
        self: Any,
        indices: Sequence[Tensor | None],
        values: Tensor,
        accumulate: builtins.bool = False,
    ) -> Tensor:
        """A copy with `values` written, or added, at `indices`."""
        if not isinstance(values, Tensor):
            raise not_a_tensor("index_put", "values", values)
        return indexing_ops.index_put(self, indices, values, accumulate)

    def index_put_(
        self: Any,
        indices: Sequence[Tensor | None],
        values: Tensor,
        accumulate: builtins.bool = False,
    ) -> Tensor:
        """`input[indices] = values`; with `accumulate`, every occurrence of an index adds its value."""
        if not isinstance(values, Tensor):
            raise not_a_tensor("index_put_", "values", values)
        return indexing_ops.index_put_(self, indices, values, accumulate)

    def int(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as int32."""
        return copying_ops.to_int32(self, memory_format=memory_format)

    is_complex = inspection_ops.is_complex

    is_conj = inspection_ops.is_conj

    is_contiguous = inspection_ops.is_contiguous

    @property
    def is_cpu(self: Any) -> builtins.bool:
        """Whether the tensor is in the host's memory."""
        return inspection_ops.is_cpu(self)

    @property
    def is_cuda(self: Any) -> builtins.bool:
        """Whether the tensor is on an NVIDIA GPU."""
        return inspection_ops.is_cuda(self)

    is_floating_point = inspection_ops.is_floating_point

    def is_neg(self: Any) -> builtins.bool:
        """Always False: conjugation and negation happen at once here, and leave no flag behind."""
        return inspection_ops.is_conj(self)

    is_nonzero = inspection_ops.is_nonzero

    is_pinned = pinning_ops.is_pinned

    is_signed = inspection_ops.is_signed

    def isclose(
        self: Any,
        other: Tensor,
        rtol: builtins.float = 1e-05,
        atol: builtins.float = 1e-08,
        equal_nan: builtins.bool = False,
    ) -> Tensor:
        """Where `input` equals `other`, or lies within `atol + rtol * |other|` of it."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("isclose", "other", other)
        return comparison_ops.isclose(self, other, rtol, atol, equal_nan)

    isfinite = comparison_ops.isfinite

    isinf = comparison_ops.isinf

    isnan = comparison_ops.isnan

    item = inspection_ops.item

    @property
    def itemsize(self: Any) -> builtins.int:
        """The bytes in one element."""
        return inspection_ops.element_size(self)

    def le(self: Any, other: Operand) -> Tensor:
        """`input <= other`."""
        return comparison_ops.le(self, other)

    def le_(self: Any, other: Operand) -> Tensor:
        """`input <= other`."""
        return comparison_ops.le(self, other, out=InPlace(self))

    def less(self: Any, other: Operand) -> Tensor:
        """`input < other`."""
        return comparison_ops.lt(self, other)

    def less_(self: Any, other: Operand) -> Tensor:
        """`input < other`."""
        return comparison_ops.lt(self, other, out=InPlace(self))

    def less_equal(self: Any, other: Operand) -> Tensor:
        """`input <= other`."""
        return comparison_ops.le(self, other)

    def less_equal_(self: Any, other: Operand) -> Tensor:
        """`input <= other`."""
        return comparison_ops.le(self, other, out=InPlace(self))

    def log(self: Any) -> Tensor:
        """The natural logarithm."""
        return exponentials_ops.log(self)

    def log1p(self: Any) -> Tensor:
        """`log(1 + input)`, accurate near zero."""
        return exponentials_ops.log1p(self)

    def log1p_(self: Any) -> Tensor:
        """`log(1 + input)`, accurate near zero."""
        return exponentials_ops.log1p(self, out=InPlace(self))

    def log_(self: Any) -> Tensor:
        """The natural logarithm."""
        return exponentials_ops.log(self, out=InPlace(self))

    @numpy_keywords
    def log_softmax(self: Any, dim: builtins.int, dtype: DType | None = None) -> Tensor:
        """The logarithm of `softmax`, accurate even where that would round to zero."""
        return softmax_ops.log_softmax(self, dim, dtype)

    def logical_and(self: Any, other: Tensor) -> Tensor:
        """Where both are nonzero."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("logical_and", "other", other)
        return logic_ops.logical_and(self, other)

    def logical_and_(self: Any, other: Tensor) -> Tensor:
        """Where both are nonzero."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("logical_and_", "other", other)
        return logic_ops.logical_and(self, other, out=InPlace(self))

    def logical_not(self: Any) -> Tensor:
        """Which elements are zero."""
        return logic_ops.logical_not(self)

    def logical_not_(self: Any) -> Tensor:
        """Which elements are zero."""
        return logic_ops.logical_not(self, out=InPlace(self))

    def logical_or(self: Any, other: Tensor) -> Tensor:
        """Where at least one is nonzero."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("logical_or", "other", other)
        return logic_ops.logical_or(self, other)

    def logical_or_(self: Any, other: Tensor) -> Tensor:
        """Where at least one is nonzero."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("logical_or_", "other", other)
        return logic_ops.logical_or(self, other, out=InPlace(self))

    def logical_xor(self: Any, other: Tensor) -> Tensor:
        """Where exactly one is nonzero."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("logical_xor", "other", other)
        return logic_ops.logical_xor(self, other)

    def logical_xor_(self: Any, other: Tensor) -> Tensor:
        """Where exactly one is nonzero."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("logical_xor_", "other", other)
        return logic_ops.logical_xor(self, other, out=InPlace(self))

    def long(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as int64."""
        return copying_ops.to_int64(self, memory_format=memory_format)

    def lt(self: Any, other: Operand) -> Tensor:
        """`input < other`."""
        return comparison_ops.lt(self, other)

    def lt_(self: Any, other: Operand) -> Tensor:
        """`input < other`."""
        return comparison_ops.lt(self, other, out=InPlace(self))

    @property
    def mT(self: Any) -> Tensor:
        """A view with the last two dimensions exchanged."""
        return views_ops.matrix_transpose(self)

    def masked_fill(self: Any, mask: Tensor, value: Operand) -> Tensor:
        """The tensor with `value`, a number or a 0-d tensor, wherever the mask is true."""
        if not isinstance(mask, Tensor):
            raise not_a_tensor("masked_fill", "mask", mask)
        return selection_ops.masked_fill(self, mask, value)

    def masked_fill_(self: Any, mask: Tensor, value: Operand) -> Tensor:
        """The tensor with `value`, a number or a 0-d tensor, wherever the mask is true."""
        if not isinstance(mask, Tensor):
            raise not_a_tensor("masked_fill_", "mask", mask)
        return selection_ops.masked_fill(self, mask, value, out=InPlace(self))

    def masked_select(self: Any, mask: Tensor) -> Tensor:
        """A vector of the elements where the mask is true, after the two are broadcast together."""
        if not isinstance(mask, Tensor):
            raise not_a_tensor("masked_select", "mask", mask)
        return gathering_ops.masked_select(self, mask)

    def matmul(self: Any, other: Tensor) -> Tensor:
        """The product of vectors, matrices or stacks of matrices, whose leading dimensions broadcast."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("matmul", "other", other)
        return products_ops.matmul(self, other)

    @numpy_keywords
    def max(
        self: Any,
        dim_or_other: builtins.int | Tensor | None = None,
        keepdim: builtins.bool = False,
        *,
        dim: builtins.int | None = None,
        other: Tensor | None = None,
    ) -> Any:
        """The largest element; the largest along `dim`, with positions; or `maximum` of two tensors."""
        return extrema_ops.largest(self, dim_or_other, keepdim, dim=dim, other=other)

    def maximum(self: Any, other: Tensor) -> Tensor:
        """The larger of each pair, or NaN if either is. A tie shares the gradient evenly."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("maximum", "other", other)
        return selection_ops.maximum(self, other)

    @numpy_keywords
    def mean(
        self: Any,
        dim: Dims | None = None,
        keepdim: builtins.bool = False,
        *,
        dtype: DType | None = None,
    ) -> Tensor:
        """The average of all elements, or along some dimensions."""
        return reductions_ops.mean(self, dim, keepdim, dtype=dtype)

    @numpy_keywords
    def min(
        self: Any,
        dim_or_other: builtins.int | Tensor | None = None,
        keepdim: builtins.bool = False,
        *,
        dim: builtins.int | None = None,
        other: Tensor | None = None,
    ) -> Any:
        """The smallest element; the smallest along `dim`, with positions; or `minimum` of two."""
        return extrema_ops.smallest(self, dim_or_other, keepdim, dim=dim, other=other)

    def minimum(self: Any, other: Tensor) -> Tensor:
        """The smaller of each pair, or NaN if either is. A tie shares the gradient evenly."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("minimum", "other", other)
        return selection_ops.minimum(self, other)

    def mm(self: Any, mat2: Tensor) -> Tensor:
        """The product of two matrices."""
        if not isinstance(mat2, Tensor):
            raise not_a_tensor("mm", "mat2", mat2)
        return products_ops.mm(self, mat2)

    def moveaxis(self: Any, source: shapes.Dims, destination: shapes.Dims) -> Tensor:
        """A view with some dimensions moved to new positions, and the rest in their old order."""
        return views_ops.movedim(self, source, destination)

    movedim = views_ops.movedim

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

    def mv(self: Any, vec: Tensor) -> Tensor:
        """The product of a matrix and a vector."""
        if not isinstance(vec, Tensor):
            raise not_a_tensor("mv", "vec", vec)
        return products_ops.mv(self, vec)

    @numpy_keywords
    def narrow(
        self: Any, dim: builtins.int, start: builtins.int | Tensor, length: builtins.int
    ) -> Tensor:
        """A view of `length` positions along a dimension."""
        return slicing_ops.narrow(self, dim, start, length)

    @property
    def nbytes(self: Any) -> builtins.int:
        """The bytes in all elements."""
        return inspection_ops.nbytes(self)

    def ndimension(self: Any) -> builtins.int:
        """The number of dimensions."""
        return inspection_ops.dim(self)

    def ne(self: Any, other: Operand) -> Tensor:
        """`input != other`."""
        return comparison_ops.ne(self, other)

    def ne_(self: Any, other: Operand) -> Tensor:
        """`input != other`."""
        return comparison_ops.ne(self, other, out=InPlace(self))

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

    new = exchange_ops.new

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

    new_tensor = exchange_ops.new_tensor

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

    def nonzero(self: Any, *, as_tuple: builtins.bool = False) -> Any:
        """What `argwhere` gives; or with `as_tuple`, one vector of coordinates for each dimension."""
        return gathering_ops.nonzero(self, as_tuple=as_tuple)

    @numpy_keywords
    def norm(
        self: Any,
        p: builtins.float | str | None = "fro",
        dim: Dims | None = None,
        keepdim: builtins.bool = False,
        dtype: DType | None = None,
    ) -> Tensor:
        """The p-norm of all elements or along some dimensions; 'nuc' sums singular values."""
        return norms_ops.norm_method(self, p, dim, keepdim, dtype)

    normal_ = sampling_ops.normal_

    def not_equal(self: Any, other: Operand) -> Tensor:
        """`input != other`."""
        return comparison_ops.ne(self, other)

    def not_equal_(self: Any, other: Operand) -> Tensor:
        """`input != other`."""
        return comparison_ops.ne(self, other, out=InPlace(self))

    numel = inspection_ops.numel

    def numpy(self: Any, *, force: builtins.bool = False) -> np.ndarray[Any, Any]:
        """A NumPy array that shares the tensor's memory. `force` detaches and moves it first."""
        return exchange_ops.to_numpy(self, force=force)

    def permute(self: Any, *ints: Any, dims: Any = None) -> Tensor:
        """A view with the dimensions in another order."""
        return views_ops.permute(self, spread_ints("permute", ints, dims))

    pin_memory = pinning_ops.pin_memory

    positive = arithmetic_ops.positive

    def pow(self: Any, exponent: Operand) -> Tensor:
        """`input ** exponent`, where one of the two may be a number."""
        return powers_ops.pow(self, exponent)

    def pow_(self: Any, exponent: Operand) -> Tensor:
        """`input ** exponent`, where one of the two may be a number."""
        return powers_ops.pow(self, exponent, out=InPlace(self))

    random_ = sampling_ops.random_

    @property
    def real(self: Any) -> Tensor:
        """A view of the real parts."""
        return aliasing_ops.real(self)

    def reciprocal(self: Any) -> Tensor:
        """`1 / input`."""
        return arithmetic_ops.reciprocal(self)

    def reciprocal_(self: Any) -> Tensor:
        """`1 / input`."""
        return arithmetic_ops.reciprocal(self, out=InPlace(self))

    register_hook = history_ops.register_hook

    register_post_accumulate_grad_hook = history_ops.register_post_accumulate_grad_hook

    def relu(self: Any) -> Tensor:
        """Replace negative elements with zero."""
        return activations_ops.relu(self)

    def relu_(self: Any) -> Tensor:
        """Replace negative elements with zero."""
        return activations_ops.relu(self, out=InPlace(self))

    def remainder(self: Any, other: Operand) -> Tensor:
        """`input % other`, which has the sign of `other`."""
        return division_ops.remainder(self, other)

    def remainder_(self: Any, other: Operand) -> Tensor:
        """`input % other`, which has the sign of `other`."""
        return division_ops.remainder(self, other, out=InPlace(self))

    def repeat(self: Any, *ints: Any, repeats: Any = None) -> Tensor:
        """Copies of the tensor, as many along each dimension as `repeats` says."""
        return repeating_ops.repeat(self, spread_ints("repeat", ints, repeats))

    requires_grad_ = history_ops.requires_grad_

    def reshape(self: Any, *ints: Any, shape: Any = None) -> Tensor:
        """The same elements in another shape: a view where strides allow it, and otherwise a copy."""
        return reshaping_ops.reshape(self, spread_ints("reshape", ints, shape))

    def reshape_as(self: Any, other: Tensor) -> Tensor:
        """The same elements in another tensor's shape."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("reshape_as", "other", other)
        return reshaping_ops.reshape_as(self, other)

    def resize_(
        self: Any, *ints: Any, memory_format: MemoryFormat | None = None, size: Any = None
    ) -> Tensor:
        """Give the tensor a new shape over the start of its memory, which grows if it must."""
        return aliasing_ops.resize_(
            self, spread_ints("resize_", ints, size), memory_format=memory_format
        )

    resolve_conj = copying_ops.resolve_conj

    def resolve_neg(self: Any) -> Tensor:
        """The tensor itself: conjugation and negation are never left pending here."""
        return copying_ops.resolve_conj(self)

    retain_grad = history_ops.retain_grad

    @property
    def retains_grad(self: Any) -> builtins.bool:
        """Whether `retain_grad` is in force."""
        return history_ops.retains_grad(self)

    def round(self: Any, *, decimals: builtins.int = 0) -> Tensor:
        """Round to the nearest multiple of `10 ** -decimals`. A tie goes to the even one."""
        return rounding_ops.round(self, decimals=decimals)

    def round_(self: Any, *, decimals: builtins.int = 0) -> Tensor:
        """Round to the nearest multiple of `10 ** -decimals`. A tie goes to the even one."""
        return rounding_ops.round(self, decimals=decimals, out=InPlace(self))

    def rsqrt(self: Any) -> Tensor:
        """`1 / sqrt(input)`."""
        return powers_ops.rsqrt(self)

    def rsqrt_(self: Any) -> Tensor:
        """`1 / sqrt(input)`."""
        return powers_ops.rsqrt(self, out=InPlace(self))

    @numpy_keywords
    def scatter_add(self: Any, dim: builtins.int, index: Tensor, src: Tensor) -> Tensor:
        """The input, with elements of `src` added at the positions along `dim` that `index` gives."""
        if not isinstance(index, Tensor):
            raise not_a_tensor("scatter_add", "index", index)
        if not isinstance(src, Tensor):
            raise not_a_tensor("scatter_add", "src", src)
        return gathering_ops.scatter_add(self, dim, index, src)

    @numpy_keywords
    def scatter_add_(self: Any, dim: builtins.int, index: Tensor, src: Tensor) -> Tensor:
        """The input, with elements of `src` added at the positions along `dim` that `index` gives."""
        if not isinstance(index, Tensor):
            raise not_a_tensor("scatter_add_", "index", index)
        if not isinstance(src, Tensor):
            raise not_a_tensor("scatter_add_", "src", src)
        return update(gathering_ops.scatter_add, self, dim, index, src)

    @numpy_keywords
    def select(self: Any, dim: builtins.int, index: builtins.int) -> Tensor:
        """A view of one position along a dimension, without that dimension."""
        return slicing_ops.select(self, dim, index)

    def sgn(self: Any) -> Tensor:
        """`sign`, extended to complex elements as `input / |input|`."""
        return signs_ops.sgn(self)

    def sgn_(self: Any) -> Tensor:
        """`sign`, extended to complex elements as `input / |input|`."""
        return signs_ops.sgn(self, out=InPlace(self))

    def short(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as int16."""
        return copying_ops.to_int16(self, memory_format=memory_format)

    def sigmoid(self: Any) -> Tensor:
        """The logistic function, `1 / (1 + exp(-input))`."""
        return exponentials_ops.sigmoid(self)

    def sigmoid_(self: Any) -> Tensor:
        """The logistic function, `1 / (1 + exp(-input))`."""
        return exponentials_ops.sigmoid(self, out=InPlace(self))

    def sign(self: Any) -> Tensor:
        """1 for positive elements, -1 for negative ones, and 0 for zero and NaN."""
        return signs_ops.sign(self)

    def sign_(self: Any) -> Tensor:
        """1 for positive elements, -1 for negative ones, and 0 for zero and NaN."""
        return signs_ops.sign(self, out=InPlace(self))

    def sin(self: Any) -> Tensor:
        """The sine of angles in radians."""
        return trigonometry_ops.sin(self)

    def sin_(self: Any) -> Tensor:
        """The sine of angles in radians."""
        return trigonometry_ops.sin(self, out=InPlace(self))

    def sinh(self: Any) -> Tensor:
        """The hyperbolic sine."""
        return trigonometry_ops.sinh(self)

    def sinh_(self: Any) -> Tensor:
        """The hyperbolic sine."""
        return trigonometry_ops.sinh(self, out=InPlace(self))

    @numpy_keywords
    def size(self: Any, dim: builtins.int | None = None) -> Any:
        """The shape, or the size of one dimension."""
        return inspection_ops.size(self, dim)

    @numpy_keywords
    def softmax(self: Any, dim: builtins.int, dtype: DType | None = None) -> Tensor:
        """The exponentials, scaled to add up to one along `dim`."""
        return softmax_ops.softmax(self, dim, dtype)

    @numpy_keywords
    def split(
        self: Any, split_size: builtins.int | Sequence[builtins.int], dim: builtins.int = 0
    ) -> tuple[Tensor, ...]:
        """Views of consecutive pieces: of one size, with a shorter last one, or of listed sizes."""
        return splitting_ops.split_method(self, split_size, dim)

    @numpy_keywords
    def split_with_sizes(self: Any, split_sizes: Any, dim: builtins.int = 0) -> tuple[Tensor, ...]:
        """Views of consecutive pieces with these sizes, which must fill the dimension."""
        return splitting_ops.split_with_sizes(self, as_ints("split_with_sizes", split_sizes), dim)

    def sqrt(self: Any) -> Tensor:
        """The square root."""
        return powers_ops.sqrt(self)

    def sqrt_(self: Any) -> Tensor:
        """The square root."""
        return powers_ops.sqrt(self, out=InPlace(self))

    def square(self: Any) -> Tensor:
        """`input ** 2`."""
        return powers_ops.square(self)

    def square_(self: Any) -> Tensor:
        """`input ** 2`."""
        return powers_ops.square(self, out=InPlace(self))

    @numpy_keywords
    def squeeze(self: Any, *dims: Any, dim: Dims | None = None) -> Tensor:
        """A view without the dimensions of size 1: all of them, or those among `dim`."""
        return reshaping_ops.squeeze_method(self, *dims, dim=dim)

    @numpy_keywords
    def squeeze_(self: Any, *dims: Any, dim: Dims | None = None) -> Tensor:
        """A view without the dimensions of size 1: all of them, or those among `dim`."""
        return update_view(reshaping_ops.squeeze_method, self, *dims, dim=dim)

    @numpy_keywords
    def std(
        self: Any,
        dim: Dims | None = None,
        unbiased: builtins.bool | None = None,
        keepdim: builtins.bool = False,
        *,
        correction: builtins.float | None = None,
    ) -> Tensor:
        """The square root of `var`."""
        return statistics_ops.std(self, dim, unbiased, keepdim, correction=correction)

    storage_offset = inspection_ops.storage_offset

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

    def subtract(self: Any, other: Operand, alpha: Number = 1) -> Tensor:
        """`input - alpha * other`. Unlike `sub`, it also takes `alpha` by position."""
        return arithmetic_ops.subtract(self, other, alpha)

    def subtract_(self: Any, other: Operand, alpha: Number = 1) -> Tensor:
        """`input - alpha * other`. Unlike `sub`, it also takes `alpha` by position."""
        return arithmetic_ops.subtract(self, other, alpha, out=InPlace(self))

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

    t = views_ops.t

    def t_(self: Any) -> Tensor:
        """The transpose of a matrix; a vector or a 0-d tensor stays as it is."""
        return update_view(views_ops.t, self)

    def tanh(self: Any) -> Tensor:
        """The hyperbolic tangent."""
        return trigonometry_ops.tanh(self)

    def tanh_(self: Any) -> Tensor:
        """The hyperbolic tangent."""
        return trigonometry_ops.tanh(self, out=InPlace(self))

    def tile(self: Any, *ints: Any, dims: Any = None) -> Tensor:
        """Like `repeat`, but leading dimensions that get no count are left as they are."""
        return repeating_ops.tile(self, spread_ints("tile", ints, dims))

    to = copying_ops.to

    tolist = inspection_ops.tolist

    transpose = views_ops.transpose

    def transpose_(self: Any, dim0: builtins.int, dim1: builtins.int) -> Tensor:
        """A view with two dimensions exchanged."""
        return update_view(views_ops.transpose, self, dim0, dim1)

    tril = triangles_ops.tril

    def tril_(self: Any, diagonal: builtins.int = 0) -> Tensor:
        """Each matrix with zeros above one diagonal. Diagonals above the main one count upwards."""
        return update(triangles_ops.tril, self, diagonal)

    triu = triangles_ops.triu

    def triu_(self: Any, diagonal: builtins.int = 0) -> Tensor:
        """Each matrix with zeros below one diagonal. Diagonals above the main one count upwards."""
        return update(triangles_ops.triu, self, diagonal)

    def true_divide(self: Any, other: Operand) -> Tensor:
        """`input / other`, in floating point even for integers."""
        return arithmetic_ops.true_divide(self, other)

    def true_divide_(self: Any, other: Operand) -> Tensor:
        """`input / other`, in floating point even for integers."""
        return arithmetic_ops.true_divide(self, other, out=InPlace(self))

    def trunc(self: Any) -> Tensor:
        """Round toward zero."""
        return rounding_ops.trunc(self)

    def trunc_(self: Any) -> Tensor:
        """Round toward zero."""
        return rounding_ops.trunc(self, out=InPlace(self))

    def type_as(self: Any, other: Tensor) -> Tensor:
        """The tensor with another's dtype and device."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("type_as", "other", other)
        return copying_ops.type_as(self, other)

    @numpy_keywords
    def unbind(self: Any, dim: builtins.int = 0) -> tuple[Tensor, ...]:
        """A view of each position along a dimension."""
        return splitting_ops.unbind(self, dim)

    @numpy_keywords
    def unflatten(self: Any, dim: builtins.int, sizes: Any) -> Tensor:
        """A view with one dimension split into several."""
        return reshaping_ops.unflatten(self, dim, as_ints("unflatten", sizes))

    uniform_ = sampling_ops.uniform_

    @numpy_keywords
    def unsqueeze(self: Any, dim: builtins.int) -> Tensor:
        """A view with a new dimension of size 1."""
        return reshaping_ops.unsqueeze(self, dim)

    @numpy_keywords
    def unsqueeze_(self: Any, dim: builtins.int) -> Tensor:
        """A view with a new dimension of size 1."""
        return update_view(reshaping_ops.unsqueeze, self, dim)

    untyped_storage = inspection_ops.untyped_storage

    @numpy_keywords
    def var(
        self: Any,
        dim: Dims | None = None,
        unbiased: builtins.bool | None = None,
        keepdim: builtins.bool = False,
        *,
        correction: builtins.float | None = None,
    ) -> Tensor:
        """The squared deviations from the mean, summed and divided by their count less `correction`."""
        return statistics_ops.var(self, dim, unbiased, keepdim, correction=correction)

    view = reshaping_ops.view

    def view_as(self: Any, other: Tensor) -> Tensor:
        """A view with another tensor's shape."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("view_as", "other", other)
        return reshaping_ops.view_as(self, other)

    def where(self: Any, condition: Tensor, other: Operand) -> Tensor:
        """The tensor where the condition holds, and `other` elsewhere."""
        if not isinstance(condition, Tensor):
            raise not_a_tensor("where", "condition", condition)
        return selection_ops.where_method(self, condition, other)

    zero_ = copying_ops.zero_


install(TensorMethods)
