"""Cases are valid, varied, repeatable and storable, for every op that has a hint."""

import json
import warnings
from collections import Counter
from itertools import combinations, islice

import numpy as np
import pytest

from autotest.case import from_json, to_json
from autotest.choices import Choices, Coverage, FreshChoices
from autotest.comparison.verdict import Difference
from autotest.generation.cases import cases_of, draw_case
from autotest.generation.hint import all_hints
from autotest.script import render_script
from autotest.settings import CheckSettings
from autotest.signatures.catalog import find_forms, paths_by_op
from autotest.target import Target
from autotest.worker.adapter import Adapter
from autotest.worker.arrays import pattern
from autotest.worker.observation import Snapshot
from autotest.worker.probes import plain, traced

SETTINGS = CheckSettings()


def first_cases(name, count):
    [form] = find_forms([name])
    return form, list(islice(cases_of(form, SETTINGS), count))


@pytest.fixture(scope="module")
def torch_adapter():
    adapter = Adapter("torch", "cpu")
    adapter.prepare(large=False)
    with warnings.catch_warnings(action="ignore"), adapter.library.random.fork_rng(devices=[]):
        yield adapter
    adapter.prepare(large=True)


@pytest.mark.filterwarnings("ignore")
def test_every_form_gets_cases_that_torch_accepts(torch_adapter):
    poor = []
    for paths in paths_by_op().values():
        for path in paths:
            _, cases = first_cases(f"torch.{path}", 7)
            meant = [
                d.case for d in cases if not {"invalid", "huge", "long"} & {*d.choices.unusual}
            ]
            results = (plain(torch_adapter, case.steps).values for case in meant)
            if not any("y" in values for values in results):
                poor.append(path)
    assert poor == []


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "name",
    ["torch.max", "torch.cat", "Tensor.__setitem__", "Tensor.__rpow__", "Tensor.__iadd__",
     "nn.BatchNorm2d", "nn.utils.spectral_norm"],
)  # fmt: skip
def test_a_script_computes_what_its_case_does(torch_adapter, name):
    checked = 0
    for drawn in first_cases(name, 50)[1]:
        observation = traced(torch_adapter, drawn.case.steps)
        tensors = [(k, v) for k, v in observation.values.items() if isinstance(v, Snapshot)]
        if observation.failure or "huge" in drawn.choices.unusual:
            continue
        expression, snapshot = tensors[-1]
        difference = Difference("", "", "", expression, f"{expression}.tolist()")
        script = render_script(drawn.case, difference, observation.trace, Target("torch"))
        variables = {"print": lambda *_, **__: None}
        exec(script, variables)
        assert repr(variables["expected"]) == repr(snapshot.array().tolist()), script
        checked += 1
    assert checked > 25


@pytest.mark.parametrize("name", ["torch.where", "Tensor.__getitem__", "nn.Conv2d", "nn.Dropout"])
def test_a_case_comes_back_from_its_choices_and_from_json(name):
    form, cases = first_cases(name, 100)
    for drawn in cases:
        replayed = draw_case(form, Choices(drawn.choices.made), SETTINGS).case
        stored = json.dumps(to_json(drawn.case), allow_nan=False)
        assert repr(replayed) == repr(drawn.case) == repr(from_json(json.loads(stored)))


def test_every_two_options_soon_occur_together():
    coverage, pairs = Coverage(), set()
    for index in range(45):
        choices = FreshChoices(str(index), frozenset(), coverage)
        pairs.update(combinations([(label, choices.pick(label, range(5))) for label in "abcd"], 2))
    assert len(pairs) == 6 * 25


def test_each_operand_meets_each_layout():
    seen = Counter(
        (tensor.name, tensor.layout)
        for drawn in first_cases("torch.mul", 600)[1]
        for tensor in drawn.case.tensors()
    )
    for name in ("input", "other", "out", "upstream"):
        for layout in ("transposed", "channels_last", "gapped", "offset"):
            assert seen[name, layout], (name, layout)


def test_an_op_without_a_hint_is_drawn_from_its_signature(torch_adapter, monkeypatch):
    monkeypatch.delitem(all_hints(), "atan2")
    cases = first_cases("torch.atan2", 30)[1]
    assert sum(plain(torch_adapter, d.case.steps).failure is None for d in cases) > 20


def test_no_nan_is_hashed():
    _, cases = first_cases("torch.hash_tensor", 200)
    tensors = [make for drawn in cases for make in drawn.case.tensors() if not make.like]
    assert not any(np.isnan(pattern(make)).any() for make in tensors)


def test_rows_are_renormalized_only_where_no_maximum_is_chosen():
    _, cases = first_cases("nn.EmbeddingBag", 100)
    records = [drawn.choices.made for drawn in cases]
    modes = {made.get("mode", 1) for made in records if "max_norm" in made}
    assert modes == {0, 1}  # sum and mean


@pytest.mark.parametrize("name", ["torch.triu", "linalg.lu", "torch.lu_unpack"])
def test_a_batch_of_triangles_gets_a_contiguous_out(name):
    """Otherwise torch writes out of bounds, and spoils the cases that follow."""
    layouts = {True: set(), False: set()}
    for drawn in first_cases(name, 1000)[1]:
        if (out := drawn.case.step("out")) and "invalid" not in drawn.choices.unusual:
            layouts[len(drawn.case.steps[0].shape) > 2].add(out.layout)
    assert layouts[True] == {"contiguous"}
    assert len(layouts[False]) > 1
