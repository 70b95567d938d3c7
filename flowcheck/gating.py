"""From files, a baseline and the configuration to the gate's verdict."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from bench.gate import Earlier, Threshold, judge_rows, row_key
from bench.gate_verdict import RowVerdict, Ruling, Status, Verdict
from bench.hardware import Hardware
from bench.results import Row, Untimed, Workload
from flowcheck.config import Config
from flowcheck.rulings import compare_differences, rule_on
from reports.inputs import Inputs, load_inputs
from reports.results import Results
from reports.speed_stats import describe_workload


class Judged(NamedTuple):
    """A verdict, and what it was reached on."""

    runs: tuple[Results, ...]
    baseline: tuple[Results, ...]
    verdict: Verdict


def judge_files(paths: Sequence[Path], baselines: Sequence[Path], config: Config) -> Judged:
    """Raises CheckError only if a file cannot be read. Everything else is in the verdict."""
    inputs = load_inputs(paths)
    earlier = load_inputs(baselines).runs
    return Judged(inputs.runs, earlier, judge(inputs, earlier, config.thresholds()))


def judge(inputs: Inputs, baseline: Sequence[Results], thresholds: Sequence[Threshold]) -> Verdict:
    runs = inputs.runs
    rows = [
        verdict
        for run in runs
        for verdict in judge_rows(_rows(run), thresholds, run.hardware, _earlier(baseline, run))
    ]
    rulings = [
        *(Ruling("input", Status.NOT_CHECKED, problem) for problem in inputs.problems),
        *(ruling for run in runs for ruling in rule_on(run)),
        *_unmet(thresholds, runs),
    ]
    if not rulings and not any(row.checks for row in rows):
        reason = "no [[gate]] table sets a limit for these rows, and no baseline has them"
        rulings.append(Ruling("threshold", Status.NOT_CHECKED, reason))
    notes = [*_left_out(thresholds, runs, baseline), *_on_baseline(baseline, runs, rows)]
    differences = compare_differences(runs, baseline)
    return Verdict(tuple(rows), tuple(rulings), differences, tuple(notes))


def _rows(run: Results) -> tuple[Row, ...]:
    return run.speed.rows if run.speed else ()


def _skipped(run: Results) -> list[Untimed]:
    return [each for each in run.speed.untimed if not each.failed] if run.speed else []


def _earlier(baseline: Sequence[Results], run: Results) -> dict[Workload, Earlier]:
    """If the baseline has a row several times, the last one counts."""
    return {
        row_key(row.workload): Earlier(row, _same_hardware(old, run))
        for old in baseline
        for row in _rows(old)
    }


def _same_hardware(one: Results, other: Results) -> bool:
    """Speed stats text names one device and nothing more, so only what both state must match."""
    first, second = one.hardware, other.hardware
    if first.gpu != second.gpu or Hardware() in (first, second):
        return False
    details = [(first.cpu, second.cpu), (first.cores, second.cores)]
    return all(mine == theirs for mine, theirs in details if mine and theirs)


def _unmet(thresholds: Sequence[Threshold], runs: Sequence[Results]) -> Iterator[Ruling]:
    """A limit must not pass because the row that it guards is gone."""
    for threshold in thresholds:
        relevant = [run for run in runs if threshold.holds_on(run.hardware)]
        workloads = [row.workload for run in relevant for row in _rows(run)]
        skipped = [each for run in relevant for each in _skipped(run)]
        reasons = [
            f"{threshold} applies to {_describe_skipped(each)}"
            for each in skipped
            if threshold.matches(each.workload)
        ]
        if relevant and not reasons and not any(map(threshold.matches, workloads)):
            reasons = [f"{threshold} matches no row"]
        yield from (Ruling("threshold", Status.NOT_CHECKED, reason) for reason in reasons)


def _describe_skipped(row: Untimed) -> str:
    return f"{describe_workload(row.workload)}, which was not timed: {row.reason}"


def _left_out(
    thresholds: Sequence[Threshold], runs: Sequence[Results], baseline: Sequence[Results]
) -> Iterator[str]:
    for threshold in thresholds:
        if not any(threshold.holds_on(run.hardware) for run in runs):
            yield f"{threshold} is for other hardware, and was left out."
    if not baseline and any(threshold.max_regression for threshold in thresholds):
        yield "There is no baseline, so max_regression was left out."
    for skipped in (each for run in runs for each in _skipped(run)):
        yield f"{describe_workload(skipped.workload)} was not timed: {skipped.reason}"


def _on_baseline(
    baseline: Sequence[Results], runs: Sequence[Results], rows: Sequence[RowVerdict]
) -> Iterator[str]:
    changes = [row.change for row in rows if row.change]
    if any(change.time is None for change in changes):
        yield "The baseline is from unknown or other hardware, so times are not compared."
    if baseline and len(changes) < len(rows):
        yield f"Rows that the baseline lacks: {len(rows) - len(changes):,} of {len(rows):,}."
    now = {row_key(row.workload) for run in runs for row in _rows(run)}
    if gone := {row_key(row.workload) for run in baseline for row in _rows(run)} - now:
        yield f"Rows of the baseline that these results lack: {len(gone):,}."
