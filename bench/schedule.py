"""Decides how many processes, rounds and iterations fit in the time that the user gave."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

Clock = Callable[[], float]

FULL_BUDGET = 180.0
QUICK_BUDGET = 30.0

ROUND_SECONDS = 0.25
"""The slower side's time in a round: long beside the cost of a switch, short beside most noise."""


@dataclass(frozen=True)
class Plan:
    """How much to measure."""

    budget: float
    """Seconds for the whole run. Ignored if `times` is given."""
    times: int | None = None
    """The exact number of timed iterations, for each side of each row."""
    processes: int = 3


class Quota:
    """What one row may use in one pair of processes. Its time runs from the moment it is made."""

    def __init__(self, clock: Clock, seconds: float = math.inf, iterations: float = math.inf):
        self._clock = clock
        self._seconds = seconds
        self._iterations = iterations
        self._deadline = clock() + seconds

    def next_round(self, done: int, seconds_each: tuple[float, float]) -> int:
        """The iterations for the next round, or 0 to stop. There is always a first round."""
        count = int(min(max(1, round(ROUND_SECONDS / max(seconds_each))), self._iterations - done))
        if not done:
            # Rounds keep half of the time, however long it took to set up and warm up.
            self._deadline = max(self._deadline, self._clock() + self._seconds / 2)
            return count
        halfway = self._clock() + count * sum(seconds_each) / 2
        return count if halfway <= self._deadline else 0


class Schedule:
    """Shares a plan among processes and rows. The budget runs from the moment it is made."""

    def __init__(self, plan: Plan, clock: Clock) -> None:
        self._plan = plan
        self._clock = clock
        self._deadline = clock() + plan.budget
        self._processes = min(plan.processes, plan.times or plan.processes)

    def processes(self) -> Iterator[int]:
        """Number the fresh pairs of processes, for as long as there is time for another."""
        # Timing keeps half of the budget, however long it took to compile and check.
        self._deadline = max(self._deadline, self._clock() + self._plan.budget / 2)
        for process in range(self._processes):
            started = self._clock()
            yield process
            now = self._clock()
            if self._plan.times is None and now + (now - started) / 2 > self._deadline:
                return

    def quotas(self, process: int, costs: Sequence[float]) -> Iterator[Quota]:
        """Each row's quota in turn, cut from the time that is left when its turn comes."""
        # Equal times would starve the dear rows of rounds, and equal counts the cheap ones.
        weights = [math.sqrt(cost) for cost in costs]
        later_processes = (self._processes - process - 1) * sum(weights)
        for index, weight in enumerate(weights):
            if self._plan.times is not None:
                share = len(range(process, self._plan.times, self._processes))
                yield Quota(self._clock, iterations=share)
            else:
                part = weight / (sum(weights[index:]) + later_processes)
                yield Quota(self._clock, seconds=part * (self._deadline - self._clock()))
