"""Random layers. What each drew is read off its result, and all the rest must follow from that."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from autotest.generation import scenarios
from autotest.generation.draw import Draw
from autotest.generation.extents import at_least
from autotest.generation.hint import SUMMING, Hint
from autotest.generation.layers import tame
from autotest.generation.program import Program
from autotest.generation.roles import omitted, one_of, rank, ranked
from autotest.precision import PRECISIONS
from autotest.worker.dtypes import FLOATING
from autotest.worker.program import Constant, Differentiate, Make, Ref

_SELU_SATURATION = 1.7580993408473766  # alpha dropout drops to minus this


def _is_training(draw: Draw) -> bool:
    return draw.get("train", True) if "train" in draw.parameters else draw["training"]


def _operand(draw: Draw) -> Make:
    """While numbers are drawn, no value is so near 0 or so large that it would hide them."""

    def revealing(values: np.ndarray) -> np.ndarray:
        sizes = np.maximum(np.abs(tame(values)), 0.25)
        return np.copysign(sizes, values) if "upper" in draw.parameters else sizes

    return draw.tensor("input", draw["input_shape"], domain=revealing if draw["draws"] else tame)


def _call(program: Program, name: str) -> tuple[Ref, Ref]:
    """The operand and the result. The call gets a copy, which it may overwrite."""
    role = "logits" if "logits" in program.arguments else "input"
    [operand] = program.operands({"operand": program.arguments[role]}).values()
    copy = program.method(f"{name}_operand", operand, "clone")
    y = program.invoke(name, {**program.arguments, role: copy}, watch="outline")
    program.method(f"{name}_left_operand_alone", copy, "equal", operand, watch="state")
    return operand, y


def _agree(program: Program, name: str, found: Ref, due: Ref) -> None:
    tolerance = 4 * PRECISIONS.get(program.draw.dtype, PRECISIONS["float32"]).tolerance
    program.method(name, found, "isclose", due, tolerance, tolerance, watch="state")


def _gradient_agrees(program: Program, y: Ref, due: Callable[[Ref], Ref]) -> None:
    if program.order and program.tracked:
        upstream = program.like("upstream", y, ("unit",))
        grads = program.add(Differentiate("grads", y.name, ("input",), upstream.name, watch=""))
        gradient = program.python("gradient", "getitem", grads, 0)
        _agree(program, "gradient_fits", gradient, due(upstream))


def _scales_gradient(program: Program, y: Ref, factors: Ref) -> None:
    _gradient_agrees(program, y, lambda upstream: program.python("due", "mul", upstream, factors))


def _kept(program: Program, y: Ref, floor: float) -> Ref:
    """Kept values lie well above the one that dropped values take."""
    return program.python(f"{y.name}_kept", "gt", y, floor + 0.125)


def _dropping(program: Program) -> None:
    draw = program.draw
    p, shift = draw["p"], draw["saturation"]
    scale = 1 / math.sqrt((1 + shift**2 * p) * (1 - p)) if shift else 1 / (1 - p)
    floor = scale * shift * (p - 1)
    (operand, y), (_, following) = _call(program, "y"), _call(program, "y_next")
    if draw.form.path == "native_dropout":
        mask = program.python("mask", "getitem", y, 1)
        y, following = (program.python(f"{n.name}0", "getitem", n, 0) for n in (y, following))
        program.python(
            "mask_fits", "eq", mask, program.python("nonzero", "ne", y, 0), watch="state"
        )
    kept = _kept(program, y, floor)
    _independent_masks(program, kept, _kept(program, following, floor))
    ones = program.method("ones", kept, "to", Constant(draw.dtype))
    factors = program.python("factors", "mul", ones, scale)
    scaled = program.python(
        "scaled", "mul", program.python("raised", "add", operand, shift), factors
    )
    _agree(program, "result_fits", y, program.python("due_result", "add", scaled, floor))
    _scales_gradient(program, y, factors)


def _independent_masks(program: Program, kept: Ref, kept_next: Ref) -> None:
    draw = program.draw
    shared_dims = rank(draw) - 2 if "feature" in draw.form.path.lower() else 0
    one_each = (..., *[slice(1)] * shared_dims)
    units = program.python("kept", "getitem", kept, one_each, watch="sample")
    program.python("whole_channels", "eq", kept, units, watch="state")
    repeated = program.python("alike", "eq", kept, kept_next)
    program.python("repeated_by_next_call", "getitem", repeated, one_each, watch="sample")


def _random_slopes(program: Program) -> None:
    draw = program.draw
    operand, y = _call(program, "y")
    slopes = program.python("slopes", "truediv", y, operand, watch="sample")
    within = program.method("within", slopes, "clamp", draw["lower"], draw["upper"])
    positive = program.python("positive", "gt", operand, 0)
    _agree(
        program,
        "slopes_fit",
        slopes,
        program.method("due_slopes", within, "masked_fill", positive, 1),
    )
    _scales_gradient(program, y, slopes)


def _random_categories(program: Program) -> None:
    draw = program.draw
    dim, (_, y) = draw["dim"], _call(program, "y")
    program.method("first_category", y, "select", dim, 0, watch="sample")
    totals = program.method("totals", y, "sum", dim)
    _agree(program, "totals_fit", totals, program.function("ones", "ones_like", totals))

    def softmax_gradient(upstream: Ref) -> Ref:
        mean = program.method("mean", program.python("terms", "mul", upstream, y), "sum", dim, True)
        spread = program.python("spread", "mul", program.python("lead", "sub", upstream, mean), y)
        return program.python("due", "truediv", spread, draw["tau"])

    if draw["hard"]:
        _agree(program, "one_hot", y, program.method("rounded", y, "round"))
    else:
        _gradient_agrees(program, y, softmax_gradient)


def _random(check: Callable[[Program], None], draws: Callable[[Draw], Any]) -> Hint:
    def steps(program: Program) -> None:
        if program.draw["draws"]:
            program.seed()
            check(program)
        else:
            scenarios.single_call(program)

    return SUMMING.but(dtypes=FLOATING, program=steps).where(draws=draws, input=_operand)


DROPOUT = _random(_dropping, lambda draw: _is_training(draw) and 0 < draw["p"] < 1).where(
    p=one_of("p", 0.5, 0.25, 0.9, 0.1, 0.0, 1.0),
    train=one_of("train", True, True, False),
    saturation=lambda draw: _SELU_SATURATION * ("alpha" in draw.form.path.lower()),
)

HINTS = {
    "alpha_dropout native_dropout": DROPOUT,
    "feature_dropout feature_alpha_dropout": DROPOUT.where(input_shape=ranked(2)),
    "rrelu": _random(_random_slopes, _is_training).where(
        lower=one_of("lower", 0.125, 0.0, 0.25), upper=one_of("upper", 0.5, 0.25, 0.875)
    ),
    "gumbel_softmax": _random(_random_categories, lambda draw: True).where(
        input_shape=lambda draw: at_least(1, draw.shape(1)),
        logits=_operand,
        tau=one_of("tau", 1.0, 0.5, 2.0, 5),
        eps=omitted,
    ),
}
