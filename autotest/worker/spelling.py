"""Spells values and calls as Python code."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from .arrays import View, memory_of, pattern
from .program import SYNTAX, Constant, Make, Ref

MOST_ELEMENTS_LISTED = 64


def literal(value: Any) -> str:
    """Code for an argument. The library is called `lib`."""
    if isinstance(value, (Ref, Constant)):
        return value.name if isinstance(value, Ref) else f"lib.{value.name}"
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(literal, value))}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key!r}: {literal(value[key])}' for key in value)}}}"
    if isinstance(value, np.ndarray):
        return f"np.array({listed(value)}, np.{value.dtype.name.replace('bool', 'bool_')})"
    if isinstance(value, complex):
        return f"complex({value.real!r}, {value.imag!r})"
    return "..." if value is ... else repr(value)


def subscript(index: Any) -> str:
    if type(index) is tuple and index:
        return ", ".join(map(subscript, index)) + "," * (len(index) == 1)
    if isinstance(index, slice):
        parts = [index.start, index.stop] + [index.step] * (index.step is not None)
        return ":".join("" if part is None else str(part) for part in parts)
    return literal(index)


def listed(array: np.ndarray) -> str:
    """Nested lists, with the fewest digits that give back each value."""
    if array.dtype.kind == "f":
        array = array.astype(str).astype(float)
    return literal(array.tolist())


def array_code(make: Make, view: View) -> str:
    """Code for the array behind a tensor. A large one repeats its pattern."""
    if not math.prod(make.shape):
        return literal(memory_of(make, view).ravel()[:0]) + f".reshape({view.memory_shape})"
    if math.prod(make.shape) <= MOST_ELEMENTS_LISTED:
        return literal(memory_of(make, view))
    code = (
        f"np.resize({literal(pattern(make))}, {view.memory_shape if view.expands else make.shape})"
    )
    if view.order:
        return f"{code}.transpose{tuple(np.argsort(view.order).tolist())}.copy()"
    if view.window:
        return f"surrounded({code}, {view.memory_shape}, np.s_[{subscript(view.window)}])"
    return code


def arguments_code(args: Sequence[Any], kwargs: Sequence[tuple[str, Any]]) -> str:
    return ", ".join([*map(literal, args), *(f"{key}={literal(value)}" for key, value in kwargs)])


def syntax_code(callee: str, args: Sequence[Any], kwargs: Sequence[tuple[str, Any]] = ()) -> str:
    """Code for one of `SYNTAX`. It is a statement for `setitem`, and otherwise an expression."""
    codes = [literal(argument) for argument in args]
    if callee in ("getitem", "setitem"):
        return " = ".join([f"{codes[0]}[{subscript(args[1])}]", *codes[2:]])
    if callee != "call":
        codes = [f"({each})" if each.startswith("-") else each for each in codes]
    return SYNTAX[callee].format(*codes, all=arguments_code(args[1:], kwargs))
