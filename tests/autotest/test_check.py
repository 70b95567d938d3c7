"""The whole engine, against a torch look-alike with faults and harmless variants."""

import dataclasses
from pathlib import Path

import pytest

from autotest.case import from_json
from autotest.check import OpCheck
from autotest.results import Outcome
from autotest.session import Session, open_session
from autotest.settings import CheckSettings
from autotest.signatures.catalog import find_forms
from autotest.target import Target

TARGETS = Path(__file__).with_name("targets")


@pytest.fixture(scope="module")
def check():
    target = Target("lookalike", env={"PYTHONPATH": str(TARGETS)})
    with open_session(target, CheckSettings()) as shared:

        def run(name, shrink_seconds=float("inf"), **settings):
            session = Session(shared.oracle, shared.subject, CheckSettings(**settings))
            [form] = find_forms([name])
            [result] = OpCheck([form]).advance(session, shrink_seconds=shrink_seconds).results()
            return result

        run.session = shared
        yield run


def run_script(script, monkeypatch, module="lookalike"):
    monkeypatch.syspath_prepend(TARGETS)
    exec(script.replace("import lookalike as", f"import {module} as"), {})


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("torch.expm1", "result values"),
        ("torch.ceil", "result sign of zero"),
        ("torch.mean", "result values"),
        ("torch.cos", "result values"),
        ("torch.atan", "gradient values"),
        ("torch.flip", "aliasing"),
        ("torch.sqrt", "changed argument"),
        ("torch.unsqueeze", "accepts an invalid call"),
        ("torch.gather", "result values"),
        ("nn.functional.dropout", "scale of kept values"),
        ("nn.functional.dropout3d", "shape of the mask"),
        ("nn.BatchNorm1d", "state values"),
    ],
)
def test_a_fault_is_found_and_its_script_fails_only_for_the_target(check, monkeypatch, name, cause):
    result = check(name, **({"cases": 150} if name.startswith("nn.") else {}))

    assert result.outcome is Outcome.DIFFERS
    finding = next(each for each in result.findings if each.cause.startswith(cause))
    with pytest.raises(AssertionError):
        run_script(finding.script, monkeypatch)
    run_script(finding.script, monkeypatch, module="torch")


@pytest.mark.parametrize(
    "name",
    ["torch.sum", "torch.tanh", "F.softmax", "F.max_pool2d", "F.dropout1d", "torch.transpose"],
)
def test_another_correct_implementation_conforms(check, name):
    result = check(name, cases=500)

    assert result.findings == ()
    assert result.compared > 300


def test_a_finding_is_shrunk_and_its_stored_case_fails_again(check):
    finding = check("torch.ceil", cases=200).findings[0]

    case = from_json(finding.case)
    assert [tensor.shape for tensor in case.tensors()] == [(1,)]
    assert (finding.expected, finding.actual) == ("[-0.0]", "[0.0]")
    assert check.session.examine(case).cause == finding.cause


def test_another_exception_class_is_a_note_unless_strict(check):
    lenient, strict = (check("torch.transpose", cases=100, strict=flag) for flag in (False, True))

    assert lenient.notes == ("another exception class: torch IndexError, target ValueError",)
    assert [finding.cause for finding in strict.findings] == ["another exception class"]


def test_missing_ops_and_dtypes_have_outcomes_of_their_own(check):
    assert check("torch.erf").outcome is Outcome.MISSING
    assert check("torch.sign").outcome is Outcome.UNSUPPORTED_DTYPE


def test_narrowing_leaves_a_fault_out(check):
    assert check("torch.sign", cases=200, dtypes=("float32", "int64")).outcome is Outcome.CONFORMS
    assert check("torch.atan", cases=200, gradients=False).outcome is Outcome.CONFORMS
    assert check("torch.cos", cases=200, contiguous=True).outcome is Outcome.CONFORMS


def test_a_crash_is_blamed_on_one_case_and_the_check_goes_on(check):
    result = check("torch.argwhere", shrink_seconds=0, cases=64)

    [finding] = result.findings
    assert (finding.outcome, finding.actual) == (
        Outcome.CRASHED,
        "the process exited with status 3",
    )
    assert result.cases == 64


def test_a_hang_is_ended_and_the_worker_replaced(check):
    result = check("torch.diag", shrink_seconds=0, cases=1, dtypes=("bool",), timeout=0.6)

    assert result.outcome is Outcome.TIMED_OUT
    assert check("torch.abs", cases=10).outcome is Outcome.CONFORMS


def test_the_same_seed_gives_the_same_result(check):
    first, again, other = (check("torch.ceil", cases=100, seed=seed) for seed in (1, 1, 2))

    assert dataclasses.replace(first, seconds=0) == dataclasses.replace(again, seconds=0)
    assert first.compared != other.compared or first.findings != other.findings
