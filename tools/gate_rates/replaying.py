"""Replays the gate's own stopping rule on blocks of recorded rounds."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from scenarios import SLOWDOWN, Outcome, Scenario

from bench.gate import Threshold, judge_rows, undecided
from bench.gate_verdict import Verdict
from bench.hardware import Hardware
from bench.noise import without_stalls
from bench.results import Round, Row, Span, Workload
from bench.schedule import FIRST_PASSES

Pair = tuple[Round, ...]
"""The rounds of one pair of processes."""


def replay(
    pairs: Sequence[Pair], scenario: Scenario, rows: int, passes: int, rng: random.Random
) -> Outcome:
    """One run. In the slower scenario only one row is slower, which is the hardest to find."""
    thresholds = [Threshold(min_relative_speed=scenario.min_relative_speed)]
    slowdowns = [SLOWDOWN if scenario.is_slower else 1.0] + [1.0] * (rows - 1)
    blocks = {
        Workload(f"row {index}"): _block(pairs, slowdown, rng)
        for index, slowdown in enumerate(slowdowns)
    }
    rounds: dict[Workload, list[Round]] = {workload: [] for workload in blocks}
    table: dict[Workload, Row] = {}
    wanted, pairs_used = list(blocks), 0
    for done in range(1, passes + 1):
        for workload in wanted:
            rounds[workload] += next(blocks[workload])
            table[workload] = without_stalls(Row(workload, tuple(rounds[workload])))
        pairs_used += len(wanted)
        if done >= FIRST_PASSES:
            wanted = [row.workload for row in undecided([*table.values()], thresholds, Hardware())]
        if not wanted:
            break
    verdict = Verdict(tuple(judge_rows([*table.values()], thresholds, Hardware())))
    return Outcome(verdict.status, pairs_used / rows)


def _block(pairs: Sequence[Pair], slowdown: float, rng: random.Random) -> Iterator[Pair]:
    """Consecutive pairs from a random start, so that a bad minute stays in one piece.

    Both sides were torch, so either can play the target. That makes many runs of few recordings.
    """
    start = rng.randrange(len(pairs))
    for process in count():
        pair = pairs[(start + process) % len(pairs)]
        sides = [(round_.target, round_.baseline) for round_ in pair]
        if rng.random() < 0.5:
            sides = [(second, first) for first, second in sides]
        yield tuple(Round(_slowed(ours, slowdown), theirs, process) for ours, theirs in sides)


def _slowed(span: Span, slowdown: float) -> Span:
    return span if slowdown == 1 else replace(span, seconds=span.seconds * slowdown)
