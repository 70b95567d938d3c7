"""The two workers of a check, and the verdicts that come from running cases on both."""

import math
import time
from collections.abc import Container, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from typing import Any

import numpy as np

from autotest.case import Case
from autotest.comparison.compare import compare
from autotest.comparison.verdict import UNCHECKED, Difference, Verdict
from autotest.process import Request, Worker
from autotest.results import Finding, Outcome
from autotest.settings import CheckSettings
from autotest.target import Target
from autotest.worker.observation import CRASHED, TIMED_OUT, UNMAPPED, Failure, Observation, Snapshot

_ORACLE_SECONDS = 60.0
_KNOWN_HANG_SECONDS = 2.0
_GRACE_SECONDS = 2.0  # for a case that is under way at the deadline
_READ_AHEAD_EVERY = 8
_CUT_OFF = Observation({}, {}, failure=Failure(0, UNMAPPED, "a case that outlasted the budget"))


def _requests(cases: Sequence[Case], probe: str = "plain") -> list[Request]:
    return [(probe, case.steps) for case in cases]


def _patience(seconds: float, known: Container[str]) -> float:
    """Once a form is known to hang, its other cases need not be waited for as long."""
    return min(seconds, _KNOWN_HANG_SECONDS) if TIMED_OUT in known else seconds


def _has_new_nan(before: Snapshot | str, after: Snapshot | str | None) -> bool:
    if not (isinstance(before, Snapshot) and isinstance(after, Snapshot)):
        return False
    if before.shape != after.shape or before.data == after.data:
        return False
    return bool((np.isnan(after.array()) & ~np.isnan(before.array())).any())


class Session:
    """Both workers run a batch at the same time, while the caller is free to draw the next."""

    def __init__(self, oracle: Worker, subject: Worker, settings: CheckSettings) -> None:
        self.oracle, self.subject, self.settings = oracle, subject, settings
        self.basics: dict[str, Finding] = {}  # by cause: failures that any op may run into
        self.deadline = math.inf  # by `time.monotonic`; the target is not waited for much longer

    def submit(self, cases: Sequence[Case]) -> None:
        self.oracle.submit(_requests(cases))
        self.subject.submit(_requests(cases))

    def verdicts(
        self, cases: Sequence[Case], known: Container[str]
    ) -> Iterator[tuple[Verdict, Observation]]:
        """For each submitted case, its verdict and what torch observed.

        A crash or a hang is confirmed by running its case alone. That is skipped if it would be
        slow and the cause is `known`. Soon after the deadline, the remaining cases are dropped.
        """
        answers = []
        for done in range(1, 1 + len(cases)):
            answers.append(self.oracle.answer(_ORACLE_SECONDS))
            if done % _READ_AHEAD_EVERY == 0:
                self.subject.read_ahead()
        for done, (case, expected) in enumerate(zip(cases, answers, strict=True), 1):
            if time.monotonic() > self.deadline + _GRACE_SECONDS:
                self.subject.abandon()
                return
            # A slow answer may only be a compilation, so a case gets its full time when alone.
            actual = self._answer(_patience(self.settings.timeout / 3, known))
            verdict = self._judge(case, expected, actual, known)
            death = verdict.difference if actual.is_fatal else None
            if death and (death.cause not in known or self._is_cheap_to_confirm(actual)):
                yield self._confirm(case, expected, death), expected
                self.subject.submit(_requests(cases[done:]))
            else:
                yield verdict, expected

    def examine(self, case: Case, known: Container[str] = ()) -> Difference | None:
        return self.verdict(case, known).difference

    def verdict(self, case: Case, known: Container[str] = ()) -> Verdict:
        """Run one case by itself."""
        is_alone = self.subject.is_fresh
        self.submit([case])
        expected = self.oracle.answer(_ORACLE_SECONDS)
        actual = self._answer(_patience(self.settings.timeout, known))
        if not is_alone and self._is_cheap_to_confirm(actual):
            actual = self._answer_again(case)
        return self._judge(case, expected, actual)

    def trace(self, case: Case) -> dict[str, Any]:
        """A case in which torch writes out of bounds may kill the worker that ran it before."""
        [observation] = self._rerun([case], "traced")
        if observation.is_fatal:
            [observation] = self._rerun([case], "traced")
        return observation.trace or {}

    def _answer(self, seconds: float) -> Observation:
        """The target's next one. A wait that the deadline cuts short is no time-out."""
        left = max(self.deadline - time.monotonic(), 0) + _GRACE_SECONDS
        actual = self.subject.answer(min(seconds, left))
        is_late = actual.failure and actual.failure.kind == TIMED_OUT
        return _CUT_OFF if is_late and left < seconds else actual

    def _answer_again(self, case: Case) -> Observation:
        self.subject.submit(_requests([case]))
        return self._answer(self.settings.timeout)

    def _is_cheap_to_confirm(self, actual: Observation) -> bool:
        """A case that spoils the heap may pass, and leave the crash to a later one."""
        return self.subject.forks and actual.failure is not None and actual.failure.kind == CRASHED

    def _rerun(self, cases: Sequence[Case], probe: str) -> list[Observation]:
        return self.oracle.run(_requests(cases, probe), _ORACLE_SECONDS)

    def _judge(
        self, case: Case, expected: Observation, actual: Observation, seen: Container[str] = ()
    ) -> Verdict:
        if actual.omission:
            note = Difference(f"not checked: {actual.omission}", "", "")
            return UNCHECKED._replace(notes=(note,))
        verdict = compare(case, expected, actual.completed_from(expected), self._rerun)
        if self.settings.strict and verdict.notes and not verdict.difference:
            verdict = verdict._replace(difference=verdict.notes[0], notes=())
        difference = verdict.difference
        is_gap = difference and difference.outcome in (Outcome.MISSING, Outcome.UNSUPPORTED_DTYPE)
        # A gap is one whatever torch's values are, and a seen error needs no second proof.
        if not difference or is_gap or (not difference.shows and difference.cause in seen):
            return verdict
        return UNCHECKED if self._reads_unwritten_memory(case, expected) else verdict

    def _reads_unwritten_memory(self, case: Case, expected: Observation) -> bool:
        """Whether torch's own answer is leftovers, which a second run may well find again."""
        if self._rerun([case], "plain") != [expected]:
            return True
        [filled] = self._rerun([case], "filled")
        values = expected.values.items()
        return any(_has_new_nan(value, filled.values.get(name)) for name, value in values)

    def _confirm(self, case: Case, expected: Observation, death: Difference) -> Verdict:
        actual = self._answer_again(case)
        verdict = self._judge(case, expected, actual)
        if actual.is_fatal or actual is _CUT_OFF:
            return verdict
        note = death._replace(cause=f"{death.cause} once, but not when the case ran alone")
        return verdict._replace(notes=(*verdict.notes, note))


@contextmanager
def open_session(target: Target, settings: CheckSettings) -> Iterator[Session]:
    """Start both workers without waiting for their imports. However it ends, they end too."""
    with ExitStack() as stack:
        oracle = stack.enter_context(closing(Worker(target.oracle)))
        subject = stack.enter_context(closing(Worker(target)))
        yield Session(oracle, subject, settings)
