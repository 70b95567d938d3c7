"""Decides how many processes, rounds and iterations fit in the time that the user gave.

A pass times some rows, each in a fresh pair of processes. The first passes take every row. With
thresholds, more follow for the rows that are still undecided.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

Clock = Callable[[], float]

FULL_BUDGET = 180.0
QUICK_BUDGET = 30.0

FIRST_PASSES = 3
MOST_PASSES = 16
"""The gate's risks allow for a look after each of these."""

_SHORTEST_EXTRA_PASS = 4.0  # seconds; a shorter one would not repay starting its processes
_GRACE = 60.0  # seconds
# By then a process's own luck outweighs the noise of its rounds, so a fresh one tells more.
_MOST_ROUNDS_FOR_A_VERDICT = 50


@dataclass(frozen=True)
class Plan:
    """How much to measure."""

    budget: float
    """Seconds for the whole run. Ignored if `times` is given."""
    times: int | None = None
    """The exact number of timed iterations, for each side of each row."""


class Quota:
    """What one row may use in one pair of processes. Its time runs from the moment it is made."""

    def __init__(
        self,
        clock: Clock,
        seconds: float = math.inf,
        iterations: float = math.inf,
        rounds: float = math.inf,
    ) -> None:
        self._clock = clock
        self._seconds = seconds
        self._iterations = iterations
        self._rounds = rounds
        self._deadline = clock() + seconds
        self._last_grant: float | None = None

    def grant(self, wanted: int) -> int:
        """The iterations for the next round, or 0 to stop. There is always a first round."""
        now = self._clock()
        if self._last_grant is None:
            # Rounds keep half of the time, however long it took to set up and warm up.
            self._deadline = max(self._deadline, now + self._seconds / 2)
        elif not self._rounds or now + (now - self._last_grant) / 2 > self._deadline:
            return 0
        self._rounds -= 1
        self._last_grant = now
        count = int(min(wanted, self._iterations))
        self._iterations -= count
        return count


class Schedule:
    """Shares a plan among passes and rows. The budget runs from the moment it is made."""

    def __init__(self, plan: Plan, clock: Clock, extra_passes: bool = False) -> None:
        self._plan = plan
        self._clock = clock
        self._started = clock()
        self._first_passes = min(FIRST_PASSES, plan.times or FIRST_PASSES)
        self._has_reserve = extra_passes and plan.times is None
        self._checking_seconds = 0.0
        self._pass = -1
        self._pass_started = self._started
        self._pass_weight = self._weight_left = 0.0

    @property
    def takes_every_row(self) -> bool:
        """Whether the next pass is one of the first."""
        return self._pass + 1 < self._first_passes

    @property
    def is_long_overdue(self) -> bool:
        grace = max(self._plan.budget, _GRACE)
        return self._plan.times is None and self._seconds_left() < -grace

    @property
    def share_done(self) -> float:
        if self._plan.times is not None:
            return (self._pass + 1 - self._weight_left / self._pass_weight) / self._first_passes
        used = self._clock() - self._started
        return used / (used + max(self._seconds_left(), 0))

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Timing keeps half of the budget, however long it takes to compile and check."""
        started = self._clock()
        try:
            yield
        finally:
            seconds = self._clock() - started
            self._checking_seconds += seconds
            self._pass_started += seconds

    def begin_pass(self, costs: Sequence[float]) -> int | None:
        """The number of a new pass over rows of these costs, or None if there is to be none."""
        weight = sum(map(_weight, costs))
        last = MOST_PASSES if self._has_reserve else self._first_passes
        if not costs or self._pass + 1 >= last or not self._has_time_for(weight):
            return None
        self._pass += 1
        self._pass_started = self._clock()
        self._pass_weight = self._weight_left = weight
        return self._pass

    def quota(self, cost: float) -> Quota:
        """The next row's quota, cut from the time that is left now."""
        weight, weight_left = _weight(cost), self._weight_left
        self._weight_left -= weight
        if self._plan.times is not None:
            iterations = len(range(self._pass, self._plan.times, self._first_passes))
            return Quota(self._clock, iterations=iterations)
        seconds, passes, least = self._seconds_left(), self._first_passes, 0.0
        if self._pass >= self._first_passes:
            passes, least = MOST_PASSES, _SHORTEST_EXTRA_PASS * weight / self._pass_weight
        elif self._has_reserve:
            seconds -= self._timing_seconds() / 2
        later = (passes - self._pass - 1) * self._pass_weight
        share = max(seconds * weight / (weight_left + later), least)
        rounds = _MOST_ROUNDS_FOR_A_VERDICT if self._has_reserve else math.inf
        return Quota(self._clock, seconds=share, rounds=rounds)

    def _has_time_for(self, weight: float) -> bool:
        if self._pass < 0 or self._plan.times is not None:
            return True
        expected = (self._clock() - self._pass_started) * weight / self._pass_weight
        # A threshold cannot be judged on one pass, which makes a short overrun worth it.
        if self._has_reserve and self.takes_every_row and expected <= self._seconds_left() + _GRACE:
            return True
        return expected / 2 <= self._seconds_left()

    def _timing_seconds(self) -> float:
        return max(self._plan.budget - self._checking_seconds, self._plan.budget / 2)

    def _seconds_left(self) -> float:
        return self._started + self._checking_seconds + self._timing_seconds() - self._clock()


def _weight(cost: float) -> float:
    # Equal times would starve the dear rows of rounds, and equal counts the cheap ones.
    return math.sqrt(cost)
