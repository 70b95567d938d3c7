import pytest

import reference_impl as torch

VALID = """
real(70, 3, 45).sum((0, 2))
cplx(2, 3).mean(-1, keepdim=True)
real(0, 3).mean(0)
torch.tensor([200, 200], dtype=torch.uint8).sum()
torch.sum(torch.tensor([1.5, 2.5]), 0, out=torch.tensor(0))
torch.ones(70000, dtype=torch.float16).mean()
torch.tensor([[0, 2], [0, 0]], dtype=torch.uint8).any(1)
torch.tensor([0.0, nan]).all(())
real(4, 3).var(False)
real(4, 3).std(0, False, True)
cplx(4, 3).var(1, correction=0.5)
leaf([2.0, 2.0]).std()
torch.ones(0).var(correction=-1)
torch.tensor([1e308, -1e308], dtype=torch.float64).var()
torch.tensor([3e38, -3e38]).std(False)
leaf([1.0, 3.0, 3.0]).max()
leaf([1.0, nan, nan]).min()
leaf([[1.0, 3.0, 3.0], [nan, 0.0, nan]]).max(1)
real().min(0, keepdim=True)
torch.max(real(2, 3), real(3))
torch.tensor([1, 2]).max(dim=torch.tensor(0))
leaf([[1.0, 3.0], [3.0, 0.0]]).amax((0, 1))
torch.tensor([[2, 1], [1, 5]]).argmin(keepdim=True)
real(3, 4).softmax(0)
F.log_softmax(real(2, 3, 4))
torch.tensor([3e38, -3e38]).log_softmax(0)
"""

INVALID = """
torch.arange(3).mean()
real(2).sum(dtype=torch.int64)
real(2, 2).sum((0, -2))
real(2).var(0, True, correction=0)
torch.arange(3).std()
real(0).max()
real(0, 2).max(0)
real(2).max(2.0)
torch.ones(2).cfloat().amin()
torch.ones(2).bool().argmax()
torch.arange(3).softmax(0)
"""


@pytest.mark.parametrize("expression", VALID.strip().splitlines())
def test_values_and_gradients(matches_torch, expression):
    matches_torch(expression)


@pytest.mark.parametrize("expression", INVALID.strip().splitlines())
def test_refusals(fails_like_torch, expression):
    fails_like_torch(expression)


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64, torch.complex64])
@pytest.mark.parametrize("arrange", [torch.clone, torch.t, lambda x: x[:1].expand(x.shape)])
def test_long_sums_are_accurate_in_any_layout(dtype, arrange):
    terms = arrange(torch.full((300_001, 2), 0.1, dtype=dtype))
    total = terms.sum(terms.shape.index(300_001))
    exact = terms[0, 0].item() * 300_001
    assert total.tolist() == pytest.approx([exact] * 2, rel=16 * torch.finfo(dtype).eps, abs=0)


def test_a_large_mean_does_not_swamp_the_variance():
    assert torch.tensor([1e7, 1e7 + 1, 1e7 + 2]).var().item() == 1


def test_an_empty_list_of_dims_gives_the_overall_variances_gradient():
    # torch's own gradient counts one sample here, and so disagrees with its result.
    x = torch.tensor([1.0, 2.0, 6.0], requires_grad=True)
    x.var(()).backward()
    assert x.grad.tolist() == [-2, -1, 3]


def test_results_have_names():
    result = torch.tensor([4, 2]).min(0)
    assert isinstance(result, torch.return_types.min)
    assert (result.values.item(), result.indices.item()) == (2, 1)


def test_summing_to_an_empty_size_gives_a_new_tensor():
    x = torch.tensor(1.0)
    assert x.sum_to_size(()).data_ptr() != x.data_ptr()


def test_the_second_gradient_of_a_mean_does_not_overflow():
    x = torch.ones(300, dtype=torch.float16, requires_grad=True)
    upstream = torch.ones((), dtype=torch.float16, requires_grad=True)
    [slopes] = torch.autograd.grad(x.mean(), x, upstream, create_graph=True)
    [second] = torch.autograd.grad(slopes, upstream, torch.full_like(x, 600))
    assert second.item() == 600


def test_a_long_product_of_factors_near_one_keeps_its_digits():
    factors = 1 + torch.arange(2**20).sin() * 1e-5
    assert factors.prod().item() == pytest.approx(factors.double().prod().item(), rel=1e-6)
