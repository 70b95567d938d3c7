"""Times one row in one pair of processes: a warm-up, then short rounds in random order."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from bench.results import Round, Span
from bench.schedule import Quota

Timer = Callable[[int], Span]
"""Runs so many iterations on one side, while the other side is idle."""

_CHEAP_SECONDS = 1.0


@dataclass(frozen=True)
class WarmSide:
    """A side that is ready to be timed."""

    time: Timer
    seconds_each: float


def warm_up(time: Timer, fresh_process: bool) -> WarmSide:
    """Run the untimed iterations that pay for compiling, and estimate an iteration's time."""
    latest = time(1)
    # An optimizer's second step runs code that its first does not. That is compiled once in a
    # process, so a dear row that follows another can do without a second warm-up.
    if fresh_process or latest.seconds < _CHEAP_SECONDS:
        latest = time(1)
    return WarmSide(time, latest.seconds)


def run_rounds(
    target: WarmSide, baseline: WarmSide, quota: Quota, process: int, coin: random.Random
) -> list[Round]:
    """Time equal counts of iterations on both sides, round by round, until the quota is used."""
    rounds = []
    done = 0
    seconds_each = target.seconds_each, baseline.seconds_each
    while count := quota.next_round(done, seconds_each):
        target_first = coin.random() < 0.5
        if target_first:
            target_span, baseline_span = target.time(count), baseline.time(count)
        else:
            baseline_span, target_span = baseline.time(count), target.time(count)
        rounds.append(Round(target_span, baseline_span, process, target_first))
        done += count
        seconds_each = target_span.seconds_each, baseline_span.seconds_each
    return rounds
