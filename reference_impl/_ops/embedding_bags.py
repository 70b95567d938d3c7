"""Looking up bags of a table's rows, and reducing each bag to one row."""

from __future__ import annotations

import math
import warnings

from reference_impl._core.dtypes import int64
from reference_impl._core.shapes import as_int
from reference_impl._core.tensor import Tensor, wrap
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, op
from reference_impl._executors.forwarding import require_tensor
from reference_impl._ops.copying import converted
from reference_impl._ops.creation import arange
from reference_impl._ops.embeddings import check_lookup, embedding, embedding_renorm_
from reference_impl._ops.gathering import INDEX_DTYPES, first_outside, slices_at
from reference_impl._ops.reductions import widened
from reference_impl._ops.resampling import mixed
from reference_impl._ops.settings import require_flag

_MODES = ("sum", "mean", "max")


def _check(weight: Tensor, indices: Tensor, offsets: Tensor, has_end: bool) -> None:
    check_lookup("embedding_bag", weight, indices)
    if not weight.dtype.is_floating_point:
        raise RuntimeError(f"embedding_bag: the weight must be floating-point, not {weight.dtype}")
    if offsets.dtype not in INDEX_DTYPES or offsets.ndim != 1 or len(offsets) < has_end:
        raise RuntimeError(f"embedding_bag: offsets of {offsets._describe()} do not start bags")
    if indices.ndim not in (1, 2):
        raise RuntimeError(
            f"embedding_bag: the indices cannot have the shape {list(indices.shape)}"
        )
    if (entry := first_outside(indices, len(weight))) is not None:
        raise RuntimeError(f"embedding_bag: index {entry} is outside a table of {len(weight)} rows")
    starts = offsets._array
    if not len(starts) or offsets._backend.capturing:
        return
    if (starts[0] != 0) | (starts[-1] > indices.numel()) | (starts[1:] < starts[:-1]).any():
        raise RuntimeError(
            f"embedding_bag: the offsets must start at 0 and rise to at most {indices.numel()}"
        )


def _check_scales(scales: Tensor, weight: Tensor, indices: Tensor, mode: str) -> None:
    require_tensor("embedding_bag", "per_sample_weights", scales)
    if mode != "sum":
        raise RuntimeError(f"embedding_bag: the mode {mode!r} takes no per_sample_weights")
    if scales.dtype is not weight.dtype or scales.shape != (indices.numel(),):
        raise RuntimeError(
            f"embedding_bag: per_sample_weights must have shape [{indices.numel()}] and "
            f"{weight.dtype}, but have {scales._describe()}"
        )


def _bag_numbers(offsets: Tensor, entries: int) -> Tensor:
    """For each entry, the last bag that starts at it or before."""
    xp = offsets._backend.xp
    if not len(offsets):
        return wrap(xp.full(entries, -1), offsets._backend)
    starting = xp.bincount(offsets._array, minlength=entries + 1)
    starting[0] -= 1
    return wrap(starting[:entries].cumsum(), offsets._backend)


def _sizes(bags: Tensor, count: int) -> Tensor:
    xp = bags._backend.xp
    edges = xp.searchsorted(bags._array, xp.arange(count + 1))
    return wrap(edges[1:] - edges[:-1], bags._backend)


def _winners(weight: Tensor, rows: Tensor, bags: Tensor, count: int) -> Tensor:
    """For each bag and column, the first row that has the maximum, or 0 for an empty bag."""
    values = slices_at(weight.detach(), 0, rows)
    # As in torch, NaN wins only in a bag's first row.
    is_first = (bags != bags.roll(1)).index_fill_(0, bags.new_zeros(1), True).unsqueeze(1)
    values = values.where(values == values, (is_first * 2 - 1).to(values.dtype) * math.inf)
    places, shape = bags.unsqueeze(1).expand_as(values), (count, weight.shape[1])
    maxima = values.new_full(shape, -math.inf).scatter_reduce(0, places, values, "amax")
    entries = arange(len(rows), device=rows.device).unsqueeze(1)
    candidates = entries.where(values == slices_at(maxima, 0, bags), len(rows))
    first = bags.new_full(shape, len(rows)).scatter_reduce(0, places, candidates, "amin")
    return slices_at(rows, 0, first.clamp_max(len(rows) - 1)).masked_fill_(first == len(rows), 0)


def _maxima(weight: Tensor, rows: Tensor, bags: Tensor, sizes: Tensor) -> tuple[Tensor, Tensor]:
    """Each bag's maxima, which are zeros if it is empty, and the rows that they come from."""
    if not len(rows):
        zeros = mixed(weight, 0, rows, bags, weight.new_empty(0), len(sizes))
        return zeros, rows.new_zeros(zeros.shape)
    winners = _winners(weight, rows, bags, len(sizes))
    return weight.gather(0, winners).masked_fill(sizes.unsqueeze(1) == 0, 0), winners


@op(FUNCTION)
def embedding_bag(
    weight: Tensor,
    indices: Tensor,
    offsets: Tensor,
    scale_grad_by_freq: bool = False,
    mode: int = 0,
    sparse: bool = False,
    per_sample_weights: Tensor | None = None,
    include_last_offset: bool = False,
    padding_idx: int | None = None,
) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """The sum (mode 0), mean (1) or maximum (2) of each bag of rows, but for `padding_idx`.

    It also returns each entry's bag, each bag's size, and the rows of the maxima or else the sizes.
    """
    require_flag("embedding_bag", "scale_grad_by_freq", scale_grad_by_freq)
    require_flag("embedding_bag", "sparse", sparse)
    require_flag("embedding_bag", "include_last_offset", include_last_offset)
    if sparse:
        raise NotImplementedError("embedding_bag: there are no sparse gradients; use sparse=False")
    if not 0 <= as_int("embedding_bag", mode) < len(_MODES):
        raise RuntimeError(f"embedding_bag: the mode {mode} numbers none of {_MODES}")
    _check(weight, indices, offsets, include_last_offset)
    if per_sample_weights is not None:
        _check_scales(per_sample_weights, weight, indices, _MODES[mode])
    rows, count = indices.flatten().long(), len(offsets) - include_last_offset
    bags = all_bags = _bag_numbers(offsets, len(rows))
    scales = weight.new_ones(rows.shape) if per_sample_weights is None else per_sample_weights
    if padding_idx is not None or include_last_offset or not count:
        is_used = (bags >= 0) & (bags < count) & (rows != _padding_row(padding_idx, len(weight)))
        rows, bags, scales = rows[is_used], bags[is_used], scales[is_used]
    sizes = _sizes(bags, count)
    if _MODES[mode] == "max":
        result, winners = _maxima(weight, rows, bags, sizes)
        return result, all_bags, sizes, winners
    if scale_grad_by_freq:
        weight = embedding(weight, rows, scale_grad_by_freq=True)
        rows = arange(len(rows), device=rows.device)
    result = mixed(widened(weight), 0, rows, bags, widened(scales), count)
    if _MODES[mode] == "mean":
        result = result / sizes.clamp_min(1).unsqueeze(1)
    return converted(result, weight.dtype), all_bags, sizes, sizes.clone()


def _padding_row(padding_idx: int | None, rows: int) -> int:
    if padding_idx is None:
        return -1
    if not -rows <= as_int("embedding_bag", padding_idx) < rows:
        raise RuntimeError(f"embedding_bag: padding_idx {padding_idx} is outside {rows} rows")
    return padding_idx % rows


def _offsets_for(input: Tensor, offsets: Tensor | None) -> Tensor:
    if input.ndim == 2 and offsets is None:
        return arange(0, input.numel(), input.shape[1], device=input.device)
    if input.ndim != 1 or offsets is None or offsets.ndim != 1:
        raise ValueError(
            "embedding_bag: expected a matrix of indices without offsets, or two vectors, "
            f"but got {list(input.shape)} and {None if offsets is None else list(offsets.shape)}"
        )
    return offsets


@op(FUNCTIONAL, name="embedding_bag")
def embedding_bag_functional(
    input: Tensor,
    weight: Tensor,
    offsets: Tensor | None = None,
    max_norm: float | None = None,
    norm_type: float = 2,
    scale_grad_by_freq: bool = False,
    mode: str = "mean",
    sparse: bool = False,
    per_sample_weights: Tensor | None = None,
    include_last_offset: bool = False,
    padding_idx: int | None = None,
) -> Tensor:
    """The "sum", "mean" or "max" of each bag of rows: a row of indices, or a run from an offset.

    >>> table, indices = torch.tensor([[1.0], [2.0], [6.0]]), torch.tensor([0, 1, 2])
    >>> torch.nn.functional.embedding_bag(indices, table, torch.tensor([0, 1])).tolist()
    [[1.0], [4.0]]
    """
    if weight.dtype is int64 and input.dtype.is_floating_point:
        warnings.warn("embedding_bag: giving the weight first is deprecated", stacklevel=3)
        input, weight = weight, input
    scales = per_sample_weights
    if scales is not None and scales.shape != input.shape:
        raise ValueError(f"embedding_bag: per_sample_weights lack the shape {list(input.shape)}")
    if weight.ndim != 2:
        raise ValueError(f"embedding_bag: the weight must be a matrix, not {list(weight.shape)}")
    offsets = _offsets_for(input, offsets)
    if mode not in _MODES:
        raise ValueError(f"embedding_bag: the mode {mode!r} is none of {_MODES}")
    if mode == "max" and (scale_grad_by_freq or sparse):
        raise ValueError("embedding_bag: the mode 'max' takes no scale_grad_by_freq, nor sparse")
    if scales is not None and mode != "sum":
        raise NotImplementedError(f"embedding_bag: the mode {mode!r} takes no per_sample_weights")
    if max_norm is not None and not sparse:  # A call that is refused must change nothing.
        embedding_renorm_(weight.detach(), input, max_norm, norm_type)
    scales = None if scales is None else scales.flatten()
    settings = scale_grad_by_freq, _MODES.index(mode), sparse, scales
    has_end = include_last_offset and input.ndim == 1
    return embedding_bag(weight, input, offsets, *settings, has_end, padding_idx)[0]
