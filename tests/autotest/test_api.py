import pytest
from click.testing import CliRunner

from autotest.api.binding import compare_signatures
from autotest.api.compare import _overload, compare_apis
from autotest.api.inspector import parameters
from autotest.api.inventory import _inspect, inspect_both
from autotest.errors import CheckError
from autotest.target import Target
from flowcheck.cli import main
from reports.api_text import format_api_report
from reports.results import read_results

LIBRARY = """
import functools, math, types
from typing import Any
print("noise")

def flatten(input, start_dim=0, end_dim=-1, *, fast=False): ...
def softmax(input, axis, dtype=None): ...
def tril(input, diagonal=1, *, out=None): ...
def cat(*args, **kwargs): ...
def from_numpy(array, /): ...
def novelty(): ...
sqrt, exp = min, 3

@functools.wraps(flatten)
def triu(input, k=0, *, out=None): ...

def __getattr__(name):
    if name == "numel":
        return lambda input: 0
    raise AttributeError(name)

class Tensor:
    def __add__(left, right): ...
    def shape(self): ...
    def view_as(self, other): ...

class Module: ...
class Linear(Module):
    def __init__(self, in_features, out_features, bias=True, device=None, dtype=None): ...
    def forward(self, x): ...

nn = types.SimpleNamespace(Module=Module, Linear=Linear)
"""


@pytest.fixture(scope="module")
def inventories():
    return inspect_both(Target("torch"), timeout=120)


@pytest.fixture
def mylib(tmp_path, monkeypatch):
    (tmp_path / "mylib.py").write_text(LIBRARY)
    monkeypatch.chdir(tmp_path)
    return Target("mylib")


def remarks(overloads, target):
    def read(text):
        return _overload(parameters(eval(f"lambda {text}: 0"), has_self=False))

    found = compare_signatures([read(each) for each in overloads.split(" | ")], read(target))
    return [each.text if each.is_difference else "open" for each in found]


@pytest.mark.parametrize(
    ("overloads", "target", "expected"),
    [
        ("a, b=1", "a, b=1.0, c=2, *, d=3", []),
        ("a, /, *, b=(1, 1)", "x, b=1", []),
        ("a | a, dim, keep=False", "a, dim=None, keep=False", []),
        ("size | *size", "*sizes, size=None", []),
        ("a, dim", "a, axis", ["has `axis` in place of `dim`"]),
        ("a, *, out=None", "a", ["lacks `out`"]),
        ("a", "a, /", ["does not take `a` by keyword"]),
        ("a, b=1", "a, *, b=1", ["does not take `b` as argument 2"]),
        ("a, b=1", "a, c=0, b=1", ["takes `c` as argument 2, not `b`"]),
        ("a, b=1", "a, b=2", ["has `b=2`, not `1`"]),
        ("a, b=1", "a, b", ["requires `b`"]),
        ("a | a, dim", "a, dim", ["requires `dim`"]),
        ("*size", "size", ["does not take `*size` as separate arguments"]),
        ("a, *, b=1", "a, **options", ["open"]),
        ("a, b=1", "a, b=None", ["open"]),
    ],
)
def test_a_signature_differs_only_if_a_call_binds_otherwise(overloads, target, expected):
    assert remarks(overloads, target) == expected


def test_torch_is_clean_and_its_imports_are_no_api(inventories):
    report = compare_apis(*inventories)
    assert {entry.outcome for entry in report.entries} == {"matches", "not checked"}
    names = {entry.name for entry in report.entries}
    assert {"nn.functional.conv2d", "nn.functional.max_pool2d", "Tensor.__add__"} < names
    assert {"torch.float32", "torch.Size", "optim.Adam", "nn.init.zeros_", "fft.fft"} < names
    imports = {"torch.math", "torch.AliasDb", "nn.functional.Tensor", "nn.init.math", "fft.Tensor"}
    assert not names & imports


def test_each_outcome_is_told_apart(inventories, mylib):
    ours = inventories[0]
    report = compare_apis(ours, _inspect(mylib, ours.namespaces, timeout=60))
    found = {each.name: each.outcome for each in report.entries if each.outcome != "missing"}
    expected = {
        "matches": "torch.flatten torch.from_numpy torch.numel Tensor.__add__ Tensor.view_as",
        "differs": "torch.softmax torch.tril torch.triu torch.exp Tensor.shape nn.Linear",
        "not checked": "torch.cat torch.sqrt",
    }
    for outcome, names in expected.items():
        assert {name: found[name] for name in names.split()} == dict.fromkeys(
            names.split(), outcome
        )
    assert "Tensor.__lt__" not in found
    assert [entry.name for entry in report.having("extra")] == ["torch.novelty"]
    assert "nn.Linear forward has `x` in place of `input`" in format_api_report(report, "mylib")


def test_patterns_choose_names(inventories):
    def names(*patterns):
        return [entry.name for entry in compare_apis(*inventories, patterns).entries]

    assert names("F.mish", "torch.nn.Mish") == ["nn.Mish", "nn.functional.mish"]
    assert names("tril_") == ["Tensor.tril_"]
    assert all(name.startswith("torch.") for name in names("torch.*"))
    with pytest.raises(CheckError, match="matches 'mihs'"):
        names("mish", "mihs")


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("import absent", "No module named 'absent'"),
        ("import os; os._exit(7)", "status 7"),
        ("import time; time.sleep(60)", "within 2 s"),
    ],
)
def test_a_library_that_will_not_import_is_explained(mylib, tmp_path, code, message):
    (tmp_path / "mylib.py").write_text(code)
    with pytest.raises(CheckError, match=message):
        _inspect(mylib, {}, timeout=2)


@pytest.mark.parametrize(
    ("names", "status"), [("flatten novelty", 0), ("tril", 1), ("mm", 1), ("cat", 2)]
)
def test_the_exit_status(inventories, mylib, tmp_path, monkeypatch, names, status):
    ours = inventories[0]
    both = ours, _inspect(mylib, ours.namespaces, timeout=60)
    monkeypatch.setattr("autotest.api.inventory.inspect_both", lambda *_: both)
    patterns = [f"torch.{name}" for name in names.split()]
    result = CliRunner().invoke(main, ["api", *patterns, "--json", "out.json"])
    assert result.exit_code == status, result.output
    assert [entry.name for entry in read_results(tmp_path / "out.json").api.entries] == patterns
