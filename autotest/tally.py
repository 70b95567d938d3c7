"""Counts the verdicts of one form. Only the first case of each cause is kept."""

from collections import Counter
from collections.abc import Iterator

from autotest.case import Case
from autotest.comparison.verdict import Difference, Verdict
from autotest.generation.cases import Drawn
from autotest.results import Finding, FormResult, Outcome, OverloadResult
from autotest.signatures.forms import Form, spell
from autotest.worker.observation import Observation, Snapshot
from autotest.worker.program import Differentiate

# Each of these costs seconds, or says that no case can work. So many of them end a form's check.
_ENOUGH = {Outcome.MISSING: 20, Outcome.TIMED_OUT: 5, Outcome.CRASHED: 10}


def _observed(case: Case, expected: Observation) -> Iterator[str]:
    """What torch's run of a case gave to compare."""
    values = expected.values.items()
    tensors = {name: value for name, value in values if isinstance(value, Snapshot)}
    is_differentiable = any(tensor.requires_grad for tensor in tensors.values())
    for step in case.steps:
        if isinstance(step, Differentiate):
            if is_differentiable and f"{step.name}[0]" in tensors:
                yield case.role(step.name)
        elif step.name in expected.values:
            yield case.role(step.name)
        elif step.name == "out" and not expected.failure:
            yield "out="
    if case.rules.law:
        yield "distribution"


class Tally:
    def __init__(self, form: Form) -> None:
        self.form = form
        self.first: dict[str, tuple[Drawn, Difference]] = {}
        self.occurrences: Counter[str] = Counter()
        self.remarks: list[str] = []
        self._statuses: Counter[str] = Counter()
        self._outcomes: Counter[Outcome] = Counter()
        self._compared: Counter[int] = Counter()
        self._gradients: Counter[int] = Counter()
        self._observed: set[str] = set()
        self._notes: dict[str, Difference] = {}
        self._worst_error = 0.0

    @property
    def cases(self) -> int:
        return self._statuses.total()

    @property
    def has_seen_enough(self) -> bool:
        return any(self._outcomes[outcome] >= count for outcome, count in _ENOUGH.items())

    def add(self, drawn: Drawn, verdict: Verdict, expected: Observation) -> None:
        self._statuses[verdict.status] += 1
        if verdict.status == "compared":
            self._count_coverage(drawn, expected)
        for note in verdict.notes:
            self._notes.setdefault(note.cause, note)
        if difference := verdict.difference:
            self.first.setdefault(difference.cause, (drawn, difference))
            self.occurrences[difference.cause] += 1
            self._outcomes[difference.outcome] += 1
        else:
            self._worst_error = max(self._worst_error, verdict.error)

    def _count_coverage(self, drawn: Drawn, expected: Observation) -> None:
        seen = set(_observed(drawn.case, expected))
        self._observed |= seen
        self._compared[drawn.overload] += 1
        self._gradients[drawn.overload] += "gradient" in seen

    def result(self, findings: list[Finding], seconds: float) -> FormResult:
        overloads = [
            OverloadResult(spell(overload), self._compared[index], self._gradients[index])
            for index, overload in enumerate(self.form.overloads)
        ]
        notes = [f"{n.cause}: torch {n.expected}, target {n.actual}" for n in self._notes.values()]
        return FormResult(
            form=self.form.name,
            cases=self.cases,
            compared=self._statuses["compared"],
            refused=self._statuses["refused"],
            overloads=tuple(overloads),
            observed=tuple(sorted(self._observed)),
            worst_error=self._worst_error,
            findings=tuple(sorted(findings, key=lambda finding: finding.outcome.rank)),
            notes=(*self.remarks, *notes),
            seconds=seconds,
        )
