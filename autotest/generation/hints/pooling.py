"""Pooling of every kind, and unpooling."""

import math
from typing import Any

import numpy as np

from autotest.case import Ties
from autotest.generation import scenarios
from autotest.generation.draw import OMIT, Draw
from autotest.generation.hint import Hint
from autotest.generation.hints.windows import (
    WINDOW,
    plain_shape,
    transposed_lengths,
    transposed_output_size,
)
from autotest.generation.layers import (
    batched,
    capped,
    listed,
    per_dim,
    short_sizes,
    spatial_rank,
    spread,
)
from autotest.generation.program import Program
from autotest.generation.roles import main_operand, one_of, rank
from autotest.worker.program import Make

_MOST_PLANES = 2051  # of fractional pooling, where each is large


def _padding(draw: Draw, spared: int = 0) -> Any:
    limits = [(kernel - spared) // 2 for kernel in spread(draw, "kernel_size")]
    return capped(per_dim("padding", 0, 2)(draw), limits)


def _adaptive_size(draw: Draw) -> Any:
    size = per_dim("output_size", 1, 7)(draw)
    if isinstance(size, tuple) and size[1:] and draw.pick("keeps a size", (False, False, True)):
        return (None, *size[1:])
    return size


def _return_indices(draw: Draw) -> bool:
    parameter = draw.parameters["return_indices"]
    if parameter.optional and not draw.is_module:
        return False  # another overload returns them
    return not parameter.optional or draw.flag("return_indices")


def _ties_in_plane(draw: Draw) -> Ties:
    return Ties("input", rank(draw) - spatial_rank(draw), rank(draw) - 1)


def _choosing(hint: Hint) -> Hint:
    exact = hint.but(numerics="exact", signed_zeros=False, ties=_ties_in_plane)
    return exact.where(return_indices=_return_indices)


def _lp_operand(draw: Draw) -> Make:
    """An odd power of a negative value has no root."""
    return main_operand(draw, np.abs if draw["norm_type"] % 2 else None)


def _unpooling_indices(draw: Draw) -> Make:
    """No two in a plane are the same, since either of their values might be written last."""
    count, room = max(math.prod(draw["sizes"][3:]), 1), max(math.prod(transposed_lengths(draw)), 1)
    starts = np.arange(3)[:, None] + draw.integer("first index", 0, room - 1)
    places = (starts - np.arange(count) * (room // count)) % room
    return listed(draw, "indices", places, shape=draw["input_shape"])


def _regions(draw: Draw) -> Any:
    """Rounding could shift an inner region in 16 bits, or in one of many planes: they have none."""
    if draw["random_regions"]:
        return per_dim("output_size", 3, 4)(draw)
    may_shift = draw.is_long or draw.dtype in ("float16", "bfloat16")
    return per_dim("output_size", 1, 2 if may_shift else 4)(draw)


def _region_counts(draw: Draw) -> tuple[int, ...]:
    counts = draw["regions"]
    return (counts,) * spatial_rank(draw) if isinstance(counts, int) else counts


def _fractional_shape(draw: Draw) -> tuple[int, ...]:
    """Chance plays no part for the outer regions, nor for any if they are a whole step apart."""
    lengths = []
    for kernel, count in zip(spread(draw, "kernel_size"), _region_counts(draw), strict=True):
        extra = draw["random_regions"] or count < 3
        lengths.append(kernel + (count - 1) * draw.small("step", 2, 3) + extra)
    return batched(draw, *short_sizes(draw, _MOST_PLANES, _MOST_PLANES), *lengths)


def _output_ratio(draw: Draw) -> Any:
    if not draw.flag("by ratio"):
        return OMIT
    pairs = zip(_region_counts(draw), draw["input_shape"][-spatial_rank(draw) :], strict=True)
    return tuple((count + 0.5) / length for count, length in pairs)


def _fractional_steps(program: Program) -> None:
    draw = program.draw
    if not draw["random_regions"]:
        scenarios.single_call(program)
        return
    is_pair = draw.form.path.endswith("indices") or draw["return_indices"]
    scenarios.sampled_call(program, *[0] * is_pair, (..., *[1] * spatial_rank(draw)))


POOL = WINDOW.where(padding=_padding)
ADAPTIVE = WINDOW.where(input_shape=plain_shape, output_size=_adaptive_size)
FRACTIONAL = _choosing(WINDOW).but(
    always=("output_size", "output_ratio"), program=_fractional_steps
)

HINTS = {
    "max_pool1d max_pool2d max_pool3d": _choosing(POOL),
    "avg_pool1d avg_pool2d avg_pool3d": POOL.where(
        divisor_override=one_of("divisor_override", 1, 2, 5, unusual=(-2,))
    ),
    "adaptive_avg_pool1d adaptive_avg_pool2d adaptive_avg_pool3d": ADAPTIVE,
    "adaptive_max_pool1d adaptive_max_pool2d adaptive_max_pool3d": _choosing(ADAPTIVE),
    "lp_pool1d lp_pool2d lp_pool3d": WINDOW.where(
        input=_lp_operand,
        norm_type=one_of("norm_type", 2, 1, 3, 1.5, 4.0),
        kernel_size=lambda draw: (
            draw.small("kernel_size", 1, 4)
            if spatial_rank(draw) == 1
            else WINDOW.rules["kernel_size"](draw)
        ),
    ),
    "fractional_max_pool2d fractional_max_pool3d": FRACTIONAL.where(
        random_regions=one_of("random regions", False, False, True),
        regions=_regions,
        input_shape=_fractional_shape,
        output_size=lambda draw: OMIT if draw.flag("by ratio") else draw["regions"],
        output_ratio=_output_ratio,
    ),
    "max_unpool1d max_unpool2d max_unpool3d": WINDOW.but(numerics="exact").where(
        input_shape=plain_shape,
        padding=lambda draw: _padding(draw, spared=1),
        indices=_unpooling_indices,
        output_size=transposed_output_size,
    ),
}
