"""Tensors as text, laid out character for character as torch lays them out."""

from __future__ import annotations

import dataclasses
import math
from typing import Any

import numpy as np

from reference_impl._core import dtypes
from reference_impl._core.dtypes import Kind
from reference_impl._core.shapes import Shape
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, METHOD, op
from reference_impl.backends.registry import HOST

Values = np.ndarray[Any, Any]


@dataclasses.dataclass(frozen=True)
class _Options:
    precision: int = 4
    threshold: float = 1000
    edgeitems: int = 3
    linewidth: int = 80
    sci_mode: bool | None = None


_PROFILES = {
    "default": _Options(),
    "short": _Options(precision=2, edgeitems=2),
    "full": _Options(threshold=math.inf),
}
_options = _Options()


@op(FUNCTION)
def set_printoptions(
    precision: int | None = None,
    threshold: float | None = None,
    edgeitems: int | None = None,
    linewidth: int | None = None,
    profile: str | None = None,
    sci_mode: bool | None = None,
) -> None:
    """Choose how tensors print.

    A tensor with more than `threshold` elements shows only `edgeitems` at each end of each
    dimension. The other arguments override a `profile`: "default", "short" or "full".
    Each call sets `sci_mode`, where None leaves the choice to the values.

    >>> torch.set_printoptions(precision=1, threshold=4, edgeitems=1)
    >>> torch.tensor([0.5, 1.5, 2.5, 3.5, 4.5])
    tensor([0.5,  ..., 4.5])
    >>> torch.set_printoptions(profile="default")
    """
    global _options
    given: dict[str, Any] = {
        "precision": precision,
        "threshold": threshold,
        "edgeitems": edgeitems,
        "linewidth": linewidth,
    }
    changes = {name: value for name, value in given.items() if value is not None}
    start = _PROFILES.get(profile or "", _options)
    _options = dataclasses.replace(start, **changes, sci_mode=sci_mode)


class _Column:
    """One notation and width for a set of real numbers, so that they line up."""

    def __init__(self, values: Values) -> None:
        self._pattern = "{}"
        if values.dtype.kind == "f":
            # Zeros, infinities and NaN have no say, even if they then stick out.
            values = values[np.isfinite(values) & (values != 0)]
            self._pattern = _float_pattern(np.abs(values))
        texts = map(self._pattern.format, values.ravel().tolist())
        self.width = max(map(len, texts), default=1)

    def show(self, value: Any) -> str:
        return (self._pattern if math.isfinite(value) else "{}").format(value).rjust(self.width)


def _float_pattern(magnitudes: Values) -> str:
    whole, fixed, scientific = "{:#.0f}", *(f"{{:.{_options.precision}{kind}}}" for kind in "fe")
    if not magnitudes.size:
        return whole
    least, most = float(magnitudes.min()), float(magnitudes.max())
    is_wide = most / least > 1000 or most > 1e8 or least < 1e-4
    if is_wide if _options.sci_mode is None else _options.sci_mode:
        return scientific
    return whole if (magnitudes == np.floor(magnitudes)).all() else fixed


class _ComplexColumn:
    """Real and imaginary parts, each in a notation of its own."""

    def __init__(self, values: Values) -> None:
        self._real, self._imag = _Column(values.real), _Column(values.imag)
        self.width = self._real.width + self._imag.width + len("j")

    def show(self, value: complex) -> str:
        imag = self._imag.show(value.imag).lstrip()
        sign = "" if imag.startswith("-") else "+"
        return f"{self._real.show(value.real)}{sign}{imag}j"


def _shown_values(input: Tensor) -> Values:
    """The elements that will be printed, on the host and in the widest dtype of their kind."""
    array, edge = input._array, _options.edgeitems
    if array.size > _options.threshold:
        for dim, size in enumerate(array.shape):
            if size > 2 * edge:
                ends = [*range(edge), *range(size - edge, size)]
                array = array[(slice(None),) * dim + (ends,)]
    values = input._backend.to_host(array)
    widest = {Kind.FLOAT: np.float64, Kind.COMPLEX: np.complex128}.get(input.dtype._kind)
    return values if widest is None else values.astype(widest)


def _nested(rows: Any, shape: Shape, column: _Column | _ComplexColumn, indent: int) -> str:
    """Nested lists in brackets, with dots wherever they are shorter than `shape` says."""
    if not shape:
        return column.show(rows)
    items = [_nested(row, shape[1:], column, indent + 1) for row in rows]
    if len(items) < shape[0]:
        items.insert(len(items) // 2, " ..." if len(shape) == 1 and items else "...")
    if len(shape) == 1:
        count = max(1, (_options.linewidth - indent) // (column.width + len(", ")))
        items = [", ".join(items[start : start + count]) for start in range(0, len(items), count)]
    separator = "," + "\n" * max(1, len(shape) - 1) + " " * (indent + 1)
    return f"[{separator.join(items)}]"


def _elements(input: Tensor, indent: int) -> str:
    if not input._buffer.size:
        return "[]"
    values = _shown_values(input)
    column = _ComplexColumn(values) if input.dtype.is_complex else _Column(values)
    return _nested(values.tolist(), input._buffer.shape, column, indent)


def _remarks(input: Tensor) -> list[str]:
    """What the elements alone do not tell."""
    remarks = [] if input._backend is HOST else [f"device='{input.device}'"]
    evident_dtype = dtypes.of_kind(input.dtype._kind if input._buffer.size else Kind.FLOAT)
    if not input._buffer.size and input.ndim != 1:
        remarks.append(f"size={input._buffer.shape}")
    if input.dtype is not evident_dtype:
        remarks.append(f"dtype={input.dtype}")
    if history := _history_name(input):
        remarks.append(f"grad_fn=<{history}>")
    elif input.requires_grad:
        remarks.append("requires_grad=True")
    return remarks


def _history_name(input: Tensor) -> str | None:
    try:
        node = input.grad_fn
    except RuntimeError:  # a view whose history cannot be rebuilt must still print
        return "Invalid"
    return None if node is None else node.name()


def as_call(name: str, input: Tensor) -> str:
    """The tensor as `name([...], dtype=...)`."""
    indent = len(name) + 1
    text = f"{name}({_elements(input, indent)}"
    used = len(text.rpartition("\n")[2]) + 2  # torch leaves the elements' last line more room
    for remark in _remarks(input):
        used += len(f", {remark}")
        if used > _options.linewidth:
            text += f",\n{' ' * indent}{remark}"
            used = indent + len(remark)
        else:
            text += f", {remark}"
    return f"{text})"


@op(METHOD, name="__repr__")
def represent(input: Tensor) -> str:
    return as_call("tensor" if type(input) is Tensor else type(input).__name__, input)


@op(METHOD, name="__format__")
def formatted(input: Tensor, format_spec: str) -> str:
    if not input.ndim and type(input) is Tensor:
        return format(input.item(), format_spec)
    return object.__format__(input, format_spec)
