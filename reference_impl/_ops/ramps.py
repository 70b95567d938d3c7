"""Evenly spaced values that include both of their ends."""

from __future__ import annotations

import warnings
from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.arrays import checked_scalar, queue_fill, quietly, scalar_of
from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType, Kind
from reference_impl._core.layouts import Layout
from reference_impl._core.promotion import as_number
from reference_impl._core.shapes import as_int
from reference_impl._core.tensor import Number, Operand, Tensor, wrap
from reference_impl._executors.forms import FUNCTION, OUT, op
from reference_impl._ops.creation import blank, check_steps, fill_ramp, finish, stepped
from reference_impl._ops.settings import as_real
from reference_impl.backends.kernels import Array


def _end_point(name: str, given: Operand) -> Number:
    if not isinstance(given, Tensor):
        return as_number(name, given)
    if given.ndim:
        raise RuntimeError(f"{name}: start and end must be 0-d, not of shape {list(given.shape)}")
    return given.item()


def _blank_ramp(
    name: str,
    ends: list[Number],
    steps: int | None,
    dtype: DType | None,
    layout: Layout | None,
    device: DeviceLike | None,
    out: Tensor | None,
) -> Tensor:
    is_complex = any(isinstance(end, complex) for end in ends)
    if is_complex and dtype is None and out is None:
        dtype = dtypes.of_kind(Kind.COMPLEX)
    result = blank(name, (as_int(name, steps),), dtype, layout, device, out)
    if is_complex and not result.dtype.is_complex:
        raise RuntimeError(f"{name}: complex ends need a complex dtype, not {result.dtype}")
    if result.dtype is dtypes.bool and len(result) > 1:
        raise NotImplementedError(f"{name} is not defined for {result.dtype}")
    return result


def _fill_between(name: str, like: Tensor, out: Array, ends: list[Number]) -> None:
    """Each half counts from its own end, so both ends are exact, once rounded to `like`'s dtype."""
    if len(out) < 2:
        start = checked_scalar(name, ends[0], like.dtype) if len(out) else 0
        queue_fill(like._backend, out, start)
        return
    wide = complex if like.dtype.is_complex else float
    start, end = (wide(checked_scalar(name, end, like.dtype)) for end in ends)
    step, half = (end - start) / (len(out) - 1), len(out) // 2
    quietly(fill_ramp, like._backend.xp, out[:half], start, step)
    quietly(fill_ramp, like._backend.xp, out[half:], end, step, half + 1 - len(out))


@op(FUNCTION, OUT)
def linspace(
    start: Operand,
    end: Operand,
    steps: int | None = None,
    *,
    out: Tensor | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """`steps` evenly spaced values from `start` to `end`.

    >>> torch.linspace(0, 1, 3)
    tensor([0.0000, 0.5000, 1.0000])
    """
    ends = [_end_point("linspace", given) for given in (start, end)]
    result = _blank_ramp("linspace", ends, steps, dtype, layout, device, out)
    _fill_between("linspace", result, result._array, ends)
    return finish("linspace", result, requires_grad, out)


@op(FUNCTION, OUT)
def logspace(
    start: Operand,
    end: Operand,
    steps: int | None = None,
    base: float = 10.0,
    *,
    out: Tensor | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """`base` to the power of each value that `linspace` gives."""
    ends, base = (
        [_end_point("logspace", given) for given in (start, end)],
        as_real("logspace", base),
    )
    result = _blank_ramp("logspace", ends, steps, dtype, layout, device, out)
    wide = dtypes.complex128 if result.dtype.is_complex else dtypes.float64
    exponents = result.new_empty(len(result), dtype=wide)
    # torch rounds the ends to the dtype, unless the start is all that it needs.
    _fill_between("logspace", result if len(result) > 1 else exponents, exponents._array, ends)
    powers = quietly(result._backend.xp.power, base, exponents._array)
    return finish("logspace", result.copy_(wrap(powers, result._backend)), requires_grad, out)


@op(FUNCTION, OUT, name="range")
def closed_range(
    start: Any,
    end: Any,
    step: Any = 1,
    *,
    out: Tensor | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """A deprecated `arange` that includes `end`, and has the default dtype even for integers."""
    warnings.warn("range is deprecated; use arange, which leaves out the end", stacklevel=3)
    start, end, step = (as_number("range", bound) for bound in (start, end, step))
    like = blank("range", (0,), dtype, layout, device, out)
    if like.dtype._kind is Kind.INTEGER:
        start, end, step = int(start), int(end), int(step)
    elif like.dtype.itemsize == 2:  # For these, torch counts the steps in float32.
        start, end, step = (scalar_of(bound, dtypes.float32) for bound in (start, end, step))
    check_steps("range", like, start, end, step)
    count = int((end - start) / step + 1)
    return finish("range", stepped(like, start, step, count), requires_grad, out)
