"""`flowcheck bench` from end to end, with a tiny model in the place of resnet50."""

import re

import pytest
from click.testing import CliRunner

from bench import training_jobs as jobs
from bench.results import Workload
from flowcheck.cli import main
from reports.results import read_results

TINY_MODEL = """
from torch import nn
def tiny():
    return nn.Sequential(nn.Linear(4, 8), nn.ReLU(), nn.Linear(8, 3))
"""


@pytest.fixture
def bench(tmp_path, monkeypatch):
    """Run the command on a target that is torch after the given change."""
    source = tmp_path / "tiny.py"
    source.write_text(TINY_MODEL)

    def tiny(batch):
        return jobs.TrainingJob(Workload("tiny", input_shape=(batch, 4)), source, "tiny", 3)

    monkeypatch.setitem(jobs.MODELS, "resnet50", tiny)
    monkeypatch.chdir(tmp_path)

    def run(options, change="", workload="resnet50"):
        (tmp_path / "mylib.py").write_text(
            f"from torch import *\nfrom torch import nn, optim\n{change}"
        )
        command = f"bench {workload} --target mylib --json out.json {options}"
        return CliRunner().invoke(main, command.split()), tmp_path / "out.json"

    return run


def test_cores_that_others_keep_busy_get_no_thread(bench, monkeypatch):
    monkeypatch.setattr("bench.hardware.usable_cores", lambda: 4)
    monkeypatch.setattr("bench.noise.cores_taken", lambda: 3)
    result, path = bench("--batch 2 --times 1")

    assert "Other programs are using 3 of 4 cores" in result.stderr
    assert [row.threads for row in read_results(path).speed.rows] == [1]


def test_a_slow_target_is_timed_printed_and_stored(bench):
    slow_relu = "import time\nnn.ReLU.forward = lambda self, x: time.sleep(0.05) or x.relu()"
    result, path = bench("--batch 4 2 --times 2 --seed 5", slow_relu)

    assert result.exit_code == 0, result.output
    time = r"time: [\d.]+ms \(= [\d.]+ms / 2, input_shape=\[\d, 4\]\)"
    row = rf"\nmylib tiny {time}\nPyTorch tiny {time}\nRelative speed: \d\.\d\d \(= .*\)\n"
    assert re.fullmatch(rf"Speed stats:\n\nCPU Name: .*\n{row}{row}", result.stdout)
    assert "first step" in result.stderr

    results = read_results(path)
    assert (results.seed, results.target.module) == (5, "mylib")
    assert [row.workload.input_shape for row in results.speed.rows] == [(4, 4), (2, 4)]
    for row in results.speed.rows:
        assert [round_.process for round_ in row.rounds] == [0, 1]
        assert row.target_total.seconds_each >= 0.05
        assert len(row.target.first_step_seconds) == 3
        assert row.target.peak_memory_bytes > 2**20 < row.baseline.peak_memory_bytes


def test_a_disagreement_exits_1_and_is_not_timed(bench):
    leaky = "nn.ReLU.forward = lambda self, x: x + (x.relu() - x).detach()"
    result, path = bench("--batch 4", leaky)
    assert result.exit_code == 1
    assert "step 1, gradient 0.bias: is off by" in result.stdout
    assert "Speed stats" not in result.stdout
    assert read_results(path).speed.rows == ()


def test_a_target_that_crashes_exits_1(bench):
    result, path = bench("--quick", "import os\nnn.ReLU.forward = lambda self, x: os._exit(9)")
    assert result.exit_code == 1
    assert "mylib exited with status 9" in result.stdout
    assert "status 9" in read_results(path).speed.failure


def test_a_target_that_will_not_import_exits_2(bench):
    result, path = bench("--quick --target absent")
    assert result.exit_code == 2
    assert "cannot import absent" in result.stderr
    assert not path.exists()


def test_torch_like_ranks_start_without_mpiexec_and_a_dead_one_costs_only_its_row(bench):
    change = """import os
from torch import distributed
def forward(self, x):
    return os._exit(9) if os.environ.get("RANK") == "1" and len(x) == 3 else x.relu()
nn.ReLU.forward = forward"""
    result, path = bench("--batch 2 3 --world-size 2 --times 1", change)
    assert result.exit_code == 1
    assert "input_shape=[2, 4], ddp, world size=2)\nPyTorch" in result.stdout
    assert "mylib lost rank 1, which exited with status 9" in result.stdout
    assert len(read_results(path).speed.rows) == 1


def test_a_target_without_ddp_keeps_its_other_rows(bench):
    result, _ = bench("--batch 2 --world-size 1 2 --times 1", "del nn.parallel")
    assert result.stdout.count("Relative speed") == 1
    assert (
        "Not timed: tiny (input_shape=[2, 4], ddp, world size=2): "
        "mylib has no nn.parallel.DistributedDataParallel"
    ) in result.stdout


@pytest.mark.parametrize(
    ("workload", "options", "message"),
    [
        ("resnet18", "", "'resnet18' is not one of: resnet50, dataloader"),
        ("resnet50 dataloader", "", "is not one of"),
        ("resnet50", "--workers 2", "--workers does not apply to resnet50"),
        ("resnet50", "--static", "needs --device cuda"),
        ("resnet50", "--impl mine:mish", "--impl applies only to `bench op`"),
        ("dataloader", "--batch 8", "--batch does not apply to dataloader"),
        ("nets:build", "--world-size 2", "--world-size does not apply to a model of your own"),
        ("op", "", "name the ops"),
    ],
)
def test_options_that_would_be_ignored_are_refused(bench, workload, options, message):
    result, _ = bench(options, workload=workload)
    assert result.exit_code == 2
    assert message in result.stderr
