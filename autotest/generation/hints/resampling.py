"""Interpolation, and sampling at the points of a grid."""

from typing import Any

import numpy as np

from autotest.generation.draw import OMIT, Draw
from autotest.generation.extents import constant
from autotest.generation.hint import SUMMING, Rule
from autotest.generation.layers import ANY_SIZE, short_sizes, spatial_rank, word
from autotest.generation.roles import input_in, main_operand, one_of
from autotest.generation.values import finite
from autotest.worker.dtypes import FLOATING
from autotest.worker.program import Make

# The rounding error of a coordinate grows with the length, and jitter cannot imitate it.
_LONGEST = 17
_WEIGHTED = {"linear": 1, "bilinear": 2, "bicubic": 2, "trilinear": 3}  # and their spatial ranks
_NEAREST = ("nearest", "nearest-exact")


def _mode(draw: Draw) -> str:
    # How bytes are rounded between the passes depends on the CPU.
    modes = _NEAREST if draw.dtype == "uint8" else (*_NEAREST, *_WEIGHTED, "area", "bilinear")
    return draw.pick(f"mode/{len(modes)}", modes)


def _resized_rank(draw: Draw) -> int:
    return _WEIGHTED.get(draw["mode"]) or draw.pick("spatial rank", (1, 2, 3))


def _doubles(draw: Draw) -> bool:
    """Whether every length just doubles. The coordinates are then exact, at any length."""
    return draw.is_long and not draw["align_corners"]


def _image_shape(draw: Draw) -> tuple[int, ...]:
    longest = ANY_SIZE if _doubles(draw) else _LONGEST
    return short_sizes(draw, ANY_SIZE, ANY_SIZE, *[longest] * spatial_rank(draw))


def _size(draw: Draw) -> Any:
    if draw.flag("by factor"):
        return OMIT
    if _doubles(draw):
        return tuple(2 * length for length in draw["input_shape"][2:])
    if draw.flag("one size"):
        return draw.small("size", 1, 9)
    return tuple(draw.small(f"new size{dim}", 1, 9) for dim in range(spatial_rank(draw)))


def _factor(draw: Draw, label: str, *lengths: int) -> float:
    """Where a length stays or doubles, some of torch's kernels overlook a fractional factor."""
    factor = draw.pick(label, (2, 1.5, 0.5, 1.0, 2.37, 0.73, 3.0, 1.39))
    is_clear = all(int(factor * length) not in (0, length, 2 * length) for length in lengths)
    return factor if is_clear or factor % 1 == 0 else 3.37


def _scale_factor(draw: Draw) -> Any:
    if not draw.flag("by factor"):
        return OMIT
    if draw.is_long:
        return 2.0
    lengths = draw["input_shape"][2:]
    if draw.flag("one factor"):
        return _factor(draw, "scale_factor", *lengths)
    return tuple(float(_factor(draw, f"scale_factor{n}", size)) for n, size in enumerate(lengths))


def _flag_if(name: str, applies: Rule) -> Rule:
    return lambda draw: draw.flag(name) if applies(draw) else OMIT


def _sampled_rank(draw: Draw) -> int:
    is_bicubic = draw.get("mode", draw.get("interpolation_mode", 0)) in ("bicubic", 2)
    return 2 if is_bicubic else draw.pick("spatial rank", (2, 2, 3))


def _sampling_sizes(draw: Draw) -> tuple[int, ...]:
    """The batch, the channels, the grid's last length, and the image's lengths."""
    return short_sizes(draw, ANY_SIZE, ANY_SIZE, ANY_SIZE, *[_LONGEST] * spatial_rank(draw))


def _grid(draw: Draw) -> Make:
    batch, _, points, *lengths = draw["sizes"]
    rows = [draw.small(f"grid{dim}", 1, 3) for dim in range(len(lengths) - 1)]
    shape = (batch, *rows, points, len(lengths))
    return draw.tensor("grid", shape, domain=lambda values: np.clip(finite(values) / 2, -3.5, 3.5))


def _theta(draw: Draw) -> Make:
    dims = spatial_rank(draw)
    return draw.tensor("theta", (draw["size"][0], dims, dims + 1), domain=finite)


RESIZE = SUMMING.but(dtypes=(*FLOATING, "uint8"), always=("size", "scale_factor")).where(
    mode=_mode,
    spatial_rank=_resized_rank,
    input_shape=_image_shape,
    # An infinity with a weight of 0 gives NaN or nothing.
    input=lambda draw: main_operand(draw, None if draw["mode"] in _NEAREST else finite),
    size=_size,
    scale_factor=_scale_factor,
    align_corners=_flag_if("align_corners", lambda draw: draw["mode"] in _WEIGHTED),
    antialias=_flag_if("antialias", lambda draw: _WEIGHTED.get(draw["mode"]) == 2),
    recompute_scale_factor=_flag_if("recompute", lambda draw: draw.flag("by factor")),
)
# Positions and cubic weights are differences of terms near 1, however small the grid's values are.
SAMPLE = SUMMING.but(dtypes=FLOATING, numerics="cancelling").where(
    spatial_rank=_sampled_rank,
    sizes=_sampling_sizes,
    input_shape=lambda draw: draw["sizes"][:2] + draw["sizes"][3:],
    input=input_in(finite),
    grid=_grid,
    mode=word("mode", "bilinear", "nearest", "bicubic"),
    interpolation_mode=word("interpolation_mode", "bilinear", "nearest", "bicubic"),
    padding_mode=word("padding_mode", "zeros", "border", "reflection"),
)

HINTS = {
    "interpolate upsample": RESIZE,
    "upsample_nearest upsampling_nearest2d": RESIZE.where(
        mode=constant("nearest"), align_corners=constant(False)
    ),
    "upsample_bilinear upsampling_bilinear2d": RESIZE.but(dtypes=FLOATING).where(
        mode=constant("bilinear"), align_corners=constant(True)
    ),
    "grid_sample": SAMPLE,
    "grid_sampler grid_sampler_2d": SAMPLE.but(guarded=False),
    "grid_sampler_3d": SAMPLE.but(guarded=False).where(
        interpolation_mode=word("interpolation_mode", "bilinear", "nearest")
    ),
    "affine_grid affine_grid_generator": SUMMING.but(dtypes=FLOATING, numerics="cancelling").where(
        spatial_rank=one_of("spatial rank", 2, 3),
        size=lambda draw: list(draw.sizes(2 + spatial_rank(draw))),
        theta=_theta,
    ),
}
