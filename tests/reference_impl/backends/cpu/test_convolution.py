import numpy as np
import pytest
import torch

from reference_impl.backends.cpu import narrow, programs, winograd
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.kernels import Window


def planned(name, *arguments):
    return programs.run(f"convolution.{name}", arguments, may_lag=False)


def window_of(dims, size, stride=1, padding=0, dilation=1):
    parts = size, stride, padding, dilation
    return Window(*[part if isinstance(part, tuple) else (part,) * dims for part in parts])


def torch_passes(input, weight, bias, window, groups, make_grad):
    x, w, b = [
        torch.tensor(a, dtype=torch.float64, requires_grad=True) for a in (input, weight, bias)
    ]
    convolve = getattr(torch, f"conv{len(window.size)}d")
    out = convolve(x, w, b, window.stride, window.padding, window.dilation, groups)
    grad = make_grad(*out.shape)
    out.backward(torch.tensor(grad, dtype=torch.float64))
    return grad, out, x.grad, w.grad


@pytest.fixture
def check(kernels, random, assert_close):
    def run(shape, filters, window, groups=1, spoil=lambda input, weight: None, tolerance=3e-6):
        input, weight = random(*shape), random(filters, shape[1] // groups, *window.size)
        spoil(input, weight)
        bias = random(filters)
        grad, out, input_grad, weight_grad = torch_passes(
            input, weight, bias, window, groups, random
        )
        assert_close(planned("forward", input, weight, bias, window, groups), out, tolerance)
        actual = planned("transposed", grad, weight, None, shape, window, groups)
        assert_close(actual, input_grad, tolerance)
        shift = random(shape[1])
        actual = planned("transposed", grad, weight, shift, shape, window, groups)
        assert_close(
            actual, input_grad.numpy() + shift.reshape(-1, *[1] * len(shape[2:])), tolerance
        )
        actual = planned("weight_grad", grad, input, window, groups)
        assert_close(actual, weight_grad, tolerance)
        assert actual.flags.c_contiguous

    return run


@pytest.mark.parametrize(
    ("shape", "filters", "window", "groups"),
    [
        ((2, 3, 61, 47), 64, window_of(2, 7, 2, 3), 1),
        ((1, 600, 7, 7), 1100, window_of(2, 1), 1),
        ((3, 128, 15, 14), 70, window_of(2, 1, 2), 1),
        ((2, 128, 9, 9), 128, window_of(2, 3, 2, 1), 1),
        ((1, 70, 5, 5), 130, window_of(2, 3, 1, 1), 1),
        ((4, 16, 56, 56), 24, window_of(2, 1), 1),
        ((2, 3, 32, 32), 40, window_of(2, 8, 8), 1),
        ((2, 37, 19, 23), 37, window_of(2, 5, 2, 2), 37),
        ((3, 128, 14, 14), 128, window_of(2, 3, 1, 1), 128),
        ((2, 6, 12, 12), 18, window_of(2, 3, 1, 1), 6),
        ((2, 64, 12, 12), 96, window_of(2, 3, 1, 2, 2), 8),
        ((2, 20, 301), 33, window_of(1, 9, 3, 4, 2), 1),
        ((2, 5, 9, 10, 11), 19, window_of(3, (2, 3, 4), (1, 2, 3), (0, 1, 2), (2, 1, 1)), 1),
    ],
)
def test_all_passes_match_torch(check, shape, filters, window, groups):
    check(shape, filters, window, groups)


@pytest.mark.parametrize(
    ("shape", "filters", "window", "groups"),
    [
        ((2, 21, 9, 1), 21, window_of(2, 3, 1, 1), 21),
        ((3, 19, 12, 35), 19, window_of(2, 3, 2, (0, 1)), 19),
        ((1, 5, 20001), 5, window_of(1, 3, 1, 4), 5),
        ((2, 18, 5, 6, 17), 18, window_of(3, (2, 3, 3), (3, 2, 1), (1, 0, 2), (2, 2, 1)), 18),
        ((2, 33, 70), 33, window_of(1, 31, 3, 15, 2), 33),
        ((2, 20, 11, 13), 20, window_of(2, 3, 1, 1), 5),
        ((2, 21, 11, 13), 14, window_of(2, 2, 1, 1), 7),
        ((2, 36, 11, 29), 3 * (LANES + 3), window_of(2, 3, 1, 1), 3),
    ],
)
def test_narrow_groups_match_torch(check, shape, filters, window, groups):
    assert narrow.pays(shape[1], filters, window, groups) or LANES < 8
    check(shape, filters, window, groups)


@pytest.mark.parametrize(("channels", "groups"), [(20, 20), (20, 5), (12, 1)])
def test_a_special_input_stays_in_its_group_and_its_taps(check, channels, groups):
    def spoil(input, weight):
        input[0, 5, -1, -1], input[1, 8, 0, 0] = np.inf, np.nan

    check((2, channels, 9, 13), channels, window_of(2, 3), groups, spoil)


@pytest.mark.parametrize("seed", range(150))
def test_random_geometry_matches_torch(check, seed):
    draw = np.random.default_rng(seed).integers
    dims, groups = int(draw(1, 4)), int(draw(1, 4))
    limits = (1, 5), (1, 5), (0, 4), (1, 4)
    window = Window(*[tuple(draw(low, high, dims).tolist()) for low, high in limits])
    space = [
        max(1, (size - 1) * dilation + 1 - 2 * padding) + int(draw(0, 7))
        for size, _, padding, dilation in zip(*window, strict=True)
    ]
    channels, filters = (1, 1) if seed % 4 == 0 else draw(1, 20, 2).tolist()
    check((int(draw(1, 4)), channels * groups, *space), filters * groups, window, groups)


@pytest.mark.parametrize(
    ("shape", "filters", "padding"),
    [
        ((5, 64, 56, 56), 64, 1),
        ((3, 45, 21, 26), 37, 0),
        ((8, 130, 13, 14), 96, (2, 1)),
        ((5, 1024, 16, 16), 33, 1),
        ((3, 33, 24, 24), 530, 1),
        ((1, 300, 7, 8), 270, 1),
        ((2, 200, 14, 15), 333, (0, 2)),
    ],
)
def test_winograd_matches_torch(check, shape, filters, padding):
    window = window_of(2, 3, 1, padding)
    assert winograd.pays((shape[0], *shape[2:], filters), shape[1], window, 1)
    check(shape, filters, window, tolerance=6e-6)


@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf])
def test_a_special_input_reaches_only_its_own_windows(check, value):
    def spoil(input, weight):
        input[1, 5, 9, 10] = value

    check((2, 32, 24, 24), 32, window_of(2, 3, 1, 1), spoil=spoil, tolerance=6e-6)


@pytest.mark.parametrize(
    ("shape", "filters", "window", "groups"),
    [
        ((2, 32, 24, 24), 32, window_of(2, 3), 1),
        ((1, 200, 9, 10), 200, window_of(2, 3), 1),
        ((2, 20, 15, 16), 38, window_of(2, (3, 4), 2, 0, (1, 2)), 2),
        ((2, 37, 30), 37, window_of(1, 5), 37),
        ((2, 5, 7, 8, 9), 6, window_of(3, 3, (1, 2, 1)), 1),
    ],
)
def test_an_infinite_weight_reaches_only_its_own_pixels(check, shape, filters, window, groups):
    def spoil(input, weight):
        weight[3, 0, ..., -1].flat[0] = np.inf

    check(shape, filters, window, groups, spoil, tolerance=6e-6)
