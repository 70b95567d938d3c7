"""Makes a valid call invalid by one deliberate change. torch decides whether that worked."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from autotest.generation.draw import Draw
from autotest.generation.values import pool
from autotest.worker.arrays import pattern
from autotest.worker.program import Make

Mistakes = Iterator[tuple[str, Any]]

_OUT_OF_RANGE = 9  # above every ordinary size and rank


def _of_tensor(tensor: Make) -> Mistakes:
    shape = tensor.shape
    if shape:
        yield "a longer last dim", tensor._replace(shape=(*shape[:-1], shape[-1] + 2))
        yield "a longer first dim", tensor._replace(shape=(shape[0] + 2, *shape[1:]))
        yield "a dim too few", tensor._replace(shape=shape[1:])
    yield "two dims too many", tensor._replace(shape=(2, 3, *shape))
    dtype = "float64" if tensor.dtype == "float32" else "float32"
    yield "another dtype", tensor._replace(dtype=dtype, values=pool("whole", dtype)[:8].tobytes())
    if tensor.dtype == "int64":
        for index in (_OUT_OF_RANGE, -_OUT_OF_RANGE):
            data = np.append(index, pattern(tensor)[1:]).tobytes()
            yield f"the element {index}", tensor._replace(values=data)


def _of_sequence(draw: Draw, items: Any) -> Mistakes:
    kind = type(items)
    yield "no items", kind()
    if items:
        yield "an item too few", items[:-1]
        yield "an item too many", kind([*items, items[0]])
        yield "a repeated item", kind([*items[:-1], items[0]])
        for words, item in _of_value(draw, items[-1]):
            yield f"{words} in its last item", kind([*items[:-1], item])


def _of_value(draw: Draw, value: Any) -> Mistakes:
    if isinstance(value, Make):
        renamed = value._replace(name=f"bad_{value.name}")
        yield from _of_tensor(renamed)
    elif type(value) in (tuple, list):
        yield from _of_sequence(draw, value)
    elif type(value) is int:
        rank = len(draw["input_shape"])
        for number in (rank, -rank - 1, 0, -1, rank + 1, _OUT_OF_RANGE):
            yield f"the value {number}", number
    elif type(value) is float:
        yield "a negative value", -0.5
        yield "a value above 1", 1.5
    elif type(value) is str:
        yield "an unknown word", "unknown"
    elif type(value) is slice:
        yield "a step of 0", slice(None, None, 0)
        yield "a negative step", slice(None, None, -1)


def spoil(draw: Draw, arguments: dict[str, Any]) -> str:
    """Change one of the arguments, and say how. Empty if there is none to change."""
    options = {name: list(_of_value(draw, value)) for name, value in arguments.items()}
    names = [name for name, mistakes in options.items() if mistakes and name != "device"]
    if len(names) > 1 and "input" in names:  # the others usually have more ways to be wrong
        names += [name for name in names if name != "input"]
    if not names:
        return ""
    name = draw.pick("spoiled argument", names)
    words, arguments[name] = draw.pick(f"mistake in {name}", options[name])
    return f"{name} with {words}"
