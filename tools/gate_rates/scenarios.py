"""The three questions that the gate must get right, and a table of how often it did."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from tabulate import tabulate

from bench.gate_verdict import Status

SLOWDOWN = 1.1


@dataclass(frozen=True)
class Scenario:
    name: str
    min_relative_speed: float
    goal: str
    is_slower: bool = False


SCENARIOS = (
    Scenario("same speed, threshold 1.0", 1.0, "at most 0.5% fail"),
    Scenario("same speed, threshold 0.9", 0.9, "at least 90% pass"),
    Scenario("10% slower, threshold 1.0", 1.0, "at least 90% fail", is_slower=True),
)


class Outcome(NamedTuple):
    """How one run ended, and after how many pairs of processes for each row, on average."""

    status: Status
    passes: float


def format_rates(outcomes: Mapping[Scenario, Sequence[Outcome]]) -> str:
    lines = []
    for scenario, runs in outcomes.items():
        counts = Counter(run.status for run in runs)
        shares = [f"{counts[status] / len(runs):.1%}" for status in Status]
        passes = f"{fmean(run.passes for run in runs):.1f}"
        lines.append([scenario.name, len(runs), *shares, passes, scenario.goal])
    return tabulate(lines, ["scenario", "runs", *Status, "passes", "goal"])
