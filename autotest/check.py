"""Checks one op: draws the cases of its forms, has them judged, and sorts out what differs."""

import math
import time
from collections.abc import Iterator, Sequence
from itertools import islice

from autotest.casebook import Casebook
from autotest.findings import classified, is_basic
from autotest.generation.cases import Drawn, cases_of, default_count
from autotest.generation.draw import NoRule
from autotest.known import Known
from autotest.results import FormResult
from autotest.session import Session
from autotest.settings import CheckSettings
from autotest.signatures.forms import Form
from autotest.stored import load_case
from autotest.tally import Tally
from autotest.worker.observation import CRASHED

_BATCH = 64
_BATCH_SECONDS = 0.5  # on a budget, batches stop growing once one takes this long
_BRIEF_SHARE = 1 / 4
_SHRINK_SECONDS = 24.0  # for each op


def case_count(form: Form, settings: CheckSettings) -> int:
    share = _BRIEF_SHARE if settings.brief else 1
    return settings.cases or round(default_count(form) * share)


class OpCheck:
    """The check of an op's forms so far. It can go on later, in any session or process."""

    def __init__(self, forms: Sequence[Form], known: Sequence[Known] = ()) -> None:
        names = {form.name for form in forms}
        self._tallies = [Tally(form) for form in forms]
        self._book = Casebook([each for each in known if any(map(each.covers, names))])
        self._pinned = [each for each in known if each.form in names]
        crashes = [each for each in known if each.cause == CRASHED]
        self._known_to_crash = {name for name in names for each in crashes if each.covers(name)}
        self._fixed: list[Known] = []

    @property
    def name(self) -> str:
        return self._tallies[0].form.name

    def advance(
        self,
        session: Session,
        most_cases: float = math.inf,
        deadline: float = math.inf,
        shrink_seconds: float = math.inf,
    ) -> "OpCheck":
        """Bring each form up to so many cases, or all of its own, unless the deadline passes."""
        session.deadline = deadline
        self._book.allow(min(shrink_seconds, _SHRINK_SECONDS), deadline)
        for tally in self._tallies:
            count = int(min(most_cases, case_count(tally.form, session.settings)))
            start = time.monotonic()
            if start < deadline and tally.cases < count and not tally.ending:
                self._run_cases(session, tally, count, deadline)
                tally.seconds += time.monotonic() - start
        while self._pinned and time.monotonic() < deadline:
            self._try_pinned(session, self._pinned.pop())
        return self

    def results(self) -> list[FormResult]:
        return [self._result(tally) for tally in self._tallies]

    def _result(self, tally: Tally) -> FormResult:
        fixed = tuple(each.id for each in self._fixed if each.form == tally.form.name)
        return tally.result(self._book.findings(tally.form), fixed)

    def _try_pinned(self, session: Session, known: Known) -> None:
        form = next(tally.form for tally in self._tallies if tally.form.name == known.form)
        case = load_case(known.case, known.id)
        verdict = classified(form, case, session.verdict(case))
        difference = verdict.difference
        if verdict.status == "unchecked" or (difference and is_basic(difference)):
            return
        # What a strict check accepted is only a note in another.
        if known.cause not in {each.cause for each in (difference, *verdict.notes) if each}:
            self._fixed.append(known)

    def _run_cases(self, session: Session, tally: Tally, count: int, deadline: float) -> None:
        if tally.form.name in self._known_to_crash and session.subject.forks:
            tally.outlast_crashes()  # or the accepted crash would hide the faults of later cases
        batches = _batches(tally, session.settings, count, is_timed=deadline < math.inf)
        batch = next(batches, [])
        while batch:
            session.submit([drawn.case for drawn in batch])
            following = next(batches, [])
            self._judge(session, tally, batch)
            if tally.has_seen_enough:
                tally.ending = f"stopped after case {tally.cases}"
                return
            batch = following if time.monotonic() < deadline else []

    def _judge(self, session: Session, tally: Tally, batch: list[Drawn]) -> None:
        failing, seen = [], self._book.seen
        verdicts = session.verdicts([drawn.case for drawn in batch], seen)
        for drawn, (verdict, expected) in zip(batch, verdicts, strict=False):
            verdict = classified(tally.form, drawn.case, verdict)
            tally.add(drawn, verdict, expected)
            if verdict.difference:
                failing.append((drawn, verdict))
                seen.add(verdict.difference.cause)
                if tally.has_seen_enough and session.subject.is_idle:
                    break
        for drawn, verdict in failing:
            self._book.add(session, tally.form, drawn, verdict)


def _batches(
    tally: Tally, settings: CheckSettings, count: int, is_timed: bool
) -> Iterator[list[Drawn]]:
    """The first case goes alone, since it shows whether the form is there at all."""
    if not tally.form.overloads:
        tally.ending = "torch states no signature for it"
        return
    cases = islice(cases_of(tally.form, settings), tally.cases, count)
    size, start = 1, time.monotonic()
    try:
        while batch := list(islice(cases, size)):
            yield batch
            if not is_timed:
                size = min(8 * size, _BATCH)
            elif time.monotonic() - start < _BATCH_SECONDS:
                size = min(2 * size, _BATCH)
            start = time.monotonic()
    except NoRule as error:
        tally.ending = f"no values are known for its parameter {error}"


def check_form(
    session: Session, form: Form, seconds: float = math.inf, known: Sequence[Known] = ()
) -> FormResult:
    """Check one form. Drawing cases and shrinking both end after about so many seconds."""
    check = OpCheck([form], known).advance(session, deadline=time.monotonic() + seconds)
    return check.results()[0]
