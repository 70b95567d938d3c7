import numpy as np
import pytest
import torch
import torch.nn.functional as F

from reference_impl.backends import formulas

ACTIVATIONS = ["silu", "mish", "selu", "softsign"]
SPECIAL = [0.0, np.inf, np.nan, 1e-45, 1e-38, 1e-20, 20.0, 87.0, 88.5, 89.0, 104.0, 1e20, 3.4e38]
EPS, TINY = np.finfo(np.float32).eps, np.finfo(np.float32).tiny


def whole_range():
    magnitudes = np.concatenate(
        [SPECIAL, np.geomspace(1e-44, 3e38, 4000), np.linspace(0, 110, 4000)]
    )
    # A multiple of every vector width, since torch's scalar remainder can answer differently.
    return np.resize(np.concatenate([magnitudes, -magnitudes]), 1 << 16).astype(np.float32)


@pytest.mark.parametrize(
    "name", [*ACTIVATIONS, "relu", "sigmoid", "tanh", "exp", "expm1", "sqrt", "rsqrt", "neg"]
)
def test_forward_is_within_a_few_ulps_of_torch(kernels, name):
    x = whole_range()
    expected = (getattr(F, name, None) or getattr(torch, name))(torch.tensor(x)).numpy()
    actual = kernels.pointwise(name, [x])
    np.testing.assert_allclose(actual, expected, rtol=4 * EPS, atol=TINY)
    numbers = ~np.isnan(expected)
    np.testing.assert_array_equal(np.signbit(actual[numbers]), np.signbit(expected[numbers]))


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_backward_matches_torch(kernels, random, name):
    x = whole_range()
    grad = random(x.size)
    leaf = torch.tensor(x, requires_grad=True)
    getattr(F, name)(leaf).backward(torch.tensor(grad))
    actual = kernels.pointwise(f"{name}_grad", [grad, x])
    # The slopes are sums of terms as large as 1 that can cancel.
    np.testing.assert_allclose(actual / grad, leaf.grad.numpy() / grad, rtol=16 * EPS, atol=2 * EPS)


def test_formulas_are_plain_python():
    assert formulas.mish(1.0) == pytest.approx(F.mish(torch.tensor(1.0)).item())


@pytest.mark.parametrize(
    ("shape", "other"),
    [
        ((3, 37, 19, 23), (3, 37, 19, 23)),
        ((3, 37, 19, 23), (37, 1, 1)),
        ((3, 37, 19, 23), (3, 37, 1, 1)),
        ((20000, 3), (3,)),
        ((5, 9001), (5, 1)),
        ((70001,), (1,)),
    ],
)
@pytest.mark.parametrize("first", ["contiguous", "channels_last"])
@pytest.mark.parametrize("second", ["contiguous", "channels_last"])
def test_layouts_and_broadcasting(kernels, random, shape, other, first, second):
    a, b = random(*shape, layout=first), random(*other, layout=second)
    expected = a - b
    np.testing.assert_array_equal(kernels.pointwise("sub", [a, b]), expected)
    np.testing.assert_array_equal(kernels.pointwise("sub", [b, a]), -expected)
    assert kernels.pointwise("sub", [a, b], out=a) is a
    np.testing.assert_array_equal(a, expected)


def test_any_layouts(kernels, random):
    for _ in range(60):
        a, b = random(6, 21, 17, 19), random(6, 21, 17, 19)
        np.testing.assert_array_equal(kernels.pointwise("mul", [a, b]), a * b)


def test_numbers_in_any_position(kernels, random):
    x = random(40000, layout="contiguous")
    np.testing.assert_array_equal(kernels.pointwise("div", [3.0, x]), 3 / x)
    np.testing.assert_array_equal(kernels.pointwise("add_scaled", [x, x, 2.0]), x + 2 * x)
    np.testing.assert_array_equal(kernels.pointwise("add", [x, 1e300]), x + np.inf)


def test_a_broadcast_gradient_takes_the_saved_values_layout(kernels, random):
    result = random(4, 64, 7, 7, layout="channels_last")
    grad = np.broadcast_to(random(4, 64, 1, 1), result.shape)
    actual = kernels.pointwise("relu_grad", [grad, result])
    assert actual.strides == result.strides
    np.testing.assert_array_equal(actual, np.where(result > 0, grad, 0))


def test_declines(kernels):
    x = np.ones(1 << 16, np.float32)
    assert kernels.pointwise("no_such_formula", [x]) is None
    assert kernels.pointwise("mish", [x[:5]]) is None
    assert kernels.pointwise("mish", [x.astype(np.float64)]) is None
    assert kernels.pointwise("add", [x, np.ones((0, 1), np.float32)]) is None


@pytest.mark.parametrize("shape", [(301, 257), (5, 3, 70, 67), (70, 65, 3, 3), (3, 4, 5, 6, 7, 17)])
def test_copy_between_any_layouts(kernels, random, shape):
    for _ in range(20):
        source, out = random(*shape), random(*shape)
        assert kernels.copy(source, out) is out
        np.testing.assert_array_equal(out, source)
