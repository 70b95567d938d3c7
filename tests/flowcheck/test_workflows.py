"""This project's workflows, those that `init` writes, and the scripts of their action."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
import sample_results as sample
import yaml

from flowcheck import scaffold
from flowcheck.config import load_config
from reports.results import write_results

ROOT = Path(__file__).parents[2]
ACTION = ROOT / ".github/actions/flowcheck"
OWN_CONFIG = ".github/flowcheck.toml"


@pytest.fixture
def script(tmp_path):
    """Runs one of the action's scripts, with shell scripts in place of the programs given."""

    def run(name, stand_ins=(), **env):
        for program, body in stand_ins:
            (tmp_path / program).write_text(f'#!/bin/bash\necho "$*" >>calls\n{body}\n')
            (tmp_path / program).chmod(0o755)
        env = {**os.environ, "CONFIG": "", "PATH": f"{tmp_path}:{os.environ['PATH']}", **env}
        command = ["bash", ACTION / name, "out"]
        return subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True)

    return run


def jobs(name):
    return yaml.safe_load((ROOT / ".github/workflows" / name).read_text())["jobs"]


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
@pytest.mark.parametrize("owner", ["this project", "a user"])
def test_actionlint_passes(tmp_path, owner):
    (tmp_path / ".git").mkdir()
    if owner == "a user":
        subprocess.run(["flowcheck", "init"], cwd=tmp_path, check=True)
    else:
        shutil.copytree(ROOT / ".github", tmp_path / ".github")
    lint = subprocess.run(["actionlint"], cwd=tmp_path, capture_output=True, text=True)
    assert lint.returncode == 0, lint.stdout + lint.stderr


def test_this_project_uses_what_init_writes():
    """To renew a file, delete it and run `flowcheck init --config .github/flowcheck.toml`."""
    written = scaffold.workflow_files(".", "main", OWN_CONFIG)
    del written[".github/workflows/flowcheck.yml"]  # the one that each project adapts
    assert {path: (ROOT / path).read_text() for path in written} == written
    assert load_config(ROOT / OWN_CONFIG).gate


def test_a_release_waits_for_the_gate():
    release = jobs("release.yml")
    assert "gate" in release["publish"]["needs"] and "if" not in release["publish"]
    assert release["gate"]["with"] == {"inconclusive": "fail"}


def test_the_job_that_can_write_runs_nothing_of_the_pull_request():
    for step in jobs("flowcheck-comment.yml")["comment"]["steps"]:
        assert "${{" not in step.get("run", "")
        assert not {"ref", "repository", "cache"} & set(step.get("with", {}))


@pytest.mark.parametrize(("status", "stored"), [(0, 2), (1, 2), (3, 2), (2, 0), (137, 0)])
def test_results_are_stored_unless_a_check_broke_off(script, tmp_path, status, stored):
    flowcheck = "flowcheck", f'echo {{}} >"${{!#}}"; [ "$1" = run ] || exit {status}'
    result = script("measure.sh", [flowcheck], RUN="conv*\n--cases 5", BENCH="")
    assert (result.returncode, len(os.listdir(tmp_path / "out"))) == (0 if stored else 2, stored)
    assert (tmp_path / "calls").read_text().splitlines() == [
        "run conv* --cases 5 --json out/run.json",
        "bench --json out/bench.json",
    ]


@pytest.mark.parametrize(("runs", "said"), [("", "no stored results yet"), ("9 8 7", "got 8")])
def test_the_baseline_is_the_newest_push_with_results(script, tmp_path, runs, said):
    gh = "gh", f'if [ "$2" = list ]; then echo {runs}; else [ "$3" != 9 ] && echo got "$3"; fi'
    result = script("baseline.sh", [gh], GITHUB_REPOSITORY="a/b", WORKFLOW="w", BRANCH="main")
    assert result.returncode == 0 and said in result.stdout and "got 7" not in result.stdout
    assert "--branch main --event push" in (tmp_path / "calls").read_text()


@pytest.mark.parametrize(
    ("speed", "inconclusive", "status"), [(0.5, "warn", 1), (1, "warn", 0), (1, "fail", 3)]
)
def test_the_action_reports_and_ends_as_the_gate_does(
    script, tmp_path, speed, inconclusive, status
):
    for folder in ("results", "baseline"):
        (tmp_path / "out" / folder).mkdir(parents=True)
        write_results(sample.timed(speed), tmp_path / "out" / folder / "bench.json")
    (tmp_path / "ci.toml").write_text("[[gate]]\nmin_relative_speed = 1.0\n")
    env = {"CONFIG": "ci.toml", "GITHUB_STEP_SUMMARY": "summary", "INCONCLUSIVE": inconclusive}
    assert script("judge.sh", **env).returncode == status
    assert "against the baseline" in (tmp_path / "summary").read_text("utf-8")
    assert sorted(os.listdir(tmp_path / "out/report")) == ["junit.xml", "report.html"]
