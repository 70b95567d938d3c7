"""Ops that show or copy a tensor's elements under another shape."""

import math
from typing import Any

import numpy as np

from autotest.generation.draw import Draw
from autotest.generation.extents import (
    Shape,
    constant,
    count,
    factors,
    inferred,
    length,
    with_length,
    with_ones,
)
from autotest.generation.hint import EXACT, MOSTLY_FLOATING, SUMMING, Rule
from autotest.generation.roles import broadcastable, one_of, rank, ranked
from autotest.worker.dtypes import COMPLEX, DTYPES, FLOATING
from autotest.worker.program import Constant, Make


def _regrouped(draw: Draw) -> list[int]:
    """Another shape for the same elements: dims are merged, split, reversed or added."""
    sizes: list[int] = []
    for dim, size in enumerate(draw["input_shape"]):
        change = draw.integer(f"regroup{dim}", 0, 3)
        if change == 1 and sizes:
            sizes[-1] *= size
        else:
            sizes += factors(draw, size) if change == 2 else [size]
    return sizes[::-1] if draw.pick("reverse sizes", (False, False, True)) else sizes


def _new_shape(draw: Draw) -> Shape:
    sizes = _regrouped(draw)
    if 0 in sizes and draw.flag("infer a size of 0"):
        sizes[sizes.index(0)] = -1
    return inferred(draw, sizes)


def _resized(draw: Draw) -> Shape:
    """No larger, since the new elements would be uninitialised."""
    sizes = _regrouped(draw)
    if sizes and draw.form.is_inplace and draw.flag("shrinks"):
        sizes[0] //= 2
    return tuple(sizes)


def _broadcast(draw: Draw) -> Shape:
    sizes = [count(draw, f"new{dim}") for dim in range(draw.pick("new dims", (0, 1, 0, 2)))]
    for dim, size in enumerate(draw["input_shape"]):
        sizes.append(count(draw, f"grow{dim}") if size == 1 else size)
    return tuple(sizes)


def _expanded(draw: Draw) -> Shape:
    sizes = list(_broadcast(draw))
    for dim in range(-rank(draw), 0):
        if draw.integer(f"keep{dim}", 0, 3) == 3:
            sizes[dim] = -1
    return tuple(sizes)


def _template(shape: Rule) -> Rule:
    """A rule for a tensor of which only the shape matters."""
    return lambda draw: draw.tensor("other", shape(draw), draw.mixed_dtype("other"))


def _end_dim(draw: Draw) -> int:
    dims = max(rank(draw), 1)
    end = draw.integer("end_dim", draw["start_dim"] % dims, dims - 1)
    return end - dims * draw.flag("end_dim is negative")


def _unflattened(draw: Draw) -> Shape:
    size = length(draw, draw["dim"])
    first, second = factors(draw, size)
    return inferred(draw, draw.pick("parts", ([first, second], [second, 1, first], [size])))


def _squeezed(draw: Draw) -> Any:
    if draw.parameters["dim"].passing == "star" or draw.kind("dim", "int", "ints") == "ints":
        return draw.dims("dim", rank(draw))
    return draw.dim("dim", rank(draw))


def _moved(name: str) -> Rule:
    def rule(draw: Draw) -> Any:
        if draw.kind(name, "int", "ints") == "int":
            return draw.dim(name, rank(draw))
        return draw.dims(name, rank(draw), draw.integer("moved dims", 1, max(rank(draw), 1)))

    return rule


def _shifts(draw: Draw) -> Any:
    dims = draw["dims"]
    shifts = (1, -1, 2, 0, -3, 7, -13)
    if isinstance(dims, int) or not dims:
        shift = draw.pick("shift0", shifts)
        return (shift,) if draw.flag("shift in a tuple") else shift
    return tuple(draw.pick(f"shift{n}", shifts) for n in range(len(dims)))


def _rolled_dims(draw: Draw) -> Any:
    if draw.kind("dims", "int", "ints") == "int":
        return draw.dim("dims", rank(draw))
    return tuple(draw.dim(f"dims{n}", rank(draw)) for n in range(draw.pick("rolls", (1, 2, 3))))


def _reinterpreted(draw: Draw) -> Constant:
    # Most bytes are not a valid bool.
    return Constant(draw.pick("dtype argument", [dtype for dtype in DTYPES if dtype != "bool"]))


def _pairs(draw: Draw) -> Shape:
    return with_length(draw.shape(1), -1, 2)


def _shapes(draw: Draw) -> list[Shape]:
    shape = draw["input_shape"]
    others = range(draw.pick("more shapes", (1, 2, 0)))
    return [with_ones(draw, shape), *(broadcastable(draw, f"input{n + 2}", shape) for n in others)]


def _broadcast_together(draw: Draw) -> list[Make]:
    first, *rest = _shapes(draw)
    names = [f"input{n + 2}" for n in range(len(rest))]
    others = (draw.tensor(n, s, draw.mixed_dtype(n)) for n, s in zip(names, rest, strict=True))
    return [draw.tensor("input", first), *others]


def _of_any_ranks(draw: Draw) -> list[Make]:
    more = range(2, 2 + draw.pick("more tensors", (0, 0, 1, 2)))
    shapes = {n: draw.small_shape(f"input{n}", 4)[1:] for n in more}
    return [draw["input"], *(draw.tensor(f"input{n}", shape) for n, shape in shapes.items())]


def _copied(draw: Draw) -> Make:
    shape = broadcastable(draw, "other", draw["input_shape"], grow=False)
    dtype = draw.mixed_dtype("other")
    draw.casts.append(draw.dtype)
    return draw.tensor("other", shape, dtype)


def _untracked(draw: Draw) -> Make:
    return draw.tensor("input", draw["input_shape"], requires_grad=False)


def _any_dim(name: str) -> Rule:
    return lambda draw: draw.dim(name, rank(draw))


def _flat_indices(draw: Draw) -> Make:
    return draw.indices("indices", draw["input_shape"], 0, math.prod(np.atleast_1d(draw["shape"])))


def _unravelled_shape(draw: Draw) -> Any:
    shape = draw.small_shape("shape", 4)
    return shape[0] if draw.kind("shape", "ints", "ints", "int") == "int" else shape


EXPANDING = EXACT.where(input_shape=lambda draw: with_ones(draw, draw.shape()))
PAIRS = EXACT.but(dtypes=(*FLOATING[:2], "int64")).where(input_shape=_pairs)
RESIZING = EXACT.where(
    input=_untracked,
    input_layout=constant("contiguous"),
    memory_format=constant(Constant("contiguous_format")),
)

HINTS = {
    "transpose transpose_copy swapdims ravel clone contiguous cpu data": EXACT,
    "alias_copy detach detach_copy": EXACT,
    "requires_grad_": EXACT.but(dtypes=MOSTLY_FLOATING).where(input=_untracked),
    "t t_copy": EXACT.where(input_shape=ranked(0, 2)),
    "H": EXACT.where(input_shape=ranked(2, 2)),
    "adjoint mT mH fliplr": EXACT.where(input_shape=ranked(2)),
    "flipud": EXACT.where(input_shape=ranked(1)),
    "swapaxes": EXACT.where(axis0=_any_dim("axis0"), axis1=_any_dim("axis1")),
    "permute permute_copy": EXACT.where(
        dims=lambda draw: draw.dims("dims", rank(draw), rank(draw))
    ),
    "movedim moveaxis": EXACT.where(source=_moved("source"), destination=_moved("destination")),
    "flip": EXACT.where(dims=lambda draw: draw.dims("dims", rank(draw))),
    "rot90": EXACT.where(
        input_shape=ranked(2),
        k=one_of("k", 1, 2, 3, -1, 0, 4, -2, 7, -7),
        dims=lambda draw: draw.dims("dims", rank(draw), 2),
    ),
    "roll": EXACT.where(shifts=_shifts, dims=_rolled_dims),
    "reshape": EXACT.where(shape=_new_shape),
    "view view_copy": EXACT.where(size=_new_shape, dtype=_reinterpreted),
    "reshape_as view_as": EXACT.where(other=_template(_regrouped)),
    "resize": RESIZING.where(size=_resized, sizes=_resized),
    "resize_as": RESIZING.where(
        the_template=lambda draw: draw.tensor("other", _resized(draw), requires_grad=False),
        tensor=_template(_resized),
    ),
    "flatten": EXACT.where(
        input_shape=lambda draw: draw.shape(2 if draw.is_module else 0), end_dim=_end_dim
    ),
    "unflatten": EXACT.where(
        input_shape=ranked(1),
        dim=_any_dim("dim"),
        sizes=_unflattened,
        unflattened_size=_unflattened,
    ),
    "squeeze squeeze_copy": EXPANDING.where(dim=_squeezed),
    "unsqueeze unsqueeze_copy": EXACT.where(dim=lambda draw: draw.dim("dim", rank(draw) + 1)),
    "atleast_1d atleast_2d atleast_3d": EXACT.where(tensors=_of_any_ranks),
    "expand expand_copy broadcast_to": EXPANDING.where(size=_expanded),
    "expand_as": EXPANDING.where(other=_template(_broadcast)),
    "broadcast_tensors": EXACT.where(tensors=_broadcast_together),
    "broadcast_shapes": EXACT.where(shapes=_shapes),
    "sum_to_size": SUMMING.where(
        size=lambda draw: broadcastable(draw, "size", draw["input_shape"], grow=False)
    ),
    "copy_": EXACT.where(other=_copied),
    "view_as_real view_as_real_copy": EXACT.but(dtypes=(*COMPLEX, "float32")),
    "view_as_complex": PAIRS,
    "view_as_complex_copy": PAIRS.where(input=_untracked),  # torch has no gradient for it
    "unravel_index": EXACT.where(indices=_flat_indices, shape=_unravelled_shape),
}
