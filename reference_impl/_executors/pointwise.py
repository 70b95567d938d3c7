"""Ops that compute each element by itself: promotion, broadcasting, fusing and in-place forms."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from reference_impl._core import dtypes, shapes, strides
from reference_impl._core.arrays import cast, copy_into, quietly, scalar_of
from reference_impl._core.devices import mixed_devices
from reference_impl._core.dtypes import DType, Kind
from reference_impl._core.promotion import NUMBER_KINDS, as_number, common_dtype
from reference_impl._core.tensor import Operand, Tensor, wrap
from reference_impl._executors import writes
from reference_impl._executors.primitive import ArrayOp, owned
from reference_impl._executors.writes import InPlace, Out
from reference_impl._graph.derivative import Formula, Rule, RuleNode
from reference_impl._graph.modes import MODE
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array
from reference_impl.backends.registry import HOST


class Promotion(Enum):
    """How the result's dtype follows from the operands' common dtype."""

    SAME = auto()
    TO_FLOAT = auto()  # integers and booleans become the default dtype
    TO_BOOL = auto()
    TO_REAL = auto()  # complex operands give a real result


class _Plan(NamedTuple):
    """The dtypes of one kind of call."""

    common: DType
    arithmetic: DType
    result: DType


class _Call:
    """One call's operands, sorted out."""

    __slots__ = ("backend", "operands", "plan", "tensors", "tracked")
    backend: Backend
    operands: list[Operand]
    plan: _Plan
    tensors: list[Tensor]
    tracked: bool


class Pointwise(ArrayOp):
    """Called with tensors and numbers by position, and any other options by keyword.

    The back end's fused formula of the same name is tried first. For an op with one rule, so is
    `NAME_grad` in the backward pass, with the rule's own arguments.
    """

    def __init__(
        self,
        compute: Formula,
        rules: Mapping[str, Formula],
        promotion: Promotion,
        refuses: Collection[Kind],
        exact_scalars: bool,
    ) -> None:
        super().__init__(compute, rules)
        self.promotion = promotion
        self.refuses = refuses
        self.exact_scalars = exact_scalars
        self.has_condition = self.parameters[0] == "condition"
        self._plans: dict[tuple[Any, ...], _Plan] = {}

    def __call__(self, *operands: Operand, out: Out = None, **options: Any) -> Tensor:
        call = self._prepare(operands)
        if isinstance(out, InPlace):
            return self._overwrite(out.target, call, options)
        array = self._compute(call, options)
        result = _wrap_like(owned(call.backend, array, call.tensors), call.backend, call.tensors)
        if call.tracked and MODE.recording:
            self.record(result, self.named(call.operands, options))
        if out is None:
            return result
        for tensor in call.tensors if isinstance(out, Tensor) else ():
            writes.check_partial_overlap(self.name, out, tensor)
        return writes.write_out(self.name, result, out, casting=True)

    def evaluate(self, rule: Rule, grad: Any, values: list[Any]) -> Any:
        if len(self.rules) == 1 and not MODE.recording:
            result = _fused(f"{self.name}_grad", [grad, *values])
            if result is not None:
                return result
        if grad.dtype.itemsize == 2 and values:  # round once, not after each step of the rule
            grad, *values = (_widened(value) for value in (grad, *values))
        return rule.formula(grad, *values)

    def _prepare(self, operands: Sequence[Operand]) -> _Call:
        call = _Call()
        call.operands = list(operands)
        tensors = call.tensors = []
        backend, tracked = HOST, False
        key: list[Any] = [dtypes._default]
        for index, operand in enumerate(operands):
            if isinstance(operand, Tensor):
                tensors.append(operand)
                key.append(operand.dtype if operand._array.ndim else (operand.dtype,))
                tracked = tracked or operand.requires_grad
                if operand._backend is not HOST:
                    backend = operand._backend
            else:
                if type(operand) not in NUMBER_KINDS:
                    operand = call.operands[index] = as_number(self.name, operand)
                key.append(type(operand))
        plan = self._plans.get(tuple(key))
        if plan is None:
            plan = self._plans[tuple(key)] = self._plan(call.operands)
        call.backend, call.tracked, call.plan = backend, tracked, plan
        return call

    def _plan(self, operands: Sequence[Operand]) -> _Plan:
        common = common_dtype(operands[self.has_condition :])
        if self.promotion is Promotion.TO_FLOAT and common._kind < Kind.FLOAT:
            common = dtypes.get_default_dtype()
        if common._kind in self.refuses:
            raise NotImplementedError(f"{self.name} is not defined for {common}")
        results = {Promotion.TO_BOOL: dtypes.bool, Promotion.TO_REAL: common.to_real()}
        return _Plan(common, dtypes.widened(common), results.get(self.promotion, common))

    def _compute(self, call: _Call, options: Mapping[str, Any], out: Array | None = None) -> Array:
        """The result's array: `out` itself, if a fused kernel could write there."""
        backend, plan = call.backend, call.plan
        arrays = [self._convert(operand, call) for operand in call.operands[self.has_condition :]]
        if self.has_condition:
            arrays.insert(0, _array_on(backend, self.name, call.tensors[0]))
        if len(call.tensors) > 1 and len({t._array.shape for t in call.tensors}) > 1:
            shapes.broadcast(self.name, *(tensor._array.shape for tensor in call.tensors))
        result = None
        if plan.common.is_floating_point and plan.result is plan.common and call.tensors:
            given = zip(call.operands, arrays, strict=True)
            values = [a if isinstance(operand, Tensor) else float(a) for operand, a in given]
            direct = out if out is not None and out.dtype == plan.arithmetic._numpy else None
            result = backend.kernels.pointwise(self.name, [*values, *options.values()], direct)
        if result is None:
            library = backend if self.wants_backend else backend.xp
            result = backend.xp.asarray(quietly(self.compute, library, *arrays, **options))
        return cast(backend.xp, result, plan.result)

    def _convert(self, operand: Operand, call: _Call) -> Array:
        """An operand as an array, or NumPy scalar, of the dtype that arithmetic is done in."""
        common, arithmetic, _ = call.plan
        if not isinstance(operand, Tensor):
            if common is not arithmetic and not self.exact_scalars:
                operand = float(scalar_of(operand, common))
            return scalar_of(operand, arithmetic)
        array, backend = _array_on(call.backend, self.name, operand), call.backend
        if operand.dtype is arithmetic is common:
            return array
        if array.ndim or not self.exact_scalars:
            array = cast(backend.xp, array, common)
        return cast(backend.xp, array, arithmetic)

    def _overwrite(self, target: Tensor, call: _Call, options: Mapping[str, Any]) -> Tensor:
        op = f"{self.name}_"
        if call.backend is not target._backend:
            raise mixed_devices(op, target._backend, call.backend)
        shape = shapes.broadcast(op, *{tensor._array.shape for tensor in call.tensors})
        writes.check_fits(op, target, shape, call.plan.result)
        overlapping = [t for t in call.tensors if t is not target and writes.overlaps(t, target)]
        for tensor in overlapping:
            writes.check_partial_overlap(op, target, tensor)
        recorded = writes.begin_write(op, target, call.tracked)
        node = self._node_before_write(target, call, options) if recorded else None
        array = self._compute(call, options, None if overlapping else target._array)
        if array is not target._array:
            copy_into(call.backend, target._array, owned(call.backend, array, call.tensors))
        writes.end_write(target, node)
        return target

    def _node_before_write(
        self, target: Tensor, call: _Call, options: Mapping[str, Any]
    ) -> RuleNode:
        values = self.named(call.operands, options)
        doomed = [name for name, value in values.items() if value is target]
        if any(name in rule.uses for rule in self.rules for name in doomed):
            values.update(dict.fromkeys(doomed, target.clone()))
        return RuleNode(self, values)


def _array_on(backend: Backend, op: str, tensor: Tensor) -> Array:
    """A 0-d tensor on the host may join tensors on any device."""
    if tensor._backend is backend:
        return tensor._array
    if tensor._backend is not HOST or tensor._array.ndim:
        raise mixed_devices(op, backend, tensor._backend)
    return backend.from_host(tensor._array)


def _wrap_like(array: Array, backend: Backend, tensors: list[Tensor]) -> Tensor:
    result = wrap(array, backend)
    for tensor in tensors:
        if tensor._strides is not None:
            geometries = tuple([(t._array.shape, t._stride()) for t in tensors])
            return result._promise(strides.following(array.shape, geometries))
    return result


def _fused(formula: str, values: list[Any]) -> Tensor | None:
    """A fused kernel's result, unrecorded, for tensors of one dtype and device and numbers."""
    tensors = [value for value in values if isinstance(value, Tensor)]
    dtype, backend = tensors[0].dtype, tensors[0]._backend
    if any(tensor.dtype is not dtype or tensor._backend is not backend for tensor in tensors):
        return None
    operands = [value._array if isinstance(value, Tensor) else value for value in values]
    array = backend.kernels.pointwise(formula, operands) if dtype.is_floating_point else None
    return None if array is None else _wrap_like(array, backend, tensors)


def _widened(value: Any) -> Any:
    return value.to(dtypes.widened(value.dtype)) if isinstance(value, Tensor) else value


def pointwise(
    promotion: Promotion = Promotion.SAME,
    refuses: Collection[Kind] = (),
    exact_scalars: bool = False,
    **rules: Formula,
) -> Callable[[Formula], Pointwise]:
    """Decorates a formula on arrays, with a gradient rule for each differentiable operand.

    The formula gets operands of one dtype, in which 16-bit floats are float32, and numbers as
    NumPy scalars. Rules get the operands as they were given. `refuses` lists the kinds of common
    dtype that the op is not defined for. With `exact_scalars`, a number or 0-d tensor is not
    rounded to a 16-bit common dtype first.
    """
    return lambda compute: Pointwise(compute, rules, promotion, refuses, exact_scalars)
