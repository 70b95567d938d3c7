"""Matrix products, and the linear layer."""

from typing import Any

from autotest.generation.draw import Draw
from autotest.generation.hint import MOSTLY_FLOATING, SUMMING
from autotest.generation.layers import bias
from autotest.generation.roles import broadcastable
from autotest.worker.program import Make


def _left_shape(draw: Draw) -> tuple[int, ...]:
    batch, rows, inner, _ = draw["sizes"]
    shapes = [(rows, inner), (inner,), (batch, rows, inner), (2, batch, rows, inner)]
    return shapes[draw.pick("left rank", (0, 1, 2, 0, 3))]


def _right(draw: Draw) -> Make:
    batch, _, inner, columns = draw["sizes"]
    shape = draw.pick("right", ("matrix", "vector", "batch", "batch"))
    if shape != "batch":
        return draw.tensor("other", (inner, columns) if shape == "matrix" else (inner,))
    leading = broadcastable(draw, "other", draw["input_shape"][:-2] or (batch,))
    return draw.tensor("other", (*leading, inner, columns))


def _batch_of_right(draw: Draw) -> Make:
    batch, _, inner, columns = draw["sizes"]
    return draw.tensor("mat2", (batch, inner, columns))


def _linear_weight(draw: Draw) -> Any:
    return draw.tensor("weight", (draw["out_features"], draw["in_features"]))


PRODUCT = SUMMING.where(sizes=lambda draw: draw.sizes(4), input_shape=_left_shape)

HINTS = {
    "matmul": PRODUCT.where(other=_right),
    "bmm": PRODUCT.where(
        input_shape=lambda draw: draw["sizes"][:3],
        mat2=_batch_of_right,
    ),
    "linear": PRODUCT.but(dtypes=MOSTLY_FLOATING, state="random").where(
        in_features=lambda draw: draw["sizes"][2],
        out_features=lambda draw: draw["sizes"][3],
        weight=_linear_weight,
        bias=lambda draw: bias(draw, draw["out_features"]),
    ),
}
