"""`torch.testing`: assertions for users' tests."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from reference_impl._core import dtypes
from reference_impl._core.arrays import quietly
from reference_impl._core.promotion import promote_types
from reference_impl._core.tensor import Tensor
from reference_impl._ops.exchange import tensor

__all__ = ["assert_close"]

_TOLERANCES = {  # relative and absolute; other dtypes must be equal
    dtypes.float16: (1e-3, 1e-5),
    dtypes.bfloat16: (1.6e-2, 1e-5),
    dtypes.float32: (1.3e-6, 1e-5),
    dtypes.float64: (1e-7, 1e-7),
}
_NUMBERS = (bool, int, float, complex, np.bool_, np.number)


@dataclass(frozen=True)
class _Criteria:
    allow_subclasses: bool
    tolerances: tuple[float, float] | None
    equal_nan: bool
    check_device: bool
    check_dtype: bool
    check_stride: bool


def assert_close(
    actual: Any,
    expected: Any,
    *,
    allow_subclasses: bool = True,
    rtol: float | None = None,
    atol: float | None = None,
    equal_nan: bool = False,
    check_device: bool = True,
    check_dtype: bool = True,
    check_layout: bool = True,
    check_stride: bool = False,
    msg: str | Callable[[str], str] | None = None,
) -> None:
    """Assert that `|actual - expected| <= atol + rtol * |expected|`, with defaults by dtype.

    It takes tensors, arrays and numbers, and sequences and mappings of them.

    >>> torch.testing.assert_close({"a": torch.tensor([1.0, 2.0])}, {"a": torch.tensor([1.0, 4.0])})
    Traceback (most recent call last):
    AssertionError: At ['a']: 1 of 2 elements are not close (rtol=1.3e-06, atol=1e-05).
    The furthest is at (1,): 2.0, where 4.0 was expected.
    """
    __tracebackhide__ = True
    if (rtol is None) != (atol is None):
        raise ValueError("assert_close: give both rtol and atol, or neither")
    tolerances = None if rtol is None or atol is None else (rtol, atol)
    criteria = _Criteria(
        allow_subclasses, tolerances, equal_nan, check_device, check_dtype, check_stride
    )
    for path, difference in _differences(actual, expected, criteria, ""):
        text = f"At {path}: {difference}" if path else difference
        raise AssertionError(msg(text) if callable(msg) else msg or text)


def _differences(
    actual: Any, expected: Any, criteria: _Criteria, path: str
) -> Iterator[tuple[str, str]]:
    def both(kind: Any) -> bool:
        return all(isinstance(x, kind) and not isinstance(x, str) for x in (actual, expected))

    keys: Any = ()
    if both(Sequence):
        if len(actual) != len(expected):
            yield path, f"the length is {len(actual)}, not {len(expected)}."
        keys = range(len(actual))
    elif both(Mapping):
        if odd := set(actual) ^ set(expected):
            yield path, f"only one side has the keys {sorted(odd, key=repr)}."
        keys = actual
    elif actual is None or expected is None:
        if actual is not expected:
            yield path, f"got {actual!r}, where {expected!r} was expected."
    elif difference := _leaf_difference(actual, expected, criteria):
        yield path, difference
    for key in keys:
        yield from _differences(actual[key], expected[key], criteria, f"{path}[{key!r}]")


def _leaf_difference(actual: Any, expected: Any, criteria: _Criteria) -> str:
    pair = actual, expected
    if all(isinstance(x, _NUMBERS) for x in pair):
        numbers = [x.item() if isinstance(x, np.generic) else x for x in pair]
        if isinstance(numbers[0], bool) == isinstance(numbers[1], bool):
            ours, theirs = (tensor(x, dtype=dtypes.as_dtype("tensor", type(x))) for x in numbers)
            return _tensor_difference(ours, theirs, criteria)
    is_related = isinstance(actual, type(expected)) or isinstance(expected, type(actual))
    is_allowed = is_related if criteria.allow_subclasses else type(actual) is type(expected)
    if not (is_allowed and all(isinstance(x, Tensor | np.ndarray) for x in pair)):
        names = " with ".join(type(x).__name__ for x in pair)
        raise TypeError(f"assert_close: cannot compare {names}")
    ours, theirs = (x if isinstance(x, Tensor) else tensor(np.array(x)) for x in pair)
    return _tensor_difference(ours, theirs, criteria)


def _tensor_difference(actual: Tensor, expected: Tensor, criteria: _Criteria) -> str:
    for is_checked, name, ours, theirs in (
        (True, "shape", actual.shape, expected.shape),
        (criteria.check_stride, "stride", actual.stride(), expected.stride()),
        (criteria.check_device, "device", actual.device, expected.device),
        (criteria.check_dtype, "dtype", actual.dtype, expected.dtype),
    ):
        if is_checked and ours != theirs:
            return f"the {name} is {ours}, not {theirs}."
    defaults = [_TOLERANCES.get(x.dtype.to_real(), (0.0, 0.0)) for x in (actual, expected)]
    rtol, atol = criteria.tolerances or map(max, *defaults)
    common = dtypes.widened(promote_types(actual.dtype, expected.dtype))
    ours, theirs = (x.detach().to(common).numpy(force=True) for x in (actual, expected))
    return quietly(_value_difference, ours, theirs, rtol, atol, criteria.equal_nan)


def _value_difference(actual: Any, expected: Any, rtol: float, atol: float, equal_nan: bool) -> str:
    # `isclose` would round large integers.
    is_exact = actual.dtype.kind in "biu" and not (rtol or atol)
    far = actual != expected if is_exact else ~np.isclose(actual, expected, rtol, atol, equal_nan)
    if not far.any():
        return ""
    distances = np.where(far, np.abs(actual.astype(complex) - expected), -1)
    at = tuple(map(int, np.unravel_index(distances.argmax(), far.shape)))
    return (
        f"{far.sum()} of {far.size} elements are not close (rtol={rtol}, atol={atol}).\n"
        f"The furthest is at {at}: {actual[at]}, where {expected[at]} was expected."
    )
