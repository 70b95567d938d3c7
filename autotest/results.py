"""What a conformance check found."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple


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
class Conditions:
    """What a case needs in order to fail for one cause."""

    choices: dict[str, tuple[str, ...]] = field(default_factory=dict)  # one of the options of each
    values: tuple[str, ...] = ()  # all of these kinds, such as "NaN"

    def include(self, other: "Conditions") -> bool:
        """Whether every case that meets the other conditions meets these too."""
        return set(self.values) <= set(other.values) and all(
            name in other.choices and set(other.choices[name]) <= set(options)
            for name, options in self.choices.items()
        )


@dataclass(frozen=True)
class Finding:
    """One cause of difference, shown by its simplest case. Each form that has it holds a copy."""

    outcome: Outcome
    cause: str  # a short key that stays the same from run to run, such as "gradient values"
    summary: str
    expected: str
    actual: str
    needs: tuple[str, ...]  # the unusual ones among its conditions, in words
    occurrences: int  # among the cases of the form that holds this copy
    script: str
    case: dict[str, Any]  # see `autotest.stored.load_case`
    id: str = ""  # the same in all copies
    form: str = ""  # the one that the case calls
    conditions: Conditions = Conditions()
    is_basic: bool = False  # the target fails around the op, so that any op would show it
    is_known: bool = False  # then `id` is that of the known difference

    @property
    def subject(self) -> str:
        """What it is a finding about."""
        return "any op" if self.is_basic else self.form

    @property
    def severity(self) -> tuple[int, bool, int]:
        """Lowest for the worst: a silent wrong answer to an ordinary call leads its outcome."""
        return self.outcome.rank, not self.cause.endswith("values"), len(self.needs)


class Cause(NamedTuple):
    """A finding, and for each form that has it, in how many of how many cases."""

    finding: Finding
    counts: dict[str, tuple[int, int]]


@dataclass(frozen=True)
class OverloadResult:
    signature: str
    compared: int
    gradients: int
    lacks_gradients: bool = False  # torch may have some, and none was compared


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
    fixed: tuple[str, ...] = ()  # known differences whose pinned case no longer fails

    @property
    def unchecked(self) -> int:
        return self.cases - self.compared - self.refused

    @property
    def outcome(self) -> Outcome:
        outcomes = [Outcome.BLOCKED if each.is_basic else each.outcome for each in self.findings]
        otherwise = Outcome.CONFORMS if self.compared else Outcome.NOT_CHECKED
        return min(outcomes, key=lambda outcome: outcome.rank, default=otherwise)

    @property
    def gap(self) -> str:
        """Why the form does not count as compared, if it does not."""
        if not self.compared:
            if self.findings:
                return self.outcome.value
            return next(iter(self.notes), "no valid case" if self.cases else "not started")
        if not all(overload.compared for overload in self.overloads):
            return "an overload had no valid case"
        if any(overload.lacks_gradients for overload in self.overloads):
            return "an overload's gradients were not compared"
        return ""


@dataclass(frozen=True)
class Conformance:
    target: str
    target_version: str
    torch_version: str
    seed: int
    strict: bool
    narrowing: tuple[str, ...]
    forms: tuple[FormResult, ...]
    shard: str = ""  # such as "2/4"
    interrupted: bool = False
    left_out: dict[str, str] = field(default_factory=dict)  # never checked, and why

    @property
    def differs(self) -> bool:
        """Whether there is a difference that is not a known one."""
        return any(not finding.is_known for form in self.forms for finding in form.findings)

    @property
    def causes(self) -> list[Cause]:
        """One for each distinct finding, worst first."""
        found: dict[str, Cause] = {}
        for form in self.forms:
            for finding in form.findings:
                cause = found.setdefault(finding.id or repr(finding), Cause(finding, {}))
                cause.counts[form.form] = finding.occurrences, form.cases
        return sorted(found.values(), key=lambda cause: cause.finding.severity)

    @property
    def unchecked_forms(self) -> tuple[str, ...]:
        return tuple(form.form for form in self.forms if form.outcome is Outcome.NOT_CHECKED)
