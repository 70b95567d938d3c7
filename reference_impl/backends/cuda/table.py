"""Which calls the GPU's fused kernels take, and which they decline."""

from __future__ import annotations

import inspect
import math
from collections.abc import Sequence
from typing import Any

import cupy

from reference_impl.backends import determinism, formulas
from reference_impl.backends.cuda import (
    batch_norm,
    convolution,
    counting,
    cross_entropy,
    cublas,
    pointwise,
    pooling,
    sgd,
)
from reference_impl.backends.cuda.convolution import FORWARD, INPUT_GRAD, WEIGHT_GRAD
from reference_impl.backends.cuda.layout import FLOAT32, INT64, MOST_ELEMENTS, is_countable
from reference_impl.backends.cuda.library import ONE_AND_ZERO
from reference_impl.backends.cuda.replays import is_capturing
from reference_impl.backends.kernels import Array, Kernels, Shape, Window

_FORMULAS = dict(inspect.getmembers(formulas, inspect.isfunction))
_MOST_TERMS = 256  # that CuPy may add one after another, without much loss


def _suits(array: Array) -> bool:
    """Whether our own kernels can take the array."""
    return bool(array.dtype == FLOAT32 and 0 < array.size < MOST_ELEMENTS)


class CudaKernels(Kernels):
    """Our own kernels for float32, and cuDNN and cuBLAS for float32 and float64."""

    def pointwise(
        self, formula: str, operands: Sequence[Array | float], out: Array | None = None
    ) -> Array | None:
        model = out
        if model is None:
            # The last operand of a gradient's formula is the saved value, whose order should last.
            for operand in operands:
                if isinstance(operand, cupy.ndarray):
                    model = operand
        if formula not in _FORMULAS or not _suits(model):
            return None
        return pointwise.run(formula, operands, model, out)

    def fill(self, value: Any, out: Array) -> Array | None:
        if value != 0 or not any(out.dtype.type(value).tobytes()):
            return None
        cupy.copyto(out, value, casting="unsafe")  # a negative zero, whose sign `fill` drops
        return out

    def sum(self, input: Array, dims: Shape) -> Array | None:
        terms = math.prod([input.shape[dim] for dim in dims])
        return input.sum(dims, keepdims=True) if _suits(input) and terms <= _MOST_TERMS else None

    def cross_entropy(self, input: Array, *args: Any) -> tuple[Array, Array, Array] | None:
        suits = _suits(input) and not is_capturing()  # the caller reads the count
        return cross_entropy.forward(input, *args) if suits else None

    def cross_entropy_grad(self, grad: Array, scores: Array, *args: Any) -> Array | None:
        suits = _suits(grad) and _suits(scores)
        return cross_entropy.backward(grad, scores, *args) if suits else None

    def matmul(self, left: Array, right: Array) -> Array | None:
        shapes = left.shape, right.shape, (*left.shape[:-1], right.shape[-1])
        suits = left.dtype == right.dtype in ONE_AND_ZERO and all(map(is_countable, shapes))
        return cublas.matmul(left, right) if suits else None

    def convolution(
        self, input: Array, weight: Array, bias: Array | None, window: Window, groups: int
    ) -> Array | None:
        out = convolution.run(FORWARD, input, weight, None, window, groups)
        if out is not None and bias is not None:
            out += bias.reshape(-1, *[1] * len(window.size))
        return out

    def convolution_input_grad(
        self, grad: Array, weight: Array, input_shape: Shape, window: Window, groups: int
    ) -> Array | None:
        return convolution.run(INPUT_GRAD, weight, grad, input_shape, window, groups)

    def convolution_weight_grad(
        self, grad: Array, input: Array, window: Window, groups: int
    ) -> Array | None:
        return convolution.run(WEIGHT_GRAD, input, grad, None, window, groups)

    def batch_norm(self, input: Array, *args: Any) -> tuple[Array, Array, Array] | None:
        return batch_norm.forward(input, *args) if _suits(input) else None

    def batch_norm_grads(
        self, grad: Array, input: Array, *args: Any
    ) -> tuple[Array, Array, Array] | None:
        return batch_norm.backward(grad, input, *args) if _suits(input) else None

    def increment(self, count: Array) -> Array | None:
        if count.dtype != INT64 or count.ndim:
            return None
        counting.increment(1, 1, count.data.ptr)
        return count

    def max_pool(
        self, input: Array, window: Window, output_size: Shape
    ) -> tuple[Array, Array] | None:
        suits = input.ndim == 4 and _suits(input) and is_countable(input.shape[:2] + output_size)
        return pooling.max_pool(input, window, output_size) if suits else None

    def max_pool_grad(self, grad: Array, indices: Array, input_shape: Shape) -> Array | None:
        suits = grad.ndim == 4 and _suits(grad) and is_countable(input_shape)
        suits = suits and not determinism.required  # the kernel adds atomically
        return pooling.max_pool_grad(grad, indices, input_shape) if suits else None

    def sgd_step(
        self, parameter: Array, grad: Array, velocity: Array, *settings: Any
    ) -> Array | None:
        return parameter if self.sgd_steps([parameter], [grad], [velocity], *settings) else None

    def sgd_steps(
        self,
        parameters: Sequence[Array],
        grads: Sequence[Array],
        velocities: Sequence[Array],
        *settings: Any,
    ) -> Sequence[Array] | None:
        for parameter, velocity in zip(parameters, velocities, strict=True):
            if not (
                _suits(parameter) and parameter.flags.c_contiguous and velocity.flags.c_contiguous
            ):
                return None
        sgd.steps(parameters, grads, velocities, *settings)
        return parameters
