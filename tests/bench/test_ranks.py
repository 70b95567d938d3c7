"""DDP rows in real processes, with a tiny model."""

import os

import psutil
import pytest

from autotest.target import Target
from bench.results import Workload
from bench.runners import Limits, RunnerError, UnsupportedError, fresh_runners, torch_beside
from bench.training_jobs import TrainingJob

LIMITS = Limits(threads=2, timeout=120)
TORCH = torch_beside(Target())

MODEL = """
import os
import torch
from torch import nn

def tiny():
    block = nn.Linear(4, 8, bias=False), nn.BatchNorm1d(8), nn.Tanh()
    return nn.Sequential(*block, nn.Linear(8, 3))

def altered(change):
    model = tiny()
    if torch.__name__ != "torch":
        change(model)
    return model

def summed():
    return altered(lambda model: model[0].weight.register_hook(lambda grad: grad * 2))

def drifting():
    def drift(module, _):
        module.bias.data.add_(1e-6 * int(os.environ["RANK"]))
    return altered(lambda model: model[3].register_forward_pre_hook(drift))

def dying():
    def die(*_):
        if os.environ["RANK"] == "1":
            os._exit(7)
    return altered(lambda model: model.register_forward_pre_hook(die))
"""


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    source = tmp_path_factory.mktemp("model") / "tiny.py"
    source.write_text(MODEL)
    workload = Workload("tiny", input_shape=(6, 4), world_size=2)
    return lambda factory: TrainingJob(workload, source, factory, classes=3)


@pytest.fixture(scope="module")
def sides():
    with fresh_runners([Target(), TORCH, TORCH], LIMITS, ranks=(2, 2, 1)) as runners:
        yield runners


def test_ranks_under_mpiexec_agree_with_torchs_and_share_the_threads(job, sides):
    target, baseline, exact = sides
    agreement = job("tiny").check(*sides, seed=0, steps=2)
    assert agreement.tensors_compared > 20
    assert agreement.departures == ()
    assert (target.threads, baseline.threads, exact.threads) == (1, 1, 2)


def test_the_float64_run_gives_what_torchs_rank_0_computes_from_different_batches(job, sides):
    _, baseline, exact = sides
    job("tiny").check(*sides, seed=0, steps=1)
    found, wanted = (side.call("observe", check_staleness=False) for side in (baseline, exact))
    for group, tensors in wanted.items():
        for name, values in tensors.items():
            assert found[group][name] == pytest.approx(values, abs=1e-5), (group, name)
    first, second = baseline.call_each("state")
    assert (first["1.running_mean"] != second["1.running_mean"]).all()


@pytest.mark.parametrize(
    ("fault", "first"),
    [("summed", "step 1, gradient 0.weight"), ("drifting", "step 1, parameter 3.bias")],
)
def test_a_planted_fault_is_named_first(job, sides, fault, first):
    assert job(fault).check(*sides, seed=0, steps=1).departures[0].tensor == first


def test_idle_ranks_are_stopped(job, sides):
    job("tiny").prepare(*sides[:2], seed=0)
    sides[0].time(1)
    family = psutil.Process().children(recursive=True)
    workers = [each for each in family if "start.py" in " ".join(each.cmdline()[:2])]
    psutil.wait_procs(workers, timeout=0.5)
    assert [each.status() for each in workers] == [psutil.STATUS_STOPPED] * 5


def test_killed_ranks_will_leave_no_file_in_shared_memory(sides):
    family = psutil.Process().children(recursive=True)
    paths = {mapping.path for each in family for mapping in each.memory_maps()}
    shared = [path for path in paths if path.startswith("/dev/shm/")]
    assert shared
    assert not any(map(os.path.exists, shared))


def test_a_dead_rank_under_mpiexec_ends_the_wait(job, sides):
    with fresh_runners([Target()], LIMITS, ranks=[2]) as [target]:
        job("dying").prepare(target, sides[1], seed=0)
        with pytest.raises(RunnerError, match="reference_impl lost a rank"):
            target.time(1)


def test_a_library_without_ddp_is_unsupported():
    with (
        pytest.raises(UnsupportedError, match=r"math has no nn\.parallel\.DistributedDataParallel"),
        fresh_runners([Target("math")], LIMITS, ranks=[2]),
    ):
        pass
