"""Which calls the GPU's fused kernels take, and which they decline."""

from __future__ import annotations

import ctypes
import inspect
import math
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import cupy
import numpy as np

from reference_impl.backends import cudnn as cudnn_settings
from reference_impl.backends import formulas
from reference_impl.backends.cuda import batch_norm, convolution, cublas, layout, programs
from reference_impl.backends.cuda.cudnn import NOT_SUPPORTED
from reference_impl.backends.cuda.library import LibraryError
from reference_impl.backends.kernels import Array, Kernels, Shape, Window

T = TypeVar("T")

_FORMULAS = dict(inspect.getmembers(formulas, inspect.isfunction))
_MOST_ELEMENTS = 2**31 - 2**16  # the kernels and both libraries count in 32 bits
_LOWEST = np.float32(-np.inf)  # an argument, because the JIT cannot spell it as a constant
_IMAGES = layout.channels_last(4)


def _suits(*arrays: Array | None, dtypes: Sequence[Any] = (np.float32,)) -> bool:
    """Whether the arrays are of one of these dtypes, all alike, and of a workable size."""
    given = [array for array in arrays if array is not None]
    dtype = given[0].dtype
    return dtype in dtypes and all(a.dtype == dtype and 0 < a.size < _MOST_ELEMENTS for a in given)


def _by_cudnn(function: Callable[..., T], *args: Any) -> T | None:
    arrays = [argument for argument in args if isinstance(argument, cupy.ndarray)]
    if not (cudnn_settings.enabled and _suits(*arrays, dtypes=(np.float32, np.float64))):
        return None
    try:
        return function(*args)
    except LibraryError as error:
        if error.status in NOT_SUPPORTED:
            return None
        raise


def _convolve(
    which: convolution.Pass, first: Array, second: Array, shape: Shape, window: Window, groups: int
) -> Array | None:
    if not 0 < math.prod(shape) < _MOST_ELEMENTS:
        return None
    return _by_cudnn(convolution.run, which, first, second, shape, window, groups)


class CudaKernels(Kernels):
    """Our own kernels for float32, and cuDNN and cuBLAS for float32 and float64."""

    def pointwise(
        self, formula: str, operands: Sequence[Array | float], out: Array | None = None
    ) -> Array | None:
        are_arrays = tuple(isinstance(operand, cupy.ndarray) for operand in operands)
        arrays: list[Any] = [
            x for x, is_array in zip(operands, are_arrays, strict=True) if is_array
        ]
        shape = arrays[0].shape
        if formula not in _FORMULAS or not _suits(*arrays) or any(a.shape != shape for a in arrays):
            return None
        # The last operand of a gradient's formula is the saved value, whose order should last.
        order = layout.order_of(arrays[-1] if out is None else out)
        if out is None:
            out = layout.empty_in(order, shape, np.float32)
        elif not layout.is_dense_in(order, out):
            return None
        values = [
            layout.flat(layout.dense_in(order, x)) if is_array else _float32(x)
            for x, is_array in zip(operands, are_arrays, strict=True)
        ]
        values += [_float32(0)] * (3 - len(values))
        kernel = programs.pointwise(formula, are_arrays)
        block = programs.THREADS * programs.EACH_THREAD
        threads = math.ceil(out.size / block) * programs.THREADS
        programs.launch(kernel, threads, layout.flat(out), np.int32(out.size), *values)
        return out

    def matmul(self, left: Array, right: Array) -> Array | None:
        suits = _suits(left, right, dtypes=(np.float32, np.float64))
        return cublas.matmul(left, right) if suits else None

    def convolution(
        self, input: Array, weight: Array, bias: Array | None, window: Window, groups: int
    ) -> Array | None:
        shape = (input.shape[0], weight.shape[0], *window.positions(input.shape[2:]))
        out = _convolve(convolution.FORWARD, input, weight, shape, window, groups)
        if out is not None and bias is not None:
            out += bias.reshape(-1, *[1] * len(window.size))
        return out

    def convolution_input_grad(
        self, grad: Array, weight: Array, input_shape: Shape, window: Window, groups: int
    ) -> Array | None:
        # A transposed convolution's output_padding can ask for more than cuDNN would.
        if window.positions(input_shape[2:]) != grad.shape[2:]:
            return None
        return _convolve(convolution.INPUT_GRAD, weight, grad, input_shape, window, groups)

    def convolution_weight_grad(
        self, grad: Array, input: Array, window: Window, groups: int
    ) -> Array | None:
        if window.positions(input.shape[2:]) != grad.shape[2:]:
            return None
        shape = (grad.shape[1], input.shape[1] // groups, *window.size)
        return _convolve(convolution.WEIGHT_GRAD, input, grad, shape, window, groups)

    def batch_norm(self, *args: Any) -> tuple[Array, Array, Array] | None:
        return _by_cudnn(batch_norm.forward, *args)

    def batch_norm_grads(
        self,
        grad: Array,
        input: Array,
        weight: Array | None,
        mean: Array,
        inverse_std: Array,
        training: bool,
    ) -> tuple[Array, Array, Array] | None:
        if not training:
            return None
        return _by_cudnn(batch_norm.backward, grad, input, weight, mean, inverse_std)

    def max_pool(
        self, input: Array, window: Window, output_size: Shape
    ) -> tuple[Array, Array] | None:
        if input.ndim != 4 or not _suits(input):
            return None
        shape = (*input.shape[:2], *output_size)
        out, indices = (layout.empty_in(_IMAGES, shape, dtype) for dtype in (np.float32, np.int64))
        geometry = (np.int32(number) for pair in window for number in pair)
        programs.launch(programs.max_pool2d, out.size, input, out, indices, _LOWEST, *geometry)
        return out, indices

    def max_pool_grad(self, grad: Array, indices: Array, input_shape: Shape) -> Array | None:
        if grad.ndim != 4 or not _suits(grad):
            return None
        out = layout.empty_in(_IMAGES, input_shape, np.float32)
        out.fill(0)
        programs.launch(programs.max_pool2d_grad, grad.size, grad, indices, out)
        return out

    def sgd_step(
        self,
        parameter: Array,
        grad: Array,
        velocity: Array,
        lr: float,
        momentum: float,
        dampening: float,
        weight_decay: float,
        nesterov: bool,
    ) -> Array | None:
        order = layout.order_of(parameter)
        updated = (parameter, velocity)
        if not _suits(grad, *updated) or not all(layout.is_dense_in(order, a) for a in updated):
            return None
        arrays = map(layout.flat, (parameter, layout.dense_in(order, grad), velocity))
        rates = map(_float32, (lr, momentum, dampening, weight_decay))
        programs.launch(programs.sgd_step, parameter.size, *arrays, *rates, np.bool_(nesterov))
        return parameter


def _float32(number: float) -> np.float32:
    return np.float32(ctypes.c_float(number).value)  # unlike NumPy's cast, this overflows quietly
