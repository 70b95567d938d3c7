import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

WRITTEN = Path(__file__).with_name("written")
# With -P, as under the `pytest` script, the working folder is not on the path.
SPREAD = [sys.executable, "-P", "-m", "pytest", "-n", "2"]
AS_MODULE = [sys.executable, "-m", "pytest"]

MISTAKES = """
import sys
from flowcheck import *

@autotest()
def check_misnamed():
    return random_tensor().sin()

class Misnamed:
    @autotest()
    def test_method(self):
        return random_tensor().sin()

class TestPlain:
    class TestNested:
        @autotest(n=1)
        def test_collected(self):
            return random_tensor().sin()

@autotest()
def test_twice():
    return random_tensor().sin()

@autotest(n=1)
def test_twice():
    return random_tensor().cos()

@autotest()
def test_no_call():
    assert random_tensor().shape

@autotest()
def test_always_invalid():
    return random_tensor(1, 2) + random_tensor(1, 3)

def test_namesakes_are_the_users():
    assert not {"bench", "reports"} & sys.modules.keys()
    import autotest
    assert autotest.OWNER == "user"
"""
PLAIN = """
from flowcheck import flow

class TestPlain(flow.unittest.TestCase):
    def test_tanh(self):
        assert flow.tanh(flow.ones(1, dtype=flow.float32)).numpy() > 0
"""


def make_project(folder):
    shutil.copy(WRITTEN / "examples.py", folder / "test_examples.py")
    shutil.copy(WRITTEN / "faulty.py", folder)
    for namesake in ("autotest", "bench", "reports"):
        (folder / f"{namesake}.py").write_text("OWNER = 'user'")
    return folder


def run(folder, command, *options):
    """For each test, named `Class.test`, its outcome and its report."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTEST")}
    arguments = [*command, "--junitxml=report.xml", *options]
    subprocess.run(arguments, cwd=folder, env=environment, capture_output=True)
    results = {}
    for case in ElementTree.parse(folder / "report.xml").iter("testcase"):
        name = f"{case.get('classname').rpartition('.')[2]}.{case.get('name')}"
        results[name] = (case[0].tag, case[0].text) if len(case) else ("passed", "")
    return results


def outcomes(results, prefix):
    return {outcome for name, (outcome, _) in results.items() if name.startswith(prefix)}


@pytest.fixture(scope="module")
def on_reference_impl(tmp_path_factory):
    folder = make_project(tmp_path_factory.mktemp("sound"))
    return run(folder, SPREAD, "--flowcheck=nn.Mis*,torch.tanh", "--flowcheck-cases=20")


@pytest.fixture(scope="module")
def faulty_project(tmp_path_factory):
    folder = make_project(tmp_path_factory.mktemp("faulty"))
    (folder / "flowcheck.toml").write_text("[target]\nmodule = 'faulty'")
    (folder / "test_mistakes.py").write_text(MISTAKES)
    for command in ("op torch.abs --cases 2 --json found.json", "accept found.json"):
        subprocess.run([sys.executable, "-m", "flowcheck", *command.split()], cwd=folder)
    return folder


@pytest.fixture(scope="module")
def on_faulty(faulty_project):
    return run(
        faulty_project, AS_MODULE, "--flowcheck=torch.sigmoid,torch.abs", "--flowcheck-cases=2"
    )


def test_the_examples_pass_on_reference_impl(on_reference_impl):
    others = {
        name: result[0] for name, result in on_reference_impl.items() if result[0] != "passed"
    }
    assert others == {name: "skipped" for name in on_reference_impl if ".test_skipped" in name}
    assert {"flowcheck.nn.Mish", "flowcheck.torch.tanh"} <= on_reference_impl.keys()


def test_a_target_under_another_python_is_recorded_even_without_the_decorator(tmp_path):
    python = tmp_path / "python"
    python.write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    (make_project(tmp_path) / "test_plain.py").write_text(PLAIN)
    options = ["--flowcheck-target=faulty", f"--flowcheck-python={python}", "-k", "Plain or Dial"]

    results = run(tmp_path, AS_MODULE, *options)

    assert outcomes(results, "TestDialect.") == {"passed", "skipped"}
    assert "differs at test_plain.py:6" in results["TestPlain.test_tanh"][1]


def test_every_planted_fault_fails_its_test_alone(on_faulty):
    assert outcomes(on_faulty, "TestFaulted.") == {"failure"}
    assert outcomes(on_faulty, "TestSound.") == {"passed", "skipped"}


@pytest.mark.parametrize(
    ("test", "words"),
    [
        ("TestFaulted.test_values", r"differs at test_examples.py:\d+: result values"),
        ("TestFaulted.test_values", r"lib.tensor\(\[[\d.]+\], "),  # shrunk to one element
        ("TestFaulted.test_gradient", "gradient values"),
        ("TestFaulted.test_dtype", "result dtype"),
        ("TestFaulted.test_module_state", "state values"),
        ("TestFaulted.test_crash", "SIGABRT"),
        ("flowcheck.torch.sigmoid", "gradient values"),
        ("test_mistakes.test_no_call", "compared nothing.*makes no call"),
        ("test_mistakes.test_always_invalid", "compared nothing.*torch raises RuntimeError"),
    ],
)
def test_a_failure_names_its_cause(on_faulty, test, words):
    outcome, text = on_faulty[test]
    assert outcome == "failure"
    assert re.search(words, text)


def test_a_script_shows_the_fault_by_itself(on_faulty, faulty_project):
    script = on_faulty["TestFaulted.test_parameter_gradient"][1].partition("script:\n")[2]
    ran = subprocess.run([sys.executable, "-c", script], cwd=faulty_project, capture_output=True)
    assert ran.stdout.split() == [b"torch:", b"1.0", b"target:", b"2.0"]
    assert b"AssertionError" in ran.stderr


def test_uncollected_tests_are_errors(on_faulty):
    errors = {name for name, (outcome, _) in on_faulty.items() if outcome == "error"}
    names = {"check_misnamed", "Misnamed.test_method", "test_twice"}
    assert errors == {f"test_mistakes.{name}" for name in names}


def test_a_users_own_modules_stay_theirs(on_faulty):
    assert on_faulty["test_mistakes.test_namesakes_are_the_users"][0] == "passed"


def test_an_accepted_difference_is_an_expected_failure(on_faulty):
    assert on_faulty["flowcheck.torch.abs"][0] == "skipped"  # JUnit's word for it


def test_an_unknown_op_stops_the_run(tmp_path):
    [(outcome, text)] = run(tmp_path, AS_MODULE, "--flowcheck=mihs").values()
    assert (outcome, "Did you mean mish" in text) == ("error", True)


def test_an_unused_plugin_imports_nothing_heavy(tmp_path):
    heavy = {"autotest", "bench", "reports", "numpy", "pydantic", "torch"}
    test = f"import sys, flowcheck\ndef test():\n    assert not {heavy} & sys.modules.keys()"
    (tmp_path / "test_light.py").write_text(test)
    results = run(tmp_path, AS_MODULE, "--disable-plugin-autoload", "-p", "flowcheck")
    assert results == {"test_light.test": ("passed", "")}
