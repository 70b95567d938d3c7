"""Turns the first case that shows a cause into a finding: shrunk, described, with its script."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from autotest.case import Case, to_json
from autotest.choices import Choices
from autotest.comparison.verdict import Difference
from autotest.generation.cases import Drawn, draw_case
from autotest.results import Finding, Outcome
from autotest.script import render_script
from autotest.session import Session
from autotest.shrinking import Shrinker
from autotest.signatures.forms import Form


def _summary(case: Case, difference: Difference, trace: Mapping[str, Any]) -> str:
    """The cause, with what it applies to."""
    name, _, position = difference.subject.partition("[")
    if case.is_gradient(name) and position and name in trace:
        _, inputs, _ = trace[name]
        return f"{difference.cause}, for {inputs[int(position.rstrip(']'))]}"
    return f"{difference.cause}, in {difference.subject}" if position else difference.cause


def _needs(drawn: Drawn) -> tuple[str, ...]:
    unusual = drawn.choices.unusual.items()
    needs = [label if value is True else f"{label} {value}" for label, value in unusual]
    return tuple(drawn.case.rules.invalid or need if need == "invalid" else need for need in needs)


def _outcome(form: Form, difference: Difference) -> Outcome:
    """A missing name other than the form's own only blocks the check of the form."""
    if difference.outcome is Outcome.MISSING and difference.cause != f"lacks {form.path}":
        return Outcome.BLOCKED
    return difference.outcome


def make_finding(
    session: Session, form: Form, drawn: Drawn, difference: Difference, count: int, seconds: float
) -> Finding:
    """Shrink for about so many seconds. `count` is how many cases showed this cause."""
    examine = partial(session.examine, known={difference.cause})
    shrinker = Shrinker(drawn.case, difference, examine, seconds)
    drawn = shrinker.lower_choices(
        drawn, lambda record: draw_case(form, Choices(record), session.settings)
    )
    shrinker.simplify_steps()
    case = shrinker.case
    if difference.outcome is not Outcome.TIMED_OUT:  # shrinking waits less than was confirmed
        difference = shrinker.difference
    trace = session.trace(case)
    return Finding(
        outcome=_outcome(form, difference),
        cause=difference.cause,
        summary=_summary(case, difference, trace),
        expected=difference.expected,
        actual=difference.actual,
        needs=_needs(drawn),
        occurrences=count,
        script=render_script(case, difference, trace, session.subject.target),
        case=to_json(case),
    )
