"""Random tensors."""

from __future__ import annotations

import math
from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.arrays import cast, checked_scalar, quietly, scalar_of
from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType, Kind
from reference_impl._core.layouts import Layout, MemoryFormat, contiguous_format
from reference_impl._core.random import Generator, stream_for
from reference_impl._core.shapes import Ints, as_int, as_ints
from reference_impl._core.tensor import Tensor, wrap
from reference_impl._executors.forms import FUNCTION, METHOD, OUT, op
from reference_impl._executors.writes import write_out
from reference_impl._graph.derivative import Derivative
from reference_impl._graph.modes import MODE
from reference_impl._ops.creation import blank, blank_like, finish
from reference_impl._ops.settings import as_real, checked_probability
from reference_impl.backends.kernels import Array

_DRAW = Derivative(
    "draw",
    {"parameters": lambda grad, parameters_shape: list(map(grad.new_zeros, parameters_shape))},
)


def drawn_from(sample: Tensor, *parameters: Any) -> Tensor:
    """Give a new sample the history of its distribution's parameters, whose gradients are zero."""
    tracked = [each for each in parameters if isinstance(each, Tensor) and each.requires_grad]
    if tracked and MODE.recording:
        _DRAW.record(sample, {"parameters": tracked})
    return sample


def overwritten(target: Tensor, values: Array) -> Tensor:
    """The tensor, with new values of any dtype."""
    backend = target._backend
    return target.copy_(wrap(backend.xp.asarray(values), backend))


def _real_parts(name: str, input: Tensor) -> Tensor:
    if input.dtype._kind < Kind.FLOAT:
        raise NotImplementedError(f"{name} is not defined for {input.dtype}")
    return input._view_as_real() if input.dtype.is_complex else input


def _significant_bits(dtype: DType) -> int:
    return 1 - round(math.log2(dtypes.finfo(dtype).eps))


@op(METHOD)
def uniform_(
    input: Tensor,
    from_: float = 0,
    to: float = 1,
    *,
    generator: Generator | None = None,
    **bound: float,
) -> Tensor:
    """Fill the tensor evenly from `from`, a keyword that needs `**`, up to but without `to`."""
    low, high = as_real("uniform_", _lower_bound("uniform_", from_, bound)), as_real("uniform_", to)
    parts = _real_parts("uniform_", input)
    dtype, xp = parts.dtype, input._backend.xp
    largest = dtypes.finfo(dtype).max
    if not (-largest <= low <= high <= largest and high - low <= largest):
        raise RuntimeError(f"uniform_: {low} to {high} is not a range that {dtype} can span")
    stream = stream_for("uniform_", input._backend, generator)
    values = xp.asarray(stream.random(parts._buffer.shape, dtypes.widened(dtype)._numpy))
    values *= high - low
    values += low
    values = cast(xp, values, dtype)
    # Rounding can reach the upper bound.
    values[values >= scalar_of(high, dtype)] = scalar_of(low, dtype)
    overwritten(parts, values)
    return input


def _lower_bound(name: str, by_position: Any, by_keyword: dict[str, Any]) -> Any:
    if unknown := by_keyword.keys() - {"from"}:
        raise TypeError(f"{name}: there is no parameter named {min(unknown)!r}")
    return by_keyword.get("from", by_position)


@op(METHOD)
def normal_(
    input: Tensor, mean: float = 0, std: float = 1, *, generator: Generator | None = None
) -> Tensor:
    """Fill the tensor from a normal distribution. Complex parts share the variance equally."""
    mean, std = as_real("normal_", mean), as_real("normal_", std)
    if not std >= 0:
        raise RuntimeError(f"normal_: std must not be negative, but is {std}")
    parts = _real_parts("normal_", input)
    stream = stream_for("normal_", input._backend, generator)
    values = stream.standard_normal(parts._buffer.shape, dtypes.widened(parts.dtype)._numpy)
    scale = std * math.sqrt(0.5) if input.dtype.is_complex else std
    overwritten(parts, quietly(lambda: values * scale + mean))
    return input


@op(METHOD)
def bernoulli_(
    input: Tensor, p: Tensor | float = 0.5, *, generator: Generator | None = None
) -> Tensor:
    """Set each element to 1 with probability `p`, and otherwise to 0."""
    if input.dtype.is_complex:
        raise NotImplementedError(f"bernoulli_ is not defined for {input.dtype}")
    if isinstance(p, Tensor):
        threshold = _probabilities(p).to(input.device).expand(input.shape)._array
    else:
        threshold = checked_probability("bernoulli_", p)
    stream = stream_for("bernoulli_", input._backend, generator)
    ones = stream.random(input._buffer.shape) < threshold
    if isinstance(p, Tensor) and p.requires_grad:
        return input.copy_(drawn_from(overwritten(input.new_empty(input.shape), ones), p))
    return overwritten(input, ones)


def _probabilities(p: Tensor) -> Tensor:
    if not p.dtype.is_floating_point:
        raise NotImplementedError(f"bernoulli: probabilities cannot be of {p.dtype}")
    wide = p.detach().double()
    if not ((wide._array >= 0) & (wide._array <= 1)).all():
        raise RuntimeError("bernoulli: some probabilities are not between 0 and 1")
    return wide


@op(FUNCTION, OUT, METHOD)
def bernoulli(
    input: Tensor,
    p: float | None = None,
    *,
    generator: Generator | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """Ones and zeros, with the input's elements, or else `p`, as the probability of a one."""
    result = input.clone(memory_format=contiguous_format)  # for its history: the gradient is zero
    bernoulli_(result, input if p is None else as_real("bernoulli", p), generator=generator)
    return write_out("bernoulli", result if out is None else result.to(out.dtype), out)


@op(METHOD)
def random_(
    input: Tensor,
    from_: int | None = None,
    to: Any = ...,
    *,
    generator: Generator | None = None,
    **bound: int,
) -> Tensor:
    """Fill the tensor evenly with integers from `from` up to but without `to`.

    One bound alone is `to`. Without `to`, they reach as far as the dtype counts exactly.
    """
    low = _lower_bound("random_", from_, bound)
    if to is ...:
        low, to = None, low
    return _fill_integers("random_", input, 0 if low is None else low, to, generator)


def _fill_integers(
    name: str, input: Tensor, low: int, high: int | None, generator: Generator | None
) -> Tensor:
    dtype = input.dtype
    if dtype.is_complex:
        raise RuntimeError(f"{name} is not defined for {dtype}")
    low = as_int(name, low)
    high = _largest_count(dtype) + 1 if high is None else as_int(name, high)
    if dtype.is_floating_point:
        checked_scalar(name, max(-low, high - 1), dtype)
        # Bounds that the dtype holds exactly keep rounded draws between them.
        low, high = -_rounded_down(-low, dtype), _rounded_down(high - 1, dtype) + 1
    elif high - 1 > _largest_count(dtype) or (low < 0 and low < _smallest_count(dtype)):
        raise RuntimeError(f"{name}: the integers from {low} up to {high} do not fit in {dtype}")
    if low >= high:
        raise RuntimeError(f"{name}: {dtype} has no integers from {low} up to {high}")
    stream = stream_for(name, input._backend, generator)
    return overwritten(input, stream.integers(low, high, input._buffer.shape))


def _rounded_down(number: int, dtype: DType) -> int:
    lost_bits = max(number.bit_length() - _significant_bits(dtype), 0)
    return number >> lost_bits << lost_bits


def _largest_count(dtype: DType) -> int:
    """How far a dtype counts without gaps, within int64."""
    if dtype.is_floating_point:
        return 2 ** _significant_bits(dtype)
    return 1 if dtype is dtypes.bool else min(dtypes.iinfo(dtype).max, 2**63 - 1)


def _smallest_count(dtype: DType) -> int:
    return -_largest_count(dtype) - 1 if dtype.is_signed else 0


@op(FUNCTION, OUT)
def rand(
    size: Ints,
    *,
    generator: Generator | None = None,
    out: Tensor | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """A tensor drawn evenly from 0 up to but without 1."""
    result = blank("rand", size, dtype, layout, device, out)
    return finish("rand", uniform_(result, generator=generator), requires_grad, out)


@op(FUNCTION, OUT)
def randn(
    size: Ints,
    *,
    generator: Generator | None = None,
    out: Tensor | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """A tensor drawn from the standard normal distribution."""
    result = blank("randn", size, dtype, layout, device, out)
    return finish("randn", normal_(result, generator=generator), requires_grad, out)


@op(FUNCTION, OUT)
def randint(
    low: Any = None,
    high: Any = None,
    size: Any = None,
    *,
    generator: Generator | None = None,
    out: Tensor | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """A tensor of integers drawn evenly from `low`, which may be left out, up to `high`.

    >>> torch.randint(3, 4, (2,))
    tensor([3, 3])
    """
    if size is None:
        low, high, size = None, low, high
    if dtype is None and out is None:
        dtype = dtypes.int64
    result = blank("randint", as_ints("randint", size), dtype, layout, device, out)
    _fill_integers("randint", result, *_bounds("randint", low, high), generator)
    return finish("randint", result, requires_grad, out)


def _bounds(name: str, low: Any, high: Any) -> tuple[int, int]:
    if low is None or high is None:
        return 0, as_int(name, high if low is None else low)
    return low, high


@op(FUNCTION, OUT)
def randperm(
    n: int,
    *,
    generator: Generator | None = None,
    out: Tensor | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """The integers below `n`, in random order."""
    if dtype is None and out is None:
        dtype = dtypes.int64
    result = blank("randperm", (as_int("randperm", n),), dtype, layout, device, out)
    if result.dtype._kind not in (Kind.INTEGER, Kind.FLOAT):
        raise NotImplementedError(f"randperm is not defined for {result.dtype}")
    if n - 1 > _largest_count(result.dtype):
        raise RuntimeError(f"randperm: {result.dtype} cannot count to {n - 1}")
    keys = stream_for("randperm", result._backend, generator).random(result._buffer.shape)
    return finish("randperm", overwritten(result, keys.argsort()), requires_grad, out)


@op(FUNCTION)
def rand_like(
    input: Tensor,
    *,
    generator: Generator | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """A tensor like the input, drawn as by `rand`."""
    result = blank_like("rand_like", input, dtype, layout, device, memory_format)
    return finish("rand_like", uniform_(result, generator=generator), requires_grad)


@op(FUNCTION)
def randn_like(
    input: Tensor,
    *,
    generator: Generator | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """A tensor like the input, drawn as by `randn`."""
    result = blank_like("randn_like", input, dtype, layout, device, memory_format)
    return finish("randn_like", normal_(result, generator=generator), requires_grad)


@op(FUNCTION)
def randint_like(
    input: Tensor,
    low: Any = None,
    high: Any = None,
    *,
    generator: Generator | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """A tensor like the input, drawn as by `randint`."""
    result = blank_like("randint_like", input, dtype, layout, device, memory_format)
    _fill_integers("randint_like", result, *_bounds("randint_like", low, high), generator)
    return finish("randint_like", result, requires_grad)
