"""Makes a failing case simpler while it fails for the same cause."""

import time
from collections.abc import Callable, Iterator, Mapping

import numpy as np

from autotest.case import Case
from autotest.comparison.verdict import Difference
from autotest.generation.cases import Drawn
from autotest.generation.values import POOL_SIZE
from autotest.worker.arrays import pattern, with_pattern
from autotest.worker.dtypes import INEXACT
from autotest.worker.program import Make, used_names

_MOST_ATTEMPTS = 300
_LOWER_VALUES = 6  # how many smaller values are tried for one choice


class _Spent(Exception):
    """The budget is used up."""


class Shrinker:
    """Holds the simplest failing case so far, and its difference."""

    def __init__(
        self,
        case: Case,
        difference: Difference,
        examine: Callable[[Case], Difference | None],
        seconds: float,
    ) -> None:
        self.case, self.difference = case, difference
        self._examine = examine
        self._deadline = time.monotonic() + seconds
        self._failing = {repr(case): difference}
        self._passing: set[str] = set()

    def lower_choices(
        self, drawn: Drawn, redraw: Callable[[Mapping[str, int]], Drawn | None]
    ) -> Drawn:
        """Draw the case again from lower choices, which keeps its arguments consistent."""

        def attempt(changes: Mapping[str, int]) -> bool:
            nonlocal drawn
            candidate = redraw({**drawn.choices.made, **changes})
            if candidate is None or not self._still_fails(candidate.case):
                return False
            drawn = candidate
            return True

        try:
            for _ in range(2):  # one simplification often allows another
                smallest = _only_the_wrong_element(drawn.choices.made, self.difference.position)
                # A layout brings sizes of its own, among which the wrong element would be lost.
                contiguous = {name: 0 for name in drawn.choices.made if name.endswith(".layout")}
                if not attempt(smallest | contiguous):
                    attempt(smallest)
                # Where values start says nothing about how simple they are.
                labels = [label for label in drawn.choices.made if not label.endswith(".start")]
                _zero_in_halves([label for label in labels if drawn.choices.made[label]], attempt)
                for label in labels:
                    lower = range(1, min(drawn.choices.made.get(label, 0), _LOWER_VALUES))
                    any(attempt({label: value}) for value in lower)
        except _Spent:
            pass
        return drawn

    def simplify_steps(self, is_allowed: Callable[[Case], bool] = lambda _: True) -> None:
        """Drop steps and round values. This needs only the case, wherever it came from."""
        try:
            for step in reversed(self.case.steps):
                rest = tuple(each for each in self.case.steps if each is not step)
                if not any(step.name in used_names(each) for each in rest):
                    self._still_fails(self.case._replace(steps=rest))
            for make in self.case.tensors():
                candidates = (_replaced(self.case, each) for each in _plainer(make))
                any(map(self._still_fails, filter(is_allowed, candidates)))
        except _Spent:
            pass

    def _still_fails(self, case: Case) -> bool:
        key = repr(case)
        if key not in self._failing and key not in self._passing:
            attempts = len(self._failing) + len(self._passing)
            if attempts > _MOST_ATTEMPTS or time.monotonic() > self._deadline:
                raise _Spent
            difference = self._examine(case)
            if difference and _is_like(difference, self.difference):
                self._failing[key] = difference
            else:
                self._passing.add(key)
        if key in self._failing:
            self.case, self.difference = case, self._failing[key]
        return key in self._failing


def _zero_in_halves(labels: list[str], attempt: Callable[[Mapping[str, int]], bool]) -> None:
    """Large steps first, since each success with a crash or a hang costs a new process."""
    if labels and not attempt(dict.fromkeys(labels, 0)) and len(labels) > 1:
        middle = len(labels) // 2
        _zero_in_halves(labels[middle:], attempt)
        _zero_in_halves(labels[:middle], attempt)


def _only_the_wrong_element(made: Mapping[str, int], position: int) -> dict[str, int]:
    """Choices for the smallest tensors whose values start where the wrong element's were."""
    starts = {
        name: (n + position) % POOL_SIZE for name, n in made.items() if name.endswith(".start")
    }
    return starts | {name: 0 for name in made if name.startswith(("size", "sizing", "rank"))}


def _is_like(new: Difference, old: Difference) -> bool:
    """The same cause, and not a degenerate case of it, such as the variance of one element."""
    return new.cause == old.cause and ("nan" in old.expected or "nan" not in new.expected)


def _replaced(case: Case, make: Make) -> Case:
    return case.with_tensors(lambda old: make if old.name == make.name else old)


def _plainer(make: Make) -> Iterator[Make]:
    """The tensor with values that are easier to read, the easiest first."""
    if not (make.like or make.dtype in INEXACT):
        return
    values = pattern(make)
    with np.errstate(all="ignore"):
        options = [np.ones(1), np.arange(1, 6), values[:1], values[:7], np.round(values)]
    for option in options:
        yield with_pattern(make, option)
