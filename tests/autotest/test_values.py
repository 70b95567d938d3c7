"""Pointwise, ordering, creating and random ops, against faults and independent implementations."""

from pathlib import Path

import numpy as np
import pytest

from autotest.check import check_form
from autotest.comparison.distributions import distribution_differences
from autotest.session import Session, open_session
from autotest.settings import CheckSettings
from autotest.signatures.catalog import find_forms
from autotest.target import Target

TARGETS = Path(__file__).with_name("targets")


@pytest.fixture(scope="module")
def check():
    target = Target("other_values", env={"PYTHONPATH": str(TARGETS)})
    with open_session(target, CheckSettings()) as shared:

        def run(name, cases):
            session = Session(shared.oracle, shared.subject, CheckSettings(cases=cases))
            [form] = find_forms([f"torch.{name}"])
            return check_form(session, form)

        yield run


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("argsort", "result values"),
        ("bucketize", "result values"),
        ("logsumexp", "result values"),
        ("bitwise_right_shift", "result values"),
        ("hann_window", "result values"),
        ("signal.windows.gaussian", "result values"),
        ("special.i1", "result values"),
        ("randn_like", "distribution"),
        ("rand_like", "values of the next call"),
        ("randint", "range of values"),
        ("multinomial", "repeated values"),
        ("bernoulli", "distribution"),
    ],
)
def test_a_fault_is_found_and_its_script_fails_only_for_the_target(check, monkeypatch, name, cause):
    result = check(name, 120 if name == "argsort" else 50)

    finding = next(each for each in result.findings if each.cause == cause)
    monkeypatch.syspath_prepend(TARGETS)
    with pytest.raises(AssertionError):
        exec(finding.script, {})
    exec(finding.script.replace("import other_values as", "import torch as"), {})


@pytest.mark.parametrize(
    "name",
    ["sort", "linspace", "digamma", "special.bessel_j0", "special.airy_ai", "randn", "randperm",
     "poisson"],
)  # fmt: skip
def test_another_correct_implementation_conforms(check, name):
    result = check(name, 100)

    assert result.findings == ()
    assert result.compared > 50


def test_a_coarser_grid_is_the_same_distribution_but_a_wider_spread_is_not():
    fine, other = np.random.default_rng(0).random((2, 60_000))
    coarse = np.floor(other * 256) / 256

    assert not any(distribution_differences("", fine, coarse, "bfloat16", ""))
    assert any(distribution_differences("", fine, other * 1.01, "float32", ""))
