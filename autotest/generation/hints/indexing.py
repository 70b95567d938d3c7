"""Reading and writing with square brackets."""

from typing import Any

import numpy as np

from autotest.generation.draw import Draw
from autotest.generation.hint import EXACT
from autotest.generation.roles import broadcastable
from autotest.worker.arrays import shown
from autotest.worker.program import Make

_BASIC = ("all", "int", "slice", "slice", "new dim")
_ADVANCED = ("tensor", "list", "mask", "0-d tensor")


def _slice(draw: Draw, label: str, size: int) -> slice:
    def bound(end: str) -> int | None:
        given = draw.integer(f"{label}.has {end}", 0, 2)
        return draw.integer(f"{label}.{end}", -size - 1, size + 1) if given else None

    return slice(bound("from"), bound("to"), draw.pick(f"{label}.step", (None, 2, 1, 3)))


def _positions(draw: Draw, label: str, size: int, count: int) -> list[int]:
    """Positions from either end. A write gets no repeats, since it is open which one lands."""
    if draw.form.is_inplace:
        chosen = draw.sample(label, size, count)
    else:
        chosen = [draw.integer(f"{label}.{n}", 0, size - 1) for n in range(count)]
    return [at - size * draw.integer(f"{label}.negative{n}", 0, 1) for n, at in enumerate(chosen)]


def _entry(draw: Draw, label: str, kind: str, size: int, count: int) -> Any:
    if kind in ("all", "slice") or not size:
        return slice(None) if kind == "all" else _slice(draw, label, size)
    if kind == "mask":
        return draw.tensor(label, (size,), "bool")
    positions = _positions(draw, label, size, count)
    if kind in ("int", "list"):
        return positions[0] if kind == "int" else positions
    shape: tuple[int, ...] = ()
    if kind == "tensor":
        shape = (count, 1) if draw.pick(f"{label} is a column", (False, False, True)) else (count,)
    dtype = draw.pick(f"{label}.dtype", ("int64",), ("int32",), "dtype")
    layout = "contiguous" if draw.form.is_inplace else draw.layout(label)
    return draw.holding(label, shape, dtype, np.array(positions))._replace(layout=layout)


def _indices(draw: Draw) -> Any:
    shape = draw["input_shape"]
    style = draw.pick("index style", ("basic", "advanced", "advanced", "mask"))
    used = draw.integer("indexed dims", min(len(shape), 1), len(shape))
    if style == "mask":
        return draw.tensor("mask", shape[:used], "bool")
    ellipsis = draw.pick("ellipsis", ("none", "first", "none", "last"))
    sizes = shape[len(shape) - used :] if ellipsis == "first" else shape[:used]
    count = draw.integer("positions", 1, 3)
    if draw.form.is_inplace:
        count = max(min([count, *sizes]), 1)
    entries: list[Any] = [...] if ellipsis == "first" else []
    for dim, size in enumerate(sizes):
        kind = draw.pick(f"index{dim}", _BASIC + _ADVANCED * 2 * (style == "advanced"))
        if kind == "new dim":
            entries.append(None)
            kind = "all"
        entries.append(_entry(draw, f"index{dim}", kind, size, count))
    if ellipsis == "last":
        entries.append(...)
    return entries[0] if len(entries) == 1 and draw.flag("bare index") else tuple(entries)


def _assigned(draw: Draw) -> Any:
    if draw.kind("value", "tensor", "tensor", "number") == "number":
        # Converting a fraction or a negative number to an integer dtype may be undefined.
        return draw.pick("value", (2, 0, True, 3.0))
    indices = draw["indices"]
    entries = indices if type(indices) is tuple else (indices,)
    arrays = tuple(shown(each) if isinstance(each, Make) else each for each in entries)
    try:
        region = np.broadcast_to(False, draw["input_shape"])[arrays].shape
    except IndexError:  # the indices do not broadcast, which torch will say too
        region = ()
    return draw.tensor("value", broadcastable(draw, "value", region, grow=False))


HINTS = {"__getitem__": EXACT.where(indices=_indices, value=_assigned)}
