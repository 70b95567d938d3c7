"""`flowcheck run`, `accept` and `replay` from end to end."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from click.testing import CliRunner

from autotest.selection import select_forms, shard_of
from flowcheck.cli import main
from reports.results import read_conformance

LIBRARY = """
import os, time, torch

def __getattr__(name):
    if name == "erf":
        raise AttributeError(name)
    return torch.trunc if name == "floor" else getattr(torch, name)

def sin(*args, **options):
    time.sleep(0.02)
    return torch.sin(*args, **options)

def sinh(*args, **options):
    os.abort()

def tan(*args, **options):
    open("stuck", "w").close()
    time.sleep(100)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "mylib.py").write_text(LIBRARY)
    (tmp_path / "flowcheck.toml").write_text("target.module = 'mylib'")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def flowcheck(arguments):
    return CliRunner().invoke(main, arguments.split())


def test_differences_fail_until_they_are_accepted_and_replay_tells_when_they_are_fixed(folder):
    first = flowcheck("run torch.floor torch.erf Tensor.abs --cases 30 --json out.json")
    assert first.exit_code == 1, first.output
    assert "1. torch.floor, differs: result values" in first.stdout
    assert "Missing (1): torch.erf" in first.stdout
    assert ["all", "3", "2", "1", "1", "1"] in [line.split() for line in first.stdout.splitlines()]

    assert "2 added" in flowcheck("accept out.json").stdout
    again = flowcheck("run torch.floor torch.erf --cases 30 --seed 1")
    assert again.exit_code == 0, again.output
    assert "0 new, 2 known" in again.stdout

    assert flowcheck("replay out.json").exit_code == 1
    fixed = flowcheck("replay flowcheck-known.toml --target torch")
    assert fixed.exit_code == 0 and "0 still fail, 2 pass" in fixed.stdout


def test_files_from_another_release_of_torch_still_open(folder):
    flowcheck("run torch.floor torch.erf --cases 30 --json out.json")
    results = folder / "out.json"
    results.write_text(results.read_text().replace('erf"', 'removed_since"'))

    assert "2 added" in flowcheck("accept out.json").stdout
    assert "2 kept" in flowcheck("accept out.json").stdout
    assert "0 new, 1 known" in flowcheck("run torch.floor --cases 30").stdout
    for name in ("out.json", "flowcheck-known.toml"):
        replayed = flowcheck(f"replay {name}")
        assert "this torch lacks them: torch.removed_since" in replayed.stderr
        assert "1 still fail" in replayed.stdout


def test_on_a_budget_a_slow_op_does_not_starve_the_next(folder):
    result = flowcheck("op torch.sin torch.cos --budget 2 --json out.json")

    assert result.exit_code == 0, result.output
    slow, fast = read_conformance(folder / "out.json").forms
    assert 0 < slow.cases < 150 and fast.cases >= slow.cases / 4


def test_a_budget_does_not_wait_for_a_hang_and_does_not_call_it_one(folder):
    flowcheck("op torch.cos torch.tan --budget 1 --json out.json")

    fast, stuck = read_conformance(folder / "out.json").forms
    assert fast.compared and stuck.outcome == "not checked"
    assert "outlasted the budget" in stuck.notes[0]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_an_accepted_crash_does_not_end_the_check_of_its_form(folder):
    flowcheck("op torch.sinh --cases 20 --json new.json")
    flowcheck("accept new.json")
    flowcheck("op torch.sinh --cases 20 --json known.json")

    [new], [known] = (read_conformance(folder / f"{n}.json").forms for n in ("new", "known"))
    assert new.cases < known.cases == 20


def test_shards_share_out_every_form_once():
    forms = select_forms(["linalg.*", "conv*", "add"])
    dealt = [form.name for index in (1, 2, 3) for form in shard_of(forms, index, 3)]

    assert sorted(dealt) == sorted(form.name for form in forms)
    assert {"linalg.svd", "nn.functional.conv2d", "Tensor.__radd__"} <= set(dealt)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run --shard 0/2", "from 1 to N"),
        ("run mish --shard 2/2", "is empty"),
        ("run zzz*", "matches 'zzz*'"),
        ("run mish --known none.toml", "cannot read none.toml"),
        ("accept mylib.py", "is not JSON"),
        ("replay flowcheck.toml", "not a flowcheck known-differences file"),
    ],
)
def test_bad_input_exits_2_with_the_cause(arguments, message):
    result = flowcheck(arguments)

    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize(("ending", "jobs"), [(signal.SIGINT, "1"), (signal.SIGTERM, "2")])
def test_an_interrupted_run_keeps_what_it_had_and_leaves_no_process(folder, ending, jobs):
    code = "import autotest.sweep as s, flowcheck.cli as c; s._CASES_WORTH_A_LANE = 1; c.main()"
    arguments = f"op torch.floor torch.tan --cases 20 --json out.json --jobs {jobs}".split()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = psutil.Popen([sys.executable, "-c", code, *arguments], process_group=0, **pipes)
    assert any("torch.floor" in line for line in command.stderr)
    while not (folder / "stuck").exists():
        time.sleep(0.05)
    processes = command.children(recursive=True)

    command.send_signal(ending)
    os.killpg(command.pid, ending)  # as `timeout` does
    output, _ = command.communicate(timeout=30)

    assert command.returncode == 1 and "Interrupted" in output
    results = read_conformance(folder / "out.json")
    assert results.interrupted and [form.cases for form in results.forms] == [20, 0]
    assert len(processes) >= 2 * int(jobs)
    _, left = psutil.wait_procs(processes, timeout=2)
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in left)
