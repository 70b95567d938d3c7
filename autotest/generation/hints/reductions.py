"""Ops that combine or choose the elements along dims."""

import math
from typing import Any

import numpy as np

from autotest.generation.draw import OMIT, Draw
from autotest.generation.extents import at_most, constant
from autotest.generation.hint import EXACT, MOSTLY_FLOATING, SUMMING
from autotest.generation.roles import ROLES, cast_to, input_in, main_operand, one_of, rank, ranked
from autotest.generation.values import bits_pool, finite, pool
from autotest.worker.dtypes import FLOATING
from autotest.worker.program import Constant, Make

_ORDERS = (2, 1, 2.0, 3, math.inf, 0.5, 1.5)
_ODD_ORDERS = (0, -1, -math.inf)


def _own_dtype(draw: Draw) -> Constant:
    return Constant(draw.dtype)


def _norm_order(draw: Draw) -> Any:
    # The nuclear norm's gradient is unique only for a matrix of full rank.
    generic = draw.choices.made.get("input.values") in (1, 2) and not draw.choices.unusual
    return draw.pick("p", (*_ORDERS, "fro", *["nuc"] * (generic and rank(draw) == 2)), _ODD_ORDERS)


def _with_default_dim(draw: Draw) -> tuple[int, ...]:
    return draw.shape(1 if draw.is_given("dim") else 2)


def _some_dims(draw: Draw) -> Any:
    # For an empty tuple torch reduces every dim, but scales the gradient as if it reduced none.
    return ROLES["dim"](draw) or 0


def _factors(draw: Draw) -> Any:
    """Whether a partial product overflows depends on the order, so many factors stay near 1."""
    count = math.prod(draw["input_shape"])

    def tamed(values: np.ndarray) -> np.ndarray:
        if values.dtype.kind not in "fc":
            return values
        size = np.abs(values).astype(np.float64)
        with np.errstate(all="ignore"):
            reach = 8 / max(count, 1)
            wanted = np.exp(np.clip(np.log(size), -reach, reach))
            return np.where(np.isfinite(size) & (size > 0), values / size * wanted, values)

    return main_operand(draw, tamed)


def with_nan(draw: Draw) -> Any:
    def holed(values: np.ndarray) -> np.ndarray:
        is_hole = np.arange(len(values)) % draw.pick("NaN every", (3, 2, 1, 7)) == 0
        return np.where(is_hole, np.nan, values) if values.dtype.kind == "f" else values

    return main_operand(draw, holed if draw.flag("with NaN") else None)


def _with_ties(draw: Draw) -> Any:
    def repeated(values: np.ndarray) -> np.ndarray:
        return values[draw.run("ties", bits_pool(), len(values)) % min(len(values), 3)]

    return main_operand(draw, repeated if draw.pick("with ties", (False, False, True)) else None)


def _with_long_rows(draw: Draw) -> tuple[int, ...]:
    """Sorts and searches change their algorithm at a few dozen elements."""
    shape = list(draw.shape())
    if 0 < len(shape) < 4 and max(shape) < 6 and draw.pick("long rows", (False, False, True)):
        shape[draw.integer("long dim", 0, len(shape) - 1)] *= 11
    return tuple(shape)


def _mostly_alike(draw: Draw) -> Any:
    """So that one element decides the answer."""
    usual = draw.pick("usual truth", (None, 1, 0))

    def domain(values: np.ndarray) -> np.ndarray:
        return np.where(np.arange(len(values)) == len(values) // 2, values, bool(usual))

    return main_operand(draw, None if usual is None else domain)


def _matrices(draw: Draw) -> Make:
    """Of full rank, where the nuclear norm has one gradient."""
    shape = at_most(9, draw["input_shape"])
    values = draw.run("input", pool("normal", draw.dtype), math.prod(shape))
    return draw.holding("input", shape, draw.dtype, values, requires_grad=True)


MOMENT = SUMMING.but(dtypes=MOSTLY_FLOATING)
# torch documents that the first of several equal elements is chosen.
EXTREME = EXACT.but(signed_zeros=False).where(input_shape=_with_long_rows, input=_with_ties)

HINTS = {
    "sum cumsum": SUMMING,
    "nansum": SUMMING.where(input=with_nan),
    "prod cumprod": SUMMING.where(input=_factors),
    "Tensor.cumsum_": SUMMING.where(dtype=_own_dtype),
    "Tensor.cumprod_": SUMMING.where(input=_factors, dtype=_own_dtype),
    "mean": MOMENT.where(dtype=cast_to(*FLOATING)),
    "nanmean": MOMENT.where(input=with_nan, dtype=cast_to(*FLOATING)),
    "std var std_mean var_mean": MOMENT.where(
        dim=_some_dims, correction=one_of("correction", 1, 0, 2, 0.5, unusual=(-1, 7))
    ),
    "logsumexp special.logsumexp logcumsumexp": MOMENT.where(dim=_some_dims),
    "softmax log_softmax special.softmax special.log_softmax": MOMENT.where(
        dtype=cast_to(*FLOATING)
    ),
    "norm": MOMENT.where(p=_norm_order, dtype=one_of("dtype argument", OMIT, Constant("float64"))),
    "frobenius_norm": MOMENT.where(
        dim=lambda draw: draw.dims("dim", rank(draw), draw.integer("dims", 1, 1 + (rank(draw) > 1)))
    ),
    "nuclear_norm": MOMENT.where(
        input_shape=lambda draw: draw.shape(2, 4 if "dim" in draw.parameters else 2),
        input=_matrices,
        dim=lambda draw: draw.dims("dim", rank(draw), 2),
    ),
    "dist": MOMENT.where(p=one_of("p", *_ORDERS, unusual=_ODD_ORDERS)),
    "renorm": MOMENT.where(
        input_shape=ranked(2),
        input=input_in(finite),
        p=one_of("p", *_ORDERS),
        # No norm of round numbers equals these, where the gradient jumps.
        maxnorm=one_of("maxnorm", 1.3, 0.4, 5.1, 100.7, 0),
    ),
    "normalize": MOMENT.where(
        input_shape=_with_default_dim, p=one_of("p", *_ORDERS), eps=one_of("eps", 1e-12, 1e-3, 2.0)
    ),
    "max min amax amin aminmax argmax argmin": EXTREME,
    "all any count_nonzero": EXACT.where(input=_mostly_alike),
    # A hash shows a NaN's bits, on which not even torch's own conversions agree.
    "hash_tensor": EXACT.where(mode=constant(0), input=input_in(finite)),
}
