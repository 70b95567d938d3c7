"""Max pooling over windows that are not evenly spaced: adaptive and fractional."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from reference_impl._core.dtypes import int64
from reference_impl._core.shapes import SEQUENCES, Dims, Shape
from reference_impl._core.tensor import Tensor, wrap
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, op
from reference_impl._executors.forwarding import require_tensor
from reference_impl._ops.average_pooling import adaptive_size
from reference_impl._ops.gathering import slices_at
from reference_impl._ops.max_pooling import window_maxima
from reference_impl._ops.resampling import flat_positions, picked_at
from reference_impl._ops.sampling import rand
from reference_impl._ops.settings import require_floating
from reference_impl._ops.windows import each_dimension, is_batched, with_format_of
from reference_impl.backends.kernels import Array, Window
from reference_impl.backends.kernels.pooling import Bins


def _as_batch(name: str, input: Tensor, dims: int) -> Tensor:
    batch = input if is_batched(name, input, dims) else input.unsqueeze(0)
    if 0 in input.shape[1:]:
        raise RuntimeError(f"{name}: there is nothing to pool in the shape {list(input.shape)}")
    return batch


def _pooled(batch: Tensor, size: Shape, stride: Shape, return_indices: bool) -> list[Tensor]:
    window = Window(size, stride, (0,) * len(size), (1,) * len(size))
    return window_maxima(batch, window, window.positions(batch.shape[2:]), return_indices)


def _delivered(results: Sequence[Tensor], input: Tensor) -> Any:
    """The maxima, with their positions if there are any, and with a batch if the input has one."""
    own = [each if each.ndim == input.ndim else each.squeeze(0) for each in results]
    return tuple(own) if own[1:] else own[0]


def _widest(bins: Bins) -> int:
    return bins.length // bins.count + (2 if bins.length % bins.count else 0)


def _members(xp: Any, bins: Bins) -> Array:
    """The bins' positions in a row. To be as wide as any, each bin repeats its last."""
    starts, stops = bins.ranges(xp)
    return xp.minimum(starts[:, None] + xp.arange(_widest(bins)), stops[:, None] - 1).ravel()


def _bin_maxima(batch: Tensor, size: Shape, return_indices: bool) -> list[Tensor]:
    space, backend = batch._buffer.shape[2:], batch._backend
    if 0 in size or not batch.numel():
        values = picked_at(batch, [backend.xp.zeros(count, backend.xp.int64) for count in size])
        return [values, values.new_zeros(values.shape, dtype=int64)] if return_indices else [values]
    bins = list(map(Bins, space, size))
    widths = tuple(map(_widest, bins))
    if not any(each.length % each.count for each in bins):
        return _pooled(batch, widths, widths, return_indices)
    members = [_members(backend.xp, each) for each in bins]
    values, *winners = _pooled(picked_at(batch, members), widths, widths, return_indices)
    origins = wrap(flat_positions(space, members).ravel(), backend)
    return [values, *[slices_at(origins, 0, each) for each in winners]]


def _adaptive(dims: int, input: Tensor, output_size: Any, return_indices: bool) -> Any:
    name = f"adaptive_max_pool{dims}d"
    size = adaptive_size(name, input._buffer.shape, output_size, dims)
    batch = _as_batch(name, input, dims)
    require_floating(name, input.dtype)
    results = _bin_maxima(batch, size, return_indices)
    # As in torch, only images keep their memory format.
    results = [with_format_of(each, batch) if dims == 2 else each.contiguous() for each in results]
    return _delivered(results, input)


@op(FUNCTION, name="adaptive_max_pool1d")
def adaptive_max_pool1d_pair(input: Tensor, output_size: Dims) -> Any:
    """The maxima of `output_size` nearly equal bins along the last dimension, and their positions.

    >>> torch.adaptive_max_pool1d(torch.tensor([[1.0, 5.0, 2.0, 0.0, 3.0]]), 2)
    (tensor([[5., 3.]]), tensor([[1, 4]]))
    """
    return _adaptive(1, input, output_size, True)


@op(FUNCTIONAL)
def adaptive_max_pool1d(input: Tensor, output_size: Dims, return_indices: bool = False) -> Any:
    """The maxima of nearly equal bins over the last dimension."""
    return _adaptive(1, input, output_size, return_indices)


@op(FUNCTIONAL)
def adaptive_max_pool1d_with_indices(
    input: Tensor, output_size: Dims, return_indices: bool = False
) -> Any:
    """Each bin's maximum and its flat position, whatever `return_indices` says."""
    return _adaptive(1, input, output_size, True)


@op(FUNCTIONAL)
def adaptive_max_pool2d(
    input: Tensor, output_size: int | Sequence[int | None], return_indices: bool = False
) -> Any:
    """The maxima of nearly equal bins over the last two dimensions. None keeps a size."""
    return _adaptive(2, input, output_size, return_indices)


@op(FUNCTIONAL)
def adaptive_max_pool2d_with_indices(
    input: Tensor, output_size: int | Sequence[int | None], return_indices: bool = False
) -> Any:
    """Each bin's maximum and its flat position, whatever `return_indices` says."""
    return _adaptive(2, input, output_size, True)


@op(FUNCTIONAL)
def adaptive_max_pool3d(
    input: Tensor, output_size: int | Sequence[int | None], return_indices: bool = False
) -> Any:
    """The maxima of nearly equal bins over the last three dimensions. None keeps a size."""
    return _adaptive(3, input, output_size, return_indices)


@op(FUNCTIONAL)
def adaptive_max_pool3d_with_indices(
    input: Tensor, output_size: int | Sequence[int | None], return_indices: bool = False
) -> Any:
    """Each bin's maximum and its flat position, whatever `return_indices` says."""
    return _adaptive(3, input, output_size, True)


def _fractional_size(name: str, input: Tensor, dims: int, size: Any, ratio: Any) -> Shape:
    if size is None:
        if ratio is None:
            raise ValueError(f"{name}: needs an output_size or an output_ratio")
        ratios = ratio if isinstance(ratio, SEQUENCES) else [ratio] * dims
        if len(ratios) != dims:
            raise ValueError(f"{name}: output_ratio must be one number or {dims}, not {ratio}")
        size = [int(input.size(dim) * share) for dim, share in enumerate(ratios, -dims)]
    return each_dimension(name, "output_size", size, dims, least=0)


def _phases(name: str, batch: Tensor, samples: Tensor | None) -> Tensor:
    """A number from 0 to 1 for each channel of each sample, and each spatial dimension."""
    shape = *batch.shape[:2], batch.ndim - 2
    if samples is None:
        return rand(shape, dtype=batch.dtype, device=batch.device)
    require_tensor(name, "_random_samples", samples)
    if (
        samples.dtype is not batch.dtype
        or samples.shape[1:] != shape[1:]
        or len(samples) < shape[0]
    ):
        raise RuntimeError(
            f"{name}: _random_samples must have shape {list(shape)} and {batch.dtype}, "
            f"but has {samples._describe()}"
        )
    phases = samples.detach()[: shape[0]]
    return phases.flip(-1) if shape[-1] == 2 else phases  # torch lists only an image's width first


def _starts(phases: Tensor, count: int, last: int) -> Tensor:
    """Where windows start, from 0 to `last`. The phase says how the fractional steps round."""
    step = phases.new_full((), last) / max(count - 1, 1)
    numbers = wrap(phases._backend.xp.arange(count), phases._backend)
    starts = ((numbers + phases) * step).long() - (phases * step).long()
    return starts.clamp_(0, last).masked_fill_(numbers == count - 1, last)


def _fractional(
    dims: int,
    input: Tensor,
    kernel_size: Dims,
    output: tuple[Any, Any],
    return_indices: bool,
    samples: Tensor | None,
) -> Any:
    """Pool with a stride of one, and keep some of the windows."""
    name = f"fractional_max_pool{dims}d"
    size = _fractional_size(name, input, dims, *output)
    taps = each_dimension(name, "kernel_size", kernel_size, dims, least=1)
    batch = _as_batch(name, input, dims)
    room = [length - width + 1 for length, width in zip(batch.shape[2:], taps, strict=True)]
    spare = dims - 2  # In a volume, torch refuses to keep all of the windows.
    if any(max(count, 1) + spare > windows for count, windows in zip(size, room, strict=True)):
        raise RuntimeError(
            f"{name}: {list(size)} windows of size {list(taps)} "
            f"are too many for the shape {list(input.shape)}"
        )
    phases = _phases(name, batch, samples)
    if not len(batch):  # torch lets an empty batch have any dtype
        return _delivered(_bin_maxima(batch, size, return_indices), input)
    require_floating(name, input.dtype)
    kept = phases.new_zeros((*batch.shape[:2], 1), dtype=int64)
    for phase, count, windows in zip(phases.split(1, -1), size, room, strict=True):
        starts = _starts(phase, count, windows - 1)
        kept = (kept.unsqueeze(3) * windows + starts.unsqueeze(2)).flatten(2)
    results = _pooled(batch, taps, (1,) * dims, return_indices)
    return _delivered(
        [each.flatten(2).gather(2, kept).unflatten(2, size) for each in results], input
    )


@op(FUNCTIONAL)
def fractional_max_pool2d(
    input: Tensor,
    kernel_size: Dims,
    output_size: Dims | None = None,
    output_ratio: float | Sequence[float] | None = None,
    return_indices: bool = False,
    _random_samples: Tensor | None = None,
) -> Any:
    """The maxima of windows over the last two dimensions, which are spread by random steps."""
    output = output_size, output_ratio
    return _fractional(2, input, kernel_size, output, return_indices, _random_samples)


@op(FUNCTIONAL)
def fractional_max_pool2d_with_indices(
    input: Tensor,
    kernel_size: Dims,
    output_size: Dims | None = None,
    output_ratio: float | Sequence[float] | None = None,
    return_indices: bool = False,
    _random_samples: Tensor | None = None,
) -> Any:
    """Each window's maximum and its flat position, whatever `return_indices` says."""
    output = output_size, output_ratio
    return _fractional(2, input, kernel_size, output, True, _random_samples)


@op(FUNCTIONAL)
def fractional_max_pool3d(
    input: Tensor,
    kernel_size: Dims,
    output_size: Dims | None = None,
    output_ratio: float | Sequence[float] | None = None,
    return_indices: bool = False,
    _random_samples: Tensor | None = None,
) -> Any:
    """The maxima of windows over the last three dimensions, which are spread by random steps."""
    output = output_size, output_ratio
    return _fractional(3, input, kernel_size, output, return_indices, _random_samples)


@op(FUNCTIONAL)
def fractional_max_pool3d_with_indices(
    input: Tensor,
    kernel_size: Dims,
    output_size: Dims | None = None,
    output_ratio: float | Sequence[float] | None = None,
    return_indices: bool = False,
    _random_samples: Tensor | None = None,
) -> Any:
    """Each window's maximum and its flat position, whatever `return_indices` says."""
    output = output_size, output_ratio
    return _fractional(3, input, kernel_size, output, True, _random_samples)
