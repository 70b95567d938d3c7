"""Makes a valid call invalid by one deliberate change. torch decides whether that worked."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from autotest.generation.draw import Draw
from autotest.worker.arrays import pattern, rounded
from autotest.worker.program import Make

Mistakes = Iterator[tuple[str, Any]]

_OUT_OF_RANGE = 9  # above every ordinary size and rank


def _of_tensor(draw: Draw, tensor: Make) -> Mistakes:
    shape = tensor.shape
    if shape:
        yield "a longer last dim", tensor._replace(shape=(*shape[:-1], shape[-1] + 2))
        yield "a longer first dim", tensor._replace(shape=(shape[0] + 2, *shape[1:]))
        yield "a dim too few", tensor._replace(shape=shape[1:])
    yield "two dims too many", tensor._replace(shape=(2, 3, *shape))
    dtype = "float64" if tensor.dtype == "float32" else "float32"
    converted = rounded(pattern(tensor).real.astype(float).clip(-1e4, 1e4), dtype).tobytes()
    yield "another dtype", tensor._replace(dtype=dtype, values=converted)
    if tensor.dtype == "int64":
        # The first index past the end of some dim is where a check is most easily off by one.
        size = draw["input_shape"][-1] if draw["input_shape"] else 1
        for index in (_OUT_OF_RANGE, -_OUT_OF_RANGE, size, -1):
            data = np.append(index, pattern(tensor)[1:]).tobytes()
            yield f"the element {index}", tensor._replace(values=data)


def _of_sequence(draw: Draw, items: Any) -> Mistakes:
    kind = type(items)
    yield "no items", kind()
    if items:
        yield "an item too few", items[:-1]
        yield "an item too many", kind([*items, items[0]])
        yield "a repeated item", kind([*items[:-1], items[0]])
        if type(items[0]) is int:
            rank = len(draw["input_shape"])
            twin = items[0] + (rank if items[0] < 0 else -rank)
            yield "a dim repeated from the other end", kind([*items[:-1], twin])
        for words, item in _of_value(draw, items[-1]):
            yield f"{words} in its last item", kind([*items[:-1], item])


def _of_value(draw: Draw, value: Any) -> Mistakes:
    if isinstance(value, Make):
        renamed = value._replace(name=f"bad_{value.name}")
        yield from _of_tensor(draw, renamed)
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


def _changes(draw: Draw, value: Any) -> list[tuple[str, Any]]:
    """One that changes nothing, such as repeating the only item, would waste the case."""
    return [(words, changed) for words, changed in _of_value(draw, value) if changed != value]


def spoil(draw: Draw, arguments: dict[str, Any]) -> str:
    """Change one of the arguments, and say how. Empty if there is none to change."""
    options = {name: _changes(draw, value) for name, value in arguments.items()}
    names = [name for name, mistakes in options.items() if mistakes and name != "device"]
    if len(names) > 1 and "input" in names:  # the others usually have more ways to be wrong
        names += [name for name in names if name != "input"]
    if not names:
        return ""
    name = draw.pick("spoiled argument", names)
    words, arguments[name] = draw.pick(f"mistake in {name}", options[name])
    return f"{name} with {words}"
