"""Turns a failing case into a finding: classified, described, with its script."""

import hashlib
import re
from collections.abc import Mapping
from typing import Any

from autotest.case import Case, to_json
from autotest.comparison.verdict import Difference, Verdict
from autotest.reproduction import write_script
from autotest.results import Finding, Outcome
from autotest.session import Session
from autotest.signatures.forms import Form, op_key
from autotest.worker.program import Make

# torch words this complaint anew in each kernel, and for each dtype.
_DTYPES_DISAGREE = re.compile(
    r"same (scalar |d)?type|type.* be the same|expected scalar type|Found dtype|out .*have dtype"
)
_OF_OUT = re.compile(r"\b(out|result|Found dtype)\b")


def summary(case: Case, difference: Difference, trace: Mapping[str, Any]) -> str:
    """The cause, with what it applies to."""
    name, _, position = difference.subject.partition("[")
    if case.is_gradient(name) and position and name in trace:
        _, inputs, _ = trace[name]
        return f"{difference.cause}, for {inputs[int(position.rstrip(']'))]}"
    return f"{difference.cause}, in {difference.subject}" if position else difference.cause


def classified(form: Form, case: Case, verdict: Verdict) -> Verdict:
    """The verdict, with a failure around the form told apart from one of the form itself."""
    difference = verdict.difference
    if difference is None:
        return verdict
    step = case.step(difference.subject)
    if difference.outcome is Outcome.MISSING and difference.cause != f"lacks {form.path}":
        difference = difference._replace(outcome=Outcome.BLOCKED)
    elif difference.outcome is Outcome.UNSUPPORTED_DTYPE and isinstance(step, Make) and step.dtype:
        difference = difference._replace(cause=f"lacks {step.dtype}")
    return verdict._replace(difference=difference)


def is_basic(difference: Difference) -> bool:
    """Whether any op would fail in this way, since the target lacks a dtype or a basic op."""
    if difference.outcome is Outcome.UNSUPPORTED_DTYPE:
        return difference.cause.startswith("lacks ")
    return difference.outcome is Outcome.BLOCKED


def is_named(cause: str) -> bool:
    """Whether the cause quotes an error message, which tells it from other faults of the op."""
    return cause.startswith(("raises", "accepts"))


def symptom(cause: str, expected: str) -> str:
    """The cause, in words that stay the same whichever dtypes torch's refusal is about.

    >>> symptom("accepts an invalid call (dot)", "RuntimeError: dot needs the same dtype")
    'accepts another dtype for an operand'
    >>> symptom("accepts an invalid call (type int8_t)", "RuntimeError: type int8_t is too small")
    'RuntimeError: type is too small'
    """
    if not cause.startswith("accepts"):
        return cause
    if _DTYPES_DISAGREE.search(expected):
        return f"accepts another dtype for {'out' if _OF_OUT.search(expected) else 'an operand'}"
    return re.sub(r"\btype \S+", "type", expected)


def _identifier(form: Form, case: Case, difference: Difference) -> str:
    op, facts = op_key(form.path), repr((difference.cause, case))
    if is_basic(difference):
        op, facts = "basic", difference.cause
    return f"{op}-{hashlib.sha256(facts.encode()).hexdigest()[:8]}"


def make_finding(session: Session, form: Form, case: Case, difference: Difference) -> Finding:
    """A finding that has no conditions yet."""
    trace = session.trace(case)
    return Finding(
        outcome=difference.outcome,
        cause=difference.cause,
        summary=summary(case, difference, trace),
        expected=difference.expected,
        actual=difference.actual,
        needs=(),
        occurrences=1,
        script=write_script(session, case, difference, trace),
        case=to_json(case),
        id=_identifier(form, case, difference),
        form=form.name,
        is_basic=is_basic(difference),
    )
