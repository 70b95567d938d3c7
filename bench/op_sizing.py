"""Finds a valid call for a form, and grows it until it is large. torch says what is valid.

Sizes are bounded by counts of elements, so every run and every machine gets the same call. Time is
a bound only for the few ops that take torch over a second within those counts.
"""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Any

from autotest.generation.draw import NoRule
from autotest.target import Target
from bench.op_calls import OpCall, draw_call
from bench.op_draw import RANGES, Recipe
from bench.runners import Limits, Runner, RunnerError, fresh_runners

CPU_ELEMENTS = 2048 * 3072
DEVICE_ELEMENTS = 2**26  # several times the L2 cache of any GPU
LEAST_LARGE = 2**16
_LONGEST_SECONDS = 1.0
_RANDOM_ATTEMPTS = 12
_MOST_CRASHES = 2  # for one form, since each costs a new process
_STALLED_LEVELS = 2


@dataclass(frozen=True)
class Trial:
    """A call that torch has run."""

    recipe: Recipe
    call: OpCall
    is_backward: bool
    elements: int
    """Of the largest operand or result."""
    bytes_moved: int
    seconds: float
    is_finite: bool


class Prober:
    """Tries calls on torch, in a process that is replaced if one of them ends it."""

    def __init__(self, torch: Target, limits: Limits, cleanup: ExitStack) -> None:
        self._torch, self._limits = torch, limits
        self._processes = cleanup.enter_context(ExitStack())
        self._runner: Runner | None = None
        self.most_elements = CPU_ELEMENTS if torch.device == "cpu" else DEVICE_ELEMENTS
        self._crashes: Counter[str] = Counter()
        self.refusal = ""
        """Why the latest call that failed did so."""

    def attempt(self, recipe: Recipe, backward: bool = False) -> Trial | None:
        """None if there is no such call, or it is too large, or torch cannot make it."""
        if self._crashes[recipe.form.path] >= _MOST_CRASHES:
            return None
        try:
            call = draw_call(recipe)
        except (NoRule, ArithmeticError, LookupError, ValueError) as error:
            self.refusal = f"its generator raised {type(error).__name__}: {error}"
            return None
        if call is None:
            self.refusal = "its generator makes no call that stands alone"
            return None
        if any(math.prod(each.shape) > self.most_elements for each in call.tensors):
            return None
        facts = self._run(call, backward)
        self._crashes[recipe.form.path] += self._runner is None
        if "failure" in facts:
            self.refusal = f"{self._torch.label} {facts['failure']}"
            return None
        trial = Trial(recipe, call, backward, **facts)
        return trial if trial.elements <= self.most_elements else None

    def _run(self, call: OpCall, backward: bool) -> dict[str, Any]:
        if self._runner is None:
            runners = fresh_runners([self._torch], self._limits)
            [self._runner] = self._processes.enter_context(runners)
            self._runner.start("op_probe.Probe")
        try:
            return self._runner.call("facts", program=call.message, backward=backward)
        except RunnerError:
            self._processes.close()
            self._runner = None
            return {"failure": "crashed or hung"}


def find_calls(prober: Prober, start: Recipe) -> tuple[Trial | None, Trial | None]:
    """A tiny call, and the same one grown large. Either is None if there is none."""
    first_tiny, prober.refusal = None, "torch declares no signature for it"
    for tiny in _tiny_calls(prober, start):
        first_tiny = first_tiny or tiny
        large = _grown(prober, tiny)
        if large.elements >= LEAST_LARGE:
            return tiny, large
    return first_tiny, None


def _tiny_calls(prober: Prober, start: Recipe) -> Iterator[Trial]:
    """Valid calls, the most ordinary first. Those that are nowhere finite come last."""
    not_finite = []
    attempts = len(start.form.overloads) + _RANDOM_ATTEMPTS if start.form.overloads else 0
    for attempt in range(attempts):
        for values in RANGES:
            trial = prober.attempt(replace(start, attempt=attempt, values=values))
            if trial and _is_in_domain(trial):
                yield trial
            elif trial:
                not_finite.append(trial)
    yield from not_finite[:1]


def _is_in_domain(trial: Trial) -> bool:
    return trial.is_finite or trial.call.compared == "outline"


def _grown(prober: Prober, tiny: Trial) -> Trial:
    best, level = tiny, tiny.recipe.level
    while level - best.recipe.level < _STALLED_LEVELS:
        level += 1
        trial = _within_bounds(prober, tiny, level)
        if trial is None:
            between = _within_bounds(prober, tiny, level - 0.5)
            return between if between and between.elements > best.elements else best
        if trial.elements > best.elements:
            best = trial
    return best


def _within_bounds(prober: Prober, tiny: Trial, level: float) -> Trial | None:
    trial = prober.attempt(replace(tiny.recipe, level=level))
    if trial and trial.seconds > _LONGEST_SECONDS:  # perhaps only because a kernel was loaded
        trial = prober.attempt(trial.recipe)
    if trial is None or trial.seconds > _LONGEST_SECONDS:
        return None
    return trial if _is_in_domain(trial) or not _is_in_domain(tiny) else None
