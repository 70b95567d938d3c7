import weakref

import pytest

import reference_impl as torch
from reference_impl import nn
from reference_impl.utils.checkpoint import CheckpointError, checkpoint, checkpoint_sequential


@pytest.mark.parametrize(
    "run",
    [
        checkpoint,
        lambda model, x: checkpoint(lambda x: {"y": [model(x)]}, x=x, use_reentrant=False)["y"][0],
        lambda model, x: checkpoint(lambda x: checkpoint(model[2:], model[:2](x)), x),
        lambda model, x: checkpoint_sequential(model, 2, x),
    ],
)
def test_two_orders_of_gradients_and_the_random_stream_are_unchanged(run):
    def observed(run):
        torch.manual_seed(0)
        model = nn.Sequential(nn.Linear(3, 8), nn.Tanh(), nn.Dropout(), nn.Linear(8, 2), nn.Tanh())
        x = torch.randn(4, 3, requires_grad=True)
        (slope,) = torch.autograd.grad(run(model, x).sum(), x, create_graph=True)
        slope.square().sum().backward()
        return torch.rand(1), slope, [p.grad for p in model.parameters()]

    torch.testing.assert_close(observed(run), observed(lambda model, x: model(x)))


def test_activations_go_at_once_and_come_back_once():
    made, hooked = [], []

    def block(x):
        made.append(weakref.ref(hidden := x * 2))
        return hidden.sin().sin()

    x = torch.zeros(2, requires_grad=True)
    x.register_hook(hooked.append)
    y = checkpoint(block, x).sum()
    assert made[0]() is None
    y.backward()
    assert [each() for each in made] == [None, None]
    assert x.grad.tolist() == [2, 2]
    assert len(hooked) == 1
    with pytest.raises(RuntimeError, match="second time"):
        y.backward()


def test_a_second_run_that_cannot_match_is_refused():
    x, ops = torch.ones(2, requires_grad=True) * 1, iter([torch.sin, torch.exp])
    with pytest.raises(CheckpointError, match="other ops"):
        checkpoint(lambda x: next(ops)(x), x).sum().backward()
    y = checkpoint(torch.exp, x).sum()
    x.add_(1)
    with pytest.raises(CheckpointError, match="inplace"):
        y.backward()
