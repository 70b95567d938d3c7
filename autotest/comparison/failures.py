"""What it means when a program stops early, on torch or on the target."""

import re

from autotest.case import Case
from autotest.comparison.verdict import Difference
from autotest.results import Outcome
from autotest.worker.dtypes import DTYPES
from autotest.worker.observation import CRASHED, MISSING, TIMED_OUT, UNMAPPED, Failure
from autotest.worker.program import Call, Make

_GAP = re.compile(
    r"not implemented|INTERNAL ASSERT|primitive|^(?=.*support)(?=.*(complex|half|bfloat|cuda|cpu))",
    re.IGNORECASE | re.DOTALL,
)
_FAILED_VIEW = re.compile(r"view size is not compatible|cannot reshape tensor of 0 elements")
_RESHAPING = re.compile(r"view|reshape|flatten", re.IGNORECASE)
_DTYPE_REFUSAL = re.compile(
    r"^(?=.*(support|implemented|kernel))(?=.*(dtype|data.?type|half|float|int\d|bool|complex))",
    re.IGNORECASE | re.DOTALL,
)
_PARTICULARS = re.compile(
    r"\x1b\[[\d;]*m|[(\[].*?[)\]]|'\w*'|-?\b\d[\d.]*"
    r"|\b(complex)?(b?float|double|half|long|u?int|short|char|byte|bool|complex)\d*\b",
    re.IGNORECASE,
)
_FATAL = {CRASHED: Outcome.CRASHED, TIMED_OUT: Outcome.TIMED_OUT}


def is_refusal(case: Case, failure: Failure) -> bool:
    """Whether torch rejects the call itself, rather than lacking a kernel for it or dying."""
    if failure.kind in (CRASHED, TIMED_OUT, MISSING, UNMAPPED, "NotImplementedError"):
        return False
    if failure.step >= len(case.steps) or not isinstance(case.steps[failure.step], Call):
        return False
    if failure.kind in ("TypeError", "AttributeError") and not case.rules.invalid:
        return False  # torch's stubs promise a few spellings that its parser does not take
    out = case.step("out")
    if isinstance(out, Make) and not out.dtype and failure.step > case.steps.index(out):
        return False  # the same call has just worked, and `out` has the dtype of its result
    return not _GAP.search(failure.message)


def is_slip(case: Case, refusal: Failure) -> bool:
    """Whether torch has only tripped over a step of its own, so that a target may also answer."""
    if "MKL FFT error" in refusal.message:
        return any(0 in make.shape for make in case.tensors() if not make.like)
    is_failed_view = _FAILED_VIEW.search(refusal.message) is not None
    return is_failed_view and not _RESHAPING.search(_callee(case, refusal))


def _callee(case: Case, refusal: Failure) -> str:
    """What was called, or for a module its class."""
    call = case.steps[refusal.step]
    assert isinstance(call, Call)
    module = case.step(call.args[0].name) if call.callee == "call" else None
    return module.callee if isinstance(module, Call) else call.callee


def is_stale_gradient(failure: Failure) -> bool:
    """Whether backward found that a saved tensor had been overwritten."""
    return "modified by an inplace operation" in failure.message


def describe(failure: Failure) -> str:
    first_line = failure.message.partition("\n")[0]
    return first_line if failure.kind in _FATAL else f"{failure.kind}: {first_line}"


def _gist(failure: Failure) -> str:
    """The start of a message, without the sizes, values and dtypes of one particular case."""
    return " ".join(_PARTICULARS.sub("", failure.message).split()[:8])


def _variable(case: Case, failure: Failure) -> str:
    return case.steps[failure.step].name if failure.step < len(case.steps) else ""


def accepted(case: Case, refusal: Failure) -> Difference:
    """The target went on where torch raised."""
    cause = f"accepts an invalid call ({_gist(refusal)})"
    return Difference(cause, describe(refusal), "no error", _variable(case, refusal))


def stopped(case: Case, failure: Failure, expected: str = "no error") -> Difference:
    """The target stopped where torch did not, or in a way that is never right."""
    if failure.kind in _FATAL:
        return Difference(failure.kind, expected, failure.message, outcome=_FATAL[failure.kind])
    variable = _variable(case, failure)
    step = case.step(variable)
    if failure.kind == MISSING:
        name = failure.message
        outcome = Outcome.UNSUPPORTED_DTYPE if name in DTYPES else Outcome.MISSING
        return Difference(f"lacks {name}", expected, f"no {name}", variable, outcome=outcome)
    outcome = Outcome.DIFFERS
    if _DTYPE_REFUSAL.search(failure.message):
        outcome = Outcome.UNSUPPORTED_DTYPE
    elif step is None or isinstance(step, Make):
        outcome = Outcome.BLOCKED  # by making or reading a tensor
    cause = f"raises {failure.kind} ({_gist(failure)})"
    return Difference(cause, expected, describe(failure), variable, outcome=outcome)
