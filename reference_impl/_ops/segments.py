"""Reducing consecutive runs of elements, each to one."""

from __future__ import annotations

import math

from reference_impl._core.shapes import wrap_dim
from reference_impl._core.tensor import Number, Tensor
from reference_impl._executors.forms import FUNCTION, op
from reference_impl._ops.copying import converted
from reference_impl._ops.creation import arange
from reference_impl._ops.gathering import INDEX_DTYPES
from reference_impl._ops.padding import constant_pad_nd
from reference_impl._ops.reductions import widened
from reference_impl._ops.searching import insertion_points
from reference_impl._ops.settings import as_real, require_floating

_NAME = "segment_reduce"
_IDENTITIES = {"sum": 0, "mean": 0, "prod": 1, "amax": -math.inf, "amin": math.inf}
_SPELLINGS = {"max": "amax", "min": "amin"}


def _offsets(
    data: Tensor, axis: int, lengths: Tensor | None, offsets: Tensor | None, unsafe: bool
) -> Tensor:
    """Where each segment starts, and where the last one ends."""
    given = lengths if offsets is None else offsets
    if (
        given is None
        or not data.ndim >= given.ndim == axis + 1
        or given.shape[:-1] != data.shape[:axis]
    ):
        raise RuntimeError(f"{_NAME}: expected lengths or offsets with a row for each line of data")
    if given.dtype not in INDEX_DTYPES:
        raise NotImplementedError(f"{_NAME}: segments cannot be measured in {given.dtype}")
    if offsets is not None:
        if (offsets.diff() < 0).any():
            raise RuntimeError(f"{_NAME}: the offsets must not decrease")
        return offsets.long()
    if (given < 0).any() or not (unsafe or (given.sum(-1) == data.shape[axis]).all()):
        raise RuntimeError(f"{_NAME}: the lengths do not divide up {data.shape[axis]} elements")
    return constant_pad_nd(given.cumsum(-1), (1, 0))


def _reduced(data: Tensor, axis: int, offsets: Tensor, reduce: str) -> Tensor:
    """Two more segments, which are then dropped, take what lies before and after the others."""
    before, length, after = data.shape[:axis], data.shape[axis], data.shape[axis + 1 :]
    places = arange(length, device=data.device).expand(*before, length)
    segments = insertion_points(offsets, places, True).view(*before, length, *[1] * len(after))
    start = data.new_full((*before, offsets.shape[-1] + 1, *after), _IDENTITIES[reduce])
    combine = "sum" if reduce == "mean" else reduce
    totals = start.scatter_reduce(axis, segments.expand(data.shape), data, combine)
    return totals.narrow(axis, 1, offsets.shape[-1] - 1)


def _with_initial(totals: Tensor, reduce: str, initial: float) -> Tensor:
    if reduce in ("amax", "amin"):
        return totals.masked_fill(
            totals < initial if reduce == "amax" else totals > initial, initial
        )
    return totals * initial if reduce == "prod" else totals + initial


@op(FUNCTION)
def segment_reduce(
    data: Tensor,
    reduce: str,
    *,
    lengths: Tensor | None = None,
    indices: Tensor | None = None,
    offsets: Tensor | None = None,
    axis: int = 0,
    unsafe: bool = False,
    initial: Number | None = None,
) -> Tensor:
    """The "sum", "mean", "prod", "max" or "min" of each run, which starts out as `initial`.

    >>> torch.segment_reduce(torch.arange(5.0), "max", lengths=torch.tensor([2, 3]))
    tensor([1., 4.])
    """
    axis, reduce = wrap_dim(_NAME, axis, data.ndim), _SPELLINGS.get(reduce, reduce)
    if reduce not in _IDENTITIES or indices is not None:
        raise RuntimeError(f"{_NAME}: cannot reduce by {reduce!r}, or cannot do so with indices")
    require_floating(_NAME, data.dtype)
    offsets = _offsets(data, axis, lengths, offsets, unsafe)
    totals = _reduced(widened(data), axis, offsets, reduce)
    if initial is not None:
        totals = _with_initial(totals, reduce, as_real(_NAME, initial))
    if reduce == "mean":
        counts = offsets.diff().view(*totals.shape[: axis + 1], *[1] * (data.ndim - axis - 1))
        totals = totals / (counts if initial is None else counts.clamp(min=1))
    return converted(totals, data.dtype).contiguous()
