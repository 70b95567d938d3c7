import copy
import math
import warnings

import numpy as np
import pytest
import torch

import reference_impl


class Halving:
    def __init__(self):
        self.factor = 1.0

    def __call__(self, epoch):
        self.factor *= 0.5
        return self.factor


SIMPLE = {
    "lambda": lambda s, o, **k: s.LambdaLR(o, [lambda n: 1 / (n + 1), lambda n: n], **k),
    "stateful": lambda s, o, **k: s.LambdaLR(o, Halving(), **k),
    "multiplicative": lambda s, o, **k: s.MultiplicativeLR(o, lambda n: 0.9 + n / 500, **k),
    "step": lambda s, o, **k: s.StepLR(o, 6, 0.5, **k),
    "multistep": lambda s, o, **k: s.MultiStepLR(o, [0, 12, 3, 12], **k),
    "constant": lambda s, o, **k: s.ConstantLR(o, total_iters=14, **k),
    "linear": lambda s, o, **k: s.LinearLR(o, 0.2, 0.7, 15, **k),
    "linear to zero": lambda s, o, **k: s.LinearLR(o, 1.0, 0.0, 16, **k),
    "exponential": lambda s, o, **k: s.ExponentialLR(o, 0.9, **k),
    "polynomial": lambda s, o, **k: s.PolynomialLR(o, 20, 2.0, **k),
    "cosine": lambda s, o, **k: s.CosineAnnealingLR(o, 7, 0.01, **k),
    "restarts": lambda s, o, **k: s.CosineAnnealingWarmRestarts(o, 5, **k),
    "longer restarts": lambda s, o, **k: s.CosineAnnealingWarmRestarts(o, 3, 2, 0.01, **k),
    "cyclic": lambda s, o, **k: s.CyclicLR(o, 0.01, [0.1, 0.2], 4, 7, **k),
    "cyclic halving": lambda s, o, **k: s.CyclicLR(o, 0.01, 0.1, 3, mode="triangular2", **k),
    "cyclic fading": lambda s, o, **k: s.CyclicLR(o, 0.01, 0.1, 3, None, "exp_range", 0.9, **k),
    "cyclic custom": lambda s, o, **k: s.CyclicLR(o, 0.01, 0.1, 5, scale_fn=lambda n: 1 / n, **k),
    "one cycle": lambda s, o, **k: s.OneCycleLR(o, [0.5, 1.0], 40, **k),
    "three phases": lambda s, o, **k: s.OneCycleLR(
        o, 0.5, None, 4, 10, 0.25, "linear", three_phase=True, **k
    ),
}


def chained(s, o):
    return s.ChainedScheduler([s.LinearLR(o), s.CosineAnnealingLR(o, 9), s.ExponentialLR(o, 0.9)])


def sequential(s, o):
    parts = [s.LinearLR(o, 0.1), s.CosineAnnealingLR(o, 9), s.CosineAnnealingWarmRestarts(o, 4)]
    return s.SequentialLR(o, parts, [5, 14])


SCHEDULES = {
    **SIMPLE,
    "chained": chained,
    "sequential": sequential,
    "nested": lambda s, o: s.SequentialLR(o, [chained(s, o), s.StepLR(o, 3)], [13]),
    "plateau": lambda s, o: s.ReduceLROnPlateau(o, "min", 0.5, 1, 0.1, "rel", 2, [0.02, 0.0]),
    "plateau up": lambda s, o: s.ReduceLROnPlateau(o, "max", 0.1, 2, 0.3, "abs", eps=1e-4),
}

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def make(t, name, kind="SGD", lr=0.1):
    groups = [{"params": [t.zeros(1)]}, {"params": [t.zeros(1)], "lr": 0.3}]
    return SCHEDULES[name](t.optim.lr_scheduler, getattr(t.optim, kind)(groups, lr))


def rates(scheduler):
    groups = scheduler.optimizer.param_groups
    momenta = [g["betas"][0] if "betas" in g else g["momentum"] for g in groups]
    return [*map(float, scheduler.get_last_lr()), *(float(g["lr"]) for g in groups), *momenta]


def run(scheduler, epochs):
    history = [rates(scheduler)]
    for epoch in epochs:
        scheduler.optimizer.step()
        scheduler.step(*[2 + math.sin(epoch)] * hasattr(scheduler, "patience"))
        history.append(rates(scheduler))
    return history


def assert_as_on_torch(outcome, tolerance=1e-10):
    np.testing.assert_allclose(outcome(reference_impl), outcome(torch), tolerance, 1e-15)


@pytest.mark.parametrize("kind", ["SGD", "Adam"])
@pytest.mark.parametrize("name", SCHEDULES)
def test_rates_and_momenta_match_torch(name, kind):
    assert_as_on_torch(lambda t: run(make(t, name, kind), range(40)))


@pytest.mark.parametrize("name", ["exponential", "sequential", "cyclic", "one cycle", "plateau"])
def test_a_tensor_for_the_rate_is_overwritten(name):
    def outcome(t):
        scheduler = make(t, name, lr=(lr := t.tensor(0.1, dtype=t.float64)))
        return [*run(scheduler, range(20))[-1], lr.item()]

    assert_as_on_torch(outcome)


@pytest.mark.parametrize("name", SCHEDULES)
def test_a_checkpoint_resumes_exactly_and_so_does_torchs(name, tmp_path):
    ours, theirs = make(reference_impl, name), make(torch, name)
    for scheduler in (ours, theirs):
        run(scheduler, range(11))
    reference_impl.save([ours.optimizer.state_dict(), ours.state_dict()], tmp_path / "saved.pt")
    from_torch = copy.deepcopy([theirs.optimizer.state_dict(), theirs.state_dict()])
    wanted = run(ours, range(11, 30))
    for saved, tolerance in (reference_impl.load(tmp_path / "saved.pt"), 0), (from_torch, 1e-10):
        resumed = make(reference_impl, name)
        resumed.optimizer.load_state_dict(saved[0])
        resumed.load_state_dict(saved[1])
        np.testing.assert_allclose(run(resumed, range(11, 30)), wanted, tolerance, tolerance / 1e5)


@pytest.mark.parametrize("name", SIMPLE)
def test_resuming_by_last_epoch_and_jumping_to_an_epoch(name):
    def outcome(t):
        run(first := make(t, name), range(11))
        resumed = SIMPLE[name](t.optim.lr_scheduler, first.optimizer, last_epoch=11)
        history = run(resumed, range(12, 20))
        for epoch in (2, 30, 9, 14.5 if "restarts" in name else 14):
            resumed.step(epoch)
            history.append(rates(resumed))
        return history

    assert_as_on_torch(outcome)


def test_stepping_before_the_optimizer_warns(t):
    with pytest.warns(UserWarning, match="before"):
        make(t, "step").step()
    with warnings.catch_warnings(action="error"):
        run(make(t, "step"), range(2))


@pytest.mark.parametrize(
    ("error", "misuse"),
    [
        (TypeError, lambda s, o: s.StepLR([], 1)),
        (KeyError, lambda s, o: s.StepLR(o, 1, last_epoch=3)),
        (ValueError, lambda s, o: s.LambdaLR(o, [abs, abs])),
        (ValueError, lambda s, o: s.LinearLR(o, 0.0)),
        (ValueError, lambda s, o: s.CyclicLR(o, 0.1, 1, mode="square")),
        (ValueError, lambda s, o: s.CyclicLR(o, 0.1, 1)),
        (ValueError, lambda s, o: s.OneCycleLR(o, 1, epochs=3, cycle_momentum=False)),
        (ValueError, lambda s, o: s.OneCycleLR(o, 1, 9, cycle_momentum=False).step(10)),
        (ValueError, lambda s, o: s.CosineAnnealingWarmRestarts(o, 2.5)),
        (ValueError, lambda s, o: s.SequentialLR(o, [s.LinearLR(o)], [1])),
        (ValueError, lambda s, o: s.ChainedScheduler([s.ReduceLROnPlateau(o)])),
    ],
)
def test_misuse(t, error, misuse):
    with pytest.raises(error):
        misuse(t.optim.lr_scheduler, t.optim.Adagrad([t.zeros(1)]))
