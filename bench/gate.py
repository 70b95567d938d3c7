"""Judges the rows of a benchmark by thresholds, and says which rows need more rounds.

A verdict depends only on the rounds and the thresholds. So `flowcheck bench`, which looks after
each pair of processes, and `flowcheck gate`, which looks at the stored results, agree.
"""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from bench.gate_verdict import Change, Check, Measure, RowVerdict, Status
from bench.hardware import Hardware
from bench.intervals import Estimate, Risks, Spread, estimate, speed_spread, time_spread
from bench.results import Row, Workload

DEFAULT_MAX_REGRESSION = 0.1

# Both are for one look, and leave room for the looks that follow it.
_FALSE_FAILURE = 0.001  # shared among a run's checks, since any one of them can fail it
_FALSE_PASS = 0.02  # for each check, since a run passes only if all of them do
_ROUNDING = 1e-12  # a total that meets its limit exactly must not fail by its last bit


@dataclass(frozen=True)
class Threshold:
    """Limits for the rows that match. A key that is None matches every row."""

    bench: str | None = None
    batch: int | None = None
    world_size: int | None = None
    phase: str | None = None
    num_workers: int | None = None
    dtype: str | None = None
    label: str | None = None
    hardware: str | None = None
    min_relative_speed: float | None = None
    max_time_ms: float | None = None
    max_regression: float | None = None

    def __str__(self) -> str:
        """As the user wrote it.

        >>> print(Threshold(bench="resnet50", max_time_ms=129.0))
        [[gate]] {bench = "resnet50", max_time_ms = 129.0}
        """
        given = {key: value for key, value in asdict(self).items() if value is not None}
        keys = ", ".join(f"{key} = {json.dumps(value)}" for key, value in given.items())
        return f"[[gate]] {{{keys}}}"

    def matches(self, workload: Workload) -> bool:
        is_batched = workload.kind != "op" and workload.input_shape
        accepted: list[tuple[object, Sequence[object]]] = [
            (self.bench, [workload.bench, workload.kind]),
            (self.batch, workload.input_shape[:1] if is_batched else []),
            (self.world_size, [workload.world_size]),
            (self.phase, [workload.phase]),
            (self.num_workers, [workload.num_workers]),
            (self.dtype, [workload.dtype]),
            (self.label, workload.labels or [""]),
        ]
        return all(wanted is None or wanted in found for wanted, found in accepted)

    def holds_on(self, hardware: Hardware) -> bool:
        return (self.hardware or "").casefold() in hardware.device.casefold()


@dataclass(frozen=True)
class Earlier:
    """A row of a baseline."""

    row: Row
    same_hardware: bool


def row_key(workload: Workload) -> Workload:
    """What a row shares with the same row of another run, which may be Speed stats text."""
    return replace(workload, input_shape=()) if workload.kind == "dataloader" else workload


def judge_rows(
    rows: Sequence[Row],
    thresholds: Sequence[Threshold],
    hardware: Hardware,
    baseline: dict[Workload, Earlier] | None = None,
) -> list[RowVerdict]:
    """Judge the rows of one run. The baseline's rows are found by `row_key`."""
    limits = [_strictest(thresholds, row.workload, hardware) for row in rows]
    risks = _risks(sum(bool(each.min_relative_speed) + bool(each.max_time_ms) for each in limits))
    verdicts = [_judge(row, each, risks) for row, each in zip(rows, limits, strict=True)]
    # Changes have a share of their own, so that a baseline leaves the other checks as they were.
    for index, row in enumerate(rows):
        if earlier := (baseline or {}).get(row_key(row.workload)):
            verdicts[index] = _compared(verdicts[index], earlier, limits[index], _risks(len(rows)))
    return verdicts


def undecided(
    rows: Sequence[Row], thresholds: Sequence[Threshold], hardware: Hardware
) -> list[Row]:
    """The stopping rule: the rows on which to spend another pair of processes.

    No baseline is at hand yet. A row with a limit on its regression goes on until it is precise
    enough to pass against a baseline just like itself.
    """
    selves = {
        row_key(row.workload): Earlier(row, same_hardware=True)
        for row in rows
        if _strictest(thresholds, row.workload, hardware).max_regression is not None
    }
    verdicts = judge_rows(rows, thresholds, hardware, selves)
    return [verdict.row for verdict in verdicts if verdict.status is Status.INCONCLUSIVE]


def _risks(checks: int) -> Risks:
    return Risks(below=_FALSE_PASS, above=_FALSE_FAILURE / max(checks, 1))


def _strictest(
    thresholds: Sequence[Threshold], workload: Workload, hardware: Hardware
) -> Threshold:
    matching = [each for each in thresholds if each.matches(workload) and each.holds_on(hardware)]
    speeds = [each.min_relative_speed for each in matching if each.min_relative_speed]
    times = [each.max_time_ms for each in matching if each.max_time_ms]
    regressions = [each.max_regression for each in matching if each.max_regression]
    return Threshold(
        min_relative_speed=max(speeds, default=None),
        max_time_ms=min(times, default=None),
        max_regression=min(regressions, default=None),
    )


def _judge(row: Row, limits: Threshold, risks: Risks) -> RowVerdict:
    speed = estimate(row.relative_speed, speed_spread(row), risks)
    checks = []
    if limits.min_relative_speed is not None:
        checks.append(_check("relative speed", limits.min_relative_speed, speed, row.totals_only))
    if limits.max_time_ms is not None:
        mirrored = Risks(below=risks.above, above=risks.below)  # it is a long time that fails
        time = estimate(row.target_total.seconds_each * 1000, time_spread(row), mirrored)
        checks.append(_check("time", limits.max_time_ms, time, row.totals_only))
    return RowVerdict(row, speed, tuple(checks))


def _compared(verdict: RowVerdict, earlier: Earlier, limits: Threshold, risks: Risks) -> RowVerdict:
    now, before = verdict.row, earlier.row
    speed = estimate(now.relative_speed / before.relative_speed, _change(now, before), risks)
    time = now.target_total.seconds_each / before.target_total.seconds_each
    least = 1 - (limits.max_regression or DEFAULT_MAX_REGRESSION)
    check = _check("change", least, speed, now.totals_only and before.totals_only)
    change = Change(before, speed, time if earlier.same_hardware else None)
    return replace(verdict, checks=(*verdict.checks, check), change=change)


def _change(now: Row, before: Row) -> Spread | None:
    if now.totals_only and before.totals_only:
        return None
    new, old = (
        Spread.exactly(row.relative_speed) if row.totals_only else speed_spread(row)
        for row in (now, before)
    )
    return new.minus(old) if new and old else None


def _check(measure: Measure, limit: float, figure: Estimate, totals_only: bool) -> Check:
    ends = [figure.value] if totals_only else figure.interval or []
    sign = -1 if measure == "time" else 1
    meets = {sign * (end / limit - 1) >= -_ROUNDING for end in ends}
    if len(meets) != 1:
        return Check(measure, limit, figure, Status.INCONCLUSIVE)
    return Check(measure, limit, figure, Status.PASSED if meets.pop() else Status.FAILED)
