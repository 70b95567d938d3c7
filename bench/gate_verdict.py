"""What the gate concluded. Reports show these types, and never judge for themselves."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from autotest.results import Cause
from bench.intervals import Estimate
from bench.results import Row

Measure = Literal["relative speed", "time", "change"]


class Status(StrEnum):
    """Worst first."""

    FAILED = "failed"
    NOT_CHECKED = "not checked"
    INCONCLUSIVE = "inconclusive"
    PASSED = "passed"

    @property
    def rank(self) -> int:
        return list(Status).index(self)

    @property
    def mark(self) -> str:
        return {Status.PASSED: "✔️", Status.FAILED: "❌"}.get(self, "❔")


def worst(statuses: Iterable[Status]) -> Status | None:
    return min(statuses, key=lambda status: status.rank, default=None)


@dataclass(frozen=True)
class Check:
    """One limit on one row. A time is in ms and must stay below it; the others, above it."""

    measure: Measure
    limit: float
    estimate: Estimate
    status: Status


@dataclass(frozen=True)
class Change:
    """A row against the same row of a baseline. Each ratio is the new figure over the old."""

    before: Row
    speed: Estimate
    """Of the relative speeds: below 1, the target has lost ground."""
    time: float | None
    """Of the target's times, or None if the hardware differs."""


@dataclass(frozen=True)
class RowVerdict:
    """A row, with the strictest limit of each kind that applies to it."""

    row: Row
    speed: Estimate
    checks: tuple[Check, ...] = ()
    change: Change | None = None

    @property
    def status(self) -> Status | None:
        """None if no limit applies."""
        return worst(check.status for check in self.checks)

    def check_of(self, measure: Measure) -> Check | None:
        return next((check for check in self.checks if check.measure == measure), None)


@dataclass(frozen=True)
class Ruling:
    """The verdict on anything but a row's speed, such as conformance or a missing shard."""

    subject: Literal["conformance", "api", "model", "benchmark", "threshold", "input"]
    status: Status
    reason: str
    """It may quote the target's own messages."""


@dataclass(frozen=True)
class Differences:
    """The causes of difference from PyTorch, worst first. Only known ones pass."""

    new: tuple[Cause, ...] = ()
    """Neither known, nor in the baseline."""
    inherited: tuple[Cause, ...] = ()
    """Not known, but the baseline has them too."""
    known: tuple[Cause, ...] = ()
    fixed: tuple[Cause, ...] = ()
    """The baseline's, in forms that were compared again and no longer have them."""


@dataclass(frozen=True)
class Verdict:
    """The gate's answer for all of its inputs."""

    rows: tuple[RowVerdict, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    differences: Differences = Differences()
    notes: tuple[str, ...] = ()
    """Facts that do not bear on the status, such as a baseline from other hardware."""

    @property
    def statuses(self) -> list[Status]:
        """Of every check and ruling."""
        checks = [check.status for row in self.rows for check in row.checks]
        return checks + [ruling.status for ruling in self.rulings]

    @property
    def status(self) -> Status:
        return worst(self.statuses) or Status.NOT_CHECKED
