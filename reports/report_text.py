"""A report for a terminal: each run as its own command prints it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from autotest.results import Conformance
from autotest.wording import printable
from bench.gate import Threshold
from bench.gate_verdict import Status
from reports.api_text import format_api_report
from reports.conformance_text import format_conformance, format_sweep
from reports.gate_text import format_verdict
from reports.layers_text import format_layer_report
from reports.op_text import format_ops
from reports.report import Report
from reports.results import Results
from reports.scorecard import format_scorecard
from reports.speed_notes import format_problems
from reports.speed_stats import format_speed_stats

_MOST_FORMS_IN_DETAIL = 30


def format_text(report: Report) -> str:
    """Speed stats text comes back as it is, so only a baseline brings the verdict in."""
    blocks = [block for run in report.runs for block in _blocks(run, report.thresholds)]
    if report.baseline or not blocks:
        blocks.append(format_verdict(report.verdict))
    else:
        blocks += [
            f"Incomplete: {each.reason}."
            for each in report.verdict.rulings
            if each.status is Status.NOT_CHECKED and each.subject != "threshold"
        ]
    return printable("\n\n".join(blocks)) + "\n"


def speed_blocks(run: Results, thresholds: Sequence[Threshold]) -> list[str]:
    """The Speed stats text, the table of ops, and the rows that are missing from them."""
    speed = run.speed
    if speed is None:
        return []
    others = replace(
        speed,
        rows=tuple(each for each in speed.rows if each.workload.kind != "op"),
        agreements=tuple(each for each in speed.agreements if each.workload.kind != "op"),
        untimed=tuple(each for each in speed.untimed if each.workload.kind != "op"),
    )
    blocks = [
        format_speed_stats(replace(run, speed=others), thresholds) if others.rows else "",
        format_ops(run, thresholds),
        *format_problems(others, run.target.name),
    ]
    if speed.failure and not any(each.failed for each in speed.untimed):
        blocks.append(f"The benchmark failed: {speed.failure}")
    if speed.interrupted:
        blocks.append("Interrupted: these are the rows so far.")
    return [block for block in blocks if block]


def _blocks(run: Results, thresholds: Sequence[Threshold]) -> Iterator[str]:
    if run.conformance:
        yield _conformance(run.conformance)
    if run.api:
        yield format_api_report(run.api, run.target.name)
    if run.model:
        yield format_layer_report(run.model, run.target.name)
    yield from speed_blocks(run, thresholds)


def _conformance(results: Conformance) -> str:
    # Sorted, so that the text does not depend on how the run was sharded.
    results = replace(results, forms=tuple(sorted(results.forms, key=lambda form: form.form)))
    if 0 < len(results.forms) <= _MOST_FORMS_IN_DETAIL:
        return f"{format_conformance(results)}\n\n{format_scorecard(results)}"
    return format_sweep(results, scripts=None)
