"""The hints for shapes, indexing and linear algebra find faults, and pass other valid answers."""

from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from autotest.check import check_form
from autotest.generation.cases import cases_of, default_count
from autotest.results import Outcome
from autotest.session import open_session
from autotest.settings import CheckSettings
from autotest.signatures.catalog import find_forms
from autotest.target import Target
from autotest.worker.arrays import shown

TARGETS = Path(__file__).with_name("targets")


@pytest.fixture(scope="module")
def check():
    target = Target("other_algebra", env={"PYTHONPATH": str(TARGETS)})
    with open_session(target, CheckSettings(cases=200)) as session:
        yield lambda name: check_form(session, find_forms([name])[0])


def default_cases(name, **settings):
    [form] = find_forms([name])
    return islice(cases_of(form, CheckSettings(**settings)), default_count(form))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("torch.roll", "result values"),
        ("torch.narrow_copy", "aliasing"),
        ("torch.index_add", "result values"),
        ("torch.scatter_reduce", "result values"),
        ("torch.index_select", "accepts an invalid call"),
        ("torch.addmm", "result values"),
        ("linalg.eigvalsh", "result values"),
        ("linalg.qr", "result values"),
        ("linalg.eig", "gradient values"),
        ("fft.irfft", "result values"),
    ],
)
def test_a_fault_is_found(check, name, cause):
    assert any(finding.cause.startswith(cause) for finding in check(name).findings)


@pytest.mark.parametrize("name", ["linalg.svd", "linalg.eigvals", "linalg.inv", "fft.fft"])
def test_another_valid_answer_conforms(check, name):
    result = check(name)

    assert result.outcome is Outcome.CONFORMS, result.findings
    assert result.compared > 120
    assert {"gradient", "out="} <= set(result.observed)


def test_a_plain_write_never_names_one_place_twice():
    indices = [
        shown(drawn.case.step("index")).ravel()
        for drawn in default_cases("torch.index_copy")
        if not drawn.case.rules.invalid
    ]

    assert max(map(len, indices)) > 1000
    assert all(len(np.unique(index)) == len(index) for index in indices)


def test_each_kind_of_mistake_comes_up_several_times():
    mistakes = [drawn.case.rules.invalid for drawn in default_cases("torch.permute")]

    for words in ("a repeated item", "a dim repeated from the other end", "an item too few"):
        assert mistakes.count(f"dims with {words}") >= 3


@pytest.mark.parametrize(
    ("name", "strict", "expected"),
    [
        ("torch.concatenate", False, {"dim", "axis"}),
        ("torch.cat", False, {"dim"}),
        ("torch.cat", True, {"dim", "axis"}),
    ],
)
def test_numpys_keywords_are_owed_only_where_documented_or_when_strict(name, strict, expected):
    calls = (drawn.case.step("y") for drawn in default_cases(name, strict=strict))
    keywords = {keyword for call in calls for keyword, _ in call.kwargs}

    assert keywords - {"tensors", "out"} == expected
