import time

import numpy as np
import pytest

from autotest.worker.adapter import Adapter
from bench.op_agreement import op_departures
from bench.op_calls import draw_call
from bench.op_draw import Recipe
from bench.op_rows import choose_forms
from bench.worker.op_composed import COMPOSED
from bench.worker.op_probe import Probe
from bench.worker.op_timing import OpTiming


@pytest.fixture
def adapter(monkeypatch):
    monkeypatch.setattr("gc.freeze", lambda: None)
    adapter = Adapter("torch", "cpu")
    yield adapter
    adapter.library.set_grad_enabled(True)


def call_of(name, level=10):
    return draw_call(Recipe(choose_forms([name])[0], level=level))


def ready(adapter, name, backward=False, level=10):
    task = OpTiming(adapter, call_of(name, level).message, backward, 2**level, False)
    assert task.set_up() == ""
    return task


def problems(answer, expected, compared="values", phase="forward"):
    return [each.problem for each in op_departures(phase, compared, answer, expected, expected)]


@pytest.mark.parametrize(
    ("name", "backward", "arrays"),
    [
        ("mish", False, 2),
        ("mish", True, 3),
        ("softsign", True, 3),
        ("neg", True, 2),
        ("mul", False, 3),
        ("mul_", False, 3),
        ("zeros_like", False, 1),
        ("transpose", False, 0),
        ("unsqueeze_", False, 0),
        ("real", False, 0),
        ("add", True, 0),
    ],
)
def test_bytes_moved(adapter, name, backward, arrays):
    facts = Probe(adapter).facts(call_of(name).message, backward)
    assert facts["bytes_moved"] == arrays * 4 * 2**10


def test_an_in_place_op_meets_the_same_values_every_time(adapter):
    task = ready(adapter, "mul_")
    before = task.observe()
    assert task.span(300)[1] > 1
    np.testing.assert_array_equal(task.observe()[" sample"], before[" sample"])


def test_restoring_an_operand_is_not_timed_and_is_bounded(adapter, monkeypatch):
    task, clone = ready(adapter, "mul_"), adapter.library.Tensor.clone
    monkeypatch.setattr(adapter.library.Tensor, "clone", lambda x: time.sleep(0.05) or clone(x))
    seconds, count = task.span(10_000)
    assert count < 10
    assert seconds < 0.05 * count


def test_a_library_that_computes_on_reading_is_made_to_compute(adapter, monkeypatch):
    torch, read, pending = adapter.library, adapter.read, set()

    def lazy_neg(x):
        result = -x
        pending.add(id(result))
        return result

    def computing_read(tensor, dtype):
        if id(tensor) in pending:
            pending.remove(id(tensor))
            time.sleep(0.02)
        return read(tensor, dtype)

    monkeypatch.setattr(torch, "neg", lazy_neg)
    monkeypatch.setattr(adapter, "read", computing_read)
    assert ready(adapter, "neg").time(3) >= 0.06
    assert not pending


@pytest.mark.parametrize("phase", ["forward", "backward"])
@pytest.mark.parametrize("name", COMPOSED)
def test_each_composition_is_its_activation(adapter, name, phase):
    task = ready(adapter, name, phase == "backward")
    fused = task.observe()
    task.use(name)
    assert problems(task.observe(), fused, phase=phase) == []


def test_a_few_wrong_elements_between_the_sampled_ones_are_found(adapter, monkeypatch):
    def with_hole(x):
        result = -x
        result[100, 1:7] = 0
        return result

    expected = ready(adapter, "neg", level=18).observe()
    monkeypatch.setattr(adapter.library, "neg", with_hole)
    assert "is off" in problems(ready(adapter, "neg", level=18).observe(), expected)


def test_a_random_op_is_held_to_its_distribution(adapter, monkeypatch):
    task = ready(adapter, "dropout")
    assert problems(task.observe(), task.observe(), "distribution") == []
    monkeypatch.setattr(adapter.library.nn.functional, "dropout", lambda x: x)
    idle = ready(adapter, "dropout").observe()
    assert problems(idle, task.observe(), "distribution") == ["follows another distribution"]


def test_a_frequent_random_value_may_be_rounded_otherwise():
    draws = np.random.default_rng(0).standard_normal(4000, np.float32).clip(0.3, None)
    answer = {" sample": np.nextafter(draws, np.float32(9))}
    assert problems(answer, {" sample": draws}, "distribution") == []
    assert problems({" sample": draws + 0.01}, {" sample": draws}, "distribution") != []


@pytest.mark.filterwarnings("ignore:torch.meshgrid")
def test_an_expanded_result_counts_towards_the_size(adapter):
    call = call_of("meshgrid", level=20)
    assert Probe(adapter).facts(call.message, False)["elements"] >= 2**20 // 8


@pytest.mark.parametrize("name", ["clip_grad_norm_", "clip_grad_value_"])
def test_clipping_is_judged_by_the_gradients_that_it_leaves(adapter, monkeypatch, name):
    assert Probe(adapter).facts(call_of(name).message, False)["elements"] == 2**10
    expected = ready(adapter, name).observe()
    assert problems(ready(adapter, name).observe(), expected) == []
    monkeypatch.setattr(adapter.library.nn.utils, name, lambda *_: None)
    assert "is off" in problems(ready(adapter, name).observe(), expected)
