"""A report as one flat list, for JUnit and CSV: an entry for each form, name, model and row."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from autotest.api.results import ApiEntry
from autotest.results import Cause, FormResult, Outcome
from autotest.wording import describe_cause
from bench.gate_verdict import RowVerdict, Status
from bench.results import LayerReport
from reports.gate_text import describe_check
from reports.layers_text import format_layer_report
from reports.report import Report
from reports.results import Results
from reports.speed_stats import describe_workload

_API_STATUSES = {"matches": Status.PASSED, "differs": Status.FAILED, "missing": Status.FAILED}
# The entries of these sections already fail for the same reasons.
_ITEMIZED = ("conformance", "api", "model")


@dataclass(frozen=True)
class Entry:
    section: str
    name: str
    status: Status | None
    """None if it neither passes nor fails, as when it was not compared or has no threshold."""
    outcome: str
    message: str = ""
    details: str = ""
    figures: dict[str, float | None] = field(default_factory=dict)


def run_entries(run: Results, report: Report) -> Iterator[Entry]:
    if run.conformance:
        yield from (_form(form, run.target.name) for form in run.conformance.forms)
    if run.api:
        yield from map(_name, run.api.entries)
    if run.model:
        yield _model(run.model, run.target.name)
    if run.speed:
        yield from (_row(report.verdict_on(row)) for row in run.speed.rows)
        for each in run.speed.untimed:
            if not each.failed:  # the gate rules on the others
                name = describe_workload(each.workload)
                yield Entry("speed", name, None, "not timed", each.reason)


def gate_entries(report: Report) -> Iterator[Entry]:
    """What holds the gate without being the fault of any one entry, such as a missing shard."""
    for each in () if report.is_unjudged else report.verdict.rulings:
        if each.subject not in _ITEMIZED or each.status is Status.NOT_CHECKED:
            yield Entry("gate", each.subject, each.status, each.status.value, each.reason)


def _form(form: FormResult, target: str) -> Entry:
    new = [finding for finding in form.findings if not finding.is_known]
    causes = [Cause(each, {form.form: (each.occurrences, form.cases)}) for each in new]
    status = Status.PASSED if form.outcome is Outcome.CONFORMS else None
    is_known = form.findings and not new
    return Entry(
        "conformance",
        form.form,
        Status.FAILED if new else status,
        "known difference" if is_known else form.outcome.value,
        "; ".join(finding.summary for finding in new or form.findings) or form.gap,
        "\n\n".join(describe_cause(cause, target) for cause in causes),
        {
            "seconds": form.seconds,
            "cases": form.cases,
            "compared": form.compared + form.refused,
            "new_findings": len(new),
            "known_findings": len(form.findings) - len(new),
        },
    )


def _name(entry: ApiEntry) -> Entry:
    status = _API_STATUSES.get(entry.outcome)
    return Entry("api", entry.name, status, entry.outcome, "; ".join(entry.reasons))


def _model(model: LayerReport, target: str) -> Entry:
    if model.failure or model.departures:
        status, outcome = Status.FAILED, "failed" if model.failure else "differs"
    elif model.tensors_compared:
        status, outcome = Status.PASSED, "conforms"
    else:
        return Entry("model", model.model, None, "not checked", "nothing was compared")
    text = format_layer_report(model, target)
    figures: dict[str, float | None] = {"compared": model.tensors_compared}
    return Entry("model", model.model, status, outcome, text.partition("\n")[0], text, figures)


def _row(verdict: RowVerdict) -> Entry:
    row, change, traffic = verdict.row, verdict.change, verdict.row.traffic
    low, high = verdict.speed.interval or (None, None)
    seconds = row.target_total.seconds_each
    return Entry(
        "speed",
        describe_workload(row.workload),
        verdict.status,
        verdict.status.value if verdict.status else "no threshold",
        "; ".join(f"{check.status}: {describe_check(check)}" for check in verdict.checks),
        figures={
            "seconds": row.target_total.seconds + row.baseline_total.seconds,
            "target_ms": seconds * 1000,
            "pytorch_ms": row.baseline_total.seconds_each * 1000,
            "relative_speed": row.relative_speed,
            "interval_low": low,
            "interval_high": high,
            "baseline_relative_speed": change.before.relative_speed if change else None,
            "target_peak_bytes": row.target.peak_memory_bytes,
            "pytorch_peak_bytes": row.baseline.peak_memory_bytes,
            "bytes_per_second": traffic.bytes_moved / seconds if traffic else None,
            "copy_bytes_per_second": traffic.copy_bytes_per_second if traffic else None,
        },
    )
