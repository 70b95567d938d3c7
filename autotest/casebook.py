"""Sorts the failing cases of one op by cause.

An error message names its cause. Other faults may look alike, as wrong values do. So such a cause
explains a case only if the case has the choices that the cause needs, and stops failing without the
kinds of value that it needs. Any other case is shrunk, away from the causes so far, and becomes a
cause of its own.
"""

import math
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from autotest.case import Case
from autotest.comparison.verdict import Difference, Verdict
from autotest.conditions import (
    ABSENT,
    ANY_DTYPE,
    admits,
    is_resized,
    is_variant,
    name_for,
    stem,
    unmet,
    unusual_names,
    widened,
)
from autotest.findings import is_basic, is_named, make_finding, symptom
from autotest.generation.cases import Drawn
from autotest.known import Known
from autotest.results import Conditions, Finding, Outcome
from autotest.session import Session
from autotest.signatures.forms import Form
from autotest.suspect import Suspect, Words
from autotest.worker.dtypes import DTYPES

Options = dict[str, list[str]]  # for each choice, those under which a case fails

_MOST_ALIKE = 8  # new causes of one op that look alike
_MANY_CONDITIONS = 3  # two faults seldom share so many
_SECONDS_FOR_ONE = 10.0


@dataclass
class _Cause:
    key: str
    conditions: Conditions
    known: Known | None = None
    finding: Finding | None = None  # a known cause has none until a case shows it
    counts: Counter[str] = field(default_factory=Counter)  # by form
    same_as: "_Cause | None" = None  # set if this is only another route to that cause

    def looks_like(self, difference: Difference) -> bool:
        shown = self.known or self.finding
        assert shown
        if self.known and difference.cause == f"second {self.key}":
            return True  # a wrong gradient that is right by luck is still differentiated wrongly
        found = symptom(difference.cause, difference.expected)
        return self.key == difference.cause or symptom(self.key, shown.expected) == found

    def applies_to(self, form: Form) -> bool:
        return self.known is None or self.known.covers(form.name)


class Casebook:
    def __init__(self, known: Sequence[Known]) -> None:
        self._causes = [_Cause(each.cause, each.conditions, each) for each in known]
        self._seconds, self._deadline = 0.0, math.inf

    def allow(self, seconds: float, deadline: float) -> None:
        """Set the time for shrinking and other experiments."""
        self._seconds, self._deadline = seconds, deadline

    @property
    def _seconds_left(self) -> float:
        return min(self._seconds, self._deadline - time.monotonic())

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
        alike = [c for c in self._causes if c.looks_like(difference) and c.applies_to(form)]
        cause = next((each for each in alike if each.conditions == Conditions()), None)
        cause = cause or self._attribute(session, Suspect(session, form, drawn, verdict), alike)
        cause = cause.same_as or cause
        if cause.known and not cause.finding:
            finding = make_finding(session, form, drawn.case, difference)
            cause.finding = replace(finding, id=cause.known.id, is_known=True)
        cause.counts[form.name] += 1

    def _attribute(self, session: Session, suspect: Suspect, alike: list[_Cause]) -> _Cause:
        candidates = []
        for cause in alike:
            if suspect.needs_values(cause.conditions.values):
                if admits(cause.conditions, suspect.words):
                    return cause
                candidates.append(cause)
        new = [cause for cause in alike if not cause.known]
        if new and (len(new) >= _MOST_ALIKE or self._seconds_left <= 0):
            return _stretched(new, candidates, suspect.words)
        if finding := session.basics.get(suspect.difference.cause):
            self._causes.append(_Cause(finding.cause, Conditions(), finding=finding))
            return self._causes[-1]

        # If the run is interrupted from here on, it reports the case as it is.
        finding = make_finding(session, suspect.form, suspect.case, suspect.difference)
        cause = _Cause(finding.cause, _exactly(suspect.words), finding=finding)
        cause.counts[suspect.form.name] = 1
        self._causes.append(cause)
        start = time.monotonic()
        suspect.deadline = start + min(self._seconds_left, _SECONDS_FOR_ONE)
        older = _investigate(session, suspect, cause, candidates)
        self._seconds -= time.monotonic() - start
        cause.counts.clear()
        if older:
            self._causes.pop()
        elif finding.is_basic:
            session.basics[finding.cause] = cause.finding or finding
        return older or cause


def _exactly(words: Words) -> Conditions:
    return Conditions({name: tuple(sorted(chosen)) for name, chosen in words.items()})


def _stretched(new: list[_Cause], candidates: list[_Cause], words: Words) -> _Cause:
    """With no time or room for another cause, one of the new ones has to cover the case."""
    nearest = next((cause for cause in candidates if not cause.known), None)
    if nearest is None:
        nearest = new[-1]
        nearest.conditions = replace(nearest.conditions, values=())
    nearest.conditions = widened(nearest.conditions, words)
    return nearest


def _is_intricate(conditions: Conditions) -> bool:
    return len(unusual_names(conditions)) >= _MANY_CONDITIONS


def _is_clearly_apart(cause: _Cause, suspect: Suspect) -> bool:
    """Whether the case, if it shrank into this cause, would only have been lost to it.

    Shrinking leads towards the simplest options and the plainest dtypes, whatever the fault. But
    if both need the same kinds of value, or the same intricate call, or both crash, the fault is
    likely to be the same.
    """
    conditions = cause.conditions
    is_fatal = suspect.difference.outcome in (Outcome.CRASHED, Outcome.TIMED_OUT)
    if conditions.values or _is_intricate(conditions) or is_fatal:
        return False
    names = unmet(conditions, suspect.words)
    return any("dtype" in name or ABSENT in conditions.choices[name] for name in names)


def _investigate(
    session: Session, suspect: Suspect, cause: _Cause, candidates: list[_Cause]
) -> _Cause | None:
    """Complete the new cause, or else return the candidate that it turns out to be.

    The candidates need the values that the case needs, but other choices.
    """
    first, words = suspect.difference, suspect.words
    if first.outcome is Outcome.MISSING:
        cause.conditions = Conditions()
        return None
    is_plain = is_basic(first) or is_named(first.cause)
    apart = [each for each in candidates if _is_clearly_apart(each, suspect)]
    values = () if is_plain else suspect.necessary_values()
    suspect.is_off_limits = lambda chosen: _admitting(apart, chosen) is not None
    suspect.shrink()
    if older := _admitting(candidates, suspect.words):
        older.conditions = widened(older.conditions, words)
        return older

    unusual = {} if is_basic(first) else suspect.unusual_choices()
    if not is_plain:
        cause.conditions = Conditions(_by_name(unusual | suspect.usual_choices()), values)
        if older := next((each for each in candidates if _borders(each, cause)), None):
            older.conditions = widened(widened(older.conditions, words), suspect.words)
            return older
        if older := next((each for each in candidates if _leads_to(cause, each)), None):
            # Conditions that are widened to admit both routes would admit much else.
            cause.same_as, cause.known = older.same_as or older, older.known
            return None
    elif first.outcome is Outcome.UNSUPPORTED_DTYPE and not is_basic(first):
        cause.conditions = _refused_dtypes(_with_undecided_dtypes(unusual, suspect))
        if older := next((each for each in candidates if not each.known), None):
            older.conditions = _joined(older.conditions, cause.conditions)
            return older
    else:
        cause.conditions = Conditions()
    # Experiments wait less for an answer than the first, confirmed time-out did.
    difference = first if first.outcome is Outcome.TIMED_OUT else suspect.difference
    finding = make_finding(session, suspect.form, suspect.case, difference)
    cause.finding = replace(finding, needs=_needs(suspect.case, values, unusual))
    return None


def _admitting(causes: list[_Cause], words: Words) -> _Cause | None:
    return next((cause for cause in causes if admits(cause.conditions, words)), None)


def _leads_to(new: _Cause, older: _Cause) -> bool:
    """Whether the new cause is the older one, reached by another route."""
    pair = new.conditions, older.conditions
    return is_variant(*pair) or is_resized(*pair)


def _borders(older: _Cause, new: _Cause) -> bool:
    """Whether the new cause shares an option of each of an intricate older one's choices."""
    needed, found = older.conditions.choices, new.conditions.choices
    shared = ({*allowed} & {*found.get(name, [ABSENT])} for name, allowed in needed.items())
    return _is_intricate(older.conditions) and all(shared)


def _by_name(options: Options) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for label, words in options.items():
        name = name_for(label)
        found[name] = tuple(dict.fromkeys([*found.get(name, ()), *words]))
    return found


def _with_undecided_dtypes(unusual: Options, suspect: Suspect) -> Options:
    """Add those that torch refuses in a plain call, since it may take them in an empty one."""
    if list(unusual) != ["dtype"]:
        return unusual
    return {"dtype": [*unusual["dtype"], *suspect.undecided.get("dtype", ())]}


def _refused_dtypes(unusual: Options) -> Conditions:
    """An error message names its cause, but the same one may be given for a further dtype."""
    words = {word for label in unusual if "dtype" in label for word in unusual[label]}
    dtypes = tuple(dtype for dtype in DTYPES if dtype in words)
    return Conditions({ANY_DTYPE: dtypes} if dtypes else {})


def _joined(first: Conditions, second: Conditions) -> Conditions:
    if not (first.choices and second.choices):
        return Conditions()
    return _refused_dtypes({ANY_DTYPE: [*first.choices[ANY_DTYPE], *second.choices[ANY_DTYPE]]})


def _needs(case: Case, values: tuple[str, ...], unusual: Options) -> tuple[str, ...]:
    """What is unusual about a shrunk case, in words."""
    needs = [f"{kind} values" for kind in values]
    for label, words in unusual.items():
        name = stem(label).replace(".", " ")
        if words in (["True"], ["given"]):
            needs.append(name)
        else:
            needs.append(f"{name} {' or '.join(words)}")
    invalid = [case.rules.invalid] if case.rules.invalid else []
    return (*invalid, *(need for need in needs if need != "invalid"))
