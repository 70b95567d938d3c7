"""Ops that read or write the elements that an index tensor or a mask names."""

import math
from typing import Any

import numpy as np

from autotest.generation.draw import Draw
from autotest.generation.extents import Shape, length, unexpanded_layout, with_length, with_ones
from autotest.generation.hint import EXACT, SUMMING, Rule
from autotest.generation.roles import broadcastable, one_of, rank, ranked
from autotest.worker.arrays import pattern, shown
from autotest.worker.program import Make

# Converting a fraction or a negative number to an integer dtype may be undefined.
_CASTABLE = (2, 0, True, 3.0)
_REDUCTIONS = ("prod", "mean", "amax", "amin")


def _picks(draw: Draw, size: int, label: str = "picks") -> int:
    """How many of `size` places to name: none if there are none, and many in a long case."""
    if not size or draw.pick(f"no {label}", (False,), (False, False, True), "shape"):
        return 0
    return size if size > 6 and draw.flag(f"many {label}") else draw.small(label, 1, 6)


def _index(draw: Draw, name: str, shape: Shape, values: np.ndarray) -> Make:
    dtype = draw.pick(f"{name}.dtype", ("int64",), ("int32",), "dtype")
    return draw.holding(name, shape, dtype, values.ravel() if values.size else np.zeros(1))


def _places(draw: Draw, name: str, shape: Shape, size: int, signed: bool = False) -> Make:
    """Places among `size`, with repeats."""
    low = -size if signed and draw.flag(f"{name} has negatives") else 0
    return _index(draw, name, shape, pattern(draw.indices(name, shape, low, size)))


def _distinct(draw: Draw, shape: Shape, dim: int, size: int) -> np.ndarray:
    """Places among `size` that do not repeat along a dim. It is open which of two writes lands."""
    if not shape:
        return np.array(draw.integer("place", 0, size - 1))
    random = np.random.default_rng(draw.integer("places", 0, 255))
    order = random.permutation(size)[: shape[dim]].reshape(with_length((1,) * len(shape), dim, -1))
    return (order + random.integers(0, max(size, 1), with_length(shape, dim, 1))) % max(size, 1)


def _written_places(draw: Draw, shape: Shape, dim: int, size: int, signed: bool = False) -> Make:
    if draw["combines"]:
        return _places(draw, "index", shape, size, signed)
    shape = with_length(shape, dim, min(shape[dim], size)) if shape else ()
    back = size * (signed and draw.flag("index has negatives"))
    return _index(draw, "index", shape, _distinct(draw, shape, dim, size) - back)


def _combines(draw: Draw) -> bool:
    """Whether writes to one place add up, in some way, rather than replace each other."""
    is_sum = draw.form.attribute.rstrip("_").endswith("add")
    return is_sum or "reduce" in draw.parameters or draw.get("accumulate", False)


def _gathered_shape(draw: Draw) -> Shape:
    shape, dim = draw["input_shape"], draw["dim"]
    shorter = [size - draw.integer(f"shorter{n}", 0, size > 1) for n, size in enumerate(shape)]
    return with_length(tuple(shorter), dim, _picks(draw, length(draw, dim)))


def _reduces_into_view(draw: Draw) -> bool:
    """The old `reduce` has no gradient. For a view, torch gives None where it should raise."""
    is_old = draw.get("reduce", None) in ("add", "multiply")
    return is_old and draw.form.is_inplace and draw.choices.stressed("program")


def _scattered(draw: Draw) -> Make:
    shape = draw["index"].shape
    spare = draw.pick("spare source elements", (0, 0, 0, 1))
    # torch has a wrong gradient for spare elements, or none.
    is_tracked = not (spare or _reduces_into_view(draw))
    return draw.tensor("src", [size + spare for size in shape], requires_grad=is_tracked)


def _value(draw: Draw) -> Any:
    if draw.kind("value", "tensor", "number") == "tensor":
        return draw.tensor("value", ())
    is_float = "float" in draw.dtype
    return draw.scalar("value") if is_float else draw.pick("whole value", _CASTABLE)


def _vector_shape(draw: Draw) -> Shape:
    size = length(draw, draw["dim"])
    if not rank(draw):
        return (1,)
    return () if size and draw.pick("0-d index", (0, 0, 0, 0, 1)) else (_picks(draw, size),)


def _vector_index(signed: bool) -> Rule:
    def rule(draw: Draw) -> Make:
        return _places(draw, "index", _vector_shape(draw), length(draw, draw["dim"]), signed)

    return rule


def _slices(draw: Draw) -> Make:
    count = math.prod(draw["index"].shape)
    return draw.tensor("source", with_length(draw["input_shape"], draw["dim"], count))


def _flat_shape(draw: Draw) -> Shape:
    picks = _picks(draw, math.prod(draw["input_shape"]))
    return draw.pick("index.shape", ((picks,), (picks, 1), (2, picks), (picks,)))


def _put_index(draw: Draw) -> Make:
    size = math.prod(draw["input_shape"])
    shape = _flat_shape(draw) if draw["combines"] else (_picks(draw, size),)
    return _written_places(draw, shape, 0, size, signed=True)


def _along_dim(draw: Draw) -> Make:
    shape, dim = draw["input_shape"], draw["dim"]
    if dim is None:
        return _places(draw, "indices", _flat_shape(draw), math.prod(shape))
    shape = with_length(with_ones(draw, shape), dim, _picks(draw, shape[dim]))
    return _places(draw, "indices", shape, length(draw, dim))


def _coordinates(draw: Draw) -> tuple[Make, ...]:
    """An index for each of the leading dims, or one mask for them all."""
    shape = draw["input_shape"]
    leading = shape[: draw.integer("indexed dims", 1, len(shape))]
    if draw.pick("by mask", (False, False, False, True)):
        return (draw.tensor("index", leading, "bool"),)
    picks = (_picks(draw, min(leading)),)
    first = _written_places(draw, picks, 0, leading[0], signed=True)
    others = enumerate(leading[1:], 2)
    return first, *(_places(draw, f"index{n}", first.shape, size, True) for n, size in others)


def _values_at_coordinates(draw: Draw) -> Make:
    region = np.broadcast_to(0, draw["input_shape"])[tuple(map(shown, draw["indices"]))].shape
    return draw.tensor("values", broadcastable(draw, "values", region, grow=False))


def _enough_elements(draw: Draw) -> Make:
    shape = draw["input_shape"]
    needed = np.broadcast_to(shown(draw["mask"]), shape).sum()
    shapes = (shape, (int(needed),), (int(needed) + 1, 2))
    return draw.tensor("source", draw.pick("source.shape", shapes))


def _alpha(draw: Draw) -> Any:
    fractions = (0.5, -2.5) if "float" in draw.dtype else (3, 1)
    return draw.pick("alpha", (2, 1, -1, *fractions))


_WRITING: dict[str, Rule] = {"combines": _combines, "index_layout": unexpanded_layout("index")}
SCATTER = SUMMING.where(
    **_WRITING,
    index=lambda draw: _written_places(
        draw, _gathered_shape(draw), draw["dim"], length(draw, draw["dim"])
    ),
    src=_scattered,
    value=_value,
)
BY_SLICE = SUMMING.where(
    **_WRITING,
    index=lambda draw: _written_places(draw, _vector_shape(draw), 0, length(draw, draw["dim"])),
    source=_slices,
)

HINTS = {
    "masked_select argwhere nonzero": EXACT,
    "nonzero_static": EXACT.where(
        size=one_of("size", 2, 1, 0, 5, 40), fill_value=one_of("fill_value", -1, 0, 7)
    ),
    "masked_scatter": EXACT.where(
        mask=lambda draw: draw.tensor(
            "mask", broadcastable(draw, "mask", draw["input_shape"], grow=False), "bool"
        ),
        source=_enough_elements,
    ),
    "gather": EXACT.where(
        index=lambda draw: _places(draw, "index", _gathered_shape(draw), length(draw, draw["dim"]))
    ),
    "take": EXACT.where(
        index=lambda draw: _places(
            draw, "index", _flat_shape(draw), math.prod(draw["input_shape"]), signed=True
        )
    ),
    "take_along_dim": EXACT.where(input_shape=ranked(1), indices=_along_dim),
    "index_select": EXACT.where(index=_vector_index(signed=False)),
    "index_fill": EXACT.where(index=_vector_index(signed=True), value=_value),
    "index_copy": BY_SLICE.but(numerics="exact"),
    "index_add": BY_SLICE.where(alpha=_alpha),
    "index_reduce": BY_SLICE.where(reduce=one_of("reduce", *_REDUCTIONS)),
    "scatter scatter_add": SCATTER.where(reduce=one_of("reduce", "add", "multiply")),
    "scatter_reduce": SCATTER.where(reduce=one_of("reduce", "sum", *_REDUCTIONS)),
    "put": SUMMING.where(
        **_WRITING, index=_put_index, source=lambda draw: draw.tensor("source", draw["index"].shape)
    ),
    "index_put": SUMMING.where(
        **_WRITING, input_shape=ranked(1), indices=_coordinates, values=_values_at_coordinates
    ),
}
