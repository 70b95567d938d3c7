"""Layers that look rows up by index."""

from typing import Any

import numpy as np

from autotest.generation import scenarios
from autotest.generation.draw import OMIT, Draw
from autotest.generation.extents import constant
from autotest.generation.hint import EXACT, SUMMING
from autotest.generation.layers import listed, word
from autotest.generation.roles import one_of
from autotest.generation.values import finite
from autotest.worker.arrays import pattern
from autotest.worker.dtypes import FLOATING
from autotest.worker.program import Make

_MAX_NORM = one_of("max_norm", 1.0, 2.5, 0.5)


def _index_dtype(draw: Draw) -> str:
    return draw.pick("index dtype", ("int64", "int64", "int64", "int32"))


def _indices(draw: Draw) -> Make:
    shape, rows = draw["input_shape"], draw["num_embeddings"]
    indices = np.array(pattern(draw.indices("input", shape, 0, rows)))
    if not draw.hint.guarded and draw.choices.stressed("invalid"):
        indices[0] = rows
    return draw.holding("input", shape, _index_dtype(draw), indices)


def _index_shape(draw: Draw) -> tuple[int, ...]:
    count = draw["sizes"][2]
    return draw.pick("index rank", ((count,), (2, count), (), (count, 1, 3)))


def _all_different(values: np.ndarray) -> np.ndarray:
    return (np.argsort(np.argsort(values)) - len(values) // 2) / 8


def _table(draw: Draw) -> Make:
    """Which of two equal rows is a bag's maximum, and so gets its gradient, is open."""
    renormed = draw.get("max_norm", None) is not None
    domain = _all_different if _is_mode(draw, "max") else finite if renormed else None
    shape = (draw["num_embeddings"], draw["embedding_dim"])
    return draw.tensor("weight", shape, domain=domain, written=renormed or _is_mode(draw, "max"))


def _is_mode(draw: Draw, mode: str) -> bool:
    return draw.get("mode", None) in (mode, ("sum", "mean", "max").index(mode))


def _padding_index(draw: Draw) -> int:
    rows = draw["num_embeddings"]
    index = draw.pick("padding_idx", (0, 1, -1)) % rows
    counts_back = draw.form.path.startswith("nn.") and draw.flag("negative padding_idx")
    return index - rows * counts_back


def _has_offsets(draw: Draw) -> bool:
    return not draw.parameters["offsets"].optional or draw.flag("flat bags")


def _bags_shape(draw: Draw) -> tuple[int, ...]:
    count = draw["sizes"][2]
    return (2 * count,) if _has_offsets(draw) else (draw.small("bags", 1, 3), max(count, 1))


def _offsets(draw: Draw) -> Any:
    """Some bags may be empty."""
    if not _has_offsets(draw):
        return OMIT
    [count] = draw["input_shape"]
    starts = [draw.integer(f"offset{n}", 0, count) for n in range(draw.integer("bags", 0, 3))]
    offsets = [0, *sorted(starts), *[count] * draw["include_last_offset"]]
    return listed(draw, "offsets", np.array(offsets), _index_dtype(draw))


def _sample_weights(draw: Draw) -> Any:
    if not _is_mode(draw, "sum"):
        return None
    return draw.tensor("per_sample_weights", draw["input_shape"], domain=finite)


def _bags_norm(draw: Draw) -> float | None:
    """Rows that shrink to one length come so close that rounding picks a bag's maximum."""
    return None if _is_mode(draw, "max") else _MAX_NORM(draw)


def _class_count(draw: Draw) -> int:
    return draw.pick("num_classes", (-1, draw["classes"], draw["classes"] + 2))


EMBEDDING = SUMMING.but(dtypes=FLOATING, state="random").where(
    sizes=lambda draw: draw.sizes(3),
    num_embeddings=lambda draw: max(draw["sizes"][0], 1),
    embedding_dim=lambda draw: draw["sizes"][1],
    input_shape=_index_shape,
    input=_indices,
    indices=_indices,
    weight=_table,
    padding_idx=_padding_index,
    max_norm=_MAX_NORM,
    norm_type=one_of("norm_type", 2.0, 1.0, 3.0),
    sparse=constant(False),
)
BAGS = EMBEDDING.but(always=("offsets",), guarded=False).where(
    input_shape=_bags_shape,
    offsets=_offsets,
    max_norm=_bags_norm,
    mode=word("mode", "sum", "mean", "max"),
    per_sample_weights=_sample_weights,
    include_last_offset=lambda draw: _has_offsets(draw) and draw.flag("include_last_offset"),
    # On the CPU, torch divides some rows by the frequency of another.
    scale_grad_by_freq=constant(False),
)

HINTS = {
    "embedding": EMBEDDING,
    # The other results of `torch.embedding_bag` are its notes for backward.
    "embedding_bag": BAGS.but(program=scenarios.first_result),
    "nn.functional.embedding_bag nn.EmbeddingBag": BAGS,
    "embedding_renorm_": EMBEDDING.where(
        input=lambda draw: _table(draw)._replace(requires_grad=False)
    ),
    "one_hot": EXACT.but(dtypes=("int64",) * 3).where(
        classes=lambda draw: draw.small("classes", 1, 5),
        tensor=lambda draw: draw.indices("input", draw["input_shape"], 0, draw["classes"]),
        num_classes=_class_count,
    ),
}
