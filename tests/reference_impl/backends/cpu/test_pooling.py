import numpy as np
import pytest
import torch
import torch.nn.functional as F

from reference_impl.backends.kernels import Window
from reference_impl.backends.kernels.pooling import Bins


@pytest.mark.parametrize(
    ("shape", "window", "ceil_mode"),
    [
        ((2, 64, 23, 24), Window((3, 3), (2, 2), (1, 1), (1, 1)), False),
        ((3, 37, 17, 12), Window((2, 4), (3, 1), (1, 2), (2, 3)), True),
        ((3, 19, 17, 12), Window((2, 5), (3, 1), (1, 2), (1, 1)), True),
        ((2, 5, 401), Window((5,), (3,), (2,), (2,)), True),
        ((1, 3, 9001), Window((2,), (4,), (0,), (1,)), False),
        ((2, 18, 5, 6, 7), Window((2, 3, 2), (1, 2, 2), (1, 0, 1), (1, 1, 1)), True),
    ],
)
@pytest.mark.parametrize("layout", ["contiguous", "channels_last", "sliced"])
def test_max_pool_matches_torch_at_ties_and_nans(kernels, random, shape, window, ceil_mode, layout):
    input = random(*shape, layout=layout).round()
    input[input == 2], input[input < 0] = np.nan, -np.inf
    leaf = torch.tensor(input).contiguous().requires_grad_()
    pool = getattr(F, f"max_pool{len(window.size)}d")
    expected, expected_indices = pool(leaf, *window, ceil_mode=ceil_mode, return_indices=True)
    grad, size = random(*expected.shape, layout=layout), tuple(expected.shape[2:])
    grad[0, 0, -1] = np.inf
    expected.backward(torch.tensor(grad))

    np.testing.assert_array_equal(kernels.max_pool_values(input, window, size), expected.detach())
    out, indices = kernels.max_pool(input, window, size)
    np.testing.assert_array_equal(out, expected.detach())
    np.testing.assert_array_equal(indices, expected_indices, strict=True)
    np.testing.assert_allclose(kernels.max_pool_grad(grad, indices, shape), leaf.grad, atol=1e-6)
    if max(window.dilation) == 1:
        out, indices = kernels.max_pool_compact(input, window, size)
        np.testing.assert_array_equal(out, expected.detach())
        np.testing.assert_array_equal(indices, expected_indices)
        actual = kernels.max_pool_compact_grad(grad, indices, shape, window)
        np.testing.assert_allclose(actual, leaf.grad, atol=1e-6)


@pytest.mark.parametrize(
    ("shape", "pool", "bins"),
    [
        ((2, 37, 17, 12), lambda x: F.avg_pool2d(x, 2), [(8, 2, 2), (6, 2, 2)]),
        ((2, 5, 401), lambda x: F.avg_pool1d(x, 5, 3, 2, True), [(135, 5, 3, 2, True)]),
        ((2, 5, 401), lambda x: F.avg_pool1d(x, 2, 5, 1, False, False), [(81, 2, 5, 1)]),
        (
            (3, 16, 9, 8),
            lambda x: F.avg_pool2d(x, 3, 1, divisor_override=-2),
            [(7, 3, 1, 0, True, -2), (6, 3, 1, 0, True, 1)],
        ),
        ((2, 33, 50, 7), lambda x: F.adaptive_avg_pool2d(x, (3, 10)), [(3,), (10,)]),
        ((2, 3, 21, 37), lambda x: F.adaptive_avg_pool2d(x, (4, 5)), [(4,), (5,)]),
        ((2, 3, 5, 9, 19), lambda x: F.avg_pool3d(x, 2), [(2, 2, 2), (4, 2, 2), (9, 2, 2)]),
        ((2, 18, 5, 6, 7), lambda x: F.adaptive_avg_pool3d(x, (2, 1, 4)), [(2,), (1,), (4,)]),
    ],
)
@pytest.mark.parametrize("layout", ["contiguous", "channels_last", "sliced"])
def test_average_pool_matches_torch(kernels, random, assert_close, shape, pool, bins, layout):
    bins = tuple(Bins(length, *rest) for length, rest in zip(shape[2:], bins, strict=True))
    input = random(*shape, layout=layout)
    input[0, 1, 0], input[1, 2, -1] = np.inf, np.nan
    leaf = torch.tensor(input, dtype=torch.float64, requires_grad=True)
    expected = pool(leaf)
    grad = random(*expected.shape, layout=layout)
    grad[0, 0, -1] = np.inf
    expected.backward(torch.tensor(grad, dtype=torch.float64))
    assert_close(kernels.average_pool(input, bins, False), expected)
    assert_close(kernels.average_pool(grad, bins, True), leaf.grad)
