"""The connectionist temporal classification loss."""

from typing import Any

import numpy as np

from autotest.generation.draw import Draw
from autotest.generation.hints.losses import LOSS
from autotest.generation.layers import is_unbatched, listed, short_sizes, tame
from autotest.worker.arrays import pattern
from autotest.worker.program import Call, Make

_MOST_LABELS = 4


def _sizes(draw: Draw) -> tuple[int, ...]:
    steps, batch, classes = short_sizes(draw, 129, 17, 4099)
    return steps + 2, 1 if is_unbatched(draw) else max(batch, 1), classes + 2


def _log_probs(draw: Draw) -> Call:
    """torch's gradient is the true one only once it has passed through a log_softmax."""
    steps, batch, classes = draw["sizes"]
    shape = (steps, classes) if is_unbatched(draw) else (steps, batch, classes)
    return Call(
        "log_probs", "method", "log_softmax", (draw.tensor("input", shape, domain=tame), -1)
    )


def _label_counts(draw: Draw) -> list[int]:
    """Only later sequences may have none, since torch refuses targets without elements."""
    return [draw.integer(f"labels{n}", int(n == 0), _MOST_LABELS) for n in range(draw["sizes"][1])]


def _step_counts(draw: Draw) -> list[int]:
    steps, batch, _ = draw["sizes"]
    return [steps - draw.integer(f"unused steps{n}", 0, 1) for n in range(batch)]


def _targets(draw: Draw) -> Make:
    _, batch, classes = draw["sizes"]
    is_flat = is_unbatched(draw) or draw.flag("concatenated targets")
    shape = (sum(draw["label_counts"]),) if is_flat else (batch, _MOST_LABELS)
    labels = pattern(draw.indices("targets", shape, 0, classes - 1))
    dtype = draw.pick("targets.dtype", ("int64", "int64", "int32"))
    # torch crashes on expanded targets.
    return listed(draw, "targets", labels + (labels >= draw["blank"]), dtype, shape)


def _lengths(draw: Draw, name: str, counts: list[int]) -> Any:
    if draw.form.path.startswith("nn."):
        as_tensor = draw.flag("lengths as tensors")
    else:
        as_tensor = "tensor" in draw.parameters[name].kinds
    if not as_tensor:
        return tuple(counts)
    return listed(draw, name, np.array(counts), shape=() if is_unbatched(draw) else None)


HINTS = {
    "ctc_loss": LOSS.but(numerics="cancelling").where(
        sizes=_sizes,
        label_counts=_label_counts,
        log_probs=_log_probs,
        targets=_targets,
        input_lengths=lambda draw: _lengths(draw, "input_lengths", _step_counts(draw)),
        target_lengths=lambda draw: _lengths(draw, "target_lengths", draw["label_counts"]),
        blank=lambda draw: draw.pick("blank", (0, 1, -1)) % draw["sizes"][2],
    ),
}
