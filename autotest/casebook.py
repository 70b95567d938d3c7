"""Sorts the failing cases of one op by cause.

Two faults may look alike, as wrong values do. So a cause explains a case only if the case has the
choices that the cause needs, and stops failing without the kinds of value that it needs. Any other
case is shrunk, away from the causes so far, and becomes a cause of its own.
"""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from autotest.comparison.verdict import Verdict
from autotest.conditions import admits, widened
from autotest.findings import is_basic, make_finding
from autotest.generation.cases import Drawn
from autotest.known import Known
from autotest.results import Conditions, Finding, Outcome
from autotest.session import Session
from autotest.signatures.forms import Form
from autotest.suspect import Suspect, Words

_MOST_ALIKE = 8  # new causes of one op that look alike
_SECONDS_FOR_ONE = 10.0


@dataclass
class _Cause:
    key: str
    conditions: Conditions
    known: Known | None = None
    finding: Finding | None = None  # a known cause has none until a case shows it
    counts: Counter[str] = field(default_factory=Counter)  # by form

    def applies_to(self, form: Form) -> bool:
        return self.known is None or self.known.covers(form.name)


class Casebook:
    def __init__(self, known: Sequence[Known]) -> None:
        self._causes = [_Cause(each.cause, each.conditions, each) for each in known]
        self.seconds = 0.0  # left for shrinking and other experiments

    @property
    def seen(self) -> set[str]:
        return {cause.key for cause in self._causes if cause.counts}

    def findings(self, form: Form) -> list[Finding]:
        return [
            replace(cause.finding, occurrences=count, conditions=cause.conditions)
            for cause in self._causes
            if cause.finding and (count := cause.counts[form.name])
        ]

    def add(self, session: Session, form: Form, drawn: Drawn, verdict: Verdict) -> None:
        """Count a failing case for its cause. The workers must be idle."""
        difference = verdict.difference
        assert difference
        alike = [c for c in self._causes if c.key == difference.cause and c.applies_to(form)]
        if is_basic(difference) or difference.outcome is Outcome.MISSING:
            cause = alike[0] if alike else self._open_plain(session, form, drawn, verdict)
        else:
            suspect = Suspect(session, form, drawn, verdict)
            cause = self._attribute(session, suspect, alike)
        if cause.known and not cause.finding:
            finding = make_finding(session, form, drawn.case, difference)
            cause.finding = replace(finding, id=cause.known.id, is_known=True)
        cause.counts[form.name] += 1

    def _open_plain(self, session: Session, form: Form, drawn: Drawn, verdict: Verdict) -> _Cause:
        """A cause that needs no conditions. A basic one is shrunk only once, for all ops."""
        suspect = Suspect(session, form, drawn, verdict)
        key = suspect.difference.cause
        if is_basic(suspect.difference) and key not in session.basics:
            suspect.deadline = time.monotonic() + min(self.seconds, _SECONDS_FOR_ONE)
            suspect.shrink(lambda _: False)
            session.basics[key] = make_finding(session, form, suspect.case, suspect.difference)
        finding = session.basics.get(key)
        finding = finding or make_finding(session, form, suspect.case, suspect.difference)
        self._causes.append(_Cause(key, Conditions(), finding=finding))
        return self._causes[-1]

    def _attribute(self, session: Session, suspect: Suspect, alike: list[_Cause]) -> _Cause:
        candidates = []
        for cause in alike:
            if suspect.needs_values(cause.conditions.values):
                if admits(cause.conditions, suspect.words):
                    return cause
                candidates.append(cause)
        new = [cause for cause in alike if not cause.known]
        if new and (len(new) >= _MOST_ALIKE or self.seconds <= 0):
            nearest = next((cause for cause in candidates if not cause.known), None)
            if nearest is None:
                nearest = new[-1]
                nearest.conditions = replace(nearest.conditions, values=())
            nearest.conditions = widened(nearest.conditions, suspect.words)
            return nearest
        start = time.monotonic()
        suspect.deadline = start + min(self.seconds, _SECONDS_FOR_ONE)
        cause = self._investigate(session, suspect, candidates)
        self.seconds -= time.monotonic() - start
        return cause

    def _investigate(self, session: Session, suspect: Suspect, candidates: list[_Cause]) -> _Cause:
        """The candidates need the values that the case needs, but other choices."""
        form, first, words = suspect.form, suspect.difference, suspect.words
        # If the run is interrupted from here on, it reports the case as it is.
        unshrunk = make_finding(session, form, suspect.case, first)
        exact = Conditions({name: tuple(sorted(chosen)) for name, chosen in words.items()})
        cause = _Cause(first.cause, exact, finding=unshrunk, counts=Counter([form.name]))
        self._causes.append(cause)

        # Shared values, or a shared error message, make it likely that the fault is shared too.
        # Without either, a case that shrinks into another cause has only been lost to it.
        has_message = not first.shows and first.outcome is not Outcome.UNSUPPORTED_DTYPE
        apart = [each for each in candidates if not (has_message or each.conditions.values)]
        values = suspect.necessary_values()
        suspect.shrink(lambda shrunk: _admitting(apart, shrunk) is not None)
        if same := _admitting(candidates, suspect.words):
            self._causes.pop()
            same.conditions = widened(same.conditions, words)
            return same

        conditions, needs = suspect.necessary_choices(values)
        # Experiments wait less for an answer than the first, confirmed time-out did.
        difference = first if first.outcome is Outcome.TIMED_OUT else suspect.difference
        finding = make_finding(session, form, suspect.case, difference)
        if invalid := suspect.case.rules.invalid:
            others = (
                need for need in needs if not need.startswith(("invalid", "spoil", "mistake"))
            )
            needs = (invalid, *others)
        cause.finding, cause.conditions = replace(finding, needs=needs), conditions
        cause.counts.clear()
        return cause


def _admitting(causes: list[_Cause], words: Words) -> _Cause | None:
    return next((cause for cause in causes if admits(cause.conditions, words)), None)
