import pytest

import reference_impl as torch

VALID = """
leaf([0.0, -nan, -0.0, inf, nan, -inf, 0.0]).sort(descending=True)
torch.tensor([0.0, -nan, -0.0, inf, nan, -1e-45, -inf, 0.0]).sort()
(torch.arange(500) * 7 % 3).to(torch.int8).argsort(descending=True, stable=True)
torch.tensor([2**63 - 1, -(2**63), 0, -(2**63)]).argsort(descending=True)
torch.tensor([True, False, True]).sort()
real().sort()
real(4, 3).msort()
real(300, 2).topk(3, 0, largest=False)
real(2, 5000).float().topk(4)
real(2, 5003).float().topk(4, largest=False)
torch.cat([torch.tensor([nan]), real(5000)]).topk(2)
torch.cat([torch.tensor([nan]), real(5000)]).topk(2, largest=False)
real(3, 9).kthvalue(4, keepdim=True)
leaf([1.0, 2.0, 2.0, 5.0]).median()
leaf([[1.0, nan, 0.0], [3.0, 1.0, 2.0]]).median(1)
leaf([nan, 3.0, 2.0, nan, 1.0]).nanmedian()
torch.zeros(0).median()
(torch.arange(600) % 7).mode().values
real(5, 3).quantile(leaf([0.1, 0.8]), 0, keepdim=True)
leaf([[1.0, nan, 4.0], [nan, nan, nan]]).nanquantile(0.5, 1, interpolation="midpoint").detach()
torch.tensor([[3, 1], [0, 5], [3, 1]]).unique(return_inverse=True, return_counts=True, dim=0)
torch.tensor([nan, 1.0, nan]).unique(return_counts=True)
torch.zeros(0, 2).unique(return_inverse=True, return_counts=True, dim=0)
torch.tensor([[1, 1], [2, 1]]).unique_consecutive(return_inverse=True, return_counts=True)
torch.searchsorted(real(2, 77).sort().values.detach(), real(2, 50).detach(), right=True)
torch.bucketize(torch.tensor([nan, 1.0, inf]), torch.arange(40.0))
torch.bucketize(2.5, torch.arange(5))
torch.isin(torch.tensor([nan, 39.0, 40.0, -0.0]), torch.arange(40), invert=True)
torch.tensor([0, 2, 2]).bincount(torch.tensor([0.5, 1.0, 2.0]), minlength=5)
torch.tensor([nan, -1.0, 0.0, 2.0, 4.0, 5.0]).histc(4, 0, 4)
torch.tensor([3.0, 3.0]).histc(3)
(torch.arange(31).double() / 10).histogram(30).hist.sum()
torch.tensor([nan, 0.0, 1.0, 4.0]).histogram(torch.tensor([0.0, 1.0, 4.0]), density=True)
torch.histogramdd(real(50, 2).detach(), [3, 2], range=[-1, 1, 0, 2], density=True).hist
"""

INVALID = """
real(3).topk(4)
real(3).kthvalue(0)
real(0, 2).median(0)
real(3).quantile(1.5)
torch.arange(3).quantile(0.5)
torch.searchsorted(torch.ones(2, 3), torch.ones(3, 3))
torch.searchsorted(torch.ones(3), 1, right=True, side="left")
torch.tensor([-1]).bincount()
torch.tensor([inf]).histc()
torch.ones(3).histogram(0)
"""


@pytest.mark.parametrize("expression", VALID.strip().splitlines())
def test_values_and_gradients(matches_torch, expression):
    matches_torch(expression)


@pytest.mark.parametrize("expression", INVALID.strip().splitlines())
def test_refusals(fails_like_torch, expression):
    fails_like_torch(expression)


def test_a_sample_on_an_inexact_edge_falls_into_the_bin_to_its_right():
    edges = torch.zeros(0).histogram(97, range=(0.1, 2.3)).bin_edges
    assert edges.histogram(97, range=(0.1, 2.3)).hist.tolist() == [1] * 96 + [2]


def test_flags_by_position_mean_what_their_names_say():
    # torch's own function mixes the two up.
    _, counts = torch.unique_consecutive(torch.tensor([4, 4, 1]), False, True)
    assert counts.tolist() == [2, 1]
