"""Ops that make a tensor, or convert one to another dtype."""

from autotest.generation.draw import Draw
from autotest.generation.hint import EXACT
from autotest.generation.roles import main_operand
from autotest.worker.program import Make


def _model(draw: Draw) -> Make:
    return draw.tensor("other", (2,), draw.cast_dtype("other.dtype"), requires_grad=False)


def _bound_for_int64(draw: Draw) -> Make:
    draw.casts.append("int64")
    return main_operand(draw)


def _rows(draw: Draw) -> int:
    rows = draw["input_shape"][0]
    return rows if "m" in draw.parameters else min(rows, 257)  # without m, it is squared


HINTS = {
    "zeros_like ones_like": EXACT,
    "eye": EXACT.where(
        input_shape=lambda draw: draw.sizes(2),
        n=_rows,
        m=lambda draw: draw["input_shape"][1],
    ),
    "to type_as": EXACT.where(other=_model),
    "long": EXACT.where(input=_bound_for_int64),
}
