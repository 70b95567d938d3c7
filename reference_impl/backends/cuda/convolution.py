"""Convolution's three passes, by cuDNN, with the channels innermost as tensor cores want them."""

from __future__ import annotations

import ctypes
import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from reference_impl.backends import cudnn as settings
from reference_impl.backends import determinism
from reference_impl.backends.cuda.cudnn import (
    CUDNN,
    NOT_SUPPORTED,
    Descriptor,
    describe_batch,
    describe_convolution,
    describe_filter,
)
from reference_impl.backends.cuda.filters import to_channels_last
from reference_impl.backends.cuda.layout import (
    FLOAT32,
    Layout,
    channels_last,
    is_countable,
    row_major,
    scratch,
)
from reference_impl.backends.cuda.library import ONE_AND_ZERO, LibraryError
from reference_impl.backends.cuda.replays import Replays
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

_MOST_EXACT_TERMS = 2**14  # cuDNN may add them one after another, which rounds more than torch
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


class _Plan:
    """All that one call needs beside its arrays' addresses."""

    def __init__(
        self, which: Pass, layouts: list[Layout], descriptors: Sequence[Descriptor], algorithm: int
    ) -> None:
        self._which, self._layouts, self._algorithm = which, layouts, algorithm
        self._descriptors = descriptors
        self._handles = [descriptor.handle for descriptor in descriptors]
        self._function = f"Convolution{which.name}"
        self._factors = ONE_AND_ZERO[layouts[0].dtype]
        self._replays = Replays()
        needed = ctypes.c_size_t()
        query = f"GetConvolution{which.name}WorkspaceSize"
        CUDNN.call(query, CUDNN.handle(), *self._handles, algorithm, ctypes.byref(needed))
        self._workspace_bytes = needed.value
        self._scratch = scratch(needed.value)
        weight = layouts[which.weight_position]
        as_in_torch = row_major(weight.shape)
        reorders = which is not WEIGHT_GRAD and weight.dtype == FLOAT32
        # The strides of a weight that our own kernel reorders, as a part of the replayed call.
        self._reordered = (
            as_in_torch.strides if reorders and not weight.has(as_in_torch.strides) else None
        )

    def run(self, first: Array, second: Array) -> Array:
        operands, (first_layout, second_layout, out_layout) = [first, second], self._layouts
        position, source = self._which.weight_position, 0
        if self._reordered and operands[position].strides == self._reordered:
            source = operands[position].data.ptr
            operands[position] = self._layouts[position].empty()
        first, second = first_layout.holding(operands[0]), second_layout.holding(operands[1])
        out = out_layout.empty()
        workspace = self._scratch.empty() if self._workspace_bytes else out
        addresses = source, first.data.ptr, second.data.ptr, workspace.data.ptr, out.data.ptr
        self._replays.run(self._call, addresses)
        return out

    def _call(self, source: int, first: int, second: int, workspace: int, out: int) -> None:
        if source:
            position = self._which.weight_position
            to_channels_last(source, (first, second)[position], self._layouts[position].shape)
        (a, b, convolution, c), (one, zero) = self._handles, self._factors
        CUDNN.call(
            *(self._function, CUDNN.handle(), one, a, first, b, second, convolution),
            *(self._algorithm, workspace, self._workspace_bytes, zero, c, out),
        )


def run(
    which: Pass, first: Array, second: Array, shape: Shape | None, window: Window, groups: int
) -> Array | None:
    """The third array, or None if cuDNN cannot make it. Only an input's `shape` must be given."""
    dtype = first.dtype
    if not settings.enabled or second.dtype != dtype:
        return None
    switches = settings.allow_tf32, settings.deterministic or determinism.required
    plan = _plan(which, first.shape, second.shape, shape, dtype, window, groups, switches)
    return None if plan is None else plan.run(first, second)


@lru_cache(maxsize=4096)
def _plan(
    which: Pass,
    first: Shape,
    second: Shape,
    out: Shape | None,
    dtype: np.dtype[Any],
    window: Window,
    groups: int,
    switches: tuple[bool, bool],
) -> _Plan | None:
    if which is FORWARD:
        out = (first[0], second[0], *window.positions(first[2:]))
    elif which is WEIGHT_GRAD:
        out = (second[1], first[1] // groups, *window.size)
    assert out is not None
    shapes = (first, second, out)
    input, output = (shape for at, shape in enumerate(shapes) if at != which.weight_position)
    if which is INPUT_GRAD:
        input, output = output, input
    # A transposed convolution's output_padding can ask for more than cuDNN would.
    fits = window.positions(input[2:]) == output[2:] and all(map(is_countable, shapes))
    if not fits or dtype not in ONE_AND_ZERO:
        return None
    allow_tf32, deterministic = switches
    terms = math.prod(shapes[which.weight_position]) // out[1]
    is_exact = dtype == np.float32 and not allow_tf32
    if is_exact and which is not WEIGHT_GRAD and terms > _MOST_EXACT_TERMS:
        return None
    try:
        descriptors = _describe(which, shapes, dtype, window, groups, allow_tf32)
        algorithm = _choose(which, descriptors, deterministic)
        layouts = [channels_last(shape, dtype) for shape in shapes]
        return None if algorithm is None else _Plan(which, layouts, descriptors, algorithm)
    except LibraryError as error:
        if error.status in NOT_SUPPORTED:
            return None
        raise


def _describe(
    which: Pass,
    shapes: tuple[Shape, ...],
    dtype: np.dtype[Any],
    window: Window,
    groups: int,
    allow_tf32: bool,
) -> list[Descriptor]:
    if len(window.size) == 1:  # cuDNN knows images and volumes only
        shapes = tuple((*shape, 1) for shape in shapes)
        size, stride, padding, dilation = window
        window = Window((*size, 1), (*stride, 1), (*padding, 0), (*dilation, 1))
    first, second, out = (
        (describe_filter if position == which.weight_position else describe_batch)(shape, dtype)
        for position, shape in enumerate(shapes)
    )
    return [first, second, describe_convolution(window, groups, dtype, allow_tf32), out]


def _choose(which: Pass, descriptors: list[Descriptor], deterministic: bool) -> int | None:
    candidates, count = (Candidate * _MOST_ALGORITHMS)(), ctypes.c_int()
    CUDNN.call(
        *(f"GetConvolution{which.name}Algorithm_v7", CUDNN.handle()),
        *(descriptor.handle for descriptor in descriptors),
        *(_MOST_ALGORITHMS, ctypes.byref(count), candidates),
    )
    for candidate in candidates[: count.value]:
        fits = candidate.algorithm in which.algorithms and candidate.memory <= _MOST_WORKSPACE_BYTES
        if fits and not candidate.status and (candidate.deterministic or not deterministic):
            return int(candidate.algorithm)
    return None
