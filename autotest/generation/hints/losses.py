"""Losses that compare an input with a target, element by element or class by class."""

from typing import Any

import numpy as np

from autotest.generation.draw import OMIT, Draw
from autotest.generation.extents import at_least, constant
from autotest.generation.hint import SUMMING, Rule
from autotest.generation.layers import ANY_SIZE, batched, bias, short_sizes, word
from autotest.generation.program import Program
from autotest.generation.roles import (
    broadcastable,
    input_in,
    main_operand,
    one_of,
    ranked,
    same_shaped,
)
from autotest.generation.values import finite, positive, probabilities
from autotest.worker.arrays import pattern
from autotest.worker.dtypes import FLOATING
from autotest.worker.program import Make

_MOST_LABELS = 65  # the multi-label margin loss compares every two


def _classes(draw: Draw) -> int:
    return draw["input_shape"][:2][-1]


def _class_indices(draw: Draw, name: str = "target") -> Make:
    shape = draw["input_shape"]
    target = draw.indices(name, shape[:1] + shape[2:] if shape[1:] else (), 0, draw["classes"])
    ignored = draw.get("ignore_index", None)
    every = draw.pick("every nth target is ignored", (0, 2, 3, 0), (1,))
    classes = np.array(pattern(target))
    if every and ignored is not None:
        classes[::every] = ignored
    return target._replace(values=classes.tobytes())


def _class_target(draw: Draw) -> Make:
    if draw["ignore_index"] < 0 and draw.pick("soft targets", (False, False, True)):
        return draw.tensor("target", draw["input_shape"], domain=probabilities)
    return _class_indices(draw)


def _class_weight(draw: Draw) -> Make:
    return draw.tensor("weight", (draw["classes"],), domain=positive, requires_grad=False)


def _factors(name: str, broadcasts: bool = True) -> Rule:
    def rule(draw: Draw) -> Make:
        shape = draw["input_shape"]
        if broadcasts:
            shape = broadcastable(draw, name, shape, grow=False)
        return draw.tensor(name, shape, domain=positive, requires_grad=False)

    return rule


def _legacy_flag(name: str) -> Rule:
    """These override `reduction`, so they are mostly left out."""
    return one_of(name, *[OMIT] * 8, True, False)


def _up_to_one(values: np.ndarray) -> np.ndarray:
    return np.where(np.abs(values) == 1, 1, probabilities(values))


def _counts(values: np.ndarray) -> np.ndarray:
    return np.abs(finite(values))


def signs(draw: Draw, shape: tuple[int, ...]) -> Make:
    """A target of 1 and -1."""
    bits = pattern(draw.indices("target", shape, 0, 2))
    return draw.holding("target", shape, draw.dtype, 1 - 2 * bits)


def _predicted_chances(draw: Draw) -> Make:
    """torch caps the gradient at 0 and 1 by a float32 constant, which shows in float64."""
    margin = 1e-9 * (draw.dtype == "float64")
    return main_operand(draw, lambda values: np.clip(_up_to_one(values), margin, 1 - margin))


def _variance(draw: Draw) -> Any:
    shape = draw["input_shape"]
    shapes = {"same": shape, "one for each row": shape[:-1], "a column": (*shape[:-1], 1)}
    kind = draw.pick("var", (*shapes, "number"))
    return 0.75 if kind == "number" else draw.tensor("var", shapes[kind], domain=_counts)


def _call_poisson(program: Program) -> None:
    """The module's operand has the same name as one of its options."""
    operands = {"log_input": program.draw["input"], "target": program.arguments["target"]}
    program.differentiate(program.invoke("y", operands))


def _linear_weight(draw: Draw) -> Make:
    return draw.tensor("linear_weight", (draw["classes"], draw["in_features"]), domain=finite)


def _cutoffs(draw: Draw) -> list[int]:
    return sorted(n + 1 for n in draw.sample("cutoffs", 4, draw.pick("clusters", (1, 2))))


LOSS = SUMMING.but(dtypes=FLOATING).where(
    size_average=_legacy_flag("size_average"),
    reduce=_legacy_flag("reduce"),
    reduction=word("reduction", "none", "mean", "sum"),
    margin=one_of("margin", 1.0, 0.5, 2.0, 0.0, 0.25),
    target=same_shaped("target"),
    weight=_factors("weight"),
)
# A confident, right answer has a loss of log(1 + almost nothing).
LOG_LOSS = LOSS.but(numerics="cancelling").where(target=same_shaped("target", _up_to_one))
POISSON = LOG_LOSS.where(
    input=lambda draw: main_operand(draw, finite if draw["log_input"] else _counts),
    target=same_shaped("target", _counts),
)
CLASS_LOSS = LOSS.where(
    input_shape=ranked(1),
    classes=_classes,
    target=_class_indices,
    weight=_class_weight,
    ignore_index=one_of("ignore_index", -100, 0, 1, -1),
    label_smoothing=one_of("label_smoothing", 0.1, 0.0, 0.5, 1.0),
)
CLASSIFIER = CLASS_LOSS.but(numerics="cancelling", state="random").where(
    sizes=lambda draw: at_least(1, short_sizes(draw, 4099, 4099, 4099)),
    input_shape=lambda draw: batched(draw, *draw["sizes"][:2]),
    input=input_in(finite),
    in_features=lambda draw: draw["sizes"][1],
    classes=lambda draw: draw["sizes"][2],
)

HINTS = {
    "l1_loss mse_loss huber_loss smooth_l1_loss": LOSS.where(
        weight=_factors("weight", broadcasts=False),
        delta=one_of("delta", 1.0, 0.5, 2.0, 0.1),
        beta=one_of("beta", 1.0, 0.5, 2.0, 0.1, 0.0),
    ),
    "binary_cross_entropy": LOG_LOSS.where(input=_predicted_chances),
    "binary_cross_entropy_with_logits": LOG_LOSS.where(pos_weight=_factors("pos_weight")),
    "multilabel_soft_margin_loss": LOG_LOSS.where(input_shape=ranked(1, 2)),
    "kl_div": LOG_LOSS.where(reduction=word("reduction", "none", "mean", "sum", "batchmean")),
    "soft_margin_loss": LOG_LOSS.where(target=lambda draw: signs(draw, draw["input_shape"])),
    "hinge_embedding_loss": LOSS.where(target=lambda draw: signs(draw, draw["input_shape"])),
    "poisson_nll_loss": POISSON,
    "nn.PoissonNLLLoss": POISSON.but(program=_call_poisson).where(
        log_input=one_of("log_input", True, False)
    ),
    "gaussian_nll_loss": LOG_LOSS.where(
        input_shape=ranked(1), target=same_shaped("target"), var=_variance
    ),
    "nll_loss": CLASS_LOSS,
    "cross_entropy": CLASS_LOSS.but(numerics="cancelling").where(target=_class_target),
    # A library may sum over all classes, and then take off the margin that the target added.
    "multi_margin_loss": CLASS_LOSS.but(numerics="cancelling").where(
        input_shape=ranked(1, 2), input=input_in(finite), p=one_of("p", 1, 2)
    ),
    "multilabel_margin_loss": LOSS.where(
        input_shape=lambda draw: batched(draw, *short_sizes(draw, ANY_SIZE, _MOST_LABELS)),
        input=input_in(finite),
        target=lambda draw: draw.indices("target", draw["input_shape"], -1, _classes(draw)),
    ),
    "linear_cross_entropy": CLASSIFIER.where(
        num_classes=lambda draw: draw["classes"],
        out_features=constant(()),
        linear_weight=_linear_weight,
        linear_bias=lambda draw: draw.tensor("linear_bias", (draw["classes"],), domain=finite),
        bias=lambda draw: bias(draw, draw["classes"]),
    ),
    "adaptive_log_softmax_with_loss": CLASSIFIER.where(
        # Each cluster has a layer of up to `in_features` squared weights.
        sizes=lambda draw: at_least(1, short_sizes(draw, 4099, 257, 4099)),
        input_=same_shaped("input", finite),
        target_=_class_indices,
        classes=lambda draw: draw["sizes"][2] + 4,
        n_classes=lambda draw: draw["classes"],
        cutoffs=_cutoffs,
        div_value=one_of("div_value", 2.0, 1.0, 1.5),
    ),
}
