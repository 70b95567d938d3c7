"""The argument handling that generated forms share."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from reference_impl._core.shapes import SEQUENCES, Ints, as_ints
from reference_impl._core.tensor import Tensor, wrap
from reference_impl.backends.registry import HOST

F = TypeVar("F", bound=Callable[..., Any])

OPERANDS = (Tensor, int, float, complex, np.number, np.bool_)
"""What operators take as it is."""


def not_a_tensor(op: str, parameter: str, value: object) -> TypeError:
    """The error for an argument that should have been a tensor."""
    return TypeError(f"{op}: {parameter} must be a Tensor, not {type(value).__name__}")


def require_tensor(op: str, parameter: str, value: object) -> None:
    """Refuse an argument that is not a tensor."""
    if not isinstance(value, Tensor):
        raise not_a_tensor(op, parameter, value)


def require_tensors(op: str, parameter: str, values: object) -> None:
    """Refuse an argument that is not a tuple or list of tensors."""
    if not isinstance(values, SEQUENCES):
        raise TypeError(f"{op}: {parameter} must be a list of Tensors, not {type(values).__name__}")
    for value in values:
        if not isinstance(value, Tensor):
            raise not_a_tensor(op, f"each of {parameter}", value)


def spread_ints(op: str, spread: tuple[Any, ...], by_keyword: object) -> Ints:
    """Integers that were given one by one, as one sequence, or by keyword."""
    if (not spread) is (by_keyword is None):
        raise TypeError(f"{op}: expected one list of integers, by position or by keyword")
    if len(spread) == 1 and type(spread[0]) is not int and isinstance(spread[0], SEQUENCES):
        return as_ints(op, spread[0])
    return as_ints(op, spread or by_keyword)


def with_array(operator: Callable[[Tensor], Tensor], other: object) -> Any:
    """Apply an operator to a NumPy array as to a tensor, and leave other types their own turn."""
    return (
        operator(wrap(np.array(other), HOST)) if isinstance(other, np.ndarray) else NotImplemented
    )


def numpy_keywords(function: F) -> F:
    """Accept `axis` for `dim` and `keepdims` for `keepdim`, as torch does."""

    @functools.wraps(function)
    def forward(*args: Any, **kwargs: Any) -> Any:
        if not kwargs:
            return function(*args)
        if "axis" in kwargs and "dim" not in kwargs:
            kwargs["dim"] = kwargs.pop("axis")
        if "keepdims" in kwargs and "keepdim" not in kwargs:
            kwargs["keepdim"] = kwargs.pop("keepdims")
        return function(*args, **kwargs)

    return cast(F, forward)


def self_keyword(function: F) -> F:
    """Accept `self` for `input`, which is torch's name for it in the overloads for a number."""

    @functools.wraps(function)
    def forward(*args: Any, **kwargs: Any) -> Any:
        if not kwargs:
            return function(*args)
        if "input" in kwargs:
            require_tensor(function.__name__, "input", kwargs["input"])
        elif "self" in kwargs:
            kwargs["input"] = kwargs.pop("self")
        return function(*args, **kwargs)

    return cast(F, forward)


def install(methods: type) -> None:
    """Give Tensor the generated methods, which type checkers see as its base class's."""
    for name, member in vars(methods).items():
        if callable(member) or isinstance(member, property):
            setattr(Tensor, name, member)
