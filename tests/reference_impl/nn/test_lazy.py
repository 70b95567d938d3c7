import copy
import pickle

import pytest
import torch

import reference_impl
from reference_impl import nn

LAYERS = [
    ("LazyLinear(3)", (2, 5)),
    ("LazyConv2d(4, 3, groups=2, bias=False)", (6, 5, 5)),
    ("LazyConvTranspose1d(4, 2, stride=2, groups=2)", (1, 6, 5)),
    ("LazyBatchNorm1d()", (4, 3)),
    ("LazyInstanceNorm2d(affine=False)", (2, 3, 4, 4)),
]


@pytest.mark.parametrize(("source", "shape"), LAYERS)
def test_a_lazy_layer_becomes_what_torchs_does(source, shape):
    seen = []
    for lib in (reference_impl, torch):
        layer = eval(source, vars(lib.nn)).double()
        before = repr(layer), list(layer.state_dict())
        layer(lib.ones(shape, dtype=lib.float64))
        state = {name: (tuple(t.shape), str(t.dtype)) for name, t in layer.state_dict().items()}
        seen.append((before, repr(layer), state))
    assert seen[0] == seen[1]


@pytest.mark.parametrize(("source", "shape"), LAYERS)
def test_loading_gives_a_lazy_layer_its_shapes_and_values(source, shape):
    trained, fresh = (eval(source, vars(nn)).eval() for _ in range(2))
    input = reference_impl.randn(shape)
    expected = trained(input)
    fresh.load_state_dict(trained.state_dict())
    assert fresh(input).equal(expected)
    assert repr(fresh) == repr(trained)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copy_initializes_by_itself(duplicate):
    layer = nn.LazyLinear(2, dtype=reference_impl.float64)
    twin = duplicate(layer)
    twin(reference_impl.ones(3).double())
    assert type(twin) is nn.Linear
    assert layer.has_uninitialized_params()


def test_an_optimizer_keeps_hold_of_lazy_parameters():
    layer = nn.LazyLinear(1, bias=False)
    optimizer = reference_impl.optim.SGD(layer.parameters(), lr=1)
    layer(reference_impl.ones(2)).backward()
    expected = layer.weight - 1
    optimizer.step()
    assert layer.weight.equal(expected)


def test_a_lazy_tensor_refuses_to_compute():
    parameter = nn.UninitializedParameter()
    with pytest.raises(ValueError, match="no values yet"):
        reference_impl.ones(1) + parameter
    with pytest.raises(RuntimeError, match="no shape yet"):
        parameter.shape  # noqa: B018
