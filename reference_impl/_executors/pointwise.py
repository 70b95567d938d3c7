"""Ops that compute each element by itself: promotion, broadcasting, fusing and in-place forms."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from reference_impl._core import dtypes, shapes, strides
from reference_impl._core.arrays import cast, copy_into, quietly, scalar_of
from reference_impl._core.devices import mixed_devices
from reference_impl._core.dtypes import DType, Kind
from reference_impl._core.promotion import NUMBER_KINDS, as_number, common_dtype, kind_of
from reference_impl._core.tensor import Operand, Tensor, wrap
from reference_impl._executors import writes
from reference_impl._executors.primitive import ArrayOp, owned, wait_for
from reference_impl._executors.writes import InPlace, Out
from reference_impl._graph.derivative import Formula, Rule, RuleNode
from reference_impl._graph.modes import MODE
from reference_impl._graph.writes import replace_history
from reference_impl.backends import formulas
from reference_impl.backends.contract import Backend
from reference_impl.backends.cpu.backlog import ready
from reference_impl.backends.kernels import Array
from reference_impl.backends.registry import HOST


class Promotion(Enum):
    """How the result's dtype follows from the operands' common dtype."""

    SAME = auto()
    TO_FLOAT = auto()  # integers and booleans become the default dtype
    TO_BOOL = auto()
    TO_REAL = auto()  # complex operands give a real result


@dataclass(frozen=True, slots=True)
class _Plan:
    """All that follows from the operands' types, dtypes and devices, and so is worked out once."""

    backend: Backend
    common: DType
    arithmetic: DType
    result: DType
    needs_conversion: bool
    fusable: bool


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
        widen_rules: bool,
    ) -> None:
        super().__init__(compute, rules)
        self.promotion = promotion
        self.refuses = refuses
        self.exact_scalars = exact_scalars
        self.widen_rules = widen_rules
        self._first_promoted = 1 if self.parameters[0] == "condition" else 0
        self._fused_rule = f"{self.name}_grad" if hasattr(formulas, f"{self.name}_grad") else None
        self._in_place_name = f"{self.name}_"
        self._plans: dict[tuple[Any, ...], _Plan] = {}

    def __call__(self, *operands: Operand, out: Out = None, **options: Any) -> Tensor:
        tensors: list[Tensor] = []
        types: tuple[Any, ...] = (dtypes._default,)
        tracked = False
        for operand in operands:
            if isinstance(operand, Tensor):
                tensors.append(operand)
                types += (operand.dtype, operand._backend, operand._buffer.ndim == 0)
                tracked = tracked or operand._requires_grad or operand.requires_grad
            elif type(operand) in NUMBER_KINDS:
                types += (type(operand),)
            else:
                return self(*self._with_plain_numbers(operands), out=out, **options)
        plan = self._plans.get(types)
        if plan is None:
            plan = self._plans[types] = self._plan(operands, tensors)
        if type(out) is InPlace:
            return self._overwrite(out.target, plan, operands, tensors, tracked, options)
        result = _wrap_like(self._compute(plan, operands, tensors, options), plan.backend, tensors)
        if tracked and plan.result._differentiable and MODE.recording:
            self.record(result, self.named(operands, options))
        return result if out is None else self._deliver(result, out, operands)

    def evaluate(self, rule: Rule, grad: Any, values: list[Any]) -> Any:
        if self._fused_rule and not MODE.recording:
            result = _fused(self._fused_rule, grad, values)
            if result is not None:
                return result
        if grad.dtype.itemsize == 2 and values and self.widen_rules:
            # Round once, not after each step of the rule.
            grad, *values = (_widened(value) for value in (grad, *values))
        return rule.formula(grad, *values)

    def _with_plain_numbers(self, operands: Sequence[Any]) -> list[Operand]:
        return [x if isinstance(x, Tensor) else as_number(self.name, x) for x in operands]

    def _plan(self, operands: Sequence[Operand], tensors: list[Tensor]) -> _Plan:
        backend = _common_backend(self.name, tensors)
        promoted = operands[self._first_promoted :]
        common = common_dtype(promoted)
        if self.promotion is Promotion.TO_FLOAT and common._kind < Kind.FLOAT:
            common = dtypes.get_default_dtype()
        if common._kind in self.refuses:
            raise NotImplementedError(f"{self.name} is not defined for {common}")
        arithmetic = dtypes.widened(common)
        results = {Promotion.TO_BOOL: dtypes.bool, Promotion.TO_REAL: common.to_real()}
        result = results.get(self.promotion, common)
        alike = common is arithmetic and all(tensor._backend is backend for tensor in tensors)
        alike = alike and all(isinstance(x, Tensor) and x.dtype is common for x in promoted)
        fusable = bool(tensors) and result.is_floating_point and hasattr(formulas, self.name)
        return _Plan(
            backend,
            common,
            arithmetic,
            result,
            needs_conversion=not alike,
            fusable=fusable and result is common and not self._first_promoted,
        )

    def _compute(
        self,
        plan: _Plan,
        operands: Sequence[Operand],
        tensors: list[Tensor],
        options: Mapping[str, Any],
        out: Array | None = None,
    ) -> Array:
        """The result's array: a new one, or `out` itself if a fused kernel could write there."""
        backend, result = plan.backend, None
        if plan.needs_conversion:
            arrays, values = self._converted(plan, operands)
        else:
            arrays = values = [tensor._buffer for tensor in tensors]
        try:
            if plan.fusable:
                result = backend.kernels.queued.pointwise(
                    self.name, [*values, *options.values()], out
                )
            if not (fused := result is not None):
                wait_for(tensors)
                library = backend if self.wants_backend else backend.xp
                result = backend.xp.asarray(quietly(self.compute, library, *arrays, **options))
                result = owned(backend, result, tensors)
        except ValueError:  # the array library checks the shapes; this only words its refusal
            shapes.broadcast(self.name, *(tensor._buffer.shape for tensor in tensors))
            raise
        return (
            result
            if fused and plan.result is plan.arithmetic
            else cast(backend.xp, ready(result), plan.result)
        )

    def _converted(self, plan: _Plan, operands: Sequence[Operand]) -> tuple[list[Array], list[Any]]:
        """The operands in the dtype of the arithmetic: for the formula, and for a fused kernel."""
        arrays, values = [], []
        for position, operand in enumerate(operands):
            exact = self.exact_scalars and position == 1
            if not isinstance(operand, Tensor):
                if plan.common is not plan.arithmetic and not exact:
                    operand = float(scalar_of(operand, plan.common))
                array = scalar_of(operand, plan.arithmetic)
                value = float(array) if plan.fusable else array
            elif position < self._first_promoted:
                array = value = _array_on(plan.backend, operand)
            else:
                array = value = _promoted(plan, operand, exact)
            arrays.append(array)
            values.append(value)
        return arrays, values

    def _deliver(self, result: Tensor, out: Any, operands: Sequence[Operand]) -> Tensor:
        for operand in operands:
            if isinstance(operand, Tensor) and isinstance(out, Tensor):
                writes.check_partial_overlap(self.name, out, operand)
        if isinstance(out, Tensor) and not any(isinstance(x, Tensor) for x in operands):
            result = result.to(out.device)  # numbers belong to no device
        # As in torch, a unary op that keeps its operand's dtype wants that very dtype in `out`.
        casting = len(operands) > 1 or self.promotion is not Promotion.SAME
        return writes.write_out(self.name, result, out, casting)

    def _overwrite(
        self,
        target: Tensor,
        plan: _Plan,
        operands: Sequence[Operand],
        tensors: list[Tensor],
        tracked: bool,
        options: Mapping[str, Any],
    ) -> Tensor:
        op = self._in_place_name
        overlapping = _check_overwrite(op, target, plan, tensors)
        recorded = writes.begin_write(op, target, tracked) and bool(self.rules)
        node = self._node_before_write(target, operands, options) if recorded else None
        direct = target._buffer if target.dtype is plan.arithmetic and not overlapping else None
        array = self._compute(plan, operands, tensors, options, direct)
        if array is not target._buffer:
            copy_into(plan.backend, target._array, ready(array))
        writes.end_write(target)
        if node is not None:
            node.finish([target])
            replace_history(target, (node, 0))
        return target

    def _node_before_write(
        self, target: Tensor, operands: Sequence[Operand], options: Mapping[str, Any]
    ) -> RuleNode:
        values = self.named(operands, options)
        if not self.used.isdisjoint(values):
            doomed = [name for name, value in values.items() if value is target]
            if not self.used.isdisjoint(doomed):
                values.update(dict.fromkeys(doomed, target.clone()))
        return RuleNode(self, values)


def _common_backend(op: str, tensors: list[Tensor]) -> Backend:
    """A 0-d tensor on the host may join tensors on any device."""
    placed = [t._backend for t in tensors if t._backend is not HOST or t._buffer.ndim]
    for backend in placed:
        if backend is not placed[0]:
            raise mixed_devices(op, placed[0], backend)
    return placed[0] if placed else HOST


def _check_overwrite(op: str, target: Tensor, plan: _Plan, tensors: list[Tensor]) -> bool:
    """Refuse a result that `target` cannot take, and say whether another operand overlaps it."""
    if plan.backend is not target._backend:
        raise mixed_devices(op, target._backend, plan.backend)
    shape, overlapping = target._buffer.shape, False
    for tensor in tensors:
        if tensor is target:
            continue
        if tensor._buffer.shape != shape:
            shape = shapes.broadcast(op, shape, tensor._buffer.shape)
        if writes.overlaps(tensor, target):
            writes.check_partial_overlap(op, target, tensor)
            overlapping = True
    writes.check_fits(op, target, shape, plan.result)
    return overlapping


def _array_on(backend: Backend, tensor: Tensor) -> Array:
    return tensor._array if tensor._backend is backend else backend.from_host(tensor._array)


def _promoted(plan: _Plan, tensor: Tensor, exact: bool) -> Array:
    if tensor.dtype is plan.common is plan.arithmetic and tensor._backend is plan.backend:
        return tensor._buffer
    array = _array_on(plan.backend, tensor)
    if array.ndim or not exact:
        array = cast(plan.backend.xp, array, plan.common)
    return cast(plan.backend.xp, array, plan.arithmetic)


def _wrap_like(array: Array, backend: Backend, tensors: list[Tensor]) -> Tensor:
    result = wrap(array, backend)
    for tensor in tensors:
        if tensor._strides is not None and tensor._strides is not result._strides:
            geometries = tuple([(t._buffer.shape, t._stride()) for t in tensors])
            return result._promise(strides.following(array.shape, geometries))
    return result


def _fused(formula: str, grad: Tensor, values: list[Any]) -> Tensor | None:
    """A fused kernel's result, unrecorded, for tensors of one dtype and device and numbers."""
    dtype, backend = grad.dtype, grad._backend
    tensors, operands = [grad], [grad._buffer]
    for value in values:
        if isinstance(value, Tensor):
            if value.dtype is not dtype or value._backend is not backend:
                return None
            tensors.append(value)
            value = value._buffer
        operands.append(value)
    array = backend.kernels.queued.pointwise(formula, operands) if dtype.is_floating_point else None
    return None if array is None else _wrap_like(array, backend, tensors)


def _widened(value: Any) -> Any:
    return value.to(dtypes.widened(value.dtype)) if isinstance(value, Tensor) else value


def pointwise(
    promotion: Promotion = Promotion.SAME,
    refuses: Collection[Kind] = (),
    exact_scalars: bool = False,
    widen_rules: bool = True,
    **rules: Formula,
) -> Callable[[Formula], Pointwise]:
    """Decorates a formula on arrays, with a gradient rule for each differentiable operand.

    The formula gets operands of one dtype, in which 16-bit floats are float32, and numbers as
    NumPy scalars; only a first operand named `condition` stays as it is. Rules get the operands as
    they were given. `refuses` lists the kinds of common dtype that the op is not defined for. With
    `exact_scalars`, a second operand that is a number or a 0-d tensor is not rounded to a 16-bit
    common dtype first. Rules get 16-bit floats as float32 too, unless `widen_rules` is off, which
    suits those that compare or round.
    """
    return lambda compute: Pointwise(compute, rules, promotion, refuses, exact_scalars, widen_rules)


def no_slope(grad: Tensor) -> Tensor:
    """The gradient rule of a step function: zero, even under an infinite gradient."""
    return grad.new_zeros(grad.shape)


def row_major(result: Tensor, out: Out) -> Tensor:
    """For an op whose new results do not follow their operands' order of dimensions."""
    return result._promise(strides.contiguous(result._buffer.shape)) if out is None else result


def refuse_kind(op: str, kind: Kind, *operands: Operand) -> None:
    """Refuse operands on which the op has no meaning, as opposed to no implementation."""
    for operand in operands:
        if kind_of(operand) is kind:
            raise RuntimeError(f"{op} has no meaning for {kind.name.lower()} operands")


def require_one_tensor(op: str, input: Operand, other: Operand) -> None:
    """Refuse two numbers, for an op in which either one may be a number."""
    if not (isinstance(input, Tensor) or isinstance(other, Tensor)):
        raise TypeError(f"{op}: expected at least one Tensor, but got {input!r} and {other!r}")


def require_out_dtype(op: str, out: Out, dtype: DType) -> None:
    """Refuse an `out` of another dtype, for an op that converts none of its results."""
    if isinstance(out, Tensor) and out.dtype is not dtype:
        raise RuntimeError(f"{op}: a result of {dtype} cannot go to an out of {out.dtype}")
