import numpy as np
import pytest

from bench.agreement import find_departures

EXACT = np.random.default_rng(0).standard_normal(4096)


def noisy(size, seed):
    return (EXACT + size * np.random.default_rng(seed).standard_normal(EXACT.size)).astype("f4")


def problems(answer, group="gradient", torch_noise=1e-6, exact=EXACT):
    from_torch = noisy(torch_noise, 1) if exact is EXACT else exact.astype("f4")
    sides = ({group: {"w": tensor}} for tensor in (answer, from_torch, exact))
    return [departure.problem for departure in find_departures(*sides, step=1)]


@pytest.mark.parametrize(
    ("answer", "problem"),
    [
        (noisy(0.1, 2), "is off"),
        (noisy(0, 2) * 1.03, "is scaled wrongly"),
        (noisy(0, 2) * 0, "is off"),
        (np.append(noisy(0, 2)[1:], np.float32("nan")), "holds NaN or infinity"),
        (noisy(0, 2).reshape(1, -1), "has shape [1, 4096], not [4096]"),
        (EXACT, "has dtype float64, not float32"),
        (None, "is missing"),
    ],
)
def test_a_faulty_gradient_departs(answer, problem):
    assert problems(answer) == [problem]


def test_the_noise_of_a_flipped_relu_is_allowed_in_gradients_only():
    assert problems(noisy(0.04, 2), "gradient") == []
    assert problems(noisy(0.001, 2), "forward") == ["is off"]


def test_the_allowance_grows_with_torchs_own_distance():
    assert problems(noisy(0.003, 2), "forward", torch_noise=0.001) == []
    assert problems(noisy(0.005, 2), "forward", torch_noise=0.001) == ["is off"]


def test_a_wrong_scale_shows_through_noise_that_hides_its_distance():
    assert problems(noisy(0.03, 2) * 1.1, torch_noise=0.03) == ["is scaled wrongly"]


def test_a_tensor_of_zeros_is_compared_absolutely():
    assert problems(np.zeros(3, "f4"), exact=np.zeros(3)) == []
    assert problems(np.ones(3, "f4"), exact=np.zeros(3)) == ["is off"]
