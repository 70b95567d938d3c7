"""Layer-by-layer checks, with the workers' code run in this process so that torch loads once."""

import pytest
import torch
from torch import nn

from autotest.errors import CheckError
from autotest.target import Target
from autotest.worker.adapter import Adapter
from bench.layers import Course, LayerCheck, ModelSource
from bench.runners import RunnerError
from bench.worker.serve import Server
from reports.layers_text import format_layer_report

MODELS = """
import torch
import torch.nn.functional as F
from torch import nn

class Text(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed = nn.Embedding(20, 16)
        self.register_buffer("places", torch.randn(5, 16), persistent=False)
        self.block = nn.TransformerEncoderLayer(16, 2, 24, batch_first=True)
        self.lstm = nn.LSTM(16, 16, 2, dropout=0.5, batch_first=True)

    def forward(self, words, mask):
        x = F.dropout(self.embed(words) + self.places, 0.5, self.training)
        return {"scores": self.lstm(self.block(x, src_mask=mask))[0]}

def text():
    words, labels = torch.randint(16, (2, 3, 5))
    inputs = {"words": words, "mask": nn.Transformer.generate_square_subsequent_mask(5)}
    return Text(), inputs, lambda out, y: F.cross_entropy(out["scores"].mT, y), labels

class Noisy(nn.Module):
    def forward(self, x):
        return x + torch.randn_like(x)

def noisy():
    wanted = torch.randn(4, 2)
    model = nn.Sequential(nn.Linear(3, 5), nn.BatchNorm1d(5), Noisy(), nn.Linear(5, 2))
    return model, torch.randn(4, 3), lambda output: F.mse_loss(output, wanted)

class Residual(nn.Module):
    def __init__(self):
        super().__init__()
        self.inner, self.act = nn.Linear(4, 4), torch.tanh

    def forward(self, x):
        return x + self.act(self.inner(x))

def residual():
    return nn.Sequential(nn.ReLU(inplace=True), Residual()), [torch.randn(3, 4)]

layer, x = nn.Sequential(nn.Linear(3, 2)), torch.ones(1, 3)
only_model = lambda: layer
no_module = lambda: (len, x)
no_parameters = lambda: (nn.ReLU(), x)
no_tensor = lambda: (layer, [1.0])
labels_for_loss = lambda: (layer, x, x)
vector_loss = lambda: (layer, x, torch.square)
wrong_size = lambda: (layer, torch.ones(1, 4))
endless_loss = lambda: (layer, x, lambda output: output.sum() / 0)
"""


class LocalRunner:
    """Stands in for a runner, with a default dtype of its own. `alter` changes the new task."""

    def __init__(self, alter=None):
        self.library = Target("torch")
        self.server = Server(Adapter("torch", "cpu"), torch.get_num_threads())
        self.alter, self.dtype = alter, torch.float32

    def call(self, name, **arguments):
        torch.set_default_dtype(self.dtype)
        try:
            result = self.server.answer(name, arguments)
        except Exception as error:
            raise RunnerError(self.library, f"raised {error}") from error
        finally:
            self.dtype = torch.get_default_dtype()
            torch.set_default_dtype(torch.float32)
        if name == "start_recipe" and self.alter:
            self.alter(self.server.task._model, self.server.task._optimizer)
        return result


@pytest.fixture
def check(tmp_path):
    (tmp_path / "models.py").write_text(MODELS)

    def run(name, alter=None, seed=0, budget=None):
        source = ModelSource.named(f"{tmp_path}/models.py{name}" if name[0] == ":" else name)
        sides = LocalRunner(alter), LocalRunner(), LocalRunner()
        return LayerCheck(source, *sides).run(Course(2, seed, budget), lambda *_: None)

    return run


def departures(report):
    return [(each.step, each.layer, each.departure.tensor) for each in report.departures]


def with_gradient_times(factor, x):
    return x.detach() + factor * (x - x.detach())


@pytest.mark.parametrize("seed", range(3))
def test_channels_last_agrees(check, seed):
    report = check("convnet", lambda model, _: model.to(memory_format=torch.channels_last), seed)
    assert (report.departures, report.failure, report.not_checked) == ((), "", {})
    assert report.steps == 2


@pytest.mark.parametrize("layer", "012345678")
def test_a_gradient_that_is_passed_back_a_thousandth_off_is_blamed_on_its_layer(check, layer):
    def alter(model, _):
        def scale(_, inputs):
            inputs[0].register_hook(lambda gradient: gradient * 1.001)

        model.get_submodule(layer).register_forward_pre_hook(scale)

    expected = (1, layer, f"gradient of the input of {layer}")
    assert departures(check("convnet", alter)) == [expected]


def stale_weights(model, _):
    layer, packed = model[8], torch.empty_like(model[8].weight)

    def pack(*_):
        packed.copy_(layer.weight.detach())

    layer.register_load_state_dict_post_hook(pack)
    layer.forward = lambda x: x @ (packed + layer.weight - layer.weight.detach()).T + layer.bias


@pytest.mark.parametrize(
    ("alter", "first"),
    [
        (lambda m, _: m[4].bias.register_hook(lambda g: g * 1.01), (1, "4", "gradient of 4.bias")),
        (lambda m, _: setattr(m[1], "eps", 1e-3), (1, "1", "output of 1")),
        (lambda m, _: setattr(m[1], "momentum", 0.11), (1, "1", "buffer 1.running_mean")),
        (lambda _, sgd: sgd.param_groups[0].update(momentum=0.89), (2, "0", "update of 0.weight")),
        (
            lambda m, _: setattr(m[5], "forward", lambda x: x.relu().detach()),
            (1, "5", "gradient of the input of 5"),
        ),
        (stale_weights, (1, "(model)", "whole model's output after the update")),
    ],
)
def test_a_planted_fault_is_named_first(check, alter, first):
    assert departures(check("convnet", alter))[0] == first


def test_a_tie_among_zeros_may_be_broken_either_way(check):
    def prefer_the_last(model, _):
        model[3].forward = lambda x: torch.max_pool2d(x.flip(2, 3), 2).flip(2, 3)

    assert departures(check("convnet", prefer_the_last)) == []


def test_code_between_layers_belongs_to_the_layer_around_it(check):
    def alter(model, _):
        model[1].act = lambda x: with_gradient_times(1.01, x).tanh()

    assert departures(check(":residual")) == []
    assert departures(check(":residual", alter)) == [(1, "1", "gradient of the output of 1.inner")]


def test_dropout_masks_and_integer_inputs_leave_nothing_unchecked(check):
    report = check(":text")
    assert (report.departures, report.failure, report.not_checked) == ((), "", {})
    assert {"(model)", "block.self_attn", "block.dropout", "lstm"} < {*report.in_evaluation_mode}


def test_what_has_no_one_right_value_is_listed_and_hides_no_other_fault(check):
    report = check(":noisy", lambda model, _: model[0].weight.register_hook(lambda g: g * 1.1))
    assert departures(report) == [(1, "0", "gradient of 0.weight")]
    assert {"output of 2", "output of (loss)", "gradient of 0.bias"} < report.not_checked.keys()
    text = format_layer_report(report, "mylib")
    assert "First layer that departs: 0 (Linear)\n  gradient of 0.weight: is off by 10%" in text
    assert "Not checked, as it depends on random numbers: output of 2;" in text


def test_a_target_that_raises_fails_in_a_named_layer(check):
    report = check("mlp", lambda model, _: setattr(model[4], "forward", nn.Linear(1, 1).forward))
    assert report.failure.endswith("(in layer 4)")


def test_a_spent_budget_ends_the_run_after_a_step(check):
    assert check("mlp", budget=1e-9).steps == 1


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("resnet", "neither MOD:FUNC nor a built-in model"),
        ("absent:build", "No module named 'absent'"),
        (":absent", "has no function called 'absent'"),
        (":only_model", r"must return \(model, inputs\), .* not a value of type Sequential"),
        (":no_module", "must be an nn.Module"),
        (":no_parameters", "no parameters to train"),
        (":no_tensor", "must be or hold a tensor"),
        (":labels_for_loss", "must be callable"),
        (":vector_loss", "holds one number"),
        (":wrong_size", "in layer 0"),
        (":endless_loss", "not finite at step 1"),
    ],
)
def test_a_broken_contract_is_explained(check, name, message):
    with pytest.raises(CheckError, match=message):
        check(name)
