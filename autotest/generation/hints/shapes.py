"""Ops that rearrange, join and split tensors."""

import math
from typing import Any

from autotest.generation.draw import Draw
from autotest.generation.hint import EXACT, Rule
from autotest.generation.roles import one_of, rank, ranked, tensor_list
from autotest.worker.dtypes import DTYPES
from autotest.worker.program import Constant


def _regrouped(draw: Draw) -> tuple[int, ...]:
    """Another shape for the same elements: dims are merged, split, reversed or added."""
    sizes: list[int] = []
    for dim, size in enumerate(draw["input_shape"]):
        change = draw.integer(f"regroup{dim}", 0, 3)
        if change == 1 and sizes:
            sizes[-1] *= size
        elif change == 2:
            factor = math.gcd(size, 6)
            sizes += [factor, size // factor]
        else:
            sizes.append(size)
    if draw.pick("reverse sizes", (False, False, True)):
        sizes.reverse()
    if draw.flag("infer a size"):
        sizes = sizes or [1]
        sizes[draw.integer("inferred size", 0, len(sizes) - 1)] = -1
    return tuple(sizes)


def _with_ones(draw: Draw) -> tuple[int, ...]:
    shape = enumerate(draw.shape())
    return tuple(1 if size < 6 and draw.integer(f"one{dim}", 0, 1) else size for dim, size in shape)


def _count(draw: Draw, label: str) -> int:
    """How often something is repeated."""
    if draw.pick(f"{label} is zero", (False,), (False, False, True), "shape"):
        return 0
    return draw.small(label, 1, 3)


def _expanded(draw: Draw) -> tuple[int, ...]:
    sizes = [_count(draw, f"new{dim}") for dim in range(draw.pick("new dims", (0, 1, 0, 2)))]
    for dim, size in enumerate(draw["input_shape"]):
        if draw.integer(f"keep{dim}", 0, 3) == 3:
            sizes.append(-1)
        else:
            sizes.append(_count(draw, f"grow{dim}") if size == 1 else size)
    return tuple(sizes)


def _repeats(*extra_dims: int) -> Rule:
    def rule(draw: Draw) -> tuple[int, ...]:
        length = max(rank(draw) + draw.pick("extra dims", extra_dims), 0)
        # Only a few dims grow, which keeps tensors of high rank small.
        growing = draw.sample("growing", length, min(length, 2))
        return tuple(_count(draw, f"repeat{dim}") if dim in growing else 1 for dim in range(length))

    return rule


def _pieces(draw: Draw) -> Any:
    shape = draw["input_shape"]
    dim = draw["dim"] % len(shape)
    shapes = [shape]
    for piece in range(draw.pick("more tensors", (0, 1, 2, 1))):
        length = _count(draw, f"piece{piece}")
        shapes.append((*shape[:dim], length, *shape[dim + 1 :]))
    if draw.pick("with a 1-d empty tensor", (False,), (False, False, True), "shape"):
        shapes.append((0,))
    return tensor_list(draw, shapes)


def _end_dim(draw: Draw) -> int:
    dims = max(rank(draw), 1)
    end = draw.integer("end_dim", draw["start_dim"] % dims, dims - 1)
    return end - dims * draw.flag("end_dim is negative")


def _squeezed(draw: Draw) -> Any:
    if draw.parameters["dim"].passing == "star" or draw.kind("dim", "int", "ints") == "ints":
        return draw.dims("dim", rank(draw))
    return draw.dim("dim", rank(draw))


def _new_dim(draw: Draw) -> int:
    return draw.dim("dim", rank(draw) + 1)


def _reinterpreted(draw: Draw) -> Constant:
    # Most bytes are not a valid bool.
    return Constant(draw.pick("dtype argument", [dtype for dtype in DTYPES if dtype != "bool"]))


def _short_matrix_or_vector(draw: Draw) -> tuple[int, ...]:
    shape = draw.shape(1, 2)
    return shape if len(shape) == 2 else (min(shape[0], 65),)  # a vector's length is squared


def _triangle_out_layout(draw: Draw) -> str:
    # torch writes out of bounds if the batch dims of `out` are permuted.
    return draw.any_layout("out") if rank(draw) == 2 else "contiguous"


HINTS = {
    "transpose": EXACT,
    "permute": EXACT.where(dims=lambda draw: draw.dims("dims", rank(draw), rank(draw))),
    "flip": EXACT.where(dims=lambda draw: draw.dims("dims", rank(draw))),
    "reshape": EXACT.where(shape=_regrouped),
    "view": EXACT.where(size=_regrouped, dtype=_reinterpreted),
    "flatten": EXACT.where(end_dim=_end_dim),
    "squeeze": EXACT.where(input_shape=_with_ones, dim=_squeezed),
    "unsqueeze stack": EXACT.where(dim=_new_dim),
    "expand": EXACT.where(input_shape=_with_ones, size=_expanded),
    "repeat": EXACT.where(repeats=_repeats(0, 1, 0, 2)),
    "tile": EXACT.where(dims=_repeats(0, 1, -1, 2, -2)),
    "cat": EXACT.where(input_shape=ranked(1), tensors=_pieces),
    "chunk": EXACT.where(input_shape=ranked(1), chunks=one_of("chunks", 1, 2, 3, 4, 7)),
    "diag": EXACT.where(input_shape=_short_matrix_or_vector),
    "triu": EXACT.where(input_shape=ranked(2), out_layout=_triangle_out_layout),
}
