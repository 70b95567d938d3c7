"""Ops that join, split and repeat tensors."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from autotest.generation.draw import Draw
from autotest.generation.extents import Shape, at_most, count, length, position, with_length
from autotest.generation.hint import EXACT, Hint, Rule
from autotest.generation.roles import input_name, one_of, rank, ranked, tensor_list
from autotest.worker.arrays import shown
from autotest.worker.program import Make

_MOST_PIECES = 65


def _joined_along(dim_of: Callable[[Draw], int | None]) -> Rule:
    """A rule for tensors that differ in length along a dim. None means that they are alike."""

    def rule(draw: Draw) -> Any:
        shape, dim = draw["input_shape"], dim_of(draw)
        shapes = [shape]
        for piece in range(draw.pick("more tensors", (0, 1, 2, 1))):
            size = count(draw, f"piece{piece}")
            shapes.append(shape if dim is None else with_length(shape, dim, size))
        if "dim" in draw.parameters and draw.pick("with an empty vector", (0,), (0, 0, 1), "shape"):
            shapes.insert(draw.integer("place of the empty vector", 0, len(shapes)), (0,))
        return tensor_list(draw, shapes)

    return rule


def _stacked_along(dim: int) -> Rule:
    return _joined_along(lambda draw: dim if rank(draw) > dim else None)


def _horizontal_dim(draw: Draw) -> int:
    return int(rank(draw) > 1)


def _few_along_each_dim(lowest_rank: int) -> Rule:
    return lambda draw: at_most(_MOST_PIECES, draw.shape(lowest_rank))


def _cuts(draw: Draw, size: int) -> list[int]:
    return sorted(draw.integer(f"cut{n}", 0, size) for n in range(draw.pick("cuts", (1, 2, 0, 3))))


def _piece_sizes(draw: Draw) -> list[int]:
    size = length(draw, draw["dim"])
    return [end - start for start, end in pairwise([0, *_cuts(draw, size), size])]


def _split_size(name: str) -> Rule:
    def rule(draw: Draw) -> Any:
        if draw.kind(name, "int", "ints") == "ints":
            return _piece_sizes(draw)
        return draw.pick(name, (2, 1, 3, 4, 7)) + length(draw, draw["dim"]) // _MOST_PIECES

    return rule


def _boundaries(draw: Draw, size: int) -> tuple[int, ...]:
    """They are the bounds of slices, so they may be negative, out of order or past the end."""
    if draw.pick("orderly cuts", (True, True, False)):
        return tuple(_cuts(draw, size))
    return tuple(draw.integer(f"bound{n}", -size - 1, size + 1) for n in range(2))


def _boundaries_or_sections(draw: Draw) -> Make:
    name = "tensor_indices_or_sections"
    if draw.flag("sections"):
        return draw.indices(name, (), 1, 5)
    bounds = _boundaries(draw, length(draw, draw["dim"]))
    return draw.holding(name, (len(bounds),), "int64", np.array(bounds or (0,)))


def _split_evenly(lowest_rank: int, dim_of: Callable[[Draw], int]) -> Hint:
    def sections(draw: Draw) -> int:
        size = length(draw, dim_of(draw))
        divisors = [n for n in range(1, 6) if size % n == 0]
        return divisors[-draw.integer("sections", 1, len(divisors))]

    return EXACT.where(
        input_shape=ranked(lowest_rank),
        sections=sections,
        indices=lambda draw: _boundaries(draw, length(draw, dim_of(draw))),
    )


def _repeats(*extra_dims: int) -> Rule:
    def rule(draw: Draw) -> Shape:
        dims = max(rank(draw) + draw.pick("extra dims", extra_dims), 0)
        # Only a few dims grow, which keeps tensors of high rank small.
        growing = draw.sample("growing", dims, min(dims, 2))
        return tuple(count(draw, f"repeat{dim}") if dim in growing else 1 for dim in range(dims))

    return rule


def _interleaved_length(draw: Draw) -> int:
    dim = draw.get("dim", None)
    return int(np.prod(draw["input_shape"])) if dim is None else length(draw, dim)


def _interleaved(draw: Draw) -> Any:
    if draw.kind("repeats", "tensor", "int") == "int":
        return draw.pick("repeats", (2, 1, 3, 0))
    each = (_interleaved_length(draw),)
    shapes = (each, each, (1,), ()) if "input" in draw.parameters else (each,)
    return draw.indices("repeats", draw.pick("repeats.shape", shapes), 0, 4)


def _output_size(draw: Draw) -> Any:
    repeats = draw["repeats"]
    counts = shown(repeats) if isinstance(repeats, Make) else repeats
    return int(np.broadcast_to(counts, _interleaved_length(draw)).sum())


def _vectors(draw: Draw) -> list[Make]:
    """Vectors or 0-d tensors, of one dtype, that span a grid."""
    sizes = draw.sizes(draw.pick("tensors", (2, 1, 3)))
    may_be_0d = "indexing" in draw.parameters
    shapes = [() if size == 1 and may_be_0d else (size,) for size in sizes]
    return [draw.tensor(input_name(n), shape) for n, shape in enumerate(shapes)]


def _blocks(draw: Draw) -> Any:
    more = range(draw.pick("more tensors", (1, 2, 0)))
    shapes = [draw.small_shape(f"block{n}")[1:] for n in more]
    return tensor_list(draw, [at_most(257, draw.shape(0, 2)), *shapes])


def _narrowed_start(draw: Draw) -> Any:
    start = position(draw, "start", length(draw, draw["dim"]))
    if draw.kind("start", "int", "tensor") == "tensor":
        return draw.holding("start", (), "int64", np.array([start]))
    return start


def _narrowed_length(draw: Draw) -> int:
    size, start = length(draw, draw["dim"]), draw["start"]
    first = int(shown(start)) if isinstance(start, Make) else start
    room = size - first % max(size, 1)
    return room - draw.integer("elements left out", 0, room)


SPLITTING = EXACT.where(input_shape=ranked(1))

HINTS = {
    "cat concat concatenate": SPLITTING.where(tensors=_joined_along(lambda draw: draw["dim"])),
    "stack": EXACT.where(dim=lambda draw: draw.dim("dim", rank(draw) + 1)),
    "vstack row_stack": EXACT.where(
        tensors=_joined_along(lambda draw: 0 if rank(draw) > 1 else None)
    ),
    "hstack": EXACT.where(tensors=_joined_along(_horizontal_dim)),
    "column_stack": EXACT.where(tensors=_stacked_along(1)),
    "dstack": EXACT.where(tensors=_stacked_along(2)),
    "block_diag": EXACT.where(tensors=_blocks),
    "meshgrid cartesian_prod": EXACT.where(
        tensors=_vectors, indexing=one_of("indexing", "ij", "xy")
    ),
    "combinations": EXACT.where(
        input_shape=lambda draw: at_most(7, draw.sizes(1)), r=one_of("r", 2, 1, 3, 0, 4)
    ),
    "chunk unsafe_chunk": SPLITTING.where(chunks=one_of("chunks", 1, 2, 3, 4, 7)),
    "split split_copy unsafe_split": SPLITTING.where(
        split_size=_split_size("split_size"),
        split_size_or_sections=_split_size("split_size_or_sections"),
    ),
    "split_with_sizes split_with_sizes_copy unsafe_split_with_sizes": SPLITTING.where(
        split_sizes=_piece_sizes
    ),
    "tensor_split": SPLITTING.where(
        sections=one_of("sections", 2, 1, 3, 4, 7),
        indices=lambda draw: _boundaries(draw, length(draw, draw["dim"])),
        tensor_indices_or_sections=_boundaries_or_sections,
    ),
    "hsplit": _split_evenly(1, _horizontal_dim),
    "vsplit": _split_evenly(2, lambda draw: 0),
    "dsplit": _split_evenly(3, lambda draw: 2),
    "unbind unbind_copy": EXACT.where(input_shape=_few_along_each_dim(1)),
    "narrow narrow_copy": SPLITTING.where(start=_narrowed_start, length=_narrowed_length),
    "repeat": EXACT.where(repeats=_repeats(0, 1, 0, 2)),
    "tile": EXACT.where(dims=_repeats(0, 1, -1, 2, -2)),
    "repeat_interleave": EXACT.where(
        input_shape=lambda draw: draw.shape(int(draw.is_given("dim"))),
        repeats=_interleaved,
        output_size=_output_size,
    ),
}
