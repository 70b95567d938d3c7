import copy

import numpy as np
import pytest
import torch

import reference_impl


def descend(optimizer, steps):
    (x,) = optimizer.param_groups[0]["params"]
    for _ in range(steps):
        optimizer.zero_grad(set_to_none=False)
        (x * x * x).sum().backward()
        optimizer.step()
    return x.detach().numpy()


def start(t, dtype="float32"):
    """Large enough for the back end's fused kernel."""
    return t.tensor(np.linspace(-1, 1, 40_001, dtype=dtype), requires_grad=True)


@pytest.mark.parametrize(("dtype", "tolerance"), [("float32", 1e-5), ("float64", 1e-13)])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"weight_decay": 0.1},
        {"momentum": 0.9},
        {"momentum": 0.5, "dampening": 0.3, "weight_decay": 0.1},
        {"momentum": 0.5, "nesterov": True, "weight_decay": 0.1, "maximize": True},
    ],
    ids=str,
)
def test_sgd_matches_torch(options, dtype, tolerance):
    def outcome(t):
        optimizer = t.optim.SGD([start(t, dtype)], lr=0.01, **options)
        values, saved = descend(optimizer, 4), optimizer.state_dict()
        velocities = [state["momentum_buffer"].numpy() for state in saved["state"].values()]
        return [values, *velocities], (saved["param_groups"], repr(optimizer))

    (ours, our_settings), (theirs, their_settings) = outcome(reference_impl), outcome(torch)
    np.testing.assert_allclose(ours, theirs, rtol=tolerance, atol=tolerance)
    assert our_settings == their_settings


def test_sgd_updates_a_parameter_in_any_layout(t):
    plain = start(t).detach()[1:].reshape(2, 4, 50, 100)
    permuted = plain.contiguous(memory_format=t.channels_last)
    results = [descend(t.optim.SGD([x.requires_grad_()], 0.01, 0.9), 3) for x in (plain, permuted)]
    np.testing.assert_allclose(*results, atol=1e-6)


def test_a_saved_optimizer_resumes_where_it_stopped(t):
    optimizer = t.optim.SGD([start(t)], lr=0.01, momentum=0.9)
    resumed = t.optim.SGD([t.tensor(descend(optimizer, 2), requires_grad=True)])
    resumed.load_state_dict(copy.deepcopy(optimizer.state_dict()))
    np.testing.assert_array_equal(descend(resumed, 2), descend(optimizer, 2))


def test_a_velocity_of_the_wrong_shape_is_refused(t):
    x = start(t)
    optimizer = t.optim.SGD([x], momentum=0.9)
    optimizer.state[x]["momentum_buffer"] = t.zeros(3)
    with pytest.raises(RuntimeError):
        descend(optimizer, 1)


def test_a_step_invalidates_graphs_that_saved_the_parameter(t):
    x = start(t)
    optimizer = t.optim.SGD([x], momentum=0.9)
    descend(optimizer, 1)
    loss = (x * x).sum()
    optimizer.step()
    with pytest.raises(RuntimeError, match="inplace"):
        loss.backward()


def test_groups_names_and_a_closure(t):
    a, b, unused = (t.ones(1, requires_grad=True) for _ in range(3))
    groups = [{"params": [("a", a), ("unused", unused)]}, {"params": [("b", b)], "lr": 0.25}]
    optimizer = t.optim.SGD(groups, lr=t.tensor(0.5))

    def closure():
        loss = (a + b).sum()
        loss.backward()
        return loss

    with t.no_grad():
        assert optimizer.step(closure).item() == 2
    assert [a.item(), b.item(), unused.item()] == [0.5, 0.75, 1]
    saved = optimizer.state_dict()["param_groups"][1]
    assert (saved["params"], saved["param_names"]) == ([2], ["b"])
    optimizer.zero_grad()
    assert a.grad is None


def test_a_differentiable_step(t):
    lr, x = t.tensor(0.5, requires_grad=True), t.ones(1, requires_grad=True).clone()
    x.grad = t.tensor([3.0])
    t.optim.SGD([x], lr=lr, differentiable=True).step()
    assert t.autograd.grad(x, lr)[0].item() == -3


@pytest.mark.parametrize(
    ("error", "misuse"),
    [
        (TypeError, lambda SGD, x: SGD(x)),
        (TypeError, lambda SGD, x: SGD([1.0])),
        (TypeError, lambda SGD, x: SGD([{"params": {x}}])),
        (ValueError, lambda SGD, x: SGD([])),
        (ValueError, lambda SGD, x: SGD([x * 2])),
        (ValueError, lambda SGD, x: SGD([{"params": x}, {"params": x}])),
        (ValueError, lambda SGD, x: SGD([x], lr=-1)),
        (ValueError, lambda SGD, x: SGD([x], nesterov=True)),
        (RuntimeError, lambda SGD, x: SGD([x], fused=True, foreach=True)),
        (ValueError, lambda SGD, x: SGD([x]).load_state_dict({"state": {}, "param_groups": []})),
    ],
)
def test_misuse(t, error, misuse):
    with pytest.raises(error):
        misuse(t.optim.SGD, t.ones(1, requires_grad=True))
