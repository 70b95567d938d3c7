"""Batch norm, sums and SGD."""

import numpy as np
import pytest
import torch
import torch.nn.functional as F


def doubles(*arrays, requires_grad=False):
    return [torch.tensor(a, dtype=torch.float64, requires_grad=requires_grad) for a in arrays]


@pytest.mark.parametrize("shape", [(4, 64, 28, 28), (3, 37, 9, 11), (700, 5), (2, 2100, 3)])
@pytest.mark.parametrize("training", [True, False])
def test_batch_norm_matches_torch(kernels, random, assert_close, shape, training):
    input, grad, weight, bias = random(*shape), random(*shape), random(shape[1]), random(shape[1])
    running = [random(shape[1]).copy(), np.exp(random(shape[1]))]
    leaves, expected_running = doubles(input, weight, bias, requires_grad=True), doubles(*running)
    expected = F.batch_norm(leaves[0], *expected_running, *leaves[1:], training, 0.3, 1e-3)
    expected.backward(*doubles(grad))

    out, *moments = kernels.batch_norm(input, weight, bias, *running, training, 0.3, 1e-3)
    grads = kernels.batch_norm_grads(grad, input, weight, *moments, training)
    wanted = [expected, *expected_running, *[leaf.grad for leaf in leaves]]
    for actual, answer in zip([out, *running, *grads], wanted, strict=True):
        assert_close(actual, answer)


@pytest.mark.parametrize("first_pixel", [0, 1e4])
def test_batch_norm_is_accurate_far_from_zero(kernels, random, assert_close, first_pixel):
    input = random(8, 20, 40, 40) * 0.1 + 1e4
    input[0, :, 0, 0] = first_pixel
    out, _, _ = kernels.batch_norm(input, None, None, None, None, True, 0.1, 1e-5)
    assert_close(out, F.batch_norm(*doubles(input), None, None, training=True))


@pytest.mark.parametrize("value", [np.inf, -np.inf, np.nan])
@pytest.mark.parametrize("pixel", [0, 7])
def test_batch_norm_keeps_a_special_value_in_its_channel(
    kernels, random, assert_close, value, pixel
):
    input = random(4, 8, 100)
    input[0, 3, pixel] = value
    running = [np.zeros(8, np.float32), np.ones(8, np.float32)]
    expected_running = doubles(*running)
    expected = F.batch_norm(*doubles(input), *expected_running, training=True)
    out, _, _ = kernels.batch_norm(input, None, None, *running, True, 0.1, 1e-5)
    for actual, answer in zip([out, *running], [expected, *expected_running], strict=True):
        assert_close(actual, answer)


def test_batch_norm_of_values_whose_squares_overflow(kernels, random, assert_close):
    input = random(4, 8, 100) * 1e25
    out, _, _ = kernels.batch_norm(input, None, None, None, None, True, 0.1, 1e-5)
    assert_close(out, F.batch_norm(*doubles(input), None, None, training=True))


@pytest.mark.parametrize("dims", [(0,), (1,), (3,), (2, 3), (0, 2, 3), (0, 2), (0, 1, 2, 3)])
@pytest.mark.parametrize("layout", ["contiguous", "channels_last", "permuted"])
def test_sum_matches_numpy(kernels, random, assert_close, dims, layout):
    input = random(3, 70, 9, 131, layout=layout) + 1
    assert_close(kernels.sum(input, dims), input.sum(dims, np.float64, keepdims=True))


def test_a_long_sum_stays_accurate(kernels, assert_close):
    input = np.full(1 << 23, 0.1, np.float32)
    assert_close(kernels.sum(input, (0,)), input.sum(dtype=np.float64, keepdims=True))


@pytest.mark.parametrize(
    ("dampening", "decay", "nesterov"), [(0, 0, False), (0.2, 0.1, False), (0, 0.1, True)]
)
def test_sgd_step_matches_torch(kernels, random, assert_close, dampening, decay, nesterov):
    parameter, grad, velocity = [random(301, 167, layout="contiguous") for _ in range(3)]
    expected, expected.grad, expected_velocity = doubles(parameter, grad, velocity)
    optimizer = torch.optim.SGD([expected], 0.1, 0.9, dampening, decay, nesterov)
    optimizer.state[expected]["momentum_buffer"] = expected_velocity
    optimizer.step()
    assert_close(
        kernels.sgd_step(parameter, grad, velocity, 0.1, 0.9, dampening, decay, nesterov), expected
    )
    assert_close(velocity, expected_velocity)
