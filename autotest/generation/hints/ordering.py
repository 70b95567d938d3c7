"""Ops that sort, select by rank, search, or find what is unique."""

from operator import itemgetter
from typing import Any

import numpy as np

from autotest.case import Ties
from autotest.generation.draw import Draw
from autotest.generation.extents import at_most, constant, length, unexpanded
from autotest.generation.hint import EXACT, Rule
from autotest.generation.hints.reductions import EXTREME, MOMENT, with_nan
from autotest.generation.roles import main_operand, one_of, rank, ranked
from autotest.generation.values import finite
from autotest.worker.arrays import pattern, rounded, shown
from autotest.worker.dtypes import FLOATING
from autotest.worker.program import Make

# A product with a length is exact for these, so no rounding decides which element is meant.
_QUANTILES = (0.5, 0.25, 0.0, 1.0, 0.875, 0.3125)


def _ties(draw: Draw, dim: int, distinct: bool = False) -> Ties:
    dim %= max(rank(draw), 1)
    return Ties("input", dim, dim, distinct)


def _ties_along_dim(draw: Draw) -> Ties:
    return _ties(draw, draw.get("dim", -1))


def _ties_unless_stable(draw: Draw) -> Ties | None:
    return None if draw.get("stable", False) else _ties(draw, draw.get("dim", -1), distinct=True)


def _ties_in_gradient(draw: Draw, dim: int | None) -> Ties | None:
    """For ops that return no indices."""
    if draw.dtype not in FLOATING:
        return None
    return Ties("input", 0, max(rank(draw) - 1, 0)) if dim is None else _ties(draw, dim)


def _median_ties(draw: Draw) -> Ties | None:
    return _ties_along_dim(draw) if "dim" in draw.parameters else None


def _median_layout(draw: Draw) -> str:
    # Along an expanded dim, torch returns memory that it has not written.
    layout = draw.any_layout("input")
    return "contiguous" if layout == "expanded" and "dim" in draw.parameters else layout


def _quantiles(draw: Draw) -> Any:
    if draw.kind("q", "tensor", "float") == "float":
        return draw.pick("q", _QUANTILES)
    shape = draw.pick("q's shape", ((3,), (), (1,), (6,)))
    values = np.roll(_QUANTILES, draw.integer("first quantile", 0, 5))
    return draw.holding("q", shape, draw.dtype, values, requires_grad=draw.flag("q is tracked"))


def _without_infinities(draw: Draw) -> Make:
    """Between infinite neighbours, each way to interpolate gives another answer."""
    operand = with_nan(draw)
    tamed = np.nan_to_num(pattern(operand), nan=np.nan, posinf=3, neginf=-3)
    return operand._replace(values=tamed.tobytes())


def _ordered(values: np.ndarray) -> np.ndarray:
    return np.nan_to_num(values, nan=0, posinf=np.inf, neginf=-np.inf)


def _without_nan(draw: Draw) -> Make:
    operand = EXTREME.rules["input"](draw)
    return operand._replace(values=_ordered(pattern(operand)).tobytes())


def _ascending(draw: Draw, name: str, shape: tuple[int, ...]) -> Make:
    """A tensor that is sorted along its last dim."""
    make = unexpanded(draw.tensor(name, shape, domain=_ordered, requires_grad=False))
    return make._replace(values=np.sort(shown(make)).tobytes() or make.values)


def _boundaries(draw: Draw, name: str, leading: tuple[int, ...] = ()) -> Make:
    count = draw.pick("boundaries", (4, 1, 2, 9, 33), (0, 300), "shape")
    return _ascending(draw, name, (*leading, min(count, 4) if draw.is_long and leading else count))


def _sorted_rows(draw: Draw) -> Make:
    has_rows = isinstance(draw["input"], Make) and draw.flag("a sequence for each row")
    return _boundaries(draw, "sorted_sequence", draw["input_shape"][:-1] if has_rows else ())


def _sequence(draw: Draw) -> Make:
    rows = draw["sorted_rows"]
    if not draw.is_given("sorter"):
        return rows
    return rows._replace(values=np.roll(shown(rows), 1, -1).tobytes() or rows.values)


def _sorter(draw: Draw) -> Make:
    shape = draw["sorted_rows"].shape
    order = np.roll(np.arange(max(shape[-1], 1)), -1)
    return draw.holding("sorter", shape, "int64", order)._replace(layout=draw["sorted_rows"].layout)


def _side(draw: Draw) -> str:
    return "right" if draw["right"] else draw.pick("side", ("left", "right"))


def _without_repeats(make: Make) -> Make:
    whole = np.abs(finite(pattern(make))).astype(np.float64).round() % 100
    values = rounded(np.unique(whole), make.dtype)[::-1][: 1 if make.dtype == "bool" else None]
    return make._replace(shape=values.shape, values=values.tobytes(), layout="contiguous")


def _members(name: str, shape_of: Rule) -> Rule:
    def rule(draw: Draw) -> Any:
        if draw.kind(name, "tensor", "number") == "number":
            return draw.scalar(name)
        make = draw.tensor(name, shape_of(draw), draw.mixed_dtype(name), requires_grad=False)
        return _without_repeats(make) if draw["assume_unique"] else make

    return rule


def _repetitive(draw: Draw) -> Make:
    """Each NaN is unique and they have no order, so there is none where its place would show."""
    run = draw.pick("run length", (1, 2, 3))
    may_hold_nan = not draw.get("return_inverse", False) and draw.get("dim", None) is None

    def domain(values: np.ndarray) -> np.ndarray:
        return np.repeat(values if may_hold_nan else _ordered(values), run)[: len(values)]

    operand = main_operand(draw, domain)
    if draw.pick("few values", (False, True)):
        operand = operand._replace(values=pattern(operand)[:3].tobytes())
    return operand._replace(requires_grad=False)


def _unique_shape(draw: Draw) -> tuple[int, ...]:
    """Along a dim, torch makes a tensor of each slice."""
    if not draw.is_given("dim"):
        return draw.shape()
    return at_most(257, draw.shape(1))


_MAIN_SHAPE = itemgetter("input_shape")
_SET_SHAPE = one_of("shape of the set", (3,), (), (2, 2), (40,), (0,))
SELECTING = EXTREME.but(ties=_ties_along_dim)
MEDIAN = EXTREME.but(ties=_median_ties).where(input_layout=_median_layout)
QUANTILE = MOMENT.but(
    dtypes=FLOATING, ties=lambda draw: _ties_in_gradient(draw, draw.get("dim", None))
)

HINTS = {
    "sort argsort": EXTREME.but(ties=_ties_unless_stable),
    "msort": EXTREME.but(ties=lambda draw: _ties_in_gradient(draw, 0)),
    "topk": EXTREME.but(ties=_ties_unless_stable).where(
        k=lambda draw: draw.integer("k", 0, length(draw, draw["dim"])), sorted=constant(True)
    ),
    "kthvalue": SELECTING.where(
        k=lambda draw: draw.integer("k", 1, max(length(draw, draw["dim"]), 1))
    ),
    "cummax cummin": SELECTING,
    "mode": SELECTING.where(input=_without_nan),
    "median": MEDIAN,
    "nanmedian": MEDIAN.where(input=with_nan),
    "quantile nanquantile": QUANTILE.where(
        input=_without_infinities,
        q=_quantiles,
        interpolation=one_of("interpolation", "linear", "lower", "higher", "nearest", "midpoint"),
    ),
    "bucketize": EXACT.where(boundaries=lambda draw: _boundaries(draw, "boundaries")),
    "searchsorted": EXACT.where(
        input_shape=ranked(1),
        sorted_rows=_sorted_rows,
        sorted_sequence=_sequence,
        sorter=_sorter,
        side=_side,
    ),
    "isin": EXACT.where(
        **{name: _members(name, _MAIN_SHAPE) for name in ("elements", "element")},
        **{name: _members(name, _SET_SHAPE) for name in ("test_elements", "test_element")},
    ),
    "unique unique_consecutive": EXTREME.where(
        input_shape=_unique_shape,
        input=_repetitive,
        dim=lambda draw: draw.dim("dim", rank(draw)),
    ),
}
