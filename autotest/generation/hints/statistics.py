"""Histograms, covariances, and differences and integrals of samples."""

from typing import Any

import numpy as np

from autotest.generation.draw import OMIT, Draw
from autotest.generation.extents import constant, unexpanded
from autotest.generation.hint import SUMMING, Rule
from autotest.generation.hints.reductions import MOMENT
from autotest.generation.roles import (
    ROLES,
    input_in,
    one_of,
    rank,
    ranked,
    same_shaped,
)
from autotest.generation.values import bits_pool, finite, positive
from autotest.worker.arrays import pattern
from autotest.worker.dtypes import FLOATING, INTEGRAL
from autotest.worker.program import Make

# With samples in eighths and widths that are powers of two, no rounding decides a sample's bin.
_RANGES = ((0.0, 4.0), (-2.0, 2.0), (-8.0, 8.0), (0.5, 1.5))
_BINS = (4, 1, 2, 8, 64)


def _eighths(draw: Draw) -> Make:
    """Samples on edges and beyond them. The first two fix the range when none is given."""
    shape = draw["input_shape"]
    columns = shape[-1] if draw.form.attribute == "histogramdd" else 1
    eighths = draw.run("input", bits_pool(), 120) % 32
    if not draw.is_given("bins"):  # no odd eighth lies on an edge of the default hundred bins
        eighths |= 1
    values = np.concatenate([[0] * columns, [4] * columns, eighths / 8])
    return unexpanded(draw.holding("input", shape, draw.dtype, values))


def _samples_shape(draw: Draw) -> tuple[int, ...]:
    """A lone sample is the middle of its range, which is an inexact edge of the default bins."""
    shape = draw.shape()
    return (2,) if set(shape) <= {1} and not draw.is_given("bins") else shape


def _bounds(draw: Draw) -> tuple[float, float]:
    return draw.pick("bounds", _RANGES) if draw.is_given("bins") else _RANGES[0]


def _edges(draw: Draw, name: str) -> Make:
    edges = draw.pick(name, ((0, 2, 4), (-1, -0.5, 0.25, 1.5), (0, 1), (-4, -1, 0, 0.125, 1, 8)))
    return unexpanded(draw.holding(name, (len(edges),), draw.dtype, np.array(edges)))


def _bins(draw: Draw) -> Any:
    kind = draw.kind("bins", "int", "ints", "tensor", "tensors")
    if kind in ("int", "tensor"):
        return draw.pick("bins", _BINS[:4]) if kind == "int" else _edges(draw, "bins")
    labels = [f"bins{column}" for column in range(draw["input_shape"][-1])]
    return [draw.pick(each, _BINS[:4]) if kind == "ints" else _edges(draw, each) for each in labels]


def _range(draw: Draw) -> Any:
    if "tensors" in draw.parameters["bins"].kinds:
        return None
    return _bounds(draw) * (draw["input_shape"][-1] if draw.form.attribute == "histogramdd" else 1)


def _points(draw: Draw) -> tuple[int, ...]:
    return (*draw.shape(1, 2), draw.pick("coordinates", (2, 1, 3)))


def _weights(name: str, shape_of: Rule) -> Rule:
    return lambda draw: draw.tensor(name, shape_of(draw), domain=positive, requires_grad=False)


def _bin_numbers(draw: Draw) -> Make:
    highest = draw.pick("highest", (4, 1, 20, 120))
    make = draw.indices("input", draw["input_shape"], 0, highest)
    return draw.holding("input", make.shape, draw.dtype, pattern(make))


def _bin_weights(draw: Draw) -> Make:
    dtype = draw.pick("weights.dtype", FLOATING[:2], ("float16", "int64"), "dtype")
    return draw.tensor("weights", draw["input_shape"], dtype, requires_grad=False)


def _observations(draw: Draw) -> tuple[int, ...]:
    """The result has a row and a column for each variable, so those are few."""
    shape = draw.shape(0, 2)
    return (min(*shape, 9), max(*shape, 2)) if len(shape) == 2 else shape


def _beside_input(name: str) -> Rule:
    def rule(draw: Draw) -> Make:
        shape = list(draw["input_shape"])
        shape[draw["dim"]] = draw.small(f"{name}'s length", 1, 3)
        return draw.tensor(name, shape, draw.mixed_dtype(name))

    return rule


def _sample_points(draw: Draw) -> Make:
    shape = draw["input_shape"]
    return draw.tensor("x", (shape[draw["dim"]],) if draw.flag("x is a vector") else shape)


def _grid(draw: Draw) -> tuple[int, ...]:
    """Each dim needs more points than the order of the edges."""
    return tuple(max(size, draw["edge_order"] + 1) for size in draw.shape(1, 3))


def _grid_dims(draw: Draw) -> Any:
    dims = ROLES["dim"](draw)
    return (0,) if dims == () else dims


def _coordinates(draw: Draw, name: str, length: int) -> Make:
    steps = draw.run(name, bits_pool(), length) % 4 + 1
    values = np.cumsum(np.resize(steps, length)) / 4
    dtype = "float64" if draw.dtype == "float64" else "float32"
    return draw.holding(name, (length,), dtype, values)._replace(layout="contiguous")


def _spacing(draw: Draw) -> Any:
    chosen = draw.get("dim", tuple(range(rank(draw))))
    dims = chosen if isinstance(chosen, tuple) else (chosen,)
    parameter = draw.parameters["spacing"]
    if "tensors" in parameter.kinds:
        sizes = [draw["input_shape"][dim] for dim in dims]
        return [_coordinates(draw, f"spacing{n}", size) for n, size in enumerate(sizes)]
    steps = [draw.pick(f"spacing{n}", (2, 0.5, 1, -1.5)) for n in range(len(dims))]
    return steps[0] if parameter.optional else steps


def _segment_ends(draw: Draw) -> np.ndarray:
    """Where segments start and end, alike for each row."""
    size = draw["input_shape"][draw["axis"]]
    cuts = [draw.integer(f"cut{n}", 0, size) for n in range(draw.pick("cuts", (1, 0, 2, 3)))]
    return np.array([0, *sorted(cuts), size])


def _segments(name: str) -> Rule:
    def rule(draw: Draw) -> Any:
        if name != draw.pick("segments by", ("lengths", "offsets")):
            return OMIT
        ends = _segment_ends(draw)
        values = ends if name == "offsets" else np.diff(ends)
        shape = (*draw["input_shape"][: draw["axis"]], len(values))
        return draw.holding(name, shape, "int64", values)._replace(layout="contiguous")

    return rule


def _last_dim(draw: Draw) -> tuple[int, ...]:
    return draw["input_shape"][-1:] or (1,)


HISTOGRAM = SUMMING.but(dtypes=FLOATING[:2] * 2).where(
    input_shape=_samples_shape,
    input=_eighths,
    bins=_bins,
    range=_range,
    weight=_weights("weight", lambda draw: draw["input_shape"]),
)

HINTS = {
    "histc": HISTOGRAM.but(numerics="exact").where(
        bins=one_of("bins", *_BINS),
        min=lambda draw: _bounds(draw)[0] if draw.is_given("max") else -4,
        max=lambda draw: _bounds(draw)[1] if draw.is_given("min") else 4,
    ),
    "histogram": HISTOGRAM.but(numerics="rounded"),
    "histogramdd": HISTOGRAM.but(numerics="rounded").where(
        input_shape=_points, weight=_weights("weight", lambda draw: draw["input_shape"][:-1])
    ),
    "bincount": SUMMING.but(dtypes=INTEGRAL).where(
        input_shape=ranked(1, 1),
        input=_bin_numbers,
        weights=_bin_weights,
        minlength=one_of("minlength", 0, 3, 10, 200),
    ),
    "cov corrcoef": MOMENT.where(
        input_shape=_observations,
        input=input_in(finite),
        correction=one_of("correction", 1, 0, 2),
        fweights=lambda draw: draw.indices("fweights", _last_dim(draw), 1, 5),
        aweights=_weights("aweights", _last_dim),
    ),
    "diff": SUMMING.where(
        input_shape=ranked(1),
        n=one_of("n", 1, 2, 0, 3),
        prepend=_beside_input("prepend"),
        append=_beside_input("append"),
    ),
    "trapezoid trapz cumulative_trapezoid": SUMMING.where(
        input_shape=ranked(1),
        y=same_shaped("input"),
        x=_sample_points,
        dx=one_of("dx", 2.0, 0.5, 1, -1.5, 0.1),
    ),
    "gradient": SUMMING.where(
        input_shape=_grid, dim=_grid_dims, spacing=_spacing, edge_order=one_of("edge_order", 1, 2)
    ),
    "segment_reduce": SUMMING.but(dtypes=FLOATING).where(
        input_shape=ranked(1, 3),
        data=same_shaped("input", finite),
        reduce=one_of("reduce", "sum", "mean", "max", "min"),
        axis=lambda draw: draw.integer("axis", 0, rank(draw) - 1),
        lengths=_segments("lengths"),
        offsets=_segments("offsets"),
        indices=constant(None),
        initial=one_of("initial", 0, 1.5, -2),
    ),
}
