"""Activation functions."""

from autotest.generation.draw import Draw
from autotest.generation.hint import MOSTLY_FLOATING, POINTWISE, SUMMING, Rule
from autotest.generation.roles import cast_to, omitted, one_of, ranked
from autotest.worker.dtypes import FLOATING
from autotest.worker.program import Make


def _slopes(draw: Draw) -> int:
    shape = draw["input_shape"]
    return shape[1] if shape[1:] and draw.pick("slope per channel", (False, True, True)) else 1


def _prelu_weight(draw: Draw) -> Make:
    count = draw["num_parameters"]
    return draw.tensor("weight", () if count == 1 and draw.flag("0-d weight") else (count,))


def _two_halves(draw: Draw) -> tuple[int, ...]:
    shape = list(draw["half_shape"])
    shape[draw["dim"]] *= 2
    return tuple(shape)


def _hardsigmoid_operand(draw: Draw) -> Make:
    """torch's slope is a float32 constant even in float64, where the true one would differ."""
    return draw.tensor("input", draw["input_shape"], requires_grad=draw.dtype != "float64")


def _bound(name: str, *options: float) -> Rule:
    """An integer tensor is compared with whole, positive numbers only."""

    def rule(draw: Draw) -> float:
        bound = draw.pick(name, options)
        return bound if draw.dtype in FLOATING else int(max(bound, 0))

    return rule


SMOOTH = POINTWISE.but(dtypes=MOSTLY_FLOATING, signed_zeros=False)
CLIPPING = SMOOTH.but(numerics="exact")
CANCELLING = SMOOTH.but(numerics="cancelling")
NORMALIZING = SUMMING.but(dtypes=MOSTLY_FLOATING)

HINTS = {
    "elu": SMOOTH.where(alpha=one_of("alpha", 1.0, 0.5, 2.0, 0.1, unusual=(0.0, -1.5))),
    "celu": SMOOTH.where(alpha=one_of("alpha", 1.0, 0.5, 2.0, 0.1, unusual=(0.0,))),
    "leaky_relu": SMOOTH.where(
        negative_slope=one_of("negative_slope", 0.2, 0.01, 0.0, 1.0, 2.5, -0.5)
    ),
    "logsigmoid": SMOOTH,
    "gelu": CANCELLING.where(approximate=one_of("approximate", "none", "tanh", "tanh")),
    "tanhshrink": CANCELLING,
    "hardswish": SMOOTH.but(numerics="conditioned"),
    "hardsigmoid": SMOOTH.but(numerics="conditioned").where(input=_hardsigmoid_operand),
    "hardshrink": CLIPPING.where(lambd=one_of("lambd", 0.5, 1.0, 0.0, 2, 0.25, unusual=(-1.0,))),
    "softshrink": SMOOTH.where(lambd=one_of("lambd", 0.5, 1.0, 0.0, 2, 0.25)),
    "relu6": CLIPPING,
    "hardtanh": CLIPPING.where(
        min_val=_bound("min_val", -1.0, 0.0, -2.5, 0.5, -3),
        max_val=_bound("max_val", 1.0, 2.0, 1.5, 6),
        min_value=omitted,
        max_value=omitted,
    ),
    "threshold": CLIPPING.where(
        threshold=_bound("threshold", 1.0, 0, -1.0, 0.5, 2),
        value=_bound("value", 0.0, 20, -2.5, 1.0),
    ),
    "prelu": NORMALIZING.but(state="fixed", always=("num_parameters",)).where(
        num_parameters=_slopes, weight=_prelu_weight, init=one_of("init", 0.25, 0.5, -1.0, 0.0)
    ),
    "glu": SMOOTH.but(elementwise=False).where(
        half_shape=ranked(1),
        dim=lambda draw: draw.dim("dim", len(draw["half_shape"])),
        input_shape=_two_halves,
    ),
    "softmin": NORMALIZING.where(dtype=cast_to(*FLOATING)),
    "softmax2d": NORMALIZING.where(input_shape=ranked(3, 4)),
}
