"""The cross-entropy of rows of scores against class labels, and its gradient."""

from __future__ import annotations

import cupy
from cupy import float32, float64, int32, int64
from cupyx import jit

from reference_impl.backends.cuda import layout
from reference_impl.backends.cuda.launch import (
    Constants,
    Floats,
    Kernel,
    Long,
    Longs,
    ceil_div,
    on_device,
)
from reference_impl.backends.cuda.layout import INT64
from reference_impl.backends.kernels import Array

_THREADS = 256


@on_device
def _over_block(value: float, takes_largest: bool) -> float:
    """The sum of all the block's threads' values, or the largest of them."""
    values, thread = jit.shared_memory(float64, _THREADS), int32(jit.threadIdx.x)
    jit.syncthreads()  # an earlier call's result may still be being read
    values[thread] = value
    half = _THREADS // 2
    while half > 0:
        jit.syncthreads()
        if thread < half:
            own, other = values[thread], values[thread + half]
            values[thread] = max(own, other) if takes_largest else own + other
        half //= 2
    jit.syncthreads()
    return values[0]


@Kernel
def score(
    input: Constants, labels: Longs, scores: Floats, losses: Floats, classes: int, ignored: Long
) -> None:
    """A block takes a row."""
    row, thread = int32(jit.blockIdx.x), int32(jit.threadIdx.x)
    start, label = row * classes, labels[row]
    largest, total = input[start], float64(0)
    for k in range(thread, classes, _THREADS):
        largest = max(largest, input[start + k])
    largest = float32(_over_block(float64(largest), True))
    for k in range(thread, classes, _THREADS):
        total += float64(cupy.exp(input[start + k] - largest))
    logarithm = float32(cupy.log(_over_block(total, False)))
    for k in range(thread, classes, _THREADS):
        scores[start + k] = input[start + k] - largest - logarithm
    if thread == 0:
        counts = label != ignored and label >= 0 and label < classes
        losses[row] = logarithm - (input[start + int32(label)] - largest) if counts else float32(0)


@Kernel
def add_up(
    losses: Constants,
    labels: Longs,
    loss: Floats,
    count: Longs,
    rows: int,
    classes: int,
    ignored: Long,
    averages: bool,
) -> None:
    """One block takes all rows."""
    total, counted, invalid = float64(0), float64(0), float64(0)
    for row in range(int32(jit.threadIdx.x), rows, _THREADS):
        if labels[row] != ignored:
            total += float64(losses[row])
            counted += 1
            if labels[row] < 0 or labels[row] >= classes:
                invalid += 1
    total = _over_block(total, False)
    counted = _over_block(counted, False)
    invalid = _over_block(invalid, True)
    if jit.threadIdx.x == 0:
        loss[0] = float32(total / counted if averages else total)
        count[0] = int64(-1) if invalid > 0 else int64(counted)


@Kernel
def differentiate(
    grad: Constants,
    scores: Constants,
    labels: Longs,
    out: Floats,
    size: int,
    classes: int,
    grad_step: int,
    ignored: Long,
    divisor: float,
) -> None:
    index = int32(jit.grid(1))
    if index < size:
        row = index // classes
        slope = float32(0) if labels[row] == ignored else grad[row * grad_step] / float32(divisor)
        share = cupy.exp(scores[index]) * slope
        out[index] = share - slope if labels[row] == index % classes else share


def forward(
    input: Array, labels: Array, ignore_index: int, reduction: str
) -> tuple[Array, Array, Array]:
    """See `Kernels.cross_entropy`."""
    matrix, (rows, classes) = layout.row_major(input.shape), input.shape
    input, labels = matrix.holding(input), layout.row_major((rows,), INT64).holding(labels)
    scores, losses = matrix.empty(), layout.row_major((rows,)).empty()
    loss, count = layout.row_major(()).empty(), layout.row_major((), INT64).empty()
    score(
        *(rows, _THREADS, input.data.ptr, labels.data.ptr),
        *(scores.data.ptr, losses.data.ptr, classes, ignore_index),
    )
    add_up(
        *(1, _THREADS, losses.data.ptr, labels.data.ptr, loss.data.ptr, count.data.ptr),
        *(rows, classes, ignore_index, reduction == "mean"),
    )
    return losses if reduction == "none" else loss, scores, count


def backward(grad: Array, scores: Array, labels: Array, ignore_index: int, divisor: float) -> Array:
    """See `Kernels.cross_entropy_grad`."""
    matrix, (rows, classes) = layout.row_major(scores.shape), scores.shape
    scores, labels = matrix.holding(scores), layout.row_major((rows,), INT64).holding(labels)
    grad, out = layout.row_major(grad.shape).holding(grad), matrix.empty()
    differentiate(
        *(ceil_div(matrix.size, _THREADS), _THREADS, grad.data.ptr, scores.data.ptr),
        *(labels.data.ptr, out.data.ptr, matrix.size, classes, grad.ndim, ignore_index, divisor),
    )
    return out
