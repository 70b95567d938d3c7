import pytest

import reference_impl as torch
from reference_impl.autograd import gradcheck, gradgradcheck
from reference_impl.autograd.gradcheck import GradcheckError


def leaf(*shape, dtype=torch.float64):
    noise = torch.randn(shape, dtype=dtype, generator=torch.Generator())
    return noise.requires_grad_()


def square_with(rule):
    class Square(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x):
            ctx.save_for_backward(x)
            return x * x

        @staticmethod
        def backward(ctx, grad):
            return rule(grad, *ctx.saved_tensors)

    return Square.apply


@pytest.mark.parametrize("check", [gradcheck, gradgradcheck])
def test_right_gradients_pass_and_inputs_keep_their_values(check):
    inputs = leaf(2, 3).t(), leaf(2, dtype=torch.complex128), 3, leaf()
    before = repr(inputs)
    assert check(lambda x, z, n, unused: (x * z.conj(), z.abs() ** n, x.argmax(), x), inputs)
    assert repr(inputs) == before


def test_planted_errors_are_found():
    with pytest.raises(GradcheckError, match="input 0"):
        gradcheck(square_with(lambda grad, x: grad * x), leaf(2))
    unconjugated = square_with(lambda grad, x: 2 * grad * x)
    assert gradcheck(unconjugated, leaf(2))
    assert not gradcheck(unconjugated, leaf(2, dtype=torch.complex128), raise_exception=False)
    assert not gradcheck(torch.detach, leaf(2), raise_exception=False)
    first_order_only = square_with(lambda grad, x: 2 * grad * x.detach())
    assert gradcheck(first_order_only, leaf(2))
    assert not gradgradcheck(first_order_only, leaf(2), raise_exception=False)
    with pytest.raises(GradcheckError, match="changes from one"):
        gradcheck(square_with(lambda grad, x: 2 * grad * x + 1e-9 * torch.rand(2)), leaf(2))


def test_inputs_that_cannot_be_checked():
    with pytest.raises(ValueError, match="no input"):
        gradcheck(torch.exp, torch.ones(1))
    with pytest.warns(UserWarning, match="float32"):
        gradcheck(torch.clone, torch.zeros(1, requires_grad=True))
