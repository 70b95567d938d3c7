"""What a conformance check found."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any


class Outcome(StrEnum):
    """Worst first."""

    CRASHED = "crashed"
    TIMED_OUT = "timed out"
    DIFFERS = "differs"
    MISSING = "missing"
    UNSUPPORTED_DTYPE = "unsupported dtype"
    BLOCKED = "blocked"  # by the failure of something more basic than the form itself
    NOT_CHECKED = "not checked"
    CONFORMS = "conforms"

    @property
    def rank(self) -> int:
        return list(Outcome).index(self)


@dataclass(frozen=True)
class Finding:
    """One cause of difference, shown by its simplest case."""

    outcome: Outcome
    cause: str  # a short key that stays the same from run to run, such as "gradient values"
    summary: str
    expected: str
    actual: str
    needs: tuple[str, ...]  # what is still unusual about the case after shrinking
    occurrences: int
    script: str
    case: dict[str, Any]  # see `autotest.case.from_json`


@dataclass(frozen=True)
class OverloadResult:
    signature: str
    compared: int
    gradients: int


@dataclass(frozen=True)
class FormResult:
    form: str
    cases: int
    compared: int  # valid on torch, and compared
    refused: int  # invalid on torch, so the target had to refuse them too
    overloads: tuple[OverloadResult, ...]
    observed: tuple[str, ...]  # what was compared, such as "values" and "gradients"
    worst_error: float  # among the cases that conform, as a share of what was allowed
    findings: tuple[Finding, ...]
    notes: tuple[str, ...]
    seconds: float

    @property
    def unchecked(self) -> int:
        return self.cases - self.compared - self.refused

    @property
    def outcome(self) -> Outcome:
        if self.findings:
            return self.findings[0].outcome
        return Outcome.CONFORMS if self.compared else Outcome.NOT_CHECKED


@dataclass(frozen=True)
class Conformance:
    target: str
    target_version: str
    torch_version: str
    seed: int
    strict: bool
    narrowing: tuple[str, ...]
    forms: tuple[FormResult, ...]

    @property
    def differs(self) -> bool:
        return any(form.findings for form in self.forms)

    @property
    def unchecked_forms(self) -> tuple[str, ...]:
        return tuple(form.form for form in self.forms if form.outcome is Outcome.NOT_CHECKED)
