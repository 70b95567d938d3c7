"""Causes are told apart within a run, and an accepted one hides nothing but itself."""

from contextlib import closing
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pytest

from autotest.case import Case
from autotest.check import OpCheck
from autotest.conditions import without
from autotest.errors import CheckError
from autotest.known import accepted, read_known, write_known
from autotest.process import Worker
from autotest.results import Conditions, Conformance, Outcome
from autotest.session import Session
from autotest.settings import CheckSettings
from autotest.signatures.catalog import find_forms
from autotest.target import Target
from autotest.worker.arrays import pattern
from autotest.worker.program import Make
from flowcheck.config import Config

TARGETS = str(Path(__file__).with_name("targets"))


@pytest.fixture(scope="module")
def check():
    one, two = (
        Target("twofold", env={"PYTHONPATH": TARGETS, "SECOND_FAULTS": path})
        for path in ("", __file__)
    )
    with (
        closing(Worker(one.oracle)) as oracle,
        closing(Worker(one)) as first,
        closing(Worker(two)) as second,
    ):

        def run(names, known=(), seed=0, faults=1, cases=150):
            subject = {0: None, 1: first, 2: second}[faults] or Worker(one.oracle)
            session = Session(oracle, subject, CheckSettings(seed=seed, cases=cases))
            forms = OpCheck(find_forms(names.split()), known).advance(session).results()
            if not faults:
                subject.close()
            return Conformance("twofold", "", "", seed, False, (), tuple(forms))

        yield run


def own(run):
    return [cause.finding for cause in run.causes if not cause.finding.is_basic]


def through_a_file(entries, folder):
    write_known(entries, folder / "known.toml")
    return read_known(folder / "known.toml")


@pytest.mark.parametrize(
    ("name", "second"),
    [
        ("torch.sin", "layout"),
        ("torch.tanh", "infinite values"),
        ("torch.cumsum", "dim negative"),
        ("torch.neg", "float64"),
    ],
)
def test_an_entry_hides_its_cause_under_any_seed_but_not_a_second(check, tmp_path, name, second):
    known = through_a_file(accepted([], [check(name)], "why"), tmp_path)

    for seed in (1, 2):
        again = check(name, known, seed)
        assert again.causes and not again.differs

    new = [each for each in own(check(name, known, 1, faults=2)) if not each.is_known]
    assert any(second in " ".join(finding.needs) for finding in new)


def test_a_file_of_format_1_hides_what_it_hid_and_no_more(check):
    known = read_known(Path(__file__).with_name("stored") / "known-1.toml")

    for name in {each.form for each in known}:
        assert not check(name, known, seed=1).differs
        assert check(name, known, seed=1, faults=2).differs


def test_an_entry_covers_other_routes_to_its_oddity(check):
    entries = accepted([], [check("torch.sub")], "why")
    entry = next(each for each in entries if each.cause == "result dtype")
    narrow = {"other.mixed": ("True",), "dtype": ("float16",), "other.dtype": ("float64",)}
    known = [replace(entry, conditions=Conditions(narrow))]

    def new(faults):
        found = own(check("torch.sub", known, 1, faults, cases=400))
        return [each for each in found if each.cause == entry.cause and not each.is_known]

    assert new(faults=1) == []
    assert [each.conditions.choices["dtype"] for each in new(faults=2)] == [("int8",)]


def test_gaps_in_out_are_one_oddity_even_if_out_is_the_input(check):
    entries = accepted([], [check("torch.exp", cases=600)], "why")
    entry = next(each for each in entries if each.cause == "written argument values")
    through_input = {"layout": ("gapped",), "out.given": ("True",), "out": ("input",)}
    known = [replace(entry, conditions=Conditions(through_input))]

    found = own(check("torch.exp", known, 1, cases=600))
    [finding] = [each for each in found if each.cause == entry.cause]

    assert finding.is_known and finding.occurrences > 1
    assert finding.conditions == Conditions(through_input)


def test_a_missing_check_of_dtypes_is_one_cause_however_torch_words_it(check):
    first = check("torch.matmul", cases=600)
    [cause] = [each for each in first.causes if not each.finding.is_basic]
    known = accepted([], [first], "why")

    assert cause.finding.occurrences > 3
    assert not check("torch.matmul", known, 1, cases=600).differs
    assert check("torch.matmul", known, 1, faults=2, cases=600).differs


def test_an_entry_for_a_gradient_covers_its_second_gradient_but_not_the_reverse(check):
    found = accepted([], [check("torch.sinh", cases=30)], "why")
    first, second = sorted(
        (each for each in found if "gradient" in each.cause), key=lambda e: e.cause
    )

    def new(entry):
        run = check("torch.sinh", [replace(entry, conditions=Conditions())], cases=30)
        return [each.cause for each in own(run) if not each.is_known]

    assert new(first) == []
    assert new(second) == ["gradient values"]


def test_a_layout_that_only_brings_sizes_is_no_condition(check):
    findings = [each for seed in range(3) for each in own(check("torch.cos", seed=seed))]

    assert findings and not any("layout" in each.conditions.choices for each in findings)


def test_a_kind_of_value_is_taken_out_of_complex_numbers_too():
    make = Make("input", "complex64", (1,), np.array([complex(np.nan, 2)], np.complex64).tobytes())

    [cleaned] = without(Case((make,)), ["NaN"]).tensors()

    assert cleaned.dtype == "complex64" and pattern(cleaned).tolist() == [0.75 + 2j]


def test_a_rare_cause_covers_the_other_forms_of_its_op(check):
    run = check("torch.relu torch.relu_")
    seen, other = run.forms
    [finding] = [each for each in seen.findings if not each.is_basic]

    def forms(occurrences):
        rare = replace(finding, conditions=Conditions(), occurrences=occurrences)
        results = replace(seen, findings=(rare,)), replace(other, findings=())
        return accepted([], [replace(run, forms=results)], "why")[0].forms

    assert forms(2) == ("torch.relu", "torch.relu_")
    assert forms(100) == ("torch.relu",)


def test_a_frequent_cause_does_not_mask_a_rare_one(check):
    frequent, rare = sorted(own(check("torch.sin", faults=2)), key=lambda f: -f.occurrences)

    assert frequent.needs == ("negative values",)
    assert rare.conditions.values == () and "layout" in rare.conditions.choices


def test_one_fault_in_several_forms_or_dtypes_is_one_finding(check):
    [cause] = [c for c in check("torch.relu torch.relu_").causes if not c.finding.is_basic]
    [refusal] = own(check("torch.neg"))

    assert set(cause.counts) == {"torch.relu", "torch.relu_"}
    assert refusal.conditions.choices == {"some dtype": ("float16", "int8", "bool")}
    assert refusal.needs in (("dtype float16 or int8",), ("dtype int8 or float16",))


def test_a_dtype_that_is_lacking_altogether_is_one_finding_for_all_ops(check):
    first, second = check("torch.abs"), check("torch.floor")
    known = accepted([], [first, second], "why")

    assert [(each.cause, each.forms) for each in known] == [("lacks int16", ("*",))]
    assert first.forms[0].outcome is Outcome.BLOCKED
    assert not check("torch.ceil", known).differs


def test_a_missing_form_costs_one_case(check):
    [form] = check("torch.erf").forms

    assert (form.outcome, form.cases, form.compared) == (Outcome.MISSING, 1, 0)


def test_accepting_again_keeps_reasons_and_drops_what_is_fixed(check):
    known = [replace(each, reason="mine") for each in accepted([], [check("torch.tanh")], "why")]

    more = accepted(known, [check("torch.tanh", known, faults=2)], "later")
    fixed = check("torch.tanh", more, faults=0, cases=1)

    assert [each.reason for each in more] == ["mine"] * len(known) + ["later"]
    assert set(fixed.forms[0].fixed) == {each.id for each in more}
    assert accepted(more, [fixed], "why") == []


def test_an_entry_may_hold_against_some_releases_of_torch_only(check, tmp_path):
    run = replace(check("torch.erf"), torch_version="2.14.1+cu130")
    entries = [replace(each, torch_versions=("2.1",)) for each in accepted([], [run], "why")]
    installed = [replace(each, torch_versions=(version("torch")[:4],)) for each in entries]

    assert through_a_file(entries, tmp_path) == entries != []
    assert Config().known_differences(tmp_path / "known.toml") == []
    assert through_a_file(installed, tmp_path) == Config().known_differences(
        tmp_path / "known.toml"
    )
    assert {each.torch_versions for each in accepted(entries, [run], "why")} == {("2.1", "2.14")}


def test_a_file_with_a_mark_and_crlf_reads_the_same(check, tmp_path):
    known = through_a_file(accepted([], [check("torch.erf")], 'a "reason"\n'), tmp_path)
    path = tmp_path / "known.toml"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))

    assert read_known(path) == known


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no valid format_version"),
        ("format_version = 2", "upgrade flowcheck"),
        ("format_version = 1\n[[difference]]\nid = 'a'", "difference.0.reason"),
        ("format_version = 1\n[[difference]]\nReasons = 'a'", r"known\.toml: .* is 'reason'"),
        ("format_version = ", "not valid TOML"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, text, message):
    (tmp_path / "known.toml").write_text(text)

    with pytest.raises(CheckError, match=message):
        read_known(tmp_path / "known.toml")
