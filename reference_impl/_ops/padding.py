"""Padding: with a constant, or with the tensor's own elements."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from reference_impl._core import dtypes, strides
from reference_impl._core.promotion import as_number
from reference_impl._core.shapes import Ints
from reference_impl._core.tensor import Number, Tensor, allocate
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, op
from reference_impl._ops.resampling import picked_at
from reference_impl._ops.settings import as_real
from reference_impl._ops.slicing import cut
from reference_impl._ops.windows import in_format_of
from reference_impl.backends.kernels import Array


def last_first(margins: Sequence[tuple[int, int]]) -> Ints:
    """Amounts before and after each of the last dimensions, in the order that `pad` takes."""
    return tuple([amount for margin in reversed(margins) for amount in margin])


def _margins(name: str, input: Tensor, pad: Ints) -> list[tuple[int, int]]:
    """The amounts before and after every dimension."""
    if len(pad) % 2 or len(pad) > 2 * input.ndim:
        raise RuntimeError(
            f"{name}: {list(pad)} is not a pair of amounts for each of the last dimensions "
            f"of the shape {list(input.shape)}"
        )
    given = list(zip(pad[::2], pad[1::2], strict=True))
    return [(0, 0)] * (input.ndim - len(given)) + given[::-1]


def _kept(size: int, before: int, after: int) -> range:
    """The positions that negative amounts leave."""
    if size + min(before, 0) + min(after, 0) < 0:
        raise RuntimeError(
            f"pad: the amounts {before} and {after} remove more than {size} elements"
        )
    return range(max(-before, 0), size + min(after, 0))


@op(FUNCTION)
def constant_pad_nd(input: Tensor, pad: Ints, value: Number = 0) -> Tensor:
    """Pad with one value, by two amounts for each dimension from the last. Negative ones crop.

    >>> torch.constant_pad_nd(torch.tensor([1, 2, 3]), (2, -1), 9).tolist()
    [9, 9, 1, 2]
    """
    margins = _margins("constant_pad_nd", input, pad)
    kept, inside, shape = [], [], []
    for size, (before, after) in zip(input.shape, margins, strict=True):
        positions = _kept(size, before, after)
        kept.append((positions.start, positions.stop, 1))
        inside.append((max(before, 0), max(before, 0) + len(positions), 1))
        shape.append(before + size + after)
    source = cut(input, tuple(kept))
    if max(pad, default=0) <= 0:
        return source.clone()
    memory_format = strides.suggested_format(input._buffer.shape, input._stride())
    steps = strides.for_format("constant_pad_nd", tuple(shape), memory_format)
    result = allocate(input._backend, input.dtype, tuple(shape), steps)
    result.fill_(as_number("constant_pad_nd", value))
    cut(result, tuple(inside)).copy_(source)
    return result


def _replicated(xp: Any, size: int, before: int, after: int) -> Array:
    return xp.arange(-before, size + after).clip(0, size - 1)


def _reflected(xp: Any, size: int, before: int, after: int) -> Array:
    if max(before, after) >= size:
        raise RuntimeError(f"pad: {size} elements are too few to reflect {max(before, after)}")
    return size - 1 - abs(size - 1 - abs(xp.arange(-before, size + after)))


def _wrapped(xp: Any, size: int, before: int, after: int) -> Array:
    kept = _kept(size, before, after)
    if max(before, after) > len(kept):
        raise RuntimeError(f"pad: {len(kept)} elements are too few to wrap {max(before, after)}")
    positions = xp.arange(-max(before, 0), len(kept) + max(after, 0))
    return kept.start + positions % max(len(kept), 1)


_SOURCES = {"replicate": _replicated, "reflect": _reflected, "circular": _wrapped}


def _pad_from_within(input: Tensor, pad: Ints, mode: str) -> Tensor:
    dims = len(pad) // 2
    margins = _margins("pad", input, pad)[-dims:]
    if not 1 <= dims <= 3 or input.ndim - dims not in (1, 2):
        raise NotImplementedError(
            f"pad: mode {mode!r} pads one to three dimensions that follow one or two others, "
            f"not {dims} of the shape {list(input.shape)}"
        )
    xp, sizes = input._backend.xp, input.shape[-dims:]
    sources = tuple(
        _SOURCES[mode](xp, n, *margin) for n, margin in zip(sizes, margins, strict=True)
    )
    if mode == "circular":
        return picked_at(input, sources)
    lengths = [n + sum(margin) for n, margin in zip(sizes, margins, strict=True)]
    if 0 in input.shape[-dims - 1 :] or min(lengths) < 0 or max(lengths) == 0:
        raise RuntimeError(
            f"pad: mode {mode!r} finds nothing to keep of {list(input.shape)} with {list(pad)}"
        )
    if input.dtype is dtypes.bool:
        raise NotImplementedError(f"pad: mode {mode!r} is not defined for {input.dtype}")
    return in_format_of(picked_at(input, sources), input)


@op(FUNCTIONAL)
def pad(input: Tensor, pad: Ints, mode: str = "constant", value: float | None = None) -> Tensor:
    """Pad the last dimensions, in the mode "constant", "reflect", "replicate" or "circular"."""
    fill = 0.0 if value is None else as_real("pad", value)
    if mode == "constant":
        return constant_pad_nd(input, pad, fill)
    if mode not in _SOURCES:
        raise NotImplementedError(
            f"pad: the mode {mode!r} is none of constant, {', '.join(_SOURCES)}"
        )
    if fill:
        raise RuntimeError(f"pad: mode {mode!r} takes no value, but got {value}")
    return _pad_from_within(input, pad, mode)
