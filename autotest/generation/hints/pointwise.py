"""Ops that work element by element."""

import math
from typing import Any

import numpy as np

from autotest.generation.draw import Draw
from autotest.generation.hint import MOSTLY_FLOATING, POINTWISE, Rule
from autotest.generation.roles import (
    broadcastable,
    input_in,
    main_operand,
    one_of,
    same_shaped,
    second_operand,
)
from autotest.generation.values import finite, negatable, nonzero_if_integral, positive
from autotest.worker.arrays import pattern
from autotest.worker.dtypes import COMPLEX, FLOATING, INEXACT, INTEGRAL
from autotest.worker.program import Make

EXACT_POINTWISE = POINTWISE.but(numerics="exact")
# Choosing between zeros of either sign has no one right answer.
CHOOSING = EXACT_POINTWISE.but(signed_zeros=False)
# The formula has terms that may cancel.
COMBINING = POINTWISE.but(numerics="conditioned", signed_zeros=False)
ACTIVATION = POINTWISE.but(dtypes=MOSTLY_FLOATING)
BITWISE = EXACT_POINTWISE.but(dtypes=(*INTEGRAL, "bool", "float32"))


def alike(name: str) -> Rule:
    """A rule for a number, or a tensor that is broadcast with the main operand but not promoted."""

    def rule(draw: Draw) -> Any:
        if draw.kind(name, "tensor", "tensor", "number", "float") != "tensor":
            return draw.scalar(name)
        shape = broadcastable(draw, name, draw["input_shape"], grow=not draw.form.is_inplace)
        return draw.tensor(name, shape)

    return rule


def _divisor(draw: Draw) -> Any:
    """One integer zero makes the whole call invalid, so most divisors have none."""
    allows_zero = draw.pick("divisor may be an integer zero", (False, False, False, True))
    return second_operand("other", None if allows_zero else nonzero_if_integral)(draw)


def _without_nan(values: np.ndarray) -> np.ndarray:
    """A NaN's sign is not firm: torch's conversion to bfloat16 sets it on some processors only."""
    return np.where(np.isnan(values), np.ones_like(values), values)


def _with_firm_sign(draw: Draw) -> Any:
    return main_operand(draw, _without_nan if draw.dtype == "bfloat16" else None)


def _alpha(draw: Draw) -> float:
    # torch subtracts by negating alpha, which loses the sign of an integer zero.
    zero = 0.0 if draw.dtype in INEXACT else 0
    return draw.pick("alpha", (2, 1, -1, zero, 0.5, -2.5), (True, 1e4))


def _fill_value(draw: Draw) -> Any:
    if draw.kind("value", "tensor", "number") == "tensor":
        return draw.tensor("value", ())
    return draw.scalar("value")


def _whole(name: str, *numbers: int) -> Rule:
    """An operand that is not a fraction when it is a number."""

    def rule(draw: Draw) -> Any:
        operand = main_operand(draw) if name == "input" else second_operand(name)(draw)
        return operand if isinstance(operand, Make) else draw.pick(f"whole {name}", numbers)

    return rule


def _distance(draw: Draw) -> Any:
    """By how many bits to shift. torch also defines shifts past the width, and negative ones."""
    low, high = draw.pick("distances", ((0, 8), (0, 8), (0, 32)), ((0, 70), (-3, 3)))
    if draw.kind("other", "tensor", "tensor", "number") == "number":
        return draw.integer("other", low, high - 1)
    with np.errstate(invalid="ignore"):
        return second_operand("other", lambda values: abs(values) % high + np.int8(low))(draw)


def _exponent_of_two(draw: Draw) -> Make:
    """torch may form the power first, so it must fit every dtype."""
    shape = broadcastable(draw, "other", draw["input_shape"])
    exponents = pattern(draw.indices("other", shape, -12, 13))
    dtype = draw.pick("exponent's dtype", ("int32", "int64", draw.dtype))
    return draw.holding("other", shape, dtype, exponents % 7 if dtype == "uint8" else exponents)


def _near_input(draw: Draw) -> Make:
    """A tensor that equals the main operand, or is off by about one of the tolerances."""
    operand = draw["input"]
    way = draw.pick("nearness", ("equal", "relative", "absolute", "last", "unrelated"))
    if way == "unrelated" or draw.dtype == "bool":
        return alike("other")(draw)
    values = pattern(operand)
    step = draw.pick("step", (3e-6, 3e-5, 0.095, 0.3, 0.7, 3e-9))
    with np.errstate(all="ignore"):
        near = {
            "equal": values,
            "relative": values * (1 + step * (-1) ** np.arange(len(values))),
            "absolute": values + step,
            "last": np.append(values[:-1], values[-1] + 1),
        }[way]
        if draw.dtype in INTEGRAL and way != "last":
            near = values
        return draw.holding("other", operand.shape, draw.dtype, near)


def _with_nonfinite(draw: Draw) -> Any:
    def spiked(values: np.ndarray) -> np.ndarray:
        if values.dtype.kind not in "fc":
            return values
        spikes = np.roll([math.nan, 0, math.inf, -math.inf, 0, 0], draw.integer("spike", 0, 5))
        spikes = np.resize(spikes, len(values))
        return np.where(spikes == 0, values, spikes)

    return main_operand(draw, spiked if draw.flag("with NaN and infinities") else None)


def _replacement(name: str) -> Rule:
    return one_of(name, 0.0, 1.5, -2.0, 100.0, unusual=(-0.0, math.inf, -math.inf, math.nan))


DIVISION = POINTWISE.where(input=input_in(negatable), other=_divisor)
_PARTS = (*FLOATING[:2], "int64")

HINTS = {
    "acos acosh asin asinh atan atanh arccos arccosh arcsin arcsinh arctan arctanh": POINTWISE,
    "sin cos tan sinh cosh tanh sigmoid erf erfc deg2rad rad2deg angle": POINTWISE,
    "abs absolute exp exp2 expm1 log log2 log10 log1p sqrt rsqrt square reciprocal": POINTWISE,
    "mul multiply pow float_power atan2 arctan2 hypot": POINTWISE,
    "Tensor.float_power_": POINTWISE.but(dtypes=("float64", "float64", "complex128", "float32")),
    "ceil floor trunc fix neg negative positive frexp": EXACT_POINTWISE,
    "signbit": EXACT_POINTWISE.where(input=_with_firm_sign),
    "copysign": EXACT_POINTWISE.where(other=second_operand("other", _without_nan)),
    "eq ne ge gt le lt not_equal greater_equal greater less_equal less": EXACT_POINTWISE,
    "logical_and logical_or logical_xor logical_not where zero_": EXACT_POINTWISE,
    "isnan isinf isfinite isposinf isneginf isreal": EXACT_POINTWISE.where(input=_with_nonfinite),
    "sign relu frac maximum minimum fmax fmin": CHOOSING,
    "sgn": POINTWISE.but(signed_zeros=False),
    "clamp clip clamp_min clamp_max": CHOOSING.where(
        min=second_operand("min"), max=second_operand("max")
    ),
    "heaviside": CHOOSING.where(values=alike("values")),
    "nextafter": EXACT_POINTWISE.but(dtypes=FLOATING),
    "ldexp": POINTWISE.where(other=_exponent_of_two),
    "round special.round": POINTWISE.where(decimals=one_of("decimals", 0, 1, 2, -1, 3)),
    "add sub subtract rsub": POINTWISE.but(numerics="conditioned").where(alpha=_alpha),
    "addcmul addcdiv": COMBINING.where(
        tensor1=second_operand("tensor1"),
        tensor2=second_operand("tensor2"),
        value=one_of("value", 2, 1, -1, 0.5, -2.5, 3),
    ),
    "lerp": COMBINING.but(dtypes=MOSTLY_FLOATING).where(end=alike("end"), weight=alike("weight")),
    "logaddexp logaddexp2": COMBINING.but(dtypes=MOSTLY_FLOATING),
    "div divide true_divide floor_divide": DIVISION.where(
        rounding_mode=lambda draw: draw.pick("rounding_mode", ("floor", "trunc", None))
    ),
    "fmod": DIVISION,
    "remainder": DIVISION.but(signed_zeros=False),
    "bitwise_and bitwise_or bitwise_xor bitwise_not": BITWISE.where(
        input=_whole("input", 6, -1, 0, 85, True), other=_whole("other", 6, -1, 0, 85, True)
    ),
    "bitwise_left_shift bitwise_right_shift": BITWISE.where(
        input=_whole("input", 1, 100, -5, 0), other=_distance
    ),
    "gcd lcm": BITWISE.where(input=input_in(negatable), other=second_operand("other", negatable)),
    "nan_to_num": EXACT_POINTWISE.where(
        input=_with_nonfinite, **{name: _replacement(name) for name in ("nan", "posinf", "neginf")}
    ),
    "isclose allclose equal": EXACT_POINTWISE.where(
        input=_with_nonfinite,
        other=_near_input,
        rtol=one_of("rtol", 1e-5, 0.1, 0.0, 0.5),
        atol=one_of("atol", 1e-8, 0.125, 0.0, 0.5),
    ),
    "complex": EXACT_POINTWISE.but(dtypes=_PARTS).where(
        real=same_shaped("real"), imag=alike("imag")
    ),
    # torch leaves a negative length and an infinite angle undefined.
    "polar": POINTWISE.but(dtypes=_PARTS).where(
        abs=same_shaped("abs", positive), angle=same_shaped("angle", finite)
    ),
    "real imag conj conj_physical resolve_conj resolve_neg": EXACT_POINTWISE.but(
        dtypes=(*COMPLEX, *FLOATING, *INTEGRAL, "bool")
    ),
    "masked_fill fill": EXACT_POINTWISE.where(value=_fill_value),
    "silu mish softsign selu": ACTIVATION,
    "softplus": ACTIVATION.but(numerics="conditioned").where(
        beta=one_of("beta", 1, 2, 0.5, 10.0, unusual=(-1.0,)),
        threshold=one_of("threshold", 20, 1, 0.5, 5.0, unusual=(0, 50)),
    ),
}
