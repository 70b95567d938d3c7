import pytest

import reference_impl as torch

VALID = """
cplx(3) @ cplx(3)
real(3) @ real(2, 3, 4)
real(2, 4, 3) @ real(3)
cplx(2, 1, 2, 3) @ cplx(4, 3, 2)
real(2, 0).mm(real(0, 3))
real(2, 2, 3).bmm(real(2, 3, 1))
real(2, 6)[:, ::2].mv(real(3))
torch.tensor([100, 100], dtype=torch.int8).dot(torch.tensor([2, 1], dtype=torch.int8))
cplx(3).addmm(cplx(2, 4), cplx(4, 3), beta=2j, alpha=0.5)
leaf([nan]).addmm(real(2, 2), real(2, 2), beta=0)
F.linear(cplx(2, 2, 3), cplx(4, 3), cplx(4))
F.linear(real(3), real(3))
"""

INVALID = """
real() @ real(2)
real(2, 3) @ real(2, 3)
real(2) @ torch.ones(2)
torch.eye(2).bool() @ torch.eye(2).bool()
real(1, 2, 2).bmm(real(3, 2, 2))
real(2).mm(real(2, 2))
real(2, 2, 2).addmm(real(2, 2), real(2, 2))
F.linear(real(2, 3), real(4, 3), real(3))
"""


@pytest.mark.parametrize("expression", VALID.strip().splitlines())
def test_values_and_gradients(matches_torch, expression):
    matches_torch(expression)


@pytest.mark.parametrize("expression", INVALID.strip().splitlines())
def test_refusals(fails_like_torch, expression):
    fails_like_torch(expression)


@pytest.mark.parametrize("size", [3, 128])
def test_a_weights_gradient_is_new_and_contiguous(size):
    weight = torch.ones(size + 1, size, requires_grad=True)
    result = torch.nn.functional.linear(torch.ones(2, 16, size), weight)
    (grad,) = torch.autograd.grad(result.sum(), weight)
    assert grad._base is None
    assert grad.is_contiguous()
    assert (grad == 32).all()
