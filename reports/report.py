"""What every format of `flowcheck report` shows, and the words that they share."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC
from functools import cached_property
from typing import NamedTuple

from autotest.results import Finding
from bench.gate import Threshold
from bench.gate_verdict import RowVerdict, Status, Verdict
from bench.intervals import Estimate
from bench.results import Row
from reports.gate_text import describe_check, headline
from reports.results import Results
from reports.speed_stats import describe_workload


class Statement(NamedTuple):
    """One of the things that the verdict rests on."""

    status: Status
    subject: str
    text: str


@dataclass(frozen=True)
class Report:
    """Results, and the gate's verdict on them."""

    runs: tuple[Results, ...]
    baseline: tuple[Results, ...]
    verdict: Verdict
    thresholds: Sequence[Threshold] = ()

    @property
    def is_unjudged(self) -> bool:
        """Whether there are only timings, and nothing to hold them to."""
        subjects = [ruling.subject for ruling in self.verdict.rulings]
        return not self.thresholds and subjects == ["threshold"]

    @property
    def is_empty(self) -> bool:
        """Whether nothing was timed, compared or found."""
        forms = [form for run in self.runs if run.conformance for form in run.conformance.forms]
        has_figures = self.verdict.rows or any(form.compared for form in forms)
        return not has_figures and set(self.verdict.statuses) <= {Status.NOT_CHECKED}

    @property
    def headline(self) -> str:
        return "No verdict: no threshold is set." if self.is_unjudged else headline(self.verdict)

    @property
    def statements(self) -> list[Statement]:
        """Each ruling, and each check that did not pass, worst first."""
        rulings = [] if self.is_unjudged else self.verdict.rulings
        statements = [Statement(each.status, each.subject, each.reason) for each in rulings]
        statements += [
            Statement(check.status, describe_workload(row.row.workload), describe_check(check))
            for row in self.verdict.rows
            for check in row.checks
            if check.status is not Status.PASSED
        ]
        return sorted(statements, key=lambda each: each.status.rank)

    @property
    def subjects(self) -> list[str]:
        """What was compared with what, and where."""
        return list(dict.fromkeys(map(describe_run, self.runs)))

    def verdict_on(self, row: Row) -> RowVerdict:
        return self._row_verdicts[id(row)]

    @cached_property
    def _row_verdicts(self) -> dict[int, RowVerdict]:
        return {id(verdict.row): verdict for verdict in self.verdict.rows}


def describe_run(run: Results) -> str:
    target = f"{run.target.name} {run.target.version}".strip()
    oracle = f"PyTorch {run.torch_version}".strip()
    device = run.hardware.device
    return f"{target} against {oracle}" + f", on {device}" * bool(device)


def describe_settings(run: Results) -> Iterator[str]:
    """Whatever narrowed a conformance check, or cut it short."""
    if conformance := run.conformance:
        yield f"seed {conformance.seed}"
        yield from ["strict"] * conformance.strict
        yield from conformance.narrowing
        if conformance.shard:
            yield f"shard {conformance.shard}"
        yield from ["interrupted"] * conformance.interrupted


def gist(finding: Finding) -> str:
    """What a list says of a finding, beside its outcome."""
    return finding.actual if finding.summary == finding.outcome else finding.summary


def is_dated(run: Results) -> bool:
    """Speed stats text does not say when it was measured."""
    return bool(run.flowcheck_version)


def in_order(runs: Sequence[Results]) -> list[Results]:
    """Oldest first if all are dated, and otherwise as they were given."""
    if all(map(is_dated, runs)):
        return sorted(runs, key=lambda run: run.created.replace(tzinfo=run.created.tzinfo or UTC))
    return list(runs)


def describe_ratio(value: float) -> str:
    """
    >>> describe_ratio(1.234), describe_ratio(0.00456)
    ('1.23', '0.0046')
    """
    return f"{value:.2f}" if value >= 0.1 else f"{value:.2g}"


def describe_shift(ratio: float) -> str:
    """
    >>> describe_shift(0.9)
    '-10.0%'
    """
    return f"{ratio - 1:+.1%}"


def describe_interval(figure: Estimate, describe: Callable[[float], str] = describe_ratio) -> str:
    return " to ".join(map(describe, figure.interval or ()))
