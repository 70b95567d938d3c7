"""The verdict on one case."""

import numpy as np

from autotest.case import Case
from autotest.comparison import failures
from autotest.comparison.answers import Answers
from autotest.comparison.numbers import Rerun
from autotest.comparison.verdict import UNCHECKED, Difference, Verdict
from autotest.worker.observation import MISSING, Failure, Observation
from autotest.worker.program import Call, Make

_IDENTICAL = Verdict("compared")


def compare(case: Case, expected: Observation, actual: Observation, rerun: Rerun) -> Verdict:
    """Judge the target's observation by torch's. `rerun` is called for near misses only."""
    failure = expected.failure
    if failure and failures.is_refusal(case, failure):
        return _compare_refusal(case, failure, actual)
    if case.rules.invalid:
        return UNCHECKED  # torch missed the mistake, so its answer may be anything
    if failure is None and expected == actual:
        return _IDENTICAL
    if failure and failures.is_stale_gradient(failure) and not actual.failure:
        # A library that saves other tensors need not raise, but then its gradient must be right.
        [expected] = rerun([case], "saving_copies")
    return _compare_answers(case, expected, actual, rerun)


def _compare_answers(
    case: Case, expected: Observation, actual: Observation, rerun: Rerun
) -> Verdict:
    """Compare as far as torch got."""
    if expected.failure and (actual.is_fatal or not _has_result(case, expected)):
        return UNCHECKED
    if any(getattr(value, "dtype", "") == "complex32" for value in expected.values.values()):
        return UNCHECKED  # an experiment of torch's, which other libraries need not follow
    answers = Answers(case, expected, actual, rerun)
    with np.errstate(all="ignore"):
        difference = next(answers.differences(), None)
    reached = expected.failure.step if expected.failure else len(case.steps) + 1
    if not difference and actual.failure and actual.failure.step < reached:
        difference = failures.stopped(case, actual.failure)
    return Verdict("compared", difference, tuple(answers.notes), answers.error)


def _has_result(case: Case, observation: Observation) -> bool:
    calls = (step for step in case.steps if isinstance(step, Call))
    return any(call.watch == "result" and call.name in observation.values for call in calls)


def _compare_refusal(case: Case, refusal: Failure, actual: Observation) -> Verdict:
    failure = actual.failure
    if not actual.is_fatal and failures.is_slip(case, refusal):
        return UNCHECKED
    if failure is None:
        return Verdict("refused", failures.accepted(case, refusal))
    if actual.is_fatal or failure.kind == MISSING:
        return Verdict("refused", failures.stopped(case, failure, failures.describe(refusal)))
    first, last = sorted((failure.step, refusal.step))
    between = case.steps[first:last]
    if between and isinstance(between[0], Make):
        return UNCHECKED  # the target never got to the call
    # A module may refuse when it is made or when it is called, but no result may come in between.
    if any(not isinstance(step, Make) and step.watch == "result" for step in between):
        early = failure.step < refusal.step
        difference = failures.stopped(case, failure) if early else failures.accepted(case, refusal)
        return Verdict("refused", difference)
    if failure.kind == refusal.kind:
        return Verdict("refused")
    variable = case.steps[min(last, len(case.steps) - 1)].name
    note = Difference("another exception class", refusal.kind, failure.kind, variable)
    return Verdict("refused", notes=(note,))
