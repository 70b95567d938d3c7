"""Times one row in one pair of processes: a warm-up, then short rounds in random order."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bench.results import Round, Span
from bench.schedule import Quota

Timer = Callable[[int], Span]
"""Runs so many iterations on one side, while the other side is idle."""

_CHEAP_SECONDS = 1.0
# The slower side's time in a round. The shorter it is, the more alike a neighbour treats the two.
_ROUND_SECONDS = 0.05
_GPU_ROUND_SECONDS = 0.25  # a GPU's queue starts each span empty, which must weigh little


@dataclass(frozen=True)
class WarmSide:
    """A side that is ready to be timed."""

    time: Timer
    seconds_each: float


@dataclass(frozen=True)
class Pace:
    """How long a row's rounds are."""

    on_gpu: bool = False
    least_iterations: int = 1

    def iterations(self, seconds_each: float) -> int:
        # Where one iteration means nothing, neither does the warm-up's estimate of its time.
        if self.least_iterations > 1:
            return self.least_iterations
        seconds = _GPU_ROUND_SECONDS if self.on_gpu else _ROUND_SECONDS
        return max(1, round(seconds / seconds_each))


def warm_up(time: Timer, spans: int, fresh_process: bool) -> WarmSide:
    """Run the untimed iterations that pay for compiling, and estimate an iteration's time."""
    latest = time(1)
    for _ in range(spans - 1):
        # An optimizer's second step runs code that its first does not. That is compiled once in
        # a process, so a dear row that follows another can do without a second warm-up.
        if fresh_process or latest.seconds < _CHEAP_SECONDS:
            latest = time(1)
    return WarmSide(time, latest.seconds)


def run_rounds(
    target: WarmSide,
    baseline: WarmSide,
    quota: Quota,
    pace: Pace,
    process: int,
    coin: random.Random,
) -> Iterator[Round]:
    """Time equal counts of iterations on both sides, round by round, until the quota is used."""
    seconds_each = max(target.seconds_each, baseline.seconds_each)
    while count := quota.grant(pace.iterations(seconds_each)):
        target_first = coin.random() < 0.5
        if target_first:
            target_span, baseline_span = target.time(count), baseline.time(count)
        else:
            baseline_span, target_span = baseline.time(count), target.time(count)
        yield Round(target_span, baseline_span, process, target_first)
        # One disturbed round must not shrink the next to a single, cold iteration.
        seconds_each = min(seconds_each, max(target_span.seconds_each, baseline_span.seconds_each))
