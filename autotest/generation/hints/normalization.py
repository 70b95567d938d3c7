"""Layers that normalize."""

import math
from typing import Any

from autotest.generation.draw import Draw
from autotest.generation.extents import at_least, constant
from autotest.generation.hint import SUMMING, Rule
from autotest.generation.layers import ANY_SIZE, batched, bias, is_none, short_sizes, spatial_rank
from autotest.generation.roles import input_in, main_operand, one_of, ranked, same_shaped
from autotest.generation.values import Domain, finite, positive
from autotest.worker.dtypes import FLOATING


def _batch_shape(draw: Draw) -> tuple[int, ...]:
    spatial = spatial_rank(draw)
    return draw.shape(2 if spatial < 2 else spatial + 2, spatial + 2 if spatial else 5)


def _instance_shape(draw: Draw) -> tuple[int, ...]:
    """An instance of one element has no variance."""
    spatial = spatial_rank(draw)
    *sizes, last = draw.shape(spatial + 2, spatial + 2) if spatial else draw.shape(3, 5)
    shape = (*sizes, 2 if last == 1 else last)
    return batched(draw, *shape) if spatial and "num_features" in draw.parameters else shape


def _instance_channels(draw: Draw) -> int:
    return draw["input_shape"][-1 - spatial_rank(draw) if draw.is_module else 1]


def _running(name: str, domain: Domain) -> Rule:
    def rule(draw: Draw) -> Any:
        if draw["training"] and draw.pick("without running statistics", (False, False, True)):
            return None
        shape = (draw["num_features"],)
        return draw.tensor(name, shape, domain=domain, written=True, requires_grad=False)

    return rule


def _weight(draw: Draw) -> Any:
    if is_none(draw, "weight"):
        return None
    return draw.tensor("weight", draw["weight_shape"], domain=finite)


def _last_dims(draw: Draw) -> tuple[int, ...]:
    shape = draw["input_shape"]
    return shape[-draw.pick("normalized dims", (1, 1, 2, 3)) :]


def _normalized_shape(draw: Draw) -> Any:
    shape = draw["weight_shape"]
    if draw.is_module and len(shape) == 1 and draw.flag("shape as a number"):
        return shape[0]
    return shape


def _grouped_shape(draw: Draw) -> tuple[int, ...]:
    batch, channels, *lengths = draw.shape(2, 5)
    return (batch, channels * draw["num_groups"], *lengths)


def _cross_map_shape(draw: Draw) -> tuple[int, ...]:
    """torch loops over the samples and the channels in Python, so neither may be long."""
    batch, height, width = short_sizes(draw, 9, ANY_SIZE, ANY_SIZE)
    return batch, 7, height, width


NORM = SUMMING.but(dtypes=FLOATING, state="fixed").where(
    num_features=lambda draw: draw["input_shape"][1],
    weight_shape=lambda draw: (draw["num_features"],),
    weight=_weight,
    bias=lambda draw: bias(draw, *draw["weight_shape"]),
)
BATCH_NORM = NORM.but(always=("running_mean", "running_var")).where(
    input_shape=_batch_shape,
    input=input_in(finite),
    running_mean=_running("running_mean", finite),
    running_var=_running("running_var", positive),
    momentum=one_of("momentum", 0.1, 0.5, 1.0, 0.0),
)
# These check nothing, and divide by zero for an empty input.
RAW_BATCH_NORM = BATCH_NORM.but(guarded=False).where(
    input_shape=lambda draw: at_least(2, draw.shape(2, 4))
)
LAYER_NORM = NORM.where(
    input_shape=ranked(1), weight_shape=_last_dims, normalized_shape=_normalized_shape
)
GROUP_NORM = NORM.where(
    input_shape=_grouped_shape,
    input_tracked=constant(True),  # or else torch's backward crashes on a channels-last input
    num_groups=lambda draw: draw.small("num_groups", 1, 3),
    num_channels=lambda draw: draw["num_features"],
)
LOCAL_NORM = SUMMING.but(dtypes=FLOATING).where(
    input_shape=ranked(3, 5),
    input=input_in(finite),
    size=one_of("size", 1, 2, 3, 4, 5),
    alpha=one_of("alpha", 1e-4, 0.1, 1.0),
    beta=one_of("beta", 0.75, 0.5, 1.0, 2.0),
    k=one_of("k", 1.0, 2.0, 0.5),
)

HINTS = {
    "batch_norm": BATCH_NORM,
    "native_batch_norm": RAW_BATCH_NORM,
    "batch_norm_update_stats": RAW_BATCH_NORM.where(
        training=constant(True),
        input=lambda draw: main_operand(draw, finite)._replace(requires_grad=False),
    ),
    "instance_norm": BATCH_NORM.where(
        input_shape=_instance_shape,
        num_features=_instance_channels,
        training=lambda draw: draw["use_input_stats"],
    ),
    "layer_norm": LAYER_NORM.where(cudnn_enable=constant(False)),
    # It also returns the means, and that of nothing is open.
    "native_layer_norm": LAYER_NORM.where(input_shape=lambda draw: at_least(1, draw.shape(1))),
    "rms_norm": LAYER_NORM,
    "group_norm": GROUP_NORM,
    "native_group_norm": GROUP_NORM.but(guarded=False).where(
        # torch reads these as if they were contiguous.
        **{f"{name}_layout": constant("contiguous") for name in ("input", "weight", "bias")},
        N=lambda draw: draw["input_shape"][0],
        C=lambda draw: draw["num_features"],
        HxW=lambda draw: math.prod(draw["input_shape"][2:]),
        group=lambda draw: draw["num_groups"],
    ),
    "local_response_norm": LOCAL_NORM,
    "cross_map_lrn2d": LOCAL_NORM.where(
        input_shape=_cross_map_shape,
        size=one_of("size", 3, 1, 3, 5),  # torch's backward fails for most wider windows
    ),
    "norm_except_dim": SUMMING.but(dtypes=FLOATING).where(
        input_shape=ranked(1),
        v=same_shaped("input"),
        pow=one_of("pow", 2, 1, 3),
        dim=lambda draw: draw.integer("dim", -1, len(draw["input_shape"]) - 1),
    ),
}
