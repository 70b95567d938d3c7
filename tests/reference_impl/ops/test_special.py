"""Special functions: poles, long recurrences, and calls large enough for several threads."""

import math

import numpy as np
import pytest
import scipy.special
import torch

import reference_impl

POLYNOMIALS = [name for name in dir(torch.special) if "polynomial" in name]
POLES = "[0.0, -0.0, -1.0, -2.0, 1.0, 1e-310, inf, -inf, nan]"


@pytest.mark.parametrize(
    "name", ["gammaln", "digamma", "erfinv", "ndtri", "entr", "logit", "i0e", "log_ndtr", "airy_ai"]
)
def test_poles_and_infinities(matches_torch, name):
    matches_torch(f"torch.special.{name}(torch.tensor({POLES}, dtype=torch.float64))")


@pytest.mark.parametrize(
    "expression",
    [
        "torch.special.i1(leaf([0.0, 1e-20, 2.0])), torch.special.i1e(leaf([0.0, -3.0]))",
        "tuple(torch.polygamma(n, leaf([-1.5, 0.25, 7.0])) for n in range(4))",
        "torch.special.zeta(3, leaf([0.5, 4.0])), leaf([2.0, 5.0]).clone().mvlgamma_(3)",
        "torch.igamma(torch.tensor([0.5, 3.0]).double(), leaf([0.2, 4.0]))",
        "torch.special.zeta(torch.tensor([1.0, 2.0]), inf), torch.tensor([inf]).polygamma(2)",
        "torch.xlogy(leaf([0.0, 0.0, 2.0]), leaf([0.5, 3.0, 3.0]))",
    ],
)
def test_values_and_gradients(matches_torch, expression):
    matches_torch(expression)


@pytest.mark.parametrize("name", POLYNOMIALS)
def test_polynomials_at_odd_and_high_degrees(matches_torch, name):
    x = "torch.tensor([[0.0], [0.3], [1.0]], dtype=torch.float64)"
    degrees = "torch.tensor([-1, -0.5, 0, 1.9, 4, 70, 101, nan, inf])"
    matches_torch(f"torch.special.{name}({x}, {degrees})")


def test_huge_degrees_do_not_take_a_step_each():
    x, special = reference_impl.tensor([0.5], dtype=reference_impl.float64), reference_impl.special
    assert special.chebyshev_polynomial_t(x, 6 * 10**8).item() == pytest.approx(1)
    assert math.isnan(special.hermite_polynomial_h(x, 10**9).item())
    assert math.isnan(special.legendre_polynomial_p(x * 100, 10**9).item())


def test_a_large_call_may_have_several_results():
    x = np.linspace(-3, 3, 140_000)
    result = reference_impl.special.airy_ai(reference_impl.tensor(x))
    np.testing.assert_array_equal(result.numpy()[::97], scipy.special.airy(x[::97])[0])


def test_a_large_call_is_put_together_from_its_pieces():
    shapes, limits = np.linspace(0.5, 9, 401)[:, None], np.linspace(0, 9, 997)[::2]
    result = reference_impl.igamma(*map(reference_impl.tensor, (shapes, limits)))
    np.testing.assert_array_equal(result.numpy(), scipy.special.gammainc(shapes, limits))
