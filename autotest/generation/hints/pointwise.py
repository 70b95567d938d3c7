"""Ops that work element by element."""

from typing import Any

from autotest.generation.draw import Draw
from autotest.generation.hint import MOSTLY_FLOATING, POINTWISE
from autotest.generation.roles import main_operand, one_of, second_operand
from autotest.generation.values import negatable, nonzero_if_integral

EXACT_POINTWISE = POINTWISE.but(numerics="exact")
ACTIVATION = POINTWISE.but(dtypes=MOSTLY_FLOATING)


def _divisor(draw: Draw) -> Any:
    """One integer zero makes the whole call invalid, so most divisors have none."""
    allows_zero = draw.pick("divisor may be an integer zero", (False, False, False, True))
    return second_operand("other", None if allows_zero else nonzero_if_integral)(draw)


def _fill_value(draw: Draw) -> Any:
    if draw.kind("value", "tensor", "number") == "tensor":
        return draw.tensor("value", ())
    return draw.scalar("value")


DIVISION = POINTWISE.where(input=lambda draw: main_operand(draw, negatable), other=_divisor)

HINTS = {
    "acos acosh asin asinh atan atanh sin cos tan sinh cosh tanh sigmoid erf": POINTWISE,
    "abs exp expm1 log sqrt rsqrt square mul pow": POINTWISE,
    "ceil floor neg negative eq ne ge gt le lt where zero_": EXACT_POINTWISE,
    # Choosing between zeros of either sign has no one right answer.
    "sign relu": EXACT_POINTWISE.but(signed_zeros=False),
    "round": POINTWISE.where(decimals=one_of("decimals", 0, 1, 2, -1, 3)),
    "add sub subtract": POINTWISE.but(numerics="conditioned").where(
        alpha=one_of("alpha", 2, 1, -1, 0, 0.5, -2.5, unusual=(True, 1e4))
    ),
    "div": DIVISION.where(rounding_mode=one_of("rounding_mode", "floor", "trunc")),
    "fmod": DIVISION,
    "remainder": DIVISION.but(signed_zeros=False),
    "masked_fill": EXACT_POINTWISE.where(value=_fill_value),
    "silu mish softsign selu": ACTIVATION,
    "softplus": ACTIVATION.but(numerics="conditioned").where(
        beta=one_of("beta", 1, 2, 0.5, 10.0, unusual=(-1.0,)),
        threshold=one_of("threshold", 20, 1, 0.5, 5.0, unusual=(0, 50)),
    ),
}
