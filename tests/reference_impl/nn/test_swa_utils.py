import numpy as np
import pytest
import torch

import reference_impl

AVERAGES = {
    "default": lambda swa: {},
    "swa": lambda swa: {"multi_avg_fn": swa.get_swa_multi_avg_fn()},
    "ema": lambda swa: {"avg_fn": swa.get_ema_avg_fn(0.7)},
    "ema with buffers": lambda swa: {
        "multi_avg_fn": swa.get_ema_multi_avg_fn(0.7),
        "use_buffers": True,
    },
    "own with buffers": lambda swa: {"avg_fn": lambda a, b, n: a + b * n, "use_buffers": True},
}


def model_of(t):
    model = t.nn.Sequential(t.nn.Linear(3, 2), t.nn.BatchNorm1d(2)).double()
    model[0].load_state_dict({"weight": t.arange(6.0).view(2, 3), "bias": t.ones(2)})
    return model


def batches_of(t):
    return t.tensor(np.random.default_rng(0).normal(size=(4, 5, 3)))


def assert_same_state(run):
    ours, theirs = run(reference_impl).state_dict(), run(torch).state_dict()
    assert list(ours) == list(theirs)
    for name, value in theirs.items():
        np.testing.assert_allclose(ours[name].numpy(), value.numpy(), atol=1e-6, err_msg=name)


@pytest.mark.parametrize("average", AVERAGES)
def test_averages_are_torchs(average):
    def run(t):
        model = model_of(t)
        averaged = t.optim.swa_utils.AveragedModel(model, **AVERAGES[average](t.optim.swa_utils))
        optimizer = t.optim.SGD(model.parameters(), lr=0.1)
        for batch in batches_of(t):
            model(batch).exp().mean().backward()
            optimizer.step()
            averaged.update_parameters(model)
        return averaged

    assert_same_state(run)


def test_update_bn_gives_torchs_statistics_and_restores_the_model():
    def run(t):
        model = model_of(t).eval()
        t.optim.swa_utils.update_bn([(batch, "label") for batch in batches_of(t)], model)
        assert (model.training, model[1].momentum) == (False, 0.1)
        return model

    assert_same_state(run)


@pytest.mark.parametrize("strategy", ["cos", "linear"])
@pytest.mark.parametrize("epochs", [0, 1, 5])
def test_rates_and_state_are_torchs(strategy, epochs):
    def run(t):
        groups = [{"params": layer.parameters()} for layer in model_of(t)]
        optimizer = t.optim.SGD(groups, lr=0.5)
        scheduler = t.optim.swa_utils.SWALR(optimizer, [0.1, 0.9], epochs, strategy)
        rates = []
        for _ in range(8):
            rates.append(scheduler.get_last_lr())
            optimizer.step()
            scheduler.step()
        return rates, scheduler.state_dict()

    (ours, our_state), (theirs, their_state) = run(reference_impl), run(torch)
    np.testing.assert_allclose(ours, theirs)
    assert our_state.keys() == their_state.keys()


def test_bad_settings_are_refused(t):
    swa, optimizer = t.optim.swa_utils, t.optim.SGD(model_of(t).parameters())
    for settings in ([[0.1, 0.2]], [0.1, -1], [0.1, 5, "steps"]):
        with pytest.raises(ValueError):
            swa.SWALR(optimizer, *settings)
    with pytest.raises(ValueError):
        swa.get_ema_multi_avg_fn(1.5)
