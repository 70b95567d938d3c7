"""Copies that bring arrays into the layout that a kernel reads."""

from __future__ import annotations

import numpy as np

from reference_impl.backends.cpu.memory import FLOAT32
from reference_impl.backends.cpu.planning import constant, empty
from reference_impl.backends.cpu.pointwise import pointwise
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.transpose import copy_by_element, transpose
from reference_impl.backends.kernels import Array, Shape

_CONFLICTING_CHANNELS = 128


def copy(source: Array, out: Array) -> Array:
    is_float = out.dtype == FLOAT32
    if not is_float or (transpose(source, out) is None and pointwise("clone", out, source) is None):
        copy_by_element(source, out)
    return out


def contiguous(array: Array) -> Array:
    return array if array.flags.c_contiguous else copy(array, empty(array.shape, array.dtype))


def clear(out: Array) -> None:
    if out.size:
        copy(np.broadcast_to(constant(0), out.shape), out)


def padded(images: Array, before: Shape, after: Shape) -> Array:
    """(batch, *space, channels) with zeros around the space, and with consecutive channels."""
    if not any(before) and not any(after):
        return contiguous(images)
    batch, *space, channels = images.shape
    # Pixels that lie a large power of two apart would all compete for the same cache sets.
    pitch = channels + LANES if channels % _CONFLICTING_CHANNELS == 0 else channels
    result = empty((batch, *map(sum, zip(before, space, after, strict=True)), pitch))
    inside = [slice(None)]
    for start, size in zip(before, space, strict=True):
        clear(result[(*inside, slice(start))])
        clear(result[(*inside, slice(start + size, None))])
        inside.append(slice(start, start + size))
    result = result[..., :channels]
    copy(images, result[tuple(inside)])
    return result
