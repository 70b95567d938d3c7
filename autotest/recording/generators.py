"""Generators of arguments. Each keeps its value for one run, so one used twice ties two places."""

from __future__ import annotations

import itertools
import operator
import types
import typing
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import torch

from autotest.errors import CheckError
from autotest.recording.draws import Draws, Rejected
from autotest.recording.running import current_draws
from autotest.worker.program import map_arguments

NOTHING = object()  # the value of an argument that is left out
_FLOAT_STEPS = 1000  # few enough for a float to be short in a script

_FLOATS, _SIGNED = ("float32", "float64"), ("int64", "int32", "int8")
_DTYPE_GROUPS: dict[str, tuple[str | None, ...]] = {
    "None": (None,),
    "bool": ("bool",),
    "float": _FLOATS,
    "half": ("float16",),
    "bfloat16": ("bfloat16",),
    "complex": ("complex64", "complex128"),
    "int": _SIGNED,
    "signed": _SIGNED,
    "unsigned": ("uint8",),
    "index": ("int64", "int32"),
    "image": ("float32", "uint8"),
    "arithmetic": (*_FLOATS, *_SIGNED),
    "pod": (*_FLOATS, *_SIGNED, "uint8", "bool"),
    "all": (*_FLOATS, *_SIGNED, "float16", "bfloat16"),
}


class NoGpu(Rejected):
    """The draw asks for a GPU, and the target runs on the CPU."""


class Generator:
    """A value that is drawn when it is first needed."""

    def __init__(self, *parts: Any) -> None:
        self.parts = parts

    def value(self) -> Any:
        """The value for this run of the test."""
        draws = current_draws()
        if self not in draws.values:
            draws.values[self] = self.draw(draws)
        return draws.values[self]

    def to(self, kind: Any) -> Generator:
        """Give a type to each `random()` in this generator that has none yet."""
        for part in self.parts:
            if isinstance(part, Generator):
                part.to(kind)
        return self

    def draw(self, draws: Draws) -> Any:
        raise NotImplementedError

    @property
    def alternatives(self) -> int:
        return 1

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.value()(*args, **kwargs)

    def __or__(self, other: Any) -> Generator:
        other = other if isinstance(other, Generator) else constant(other)
        return _OneOf((self, other), (self.alternatives, other.alternatives))

    def __add__(self, other: Any) -> Generator:
        return _Computed(operator.add, self, other)

    def __sub__(self, other: Any) -> Generator:
        return _Computed(operator.sub, self, other)

    def __rsub__(self, other: Any) -> Generator:
        return _Computed(operator.sub, other, self)

    def __mul__(self, other: Any) -> Generator:
        return _Computed(operator.mul, self, other)

    def __neg__(self) -> Generator:
        return _Computed(operator.neg, self)

    __ror__, __radd__, __rmul__ = __or__, __add__, __mul__


def drawn(value: Any) -> Any:
    """The value, with each generator in it replaced by what it drew."""
    return map_arguments(lambda each: each.value() if isinstance(each, Generator) else each, value)


def drawn_as(kind: type, value: Any) -> Any:
    return drawn(value.to(kind) if isinstance(value, Generator) else value)


class _Computed(Generator):
    def __init__(self, function: Callable[..., Any], *operands: Any) -> None:
        super().__init__(*operands)
        self._function = function

    def draw(self, draws: Draws) -> Any:
        return self._function(*drawn(self.parts))


class _OneOf(Generator):
    def __init__(self, options: Sequence[Any], weights: Sequence[float]) -> None:
        super().__init__(*options)
        self._weights = weights

    @property
    def alternatives(self) -> int:
        return sum(part.alternatives if isinstance(part, Generator) else 1 for part in self.parts)

    def draw(self, draws: Draws) -> Any:
        bounds = list(itertools.accumulate(self._weights))
        point = _fraction(draws) * bounds[-1]
        return drawn(self.parts[sum(bound <= point for bound in bounds)])


class _Random(Generator):
    _kind: Any = None

    def to(self, kind: Any) -> Generator:
        if self._kind is None and _is_drawable(kind):
            self._kind = kind
        return super().to(kind if kind in (int, float) else None)

    def draw(self, draws: Draws) -> Any:
        low, high = drawn(self.parts)
        by_bounds = float if isinstance(low, float) or isinstance(high, float) else int
        return _draw_typed(draws, self._kind or by_bounds, low, high)


def _fraction(draws: Draws) -> float:
    return draws.integer("fraction", 0, _FLOAT_STEPS - 1) / _FLOAT_STEPS


def _is_union(kind: Any) -> bool:
    return typing.get_origin(kind) in (typing.Union, types.UnionType)


def _is_drawable(kind: Any) -> bool:
    if _is_union(kind):
        return any(map(_is_drawable, typing.get_args(kind)))
    if typing.get_origin(kind) is tuple:
        return all(_is_drawable(part) for part in typing.get_args(kind))
    return kind in (int, float, bool)


def _draw_typed(draws: Draws, kind: Any, low: Any, high: Any) -> Any:
    parts = typing.get_args(kind)
    if _is_union(kind):
        kinds = [part for part in parts if _is_drawable(part) or part is types.NoneType]
        return _draw_typed(draws, kinds[draws.integer("type", 0, len(kinds) - 1)], low, high)
    if parts:
        return tuple(_draw_typed(draws, part, low, high) for part in parts)
    if kind is bool:
        return bool(draws.integer("flag", 0, 1))
    if kind is float:
        return float(f"{low + (high - low) * _fraction(draws):.12g}")
    if kind is types.NoneType:
        return None
    if int(low) >= int(high):
        raise Rejected(f"random({low}, {high}) holds no integer")
    return draws.integer("integer", int(low), int(high) - 1)


def random(low: Any = 1, high: Any = 6) -> Generator:
    """A number from `low` up to, but not including, `high`.

    Its type comes from `.to(int)`, else from the annotation of the parameter that it is passed
    to, else from the bounds.
    """
    return _Random(low, high)


def random_bool() -> Generator:
    """True or False."""
    return random().to(bool)


def constant(value: Any) -> Generator:
    """Always this value."""
    return _Computed(lambda: drawn(value))


def nothing() -> Generator:
    """Leaves the argument out, so that its default applies."""
    return constant(NOTHING)


def oneof(*choices: Any, possibility: float | Sequence[float] | None = None) -> Generator:
    """One of the choices. `possibility` has a weight for each, or is that of the first of two."""
    if possibility is None:
        possibility = [1] * len(choices)
    elif not isinstance(possibility, Sequence):
        possibility = [possibility, 1 - possibility]
    if len(possibility) != len(choices) or min(possibility, default=0) < 0 or not any(possibility):
        raise CheckError("oneof needs choices, and a possibility of 0 or more for each of them")
    return _OneOf(choices, possibility)


def random_or_nothing(low: Any, high: Any) -> Generator:
    """`random(low, high)` two times in three, and otherwise `nothing()`."""
    return oneof(random(low, high), nothing(), possibility=2 / 3)


def random_dtype(groups: Iterable[str]) -> Generator:
    """A dtype from the named groups, such as `["float", "half"]`."""
    names: list[str | None] = []
    for group in [groups] if isinstance(groups, str) else groups:
        if group not in _DTYPE_GROUPS:
            known = ", ".join(_DTYPE_GROUPS)
            raise CheckError(f"there is no group of dtypes called {group!r}; choose from {known}")
        names += _DTYPE_GROUPS[group]
    return oneof(*(name and getattr(torch, name) for name in dict.fromkeys(names)))


def random_device() -> Generator:
    """The type of the target's device. A whole run uses the one device that is configured."""
    return _Computed(lambda: current_draws().device_type)


def cpu_device() -> Generator:
    """The string "cpu"."""
    return constant("cpu")


def gpu_device() -> Generator:
    """The type of the target's device. A test that needs it is skipped if that is the CPU."""

    def gpu() -> str:
        if current_draws().device_type == "cpu":
            raise NoGpu("the test needs a GPU, and the target's device is the CPU")
        return current_draws().device_type

    return _Computed(gpu)
