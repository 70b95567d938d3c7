"""Real training steps, with the workers' code run in this process so that torch loads once."""

import builtins
import sys
import types
from dataclasses import replace

import pytest
import torch

from autotest.target import Target
from autotest.worker.adapter import Adapter
from bench.results import Workload
from bench.training_jobs import TrainingJob, resnet50
from bench.worker.serve import Server
from bench.worker.source import run_on

TINY_MODEL = """
from torch import nn
def tiny():
    block = nn.Conv2d(3, 8, 3, bias=False), nn.BatchNorm2d(8), nn.ReLU(inplace=True)
    return nn.Sequential(*block, nn.Flatten(), nn.Linear(8 * 6 * 6, 10))
"""


class LocalRunner:
    """Stands in for a runner. `alter` changes the model once it is built."""

    def __init__(self, alter=None):
        self.server = Server(Adapter("torch", "cpu"), torch.get_num_threads())
        self.library = Target("torch")
        self.alter = alter

    def call(self, name, **arguments):
        result = self.server.answer(name, arguments)
        if name == "start_training" and self.alter:
            self.alter(self.server.task._model, self.server.task._optimizer)
        return result


def departures(job, alter, steps=2):
    agreement = job.check(LocalRunner(alter), LocalRunner(), LocalRunner(), seed=0, steps=steps)
    return [departure.tensor for departure in agreement.departures]


@pytest.fixture
def tiny(tmp_path):
    (tmp_path / "tiny.py").write_text(TINY_MODEL)
    return TrainingJob(Workload("tiny", input_shape=(4, 3, 8, 8)), tmp_path / "tiny.py", "tiny", 10)


def test_resnet50_is_version_1_5():
    job = resnet50(1)
    with torch.device("meta"):
        model = run_on(torch, str(job.source))[job.factory]()
    assert sum(parameter.numel() for parameter in model.parameters()) == 25_557_032
    assert (model.layer2[0].conv1.stride, model.layer2[0].conv2.stride) == ((1, 1), (2, 2))


def test_resnet50_in_channels_last_departs_only_where_a_gradient_is_10_percent_off():
    def alter(model, _):
        model.to(memory_format=torch.channels_last)
        model.layer2[1].conv2.weight.register_hook(lambda gradient: gradient * 1.1)

    assert departures(resnet50(1), alter, steps=1) == [
        "step 1, gradient layer2.1.conv2.weight",
        "step 1, update layer2.1.conv2.weight",
    ]


def keep_stale_weights(model, _):
    """Pack the convolution's weights when they are loaded, and miss the optimizer's writes."""
    conv, packed = model[0], torch.empty_like(model[0].weight)

    def pack(*_):
        packed.copy_(conv.weight.detach())

    conv.register_load_state_dict_post_hook(pack)
    conv.forward = lambda x: torch.conv2d(x, packed + (conv.weight - conv.weight.detach()))


@pytest.mark.parametrize(
    ("alter", "first"),
    [
        (lambda model, _: setattr(model[1], "momentum", 0.2), "step 1, buffer 1.running_mean"),
        (lambda model, _: setattr(model[1], "eps", 0.01), "step 1, forward output"),
        (lambda model, _: model[0].requires_grad_(False), "step 1, gradient 0.weight"),
        (lambda _, sgd: sgd.param_groups[0].update(lr=0), "step 1, update 0.weight"),
        (lambda _, sgd: sgd.param_groups[0].update(momentum=0), "step 2, update 0.weight"),
        (keep_stale_weights, "step 1, stale weights in the next output"),
    ],
)
def test_a_planted_fault_is_named_first(tiny, alter, first):
    assert departures(tiny, alter)[0] == first


def test_a_forward_row_is_checked_in_evaluation_mode(tiny):
    forward = replace(tiny, workload=replace(tiny.workload, phase="forward"))
    assert departures(forward, alter=None) == []
    assert "step 1, forward output" in departures(forward, lambda model, _: model.train())


def test_a_forward_row_notices_ignored_running_statistics(tiny):
    def alter(model, _):
        norm = model[1]
        norm.forward = lambda x: torch.nn.functional.batch_norm(
            x, torch.zeros(8), norm.running_var, norm.weight, norm.bias
        )

    forward = replace(tiny, workload=replace(tiny.workload, phase="forward"))
    assert departures(forward, alter) == ["step 1, forward output"]


def test_only_torch_runs_in_channels_last(tiny):
    sides = LocalRunner(), LocalRunner()
    replace(tiny, variants=("", "channels_last")).prepare(*sides, seed=0)
    for side, is_contiguous in zip(sides, (True, False), strict=True):
        task = side.server.task
        assert task._model[0].weight.is_contiguous() is is_contiguous
        assert task._recipe.inputs[0].is_contiguous() is is_contiguous


def test_both_sides_start_from_torchs_weights(tiny):
    target, baseline = LocalRunner(lambda model, _: model[0].reset_parameters()), LocalRunner()
    tiny.prepare(target, baseline, seed=0)
    assert (target.call("state")["0.weight"] == baseline.call("state")["0.weight"]).all()


def test_only_the_models_code_sees_the_target_as_torch(tmp_path, monkeypatch):
    monkeypatch.setattr(builtins, "__import__", builtins.__import__)  # to have it restored
    source = tmp_path / "model.py"
    source.write_text(
        "import math, torch\nimport torch.nn.functional as F\nfrom torch.nn import functional\n"
        "def late():\n    import torch\n    return torch\n"
    )
    library = types.SimpleNamespace(nn=types.SimpleNamespace(functional="theirs"))
    names = run_on(library, str(source))
    assert names["torch"] is names["late"]() is library
    assert names["F"] == names["functional"] == "theirs"
    assert sys.modules["torch"] is torch
