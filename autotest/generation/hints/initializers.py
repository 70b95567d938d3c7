"""`nn.init`."""

import math

from autotest.case import Law
from autotest.generation.draw import Draw
from autotest.generation.extents import constant
from autotest.generation.hint import EXACT, POINTWISE, Hint
from autotest.generation.hints.sampling import blurred, independent, sample_shape, sampler
from autotest.generation.roles import one_of, ranked
from autotest.worker.dtypes import FLOATING

_NONLINEARITIES = ("leaky_relu", "relu", "tanh", "linear", "sigmoid", "selu", "conv2d")


def _filling(hint: Hint) -> Hint:
    return hint.where(
        tensor=lambda draw: draw.tensor("input", draw["input_shape"], written=True),
        gain=one_of("gain", 1.0, 2.0, 0.5),
    )


def _between_a_and_b(draw: Draw) -> tuple[float, float]:
    return blurred(draw, draw["a"], draw["b"])


def _grouped_filters(draw: Draw) -> tuple[int, ...]:
    filters, *rest = draw.shape(3, 5)
    return (filters * draw["groups"], *rest)


def _zeros_in_a_column(draw: Draw) -> Law:
    return Law("sparse", (math.ceil(draw["sparsity"] * draw["input_shape"][0]),))


_SCALED = _filling(independent()).where(input_shape=lambda draw: sample_shape(draw, 2))

HINTS = {
    "nn.init.ones_ nn.init.zeros_": _filling(EXACT),
    "nn.init.constant_": _filling(EXACT).where(val=lambda draw: draw.scalar("val")),
    "nn.init.eye_": _filling(EXACT).where(input_shape=ranked(2, 2)),
    "nn.init.dirac_": _filling(EXACT).where(
        input_shape=_grouped_filters, groups=one_of("groups", 1, 2, 3)
    ),
    "nn.init.calculate_gain": POINTWISE.where(
        nonlinearity=one_of("nonlinearity", *_NONLINEARITIES), param=one_of("param", 0.2, 1, 0.0)
    ),
    "nn.init.uniform_ nn.init.trunc_normal_": _filling(independent(_between_a_and_b)).where(
        a=one_of("a", 0.0, -2.0, -0.5),
        b=one_of("b", 1.0, 2.0, 0.25),
        mean=one_of("mean", 0.0, 0.5, -0.25),
        std=one_of("std", 1.0, 0.5, 3.0),
    ),
    "nn.init.normal_": _filling(independent()).where(
        mean=one_of("mean", 0.0, 1.0, -5.0), std=one_of("std", 1.0, 0.02, 3.0)
    ),
    "nn.init.xavier_uniform_ nn.init.xavier_normal_": _SCALED,
    "nn.init.kaiming_uniform_ nn.init.kaiming_normal_": _SCALED.where(
        a=one_of("a", 0, 0.2, 1.0, math.sqrt(5)),
        mode=one_of("mode", "fan_in", "fan_out"),
        nonlinearity=one_of("nonlinearity", *_NONLINEARITIES),
    ),
    "nn.init.orthogonal_": _filling(
        sampler(lambda draw: Law("orthogonal", (draw["gain"],)), FLOATING[:2])
    ).where(
        input_shape=ranked(2),
        input_layout=constant("contiguous"),  # torch views it as a matrix
    ),
    "nn.init.sparse_": _filling(sampler(_zeros_in_a_column)).where(
        # torch loops over the columns.
        input_shape=lambda draw: (
            draw.pick("rows", (4, 1, 10, 500)),
            draw.integer("columns", 1, 6),
        ),
        sparsity=one_of("sparsity", 0.5, 0.1, 0.75, 0.0, 1.0),
        std=one_of("std", 0.01, 1.0),
    ),
}
