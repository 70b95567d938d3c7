"""Counts the verdicts of one form. No case is kept."""

from collections import Counter
from collections.abc import Iterator

from autotest.case import Case
from autotest.comparison.verdict import Difference, Verdict
from autotest.generation.cases import Drawn
from autotest.results import Finding, FormResult, Outcome, OverloadResult
from autotest.signatures.forms import Form, spell
from autotest.worker.dtypes import INEXACT
from autotest.worker.observation import Observation, Snapshot
from autotest.worker.program import Differentiate

# Each of these costs seconds, or says that no case can work. So many of them end a form's check,
_ENOUGH = {Outcome.MISSING: 1, Outcome.TIMED_OUT: 5, Outcome.CRASHED: 10}
_FRUITLESS = 40  # so does this many that the target cannot be given, unless another got through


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


def _maps_floats_to_floats(case: Case, expected: Observation) -> bool:
    if not any(make.dtype in INEXACT and not make.like for make in case.tensors()):
        return False
    results = (value for name, value in expected.values.items() if case.role(name) == "result")
    return any(isinstance(value, Snapshot) and value.dtype in INEXACT for value in results)


class Tally:
    def __init__(self, form: Form) -> None:
        self.form = form
        self.ending = ""  # why no more cases are drawn
        self.seconds = 0.0
        self._enough = dict(_ENOUGH)
        self._statuses: Counter[str] = Counter()
        self._outcomes: Counter[Outcome] = Counter()
        self._compared: Counter[int] = Counter()
        self._gradients: Counter[int] = Counter()
        self._differentiable: set[int] = set()  # overloads that map floats to floats
        self._differentiated: set[int] = set()  # overloads for which torch was asked for gradients
        self._observed: set[str] = set()
        self._notes: dict[str, Difference] = {}
        self._worst_error = 0.0

    @property
    def cases(self) -> int:
        return self._statuses.total()

    @property
    def has_seen_enough(self) -> bool:
        if self._statuses["stopped"] >= _FRUITLESS and not self._statuses["compared"]:
            return True
        return any(self._outcomes[outcome] >= count for outcome, count in self._enough.items())

    def outlast_crashes(self) -> None:
        self._enough.pop(Outcome.CRASHED, None)

    def add(self, drawn: Drawn, verdict: Verdict, expected: Observation) -> None:
        difference = verdict.difference
        is_omitted = verdict.status == "unchecked" and verdict.notes
        if is_omitted or (difference and difference.outcome is not Outcome.DIFFERS):
            self._statuses["stopped"] += 1
        else:
            self._statuses[verdict.status] += 1
            if verdict.status == "compared":
                self._count_coverage(drawn, expected)
        for note in verdict.notes:
            self._notes.setdefault(note.cause, note)
        if difference:
            self._outcomes[difference.outcome] += 1
        else:
            self._worst_error = max(self._worst_error, verdict.error)

    def _count_coverage(self, drawn: Drawn, expected: Observation) -> None:
        seen = set(_observed(drawn.case, expected))
        self._observed |= seen
        self._compared[drawn.overload] += 1
        self._gradients[drawn.overload] += "gradient" in seen
        if drawn.overload in self._differentiated:
            return
        if any(isinstance(step, Differentiate) for step in drawn.case.steps):
            self._differentiated.add(drawn.overload)
        elif _maps_floats_to_floats(drawn.case, expected):
            self._differentiable.add(drawn.overload)

    def result(self, findings: list[Finding], fixed: tuple[str, ...] = ()) -> FormResult:
        untried = self._differentiable - self._differentiated
        overloads = [
            OverloadResult(spell(overload), self._compared[n], self._gradients[n], n in untried)
            for n, overload in enumerate(self.form.overloads)
        ]
        notes = [
            f"{note.cause}: torch {note.expected}, target {note.actual}"
            if note.expected
            else note.cause
            for note in self._notes.values()
        ]
        return FormResult(
            form=self.form.name,
            cases=self.cases,
            compared=self._statuses["compared"],
            refused=self._statuses["refused"],
            overloads=tuple(overloads),
            observed=tuple(sorted(self._observed)),
            worst_error=self._worst_error,
            findings=tuple(sorted(findings, key=lambda finding: finding.severity)),
            notes=tuple(filter(None, [*notes, self.ending])),
            seconds=self.seconds,
            fixed=fixed,
        )
