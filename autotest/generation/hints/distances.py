"""Distances and similarities, and the losses that compare inputs with each other."""

import math
from typing import Any

from autotest.generation.draw import Draw
from autotest.generation.extents import at_least
from autotest.generation.hint import SUMMING
from autotest.generation.hints.losses import LOSS, signs
from autotest.generation.layers import bias, short_sizes
from autotest.generation.roles import broadcastable, one_of, ranked, same_shaped
from autotest.generation.values import finite
from autotest.worker.dtypes import FLOATING
from autotest.worker.program import Constant, Make

_MOST_POINTS = 65  # of which every two are compared
_ORDERS = (2.0, 1.0, 3.0, 1.5, 2, 0.5)
_COMPUTE_MODES = (
    "use_mm_for_euclid_dist_if_necessary",
    "use_mm_for_euclid_dist",
    "donot_use_mm_for_euclid_dist",
)


def _broadcast_second(draw: Draw) -> Make:
    shape = broadcastable(draw, "x2", draw["input_shape"], grow=False)
    return draw.tensor("x2", shape, domain=finite)


def _points_shape(draw: Draw) -> tuple[int, ...]:
    batch, points, _, coordinates = draw["sizes"]
    return (*draw.pick("batch dims", ((), (batch,), (2, batch))), points, coordinates)


def _other_points(draw: Draw) -> Make:
    """Matrix products lose all digits of a distance near 0, so these lie apart from the first."""
    batch = broadcastable(draw, "x2", draw["input_shape"][:-2], grow=False)
    shape = (*batch, *draw["sizes"][2:])
    if draw["p"] != 2 or draw["compute_mode"].startswith("donot"):
        return draw.tensor("x2", shape, domain=finite)
    return draw.tensor("x2", shape, domain=lambda values: -abs(finite(values)) - 0.25)


def _first_points(draw: Draw) -> Make:
    return draw.tensor("input", draw["input_shape"], domain=lambda values: abs(finite(values)))


def _distance_function(draw: Draw) -> Any:
    names = ("pairwise_distance", "cosine_similarity")
    return Constant(f"nn.functional.{draw.pick('distance', names[: len(draw['input_shape'])])}")


def _bilinear_operand(name: str, features: str) -> Any:
    return lambda draw: draw.tensor(name, (*draw["batch_shape"], draw[features]), domain=finite)


def _bilinear_weight(draw: Draw) -> Make:
    shape = (draw["out_features"], draw["in1_features"], draw["in2_features"])
    return draw.tensor("weight", shape, domain=finite)


DISTANCE = SUMMING.but(dtypes=FLOATING).where(
    x1=same_shaped("input", finite),
    x2=_broadcast_second,
    p=one_of("p", *_ORDERS, math.inf, 0.0),
    eps=one_of("eps", 1e-6, 1e-3, 0.5),
)
PAIR_LOSS = LOSS.where(input1=same_shaped("input", finite), input2=same_shaped("input2", finite))

HINTS = {
    "pairwise_distance": DISTANCE.where(input_shape=ranked(1), p=one_of("p", *_ORDERS, math.inf)),
    "cosine_similarity": DISTANCE.but(numerics="cancelling").where(
        input_shape=lambda draw: draw.shape(1 if draw.is_given("dim") else 2)
    ),
    "pdist": DISTANCE.where(
        # torch's backward crashes if there are no points.
        input_shape=lambda draw: at_least(1, short_sizes(draw, _MOST_POINTS, 4099)),
        input=same_shaped("input", finite),
    ),
    "cdist": DISTANCE.where(
        sizes=lambda draw: draw.sizes(4),
        input_shape=_points_shape,
        input=_first_points,
        x2=_other_points,
        compute_mode=one_of("compute_mode", *_COMPUTE_MODES),
    ),
    "margin_ranking_loss": PAIR_LOSS.where(target=lambda draw: signs(draw, draw["input_shape"])),
    "cosine_embedding_loss": PAIR_LOSS.but(numerics="cancelling").where(
        input_shape=ranked(1, 2),
        target=lambda draw: signs(draw, draw["input_shape"][:-1]),
        margin=one_of("margin", 0.0, 0.5, -0.5, 0.25),
    ),
    "triplet_margin_loss triplet_margin_with_distance_loss": LOSS.where(
        input_shape=ranked(1, 2),
        anchor=same_shaped("input", finite),
        positive=same_shaped("positive", finite),
        negative=same_shaped("negative", finite),
        margin=one_of("margin", 1.0, 0.5, 2.0, 5.0),
        p=one_of("p", *_ORDERS),
        distance_function=_distance_function,
    ),
    "bilinear": SUMMING.but(dtypes=FLOATING, state="random").where(
        # torch loops over the outputs.
        sizes=lambda draw: short_sizes(draw, 4099, 4099, 4099, 65),
        batch_shape=lambda draw: draw.pick(
            "batch dims", ((draw["sizes"][0],), (), (2, draw["sizes"][0]))
        ),
        in1_features=lambda draw: draw["sizes"][1],
        in2_features=lambda draw: draw["sizes"][2],
        out_features=lambda draw: draw["sizes"][3],
        input1=_bilinear_operand("input", "in1_features"),
        input2=_bilinear_operand("other", "in2_features"),
        weight=_bilinear_weight,
        bias=lambda draw: bias(draw, draw["out_features"]),
    ),
}
