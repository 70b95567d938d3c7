"""Padding and shuffles: layers that only move values."""

import math
from typing import Any

from autotest.generation.draw import OMIT, Draw
from autotest.generation.extents import constant
from autotest.generation.hint import EXACT, Rule
from autotest.generation.layers import batched, spatial_rank
from autotest.generation.roles import one_of
from autotest.worker.dtypes import FLOATING

_WIDEST = 3


def _padded_shape(draw: Draw) -> tuple[int, ...]:
    if draw["mode"] == "constant":
        return draw.shape(spatial_rank(draw))
    return batched(draw, *draw.sizes(2 + spatial_rank(draw)))


def _widest(draw: Draw, length: int) -> int:
    """The most that one side can gain from this many elements."""
    limit = {"reflect": length - 1, "circular": length}.get(draw["mode"], _WIDEST)
    return max(min(limit, _WIDEST), 0)


def _sides(draw: Draw, dim: int) -> list[int]:
    """A negative width crops, and the other side takes nothing from what is cropped."""
    length = draw["input_shape"][dim]
    crops = length > 1 and draw.pick(f"crops{dim}", (False, False, False, True))
    widths = [draw.integer(f"pad{dim}{side}", 0, _widest(draw, length - crops)) for side in "ab"]
    if crops:
        widths[draw.integer(f"cropped side{dim}", 0, 1)] = -1
    return widths


def _widths(draw: Draw) -> Any:
    dims = range(-1, -1 - spatial_rank(draw), -1)
    if draw.is_module and draw.kind("padding", "int", "ints", "ints") == "int":
        return draw.integer("padding", 0, min(_widest(draw, draw["input_shape"][n]) for n in dims))
    return tuple(width for dim in dims for width in _sides(draw, dim))


def _value(draw: Draw) -> Any:
    if draw["mode"] != "constant":
        return OMIT
    if draw.dtype not in FLOATING:
        return draw.pick("whole value", (1, 0, 3, 2.0))
    return draw.pick("value", (1.5, 0, -2, 0.0, 3.0), (math.inf, -math.inf, math.nan, -0.0))


def _multiplied(*factors: Rule) -> Rule:
    """A rule for a shape whose last dims are multiples of the factors."""

    def rule(draw: Draw) -> tuple[int, ...]:
        shape = draw.shape(3)
        pairs = zip(shape[-len(factors) :], factors, strict=True)
        return (*shape[: -len(factors)], *(size * factor(draw) for size, factor in pairs))

    return rule


def _factor(draw: Draw) -> int:
    return 2 if draw.is_huge else draw.pick("factor", (2, 1, 3, 2))


def _grouped_shape(draw: Draw) -> tuple[int, ...]:
    batch, channels, *lengths = draw.shape(3)
    return (batch, channels * _factor(draw), *lengths)


def _modules(kind: str) -> str:
    return " ".join(f"{kind}_pad{dims}d" for dims in (1, 2, 3))


PADDING = EXACT.where(
    input_shape=_padded_shape, pad=_widths, padding=_widths, value=_value, mode=constant("constant")
)
ANY_DIMS = PADDING.where(spatial_rank=one_of("padded dims", 1, 2, 3))
SHUFFLE = EXACT.where(groups=_factor, input_shape=_grouped_shape)

HINTS = {
    "pad": ANY_DIMS.where(mode=one_of("mode", "constant", "reflect", "replicate", "circular")),
    "constant_pad_nd": ANY_DIMS,
    f"{_modules('constant')} {_modules('zero')}": PADDING,
    _modules("reflection"): PADDING.where(mode=constant("reflect")),
    _modules("replication"): PADDING.where(mode=constant("replicate")),
    _modules("circular"): PADDING.where(mode=constant("circular")),
    "pixel_shuffle": EXACT.where(
        upscale_factor=_factor,
        input_shape=_multiplied(lambda draw: _factor(draw) ** 2, constant(1), constant(1)),
    ),
    "pixel_unshuffle": EXACT.where(
        downscale_factor=_factor, input_shape=_multiplied(_factor, _factor)
    ),
    "channel_shuffle": SHUFFLE,
    "native_channel_shuffle": SHUFFLE.but(guarded=False).where(
        input=lambda draw: draw.tensor("input", draw["input_shape"], requires_grad=False)
    ),
}
