"""What `flowcheck op` cannot see of nn.utils, and the containers of parameters."""

import copy
import pickle

import numpy as np
import pytest
import torch

import reference_impl

pytestmark = pytest.mark.filterwarnings("ignore::FutureWarning")


def close(found, wanted):
    np.testing.assert_allclose(found.detach().numpy(), wanted, atol=1e-5)


@pytest.mark.parametrize(
    ("order", "limit", "norm", "scale"),
    [(2, 6.5, 13, 0.5), (1, 100, 19, 1), ("inf", 3, 12, 0.25)],
)
def test_clipping_by_norm(t, order, limit, norm, scale):
    a, b, unused = t.zeros(2), t.zeros((), dtype=t.float64), t.zeros(1)
    a.grad, b.grad = t.tensor([3.0, -4.0]), t.tensor(12.0, dtype=t.float64)
    close(t.nn.utils.clip_grad_norm_(iter([a, unused, b]), limit, order), norm)
    close(t.nn.utils.parameters_to_vector([a.grad, b.grad]), np.array([3, -4, 12]) * scale)
    t.nn.utils.clip_grad_value_(a, 0.5)
    close(a.grad, [0.5, -0.5])
    a.grad[0] = float("nan")
    with pytest.raises(RuntimeError):
        t.nn.utils.clip_grad_norm_(a, 1, error_if_nonfinite=True)
    assert t.nn.utils.clip_grad_norm_(unused, 1).item() == 0


def test_skip_init_draws_nothing(t):
    t.manual_seed(0)
    first = t.rand(1).item()
    t.manual_seed(0)
    layer = t.nn.utils.skip_init(t.nn.Linear, 3, 2)
    assert (layer.weight.shape, t.rand(1).item()) == ((2, 3), first)
    assert t.nn.init.ones_(layer.weight).sum().item() == 6


def scaling(t, factor):
    class Scaling(t.nn.Module):
        calls = 0

        def forward(self, x):
            self.calls += 1
            return x * factor

        def right_inverse(self, x):
            return x / factor

    return Scaling()


def test_a_parametrizations_life(t):
    p, layer = t.nn.utils.parametrize, t.nn.Linear(1, 1)
    weight, double = layer.weight, scaling(t, 2)
    for name, step in ("weight", double), ("weight", scaling(t, 3)), ("bias", t.nn.Tanh()):
        p.register_parametrization(layer, name, step)
    assert type(layer).__name__ == "ParametrizedLinear"
    assert p.type_before_parametrizations(layer) is t.nn.Linear
    layer.weight = t.tensor([[12.0]])
    assert (weight.item(), copy.deepcopy(layer).weight.item()) == (2, 12)
    with pytest.raises(RuntimeError):
        layer.bias = t.zeros(1)
    calls = double.calls
    with p.cached():
        assert layer.weight is layer.weight
    assert double.calls == calls + 1
    p.remove_parametrizations(layer, "bias", leave_parametrized=False)
    p.remove_parametrizations(layer, "weight")
    assert (type(layer), layer.weight is weight, weight.item()) == (t.nn.Linear, True, 12)
    with pytest.raises(ValueError):
        p.register_parametrization(layer, "weight", t.nn.Flatten(0))


def test_copies_of_a_parametrized_module_are_independent():
    utils = reference_impl.nn.utils
    layer = utils.parametrizations.weight_norm(reference_impl.nn.Linear(3, 2))
    twin = pickle.loads(pickle.dumps(layer))
    utils.parametrize.remove_parametrizations(layer, "weight")
    close(twin.weight, layer.weight.detach().numpy())


def test_weight_norms_second_gradient_knows_that_the_directions_length_is_idle():
    t = reference_impl
    layer = t.nn.utils.weight_norm(t.nn.Linear(4, 3))
    (grad,) = t.autograd.grad(layer(t.randn(4)).sum(), layer.weight_v, create_graph=True)
    (second,) = t.autograd.grad(grad, layer.weight_v, layer.weight_v.detach())
    close(second, -grad.detach().numpy())


def test_weight_norm_loads_what_the_hook_saved(t):
    old = t.nn.utils.weight_norm(t.nn.Conv1d(2, 3, 2), dim=1)
    new = t.nn.utils.parametrizations.weight_norm(t.nn.Conv1d(2, 3, 2), dim=1)
    new.load_state_dict(old.state_dict())
    close(new.weight, old.weight.detach().numpy())


@pytest.mark.parametrize("shape", [(4, 4), (5, 3), (2, 4)])
@pytest.mark.parametrize(
    ("kind", "has_base"),
    [("matrix_exp", True), ("cayley", True), ("householder", True), ("householder", False)],
)
def test_an_orthogonal_weight_can_be_assigned_and_trained(t, shape, kind, has_base):
    layer = t.nn.Linear(*shape[::-1])
    t.nn.utils.parametrizations.orthogonal(layer, orthogonal_map=kind, use_trivialization=has_base)
    layer.weight = wanted = t.nn.init.orthogonal_(t.empty(shape))
    close(layer.weight, wanted.numpy())
    layer(t.randn(3, shape[1])).exp().sum().backward()
    t.optim.SGD(layer.parameters(), 0.05).step()
    assert not layer.weight.allclose(wanted, atol=1e-4)
    close(t.linalg.svdvals(layer.weight), 1)


def test_a_functional_call_follows_ties_and_restores_the_module(t):
    call = t.nn.utils.stateless.functional_call
    model = t.nn.Sequential(*(t.nn.Linear(1, 1, bias=False) for _ in range(2)))
    model[1].weight = own = model[0].weight
    x, w = t.ones(1), t.tensor([[3.0]], requires_grad=True)
    y = call(model, {"1.weight": w * 1}, x, strict=True)
    assert (y.item(), t.autograd.grad(y, w)[0].item()) == (9, 6)
    close(call(model, {"1.weight": w}, x, tie_weights=False), 3 * own.item())
    with pytest.raises(RuntimeError):
        call(model, {"0.weight": t.ones(2, 2)}, x)
    assert model[0].weight is own is model[1].weight
    with pytest.raises(ValueError):
        call(model, {"0.weight": w, "1.weight": w * 1}, x)
    with pytest.raises(RuntimeError):
        call(model, {}, x, strict=True)


def test_containers_of_parameters_match_torch():
    def outcome(t):
        listed = t.nn.ParameterList([t.ones(2, 3), "text"]).append(t.nn.Parameter(t.ones(())))
        listed += [t.ones(1)]
        listed[-1] = t.nn.Parameter(t.ones(4, dtype=t.float64))
        named = t.nn.ParameterDict({"b": t.ones(2), "a": t.ones(1, 2), "c": None})
        named |= t.nn.ParameterDict([("z", t.ones(3)), ("y", 1)])
        named.setdefault("x", t.ones(5))
        taken = named.popitem()[0], named.pop("b").shape[0], named.get("w", 0), "a" in named
        parts = listed, listed[1::2], named, named.copy() | named.fromkeys("q")
        return taken, [(repr(part), len(part), list(part.state_dict())) for part in parts]

    assert outcome(reference_impl) == outcome(torch)


def test_the_old_backward_hook_sees_the_last_op(t):
    layer, x, seen = t.nn.Tanh(), t.zeros(1, requires_grad=True), []
    layer.register_backward_hook(
        lambda _, given, taken: seen.append(taken[0].item()) or (given[0] * 5,)
    )
    (layer(x) * 2).backward()
    assert (seen, x.grad.item()) == ([2], 10)


def test_a_module_has_torchs_methods_but_one():
    methods = {name for name, value in vars(torch.nn.Module).items() if callable(value)}
    missing = {name for name in methods if name[0] != "_"} - set(dir(reference_impl.nn.Module))
    assert missing == {"share_memory"}
