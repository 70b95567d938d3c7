"""Convolutions and pooling: ops that slide a window over spatial dims."""

from typing import Any

from autotest.case import Ties
from autotest.generation.draw import Draw
from autotest.generation.hint import MOSTLY_FLOATING, SUMMING, Hint
from autotest.generation.layers import batched, bias, capped, per_dim, spatial_rank, spread
from autotest.generation.roles import main_operand, one_of, rank
from autotest.generation.values import finite
from autotest.worker.program import Make


def _spans(draw: Draw) -> list[int]:
    """How far the window reaches in each dim."""
    pairs = zip(spread(draw, "kernel_size"), spread(draw, "dilation"), strict=True)
    return [(kernel - 1) * dilation + 1 for kernel, dilation in pairs]


def _kernel_size(draw: Draw) -> Any:
    return per_dim("kernel_size", 1, 3 if spatial_rank(draw) == 3 else 4)(draw)


def _fitting_shape(draw: Draw) -> tuple[int, ...]:
    """An input in which the window fits, at times only with the help of the padding."""
    batch, _, _, *lengths = draw["sizes"]
    # A dilated window could fall on padding alone, and torch's pooling then writes out of bounds.
    tight = draw.pick("tight", (False, False, True)) and max(spread(draw, "dilation")) == 1
    sizes = []
    for length, span, padding in zip(
        lengths, _spans(draw), spread(draw, "padding", 0), strict=True
    ):
        sizes.append(length and (max(length, span - 2 * padding) if tight else length + span - 1))
    return batched(draw, batch, draw["in_channels"], *sizes)


def _plain_shape(draw: Draw) -> tuple[int, ...]:
    batch, _, _, *lengths = draw["sizes"]
    return batched(draw, batch, draw["in_channels"], *lengths)


def _conv_padding(draw: Draw) -> Any:
    if draw.kind("padding", "int", "ints", "str") == "str":
        return draw.pick("padding", ("valid", "same", "same"))
    return per_dim("padding", 0, 2)(draw)


def _conv_stride(draw: Draw) -> Any:
    return per_dim("stride", 1, 1 if draw["padding"] == "same" else 3)(draw)


def _conv_weight(draw: Draw, first: str, second: str) -> Make:
    # Padding that meets an infinite weight gives NaN in some algorithms and not in others.
    shape = (draw[first], draw[second] // draw["groups"], *spread(draw, "kernel_size"))
    return draw.tensor("weight", shape, domain=finite)


def _transposed_padding(draw: Draw) -> Any:
    """Whether torch accepts an output with no elements depends on its back end, so one is left."""
    geometry = zip(draw["sizes"][3:], spread(draw, "stride"), _spans(draw), strict=True)
    limits = [(max(length - 1, 0) * stride + span - 1) // 2 for length, stride, span in geometry]
    return capped(per_dim("padding", 0, 2)(draw), limits)


def _output_padding(draw: Draw) -> Any:
    limits = map(max, spread(draw, "stride"), spread(draw, "dilation"))
    return capped(per_dim("output_padding", 0, 2)(draw), [limit - 1 for limit in limits])


def _transposed_output_size(draw: Draw) -> list[int]:
    lengths = draw["sizes"][3:]
    geometry = zip(
        lengths, spread(draw, "stride"), spread(draw, "padding"), _spans(draw), strict=True
    )
    return [
        (length - 1) * stride - 2 * padding + span + draw.integer(f"extra{dim}", 0, stride - 1)
        for dim, (length, stride, padding, span) in enumerate(geometry)
    ]


def _pool_padding(draw: Draw) -> Any:
    limits = [kernel // 2 for kernel in spread(draw, "kernel_size")]
    return capped(per_dim("padding", 0, 2)(draw), limits)


def _adaptive_size(draw: Draw) -> Any:
    size = per_dim("output_size", 1, 7)(draw)
    if isinstance(size, tuple) and draw.pick("keeps a size", (False, False, True)):
        return (None, *size[1:])
    return size


def _return_indices(draw: Draw) -> bool:
    parameter = draw.parameters["return_indices"]
    if parameter.optional and not draw.is_module:
        return False  # another overload returns them
    return not parameter.optional or draw.flag("return_indices")


def _ties_in_plane(draw: Draw) -> Ties:
    return Ties("input", rank(draw) - spatial_rank(draw), rank(draw) - 1)


WINDOW = {
    "sizes": lambda draw: draw.sizes(3 + spatial_rank(draw)),
    "in_channels": lambda draw: draw["sizes"][1] * draw.get("groups", 1),
    "input_shape": _fitting_shape,
    "kernel_size": _kernel_size,
    "stride": per_dim("stride", 1, 3),
    "dilation": per_dim("dilation", 1, 2),
}
CONVOLUTION = Hint(dtypes=MOSTLY_FLOATING, rules=WINDOW).where(
    out_channels=lambda draw: draw["sizes"][2] * draw["groups"],
    groups=lambda draw: draw.small("groups", 1, 3),
    # Fast algorithms mix neighbouring inputs, and spread an infinity further than a plain sum does.
    input=lambda draw: main_operand(draw, finite),
    bias=lambda draw: bias(draw, draw["out_channels"]),
)
POOL = SUMMING.but(dtypes=MOSTLY_FLOATING, rules=WINDOW).where(padding=_pool_padding)

HINTS = {
    "conv1d conv2d conv3d": CONVOLUTION.where(
        weight=lambda draw: _conv_weight(draw, "out_channels", "in_channels"),
        padding=_conv_padding,
        stride=_conv_stride,
    ),
    "conv_transpose1d conv_transpose2d conv_transpose3d": CONVOLUTION.where(
        input_shape=_plain_shape,
        weight=lambda draw: _conv_weight(draw, "in_channels", "out_channels"),
        padding=_transposed_padding,
        output_padding=_output_padding,
        output_size=_transposed_output_size,
        padding_mode=lambda draw: "zeros",
    ),
    "max_pool2d": POOL.but(numerics="exact", signed_zeros=False, ties=_ties_in_plane).where(
        return_indices=_return_indices
    ),
    "avg_pool2d": POOL.where(divisor_override=one_of("divisor_override", 1, 2, 5)),
    "adaptive_avg_pool2d": POOL.where(input_shape=_plain_shape, output_size=_adaptive_size),
}
