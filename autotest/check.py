"""Checks forms: draws their cases, has them judged, and shrinks what differs."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from autotest.findings import make_finding
from autotest.generation.cases import Drawn, cases_of, default_count
from autotest.generation.draw import NoRule
from autotest.results import Conformance, FormResult
from autotest.session import Session
from autotest.signatures.forms import Form
from autotest.tally import Tally

Progress = Callable[[str, float], None]  # what is being done, and the share that is done

_BATCH = 64
_FIRST_BATCH_ON_A_BUDGET = 2
_SHRINK_SECONDS = 12.0  # for each form


def _batches(session: Session, tally: Tally) -> Iterator[list[Drawn]]:
    form, settings = tally.form, session.settings
    if not form.overloads:
        tally.remarks.append("torch states no signature for it")
        return
    cases = islice(cases_of(form, settings), settings.cases or default_count(form))
    size = _FIRST_BATCH_ON_A_BUDGET if settings.budget else _BATCH
    try:
        while batch := list(islice(cases, size)):
            yield batch
            size = min(2 * size, _BATCH)
    except NoRule as error:
        tally.remarks.append(f"no values are known for its parameter {error}")


def _run_cases(session: Session, tally: Tally, deadline: float) -> None:
    batches = _batches(session, tally)
    following = next(batches, [])
    while batch := following:
        cases = [drawn.case for drawn in batch]
        session.submit(cases)
        following = next(batches, [])
        for drawn, (verdict, expected) in zip(
            batch, session.verdicts(cases, tally.first), strict=False
        ):
            tally.add(drawn, verdict, expected)
            if tally.has_seen_enough and session.subject.is_idle:
                tally.remarks.append(f"stopped after {tally.cases} cases")
                return
        if following and time.monotonic() > deadline:
            tally.remarks.append(f"the budget ended after {tally.cases} cases")
            return


def check_form(session: Session, form: Form, seconds: float = math.inf) -> FormResult:
    """Check one form, and draw no more cases once `seconds` have passed."""
    start, tally = time.monotonic(), Tally(form)
    _run_cases(session, tally, start + seconds)
    findings = []
    for cause, (drawn, difference) in tally.first.items():
        share = min(_SHRINK_SECONDS, seconds) / len(tally.first)
        count = tally.occurrences[cause]
        findings.append(make_finding(session, form, drawn, difference, count, share))
    return tally.result(findings, time.monotonic() - start)


def check_forms(session: Session, forms: Sequence[Form], progress: Progress) -> Conformance:
    """Check the forms in turn. Each gets an equal share of what is left of the budget."""
    settings, target = session.settings, session.subject.target
    progress(f"importing torch and {target.module}", 0)
    target_version, torch_version = session.subject.version(), session.oracle.version()
    deadline = time.monotonic() + (settings.budget or math.inf)
    results = []
    for done, form in enumerate(forms):
        progress(form.name, done / len(forms))
        share = (deadline - time.monotonic()) / (len(forms) - done)
        results.append(check_form(session, form, share))
    return Conformance(
        target=target.label,
        target_version=target_version,
        torch_version=torch_version,
        seed=settings.seed,
        strict=settings.strict,
        narrowing=settings.narrowing,
        forms=tuple(results),
    )
