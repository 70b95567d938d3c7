"""Ops that compute each element by itself: promotion, broadcasting, fusing and in-place forms.

Note [Shortcuts]
On small tensors, finding a call's plan takes longer than its arithmetic. So once a full call has
shown that an op takes some dtype as it is, and gives a new array of the right dtype for it, calls
on small, row-major, untracked host tensors of that dtype and of one shape go straight to NumPy.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

from numpy import ndarray

from reference_impl._core import dtypes, strides
from reference_impl._core.arrays import cast, queue_copy, quiet_context
from reference_impl._core.devices import mixed_devices
from reference_impl._core.dtypes import DType, Kind
from reference_impl._core.promotion import NUMBER_KINDS, as_number
from reference_impl._core.tensor import Operand, Tensor, bare, wrap
from reference_impl._executors import writes
from reference_impl._executors.pointwise_plans import (
    Plan,
    Promotion,
    Typing,
    strides_following,
    tensors_of,
)
from reference_impl._executors.primitive import ArrayOp, owned
from reference_impl._executors.writes import InPlace, Out
from reference_impl._graph.derivative import Formula, Rule, RuleNode
from reference_impl._graph.modes import MODE
from reference_impl.backends import formulas
from reference_impl.backends.cpu.backlog import busy, ready
from reference_impl.backends.cpu.table.base import FEWEST_ELEMENTS
from reference_impl.backends.kernels import Array
from reference_impl.backends.registry import HOST

NOT_FLOAT = (Kind.BOOL, Kind.INTEGER, Kind.COMPLEX)
NOT_INTEGER = (Kind.BOOL, Kind.FLOAT, Kind.COMPLEX)

_MOST_PLANS = 1024  # for each op


class Pointwise(ArrayOp):
    """Its `call` takes tensors and numbers by position, and any other options by keyword.

    The back end's fused formula of the same name is tried first. In the backward pass, so is
    `NAME_grad` for the rule of `input`, and `NAME_grad_for_OPERAND` for that of another.
    """

    def __init__(
        self,
        compute: Formula,
        rules: Mapping[str, Formula],
        typing: Typing,
        widen_rules: bool,
    ) -> None:
        super().__init__(compute, rules)
        self._typing = typing
        self.widen_rules = widen_rules
        fused: dict[tuple[str, ...], str] = {
            (name,): f"{self.name}_grad_for_{name}" for name in rules
        }
        fused["input",] = f"{self.name}_grad"
        self._fused_rules = {key: name for key, name in fused.items() if hasattr(formulas, name)}
        self._in_place_name = f"{self.name}_"
        self._plans: dict[tuple[Any, ...], Plan] = {}
        self._direct: dict[DType, DType] = {}

    def entry(self) -> Callable[..., Tensor]:
        """`call`, behind a shortcut if the op has one or two parameters. See Note [Shortcuts]."""
        call, compute, direct = self.call, self.compute, self._direct
        library = HOST if self.wants_backend else HOST.xp

        def unary(input: Any, *, out: Out = None) -> Tensor:
            if out is None and (dtype := _direct_result(input, direct)):
                array = quiet_context().run(compute, library, input._buffer)
                return bare(Tensor, array, dtype, HOST)
            return call(input, out=out)

        def binary(input: Any, other: Any, *, out: Out = None) -> Tensor:
            if (
                out is None
                and (dtype := _direct_result(other, direct))
                and _direct_result(input, direct)
                and input.dtype is other.dtype
                and input._buffer.shape == other._buffer.shape
            ):
                array = quiet_context().run(compute, library, input._buffer, other._buffer)
                return bare(Tensor, array, dtype, HOST)
            return call(input, other, out=out)

        hints = inspect.get_annotations(compute)
        takes_options = any(hints.get(name) != "Array" for name in self.parameters)
        shortcuts: dict[int, Callable[..., Tensor]] = {1: unary, 2: binary}
        return call if takes_options else shortcuts.get(len(self.parameters), call)

    def call(self, *operands: Operand, out: Out = None, **options: Any) -> Tensor:
        values: list[Any] = []
        signature: tuple[Any, ...] = (dtypes._default,)
        tracked = False
        for operand in operands:
            if isinstance(operand, Tensor):
                array = operand._buffer
                values.append(array)
                signature += (operand.dtype, operand._backend, array.shape, operand._strides)
                if operand._requires_grad or (operand._base is not None and operand.requires_grad):
                    tracked = True
            elif type(operand) in NUMBER_KINDS:
                values.append(operand)
                signature += (type(operand),)
            else:
                return self.call(*self._with_plain_numbers(operands), out=out, **options)
        plan = self._plans.get(signature) or self._new_plan(signature, operands)
        if out is not None and type(out) is InPlace:
            return self._overwrite(out.target, plan, operands, values, tracked, options)
        result = wrap(self._compute(plan, operands, values, options, None), plan.backend)
        if plan.strides is not None:
            result._promise(plan.strides)
        if tracked and plan.result._differentiable and MODE.recording:
            self.record(result, self.named(operands, options))
        return result if out is None else self._deliver(result, out, operands)

    def evaluate(self, rule: Rule, grad: Any, values: list[Any]) -> Any:
        formula = self._fused_rules.get(rule.arguments)
        if formula and not MODE.recording:
            result = fused_formula(formula, grad, values)
            if result is not None:
                return result
        if grad.dtype.itemsize == 2 and values and self.widen_rules:
            # Round once, not after each step of the rule.
            grad, *values = (_widened(value) for value in (grad, *values))
        return rule.formula(grad, *values)

    def _with_plain_numbers(self, operands: Sequence[Any]) -> list[Operand]:
        return [x if isinstance(x, Tensor) else as_number(self.name, x) for x in operands]

    def _new_plan(self, signature: tuple[Any, ...], operands: Sequence[Operand]) -> Plan:
        if len(self._plans) >= _MOST_PLANS:
            self._plans.clear()
        plan = self._plans[signature] = self._typing.plan(operands)
        return plan

    def _compute(
        self,
        plan: Plan,
        operands: Sequence[Operand],
        values: list[Any],
        options: Mapping[str, Any],
        out: Array | None,
    ) -> Array:
        """The result's array: a new one, or `out` itself if a fused kernel could write there."""
        backend = plan.backend
        if not plan.tensors_fit:
            values = self._typing.converted(plan, operands)
        elif plan.numbers:
            for position in plan.numbers:
                values[position] = quiet_context().run(plan.to_scalar, values[position])
        if plan.kernel:
            arguments = [*values, *options.values()]
            for position in plan.numbers:
                arguments[position] = float(values[position])
            array = getattr(backend.kernels.queued, plan.kernel)(self.name, arguments, out)
            if array is not None:
                is_wide = plan.common is not plan.arithmetic
                return cast(backend.xp, ready(array), plan.result) if is_wide else array
        if busy:
            for value in values:
                ready(value)
        library = backend if self.wants_backend else backend.xp
        array = quiet_context().run(self.compute, library, *values, **options)
        is_new = type(array) is ndarray and array.base is None and array is not values[0]
        if is_new and array.dtype is plan.result._numpy:
            if plan.tensors_fit and not plan.numbers:
                self._direct[plan.common] = plan.result
            return array
        array = owned(backend, backend.xp.asarray(array), tensors_of(operands))
        return cast(backend.xp, array, plan.result)

    def _deliver(self, result: Tensor, out: Any, operands: Sequence[Operand]) -> Tensor:
        for operand in operands:
            if isinstance(operand, Tensor) and isinstance(out, Tensor):
                writes.check_partial_overlap(self.name, out, operand)
        if isinstance(out, Tensor) and not any(isinstance(x, Tensor) for x in operands):
            result = result.to(out.device)  # numbers belong to no device
        # As in torch, a unary op that keeps its operand's dtype wants that very dtype in `out`.
        casting = len(operands) > 1 or self._typing.promotion is not Promotion.SAME
        return writes.write_out(self.name, result, out, casting)

    def _overwrite(
        self,
        target: Tensor,
        plan: Plan,
        operands: Sequence[Operand],
        values: list[Any],
        tracked: bool,
        options: Mapping[str, Any],
    ) -> Tensor:
        op = self._in_place_name
        overlapping = _check_overwrite(op, target, plan, operands)
        node, moves = None, False
        if writes.begin_write(op, target, tracked) and self.rules:
            named = self.named(operands, options)
            if not self.used.isdisjoint(named):
                moves = self._save_old_values(target, plan, named)
            node = RuleNode(self, named)
        is_direct = target.dtype is plan.arithmetic is plan.result and not (overlapping or moves)
        array = self._compute(
            plan, operands, values, options, target._buffer if is_direct else None
        )
        if moves:
            steps = target._stride()
            target._buffer, target._twin = array, None
            target._promise(steps)
        elif array is not target._buffer:
            queue_copy(plan.backend, target._buffer, array)
        writes.end_write(target, node)
        return target

    def _save_old_values(self, target: Tensor, plan: Plan, named: dict[str, Any]) -> bool:
        """Put another tensor in the place of `target`, if rules need the values that it loses.

        Returns whether that took over the array, which spares a copy. `target` must then move to a
        new one, as nobody can tell while it is the array's only owner.
        """
        doomed = [name for name, value in named.items() if value is target]
        if self.used.isdisjoint(doomed):
            return False
        is_private = target._memory is None and plan.backend is HOST  # a replay keeps addresses
        if moves := is_private and target._node is not None and target.dtype is plan.result:
            old = wrap(target._buffer, HOST)._promise(target._stride())
            old._set_history(target._node, target._output_index)
        else:
            old = target.clone()
        named.update(dict.fromkeys(doomed, old))
        return moves


def _direct_result(operand: Any, direct: Mapping[DType, DType]) -> DType | None:
    """The result's dtype, unless this operand rules out the shortcut."""
    is_plain = (
        isinstance(operand, Tensor)
        and operand._strides is None
        and operand._backend is HOST
        and not (operand._requires_grad or (operand._base is not None and operand.requires_grad))
        and 1 < operand._buffer.size < FEWEST_ELEMENTS
        and not busy
    )
    return direct.get(operand.dtype) if is_plain else None


def _check_overwrite(op: str, target: Tensor, plan: Plan, operands: Sequence[Operand]) -> bool:
    """Refuse a result that `target` cannot take, and say whether another operand overlaps it."""
    if plan.backend is not target._backend:
        raise mixed_devices(op, target._backend, plan.backend)
    overlapping = False
    for operand in operands:
        if (
            operand is not target
            and isinstance(operand, Tensor)
            and writes.overlaps(operand, target)
        ):
            writes.check_partial_overlap(op, target, operand)
            overlapping = True
    writes.check_fits(op, target, plan.shape, plan.result)
    return overlapping


def fused_formula(formula: str, grad: Tensor, values: list[Any]) -> Tensor | None:
    """A fused kernel's result, unrecorded, for tensors of one dtype and device and numbers."""
    dtype, backend = grad.dtype, grad._backend
    if not dtype.is_floating_point:
        return None
    tensors, operands = [grad], [grad._buffer]
    for value in values:
        if not isinstance(value, Tensor):
            operands.append(float(value))
        elif value.dtype is dtype and value._backend is backend:
            tensors.append(value)
            operands.append(value._buffer)
        else:
            return None
    array = backend.kernels.queued.pointwise(formula, operands)
    if array is None:
        return None
    steps = strides_following(array.shape, tensors)
    return wrap(array, backend) if steps is None else wrap(array, backend)._promise(steps)


def _widened(value: Any) -> Any:
    return value.to(dtypes.widened(value.dtype)) if isinstance(value, Tensor) else value


def pointwise(
    promotion: Promotion = Promotion.SAME,
    refuses: Collection[Kind] = (),
    meaningless: Kind | None = None,
    exact_scalars: bool = False,
    widen_rules: bool = True,
    **rules: Formula,
) -> Callable[[Formula], Callable[..., Tensor]]:
    """Decorates a formula on arrays, with a gradient rule for each differentiable operand.

    The formula gets operands of one dtype, in which 16-bit floats are float32, and numbers as
    NumPy scalars; only a first operand named `condition` stays as it is. It may return its first
    operand, but no other. Rules get the operands as they were given.

    `refuses` lists the kinds of common dtype that the op is not defined for, and no operand may be
    of the `meaningless` kind. With `exact_scalars`, a second operand that is a number or a 0-d
    tensor is not rounded to a 16-bit common dtype first. Rules get 16-bit floats as float32 too,
    unless `widen_rules` is off, which suits those that compare or round.
    """

    def decorate(compute: Formula) -> Callable[..., Tensor]:
        first_promoted = int("condition" in inspect.signature(compute).parameters)
        settings = promotion, refuses, meaningless, exact_scalars, first_promoted
        typing = Typing(compute.__name__.lstrip("_"), *settings)
        return Pointwise(compute, rules, typing, widen_rules).entry()

    return decorate


real_function = partial(pointwise, Promotion.TO_FLOAT, [Kind.COMPLEX])
"""`pointwise` for a function of real numbers, which takes integers and booleans as floats."""


def no_slope(grad: Tensor) -> Tensor:
    """The gradient rule of a step function: zero, even under an infinite gradient."""
    return grad.new_zeros(grad.shape)


def no_derivative(what: str, error: type[RuntimeError] = NotImplementedError) -> Formula:
    """The rule of an operand that torch tracks, only to refuse in the backward pass."""

    def refuse(grad: Tensor) -> Tensor:
        raise error(f"{what} cannot be differentiated")

    return refuse


def row_major(result: Tensor, out: Out) -> Tensor:
    """For an op whose new results do not follow their operands' order of dimensions."""
    return result._promise(strides.contiguous(result._buffer.shape)) if out is None else result
