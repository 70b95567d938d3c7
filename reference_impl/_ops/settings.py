"""Checks for the arguments that are neither tensors nor shapes."""

from __future__ import annotations

from typing import Any

from reference_impl._core.promotion import as_number


def as_real(name: str, value: Any) -> float:
    """A real number, of any type, as a Python float."""
    number = as_number(name, value)
    if isinstance(number, complex):
        raise TypeError(f"{name}: expected a real number, but got {number}")
    return float(number)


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
