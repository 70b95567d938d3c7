import pytest

import reference_impl as torch

VALID = """
real(70, 3).prod(0)
cplx(2, 3).prod()
leaf([[2.0, 0.0, 3.0], [0.0, 5.0, 0.0]]).prod(1)
leaf([2.0, 0.0, 3.0]).prod()
torch.tensor([200, 200], dtype=torch.uint8).prod()
leaf([[1.0, nan], [nan, nan]]).nansum(1)
torch.tensor([1.5, nan, 2.5]).nansum(dtype=torch.int64)
leaf([1.0, nan, 4.0]).nanmean()
torch.ones(2, 70000).count_nonzero(1)
torch.ones(2, 3, 4).count_nonzero(0, 2)
leaf([[1.0, 3.0], [3.0, 1.0]]).aminmax()
torch.std_mean(real(4, 3), 0)
torch.tensor([[-inf, -inf], [inf, 0.0], [1e4, 1e4]]).logsumexp(1)
cplx(3, 4).logsumexp((0, 1))
torch.tensor([[1.5, -2.0], [0.25, 7.0]]).hash_tensor(0).view(torch.int64)
real(5, 3).cumsum(0)
real().cumsum(-1)
torch.tensor([100, 100], dtype=torch.int8).cumsum_(0)
cplx(3, 5).cumprod(1)
leaf([2.0, 3.0, 0.0, 5.0, 7.0, 0.0, 4.0]).cumprod(0)
leaf([1.0, 3.0, 3.0, nan, 9.0, nan, 0.0]).cummax(0)
real(3, 300).cummin(1)
torch.tensor([-inf, 1.0, 3.0, 3.0, nan, 9.0, nan, 0.0]).repeat(50, 1).t().cummax(0)
torch.full((7,), 4655.25).logcumsumexp(0)
leaf(1.0).logcumsumexp(0)
real(37, 2).logcumsumexp(0)
(cplx(2, 200) * 9).logcumsumexp(1)
torch.tensor([-inf, -inf, 0.0, inf, inf, nan, 1.0]).logcumsumexp(0)
real(3, 4).diff(2, 0, real(1, 4))
torch.tensor([True, False, False]).diff()
torch.gradient(real(3, 4), spacing=[2, 0.5], edge_order=2)
torch.gradient(real(4, 2), spacing=[leaf([0.0, 1.0, 1.5, 4.0])], dim=0, edge_order=2)
torch.trapezoid(real(3, 4), real(3), dim=0)
torch.trapezoid(torch.ones(2, 0).bool())
torch.cumulative_trapezoid(torch.arange(4), dx=3)
real(2, 4).cov(fweights=torch.tensor([1, 2, 0, 3]), aweights=leaf([0.5, 1.0, 2.0, 1.0]))
cplx(3, 5).corrcoef()
torch.arange(2).half().cov(correction=0, aweights=torch.full((2,), 256).half())
torch.cdist(real(2, 30, 3), real(4, 3))
real(3, 4).renorm(3, 1, 1.2)
"""

INVALID = """
real(2).prod(keepdim=True)
torch.arange(3).nanmean()
torch.ones(2).cumsum_(0, dtype=torch.float64)
torch.arange(3).logcumsumexp(0)
real(2, 2).diff(prepend=real(3, 1))
torch.gradient(real(2), edge_order=2)
real(2, 3).cov(fweights=torch.ones(3))
torch.cdist(real(2, 3), real(2, 4))
F.pdist(real(2, 3), -1)
torch.trapezoid(torch.ones(2).bool())  # changed in torch 2.14
real(2).logsumexp(())
torch.segment_reduce(real(1), "sum", offsets=torch.tensor([0, 1, 0]))
real(3).renorm(2, 0, 1)
torch.diff(torch.ones(2), 0, out=torch.ones(2).double())
torch.segment_reduce(real(1), "mean", lengths=torch.tensor([-1, 1]), unsafe=True)
torch.segment_reduce(real(3), "sum", lengths=torch.tensor([1, 1]))
"""


@pytest.mark.parametrize("expression", VALID.strip().splitlines())
def test_values_and_gradients(matches_torch, expression):
    matches_torch(expression)


@pytest.mark.parametrize("expression", INVALID.strip().splitlines())
def test_refusals(fails_like_torch, expression):
    fails_like_torch(expression)


@pytest.mark.parametrize("shape", [(300_000,), (300_000, 2)])
@pytest.mark.parametrize("dtype", [torch.float32, torch.complex64])
def test_long_running_sums_do_not_drift(shape, dtype):
    terms = torch.full(shape, 0.1, dtype=dtype)
    last = terms.cumsum(0).flatten()[-1].item()
    assert last == pytest.approx(terms.flatten()[0].item() * 300_000, rel=1e-7)


def test_a_zero_silences_later_factors_even_infinite_ones():
    x = torch.tensor([2.0, 0.0, 3.0, 0.0, float("inf")], requires_grad=True)
    x.cumprod(0).backward(torch.ones(5))
    assert x.grad.tolist() == [1, 8, 0, 0, 0]


def test_offsets_may_leave_out_both_ends_and_make_empty_segments():
    x = torch.tensor([9.0, 1.0, 3.0, 5.0, 9.0], requires_grad=True)
    means = torch.segment_reduce(x, "mean", offsets=torch.tensor([1, 3, 3, 4]), initial=2)
    means.sum().backward()
    assert (means.tolist(), x.grad.tolist()) == ([3, 2, 7], [0, 0.5, 0.5, 1, 0])


def test_coinciding_points_pull_on_nothing():
    points = torch.tensor([[0.0, 0.0], [0.0, 0.0], [0.0, 2.0]], requires_grad=True)
    distances = torch.pdist(points)
    distances.sum().backward()
    assert (distances.tolist(), points.grad.tolist()) == ([0, 2, 2], [[0, -1], [0, -1], [0, 2]])


@pytest.mark.parametrize(("p", "expected"), [(2, [0.5, 0]), (3, [0, 0])])
def test_distances_have_second_gradients_where_coordinates_coincide(p, expected):
    points = torch.tensor([[0.0, 0.0], [0.0, 2.0]], requires_grad=True)
    [grad] = torch.autograd.grad(torch.pdist(points, p).sum(), points, create_graph=True)
    [second] = torch.autograd.grad(grad[0].sum(), points)
    assert second[0].tolist() == pytest.approx(expected)


def test_the_covariance_of_one_weighted_observation_leaves_it_alone():
    # torch overwrites the observation with zero.
    x = torch.tensor([4.0])
    assert (x.cov(fweights=torch.tensor([3])).item(), x.item()) == (0, 4)
