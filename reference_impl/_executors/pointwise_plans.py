"""What a pointwise call's operands settle before any arithmetic: dtypes, device and layout."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any

from reference_impl._core import dtypes, shapes, strides
from reference_impl._core.arrays import cast, scalar_of
from reference_impl._core.devices import mixed_devices
from reference_impl._core.dtypes import DType, Kind
from reference_impl._core.promotion import common_dtype
from reference_impl._core.tensor import Operand, Tensor
from reference_impl._executors.operands import refuse_kind
from reference_impl.backends import formulas
from reference_impl.backends.contract import Backend
from reference_impl.backends.cpu.table.base import FEWEST_ELEMENTS
from reference_impl.backends.kernels import Array, Shape
from reference_impl.backends.registry import HOST


class Promotion(Enum):
    """How the result's dtype follows from the operands' common dtype."""

    SAME = auto()
    TO_FLOAT = auto()  # integers and booleans become the default dtype
    TO_BOOL = auto()
    TO_REAL = auto()  # complex operands give a real result
    TO_COMPLEX = auto()


@dataclass(frozen=True, slots=True)
class Plan:
    """All that follows from the operands' types, dtypes, devices, shapes and strides."""

    backend: Backend
    common: DType
    arithmetic: DType
    result: DType
    shape: Shape
    strides: Shape | None
    """Those of a new result, unless it is row-major."""
    tensors_fit: bool
    """Whether the tensors have the device and the dtype of the arithmetic already."""
    numbers: tuple[int, ...]
    """The positions of the operands that are numbers."""
    to_scalar: Callable[[Any], Any]
    kernel: str | None
    """The method of the back end's kernels that may take the call."""


@dataclass(frozen=True)
class Typing:
    """How an op takes its operands. `pointwise` explains the fields."""

    name: str
    promotion: Promotion
    refuses: Collection[Kind]
    meaningless: Kind | None
    exact_scalars: bool
    first_promoted: int
    """One if the first operand is a condition, which stays as it is."""

    def plan(self, operands: Sequence[Operand]) -> Plan:
        """The plan for all calls whose operands are like these."""
        if self.meaningless is not None:
            refuse_kind(self.name, self.meaningless, *operands)
        tensors = tensors_of(operands)
        backend = _common_backend(self.name, tensors)
        promoted = operands[self.first_promoted :]
        common = common_dtype(promoted)
        if self.promotion is Promotion.TO_FLOAT and common._kind < Kind.FLOAT:
            common = dtypes.get_default_dtype()
        if common._kind in self.refuses:
            raise NotImplementedError(f"{self.name} is not defined for {common}")
        arithmetic = dtypes.widened(common)
        results = {
            Promotion.TO_BOOL: dtypes.bool,
            Promotion.TO_REAL: common.to_real(),
            Promotion.TO_COMPLEX: common.to_complex(),
        }
        shape = shapes.broadcast(self.name, *[tensor._buffer.shape for tensor in tensors])
        fit = common is arithmetic and all(tensor._backend is backend for tensor in tensors)
        is_worth_a_kernel = backend is not HOST or math.prod(shape) >= FEWEST_ELEMENTS
        return Plan(
            backend,
            common,
            arithmetic,
            result=results.get(self.promotion, common),
            shape=shape,
            strides=strides_following(shape, tensors),
            tensors_fit=fit and all(tensor.dtype is common for tensor in tensors_of(promoted)),
            numbers=tuple(at for at, x in enumerate(operands) if not isinstance(x, Tensor)),
            to_scalar=_scalar_maker(arithmetic),
            kernel=self._kernel_for(operands, common) if is_worth_a_kernel else None,
        )

    def converted(self, plan: Plan, operands: Sequence[Operand]) -> list[Any]:
        """The operands on the plan's device, in the dtype of the arithmetic."""
        values = []
        for position, operand in enumerate(operands):
            exact = self.exact_scalars and position == 1
            if not isinstance(operand, Tensor):
                if plan.common is not plan.arithmetic and not exact:
                    operand = float(scalar_of(operand, plan.common))
                values.append(scalar_of(operand, plan.arithmetic))
            elif position < self.first_promoted:
                values.append(_array_on(plan.backend, operand))
            else:
                values.append(_promoted(plan, operand, exact))
        return values

    def _kernel_for(self, operands: Sequence[Any], common: DType) -> str | None:
        has_floats = common.is_floating_point and tensors_of(operands[self.first_promoted :])
        if not (has_floats and hasattr(formulas, self.name)):
            return None
        if self.first_promoted:
            return "pointwise_with_bools" if operands[0].dtype is dtypes.bool else None
        return "pointwise_with_bools" if self.promotion is Promotion.TO_BOOL else "pointwise"


def tensors_of(operands: Sequence[Operand]) -> list[Tensor]:
    return [operand for operand in operands if isinstance(operand, Tensor)]


def _scalar_maker(dtype: DType) -> Callable[[Any], Any]:
    """What turns a number into a NumPy scalar, in a quiet context."""
    return dtype._numpy.type if dtype.is_floating_point else partial(scalar_of, dtype=dtype)


def _common_backend(op: str, tensors: list[Tensor]) -> Backend:
    """A 0-d tensor on the host may join tensors on any device."""
    placed = [t._backend for t in tensors if t._backend is not HOST or t._buffer.ndim]
    for backend in placed:
        if backend is not placed[0]:
            raise mixed_devices(op, placed[0], backend)
    return placed[0] if placed else HOST


def _array_on(backend: Backend, tensor: Tensor) -> Array:
    return tensor._array if tensor._backend is backend else backend.from_host(tensor._array)


def _promoted(plan: Plan, tensor: Tensor, exact: bool) -> Array:
    if tensor.dtype is plan.common is plan.arithmetic and tensor._backend is plan.backend:
        return tensor._buffer
    array = _array_on(plan.backend, tensor)
    if array.ndim or not exact:
        array = cast(plan.backend.xp, array, plan.common)
    return cast(plan.backend.xp, array, plan.arithmetic)


def strides_following(shape: Shape, tensors: list[Tensor]) -> Shape | None:
    """The strides of a result of these operands, or None if they are row-major."""
    row_major = strides.contiguous(shape)
    for tensor in tensors:
        if tensor._strides is not None and tensor._strides != row_major:
            geometries = tuple([(t._buffer.shape, t._stride()) for t in tensors])
            return strides.following(shape, geometries)
    return None
