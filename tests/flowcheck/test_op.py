"""`flowcheck op` from end to end."""

import subprocess
import sys

import pytest
from click.testing import CliRunner

from autotest.results import Outcome
from flowcheck.cli import main
from reports.results import read_results

WRONG_FLOOR = """
import torch
from autotest import PRIVATE  # the user's own module, which has the name of one of ours

def __getattr__(name):
    return torch.trunc if name == "floor" else getattr(torch, name)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def op(arguments):
    return CliRunner().invoke(main, ["op", *arguments.split()])


def test_torch_conforms_and_the_narrowing_is_shown_and_stored(folder):
    result = op("mish --target torch --cases 40 --dtype float32 float16 --no-grad --json out.json")

    assert result.exit_code == 0, result.output
    assert "only float32, float16, no gradients" in result.stdout
    forms = read_results(folder / "out.json").conformance.forms
    assert [(form.form, form.cases, form.outcome, form.observed) for form in forms] == [
        ("nn.functional.mish", 40, Outcome.CONFORMS, ("result",)),
        ("nn.Mish", 40, Outcome.CONFORMS, ("result",)),
    ]


def test_a_difference_exits_1_with_a_script_that_runs_by_itself(folder):
    (folder / "mylib.py").write_text(WRONG_FLOOR)
    (folder / "autotest.py").write_text("PRIVATE = True")

    result = op("torch.floor --target mylib --cases 40 --json out.json")

    assert result.exit_code == 1, result.output
    finding = read_results(folder / "out.json").conformance.forms[0].findings[0]
    assert finding.script in result.stdout
    (folder / "script.py").write_text(finding.script)
    run = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True)
    assert run.returncode == 1
    assert run.stdout.startswith("torch:  -") and "\ntarget: -" in run.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("msih", "Did you mean mish"),
        ("mish --target no_such_library", "cannot import no_such_library: ModuleNotFoundError"),
        ("mish --python ./no-such-python", "no-such-python"),
        ("nn.Mish --target torch --dtype bool --cases 5", "nothing was compared for nn.Mish"),
    ],
)
def test_a_check_that_cannot_be_made_exits_2(arguments, message):
    result = op(arguments)

    assert result.exit_code == 2
    assert message in result.stderr
