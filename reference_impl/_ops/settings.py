"""Checks for the arguments that are neither tensors nor shapes."""

from __future__ import annotations

import marshal
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from reference_impl._core.arrays import checked_scalar
from reference_impl._core.dtypes import DType
from reference_impl._core.promotion import as_number
from reference_impl._core.tensor import Number

F = TypeVar("F", bound=Callable[..., Any])

_MOST_REMEMBERED = 4096
# The last version of marshal's format in which equal values are spelt alike.
_WITHOUT_REFERENCES = 2


def remembered(check: F) -> F:
    """Run a check of plain values once for each set of them that passes.

    Unlike `lru_cache`, it takes lists, and tells `(1, 1)` from `(1.0, True)`, which is invalid.
    """
    answers: dict[bytes, Any] = {}

    @wraps(check)
    def recall(*arguments: Any) -> Any:
        try:
            key = marshal.dumps(arguments, _WITHOUT_REFERENCES)
        except ValueError:  # such as a tensor in place of a number
            return check(*arguments)
        if (answer := answers.get(key)) is None:
            if len(answers) == _MOST_REMEMBERED:
                answers.clear()
            answer = answers[key] = check(*arguments)
        return answer

    return cast(F, recall)


def as_real(name: str, value: Any) -> float:
    """A real number, of any type, as a Python float."""
    if type(value) is float:
        return value
    number = as_number(name, value)
    if isinstance(number, complex):
        raise TypeError(f"{name}: expected a real number, but got {number}")
    return float(number)


def as_element(name: str, value: Any, dtype: DType) -> Number:
    """A number as an element of this dtype holds it. One that does not fit is refused."""
    return checked_scalar(name, as_number(name, value), dtype).item()


def require_floating(name: str, dtype: DType) -> None:
    """Refuse the dtypes for which an op of real floats has no kernel in torch."""
    if not dtype.is_floating_point:
        raise NotImplementedError(f"{name} is not defined for {dtype}")


def checked_probability(name: str, p: Any, error: type[Exception] = RuntimeError) -> float:
    """A probability as a Python float."""
    probability = as_real(name, p)
    if not 0 <= probability <= 1:
        raise error(f"{name}: the probability {p} is not between 0 and 1")
    return probability


def require_flag(name: str, parameter: str, value: object) -> None:
    """Refuse an argument that is not a bool."""
    if not isinstance(value, bool):
        raise TypeError(f"{name}: {parameter} must be a bool, not {type(value).__name__}")
