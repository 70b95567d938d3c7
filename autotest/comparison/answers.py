"""Walks two observations in program order, and finds the first thing that differs."""

import math
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from autotest.case import Case
from autotest.comparison.distributions import sample_differences
from autotest.comparison.laws import LAWS
from autotest.comparison.numbers import Referee, Rerun, Witness
from autotest.comparison.sampling import SAMPLING_LAWS, has_every_draw, likeness
from autotest.comparison.ties import untied
from autotest.comparison.verdict import Difference
from autotest.precision import PRECISIONS
from autotest.worker.arrays import GAP_VALUE, WINDOWS
from autotest.worker.observation import Observation, Snapshot

_ELEMENTS_SHOWN = 6
_FLOAT = re.compile(r"-?\d+\.\d+(e[-+]\d+)?")


def _show(value: Snapshot | str | None, position: int = 0) -> str:
    if not isinstance(value, Snapshot):
        return value or "unchanged"
    array = value.array()
    if array.size <= _ELEMENTS_SHOWN:
        return " ".join(np.array2string(array, separator=", ", formatter={"all": str}).split())
    return f"{array.flat[position]!s} at {list(_index(value, position))}"


def _index(snapshot: Snapshot, position: int) -> tuple[int, ...]:
    return tuple(map(int, np.unravel_index(position, snapshot.shape)))


def _zeros_like(snapshot: Snapshot) -> Snapshot:
    return snapshot._replace(data=bytes(len(snapshot.data)))


def _telling_strides(snapshot: Snapshot) -> list[int]:
    pairs = zip(snapshot.shape, snapshot.strides, strict=False)
    return [stride for size, stride in pairs if size > 1 and snapshot.data]


def _are_close_floats(*described: Snapshot | str) -> bool:
    """Whether two results are Python floats that differ by rounding."""
    if not all(isinstance(each, str) and _FLOAT.fullmatch(each) for each in described):
        return False
    wanted, found = (float(str(each)) for each in described)
    return math.isclose(wanted, found, rel_tol=PRECISIONS["float64"].tolerance)


def _kind_of_error(wanted: np.generic, found: np.generic) -> str:
    """An overflow or a NaN seldom has the same cause as a wrong number."""
    if wanted == found:
        return "sign of zero"
    return "values (not finite)" if np.isfinite(wanted) and not np.isfinite(found) else "values"


class Answers:
    """Both sides' answers to one case."""

    def __init__(
        self, case: Case, expected: Observation, actual: Observation, rerun: Rerun
    ) -> None:
        self._case, self._expected, self._actual, self._rerun = case, expected, actual, rerun
        self.notes: list[Difference] = []
        self.error = 0.0

    def differences(self) -> Iterator[Difference]:
        """Only the first can be trusted, since a wrong value spoils what is computed from it."""
        for name, expected in self._expected.values.items():
            actual = self._actual.values.get(name)
            if actual is not None and actual != expected:
                yield from self._of_value(name, expected, actual)
        if not (self._expected.failure or self._actual.failure):
            yield from self._of_aliases()
            yield from self._of_memory()
            yield from self._of_law()

    @cached_property
    def _witness(self) -> Witness:
        return Witness(self._case, self._expected, self._rerun)

    def _of_value(
        self, name: str, expected: Snapshot | str, actual: Snapshot | str
    ) -> Iterator[Difference]:
        what = self._case.role(name)
        if self._case.is_gradient(name) and self._is_gradient_of_nothing(name, expected, actual):
            return
        if isinstance(expected, Snapshot) and isinstance(actual, Snapshot):
            yield from self._of_tensor(name, what, expected, actual)
        elif self._case.rules.numerics == "exact" or not _are_close_floats(expected, actual):
            wanted, found = (x if isinstance(x, str) else "a tensor" for x in (expected, actual))
            yield Difference(f"{what} structure", wanted, found, name, f"outline({name})")

    def _is_gradient_of_nothing(
        self, name: str, expected: Snapshot | str, actual: Snapshot | str
    ) -> bool:
        """No gradient says the same as a gradient of zeros."""
        if isinstance(expected, Snapshot) and actual == "None":
            return not any(self._of_elements(name, "", expected, _zeros_like(expected)))
        if isinstance(actual, Snapshot) and expected == "None":
            # torch leaves out some second gradients that are not zero.
            is_open = self._case.role(name) == "second gradient"
            return is_open or not any(self._of_elements(name, "", _zeros_like(actual), actual))
        return False

    def _of_tensor(
        self, name: str, what: str, expected: Snapshot, actual: Snapshot
    ) -> Iterator[Difference]:
        readers = {
            "dtype": f"str({name}.dtype).split('.')[-1]",
            "shape": f"tuple({name}.shape)",
            "requires_grad": f"{name}.requires_grad",
        }
        for field, shows in readers.items():
            wanted, found = getattr(expected, field), getattr(actual, field)
            if wanted != found:
                yield Difference(f"{what} {field}", str(wanted), str(found), name, shows)
                return
        if _telling_strides(expected) != _telling_strides(actual):
            strides = str(expected.strides), str(actual.strides)
            self.notes.append(Difference("other strides", *strides, name, f"{name}.stride()"))
        if expected.data == actual.data:
            return
        if getattr(self._case.step(name), "watch", "") == "sample":
            yield from sample_differences(name, what, expected, actual)
        elif not self._is_left_to_law(name):
            yield from self._of_elements(name, what, expected, actual)

    def _is_left_to_law(self, name: str) -> bool:
        """The gradient of a sampler does not depend on what it drew, unlike that of a mask."""
        law = self._case.rules.law
        return law is not None and not (law.name in SAMPLING_LAWS and self._case.is_gradient(name))

    def _of_elements(
        self, name: str, what: str, expected: Snapshot, actual: Snapshot
    ) -> Iterator[Difference]:
        wanted, found = untied(self._case, name, expected), untied(self._case, name, actual)
        if expected.dtype in PRECISIONS:
            wrong, allowed, error = Referee(self._witness, name, wanted, found).judge()
            self.error = max(self.error, error)
        else:
            wrong, allowed = wanted.array() != found.array(), np.zeros(expected.shape)
        if wrong.any():
            at = int(np.argmax(wrong))
            if wanted is not expected:  # point at an element that differs by itself
                at = int(np.argmax(wrong & (expected.array() != actual.array())))
            value = expected.array().flat[at]
            other = actual.array().flat[at]
            slack = float(np.ravel(allowed)[at]) if np.isfinite(value) and value != other else 0
            yield Difference(
                cause=f"{what} {_kind_of_error(value, other)}",
                expected=_show(expected, at),
                actual=_show(actual, at),
                subject=name,
                shows=f"{name}.tolist()" + "".join(f"[{n}]" for n in _index(expected, at)),
                slack=slack or None,
                position=at,
            )

    def _of_aliases(self) -> Iterator[Difference]:
        words = {True: "shares memory with an argument", False: "has memory of its own"}
        for name in sorted({*self._expected.aliases} ^ {*self._actual.aliases}):
            shared = name in self._expected.aliases
            yield Difference(
                "aliasing", words[shared], words[not shared], name, f"is_shared({name})"
            )

    def _of_memory(self) -> Iterator[Difference]:
        for name in self._expected.memory | self._actual.memory:
            expected, actual = self._expected.memory.get(name), self._actual.memory.get(name)
            if expected is None or actual is None:
                shown = _show(expected), _show(actual)
                yield Difference("changed argument", *shown, shows=f"{name}.tolist()")
            elif expected != actual:
                if self._expected.aliases and expected[:2] == actual[:2]:
                    actual = _with_gaps_of(actual, expected, _window(self._case, name))
                yield from self._of_tensor(name, "written argument", expected, actual)

    def _of_law(self) -> Iterator[Difference]:
        law = self._case.rules.law
        if law is None or (law.name in SAMPLING_LAWS and not has_every_draw(self._expected)):
            return
        check = LAWS[law.name]
        broken = next(check(self._case, self._actual, *law.parameters), None)
        # If torch breaks the law, the law does not apply to this call.
        if broken and not any(check(self._case, self._expected, *law.parameters)):
            yield broken
        if law.name in SAMPLING_LAWS:
            yield from likeness(self._case, self._expected, self._actual, *law)


def _window(case: Case, name: str) -> tuple[Any, ...]:
    """The subscript of the part of this memory that its tensor shows."""
    if not name.endswith("_memory"):
        return ()
    owners = (make for make in case.tensors() if name.startswith(f"{make.name}_"))
    return WINDOWS.get(max(owners, key=lambda make: len(make.name)).layout, ())


def _with_gaps_of(actual: Snapshot, expected: Snapshot, window: tuple[Any, ...]) -> Snapshot:
    """What a result shows of the memory is judged with that result. This leaves only the gaps."""
    gaps = np.array(expected.array() == GAP_VALUE)
    gaps[window] = False
    return actual._replace(data=np.where(gaps, actual.array(), expected.array()).tobytes())
