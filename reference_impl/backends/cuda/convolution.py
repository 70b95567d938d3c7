"""Convolution's three passes, by cuDNN, with the channels innermost as tensor cores want them."""

from __future__ import annotations

import ctypes
from functools import lru_cache
from typing import Any, NamedTuple

import cupy
import numpy as np

from reference_impl.backends import cudnn as settings
from reference_impl.backends.cuda import layout
from reference_impl.backends.cuda.cudnn import (
    CUDNN,
    Descriptor,
    describe_batch,
    describe_convolution,
    describe_filter,
)
from reference_impl.backends.cuda.library import ONE_AND_ZERO
from reference_impl.backends.kernels import Array, Shape, Window


class Pass(NamedTuple):
    """One of the three functions, each of which makes a third array from two."""

    name: str
    weight_position: int
    algorithms: tuple[int, ...]
    """The direct ones. Winograd and FFT would spread a NaN to outputs that it does not touch."""


FORWARD = Pass("Forward", 1, (0, 1, 2))  # input, weight -> output
INPUT_GRAD = Pass("BackwardData", 0, (0, 1))  # weight, grad -> input's grad
WEIGHT_GRAD = Pass("BackwardFilter", 2, (0, 1, 3))  # input, grad -> weight's grad

_MOST_ALGORITHMS = 8
_MOST_WORKSPACE_BYTES = 2**30


class Candidate(ctypes.Structure):
    """What cuDNN's heuristics say of one algorithm."""

    _fields_ = (
        ("algorithm", ctypes.c_int),
        ("status", ctypes.c_int),
        ("time", ctypes.c_float),
        ("memory", ctypes.c_size_t),
        ("deterministic", ctypes.c_int),
        ("math_type", ctypes.c_int),
        ("reserved", ctypes.c_int * 3),
    )


class _Plan(NamedTuple):
    first: Descriptor
    second: Descriptor
    convolution: Descriptor
    out: Descriptor
    algorithm: int
    workspace_bytes: int


def run(
    which: Pass, first: Array, second: Array, shape: Shape, window: Window, groups: int
) -> Array | None:
    """The third array, which has this shape; None if cuDNN has no fitting algorithm."""
    shapes = (first.shape, second.shape, shape)
    switches = (settings.allow_tf32, settings.deterministic)
    plan = _plan(which, shapes, first.dtype, window, groups, *switches)
    if plan is None:
        return None
    order = layout.channels_last(len(shape))
    first, second = layout.dense_in(order, first), layout.dense_in(order, second)
    out = layout.empty_in(order, shape, first.dtype)
    workspace = cupy.empty(plan.workspace_bytes, np.uint8)
    one, zero = ONE_AND_ZERO[first.dtype]
    CUDNN.call(
        f"Convolution{which.name}",
        *(CUDNN.handle(), one, plan.first, first.data.ptr, plan.second, second.data.ptr),
        *(plan.convolution, plan.algorithm, workspace.data.ptr, plan.workspace_bytes),
        *(zero, plan.out, out.data.ptr),
    )
    return out


@lru_cache(maxsize=1024)
def _plan(
    which: Pass,
    shapes: tuple[Shape, ...],
    dtype: np.dtype[Any],
    window: Window,
    groups: int,
    allow_tf32: bool,
    deterministic: bool,
) -> _Plan | None:
    if len(window.size) == 1:  # cuDNN knows images and volumes only
        shapes = tuple((*shape, 1) for shape in shapes)
        size, stride, padding, dilation = window
        window = Window((*size, 1), (*stride, 1), (*padding, 0), (*dilation, 1))
    first, second, out = (
        (describe_filter if position == which.weight_position else describe_batch)(shape, dtype)
        for position, shape in enumerate(shapes)
    )
    descriptors = (first, second, describe_convolution(window, groups, dtype, allow_tf32), out)
    problem = (CUDNN.handle(), *descriptors)
    candidates, count = (Candidate * _MOST_ALGORITHMS)(), ctypes.c_int()
    query = f"GetConvolution{which.name}"
    CUDNN.call(f"{query}Algorithm_v7", *problem, _MOST_ALGORITHMS, ctypes.byref(count), candidates)
    for candidate in candidates[: count.value]:
        fits = candidate.algorithm in which.algorithms and candidate.memory <= _MOST_WORKSPACE_BYTES
        if fits and not candidate.status and (candidate.deterministic or not deterministic):
            needed = ctypes.c_size_t()
            CUDNN.call(f"{query}WorkspaceSize", *problem, candidate.algorithm, ctypes.byref(needed))
            return _Plan(*descriptors, candidate.algorithm, needed.value)
    return None
