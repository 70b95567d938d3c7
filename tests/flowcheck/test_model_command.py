"""`flowcheck model` from end to end, on a user's model that has a helper module."""

import pytest
from click.testing import CliRunner

from flowcheck.cli import main
from reports.results import read_results

FILES = {
    "blocks.py": """
from torch import nn
def block():
    return nn.Sequential(nn.Linear(4, 8), nn.Dropout(), nn.Tanh())
""",
    "nets.py": """
import torch
def build():
    from blocks import block
    return torch.nn.Sequential(block(), torch.nn.Linear(8, 2)), torch.randn(3, 4)
""",
    "centred.py": """
import torch
from torch import nn
def build():
    layers = nn.BatchNorm2d(8), nn.Conv2d(8, 16, 1, bias=False), nn.BatchNorm2d(16)
    return nn.Sequential(*layers), torch.randn(4, 8, 16, 16)
""",
    "drifting.py": """
import torch
from torch import *
from torch import nn, optim
normalize = nn.BatchNorm2d.forward
def forward(self, x):
    self.running_mean += 1e-4
    return normalize(self, x)
nn.BatchNorm2d.forward = forward
""",
    "mylib.py": """
import torch
from torch import *
from torch import nn, optim
nn.Tanh.forward = lambda self, x: (x.detach() + 1.1 * (x - x.detach())).tanh()
""",
}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)


def test_a_departure_exits_1_and_is_stored(tmp_path):
    result = CliRunner().invoke(main, "model nets.py:build --target mylib --json out.json")
    assert result.exit_code == 1, result.output
    assert "First layer that departs: 0.2 (Tanh)" in result.stdout
    [found] = read_results(tmp_path / "out.json").model.departures
    assert found.departure.distance == pytest.approx(0.1, rel=1e-3)


def test_the_same_model_agrees_and_is_timed_on_a_library_without_torch():
    result = CliRunner().invoke(main, "bench nets:build --times 1")
    assert result.exit_code == 0, result.output
    assert "reference_impl nets:build time:" in result.stdout
    assert "input_shape=[3, 4]" in result.stdout


@pytest.mark.parametrize(("target", "status"), [("reference_impl", 0), ("drifting", 1)])
def test_a_running_mean_near_zero_may_differ_by_rounding_only(target, status):
    result = CliRunner().invoke(main, f"model centred.py:build --steps 1 --target {target}")
    assert result.exit_code == status, result.output
    assert ("buffer 2.running_mean" in result.stdout) == bool(status)
