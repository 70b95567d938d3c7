import numpy as np
import pytest
import scipy.stats
import torch

import reference_impl


def filled(t, name, shape, **options):
    t.manual_seed(0)
    tensor = t.empty(shape, dtype=t.float64, requires_grad=True)
    assert getattr(t.nn.init, name)(tensor, **options) is tensor and tensor.is_leaf
    return tensor.detach().numpy()


def assert_same_distribution(ours, theirs):
    assert scipy.stats.ks_2samp(ours.ravel(), theirs.ravel()).pvalue > 1e-3


@pytest.mark.parametrize(
    ("name", "shape", "options"),
    [
        ("constant_", (2,), {"val": 0.5}),
        ("eye_", (2, 3), {}),
        ("dirac_", (6, 2, 3, 4), {"groups": 2}),
        ("dirac_", (2, 3, 3), {}),
        ("orthogonal_", (0, 3), {}),
    ],
)
def test_fixed_patterns(name, shape, options):
    ours, theirs = (filled(t, name, shape, **options) for t in (reference_impl, torch))
    np.testing.assert_array_equal(ours, theirs)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("uniform_", {"a": -1, "b": 3}),
        ("normal_", {"mean": 1, "std": 3}),
        ("trunc_normal_", {"mean": 0.5, "std": 2}),
        ("trunc_normal_", {"a": 1, "b": 3}),
        ("xavier_uniform_", {"gain": 2}),
        ("xavier_normal_", {}),
        ("kaiming_uniform_", {"a": 2}),
        ("kaiming_normal_", {"mode": "fan_out", "nonlinearity": "tanh"}),
        ("orthogonal_", {}),
    ],
)
def test_distributions(name, options):
    shape = (200, 10, 3, 3)
    assert_same_distribution(*(filled(t, name, shape, **options) for t in (reference_impl, torch)))


@pytest.mark.parametrize("name", ["weight", "bias"])
def test_layers_start_from_torch_s_distribution(name):
    def drawn(t):
        t.manual_seed(0)
        return getattr(t.nn.ConvTranspose1d(4, 4000, 2, groups=2), name).detach().numpy()

    assert_same_distribution(drawn(reference_impl), drawn(torch))


@pytest.mark.parametrize("shape", [(3, 5), (5, 3)])
def test_orthogonal_has_equal_singular_values(t, shape):
    matrix = filled(t, "orthogonal_", shape, gain=2)
    np.testing.assert_allclose(np.linalg.svd(matrix, compute_uv=False), 2)


def test_truncation_needs_ordered_bounds(t):
    with pytest.raises(RuntimeError):
        filled(t, "trunc_normal_", (2,), a=1.5, b=1.0)


def test_sparse_zeroes_a_share_of_each_column(t):
    assert (filled(t, "sparse_", (10, 4), sparsity=0.25) == 0).sum(axis=0).tolist() == [3] * 4


@pytest.mark.parametrize("name", ["conv_transpose2d", "sigmoid", "relu", "leaky_relu", "selu"])
def test_gains(name):
    assert reference_impl.nn.init.calculate_gain(name) == torch.nn.init.calculate_gain(name)


@pytest.mark.parametrize(
    ("name", "shape", "options"),
    [
        ("eye_", (2,), {}),
        ("dirac_", (3, 1, 1), {"groups": 2}),
        ("xavier_normal_", (2,), {}),
        ("kaiming_normal_", (2, 2), {"mode": "fan"}),
        ("kaiming_normal_", (2, 2), {"nonlinearity": "mish"}),
    ],
)
def test_impossible_requests(t, name, shape, options):
    with pytest.raises(ValueError):
        filled(t, name, shape, **options)
