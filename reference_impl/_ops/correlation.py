"""The three primitives behind convolutions, each of which differentiates the other two.

They take batches, and arguments that have been checked. Their plain definitions are matrix
products, one for each group of channels.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

from reference_impl._core.arrays import quietly
from reference_impl._core.shapes import Shape
from reference_impl._core.tensor import Tensor
from reference_impl._executors.primitive import primitive
from reference_impl._ops.arithmetic import conj
from reference_impl._ops.windows import canvas, in_space, listed_windows, taps_of, windows_of
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array, Kernels, Window

_MOST_UNFOLDED = 1 << 22  # elements; a single tap may take more, but no more than the batch


def _grouped(array: Array, groups: int) -> Array:
    """(batch, channels, *space) as (batch, groups, a group's channels, positions)."""
    batch, channels, *space = array.shape
    return array.reshape(batch, groups, channels // groups, math.prod(space))


def _unfolded(
    xp: Any, input: Array, window: Window, output_size: Shape, groups: int
) -> Iterator[tuple[Shape, Array]]:
    """The windows as matrices (batch, groups, channels x taps, positions), in bounded parts.

    Each part comes with the leading window coordinates that its taps share.
    """
    windows = windows_of(xp, input, window, output_size)
    batch, channels = input.shape[:2]
    positions = math.prod(output_size)
    shared, taps = 0, math.prod(window.size)
    while taps > 1 and batch * channels * taps * positions > _MOST_UNFOLDED:
        taps //= window.size[shared]
        shared += 1
    for lead in taps_of(window.size[:shared]):
        yield (
            lead,
            in_space(windows, lead).reshape(batch, groups, channels // groups * taps, positions),
        )


def _by_filter(weight: Array, groups: int) -> Array:
    """A weight, or some of its taps, as matrices (groups, filters, channels x taps)."""
    return weight.reshape(groups, len(weight) // groups, math.prod(weight.shape[1:]))


def _add_bias(result: Array, bias: Array | None) -> Array:
    if bias is not None:
        result += bias.reshape(len(bias), *[1] * (result.ndim - 2))
    return result


@primitive(widen=True, fused=lambda kernels, *call: kernels.queued.convolution(*call))
def convolution(
    backend: Backend, input: Array, weight: Array, bias: Array | None, window: Window, groups: int
) -> Array:
    """Cross-correlate a zero-padded batch with `weight`."""
    xp, shape = backend.xp, input.shape
    size, batch, filters = window.positions(shape[2:]), shape[0], len(weight)
    if not backend.capturing and (places := listed_windows(backend, shape, window, size)):
        taps = places.gather(xp, input.reshape(batch, shape[1], -1))
        columns = taps.reshape(batch, groups, -1, taps.shape[-1])
        result = weight.reshape(groups, filters // groups, columns.shape[2]) @ columns
        return _add_bias(result.reshape(batch, filters, *size), bias)
    result = xp.zeros((batch, filters, *size), input.dtype)
    total = _grouped(result, groups)
    for lead, columns in _unfolded(xp, input, window, size, groups):
        total += _by_filter(in_space(weight, lead), groups) @ columns
    return _add_bias(result, bias)


def _fused_transposed(
    kernels: Kernels, input: Array, weight: Array, bias: Array | None, *settings: Any
) -> Array | None:
    if bias is None:
        return kernels.queued.convolution_input_grad(input, weight, *settings)
    if (
        result := kernels.queued.transposed_convolution(input, weight, bias, *settings)
    ) is not None:
        return result
    result = kernels.convolution_input_grad(input, weight, *settings)
    return None if result is None else quietly(_add_bias, result, bias)


@primitive(widen=True, fused=_fused_transposed)
def transposed_convolution(
    backend: Backend,
    input: Array,
    weight: Array,
    bias: Array | None,
    shape: Shape,
    window: Window,
    groups: int,
) -> Array:
    """The adjoint of `convolution` on batches of `shape`, plus a bias."""
    xp, size, rows = backend.xp, input.shape[2:], _grouped(input, groups)
    if not backend.capturing and (places := listed_windows(backend, shape, window, size, True)):
        shares = _by_filter(weight, groups).swapaxes(1, 2) @ rows
        taps = places.gather(xp, shares.reshape(*shape[:2], -1))
        return _add_bias(taps.sum(2, input.dtype).reshape(shape), bias)
    result, windows = canvas(xp, shape, window, size, input.dtype.type(0))
    for tap in taps_of(window.size):
        covered = in_space(windows, tap)
        share = _by_filter(in_space(weight, tap), groups).swapaxes(1, 2) @ rows
        covered += share.reshape(covered.shape)
    return _add_bias(result, bias)


@primitive(widen=True, fused=lambda kernels, *call: kernels.queued.convolution_weight_grad(*call))
def _weight_grad(xp: Any, output: Array, input: Array, window: Window, groups: int) -> Array:
    """The gradient of `convolution` for its weight, where `output` is that of its result."""
    result = xp.empty((output.shape[1], input.shape[1] // groups, *window.size), input.dtype)
    rows = _across_batch(_grouped(output, groups))
    for lead, columns in _unfolded(xp, input, window, output.shape[2:], groups):
        part = in_space(result, lead)
        part[...] = (rows @ _across_batch(columns).swapaxes(1, 2)).reshape(part.shape)
    return result


def _across_batch(matrices: Array) -> Array:
    """(batch, groups, rows, positions) as (groups, rows, batch x positions)."""
    batch, groups, rows, positions = matrices.shape
    return matrices.transpose(1, 2, 0, 3).reshape(groups, rows, batch * positions)


@convolution.gradient("input")
def _convolution_input(
    grad: Tensor, weight: Tensor, input_shape: Shape, window: Window, groups: int
) -> Tensor:
    return transposed_convolution(grad, conj(weight), None, input_shape, window, groups)


@convolution.gradient("weight")
def _convolution_weight(grad: Tensor, input: Tensor, window: Window, groups: int) -> Tensor:
    return _weight_grad(grad, conj(input), window, groups)


@convolution.gradient("bias")
@transposed_convolution.gradient("bias")
def _bias(grad: Tensor) -> Tensor:
    return grad.sum([0, *range(2, grad.ndim)])


@transposed_convolution.gradient("input")
def _transposed_input(grad: Tensor, weight: Tensor, window: Window, groups: int) -> Tensor:
    return convolution(grad, conj(weight), None, window, groups)


@transposed_convolution.gradient("weight")
def _transposed_weight(grad: Tensor, input: Tensor, window: Window, groups: int) -> Tensor:
    return _weight_grad(conj(input), grad, window, groups)


@_weight_grad.gradient("output")
def _weight_grad_output(grad: Tensor, input: Tensor, window: Window, groups: int) -> Tensor:
    return convolution(conj(input), grad, None, window, groups)


@_weight_grad.gradient("input")
def _weight_grad_input(
    grad: Tensor, output: Tensor, input_shape: Shape, window: Window, groups: int
) -> Tensor:
    return transposed_convolution(conj(output), grad, None, input_shape, window, groups)
