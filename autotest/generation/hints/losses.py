"""Loss functions."""

import numpy as np

from autotest.generation.draw import OMIT, Draw
from autotest.generation.hint import SUMMING, Rule
from autotest.generation.roles import one_of, ranked
from autotest.generation.values import positive, probabilities
from autotest.worker.arrays import pattern
from autotest.worker.dtypes import FLOATING
from autotest.worker.program import Make


def _classes(draw: Draw) -> int:
    return draw["input_shape"][:2][-1]


def _class_target(draw: Draw) -> Make:
    shape = draw["input_shape"]
    if draw["ignore_index"] < 0 and draw.pick("soft targets", (False, False, True)):
        return draw.tensor("target", shape, domain=probabilities)
    target = draw.indices("target", shape[:1] + shape[2:] if shape[1:] else (), 0, draw["classes"])
    every = draw.pick("every nth target is ignored", (0, 2, 3, 0), (1,))
    classes = np.array(pattern(target))
    if every:
        classes[::every] = draw["ignore_index"]
    return target._replace(values=classes.tobytes())


def _class_weight(draw: Draw) -> Make:
    return draw.tensor("weight", (draw["classes"],), domain=positive, requires_grad=False)


def _legacy_flag(name: str) -> Rule:
    """These override `reduction`, so they are mostly left out."""
    return one_of(name, *[OMIT] * 8, True, False)


LOSS = SUMMING.but(dtypes=FLOATING).where(
    size_average=_legacy_flag("size_average"), reduce=_legacy_flag("reduce")
)

HINTS = {
    "cross_entropy": LOSS.where(
        input_shape=ranked(1),
        classes=_classes,
        target=_class_target,
        weight=_class_weight,
        ignore_index=one_of("ignore_index", -100, 0, 1, -1),
        label_smoothing=one_of("label_smoothing", 0.1, 0.0, 0.5, 1.0),
    ),
}
