import pytest

import reference_impl as torch

VALID = """
real(3, 4).norm()
cplx(3, 4).norm(3, 1, True)
real(3, 4).norm(1.5, 0)
real(3, 4).norm(0.5)
real(3, 4).norm(-2, (0, 1))
leaf([0.0, -2.0]).norm(0)
leaf([0.0, -2.0]).norm(1)
leaf([2.0, -2.0, 1.0]).norm(inf)
real(3, 4).norm(-inf, 1)
real(3, 3).norm("nuc")
real(4, 2, 3).norm("nuc", (2, 0), True)
cplx(4, 2).norm("nuc")
torch.tensor([1e30]).norm()
torch.tensor([300.0, 400.0]).half().norm()
torch.norm(torch.ones(3), dtype=torch.float64)
F.normalize(real(3, 4))
F.normalize(real(3, 4), 1, 0, eps=2.0)
"""

INVALID = """
torch.arange(3).norm()
real(3).norm(dtype=torch.float32)
real(0).norm(inf)
real(3).norm("nuc")
real(3).norm("max")
real(2, 2, 2).norm("fro", (0, 1, 2))
"""


@pytest.mark.parametrize("expression", VALID.strip().splitlines())
def test_values_and_gradients(matches_torch, expression):
    matches_torch(expression)


@pytest.mark.parametrize("expression", INVALID.strip().splitlines())
def test_refusals(fails_like_torch, expression):
    fails_like_torch(expression)


@pytest.mark.parametrize("p", [0.5, 1, 1.5, 2, 3, float("inf")])
def test_the_gradient_at_zero_is_zero(p):
    x = torch.zeros(2, requires_grad=True)
    x.norm(p).backward()
    assert x.grad.tolist() == [0, 0]
