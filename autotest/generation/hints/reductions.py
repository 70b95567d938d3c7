"""Ops that combine or choose the elements along dims."""

import math
from typing import Any

from autotest.case import Ties
from autotest.generation.draw import OMIT, Draw
from autotest.generation.hint import EXACT, MOSTLY_FLOATING, SUMMING
from autotest.generation.roles import ROLES, one_of, rank
from autotest.worker.dtypes import FLOATING
from autotest.worker.program import Constant

_ORDERS = (2, 1, 2.0, 3, math.inf, 0.5, 1.5)
_ODD_ORDERS = (0, -1, -math.inf)


def _floating_dtype(draw: Draw) -> Constant:
    return Constant(draw.cast_dtype("dtype argument", FLOATING))


def _norm_order(draw: Draw) -> Any:
    # The nuclear norm's gradient is unique only for a matrix of full rank.
    generic = draw.choices.made.get("input.values") in (1, 2) and not draw.choices.unusual
    return draw.pick("p", (*_ORDERS, "fro", *["nuc"] * (generic and rank(draw) == 2)), _ODD_ORDERS)


def _with_default_dim(draw: Draw) -> tuple[int, ...]:
    return draw.shape(1 if draw.is_given("dim") else 2)


def _some_dims(draw: Draw) -> Any:
    # For an empty tuple torch reduces every dim, but scales the gradient as if it reduced none.
    return ROLES["dim"](draw) or 0


def _ties_along_dim(draw: Draw) -> Ties:
    dim = draw.get("dim", -1) % max(rank(draw), 1)
    return Ties("input", dim, dim)


MOMENT = SUMMING.but(dtypes=MOSTLY_FLOATING)

HINTS = {
    "sum": SUMMING,
    "mean": MOMENT.where(dtype=_floating_dtype),
    "std var": MOMENT.where(
        dim=_some_dims, correction=one_of("correction", 1, 0, 2, 0.5, unusual=(-1, 7))
    ),
    "softmax log_softmax": MOMENT.where(dtype=_floating_dtype),
    "norm": MOMENT.where(p=_norm_order, dtype=one_of("dtype argument", OMIT, Constant("float64"))),
    "normalize": MOMENT.where(
        input_shape=_with_default_dim, p=one_of("p", *_ORDERS), eps=one_of("eps", 1e-12, 1e-3, 2.0)
    ),
    # torch documents that the first of several equal elements is chosen.
    "max min": EXACT.but(signed_zeros=False),
    "topk": EXACT.but(signed_zeros=False, ties=_ties_along_dim).where(
        k=lambda draw: draw.integer("k", 0, (draw["input_shape"] or (1,))[draw["dim"]]),
        sorted=lambda draw: True,
    ),
}
