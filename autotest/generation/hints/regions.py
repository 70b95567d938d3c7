"""Ops that read or replace a regular part of a tensor: a slice, diagonal, triangle or window."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from autotest.generation.draw import Draw
from autotest.generation.extents import Shape, at_least, at_most, constant, length, position
from autotest.generation.hint import EXACT, SUMMING, Rule
from autotest.generation.matrices import triangle_out_layout
from autotest.generation.roles import one_of, rank, ranked
from autotest.generation.scenarios import single_call

_LONGEST_SQUARED = 65
_OFFSET = one_of("offset", 0, 1, -1, 2, -2, 7, -7)


def _replacement(region: Callable[[Draw, np.ndarray], Any]) -> Rule:
    """A rule for `src`, which has the shape of what `region` takes from the main operand."""

    def rule(draw: Draw) -> Any:
        try:
            shape = np.shape(region(draw, np.broadcast_to(0, draw["input_shape"])))
        except (IndexError, ValueError):  # torch will refuse the call too
            shape = ()
        return draw.tensor("src", shape)

    return rule


def _selected(draw: Draw, array: np.ndarray) -> Any:
    return np.moveaxis(array, draw["dim"], 0)[draw["index"]]


def _sliced(draw: Draw, array: np.ndarray) -> Any:
    window = slice(draw["start"], draw["end"], draw["step"])
    return array.swapaxes(draw["dim"], 0)[window].swapaxes(draw["dim"], 0)


def _diagonal(draw: Draw, array: np.ndarray) -> Any:
    return array.diagonal(draw["offset"], draw["dim1"], draw["dim2"])


def _bound(name: str) -> Rule:
    def rule(draw: Draw) -> int:
        size = length(draw, draw["dim"])
        return draw.integer(name, -size - 1, size + 1)

    return rule


def _diagonal_dim(name: str, other: str, added_dims: int = 0) -> Rule:
    """A rule for one of two dims that must differ, even if the other is left at its default."""

    def rule(draw: Draw) -> int:
        dims = rank(draw) + added_dims
        is_second = name > other or not draw.is_given(other)
        dim = draw.dim(name, dims)
        if is_second and (dim - draw[other]) % dims == 0:
            return (dim + 1) % dims
        return dim

    return rule


def _short_matrix_or_vector(draw: Draw) -> Shape:
    shape = draw.shape(1, 2)
    return shape if len(shape) == 2 else at_most(_LONGEST_SQUARED, shape)


def _short_rows(draw: Draw) -> Shape:
    *batch, size = draw.shape(1, 4)
    return (*at_most(4099, tuple(batch)), min(size, _LONGEST_SQUARED))


def _few_elements(draw: Draw) -> Shape:
    shape = draw.shape(0, 3)
    return shape if math.prod(shape) <= _LONGEST_SQUARED else at_most(4, shape)


def _matrix_or_cube(draw: Draw) -> Shape:
    shape = draw.shape(2, 4)
    return shape if len(shape) == 2 else at_most(5, shape[:1]) * len(shape)


def _window_size(draw: Draw) -> int:
    size = length(draw, draw["dimension"])
    return min(draw.pick("size", (2, 1, 3, 4), (0,), "shape"), size)


def _strided(draw: Draw) -> tuple[Shape, Shape, int]:
    """Sizes, strides and the spare room of a view that stays within the operand's elements."""
    room = math.prod(draw["input_shape"]) - 1
    may_overlap = "src" not in draw.parameters
    sizes, strides, reach = [], [], 0
    for dim in range(draw.pick("strided dims", (2, 1, 3, 0))):
        stride = draw.integer(f"stride{dim}", 0, 3) + (0 if may_overlap else reach + 1)
        size = min(draw.integer(f"strided size{dim}", 1, 4), (room - reach) // max(stride, 1) + 1)
        sizes.append(size)
        strides.append(stride)
        reach += (size - 1) * stride
    order = slice(None, None, draw.pick("stride order", (-1, 1)))
    return tuple(sizes[order]), tuple(strides[order]), room - reach


SELECTING = EXACT.where(
    input_shape=ranked(1), index=lambda draw: position(draw, "index", length(draw, draw["dim"]))
)
SLICING = EXACT.where(
    input_shape=ranked(1), start=_bound("start"), end=_bound("end"), step=one_of("step", 1, 2, 3, 7)
)
DIAGONAL = EXACT.where(
    input_shape=ranked(2),
    offset=_OFFSET,
    dim1=_diagonal_dim("dim1", "dim2"),
    dim2=_diagonal_dim("dim2", "dim1"),
)
WINDOWS = EXACT.where(
    dimension=lambda draw: draw.dim("dimension", rank(draw)),
    size=_window_size,
    step=one_of("step", 1, 2, 3, 7),
)
# The answer depends on the memory behind the operand, so that is kept plain.
STRIDED = EXACT.where(
    input_shape=lambda draw: at_least(1, draw.shape()),
    input_layout=constant("contiguous"),
    geometry=_strided,
    size=lambda draw: draw["geometry"][0],
    stride=lambda draw: draw["geometry"][1],
    storage_offset=lambda draw: draw.integer("storage_offset", 0, draw["geometry"][2]),
    src=lambda draw: draw.tensor("src", draw["size"]),
)

HINTS = {
    "select select_copy": SELECTING,
    "select_scatter": SELECTING.where(src=_replacement(_selected)),
    "slice_copy": SLICING,
    "slice_scatter": SLICING.where(src=_replacement(_sliced)),
    "diagonal diagonal_copy linalg.diagonal": DIAGONAL,
    "diagonal_scatter": DIAGONAL.where(src=_replacement(_diagonal)),
    "diag": EXACT.where(input_shape=_short_matrix_or_vector),
    "diagflat": EXACT.where(input_shape=_few_elements, offset=_OFFSET),
    "diag_embed": EXACT.where(
        input_shape=_short_rows,
        offset=one_of("offset", 0, 1, -1, 2, -3),
        dim1=_diagonal_dim("dim1", "dim2", added_dims=1),
        dim2=_diagonal_dim("dim2", "dim1", added_dims=1),
    ),
    "fill_diagonal_": EXACT.where(
        input_shape=_matrix_or_cube, fill_value=one_of("fill_value", 2, 0, True, 3.0)
    ),
    "trace": SUMMING.where(input_shape=ranked(2, 2)),
    "triu tril": EXACT.where(input_shape=ranked(2), out_layout=triangle_out_layout),
    # These views overlap themselves, so a write through them has no defined result.
    "Tensor.unfold": WINDOWS.but(program=single_call),
    "as_strided as_strided_scatter": STRIDED.but(program=single_call),
    "unfold_copy": WINDOWS,
    "as_strided_copy": STRIDED,
}
