"""Runs stored cases again, and reports them as a check would."""

import math
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from autotest.case import Case
from autotest.findings import classified, make_finding
from autotest.results import Conformance, Finding, FormResult
from autotest.session import Session
from autotest.signatures.catalog import find_forms
from autotest.sweep import Progress, open_results


class Saved(NamedTuple):
    id: str
    form: str
    case: Case


class _Replayed(NamedTuple):
    saved: Saved
    finding: Finding | None  # how it fails now
    was_checked: bool


def _replay(session: Session, saved: Saved) -> _Replayed:
    [form] = find_forms([saved.form])
    verdict = classified(form, saved.case, session.verdict(saved.case))
    finding = None
    if verdict.difference:
        finding = replace(make_finding(session, form, saved.case, verdict.difference), id=saved.id)
    return _Replayed(saved, finding, verdict.status != "unchecked")


def _by_form(replayed: Sequence[_Replayed]) -> tuple[FormResult, ...]:
    """The outcomes, form by form, as a results file holds them."""
    by_form = defaultdict(list)
    for each in replayed:
        by_form[each.saved.form].append(each)
    return tuple(
        FormResult(
            form=form,
            cases=len(group),
            compared=sum(each.was_checked for each in group),
            refused=0,
            overloads=(),
            observed=(),
            worst_error=0.0,
            findings=tuple(each.finding for each in group if each.finding),
            notes=(),
            seconds=0.0,
            fixed=tuple(each.saved.id for each in group if each.was_checked and not each.finding),
        )
        for form, group in by_form.items()
    )


def replay_all(session: Session, cases: Sequence[Saved], progress: Progress) -> Conformance:
    """Cases for which the budget leaves no time count as not checked."""
    _, results = open_results(find_forms(saved.form for saved in cases), session)
    deadline = time.monotonic() + (session.settings.budget or math.inf)
    replayed = []
    for done, saved in enumerate(cases):
        progress(saved.form, done / len(cases))
        is_late = time.monotonic() > deadline
        replayed.append(_Replayed(saved, None, False) if is_late else _replay(session, saved))
    return replace(results, forms=_by_form(replayed))
