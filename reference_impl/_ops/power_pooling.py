"""Pooling by the p-norm of each window."""

from __future__ import annotations

import math

from reference_impl._core.shapes import Dims
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTIONAL, op
from reference_impl._ops.average_pooling import avg_pool
from reference_impl._ops.max_pooling import max_pool
from reference_impl._ops.windows import each_dimension


def _lp_pool(
    dims: int, input: Tensor, power: float, kernel_size: Dims, stride: Dims | None, ceil_mode: bool
) -> Tensor:
    """As in torch, powers keep their signs, and a window over the end counts as if it were full."""
    if abs(power) == math.inf:
        sign = 1 if power > 0 else -1
        return sign * max_pool(
            dims, sign * input.abs(), kernel_size, stride, 0, 1, ceil_mode, False
        )
    taps = math.prod(each_dimension(f"lp_pool{dims}d", "kernel_size", kernel_size, dims, least=1))
    means = avg_pool(dims, input.pow(power), (kernel_size, stride, 0), ceil_mode, True, None)
    if means.requires_grad:  # The root's slope at zero is infinite, and must not get through.
        means = means.where(means != 0, 0)
    return (means * taps).pow(1 / power)


@op(FUNCTIONAL)
def lp_pool1d(
    input: Tensor,
    norm_type: float,
    kernel_size: Dims,
    stride: Dims | None = None,
    ceil_mode: bool = False,
) -> Tensor:
    """The root of the sum of powers in each window over the last dimension.

    >>> torch.nn.functional.lp_pool1d(torch.tensor([[3.0, 4.0]]), 2, 2).tolist()
    [[5.0]]
    """
    return _lp_pool(1, input, norm_type, kernel_size, stride, ceil_mode)


@op(FUNCTIONAL)
def lp_pool2d(
    input: Tensor,
    norm_type: float,
    kernel_size: Dims,
    stride: Dims | None = None,
    ceil_mode: bool = False,
) -> Tensor:
    """The root of the sum of powers in each window over the last two dimensions."""
    return _lp_pool(2, input, norm_type, kernel_size, stride, ceil_mode)


@op(FUNCTIONAL)
def lp_pool3d(
    input: Tensor,
    norm_type: float,
    kernel_size: Dims,
    stride: Dims | None = None,
    ceil_mode: bool = False,
) -> Tensor:
    """The root of the sum of powers in each window over the last three dimensions."""
    return _lp_pool(3, input, norm_type, kernel_size, stride, ceil_mode)
