import copy
import pickle

import numpy as np
import pytest
import torch

import reference_impl
from reference_impl.backends.cpu import backlog
from reference_impl.backends.registry import HOST

DECAY = {"weight_decay": 0.1, "maximize": True}
DECOUPLED = {"weight_decay": 0.1, "decoupled_weight_decay": True}
NAMES = [
    "Adam",
    "AdamW",
    "Adamax",
    "NAdam",
    "RAdam",
    "RMSprop",
    "Adagrad",
    "Adadelta",
    "Rprop",
    "ASGD",
]
CASES = [
    *((name, {}) for name in NAMES),
    ("Adam", {"amsgrad": True, "betas": (0.0, 0.5), **DECAY}),
    ("AdamW", {"amsgrad": True, "eps": 0.1, **DECAY}),
    ("Adamax", DECAY),
    ("NAdam", {"momentum_decay": 0.1, **DECAY}),
    ("NAdam", DECOUPLED),
    ("RAdam", {"betas": (0.5, 0.9), **DECAY}),
    ("RAdam", DECOUPLED),
    ("RMSprop", {"momentum": 0.5, "centered": True, **DECAY}),
    ("Adagrad", {"lr_decay": 0.1, "initial_accumulator_value": 0.5, **DECAY}),
    ("Adadelta", {"rho": 0.5, **DECAY}),
    ("ASGD", {"t0": 3, "lambd": 0.5, **DECAY}),
    ("Rprop", {"step_sizes": (0.004, 0.02), "maximize": True}),
]


def drawn(t, seed, dtype, shape=(3, 5, 2, 7)):
    real, imaginary = np.random.default_rng(seed).standard_normal((2, *shape))
    return t.tensor(real + 1j * imaginary if "complex" in dtype else real).to(getattr(t, dtype))


def train(t, optimizer, steps):
    """The second parameter has no gradient at every third step."""
    for step in steps:
        for index, x in enumerate(optimizer.param_groups[0]["params"]):
            grad = drawn(t, step + 1, str(x.dtype).removeprefix("torch."), x.shape)
            x.grad = None if index and step % 3 == 0 else grad
        optimizer.step()
    return optimizer


def make(t, name, options, dtype="float32"):
    filters = drawn(t, 0, dtype).contiguous(memory_format=t.channels_last)
    return getattr(t.optim, name)([filters, drawn(t, 0, dtype, (37,))], **options)


def contents(optimizer):
    """Every tensor by its name, with its dtype."""
    saved = optimizer.state_dict()["state"]
    tensors = {(i, key): v for i, state in saved.items() for key, v in state.items()}
    tensors.update(enumerate(optimizer.param_groups[0]["params"]))
    return {
        (key, str(v.dtype)): (v if v.is_complex() else v.double()).numpy()
        for key, v in tensors.items()
    }


def assert_alike(ours, theirs, tolerance):
    ours, theirs = contents(ours), contents(theirs)
    assert list(ours) == list(theirs)
    for key in ours:
        np.testing.assert_allclose(ours[key], theirs[key], tolerance, tolerance, err_msg=str(key))


@pytest.mark.parametrize(
    ("dtype", "tolerance"), [("float32", 1e-5), ("float64", 1e-12), ("complex128", 1e-12)]
)
@pytest.mark.parametrize(("name", "options"), CASES, ids=str)
def test_many_steps_match_torch(name, options, dtype, tolerance):
    ours, theirs = (
        train(t, make(t, name, options, dtype), range(30)) for t in (reference_impl, torch)
    )
    assert_alike(ours, theirs, tolerance)
    assert ours.state_dict()["param_groups"] == theirs.state_dict()["param_groups"]


@pytest.mark.parametrize("name", NAMES)
def test_bfloat16_and_a_tensor_for_the_rate(name):
    ours, theirs = (
        train(t, make(t, name, {"lr": t.tensor([0.01])}, "bfloat16"), range(8))
        for t in (reference_impl, torch)
    )
    assert_alike(ours, theirs, 0.02)


@pytest.mark.parametrize(("name", "options"), CASES, ids=str)
def test_a_checkpoint_resumes_exactly(name, options, tmp_path):
    t = reference_impl
    optimizer = train(t, make(t, name, options), range(7))
    t.save(optimizer.state_dict(), tmp_path / "optimizer.pt")
    resumed = getattr(t.optim, name)(copy.deepcopy(optimizer.param_groups[0]["params"]))
    resumed.load_state_dict(t.load(tmp_path / "optimizer.pt"))
    assert_alike(train(t, resumed, range(7, 12)), train(t, optimizer, range(7, 12)), 0)


@pytest.mark.parametrize(("name", "options"), [c for c in CASES if c[0] != "Adagrad"], ids=str)
def test_a_capturable_step_reads_no_value(name, options, monkeypatch):
    t = reference_impl
    plain = train(t, make(t, name, {**options, "lr": 0.01}), range(12))
    capturable = make(t, name, {**options, "lr": t.tensor(0.01), "capturable": True})
    train(t, capturable, range(2))
    with monkeypatch.context() as patch:
        patch.setattr(HOST, "to_host", None)
        train(t, capturable, range(2, 12))
    assert_alike(capturable, plain, 1e-4)


def test_a_capture_refuses_a_count_that_it_would_freeze(monkeypatch):
    optimizer = train(reference_impl, make(reference_impl, "Adam", {}), range(2))
    monkeypatch.setattr(HOST, "capturing", True)
    with pytest.raises(RuntimeError, match="capturable=True"):
        optimizer.step()


def test_adam_waits_for_its_kernels_only_at_the_end(monkeypatch):
    t = reference_impl
    optimizer = train(t, t.optim.AdamW([t.zeros(200_000) for _ in range(4)]), range(2))
    waits, wait = [], backlog.wait
    monkeypatch.setattr(backlog, "wait", lambda: (waits.append(1), wait()))
    optimizer.step()
    assert len(waits) == 1


def test_the_fused_step_invalidates_graphs_that_saved_the_parameter(t):
    x = t.ones(100, requires_grad=True)
    x.grad, loss = t.ones(100), (x * x).sum()
    t.optim.Adam([x]).step()
    with pytest.raises(RuntimeError, match="inplace"):
        loss.backward()


@pytest.mark.parametrize(("name", "options"), CASES[:-1], ids=str)
def test_a_differentiable_step_agrees_with_finite_differences(name, options):
    t = reference_impl

    def outcome(scale):
        x = drawn(t, 0, "float64", (4,)) * scale
        optimizer = getattr(t.optim, name)([x], **options, lr=0.1, differentiable=True)
        for step in range(7):
            x.grad = drawn(t, step + 1, "float64", (4,)) * scale + 1
            optimizer.step()
        return x.sum()

    scale = t.ones((), dtype=t.float64, requires_grad=True)
    (found,) = t.autograd.grad(outcome(scale), scale)
    wanted = (outcome(scale + 1e-6) - outcome(scale - 1e-6)) / 2e-6
    assert found.item() == pytest.approx(wanted.item(), rel=1e-5)


@pytest.mark.parametrize(
    "options", [{}, {"lr": 0.5, "eps": (0.9, 2.0), "d": 1.1, **DECAY}], ids=str
)
def test_adafactor_matches_torch(options):
    both = (make(t, "Adafactor", options, "float64") for t in (reference_impl, torch))
    assert_alike(
        train(reference_impl, next(both), range(20)), train(torch, next(both), range(20)), 1e-11
    )


@pytest.mark.parametrize(
    "options", [{}, {"nesterov": False, "adjust_lr_fn": "match_rms_adamw"}], ids=str
)
def test_muon_matches_torch_as_far_as_bfloat16_goes(options):
    def trained(t):
        matrices = [drawn(t, 0, "float32", shape) for shape in ((12, 5), (4, 9))]
        return train(t, t.optim.Muon(matrices, 0.1, **options), range(8))

    assert_alike(trained(reference_impl), trained(torch), 0.01)


@pytest.mark.parametrize("search", [None, "strong_wolfe"])
@pytest.mark.parametrize(
    "options", [{"lr": 0.5}, {"lr": 0.01, "history_size": 3}, {"max_iter": 2}], ids=str
)
def test_lbfgs_probes_the_points_that_torch_does(options, search):
    def losses(t):
        x, z = (drawn(t, 0, dtype, (4,)).requires_grad_() for dtype in ("float64", "complex128"))
        settings, seen = {"max_iter": 6, "line_search_fn": search, **options}, []
        optimizer = t.optim.LBFGS([x, z], **settings)

        def closure():
            optimizer.zero_grad()
            loss = (10 * (x[1:] - x[:-1] ** 2) ** 2).sum() + ((z - x - 1).abs() ** 2).sum()
            seen.append(loss.item())
            loss.backward()
            return loss

        for _ in range(4):
            optimizer.step(closure)
            saved, optimizer = optimizer.state_dict(), t.optim.LBFGS([x, z])
            optimizer.load_state_dict(saved)
        return seen

    np.testing.assert_allclose(losses(reference_impl), losses(torch), 1e-6, 1e-9)


def test_hooks_run_once_around_the_step_of_a_subclass():
    t = reference_impl

    class Twice(t.optim.Adam):
        def step(self, closure=None):
            super().step()
            return super().step(closure)

    optimizer, events = Twice([t.ones(1)]), []
    optimizer.register_step_post_hook(lambda *_: events.append("stepped"))
    optimizer.register_step_pre_hook(lambda _, args, kwargs: (args, {"closure": lambda: 7}))
    assert (optimizer.step(), events) == (7, ["stepped"])


def test_hooks_see_each_event_and_are_not_pickled(t):
    plain, events = t.optim.Adam([t.ones(1)]), []
    plain.register_step_post_hook(lambda *_: events.append("stepped"))
    plain.register_state_dict_pre_hook(lambda _: events.append("saving"))
    plain.register_state_dict_post_hook(lambda _, saved: {"wrapped": saved})
    plain.register_load_state_dict_pre_hook(lambda _, saved: saved["wrapped"])
    plain.register_load_state_dict_post_hook(lambda _: events.append("loaded"))
    plain.step()
    plain.load_state_dict(plain.state_dict())
    pickle.loads(pickle.dumps(plain)).step()
    assert events == ["stepped", "saving", "loaded"]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *((name, {"lr": -1}) for name in NAMES),
        ("Adam", {"betas": (0.9, 1.0)}),
        ("Adam", {"betas": (0, 0.9)}),
        ("AdamW", {"eps": float("nan")}),
        ("NAdam", {"momentum_decay": -1}),
        ("RMSprop", {"alpha": -1}),
        ("Adadelta", {"rho": 1.5}),
        ("Rprop", {"etas": (1.2, 0.5)}),
    ],
    ids=str,
)
def test_options_out_of_range(t, name, options):
    with pytest.raises(ValueError):
        make(t, name, options)


def test_a_group_may_hold_entries_of_its_users(t):
    x = t.ones(2, requires_grad=True)
    optimizer = t.optim.Adam([{"params": [x], "mask": t.ones(3), 0: "first"}], lr=0.5)
    x.grad = t.ones(2)
    optimizer.step()
    assert x.tolist() == pytest.approx([0.5, 0.5])
