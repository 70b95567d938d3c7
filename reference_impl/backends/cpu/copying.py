"""Copies that bring arrays into the layout that a kernel reads."""

from __future__ import annotations

import numpy as np

from reference_impl.backends.cpu.memory import empty
from reference_impl.backends.cpu.pointwise import pointwise
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.transpose import transpose
from reference_impl.backends.kernels import Array, Shape

_CONFLICTING_CHANNELS = 128


def copy(source: Array, out: Array) -> Array:
    if transpose(source, out) is None and pointwise("clone", [source], out) is None:
        np.copyto(out, source)
    return out


def contiguous(array: Array) -> Array:
    return array if array.flags.c_contiguous else copy(array, empty(array.shape))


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
        result[(*inside, slice(start))] = 0
        result[(*inside, slice(start + size, None))] = 0
        inside.append(slice(start, start + size))
    result = result[..., :channels]
    copy(images, result[tuple(inside)])
    return result
