"""Rounding floats to the values that a quantized tensor could hold."""

from __future__ import annotations

from reference_impl._core import dtypes, shapes
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import (
    FUNCTION,
    op,
)
from reference_impl._executors.operands import real_number
from reference_impl._ops.selection import where
from reference_impl._ops.settings import require_floating


def _check_range(name: str, quant_min: int, quant_max: int, *zero_points: int) -> None:
    if shapes.as_int(name, quant_min) > shapes.as_int(name, quant_max):
        raise RuntimeError(f"{name}: quant_min={quant_min} lies above quant_max={quant_max}")
    for point in zero_points:
        if not quant_min <= point <= quant_max:
            raise RuntimeError(f"{name}: zero point {point} is outside [{quant_min}, {quant_max}]")


def _snapped(
    input: Tensor, scale: Tensor, zero_point: Tensor, low: int, high: int, precision: dtypes.DType
) -> Tensor:
    """The gradient passes straight through the rounding, wherever the level is in range."""
    require_floating("fake quantization", input.dtype)
    scale, zero_point = scale.detach().float(), zero_point.detach()
    steps = input.detach().to(dtypes.widened(input.dtype)) * scale.reciprocal()
    if zero_point.dtype.is_floating_point:
        level = (steps + zero_point).round()
    else:
        level = steps.round() + zero_point
    limited = level.nan_to_num(low).clamp(low, high)
    result = ((limited - zero_point) * scale).to(precision).to(input.dtype)
    if input.requires_grad:
        return result + where(level == limited, input - input.detach(), 0)
    return result


@op(FUNCTION)
def fake_quantize_per_tensor_affine(
    input: Tensor, scale: float | Tensor, zero_point: int | Tensor, quant_min: int, quant_max: int
) -> Tensor:
    """Round to `(level - zero_point) * scale`, for whole levels from `quant_min` to `quant_max`.

    >>> torch.fake_quantize_per_tensor_affine(torch.tensor([0.3, 9.0]), 0.25, 0, 0, 7)
    tensor([0.2500, 1.7500])
    """
    name = "fake_quantize_per_tensor_affine"
    if isinstance(scale, Tensor) and isinstance(zero_point, Tensor):
        _check_range(name, quant_min, quant_max)
        scale, zero_point = scale.reshape(()), zero_point.reshape(()).int()
    else:
        _check_range(name, quant_min, quant_max, shapes.as_int(name, zero_point))
        scale = input.new_tensor(real_number(name, scale), dtype=dtypes.float32)
        zero_point = input.new_tensor(zero_point, dtype=dtypes.int64)
    # torch scales the levels in float32, even for float64.
    return _snapped(input, scale, zero_point, quant_min, quant_max, dtypes.float32)


@op(FUNCTION)
def fake_quantize_per_channel_affine(
    input: Tensor, scale: Tensor, zero_point: Tensor, axis: int, quant_min: int, quant_max: int
) -> Tensor:
    """`fake_quantize_per_tensor_affine`, with a scale and a zero point for each index of `axis`."""
    name = "fake_quantize_per_channel_affine"
    has_dtypes = zero_point.dtype in (dtypes.int32, dtypes.float32, dtypes.float16)
    if not (has_dtypes and scale.dtype in (dtypes.float32, dtypes.bfloat16)):
        raise RuntimeError(f"{name}: cannot use scales of {scale.dtype} with {zero_point.dtype}")
    if not scale.shape == zero_point.shape == (input.size(axis),) or axis < 0:
        raise RuntimeError(
            f"{name}: scales of shape {list(scale.shape)} and zero points of shape "
            f"{list(zero_point.shape)} do not match axis {axis} of {list(input.shape)}"
        )
    _check_range(name, quant_min, quant_max)
    if not zero_point.dtype.is_floating_point:
        _check_range(name, quant_min, quant_max, int(zero_point.min()), int(zero_point.max()))
    shape = [size if dim == axis else 1 for dim, size in enumerate(input.shape)]
    scale, zero_point = scale.reshape(shape), zero_point.reshape(shape)
    return _snapped(input, scale, zero_point, quant_min, quant_max, dtypes.widened(input.dtype))
