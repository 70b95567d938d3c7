"""The call that `bench op` times, cut out of the program that a check would put around it."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from autotest.generation import scenarios
from autotest.generation.draw import Draw
from autotest.generation.program import Program
from autotest.worker.arrays import pattern
from autotest.worker.program import (
    Call,
    Constant,
    Make,
    Ref,
    Step,
    Watch,
    flat_arguments,
    map_arguments,
)
from bench.op_draw import WEIGHT_SCALE, Recipe, SizedDraw

Compared = Literal["values", "distribution", "outline"]


@dataclass(frozen=True)
class OpCall:
    """One call, and the steps that lead up to it."""

    setup: tuple[Step, ...]
    renewal: tuple[Step, ...]
    """Run again before each call, untimed, if the call changes its operand."""
    call: Call
    tracked: tuple[str, ...]
    compared: Compared

    @property
    def tensors(self) -> list[Make]:
        steps = (*self.setup, *self.renewal)
        return [step for step in steps if isinstance(step, Make) and not step.like]

    @property
    def is_transposed(self) -> bool:
        return any(each.layout == "transposed" and each.rank > 1 for each in self.tensors)

    @property
    def message(self) -> dict[str, list[Any]]:
        """The call as a worker takes it."""
        return {
            "setup": [*self.setup],
            "renewal": [*self.renewal],
            "call": [self.call],
            "tracked": [*self.tracked],
        }

    def widened(self) -> "OpCall":
        """The same call in float64."""
        call = self.call
        if not self.tensors and "dtype" not in dict(call.kwargs):  # it makes a tensor from nothing
            call = call._replace(kwargs=(*call.kwargs, ("dtype", Constant("float64"))))
        return replace(
            self,
            call=call,
            setup=tuple(map(_widened, self.setup)),
            renewal=tuple(map(_widened, self.renewal)),
        )


def _widened(step: Step) -> Step:
    if isinstance(step, Call):
        wide = {Constant("float32"): Constant("float64")}
        args = map_arguments(lambda a: wide.get(a, a) if type(a) is Constant else a, step.args)
        return step._replace(args=args)
    if isinstance(step, Make) and step.dtype == "float32":
        return step._replace(dtype="float64", values=pattern(step).astype(np.float64).tobytes())
    return step


class _Invoked(Exception):
    """The program has reached the call to time, and the rest of it is not needed."""


class _ProgramUpToCall(Program):
    def invoke(self, name: str, arguments: dict[str, Any], watch: Watch = "result") -> Ref:
        result = super().invoke(name, arguments, watch)
        # A lazy module gets its parameters from its first call. A function is noticed by `add`.
        if name == "y_first" or self.draw.form.style == "function":
            return result
        raise _Invoked

    def add(self, step: Step) -> Ref:
        result, form = super().add(step), self.draw.form
        is_function = isinstance(step, Call) and step.how == "function" and step.callee == form.path
        if is_function and form.style == "function":
            raise _Invoked
        return result

    def like(self, name: str, model: Ref, kinds: tuple[str, ...], **fields: Any) -> Ref:
        made = super().like(name, model, kinds, **fields)
        step = self.steps[-1]
        if isinstance(step, Make) and self.draw.hint.state == "random":
            self.steps[-1] = step._replace(values=(pattern(step) * WEIGHT_SCALE).tobytes())
        return made

    def _is_tracked(self, name: str) -> bool:
        has_rule = f"{name.rstrip('0123456789')}_tracked" in self.draw.hint.rules
        return super()._is_tracked(name) if has_rule else name != "target"


def draw_call(recipe: Recipe) -> OpCall | None:
    """The call, or None if the form's generator makes none that could be timed by itself."""
    draw = SizedDraw(recipe)
    program = _ProgramUpToCall(draw, draw.arguments(), order=1)
    hint = draw.hint
    has_state = draw.is_module and hint.state != "none"
    scenario = hint.program or (scenarios.module_life if has_state else scenarios.single_call)
    if draw.is_module:
        program.construct()
    try:
        scenario(program)
    except _Invoked:
        return _last_call(program)
    return None


def _last_call(program: Program) -> OpCall:
    *setup, call = program.steps
    assert isinstance(call, Call)
    if call.callee == "same":  # an assignment to items, and then a look at the tensor
        *setup, assignment = setup
        assert isinstance(assignment, Call)
        call = assignment._replace(watch=call.watch)
    compared = _compared(program.draw, call)
    call = call._replace(watch="result")  # by which an adapter knows the call under test
    operand = next((each for each in flat_arguments(call.args) if isinstance(each, Ref)), None)
    renewal: list[Step] = []
    if program.draw.form.path.startswith("nn.utils."):  # most alter a module, or stored gradients
        setup, renewal = [], setup
    elif operand and program.is_inplace:
        renewal = [Call("renewed", "method", "clone", (operand,))]
        args = map_arguments(lambda each: Ref("renewed") if each is operand else each, call.args)
        call = call._replace(args=args)
    return OpCall(tuple(setup), tuple(renewal), call, tuple(program.tracked), compared)


def _compared(draw: Draw, call: Call) -> Compared:
    if (draw.hint.law and draw.hint.law(draw)) or ("draws" in draw.hint.rules and draw["draws"]):
        return "distribution"
    return "values" if call.watch == "result" else "outline"
