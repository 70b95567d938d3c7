"""The kernels that reduce or normalize along dimensions, against torch in float64."""

import numpy as np
import pytest
import torch
import torch.nn.functional as F

LAYOUTS = ["contiguous", "channels_last", "permuted", "sliced"]
CALLS = [
    ((37, 2101), (1,)),
    ((2101, 37), (0,)),
    ((700, 3), (1,)),
    ((3, 21, 5, 37), (1,)),
    ((3, 70, 1, 131), (0, 3)),
    ((3, 7, 9, 131), (0, 1, 2, 3)),
]
everywhere = pytest.mark.parametrize(
    ("shape", "dims", "layout"), [(*call, layout) for call in CALLS for layout in LAYOUTS]
)
REDUCTIONS = {
    "mean": torch.mean,
    "max": torch.amax,
    "min": torch.amin,
    "norm_1": lambda x, *where: torch.norm(x, 1, *where),
    "norm_2": lambda x, *where: torch.norm(x, 2, *where),
    "norm_inf": lambda x, *where: torch.norm(x, np.inf, *where),
}


def double(array):
    return torch.tensor(array, dtype=torch.float64, requires_grad=True)


def gradient(result, leaves, grad):
    return torch.autograd.grad(result, leaves, torch.tensor(grad, dtype=torch.float64))


def spoiled(array):
    """With infinities and NaN in a few places, one of them the very last."""
    for place, value in (5, np.inf), (array.size // 2, -np.inf), (array.size - 1, np.nan):
        array[np.unravel_index(place, array.shape)] = value
    return array


@everywhere
def test_reductions_match_torch(kernels, random, assert_close, shape, dims, layout):
    clean = random(*shape, layout=layout)
    clean -= 9
    for input in clean, spoiled(random(*shape, layout=layout)):
        for name, reference in REDUCTIONS.items():
            assert_close(kernels.reduce(name, input, dims), reference(double(input), dims, True))
        freedom = float(np.prod([shape[dim] for dim in dims]) - 1)
        for root, reference in (False, torch.var), (True, torch.std):
            expected = reference(double(input), dims, keepdim=True)
            assert_close(kernels.variance(input, dims, freedom, root), expected)


@pytest.mark.parametrize(("scale", "offset"), [(0.01, 1e4), (1e37, 0), (1e-30, 0), (0, 1e30)])
def test_a_spread_is_accurate_at_any_size(kernels, random, assert_close, scale, offset):
    input = random(100_001) * np.float32(scale) + np.float32(offset)
    expected = input.std(dtype=np.float64, keepdims=True) * bool(scale)
    assert_close(kernels.variance(input, (0,), 100_001.0, True), expected, 2e-7)


@pytest.mark.parametrize(("shape", "dims"), CALLS[:4])
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("which", ["max", "min"])
def test_the_first_extreme_is_found(kernels, random, shape, dims, layout, which):
    input = random(*shape, layout=layout)
    input[...] = spoiled(input.round())
    found = kernels.extreme_and_position(which, input, *dims)
    expected = getattr(torch, which)(torch.tensor(input), *dims, keepdim=True)
    for actual, answer in zip(found, expected, strict=True):
        np.testing.assert_array_equal(actual, answer.numpy(), strict=True)


@everywhere
def test_softmax_matches_torch(kernels, random, assert_close, shape, dims, layout):
    for input in random(*shape, layout=layout), spoiled(random(*shape, layout=layout)):
        input *= 4
        grad, leaf = random(*shape), double(input)
        shifted = leaf - leaf.detach().amax(dims, True)
        expected = shifted - shifted.exp().sum(dims, True).log()
        result = kernels.log_softmax(input, dims)
        assert_close(result, expected)
        wanted = grad - (expected.exp() * double(grad).sum(dims, True)).detach().numpy()
        assert_close(kernels.log_softmax_grad(grad, result, dims), wanted)
        result, expected = kernels.softmax(input, dims), expected.exp()
        assert_close(result, expected)
        assert_close(kernels.softmax_grad(grad, result, dims, 1.0), *gradient(expected, leaf, grad))


def test_a_long_softmax_stays_accurate(kernels, assert_close):
    input = np.tile(np.float32([0, -2.3]), 1 << 21)
    assert_close(kernels.softmax(input, (0,)), double(input).softmax(0))


@pytest.mark.parametrize("shape", [(3, 2, 37, 37), (5, 70, 33), (33, 70), (4, 1)])
@pytest.mark.parametrize("is_causal", [False, True])
def test_attention_weights_hide_keys(kernels, random, assert_close, shape, is_causal):
    scores = random(*shape)
    scores[..., 2, :] = -np.inf
    seen = torch.ones(shape[-2:]).tril(0 if is_causal else shape[-1]).log()
    expected = (double(scores) * 0.3 + seen).softmax(-1).nan_to_num(0)
    assert_close(kernels.attention_weights(scores, 0.3, is_causal), expected)


@pytest.mark.parametrize("shape", [(37, 1001), (700, 3)])
@pytest.mark.parametrize("reduction", ["none", "mean", "sum"])
def test_cross_entropy_matches_torch(kernels, random, assert_close, shape, reduction):
    for _ in range(2):
        input, grad = random(*shape), random(shape[0])
        grad = grad if reduction == "none" else grad[0, ...]
        labels = random(*shape).argmax(1).repeat(2)[::2]
        labels[::5] = -7
        leaf = double(input)
        expected = F.cross_entropy(leaf, torch.tensor(labels), None, None, -7, None, reduction)
        loss, scores, counted = kernels.cross_entropy(input, labels, -7, reduction)
        assert_close(loss, expected)
        assert counted == (labels != -7).sum()
        divisor = float(counted if reduction == "mean" else 1)
        found = kernels.cross_entropy_grad(grad, scores, labels, -7, divisor)
        assert_close(found, *gradient(expected, leaf, grad))


@pytest.mark.parametrize("label", [-1, 3, 1 << 40])
def test_cross_entropy_flags_a_label_that_is_no_class(kernels, random, label):
    assert kernels.cross_entropy(random(2, 3), np.array([0, label]), -100, "mean")[2] == -1


@everywhere
def test_normalize_matches_torch(kernels, random, assert_close, shape, dims, layout):
    input, grad = random(*shape, layout=layout), random(*shape)
    input[0] = 0
    leaf = double(input)
    expected = F.normalize(leaf, 2, dims, 1.5)
    if (result := kernels.normalize(input, dims, 1.5)) is not None:
        assert_close(result, expected)
    else:
        assert not (input.flags.c_contiguous and dims == (len(shape) - 1,))
    assert_close(kernels.normalize_grad(grad, input, dims, 1.5), *gradient(expected, leaf, grad))


@pytest.mark.parametrize(("batch", "shape"), [((3, 70), (131,)), ((900,), (5,)), ((), (41, 67))])
@pytest.mark.parametrize("affine", [False, True])
def test_layer_norm_matches_torch(kernels, random, assert_close, batch, shape, affine):
    for _ in range(2):
        input, grad = random(*batch, *shape), random(*batch, *shape)
        weight, bias = (random(*shape), random(*shape)) if affine else (None, None)
        parameters = (weight, bias) if affine else (np.ones(shape), np.zeros(shape))
        leaves = [double(array) for array in (input, *parameters)]
        expected = F.layer_norm(leaves[0], shape, *leaves[1:], 1e-3)
        assert_close(kernels.layer_norm(input, weight, bias, shape, 1e-3), expected)
        grads = kernels.layer_norm_grads(grad, input, weight, shape, 1e-3)
        for actual, answer in zip(grads, gradient(expected, leaves, grad), strict=True):
            assert_close(actual, answer)


def test_layer_norm_of_equal_values_is_zero(kernels):
    input = np.full((3, 1001), 12345.678, np.float32)
    assert not kernels.layer_norm(input, None, None, (1001,), 1e-5).any()
