"""Convolutions, and the ops that turn sliding windows into columns and back."""

import math
from typing import Any

from autotest.generation.draw import Draw
from autotest.generation.extents import constant
from autotest.generation.hint import MOSTLY_FLOATING, SUMMING, Hint, Rule
from autotest.generation.layers import (
    batched,
    bias,
    capped,
    per_dim,
    spatial_rank,
    spread,
)
from autotest.generation.roles import input_in, one_of
from autotest.generation.values import finite
from autotest.worker.program import Make


def spans(draw: Draw) -> list[int]:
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
    for length, span, padding in zip(lengths, spans(draw), spread(draw, "padding", 0), strict=True):
        sizes.append(length and (max(length, span - 2 * padding) if tight else length + span - 1))
    return batched(draw, batch, draw["in_channels"], *sizes)


def plain_shape(draw: Draw) -> tuple[int, ...]:
    """An input of any size."""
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
    geometry = zip(draw["sizes"][3:], spread(draw, "stride"), spans(draw), strict=True)
    limits = [(max(length - 1, 0) * stride + span - 1) // 2 for length, stride, span in geometry]
    return capped(per_dim("padding", 0, 2)(draw), limits)


def _output_padding(draw: Draw) -> Any:
    limits = map(max, spread(draw, "stride"), spread(draw, "dilation"))
    return capped(per_dim("output_padding", 0, 2)(draw), [limit - 1 for limit in limits])


def transposed_lengths(draw: Draw) -> list[int]:
    """The shortest lengths that the window would reduce to the input's."""
    padding = spread(draw, "padding", 0)
    strides = spread(draw, "stride", draw["kernel_size"])
    geometry = zip(draw["sizes"][3:], strides, padding, spans(draw), strict=True)
    return [(length - 1) * stride - 2 * pad + span for length, stride, pad, span in geometry]


def transposed_output_size(draw: Draw) -> list[int]:
    """Any lengths that the window would reduce to the input's."""
    pairs = zip(transposed_lengths(draw), spread(draw, "stride", draw["kernel_size"]), strict=True)
    return [
        length + draw.integer(f"extra{dim}", 0, stride - 1)
        for dim, (length, stride) in enumerate(pairs)
    ]


def _either_way(name: str) -> Rule:
    """A rule for `torch.convolution`, which is told whether it is transposed."""
    return lambda draw: (TRANSPOSED if draw["transposed"] else FORWARD).rules[name](draw)


def _columns_shape(draw: Draw) -> tuple[int, ...]:
    *batch, channels, height, width = draw["image_shape"]
    geometry = zip(
        (height, width), spread(draw, "padding"), spans(draw), spread(draw, "stride"), strict=True
    )
    places = [(length + 2 * pad - span) // stride + 1 for length, pad, span, stride in geometry]
    return (*batch, channels * math.prod(spread(draw, "kernel_size")), max(math.prod(places), 0))


def _time_major_shape(draw: Draw) -> tuple[int, ...]:
    batch, channels, _, length = draw["sizes"]
    return (length + draw["kernel_size"] - 1, batch, channels)


def _time_major_weight(draw: Draw) -> Make:
    return draw.tensor("weight", (draw["kernel_size"], *draw["sizes"][1:3]), domain=finite)


WINDOW = SUMMING.but(dtypes=MOSTLY_FLOATING).where(
    sizes=lambda draw: draw.sizes(3 + spatial_rank(draw)),
    in_channels=lambda draw: draw["sizes"][1] * draw.get("groups", 1),
    input_shape=_fitting_shape,
    kernel_size=_kernel_size,
    stride=per_dim("stride", 1, 3),
    dilation=per_dim("dilation", 1, 2),
)
CONVOLUTION: Hint = WINDOW.but(state="random").where(
    out_channels=lambda draw: draw["sizes"][2] * draw.get("groups", 1),
    groups=lambda draw: draw.small("groups", 1, 3),
    # Fast algorithms mix neighbouring inputs, and spread an infinity further than a plain sum does.
    input=input_in(finite),
    bias=lambda draw: bias(draw, draw["out_channels"]),
)
FORWARD = CONVOLUTION.where(
    weight=lambda draw: _conv_weight(draw, "out_channels", "in_channels"),
    padding=_conv_padding,
    stride=_conv_stride,
    padding_mode=one_of("padding_mode", "zeros", "reflect", "replicate", "circular"),
    output_padding=lambda draw: (0,) * spatial_rank(draw),
)
TRANSPOSED = CONVOLUTION.where(
    input_shape=plain_shape,
    weight=lambda draw: _conv_weight(draw, "in_channels", "out_channels"),
    padding=_transposed_padding,
    output_padding=_output_padding,
    output_size=transposed_output_size,
    padding_mode=constant("zeros"),
)
COLUMNS = WINDOW.where(spatial_rank=constant(2), padding=per_dim("padding", 0, 2))

HINTS = {
    "conv1d conv2d conv3d": FORWARD,
    "conv_transpose1d conv_transpose2d conv_transpose3d": TRANSPOSED,
    "convolution": CONVOLUTION.where(
        spatial_rank=one_of("spatial rank", 1, 2, 3),
        unbatched=constant(False),
        **{
            name: _either_way(name)
            for name in ("input_shape", "weight", "padding", "output_padding")
        },
    ),
    "conv_tbc": CONVOLUTION.where(
        spatial_rank=constant(1),
        kernel_size=lambda draw: draw.small("kernel_size", 1, 4),
        input_shape=_time_major_shape,
        # torch refuses other layouts, and another library need not.
        **{f"{name}_layout": constant("contiguous") for name in ("input", "weight", "upstream")},
        weight=_time_major_weight,
        pad=lambda draw: draw.integer("pad", 0, draw["kernel_size"] - 1),
    ),
    "nn.functional.unfold nn.Unfold": COLUMNS.but(numerics="exact"),
    "fold": COLUMNS.where(
        image_shape=_fitting_shape,
        input_shape=_columns_shape,
        output_size=lambda draw: draw["image_shape"][-2:],
    ),
}
