"""The pointwise families: values, dtypes and gradients where they are easy to get wrong."""

import math

import numpy as np
import pytest
import torch

import reference_impl

SMOOTH = """
abs acos acosh asin asinh atan atanh cos cosh exp expm1 log log1p neg reciprocal rsqrt sgn sigmoid
sin sinh sqrt square tanh
""".split()  # noqa: SIM905
ACTIVATIONS = ["mish", "relu", "selu", "silu", "softplus", "softsign"]
ACTIVATIONS += ["elu", "gelu", "hardswish", "hardtanh", "leaky_relu", "relu6"]
EDGES = [0.0, -0.0, 1.0, -1.0, 0.5, -2.5, 1e-30, 25.0, -110.0, 3e38, math.inf, -math.inf, math.nan]


@pytest.mark.parametrize("name", SMOOTH)
@pytest.mark.parametrize("input", ["real(7)", "cplx(7)", "torch.tensor([0, 1, 2])"])
def test_unary_values_and_gradients(matches_torch, name, input):
    matches_torch(f"torch.{name}({input})")


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_activation_values_and_gradients(matches_torch, name):
    matches_torch(f"F.{name}(leaf([-700, -30, -1.5, 0, 0.3, 2, 20, 30, 300]))")


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_activation_stays_finite_to_second_order(name):
    x = reference_impl.tensor([-1e30, -200.0, 89.0, 200.0, 1e30], requires_grad=True)
    y = getattr(reference_impl.nn.functional, name)(x)
    (first,) = reference_impl.autograd.grad((y * y.tanh()).sum(), x, create_graph=True)
    (second,) = reference_impl.autograd.grad(first.sum(), x)
    assert all(np.isfinite(tensor.tolist()).all() for tensor in (y, first, second))


@pytest.mark.parametrize("name", ["mish", "relu", "selu", "silu", "elu", "hardswish", "relu6"])
def test_inplace_activation_returns_its_input_and_keeps_the_gradient(matches_torch, name):
    x = reference_impl.tensor([-1.0, 2.0])
    assert getattr(reference_impl.nn.functional, name)(x, inplace=True) is x
    matches_torch(f"F.{name}(real(5) * 2, inplace=True)")


@pytest.mark.parametrize(
    "expression",
    [
        "real(2, 1) + cplx(3)",
        "torch.sub(cplx(3), real(3), alpha=2 - 1j)",
        "cplx(3) * cplx(3) / cplx(1)",
        "2 / cplx(3), 1j * real(3), 3 - real(3)",
        "real(4).abs() ** real(4), cplx(3) ** cplx(3), 2 ** real(3), cplx(3) ** 0.5",
        "leaf([0.0, 0.0, 2.0]) ** leaf([0.0, 2.0, 0.0])",
        "tuple(real(3) ** n for n in (0, 1, 2, 3, -1, -2, 5))",
        "torch.tensor([1, -1, -1, 2, 0]) ** torch.tensor([-3, -3, -2, -1, 0])",
        "torch.tensor([True, False]) ** True, torch.tensor([True, False]).square()",
        "torch.pow(self=2, exponent=real(2)), torch.remainder(self=7, other=torch.tensor(-3))",
        "real(6) % real(6), real(6).fmod(real(6))",
        "tuple(real(6).div(real(6), rounding_mode=mode) for mode in (None, 'floor', 'trunc'))",
        "torch.tensor([7, -7, 2**62 + 1]).div(torch.tensor([-2, 2, 1]), rounding_mode='trunc')",
        "torch.tensor([7, -7]) // -2, torch.tensor([7, -7]) % -2, torch.tensor([7, -7]).fmod(-2)",
        "torch.ones(2).bfloat16().div(torch.full((2,), 0.1).bfloat16(), rounding_mode='trunc')",
        "1e5 * torch.tensor([0, 0.25]).half(), torch.tensor([6e4]).half() / 1e5",
        "torch.mul(1e5, torch.tensor([0.25]).half())",
        "leaf([0.5, 1.5, -2.5]).round(), leaf([25.0, 0.125]).round(decimals=-1)",
        "leaf([0.125, 0.375]).round(decimals=2), torch.tensor([2**62 + 1]).ceil()",
        "real(4).floor(), real(4).trunc(), leaf([nan, 0.0, -3.0]).sign(), real(4).erf()",
        "torch.tensor([1e-20 + 1e-20j, 1e-10j], dtype=torch.complex128).log1p() * 1e20",
        "leaf([1.0, 2.0, 3.0, nan]).maximum(leaf([1.0, 3.0, 2.0, 0.0]))",
        "leaf([1.0, 2.0, 3.0, nan]).minimum(leaf([1.0, 3.0, 2.0, 0.0]))",
        "leaf([-1.0, 0.0, 0.5, 1.0, 2.0, nan]).clamp(0, 1)  # changed in torch 2.14",
        "torch.tensor([1, 3]).clamp(max=2.5)",
        "leaf([0.0, 1.0, 2.0, 0.0]).clamp(leaf([1.0, 1.0, 0.0, 2.0]), leaf([2.0, 1.0, 1.0, 1.0]))",
        "real(4).clamp_min(real(4)), real(4).clamp_max(real(1))",
        "leaf([0.1], torch.float16).clamp(min=0.1)  # changed in torch 2.14",
        "torch.tensor([1, 5]).clamp(torch.tensor(2.0).double(), 4)",
        "torch.where(real(2, 1) > 0, real(3), 2), real(3).where(real(3) > 0, real(1))",
        "torch.where(torch.tensor([True, False]), torch.ones(2).half(), -1e9)",
        "torch.where(torch.eye(2))",
        "real(3).masked_fill(real(2, 3) > 0, real()), (real(3) * 1).masked_fill_(real(3) > 0, 2)",
        "torch.tensor([1, 2]).masked_fill(torch.tensor([True, False]), 7.9)",
        "F.softplus(leaf([0.0, 0.5, 1.0]), beta=2, threshold=1)",
        "F.gelu(real(9) * 3, approximate='tanh'), F.elu(real(5), 0.3), F.leaky_relu(real(5), -2)",
        "F.hardtanh(leaf([-2.0, -1.0, 0.0, 0.5, 3.0]), -1, 0.5), F.hardswish(leaf([-3.0, 3.0]))",
        "F.hardtanh(torch.tensor([-5, 0, 5]), -1.5, 2.5), F.relu6(torch.tensor([-1, 7]))",
        "F.hardsigmoid(real(9).detach() * 3), F.relu6(real(9) * 4, inplace=True).add_(1)",
        "F.silu((real(2, 3) * 1).t().clone(), inplace=True).mul_(real(2)).square_()",
        "(real(3) * 1).lt_(0), (real(3) * 1).mul_(real(3)).pow_(2).sigmoid_()",
        "torch.tensor([2**24 + 1]) == 2.0**24, torch.tensor([0.1]).half() <= 0.1",
        "torch.tensor([1.0, inf, nan]).isclose(torch.tensor([1.000001, inf, nan]), equal_nan=True)",
        "torch.tensor([100, 1]).isclose(torch.tensor([101, 2]), rtol=0.1)",
        "torch.tensor([0.5, 0.0, nan]).logical_xor(torch.tensor([2, 1, 0]))",
        "~torch.tensor([5, -1]), 6 & torch.tensor([5]), torch.tensor([True]) ^ torch.tensor([3])",
        "torch.add(torch.ones(2).int(), 1, out=torch.empty(0).double())",
        "torch.square(torch.ones(2), out=torch.empty(2).double())",
    ],
)
def test_matches_torch(matches_torch, expression):
    matches_torch(expression)


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
@pytest.mark.parametrize(
    "expression",
    [
        "x**0.5",
        "x**-0.5",
        "x ** x.new_tensor(0.5)",
        "x % -1",
        "x // 2",
        "x.clamp(0, 1)",
        "x.relu()",
        "x.round()",
        "x.sign()",
    ],
)
def test_signed_zeros_infinities_and_nan(expression, dtype):
    ours, theirs = (
        eval(expression, {"x": lib.tensor(EDGES).to(getattr(lib, dtype))}).numpy()
        for lib in (reference_impl, torch)
    )
    np.testing.assert_allclose(ours, theirs, rtol=2 * np.finfo(dtype).eps)
    assert (np.signbit(ours) == np.signbit(theirs))[theirs == 0].all()


@pytest.mark.parametrize(
    "expression",
    [
        "real(2) + real(3)",
        "torch.ones(40000) * torch.ones(3)",
        "torch.ones(2).add_(torch.ones(2, 2))",
        "torch.ones(2).long().div_(2)",
        "real(2).exp_()",
        "torch.add(real(2), 'a')",
        "torch.ones(2).long().add(1, alpha=0.5)",
        "-(real(2) > 0)  # changed in torch 2.14",
        "(real(2) > 0) - 1  # changed in torch 2.14",
        "(real(2) > 0).relu()  # changed in torch 2.14",
        "~real(2)",
        "real(2) & 1",
        "cplx(2) < 1",
        "cplx(2).maximum(real(2))",
        "(cplx(2) * 1).abs_()",
        "F.mish(torch.tensor([1]))",
        "F.gelu(real(2), approximate='erf')",
        "F.hardtanh(real(2), 1, 0)",
        "F.hardtanh(torch.ones(2).byte())",
        "F.relu6(real(2) > 0)  # changed in torch 2.14",
        "(lambda y: (y.sin_(), y.sum().backward()))(real(2).exp())",
        "torch.tensor([1]) // 0",
        "torch.tensor([1]) % torch.tensor([0])",
        "torch.tensor([2]) ** -1",
        "torch.pow(2, 3)",
        "real(2).div(2, rounding_mode='nearest')",
        "real(2).clamp()",
        "real(2).clamp(real(2), 1)",
        "torch.ones(2).char().clamp(max=300)",
        "torch.where(real(2), 1, 0)",
        "real(2).masked_fill(real(2) > 0, real(2))",
        "torch.ones(2).half().masked_fill(real(2) > 0, -1e9)",
        "torch.ones(2).isclose(torch.ones(2).double())",
        "torch.neg(torch.ones(2), out=torch.empty(2).double())",
        "torch.exp(real(2), out=torch.empty(2).double())",
    ],
)
def test_fails_like_torch(fails_like_torch, expression):
    fails_like_torch(expression)


def test_equal_and_allclose_answer_with_a_bool():
    x = reference_impl.tensor([1.0, 2.0])
    assert x.equal(x.long()) is True
    assert x.equal(x[None]) is False
    assert x.allclose(x + 1e-6) is True
    assert x.allclose(x + 1e-3) is False


def test_results_follow_their_operands_order_of_dimensions():
    x = reference_impl.ones(2, 3).t()
    assert (x + 1).stride() == x.where(x > 0, 0).stride() == (1, 3)
    assert (2**x).stride() == x.masked_fill(x > 0, 0).stride() == (2, 1)


def test_a_result_that_changes_nothing_is_still_a_copy():
    x = reference_impl.tensor([1, 2])
    for result in (x**1, x.floor(), x.round()):
        result.zero_()
    assert x.tolist() == [1, 2]


@pytest.mark.parametrize(
    "layer",
    [
        "GELU('tanh')",
        "ELU(0.5, True)",
        "LeakyReLU(0.2)",
        "Hardtanh(-2, 1, True)",
        "ReLU6(True)",
        "Hardswish()",
        "Hardsigmoid()",
    ],
)
def test_activation_layers(matches_torch, layer):
    ours, theirs = (eval(f"nn.{layer}", {"nn": lib.nn}) for lib in (reference_impl, torch))
    assert repr(ours) == repr(theirs)
    matches_torch(f"torch.nn.{layer}(real(9).detach() * 4)")


def test_overwriting_a_saved_operand_keeps_the_strides_and_reaches_later_views():
    x = reference_impl.ones(2, 3).t().requires_grad_()
    y = (x * 2).square_()
    y[0] = 0
    y.sum().backward()
    assert (y.stride(), x.grad.tolist()) == ((1, 3), [[0, 0], [8, 8], [8, 8]])


def test_a_repeated_small_call_still_promotes_broadcasts_and_records():
    x = reference_impl.ones(2, 3)
    for _ in range(2):
        assert (x + x).tolist() == [[2] * 3] * 2
        assert (x + x.double()).dtype is reference_impl.float64
        assert (x.t() + x.t()).stride() == (-x.t()).stride() == (1, 3)
        assert (x.clone().requires_grad_()[0] + x[0]).requires_grad
        with pytest.raises(RuntimeError, match="broadcast"):
            x + x.view(3, 2)


def test_forms_that_torch_lacks_are_missing():
    names = [*ACTIVATIONS, "sign_", "absolute_", "maximum_", "where_", "pow_", "selu_"]
    for ours, theirs in [(reference_impl, torch), (reference_impl.Tensor, torch.Tensor)]:
        assert [n for n in names if hasattr(ours, n)] == [n for n in names if hasattr(theirs, n)]


@pytest.mark.parametrize(
    "expression",
    [
        "torch.lerp(leaf([1e20, 3.0]), leaf([1.0, 1e20]), leaf([1.0, 0.0]))",
        "torch.lerp(torch.ones(2), torch.zeros(2), 0.25, out=torch.ones(2).double())",
        "torch.lerp(cplx(3), cplx(3), 0.7j), (real(3) * 1).lerp_(real(3), real(3))",
        "(real(3) * 1).addcmul_(real(3), real(1), value=-2), cplx(2).addcdiv(real(2), cplx(2))",
        "torch.tensor([5]).addcmul(torch.tensor([2]), torch.tensor([3]), value=1.9)",
        "(real(3) * 1).addcdiv_(-0.5, real(3), real(3)), torch.sinc(leaf([0.01, 0.099, 0.11]))",
        "torch.polar(leaf([0.0, 2.0]), real(2)), torch.complex(real(2, 1), real(3)).angle()",
        "torch.logaddexp(torch.tensor([inf, -inf, inf]), torch.tensor([inf, -inf, -inf]))",
        "torch.logaddexp(cplx(4), cplx(4))",
        "torch.ldexp(torch.tensor([2.0**-140, 0.0]), torch.tensor([260, 2**40]))",
        "torch.tensor([1, -8]) << torch.tensor([[64], [-1]]), -8 >> torch.tensor([1, 64, -1])",
        "torch.nextafter(torch.tensor([0.0, 1.0]).bfloat16(), torch.tensor(-2.0).bfloat16())",
        "torch.fake_quantize_per_tensor_affine(leaf([-9, 0.375, 0.625, 9]), 0.25, 2, 0, 7)",
        "F.prelu(real(2, 3, 2), real(3)), F.glu(real(4, 2), 0), F.celu_(real(5) * 2, 0.5)",
    ],
)
def test_ops_with_more_than_a_formula_to_them(matches_torch, expression):
    matches_torch(expression)


@pytest.mark.parametrize(
    ("expression", "slope"),
    [
        ("one.addcmul(one, x, value=0.1)", 0.1),
        ("one.addcmul(x, one * 7, value=0.1)", 0.7),
        ("one.addcdiv(one, x)", -1 / 9),
        ("one.addcdiv(x, one * 7)", 1 / 7),
    ],
)
def test_an_integer_operand_costs_a_float64_gradient_no_digits(expression, slope):
    x = reference_impl.tensor(3.0, dtype=reference_impl.float64, requires_grad=True)
    eval(expression, {"x": x, "one": reference_impl.tensor([1])}).backward()
    assert x.grad.item() == pytest.approx(slope, rel=1e-15, abs=0)


def test_rrelu_uses_the_same_random_slopes_backward():
    x = reference_impl.full((1000,), -1.0, requires_grad=True)
    y = reference_impl.nn.RReLU(0.2, 0.4, inplace=True)(x * 1)
    y.sum().backward()
    assert reference_impl.equal(x.grad, -y)
    assert 0.2 <= x.grad.min() < 0.21
    assert 0.39 < x.grad.max() <= 0.4
