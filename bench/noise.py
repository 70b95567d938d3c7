"""Keeps out of a row's times what belongs to the machine, and to neither library."""

import os
from collections.abc import Sequence
from dataclasses import replace

import psutil
from scipy.special import bdtrc

from autotest.target import Target
from bench.results import Row, Span

# glibc raises these two as a process frees large blocks, up to the values here. Until then, the
# heap's layout decides whether each step gives memory back and faults it in again. On a small
# model that made about one process in four 20% slower for all of its life.
_SETTLED_MALLOC = {"MALLOC_MMAP_THRESHOLD_": 32 * 2**20, "MALLOC_TRIM_THRESHOLD_": 64 * 2**20}

_STALL = 1.3  # times a side's usual time
_FEWEST_CALM_ROUNDS = 8
_LEAST_CALM_SHARE = 0.25
_BY_CHANCE = 0.01

_LOOKS_AT_THE_LOAD = 10
_SECONDS_A_LOOK = 0.1


def cores_taken() -> int:
    """How many of our cores other programs keep busy. Load that lets up within a second is none.

    A thread that has no core of its own holds up the others. PyTorch's spin while they wait, which
    made it 45 times slower on two cores beside one busy program.
    """
    everyone = range(psutil.cpu_count() or 1)
    ours = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else everyone
    looks: list[int] = []
    while len(looks) < _LOOKS_AT_THE_LOAD and 0 not in looks:
        percents = psutil.cpu_percent(_SECONDS_A_LOOK, percpu=True)
        looks.append(round(sum(each for cpu, each in enumerate(percents) if cpu in ours) / 100))
    return min(looks)


def with_settled_malloc(library: Target) -> Target:
    """The library, with an allocator that acts alike in every process. The user's values win."""
    defaults = {name: str(size) for name, size in _SETTLED_MALLOC.items() if name not in os.environ}
    return replace(library, env={**defaults, **library.env})


def without_stalls(row: Row) -> Row:
    """The row, with the rounds in which the machine stalled a side moved to `disturbed`.

    One stall can outweigh all other rounds in a total. But a library may also stall by itself, to
    collect garbage or to compile, and that must count. A neighbour strikes both sides, so nothing
    is set aside if the stalls fall on one side alone, or on one far more often than by chance.
    """
    rounds = row.rounds
    ours, our_usual = _stalls([round_.target for round_ in rounds])
    theirs, their_usual = _stalls([round_.baseline for round_ in rounds])
    our_share = our_usual / (our_usual + their_usual)
    if _is_own(ours, theirs, our_share) or _is_own(theirs, ours, 1 - our_share):
        return row
    stalled = ours | theirs
    calm = tuple(round_ for index, round_ in enumerate(rounds) if index not in stalled)
    # On a machine that is never calm, a few rounds would remain by luck, and look precise.
    if len(calm) < max(_FEWEST_CALM_ROUNDS, len(rounds) * _LEAST_CALM_SHARE):
        return row
    return replace(row, rounds=calm, disturbed=tuple(rounds[index] for index in sorted(stalled)))


def _stalls(spans: Sequence[Span]) -> tuple[set[int], float]:
    """The positions of one side's stalls, and its usual time. Noise only ever adds time."""
    times = [span.seconds_each for span in spans]
    usual = sorted(times)[len(times) // 4]
    return {index for index, time in enumerate(times) if time > usual * _STALL}, usual


def _is_own(stalls: set[int], others: set[int], share_of_time: float) -> bool:
    """Whether a side's stalls are its own doing. The slower side is exposed for longer."""
    if not others:
        return True
    alone, lone_stalls = len(stalls - others), len(stalls ^ others)
    return alone > 0 and bdtrc(alone - 1, lone_stalls, max(share_of_time, 0.5)) < _BY_CHANCE
