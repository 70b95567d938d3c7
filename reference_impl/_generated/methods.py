"""Written by tools/generate_forms.py from the ops' definitions. Do not edit."""

from __future__ import annotations

import builtins
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from reference_impl import return_types
from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType
from reference_impl._core.layouts import Layout, MemoryFormat
from reference_impl._core.mirrors import Flip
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
from reference_impl._ops import aliasing as aliasing_ops
from reference_impl._ops import arithmetic as arithmetic_ops
from reference_impl._ops import bessel as bessel_ops
from reference_impl._ops import blending as blending_ops
from reference_impl._ops import callbacks as callbacks_ops
from reference_impl._ops import cholesky as cholesky_ops
from reference_impl._ops import comparison as comparison_ops
from reference_impl._ops import complex_numbers as complex_numbers_ops
from reference_impl._ops import conjugation as conjugation_ops
from reference_impl._ops import contractions as contractions_ops
from reference_impl._ops import copying as copying_ops
from reference_impl._ops import covariance as covariance_ops
from reference_impl._ops import determinants as determinants_ops
from reference_impl._ops import differences as differences_ops
from reference_impl._ops import distinct as distinct_ops
from reference_impl._ops import division as division_ops
from reference_impl._ops import draws as draws_ops
from reference_impl._ops import error_functions as error_functions_ops
from reference_impl._ops import exchange as exchange_ops
from reference_impl._ops import exponentials as exponentials_ops
from reference_impl._ops import extrema as extrema_ops
from reference_impl._ops import floats as floats_ops
from reference_impl._ops import gamma_functions as gamma_functions_ops
from reference_impl._ops import gathering as gathering_ops
from reference_impl._ops import hashing as hashing_ops
from reference_impl._ops import histograms as histograms_ops
from reference_impl._ops import history as history_ops
from reference_impl._ops import indexed_slices as indexed_slices_ops
from reference_impl._ops import indexing as indexing_ops
from reference_impl._ops import inspection as inspection_ops
from reference_impl._ops import kindred as kindred_ops
from reference_impl._ops import least_squares as least_squares_ops
from reference_impl._ops import linear_systems as linear_systems_ops
from reference_impl._ops import logarithms as logarithms_ops
from reference_impl._ops import logic as logic_ops
from reference_impl._ops import lu as lu_ops
from reference_impl._ops import matrices as matrices_ops
from reference_impl._ops import matrix_powers as matrix_powers_ops
from reference_impl._ops import metrics as metrics_ops
from reference_impl._ops import norms as norms_ops
from reference_impl._ops import pinning as pinning_ops
from reference_impl._ops import positions as positions_ops
from reference_impl._ops import powers as powers_ops
from reference_impl._ops import printing as printing_ops
from reference_impl._ops import products as products_ops
from reference_impl._ops import qr as qr_ops
from reference_impl._ops import ranks as ranks_ops
from reference_impl._ops import rectifiers as rectifiers_ops
from reference_impl._ops import reductions as reductions_ops
from reference_impl._ops import repeating as repeating_ops
from reference_impl._ops import reshaping as reshaping_ops
from reference_impl._ops import rounding as rounding_ops
from reference_impl._ops import sampling as sampling_ops
from reference_impl._ops import scans as scans_ops
from reference_impl._ops import scattering as scattering_ops
from reference_impl._ops import selection as selection_ops
from reference_impl._ops import signs as signs_ops
from reference_impl._ops import singular_values as singular_values_ops
from reference_impl._ops import slicing as slicing_ops
from reference_impl._ops import sliding as sliding_ops
from reference_impl._ops import softmax as softmax_ops
from reference_impl._ops import sorting as sorting_ops
from reference_impl._ops import spectrograms as spectrograms_ops
from reference_impl._ops import splitting as splitting_ops
from reference_impl._ops import statistics as statistics_ops
from reference_impl._ops import storages as storages_ops
from reference_impl._ops import tensor_types as tensor_types_ops
from reference_impl._ops import triangles as triangles_ops
from reference_impl._ops import triangular_systems as triangular_systems_ops
from reference_impl._ops import trigonometry as trigonometry_ops
from reference_impl._ops import view_copies as view_copies_ops
from reference_impl._ops import views as views_ops


class TensorMethods:
    @property
    def H(self: Any) -> Tensor:
        """The conjugate transpose of one matrix."""
        return matrices_ops.matrix_adjoint(self)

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

    def __ilshift__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return self.bitwise_left_shift_(other) if accepted else with_array(self.__ilshift__, other)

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

    def __irshift__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return self.bitwise_right_shift_(other) if accepted else with_array(self.__irshift__, other)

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

    def __lshift__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return (
            logic_ops.bitwise_left_shift(self, other)
            if accepted
            else with_array(self.__lshift__, other)
        )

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

    def __rlshift__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return (
            logic_ops.bitwise_left_shift(other, self)
            if accepted
            else with_array(self.__rlshift__, other)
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

    def __rrshift__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return (
            logic_ops.bitwise_right_shift(other, self)
            if accepted
            else with_array(self.__rrshift__, other)
        )

    def __rshift__(self: Any, other: Any) -> Tensor:
        accepted = isinstance(other, OPERANDS)
        return (
            logic_ops.bitwise_right_shift(self, other)
            if accepted
            else with_array(self.__rshift__, other)
        )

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

    def _flipped(self: Any, flip: Flip | None) -> Tensor:
        return conjugation_ops.flipped(self, flip)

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

    def addbmm(
        self: Any, batch1: Tensor, batch2: Tensor, *, beta: Number = 1, alpha: Number = 1
    ) -> Tensor:
        """`beta * input + alpha * (batch1 @ batch2).sum(0)`."""
        if not isinstance(batch1, Tensor):
            raise not_a_tensor("addbmm", "batch1", batch1)
        if not isinstance(batch2, Tensor):
            raise not_a_tensor("addbmm", "batch2", batch2)
        return products_ops.addbmm(self, batch1, batch2, beta=beta, alpha=alpha)

    def addbmm_(
        self: Any, batch1: Tensor, batch2: Tensor, *, beta: Number = 1, alpha: Number = 1
    ) -> Tensor:
        """`beta * input + alpha * (batch1 @ batch2).sum(0)`."""
        if not isinstance(batch1, Tensor):
            raise not_a_tensor("addbmm_", "batch1", batch1)
        if not isinstance(batch2, Tensor):
            raise not_a_tensor("addbmm_", "batch2", batch2)
        return update(products_ops.addbmm, self, batch1, batch2, beta=beta, alpha=alpha)

    def addcdiv(
        self: Any, tensor1: Operand, tensor2: Tensor, *old_order: Tensor, value: Number = 1
    ) -> Tensor:
        """`input + value * tensor1 / tensor2`."""
        if not isinstance(tensor2, Tensor):
            raise not_a_tensor("addcdiv", "tensor2", tensor2)
        return blending_ops.addcdiv(self, tensor1, tensor2, *old_order, value=value)

    def addcdiv_(
        self: Any, tensor1: Operand, tensor2: Tensor, *old_order: Tensor, value: Number = 1
    ) -> Tensor:
        """`input + value * tensor1 / tensor2`."""
        if not isinstance(tensor2, Tensor):
            raise not_a_tensor("addcdiv_", "tensor2", tensor2)
        return blending_ops.addcdiv(
            self, tensor1, tensor2, *old_order, value=value, out=InPlace(self)
        )

    def addcmul(
        self: Any, tensor1: Operand, tensor2: Tensor, *old_order: Tensor, value: Number = 1
    ) -> Tensor:
        """`input + value * tensor1 * tensor2`."""
        if not isinstance(tensor2, Tensor):
            raise not_a_tensor("addcmul", "tensor2", tensor2)
        return blending_ops.addcmul(self, tensor1, tensor2, *old_order, value=value)

    def addcmul_(
        self: Any, tensor1: Operand, tensor2: Tensor, *old_order: Tensor, value: Number = 1
    ) -> Tensor:
        """`input + value * tensor1 * tensor2`."""
        if not isinstance(tensor2, Tensor):
            raise not_a_tensor("addcmul_", "tensor2", tensor2)
        return blending_ops.addcmul(
            self, tensor1, tensor2, *old_order, value=value, out=InPlace(self)
        )

    def addmm(
        self: Any,
        mat1: Tensor,
        mat2: Tensor,
        out_dtype: DType | None = None,
        *,
        beta: Number = 1,
        alpha: Number = 1,
    ) -> Tensor:
        """`beta * input + alpha * (mat1 @ mat2)`."""
        if not isinstance(mat1, Tensor):
            raise not_a_tensor("addmm", "mat1", mat1)
        if not isinstance(mat2, Tensor):
            raise not_a_tensor("addmm", "mat2", mat2)
        return products_ops.addmm(self, mat1, mat2, out_dtype, beta=beta, alpha=alpha)

    def addmm_(
        self: Any,
        mat1: Tensor,
        mat2: Tensor,
        out_dtype: DType | None = None,
        *,
        beta: Number = 1,
        alpha: Number = 1,
    ) -> Tensor:
        """`beta * input + alpha * (mat1 @ mat2)`."""
        if not isinstance(mat1, Tensor):
            raise not_a_tensor("addmm_", "mat1", mat1)
        if not isinstance(mat2, Tensor):
            raise not_a_tensor("addmm_", "mat2", mat2)
        return update(products_ops.addmm, self, mat1, mat2, out_dtype, beta=beta, alpha=alpha)

    def addmv(
        self: Any, mat: Tensor, vec: Tensor, *, beta: Number = 1, alpha: Number = 1
    ) -> Tensor:
        """`beta * input + alpha * (mat @ vec)`."""
        if not isinstance(mat, Tensor):
            raise not_a_tensor("addmv", "mat", mat)
        if not isinstance(vec, Tensor):
            raise not_a_tensor("addmv", "vec", vec)
        return products_ops.addmv(self, mat, vec, beta=beta, alpha=alpha)

    def addmv_(
        self: Any, mat: Tensor, vec: Tensor, *, beta: Number = 1, alpha: Number = 1
    ) -> Tensor:
        """`beta * input + alpha * (mat @ vec)`."""
        if not isinstance(mat, Tensor):
            raise not_a_tensor("addmv_", "mat", mat)
        if not isinstance(vec, Tensor):
            raise not_a_tensor("addmv_", "vec", vec)
        return update(products_ops.addmv, self, mat, vec, beta=beta, alpha=alpha)

    def addr(
        self: Any, vec1: Tensor, vec2: Tensor, *, beta: Number = 1, alpha: Number = 1
    ) -> Tensor:
        """`beta * input + alpha * outer(vec1, vec2)`. Unlike its kin, it promotes dtypes."""
        if not isinstance(vec1, Tensor):
            raise not_a_tensor("addr", "vec1", vec1)
        if not isinstance(vec2, Tensor):
            raise not_a_tensor("addr", "vec2", vec2)
        return products_ops.addr(self, vec1, vec2, beta=beta, alpha=alpha)

    def addr_(
        self: Any, vec1: Tensor, vec2: Tensor, *, beta: Number = 1, alpha: Number = 1
    ) -> Tensor:
        """`beta * input + alpha * outer(vec1, vec2)`. Unlike its kin, it promotes dtypes."""
        if not isinstance(vec1, Tensor):
            raise not_a_tensor("addr_", "vec1", vec1)
        if not isinstance(vec2, Tensor):
            raise not_a_tensor("addr_", "vec2", vec2)
        return update(products_ops.addr, self, vec1, vec2, beta=beta, alpha=alpha)

    adjoint = matrices_ops.adjoint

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
    def aminmax(
        self: Any, *, dim: builtins.int | None = None, keepdim: builtins.bool = False
    ) -> Any:
        """The smallest and the largest value, in all or along one dimension."""
        return extrema_ops.aminmax(self, dim=dim, keepdim=keepdim)

    def angle(self: Any) -> Tensor:
        """The angle from the positive real axis, in radians. That of a real -0 is zero."""
        return complex_numbers_ops.angle(self)

    @numpy_keywords
    def any(self: Any, dim: Dims | None = None, keepdim: builtins.bool = False) -> Tensor:
        """Whether some element is not zero. The answer is bool, or uint8 for uint8."""
        return reductions_ops.any_true(self, dim, keepdim)

    apply_ = callbacks_ops.apply_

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

    def arctan2(self: Any, other: Tensor) -> Tensor:
        """The angle of the point `(other, input)`, in radians from -pi to pi."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("arctan2", "other", other)
        return trigonometry_ops.atan2(self, other)

    def arctan2_(self: Any, other: Tensor) -> Tensor:
        """The angle of the point `(other, input)`, in radians from -pi to pi."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("arctan2_", "other", other)
        return trigonometry_ops.atan2(self, other, out=InPlace(self))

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

    @numpy_keywords
    def argsort(
        self: Any,
        dim: builtins.int = -1,
        descending: builtins.bool = False,
        *,
        stable: builtins.bool = False,
    ) -> Tensor:
        """The positions that put the values in order along a dimension. It is always stable."""
        return sorting_ops.argsort(self, dim, descending, stable=stable)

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

    def as_strided_scatter(
        self: Any, src: Tensor, size: Any, stride: Any, storage_offset: builtins.int | None = None
    ) -> Tensor:
        """A copy with `src` in place of what `as_strided` shows."""
        if not isinstance(src, Tensor):
            raise not_a_tensor("as_strided_scatter", "src", src)
        return view_copies_ops.as_strided_scatter(
            self,
            src,
            as_ints("as_strided_scatter", size),
            as_ints("as_strided_scatter", stride),
            storage_offset,
        )

    as_subclass = tensor_types_ops.as_subclass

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

    def atan2(self: Any, other: Tensor) -> Tensor:
        """The angle of the point `(other, input)`, in radians from -pi to pi."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("atan2", "other", other)
        return trigonometry_ops.atan2(self, other)

    def atan2_(self: Any, other: Tensor) -> Tensor:
        """The angle of the point `(other, input)`, in radians from -pi to pi."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("atan2_", "other", other)
        return trigonometry_ops.atan2(self, other, out=InPlace(self))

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

    def baddbmm(
        self: Any,
        batch1: Tensor,
        batch2: Tensor,
        out_dtype: DType | None = None,
        *,
        beta: Number = 1,
        alpha: Number = 1,
    ) -> Tensor:
        """`beta * input + alpha * (batch1 @ batch2)`, for two stacks of matrices."""
        if not isinstance(batch1, Tensor):
            raise not_a_tensor("baddbmm", "batch1", batch1)
        if not isinstance(batch2, Tensor):
            raise not_a_tensor("baddbmm", "batch2", batch2)
        return products_ops.baddbmm(self, batch1, batch2, out_dtype, beta=beta, alpha=alpha)

    def baddbmm_(
        self: Any,
        batch1: Tensor,
        batch2: Tensor,
        out_dtype: DType | None = None,
        *,
        beta: Number = 1,
        alpha: Number = 1,
    ) -> Tensor:
        """`beta * input + alpha * (batch1 @ batch2)`, for two stacks of matrices."""
        if not isinstance(batch1, Tensor):
            raise not_a_tensor("baddbmm_", "batch1", batch1)
        if not isinstance(batch2, Tensor):
            raise not_a_tensor("baddbmm_", "batch2", batch2)
        return update(products_ops.baddbmm, self, batch1, batch2, out_dtype, beta=beta, alpha=alpha)

    def bernoulli(
        self: Any, p: builtins.float | None = None, *, generator: Generator | None = None
    ) -> Tensor:
        """Ones and zeros, with the input's elements, or else `p`, as the probability of a one."""
        return sampling_ops.bernoulli(self, p, generator=generator)

    bernoulli_ = sampling_ops.bernoulli_

    def bfloat16(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as bfloat16."""
        return copying_ops.to_bfloat16(self, memory_format=memory_format)

    bincount = histograms_ops.bincount

    def bitwise_and(self: Any, other: Operand) -> Tensor:
        """`input & other`, for integers and booleans."""
        return logic_ops.bitwise_and(self, other)

    def bitwise_and_(self: Any, other: Operand) -> Tensor:
        """`input & other`, for integers and booleans."""
        return logic_ops.bitwise_and(self, other, out=InPlace(self))

    def bitwise_left_shift(self: Any, other: Operand) -> Tensor:
        """`input << other`. A distance that is negative or too long leaves zero."""
        return logic_ops.bitwise_left_shift(self, other)

    def bitwise_left_shift_(self: Any, other: Operand) -> Tensor:
        """`input << other`. A distance that is negative or too long leaves zero."""
        return logic_ops.bitwise_left_shift(self, other, out=InPlace(self))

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

    def bitwise_right_shift(self: Any, other: Operand) -> Tensor:
        """`input >> other`. A distance that is negative or too long leaves only the sign."""
        return logic_ops.bitwise_right_shift(self, other)

    def bitwise_right_shift_(self: Any, other: Operand) -> Tensor:
        """`input >> other`. A distance that is negative or too long leaves only the sign."""
        return logic_ops.bitwise_right_shift(self, other, out=InPlace(self))

    def bitwise_xor(self: Any, other: Operand) -> Tensor:
        """`input ^ other`, for integers and booleans."""
        return logic_ops.bitwise_xor(self, other)

    def bitwise_xor_(self: Any, other: Operand) -> Tensor:
        """`input ^ other`, for integers and booleans."""
        return logic_ops.bitwise_xor(self, other, out=InPlace(self))

    def bmm(self: Any, mat2: Tensor, out_dtype: DType | None = None) -> Tensor:
        """The products of two equally long stacks of matrices."""
        if not isinstance(mat2, Tensor):
            raise not_a_tensor("bmm", "mat2", mat2)
        return products_ops.bmm(self, mat2, out_dtype)

    def bool(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as bool."""
        return copying_ops.to_bool(self, memory_format=memory_format)

    def broadcast_to(self: Any, *ints: Any, size: Any = None) -> Tensor:
        """A view that repeats the input to fill a shape."""
        return views_ops.broadcast_to(self, spread_ints("broadcast_to", ints, size))

    def byte(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as uint8."""
        return copying_ops.to_uint8(self, memory_format=memory_format)

    cauchy_ = draws_ops.cauchy_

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

    def cholesky(self: Any, upper: builtins.bool = False) -> Tensor:
        """The lower triangular L of `input = L @ L.mH`, or with `upper`, its adjoint."""
        return cholesky_ops.cholesky(self, upper)

    def cholesky_inverse(self: Any, upper: builtins.bool = False) -> Tensor:
        """The inverse of the matrix whose Cholesky factor is given."""
        return cholesky_ops.cholesky_inverse(self, upper)

    def cholesky_solve(self: Any, input2: Tensor, upper: builtins.bool = False) -> Tensor:
        """The X of `A @ X = input`, where `input2` is A's Cholesky factor."""
        if not isinstance(input2, Tensor):
            raise not_a_tensor("cholesky_solve", "input2", input2)
        return cholesky_ops.cholesky_solve(self, input2, upper)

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

    conj = conjugation_ops.conj

    def conj_physical(self: Any) -> Tensor:
        """The complex conjugate in new memory, or a real tensor itself."""
        return complex_numbers_ops.conj_physical(self)

    def conj_physical_(self: Any) -> Tensor:
        """The complex conjugate in new memory, or a real tensor itself."""
        return complex_numbers_ops.conj_physical(self, out=InPlace(self))

    def const_data_ptr(self: Any) -> builtins.int:
        """The address of the first element, or 0 if there is none."""
        return storages_ops.data_ptr(self)

    contiguous = copying_ops.contiguous

    copy_ = copying_ops.copy_

    def copysign(self: Any, other: Operand) -> Tensor:
        """The magnitudes of `input` with the signs of `other`."""
        return signs_ops.copysign(self, other)

    def copysign_(self: Any, other: Operand) -> Tensor:
        """The magnitudes of `input` with the signs of `other`."""
        return signs_ops.copysign(self, other, out=InPlace(self))

    corrcoef = covariance_ops.corrcoef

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

    @numpy_keywords
    def count_nonzero(self: Any, *dims: Any, dim: Dims | None = None) -> Tensor:
        """How many elements are not zero, in all or along some dimensions."""
        return reductions_ops.count_nonzero_method(self, *dims, dim=dim)

    cov = covariance_ops.cov

    cpu = copying_ops.cpu

    @numpy_keywords
    def cross(self: Any, other: Tensor, dim: builtins.int | None = None) -> Tensor:
        """The cross products along `dim`, which by default is the first one of size 3."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("cross", "other", other)
        return contractions_ops.cross(self, other, dim)

    cuda = copying_ops.cuda

    @numpy_keywords
    def cummax(self: Any, dim: builtins.int) -> Any:
        """The largest value so far, and where it last occurred. NaN beats every number."""
        return scans_ops.cummax(self, dim)

    @numpy_keywords
    def cummin(self: Any, dim: builtins.int) -> Any:
        """The smallest value so far, and where it last occurred. NaN beats every number."""
        return scans_ops.cummin(self, dim)

    @numpy_keywords
    def cumprod(self: Any, dim: builtins.int, *, dtype: DType | None = None) -> Tensor:
        """The running products along a dimension. Integers multiply as int64."""
        return scans_ops.cumprod(self, dim, dtype=dtype)

    @numpy_keywords
    def cumprod_(self: Any, dim: builtins.int, *, dtype: DType | None = None) -> Tensor:
        """Overwrite the tensor with its running products, in its own dtype."""
        return scans_ops.cumprod_(self, dim, dtype=dtype)

    @numpy_keywords
    def cumsum(self: Any, dim: builtins.int, *, dtype: DType | None = None) -> Tensor:
        """The running sums along a dimension. Integers add up as int64."""
        return scans_ops.cumsum(self, dim, dtype=dtype)

    @numpy_keywords
    def cumsum_(self: Any, dim: builtins.int, *, dtype: DType | None = None) -> Tensor:
        """Overwrite the tensor with its running sums, in its own dtype."""
        return scans_ops.cumsum_(self, dim, dtype=dtype)

    data_ptr = storages_ops.data_ptr

    def deg2rad(self: Any) -> Tensor:
        """Angles in degrees, as radians."""
        return trigonometry_ops.deg2rad(self)

    def deg2rad_(self: Any) -> Tensor:
        """Angles in degrees, as radians."""
        return trigonometry_ops.deg2rad(self, out=InPlace(self))

    det = determinants_ops.det

    detach = history_ops.detach

    detach_ = history_ops.detach_

    diag = triangles_ops.diag

    diag_embed = triangles_ops.diag_embed

    diagflat = triangles_ops.diagflat

    diagonal = slicing_ops.diagonal

    def diagonal_scatter(
        self: Any,
        src: Tensor,
        offset: builtins.int = 0,
        dim1: builtins.int = 0,
        dim2: builtins.int = 1,
    ) -> Tensor:
        """A copy with `src` in place of what `diagonal` shows."""
        if not isinstance(src, Tensor):
            raise not_a_tensor("diagonal_scatter", "src", src)
        return view_copies_ops.diagonal_scatter(self, src, offset, dim1, dim2)

    @numpy_keywords
    def diff(
        self: Any,
        n: builtins.int = 1,
        dim: builtins.int = -1,
        prepend: Tensor | None = None,
        append: Tensor | None = None,
    ) -> Tensor:
        """Each element less the one before it, `n` times over. For bools, whether the two differ."""
        return differences_ops.diff(self, n, dim, prepend, append)

    def digamma(self: Any) -> Tensor:
        """The derivative of `lgamma`: infinite at zero, and NaN at the negative integers."""
        return gamma_functions_ops.digamma(self)

    def digamma_(self: Any) -> Tensor:
        """The derivative of `lgamma`: infinite at zero, and NaN at the negative integers."""
        return gamma_functions_ops.digamma(self, out=InPlace(self))

    dim = inspection_ops.dim

    dim_order = inspection_ops.dim_order

    def dist(self: Any, other: Tensor, p: Number = 2) -> Tensor:
        """The p-norm of the difference."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("dist", "other", other)
        return metrics_ops.dist(self, other, p)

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

    dsplit = splitting_ops.dsplit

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
        return error_functions_ops.erf(self)

    def erf_(self: Any) -> Tensor:
        """The error function."""
        return error_functions_ops.erf(self, out=InPlace(self))

    def erfc(self: Any) -> Tensor:
        """`1 - erf(input)`, accurate for large elements too."""
        return error_functions_ops.erfc(self)

    def erfc_(self: Any) -> Tensor:
        """`1 - erf(input)`, accurate for large elements too."""
        return error_functions_ops.erfc(self, out=InPlace(self))

    def erfinv(self: Any) -> Tensor:
        """The inverse of `erf`: infinite at 1 and -1, and NaN beyond."""
        return error_functions_ops.erfinv(self)

    def erfinv_(self: Any) -> Tensor:
        """The inverse of `erf`: infinite at 1 and -1, and NaN beyond."""
        return error_functions_ops.erfinv(self, out=InPlace(self))

    def exp(self: Any) -> Tensor:
        """e to the power of each element."""
        return exponentials_ops.exp(self)

    def exp2(self: Any) -> Tensor:
        """2 to the power of each element."""
        return exponentials_ops.exp2(self)

    def exp2_(self: Any) -> Tensor:
        """2 to the power of each element."""
        return exponentials_ops.exp2(self, out=InPlace(self))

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

    exponential_ = draws_ops.exponential_

    fill_ = copying_ops.fill_

    fill_diagonal_ = triangles_ops.fill_diagonal_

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

    fliplr = repeating_ops.fliplr

    flipud = repeating_ops.flipud

    def float(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as float32."""
        return copying_ops.to_float32(self, memory_format=memory_format)

    def float_power(self: Any, exponent: Operand) -> Tensor:
        """`input ** exponent` in float64, or in complex128 if either is complex."""
        return powers_ops.float_power(self, exponent)

    def float_power_(self: Any, exponent: Operand) -> Tensor:
        """`input ** exponent` in float64, or in complex128 if either is complex."""
        return powers_ops.float_power(self, exponent, out=InPlace(self))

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

    def fmax(self: Any, other: Tensor) -> Tensor:
        """The larger of each pair, passing over NaN. In a tie, `input` gets the gradient."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("fmax", "other", other)
        return selection_ops.fmax(self, other)

    def fmin(self: Any, other: Tensor) -> Tensor:
        """The smaller of each pair, passing over NaN. In a tie, `input` gets the gradient."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("fmin", "other", other)
        return selection_ops.fmin(self, other)

    def fmod(self: Any, other: Operand) -> Tensor:
        """What a division toward zero leaves over, which has the sign of `input`."""
        return division_ops.fmod(self, other)

    def fmod_(self: Any, other: Operand) -> Tensor:
        """What a division toward zero leaves over, which has the sign of `input`."""
        return division_ops.fmod(self, other, out=InPlace(self))

    def frac(self: Any) -> Tensor:
        """The part after the decimal point, with the element's sign."""
        return rounding_ops.frac(self)

    def frac_(self: Any) -> Tensor:
        """The part after the decimal point, with the element's sign."""
        return rounding_ops.frac(self, out=InPlace(self))

    frexp = floats_ops.frexp

    @numpy_keywords
    def gather(
        self: Any, dim: builtins.int, index: Tensor, *, sparse_grad: builtins.bool = False
    ) -> Tensor:
        """For each entry of `index`, the element at that position along `dim`."""
        if not isinstance(index, Tensor):
            raise not_a_tensor("gather", "index", index)
        return gathering_ops.gather(self, dim, index, sparse_grad=sparse_grad)

    def gcd(self: Any, other: Tensor) -> Tensor:
        """The greatest common divisor of each pair of integers. That of two zeros is zero."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("gcd", "other", other)
        return division_ops.gcd(self, other)

    def gcd_(self: Any, other: Tensor) -> Tensor:
        """The greatest common divisor of each pair of integers. That of two zeros is zero."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("gcd_", "other", other)
        return division_ops.gcd(self, other, out=InPlace(self))

    def ge(self: Any, other: Operand) -> Tensor:
        """`input >= other`."""
        return comparison_ops.ge(self, other)

    def ge_(self: Any, other: Operand) -> Tensor:
        """`input >= other`."""
        return comparison_ops.ge(self, other, out=InPlace(self))

    geometric_ = draws_ops.geometric_

    def geqrf(self: Any) -> return_types.geqrf:
        """R with the reflectors below its diagonal, and their scales, as `orgqr` takes them."""
        return qr_ops.geqrf(self)

    def ger(self: Any, vec2: Tensor) -> Tensor:
        """The matrix of all products of two vectors' elements."""
        if not isinstance(vec2, Tensor):
            raise not_a_tensor("ger", "vec2", vec2)
        return contractions_ops.outer(self, vec2)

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

    def hardshrink(self: Any, lambd: Number = 0.5) -> Tensor:
        """Replace the elements within `lambd` of zero with zero."""
        return rectifiers_ops.hardshrink(self, lambd)

    @numpy_keywords
    def hash_tensor(
        self: Any,
        *dims: Any,
        dim: Dims = (),
        keepdim: builtins.bool = False,
        mode: builtins.int = 0,
    ) -> Tensor:
        """The exclusive or of the elements' bits, each taken as float64 or int64. It is uint64."""
        return hashing_ops.hash_tensor_method(self, *dims, dim=dim, keepdim=keepdim, mode=mode)

    def heaviside(self: Any, values: Tensor) -> Tensor:
        """1 for positive elements, `values` for zeros, and 0 for negative ones and NaN."""
        if not isinstance(values, Tensor):
            raise not_a_tensor("heaviside", "values", values)
        return signs_ops.heaviside(self, values)

    def heaviside_(self: Any, values: Tensor) -> Tensor:
        """1 for positive elements, `values` for zeros, and 0 for negative ones and NaN."""
        if not isinstance(values, Tensor):
            raise not_a_tensor("heaviside_", "values", values)
        return signs_ops.heaviside(self, values, out=InPlace(self))

    histc = histograms_ops.histc

    histogram = histograms_ops.histogram

    hsplit = splitting_ops.hsplit

    def hypot(self: Any, other: Tensor) -> Tensor:
        """`sqrt(input ** 2 + other ** 2)`, without overflow."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("hypot", "other", other)
        return trigonometry_ops.hypot(self, other)

    def hypot_(self: Any, other: Tensor) -> Tensor:
        """`sqrt(input ** 2 + other ** 2)`, without overflow."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("hypot_", "other", other)
        return trigonometry_ops.hypot(self, other, out=InPlace(self))

    def i0(self: Any) -> Tensor:
        """The modified Bessel function of the first kind, of order 0."""
        return bessel_ops.i0(self)

    def i0_(self: Any) -> Tensor:
        """The modified Bessel function of the first kind, of order 0."""
        return bessel_ops.i0(self, out=InPlace(self))

    def igamma(self: Any, other: Tensor) -> Tensor:
        """The probability that a gamma variable of shape `input` is at most `other`."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("igamma", "other", other)
        return gamma_functions_ops.igamma(self, other)

    def igamma_(self: Any, other: Tensor) -> Tensor:
        """The probability that a gamma variable of shape `input` is at most `other`."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("igamma_", "other", other)
        return gamma_functions_ops.igamma(self, other, out=InPlace(self))

    def igammac(self: Any, other: Tensor) -> Tensor:
        """`1 - igamma(input, other)`, accurate in the upper tail too."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("igammac", "other", other)
        return gamma_functions_ops.igammac(self, other)

    def igammac_(self: Any, other: Tensor) -> Tensor:
        """`1 - igamma(input, other)`, accurate in the upper tail too."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("igammac_", "other", other)
        return gamma_functions_ops.igammac(self, other, out=InPlace(self))

    @property
    def imag(self: Any) -> Tensor:
        """A view of a complex tensor's imaginary parts."""
        return aliasing_ops.imag(self)

    @numpy_keywords
    def index_add(
        self: Any, dim: builtins.int, index: Tensor, source: Tensor, *, alpha: Number = 1
    ) -> Tensor:
        """The input, with `alpha` times the source's slices added to those at the index's positions."""
        if not isinstance(index, Tensor):
            raise not_a_tensor("index_add", "index", index)
        if not isinstance(source, Tensor):
            raise not_a_tensor("index_add", "source", source)
        return indexed_slices_ops.index_add(self, dim, index, source, alpha=alpha)

    @numpy_keywords
    def index_add_(
        self: Any, dim: builtins.int, index: Tensor, source: Tensor, *, alpha: Number = 1
    ) -> Tensor:
        """The input, with `alpha` times the source's slices added to those at the index's positions."""
        if not isinstance(index, Tensor):
            raise not_a_tensor("index_add_", "index", index)
        if not isinstance(source, Tensor):
            raise not_a_tensor("index_add_", "source", source)
        return indexed_slices_ops.index_add(
            self, dim, index, source, alpha=alpha, out=InPlace(self)
        )

    @numpy_keywords
    def index_copy(self: Any, dim: builtins.int, index: Tensor, source: Tensor) -> Tensor:
        """The input, with the source's slices in place of those at the index's positions."""
        if not isinstance(index, Tensor):
            raise not_a_tensor("index_copy", "index", index)
        if not isinstance(source, Tensor):
            raise not_a_tensor("index_copy", "source", source)
        return indexed_slices_ops.index_copy(self, dim, index, source)

    @numpy_keywords
    def index_copy_(self: Any, dim: builtins.int, index: Tensor, source: Tensor) -> Tensor:
        """The input, with the source's slices in place of those at the index's positions."""
        if not isinstance(index, Tensor):
            raise not_a_tensor("index_copy_", "index", index)
        if not isinstance(source, Tensor):
            raise not_a_tensor("index_copy_", "source", source)
        return indexed_slices_ops.index_copy(self, dim, index, source, out=InPlace(self))

    @numpy_keywords
    def index_fill(self: Any, dim: builtins.int, index: Tensor, value: Operand) -> Tensor:
        """A copy with one value in the slices at the index's positions, which may be negative."""
        if not isinstance(index, Tensor):
            raise not_a_tensor("index_fill", "index", index)
        return indexed_slices_ops.index_fill(self, dim, index, value)

    @numpy_keywords
    def index_fill_(self: Any, dim: builtins.int, index: Tensor, value: Operand) -> Tensor:
        """Set the slices at the index's positions, which may be negative, to one value."""
        if not isinstance(index, Tensor):
            raise not_a_tensor("index_fill_", "index", index)
        return indexed_slices_ops.index_fill_(self, dim, index, value)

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

    @numpy_keywords
    def index_reduce(
        self: Any,
        dim: builtins.int,
        index: Tensor,
        source: Tensor,
        reduce: str,
        *,
        include_self: builtins.bool = True,
    ) -> Tensor:
        """Like `index_add`, for "prod", "mean", "amax" or "amin". See `scatter_reduce`."""
        if not isinstance(index, Tensor):
            raise not_a_tensor("index_reduce", "index", index)
        if not isinstance(source, Tensor):
            raise not_a_tensor("index_reduce", "source", source)
        return indexed_slices_ops.index_reduce(
            self, dim, index, source, reduce, include_self=include_self
        )

    @numpy_keywords
    def index_reduce_(
        self: Any,
        dim: builtins.int,
        index: Tensor,
        source: Tensor,
        reduce: str,
        *,
        include_self: builtins.bool = True,
    ) -> Tensor:
        """Like `index_add`, for "prod", "mean", "amax" or "amin". See `scatter_reduce`."""
        if not isinstance(index, Tensor):
            raise not_a_tensor("index_reduce_", "index", index)
        if not isinstance(source, Tensor):
            raise not_a_tensor("index_reduce_", "source", source)
        return update(
            indexed_slices_ops.index_reduce,
            self,
            dim,
            index,
            source,
            reduce,
            include_self=include_self,
        )

    @numpy_keywords
    def index_select(self: Any, dim: builtins.int, index: Tensor) -> Tensor:
        """The slices at the index's positions along a dimension."""
        if not isinstance(index, Tensor):
            raise not_a_tensor("index_select", "index", index)
        return indexed_slices_ops.index_select(self, dim, index)

    def inner(self: Any, other: Tensor) -> Tensor:
        """The dot product of each vector along the last dimension with each of the other's."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("inner", "other", other)
        return contractions_ops.inner(self, other)

    def int(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as int32."""
        return copying_ops.to_int32(self, memory_format=memory_format)

    inverse = linear_systems_ops.inverse

    is_complex = inspection_ops.is_complex

    is_conj = conjugation_ops.is_conj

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

    is_inference = history_ops.is_inference

    @property
    def is_ipu(self: Any) -> builtins.bool:
        """Whether the tensor is on a back end that registered as "ipu"."""
        return inspection_ops.is_ipu(self)

    @property
    def is_maia(self: Any) -> builtins.bool:
        """Whether the tensor is on a back end that registered as "maia"."""
        return inspection_ops.is_maia(self)

    @property
    def is_mps(self: Any) -> builtins.bool:
        """Whether the tensor is on a back end that registered as "mps"."""
        return inspection_ops.is_mps(self)

    @property
    def is_mtia(self: Any) -> builtins.bool:
        """Whether the tensor is on a back end that registered as "mtia"."""
        return inspection_ops.is_mtia(self)

    is_neg = conjugation_ops.is_neg

    is_nonzero = inspection_ops.is_nonzero

    is_pinned = pinning_ops.is_pinned

    def is_same_size(self: Any, other: Tensor) -> builtins.bool:
        """Whether two tensors have one shape."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("is_same_size", "other", other)
        return inspection_ops.is_same_size(self, other)

    def is_set_to(self: Any, tensor: Tensor) -> builtins.bool:
        """Whether two tensors have one storage, offset, shape and strides."""
        if not isinstance(tensor, Tensor):
            raise not_a_tensor("is_set_to", "tensor", tensor)
        return storages_ops.is_set_to(self, tensor)

    is_signed = inspection_ops.is_signed

    @property
    def is_vulkan(self: Any) -> builtins.bool:
        """Whether the tensor is on a back end that registered as "vulkan"."""
        return inspection_ops.is_vulkan(self)

    @property
    def is_xla(self: Any) -> builtins.bool:
        """Whether the tensor is on a back end that registered as "xla"."""
        return inspection_ops.is_xla(self)

    @property
    def is_xpu(self: Any) -> builtins.bool:
        """Whether the tensor is on a back end that registered as "xpu"."""
        return inspection_ops.is_xpu(self)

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

    def isneginf(self: Any) -> Tensor:
        """Which elements are minus infinity."""
        return comparison_ops.isneginf(self)

    def isposinf(self: Any) -> Tensor:
        """Which elements are plus infinity."""
        return comparison_ops.isposinf(self)

    isreal = comparison_ops.isreal

    istft = spectrograms_ops.istft

    item = inspection_ops.item

    @property
    def itemsize(self: Any) -> builtins.int:
        """The bytes in one element."""
        return inspection_ops.element_size(self)

    def kron(self: Any, other: Tensor) -> Tensor:
        """A copy of `other` for each element of `input`, scaled by it."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("kron", "other", other)
        return contractions_ops.kron(self, other)

    @numpy_keywords
    def kthvalue(
        self: Any, k: builtins.int, dim: builtins.int = -1, keepdim: builtins.bool = False
    ) -> Any:
        """The k-th smallest value along a dimension, counting from 1, and its position."""
        return ranks_ops.kthvalue(self, k, dim, keepdim)

    def lcm(self: Any, other: Tensor) -> Tensor:
        """The least common multiple of each pair of integers."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("lcm", "other", other)
        return division_ops.lcm(self, other)

    def lcm_(self: Any, other: Tensor) -> Tensor:
        """The least common multiple of each pair of integers."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("lcm_", "other", other)
        return division_ops.lcm(self, other, out=InPlace(self))

    def ldexp(self: Any, other: Tensor) -> Tensor:
        """`input * 2 ** other`. For floats and integer exponents, the power alone cannot overflow."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("ldexp", "other", other)
        return floats_ops.ldexp(self, other)

    def ldexp_(self: Any, other: Tensor) -> Tensor:
        """`input * 2 ** other`. For floats and integer exponents, the power alone cannot overflow."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("ldexp_", "other", other)
        return floats_ops.ldexp(self, other, out=InPlace(self))

    def le(self: Any, other: Operand) -> Tensor:
        """`input <= other`."""
        return comparison_ops.le(self, other)

    def le_(self: Any, other: Operand) -> Tensor:
        """`input <= other`."""
        return comparison_ops.le(self, other, out=InPlace(self))

    def lerp(self: Any, end: Tensor, weight: Operand) -> Tensor:
        """`input + weight * (end - input)`."""
        if not isinstance(end, Tensor):
            raise not_a_tensor("lerp", "end", end)
        return blending_ops.lerp(self, end, weight)

    def lerp_(self: Any, end: Tensor, weight: Operand) -> Tensor:
        """`input + weight * (end - input)`."""
        if not isinstance(end, Tensor):
            raise not_a_tensor("lerp_", "end", end)
        return blending_ops.lerp(self, end, weight, out=InPlace(self))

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

    def lgamma(self: Any) -> Tensor:
        """The logarithm of the gamma function's absolute value."""
        return gamma_functions_ops.lgamma(self)

    def lgamma_(self: Any) -> Tensor:
        """The logarithm of the gamma function's absolute value."""
        return gamma_functions_ops.lgamma(self, out=InPlace(self))

    def log(self: Any) -> Tensor:
        """The natural logarithm."""
        return exponentials_ops.log(self)

    def log10(self: Any) -> Tensor:
        """The logarithm to base 10."""
        return exponentials_ops.log10(self)

    def log10_(self: Any) -> Tensor:
        """The logarithm to base 10."""
        return exponentials_ops.log10(self, out=InPlace(self))

    def log1p(self: Any) -> Tensor:
        """`log(1 + input)`, accurate near zero."""
        return exponentials_ops.log1p(self)

    def log1p_(self: Any) -> Tensor:
        """`log(1 + input)`, accurate near zero."""
        return exponentials_ops.log1p(self, out=InPlace(self))

    def log2(self: Any) -> Tensor:
        """The logarithm to base 2."""
        return exponentials_ops.log2(self)

    def log2_(self: Any) -> Tensor:
        """The logarithm to base 2."""
        return exponentials_ops.log2(self, out=InPlace(self))

    def log_(self: Any) -> Tensor:
        """The natural logarithm."""
        return exponentials_ops.log(self, out=InPlace(self))

    log_normal_ = draws_ops.log_normal_

    @numpy_keywords
    def log_softmax(self: Any, dim: builtins.int, dtype: DType | None = None) -> Tensor:
        """The logarithm of `softmax`, accurate even where that would round to zero."""
        return softmax_ops.log_softmax(self, dim, dtype)

    def logaddexp(self: Any, other: Tensor) -> Tensor:
        """`log(exp(input) + exp(other))`, without overflow."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("logaddexp", "other", other)
        return logarithms_ops.logaddexp(self, other)

    def logaddexp2(self: Any, other: Tensor) -> Tensor:
        """`log2(2 ** input + 2 ** other)`, without overflow."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("logaddexp2", "other", other)
        return logarithms_ops.logaddexp2(self, other)

    @numpy_keywords
    def logcumsumexp(self: Any, dim: builtins.int) -> Tensor:
        """The logarithm of the running sum of the exponentials, none of which overflows on the way."""
        return scans_ops.logcumsumexp(self, dim)

    logdet = determinants_ops.logdet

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

    def logit(self: Any, eps: builtins.float | None = None) -> Tensor:
        """`log(p / (1 - p))`, where `p` is the input, limited to `[eps, 1 - eps]` if that is given."""
        return logarithms_ops.logit(self, eps)

    def logit_(self: Any, eps: builtins.float | None = None) -> Tensor:
        """`log(p / (1 - p))`, where `p` is the input, limited to `[eps, 1 - eps]` if that is given."""
        return logarithms_ops.logit(self, eps, out=InPlace(self))

    @numpy_keywords
    def logsumexp(self: Any, dim: Dims, keepdim: builtins.bool = False) -> Tensor:
        """The logarithm of the sum of the exponentials, none of which overflows on the way."""
        return softmax_ops.logsumexp(self, dim, keepdim)

    def long(self: Any, *, memory_format: MemoryFormat | None = None) -> Tensor:
        """The tensor as int64."""
        return copying_ops.to_int64(self, memory_format=memory_format)

    def lt(self: Any, other: Operand) -> Tensor:
        """`input < other`."""
        return comparison_ops.lt(self, other)

    def lt_(self: Any, other: Operand) -> Tensor:
        """`input < other`."""
        return comparison_ops.lt(self, other, out=InPlace(self))

    def lu(
        self: Any, pivot: builtins.bool = True, get_infos: builtins.bool = False
    ) -> tuple[Tensor, ...]:
        """The packed LU factors and the pivots, and with `get_infos` the status."""
        return lu_ops.lu_method(self, pivot, get_infos)

    def lu_solve(self: Any, LU_data: Tensor, LU_pivots: Tensor) -> Tensor:
        """The X of `A @ X = input`, from A's packed factors."""
        if not isinstance(LU_data, Tensor):
            raise not_a_tensor("lu_solve", "LU_data", LU_data)
        if not isinstance(LU_pivots, Tensor):
            raise not_a_tensor("lu_solve", "LU_pivots", LU_pivots)
        return lu_ops.lu_solve(self, LU_data, LU_pivots)

    @property
    def mH(self: Any) -> Tensor:
        """The conjugate transpose of each matrix."""
        return matrices_ops.adjoint(self)

    @property
    def mT(self: Any) -> Tensor:
        """A view with the last two dimensions exchanged."""
        return views_ops.matrix_transpose(self)

    def map2_(self: Any, x: Tensor, y: Tensor, callable: Callable[..., Any]) -> Tensor:
        """Replace each element by `callable(element, x's element, y's element)`."""
        if not isinstance(x, Tensor):
            raise not_a_tensor("map2_", "x", x)
        if not isinstance(y, Tensor):
            raise not_a_tensor("map2_", "y", y)
        return callbacks_ops.map2_(self, x, y, callable)

    def map_(self: Any, other: Tensor, callable: Callable[..., Any]) -> Tensor:
        """Replace each element by `callable(element, other's element)`."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("map_", "other", other)
        return callbacks_ops.map_(self, other, callable)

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

    def masked_scatter(self: Any, mask: Tensor, source: Tensor) -> Tensor:
        """The input, with the source's first elements, in order, wherever the mask is true."""
        if not isinstance(mask, Tensor):
            raise not_a_tensor("masked_scatter", "mask", mask)
        if not isinstance(source, Tensor):
            raise not_a_tensor("masked_scatter", "source", source)
        return gathering_ops.masked_scatter(self, mask, source)

    def masked_scatter_(self: Any, mask: Tensor, source: Tensor) -> Tensor:
        """The input, with the source's first elements, in order, wherever the mask is true."""
        if not isinstance(mask, Tensor):
            raise not_a_tensor("masked_scatter_", "mask", mask)
        if not isinstance(source, Tensor):
            raise not_a_tensor("masked_scatter_", "source", source)
        return update(gathering_ops.masked_scatter, self, mask, source)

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

    matrix_exp = matrix_powers_ops.matrix_exp

    def matrix_power(self: Any, n: builtins.int) -> Tensor:
        """The product of `n` copies of each matrix, or of `-n` copies of its inverse."""
        return matrix_powers_ops.matrix_power(self, n)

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
    def median(self: Any, dim: builtins.int | None = None, keepdim: builtins.bool = False) -> Any:
        """The middle value, or the lower of two; along `dim`, with its position. NaN spreads."""
        return ranks_ops.median(self, dim, keepdim)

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

    def mm(self: Any, mat2: Tensor, out_dtype: DType | None = None) -> Tensor:
        """The product of two matrices."""
        if not isinstance(mat2, Tensor):
            raise not_a_tensor("mm", "mat2", mat2)
        return products_ops.mm(self, mat2, out_dtype)

    @numpy_keywords
    def mode(self: Any, dim: builtins.int = -1, keepdim: builtins.bool = False) -> Any:
        """The smallest of the most frequent values along a dimension, and a position of it."""
        return ranks_ops.mode(self, dim, keepdim)

    def moveaxis(self: Any, source: Dims, destination: Dims) -> Tensor:
        """A view with some dimensions moved to new positions, and the rest in their old order."""
        return views_ops.movedim(self, source, destination)

    movedim = views_ops.movedim

    msort = sorting_ops.msort

    def mul(self: Any, other: Operand) -> Tensor:
        """`input * other`."""
        return arithmetic_ops.mul(self, other)

    def mul_(self: Any, other: Operand) -> Tensor:
        """`input * other`."""
        return arithmetic_ops.mul(self, other, out=InPlace(self))

    multinomial = draws_ops.multinomial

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

    def mvlgamma(self: Any, p: builtins.int) -> Tensor:
        """The logarithm of the gamma function of `p` dimensions, for elements above `(p - 1) / 2`."""
        return gamma_functions_ops.mvlgamma(self, p)

    def mvlgamma_(self: Any, p: builtins.int) -> Tensor:
        """The logarithm of the gamma function of `p` dimensions, for elements above `(p - 1) / 2`."""
        return gamma_functions_ops.mvlgamma(self, p, out=InPlace(self))

    def nan_to_num(
        self: Any,
        nan: builtins.float | None = None,
        posinf: builtins.float | None = None,
        neginf: builtins.float | None = None,
    ) -> Tensor:
        """Replace NaN and the infinities: by default with zero and the dtype's extremes."""
        return floats_ops.nan_to_num(self, nan, posinf, neginf)

    def nan_to_num_(
        self: Any,
        nan: builtins.float | None = None,
        posinf: builtins.float | None = None,
        neginf: builtins.float | None = None,
    ) -> Tensor:
        """Replace NaN and the infinities: by default with zero and the dtype's extremes."""
        return floats_ops.nan_to_num(self, nan, posinf, neginf, out=InPlace(self))

    @numpy_keywords
    def nanmean(
        self: Any,
        dim: Dims | None = None,
        keepdim: builtins.bool = False,
        *,
        dtype: DType | None = None,
    ) -> Tensor:
        """The average of the elements that are not NaN."""
        return reductions_ops.nanmean(self, dim, keepdim, dtype=dtype)

    @numpy_keywords
    def nanmedian(
        self: Any, dim: builtins.int | None = None, keepdim: builtins.bool = False
    ) -> Any:
        """The `median` of the values that are not NaN."""
        return ranks_ops.nanmedian(self, dim, keepdim)

    @numpy_keywords
    def nanquantile(
        self: Any,
        q: Tensor | builtins.float,
        dim: builtins.int | None = None,
        keepdim: builtins.bool = False,
        *,
        interpolation: str = "linear",
    ) -> Tensor:
        """The `quantile` of the values that are not NaN."""
        return ranks_ops.nanquantile(self, q, dim, keepdim, interpolation=interpolation)

    @numpy_keywords
    def nansum(
        self: Any,
        dim: Dims | None = None,
        keepdim: builtins.bool = False,
        *,
        dtype: DType | None = None,
    ) -> Tensor:
        """Like `sum`, but NaN counts as zero."""
        return reductions_ops.nansum(self, dim, keepdim, dtype=dtype)

    @numpy_keywords
    def narrow(
        self: Any, dim: builtins.int, start: builtins.int | Tensor, length: builtins.int
    ) -> Tensor:
        """A view of `length` positions along a dimension."""
        return slicing_ops.narrow(self, dim, start, length)

    @numpy_keywords
    def narrow_copy(
        self: Any, dim: builtins.int, start: builtins.int, length: builtins.int
    ) -> Tensor:
        """A contiguous copy of what `narrow` shows."""
        return view_copies_ops.narrow_copy(self, dim, start, length)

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
        return kindred_ops.new_empty(
            self,
            spread_ints("new_empty", ints, size),
            dtype=dtype,
            layout=layout,
            device=device,
            pin_memory=pin_memory,
            requires_grad=requires_grad,
        )

    def new_empty_strided(
        self: Any,
        size: Any,
        stride: Any,
        *,
        dtype: DType | None = None,
        layout: Layout | None = None,
        device: DeviceLike | None = None,
        pin_memory: builtins.bool = False,
        requires_grad: builtins.bool = False,
    ) -> Tensor:
        """A tensor of arbitrary contents and the given strides, with this one's dtype and device."""
        return kindred_ops.new_empty_strided(
            self,
            as_ints("new_empty_strided", size),
            as_ints("new_empty_strided", stride),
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
        return kindred_ops.new_full(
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
        return kindred_ops.new_ones(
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
        return kindred_ops.new_zeros(
            self,
            spread_ints("new_zeros", ints, size),
            dtype=dtype,
            layout=layout,
            device=device,
            pin_memory=pin_memory,
            requires_grad=requires_grad,
        )

    def nextafter(self: Any, other: Tensor) -> Tensor:
        """The neighbour of each element, among the numbers of its dtype, on the side of `other`."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("nextafter", "other", other)
        return floats_ops.nextafter(self, other)

    def nextafter_(self: Any, other: Tensor) -> Tensor:
        """The neighbour of each element, among the numbers of its dtype, on the side of `other`."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("nextafter_", "other", other)
        return floats_ops.nextafter(self, other, out=InPlace(self))

    def nonzero(self: Any, *, as_tuple: builtins.bool = False) -> Any:
        """What `argwhere` gives; or with `as_tuple`, one vector of coordinates for each dimension."""
        return gathering_ops.nonzero(self, as_tuple=as_tuple)

    nonzero_static = gathering_ops.nonzero_static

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

    def orgqr(self: Any, input2: Tensor) -> Tensor:
        """The Q that the results of `geqrf` stand for."""
        if not isinstance(input2, Tensor):
            raise not_a_tensor("orgqr", "input2", input2)
        return qr_ops.orgqr(self, input2)

    def ormqr(
        self: Any,
        input2: Tensor,
        input3: Tensor,
        left: builtins.bool = True,
        transpose: builtins.bool = False,
    ) -> Tensor:
        """`Q @ input3` or `input3 @ Q`, for the square Q of `geqrf`'s results, or for its adjoint."""
        if not isinstance(input2, Tensor):
            raise not_a_tensor("ormqr", "input2", input2)
        if not isinstance(input3, Tensor):
            raise not_a_tensor("ormqr", "input3", input3)
        return qr_ops.ormqr(self, input2, input3, left, transpose)

    def outer(self: Any, vec2: Tensor) -> Tensor:
        """The matrix of all products of two vectors' elements."""
        if not isinstance(vec2, Tensor):
            raise not_a_tensor("outer", "vec2", vec2)
        return contractions_ops.outer(self, vec2)

    @property
    def output_nr(self: Any) -> builtins.int:
        """Which of its `grad_fn`'s results the tensor is."""
        return history_ops.output_nr(self)

    def permute(self: Any, *ints: Any, dims: Any = None) -> Tensor:
        """A view with the dimensions in another order."""
        return views_ops.permute(self, spread_ints("permute", ints, dims))

    pin_memory = pinning_ops.pin_memory

    pinverse = least_squares_ops.pinverse

    def polygamma(self: Any, n: builtins.int) -> Tensor:
        """The `n`th derivative of `digamma`."""
        return gamma_functions_ops.polygamma_method(self, n)

    def polygamma_(self: Any, n: builtins.int) -> Tensor:
        """The `n`th derivative of `digamma`."""
        return gamma_functions_ops.polygamma_method(self, n, out=InPlace(self))

    positive = arithmetic_ops.positive

    def pow(self: Any, exponent: Operand) -> Tensor:
        """`input ** exponent`, where one of the two may be a number."""
        return powers_ops.pow(self, exponent)

    def pow_(self: Any, exponent: Operand) -> Tensor:
        """`input ** exponent`, where one of the two may be a number."""
        return powers_ops.pow(self, exponent, out=InPlace(self))

    def prelu(self: Any, weight: Tensor) -> Tensor:
        """`leaky_relu` with a learned slope: one for all elements, or one for each channel."""
        if not isinstance(weight, Tensor):
            raise not_a_tensor("prelu", "weight", weight)
        return rectifiers_ops.prelu(self, weight)

    @numpy_keywords
    def prod(
        self: Any,
        dim: builtins.int | None = None,
        keepdim: builtins.bool = False,
        *,
        dtype: DType | None = None,
    ) -> Tensor:
        """The product of all elements, or along one dimension. Integers multiply as int64."""
        return reductions_ops.prod(self, dim, keepdim, dtype=dtype)

    def put(self: Any, index: Tensor, source: Tensor, accumulate: builtins.bool = False) -> Tensor:
        """A copy with the source's elements written, or added, at positions of the flattened input."""
        if not isinstance(index, Tensor):
            raise not_a_tensor("put", "index", index)
        if not isinstance(source, Tensor):
            raise not_a_tensor("put", "source", source)
        return positions_ops.put(self, index, source, accumulate)

    def put_(self: Any, index: Tensor, source: Tensor, accumulate: builtins.bool = False) -> Tensor:
        """The reverse of `take`. With `accumulate`, every occurrence of a position adds its value."""
        if not isinstance(index, Tensor):
            raise not_a_tensor("put_", "index", index)
        if not isinstance(source, Tensor):
            raise not_a_tensor("put_", "source", source)
        return positions_ops.put_(self, index, source, accumulate)

    qr = qr_ops.qr

    @numpy_keywords
    def quantile(
        self: Any,
        q: Tensor | builtins.float,
        dim: builtins.int | None = None,
        keepdim: builtins.bool = False,
        *,
        interpolation: str = "linear",
    ) -> Tensor:
        """The value a fraction `q` of the way through the sorted values. A vector `q` comes first."""
        return ranks_ops.quantile(self, q, dim, keepdim, interpolation=interpolation)

    def rad2deg(self: Any) -> Tensor:
        """Angles in radians, as degrees."""
        return trigonometry_ops.rad2deg(self)

    def rad2deg_(self: Any) -> Tensor:
        """Angles in radians, as degrees."""
        return trigonometry_ops.rad2deg(self, out=InPlace(self))

    random_ = sampling_ops.random_

    ravel = reshaping_ops.ravel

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
        return rectifiers_ops.relu(self)

    def relu_(self: Any) -> Tensor:
        """Replace negative elements with zero."""
        return rectifiers_ops.relu(self, out=InPlace(self))

    def remainder(self: Any, other: Operand) -> Tensor:
        """`input % other`, which has the sign of `other`."""
        return division_ops.remainder(self, other)

    def remainder_(self: Any, other: Operand) -> Tensor:
        """`input % other`, which has the sign of `other`."""
        return division_ops.remainder(self, other, out=InPlace(self))

    @numpy_keywords
    def renorm(self: Any, p: Number, dim: builtins.int, maxnorm: Number) -> Tensor:
        """The input, with each slice along `dim` scaled down until its p-norm is at most `maxnorm`."""
        return metrics_ops.renorm(self, p, dim, maxnorm)

    @numpy_keywords
    def renorm_(self: Any, p: Number, dim: builtins.int, maxnorm: Number) -> Tensor:
        """The input, with each slice along `dim` scaled down until its p-norm is at most `maxnorm`."""
        return update(metrics_ops.renorm, self, p, dim, maxnorm)

    def repeat(self: Any, *ints: Any, repeats: Any = None) -> Tensor:
        """Copies of the tensor, as many along each dimension as `repeats` says."""
        return repeating_ops.repeat(self, spread_ints("repeat", ints, repeats))

    @numpy_keywords
    def repeat_interleave(
        self: Any,
        repeats: Tensor | builtins.int,
        dim: builtins.int | None = None,
        *,
        output_size: builtins.int | None = None,
    ) -> Tensor:
        """Each slice along `dim`, or each element, repeated before the next one follows."""
        return repeating_ops.repeat_slices(self, repeats, dim, output_size=output_size)

    requires_grad_ = history_ops.requires_grad_

    def reshape(self: Any, *ints: Any, shape: Any = None) -> Tensor:
        """The same elements in another shape: a view where strides allow it, and otherwise a copy."""
        return reshaping_ops.reshape(self, spread_ints("reshape", ints, shape))

    def reshape_as(self: Any, other: Tensor) -> Tensor:
        """The same elements in another tensor's shape."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("reshape_as", "other", other)
        return reshaping_ops.reshape_as(self, other)

    resize = reshaping_ops.resize

    def resize_(
        self: Any, *ints: Any, memory_format: MemoryFormat | None = None, size: Any = None
    ) -> Tensor:
        """Give the tensor a new shape over the start of its memory, which grows if it must."""
        return aliasing_ops.resize_(
            self, spread_ints("resize_", ints, size), memory_format=memory_format
        )

    def resize_as(self: Any, tensor: Tensor) -> Tensor:
        """A deprecated `reshape_as`, whose result is contiguous."""
        if not isinstance(tensor, Tensor):
            raise not_a_tensor("resize_as", "tensor", tensor)
        return reshaping_ops.resize_as(self, tensor)

    def resize_as_(
        self: Any, the_template: Tensor, *, memory_format: MemoryFormat | None = None
    ) -> Tensor:
        """`resize_` to another tensor's shape, and with `preserve_format` to its format too."""
        if not isinstance(the_template, Tensor):
            raise not_a_tensor("resize_as_", "the_template", the_template)
        return reshaping_ops.resize_as_(self, the_template, memory_format=memory_format)

    resolve_conj = conjugation_ops.resolve_conj

    resolve_neg = conjugation_ops.resolve_neg

    retain_grad = history_ops.retain_grad

    @property
    def retains_grad(self: Any) -> builtins.bool:
        """Whether `retain_grad` is in force."""
        return history_ops.retains_grad(self)

    roll = repeating_ops.roll

    def rot90(self: Any, k: builtins.int = 1, dims: Any = (0, 1)) -> Tensor:
        """A copy that is turned `k` quarter turns, from the first of two dimensions to the second."""
        return repeating_ops.rot90(self, k, as_ints("rot90", dims))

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
    def scatter(
        self: Any,
        dim: builtins.int,
        index: Tensor,
        src: Operand | None = None,
        *,
        value: Number | None = None,
        reduce: str | None = None,
    ) -> Tensor:
        """The input, with elements of `src`, or a number, at the index's positions along `dim`."""
        if not isinstance(index, Tensor):
            raise not_a_tensor("scatter", "index", index)
        return scattering_ops.scatter(self, dim, index, src, value=value, reduce=reduce)

    @numpy_keywords
    def scatter_(
        self: Any,
        dim: builtins.int,
        index: Tensor,
        src: Operand | None = None,
        *,
        value: Number | None = None,
        reduce: str | None = None,
    ) -> Tensor:
        """The input, with elements of `src`, or a number, at the index's positions along `dim`."""
        if not isinstance(index, Tensor):
            raise not_a_tensor("scatter_", "index", index)
        return scattering_ops.scatter(
            self, dim, index, src, value=value, reduce=reduce, out=InPlace(self)
        )

    @numpy_keywords
    def scatter_add(self: Any, dim: builtins.int, index: Tensor, src: Tensor) -> Tensor:
        """The input, with elements of `src` added at the positions along `dim` that `index` gives."""
        if not isinstance(index, Tensor):
            raise not_a_tensor("scatter_add", "index", index)
        if not isinstance(src, Tensor):
            raise not_a_tensor("scatter_add", "src", src)
        return scattering_ops.scatter_add(self, dim, index, src)

    @numpy_keywords
    def scatter_add_(self: Any, dim: builtins.int, index: Tensor, src: Tensor) -> Tensor:
        """The input, with elements of `src` added at the positions along `dim` that `index` gives."""
        if not isinstance(index, Tensor):
            raise not_a_tensor("scatter_add_", "index", index)
        if not isinstance(src, Tensor):
            raise not_a_tensor("scatter_add_", "src", src)
        return scattering_ops.scatter_add(self, dim, index, src, out=InPlace(self))

    @numpy_keywords
    def scatter_reduce(
        self: Any,
        dim: builtins.int,
        index: Tensor,
        src: Tensor,
        reduce: str,
        *,
        include_self: builtins.bool = True,
    ) -> Tensor:
        """The "sum", "prod", "mean", "amax" or "amin" of all that `scatter` would write to each place."""
        if not isinstance(index, Tensor):
            raise not_a_tensor("scatter_reduce", "index", index)
        if not isinstance(src, Tensor):
            raise not_a_tensor("scatter_reduce", "src", src)
        return scattering_ops.scatter_reduce(
            self, dim, index, src, reduce, include_self=include_self
        )

    @numpy_keywords
    def scatter_reduce_(
        self: Any,
        dim: builtins.int,
        index: Tensor,
        src: Tensor,
        reduce: str,
        *,
        include_self: builtins.bool = True,
    ) -> Tensor:
        """The "sum", "prod", "mean", "amax" or "amin" of all that `scatter` would write to each place."""
        if not isinstance(index, Tensor):
            raise not_a_tensor("scatter_reduce_", "index", index)
        if not isinstance(src, Tensor):
            raise not_a_tensor("scatter_reduce_", "src", src)
        return update(
            scattering_ops.scatter_reduce, self, dim, index, src, reduce, include_self=include_self
        )

    @numpy_keywords
    def select(self: Any, dim: builtins.int, index: builtins.int) -> Tensor:
        """A view of one position along a dimension, without that dimension."""
        return slicing_ops.select(self, dim, index)

    @numpy_keywords
    def select_scatter(self: Any, src: Tensor, dim: builtins.int, index: builtins.int) -> Tensor:
        """A copy with `src` in place of what `select` shows."""
        if not isinstance(src, Tensor):
            raise not_a_tensor("select_scatter", "src", src)
        return view_copies_ops.select_scatter(self, src, dim, index)

    set_ = storages_ops.set_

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

    def signbit(self: Any) -> Tensor:
        """Which elements have a minus sign, as -0 does too."""
        return signs_ops.signbit(self)

    def sin(self: Any) -> Tensor:
        """The sine of angles in radians."""
        return trigonometry_ops.sin(self)

    def sin_(self: Any) -> Tensor:
        """The sine of angles in radians."""
        return trigonometry_ops.sin(self, out=InPlace(self))

    def sinc(self: Any) -> Tensor:
        """`sin(pi * input) / (pi * input)`, and 1 at zero."""
        return trigonometry_ops.sinc(self)

    def sinc_(self: Any) -> Tensor:
        """`sin(pi * input) / (pi * input)`, and 1 at zero."""
        return trigonometry_ops.sinc(self, out=InPlace(self))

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
    def slice_scatter(
        self: Any,
        src: Tensor,
        dim: builtins.int = 0,
        start: builtins.int | None = None,
        end: builtins.int | None = None,
        step: builtins.int = 1,
    ) -> Tensor:
        """A copy with `src` in place of the slice `start:end:step` along a dimension."""
        if not isinstance(src, Tensor):
            raise not_a_tensor("slice_scatter", "src", src)
        return view_copies_ops.slice_scatter(self, src, dim, start, end, step)

    slogdet = determinants_ops.slogdet

    @numpy_keywords
    def softmax(self: Any, dim: builtins.int, dtype: DType | None = None) -> Tensor:
        """The exponentials, scaled to add up to one along `dim`."""
        return softmax_ops.softmax(self, dim, dtype)

    @numpy_keywords
    def sort(
        self: Any,
        dim: builtins.int = -1,
        descending: builtins.bool = False,
        *,
        stable: builtins.bool | None = False,
    ) -> Any:
        """The values in order along a dimension, and where each came from. It is always stable."""
        return sorting_ops.sort(self, dim, descending, stable=stable)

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

    stft = spectrograms_ops.stft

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

    svd = singular_values_ops.svd

    swapaxes = views_ops.swapaxes

    def swapaxes_(self: Any, axis0: builtins.int, axis1: builtins.int) -> Tensor:
        """`transpose`, with NumPy's names."""
        return update_view(views_ops.swapaxes, self, axis0, axis1)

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

    def take(self: Any, index: Tensor) -> Tensor:
        """The elements at these positions of the flattened input, in the index's shape."""
        if not isinstance(index, Tensor):
            raise not_a_tensor("take", "index", index)
        return positions_ops.take(self, index)

    @numpy_keywords
    def take_along_dim(self: Any, indices: Tensor, dim: builtins.int | None = None) -> Tensor:
        """`gather`, with the other dimensions broadcast; without `dim`, from the flattened input."""
        if not isinstance(indices, Tensor):
            raise not_a_tensor("take_along_dim", "indices", indices)
        return positions_ops.take_along_dim(self, indices, dim)

    def tan(self: Any) -> Tensor:
        """The tangent of angles in radians."""
        return trigonometry_ops.tan(self)

    def tan_(self: Any) -> Tensor:
        """The tangent of angles in radians."""
        return trigonometry_ops.tan(self, out=InPlace(self))

    def tanh(self: Any) -> Tensor:
        """The hyperbolic tangent."""
        return trigonometry_ops.tanh(self)

    def tanh_(self: Any) -> Tensor:
        """The hyperbolic tangent."""
        return trigonometry_ops.tanh(self, out=InPlace(self))

    @numpy_keywords
    def tensor_split(
        self: Any,
        sections: builtins.int | Sequence[builtins.int] | Tensor | None = None,
        dim: builtins.int = 0,
        *,
        indices: Sequence[builtins.int] | None = None,
        tensor_indices_or_sections: Tensor | None = None,
    ) -> tuple[Tensor, ...]:
        """Views of exactly so many pieces, the longer ones first; or of the slices between indices."""
        return splitting_ops.tensor_split(
            self,
            sections,
            dim,
            indices=indices,
            tensor_indices_or_sections=tensor_indices_or_sections,
        )

    def tile(self: Any, *ints: Any, dims: Any = None) -> Tensor:
        """Like `repeat`, but leading dimensions that get no count are left as they are."""
        return repeating_ops.tile(self, spread_ints("tile", ints, dims))

    to = copying_ops.to

    tolist = inspection_ops.tolist

    @numpy_keywords
    def topk(
        self: Any,
        k: builtins.int,
        dim: builtins.int = -1,
        largest: builtins.bool = True,
        sorted: builtins.bool = True,
    ) -> Any:
        """The `k` largest or smallest values along a dimension, always in order, and their positions."""
        return sorting_ops.topk(self, k, dim, largest, sorted)

    trace = matrices_ops.trace

    transpose = views_ops.transpose

    def transpose_(self: Any, dim0: builtins.int, dim1: builtins.int) -> Tensor:
        """A view with two dimensions exchanged."""
        return update_view(views_ops.transpose, self, dim0, dim1)

    def triangular_solve(
        self: Any,
        A: Tensor,
        upper: builtins.bool = True,
        transpose: builtins.bool = False,
        unitriangular: builtins.bool = False,
    ) -> return_types.triangular_solve:
        """The X of `A @ X = input`, or of `A.mT @ X = input`, and a copy of `A`."""
        if not isinstance(A, Tensor):
            raise not_a_tensor("triangular_solve", "A", A)
        return triangular_systems_ops.triangular_solve(self, A, upper, transpose, unitriangular)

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

    def type(
        self: Any, dtype: Any = None, non_blocking: builtins.bool = False, **kwargs: Any
    ) -> Any:
        """The name of the tensor's type; or, given a type, its name or a dtype, the tensor as that."""
        return tensor_types_ops.as_type(self, dtype, non_blocking, **kwargs)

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

    def unfold(
        self: Any, dimension: builtins.int, size: builtins.int, step: builtins.int
    ) -> Tensor:
        """A view with a window at every `step` along a dimension, and their elements in a new last one."""
        return sliding_ops.sliding_windows(self, dimension, size, step)

    uniform_ = sampling_ops.uniform_

    @numpy_keywords
    def unique(
        self: Any,
        sorted: builtins.bool = True,
        return_inverse: builtins.bool = False,
        return_counts: builtins.bool = False,
        dim: builtins.int | None = None,
    ) -> Any:
        """The distinct elements, or slices along `dim`, always in ascending order."""
        return distinct_ops.unique(self, sorted, return_inverse, return_counts, dim)

    @numpy_keywords
    def unique_consecutive(
        self: Any,
        return_inverse: builtins.bool = False,
        return_counts: builtins.bool = False,
        dim: builtins.int | None = None,
    ) -> Any:
        """Like `unique`, but it only merges equal neighbours, and keeps their order."""
        return distinct_ops.unique_consecutive(self, return_inverse, return_counts, dim)

    @numpy_keywords
    def unsafe_chunk(self: Any, chunks: builtins.int, dim: builtins.int = 0) -> tuple[Tensor, ...]:
        """`chunk`, with pieces like those of `unsafe_split`."""
        return splitting_ops.unsafe_chunk(self, chunks, dim)

    @numpy_keywords
    def unsafe_split(
        self: Any, split_size: builtins.int, dim: builtins.int = 0
    ) -> tuple[Tensor, ...]:
        """Like `split`, but a write to a piece is allowed, and never reaches the input's history."""
        return splitting_ops.unsafe_split(self, split_size, dim)

    @numpy_keywords
    def unsafe_split_with_sizes(
        self: Any, split_sizes: Any, dim: builtins.int = 0
    ) -> tuple[Tensor, ...]:
        """`split_with_sizes`, with pieces like those of `unsafe_split`."""
        return splitting_ops.unsafe_split_with_sizes(
            self, as_ints("unsafe_split_with_sizes", split_sizes), dim
        )

    @numpy_keywords
    def unsqueeze(self: Any, dim: builtins.int) -> Tensor:
        """A view with a new dimension of size 1."""
        return reshaping_ops.unsqueeze(self, dim)

    @numpy_keywords
    def unsqueeze_(self: Any, dim: builtins.int) -> Tensor:
        """A view with a new dimension of size 1."""
        return update_view(reshaping_ops.unsqueeze, self, dim)

    untyped_storage = storages_ops.untyped_storage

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

    def vdot(self: Any, other: Tensor) -> Tensor:
        """The dot product of two vectors, with the first one conjugated."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("vdot", "other", other)
        return contractions_ops.vdot(self, other)

    view = reshaping_ops.view

    def view_as(self: Any, other: Tensor) -> Tensor:
        """A view with another tensor's shape."""
        if not isinstance(other, Tensor):
            raise not_a_tensor("view_as", "other", other)
        return reshaping_ops.view_as(self, other)

    vsplit = splitting_ops.vsplit

    def where(self: Any, condition: Tensor, other: Operand) -> Tensor:
        """The tensor where the condition holds, and `other` elsewhere."""
        if not isinstance(condition, Tensor):
            raise not_a_tensor("where", "condition", condition)
        return selection_ops.where_method(self, condition, other)

    def xlogy(self: Any, other: Operand) -> Tensor:
        """`input * log(other)`, and zero where `input` is zero, unless `other` is NaN."""
        return logarithms_ops.xlogy(self, other)

    def xlogy_(self: Any, other: Operand) -> Tensor:
        """`input * log(other)`, and zero where `input` is zero, unless `other` is NaN."""
        return logarithms_ops.xlogy(self, other, out=InPlace(self))

    zero_ = copying_ops.zero_


install(TensorMethods)
