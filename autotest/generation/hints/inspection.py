"""Ops that tell something about a tensor as a Python value."""

from typing import Any

from autotest.generation.draw import OMIT, Draw
from autotest.generation.extents import Shape, at_least, constant, with_length
from autotest.generation.hint import EXACT
from autotest.generation.roles import ROLES, rank, ranked
from autotest.worker.arrays import shown
from autotest.worker.dtypes import INTEGRAL
from autotest.worker.program import Constant


def _telling(draw: Draw) -> Shape:
    """No stride matters along a dim of size 1, or in an empty tensor."""
    return at_least(2, draw.shape())


def _dim_or_none(draw: Draw) -> Any:
    return draw.dim("dim", rank(draw)) if "int" in draw.parameters["dim"].kinds else OMIT


def _memory_format(draw: Draw) -> Constant:
    chosen = ROLES["memory_format"](draw)
    return Constant("contiguous_format") if chosen.name == "preserve_format" else chosen


def _similar(draw: Draw) -> Any:
    shape = draw["input_shape"]
    shapes = (shape, shape[::-1], (1, *shape), with_length(shape, -1, 1))
    other = draw.tensor("other", draw.pick("other.shape", shapes), draw.mixed_dtype("other"))
    return draw["input"] if draw.pick("other is input", (False, False, True)) else other


def _element(draw: Draw) -> Any:
    elements = shown(draw["input"]).ravel()
    if elements.size and draw.flag("element is present"):
        return elements[draw.integer("element", 0, elements.size - 1)].item()
    return draw.pick("element", (2, 0, 77, 0.5))


ONE_ELEMENT = EXACT.where(input_shape=lambda draw: (1,) * draw.pick("rank", (0, 1, 0, 3)))

HINTS = {
    "numel nelement dim ndim ndimension shape element_size itemsize nbytes": EXACT,
    "is_leaf is_inference get_device storage_offset": EXACT,
    "size": EXACT.where(dim=_dim_or_none),
    "stride": EXACT.where(input_shape=_telling, dim=_dim_or_none),
    "dim_order": EXACT.where(input_shape=_telling, ambiguity_check=constant(False)),
    "is_contiguous": EXACT.where(memory_format=_memory_format),
    "is_same_size is_set_to": EXACT.where(other=_similar, tensor=_similar),
    "__len__ __reversed__": EXACT.where(input_shape=ranked(1)),
    "__contains__": EXACT.where(element=_element),
    "__bool__ __int__ __float__ __complex__": ONE_ELEMENT,
    "__index__": ONE_ELEMENT.but(dtypes=(*INTEGRAL, "bool", "float32")),
}
