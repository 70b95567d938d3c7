"""The gate's verdict in words."""

from collections import Counter
from collections.abc import Iterator

from autotest.results import Cause
from autotest.wording import printable
from bench.gate_verdict import Check, Differences, RowVerdict, Status, Verdict
from reports.speed_stats import describe_workload

_CAUSES_SHOWN = 20
_HEADLINES = {
    Status.PASSED: "The gate passed",
    Status.FAILED: "The gate failed",
    Status.INCONCLUSIVE: "The gate is inconclusive",
    Status.NOT_CHECKED: "The check could not be made",
}
_ADVICE = "To settle it, run `flowcheck bench` with these thresholds and a larger --budget."


def format_verdict(verdict: Verdict) -> str:
    """Every check, and last the verdict, where the end of a log shows it."""
    rows = [line for row in verdict.rows for line in _row_lines(row)]
    rulings = [f"{each.status.mark} {each.subject}: {each.reason}" for each in verdict.rulings]
    ending = [headline(verdict)]
    if verdict.status is Status.INCONCLUSIVE:
        ending.append(_ADVICE)
    blocks = rows, rulings, _difference_lines(verdict.differences), verdict.notes, ending
    return printable("\n\n".join("\n".join(block) for block in blocks if block))


def headline(verdict: Verdict) -> str:
    """One line, such as `❌ The gate failed: 1 failed, 11 passed.` It holds no text of a user's."""
    counts = Counter(verdict.statuses)
    summary = ", ".join(f"{counts[status]:,} {status}" for status in Status if counts[status])
    return f"{verdict.status.mark} {_HEADLINES[verdict.status]}: {summary}."


def describe_check(check: Check) -> str:
    """The figure, its interval and its limit: `time 99.5ms (98.1ms to 101ms), at most 129ms`."""
    is_time = check.measure == "time"
    write = "{:.5g}ms".format if is_time else "{:.3f}".format
    name = "relative speed over the baseline's" if check.measure == "change" else check.measure
    text = f"{name} {write(check.estimate.value)}"
    if check.estimate.interval:
        text += f" ({' to '.join(map(write, check.estimate.interval))})"
    elif check.status is Status.INCONCLUSIVE:
        text += " (too few processes for an interval)"
    return f"{text}, at most {check.limit:g}ms" if is_time else f"{text}, at least {check.limit:g}"


def _row_lines(verdict: RowVerdict) -> Iterator[str]:
    if verdict.checks:
        yield describe_workload(verdict.row.workload)
    for check in verdict.checks:
        yield f"  {check.status.mark} {describe_check(check)}"
    if verdict.change and verdict.change.time is not None:
        yield f"     time against the baseline's: {verdict.change.time - 1:+.1%}"


def _difference_lines(differences: Differences) -> list[str]:
    groups = {
        "New differences": differences.new,
        "Differences that the baseline has too": differences.inherited,
        "Fixed since the baseline": differences.fixed,
    }
    return [line for title, causes in groups.items() if causes for line in _listed(title, causes)]


def _listed(title: str, causes: tuple[Cause, ...]) -> Iterator[str]:
    yield f"{title}:"
    for finding, _ in causes[:_CAUSES_SHOWN]:
        yield f"  {finding.form}, {finding.outcome.value}: {finding.summary}"
    if len(causes) > _CAUSES_SHOWN:
        yield f"  and {len(causes) - _CAUSES_SHOWN:,} more"
