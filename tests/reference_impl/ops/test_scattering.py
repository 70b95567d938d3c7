"""Reading and writing by an index."""

import numpy as np
import pytest
import torch as real_torch

import reference_impl as torch

VALID = """
real(3, 4).index_select(1, torch.tensor([3, 3, 0]))
real().index_select(0, torch.tensor([0]))
(real(3, 2) * 2).index_add_(0, torch.tensor([2, 2]), real(2, 2), alpha=-3)
(real(3, 4) * 2)[:, 1:].index_copy_(1, torch.tensor([2, 0]), real(3, 2))
real(3, 2).index_fill(0, torch.tensor([2, 2, 0]), real())
real(3).index_reduce(0, torch.tensor([0, 0, 2]), real(3), "mean", include_self=False)
real(3, 2).scatter(0, torch.tensor([[2, 0]]), real(1, 2))
real(3).scatter(0, torch.tensor([2, 0]), value=7)
torch.ones(3).scatter_(0, torch.tensor([2, 2, 2]), 3, reduce="multiply")
real(3).scatter_reduce(0, torch.tensor([0, 0, 2]), real(3), "prod")
leaf([0, 2, 3]).scatter_reduce(0, torch.tensor([0, 1, 1, 2]), leaf([4, 5, 6, 7]), "prod")
leaf([1, 2]).scatter_reduce(0, torch.tensor([0, 0, 1]), leaf([1, 1, 0]), "amax")
leaf([1, 2]).scatter_reduce(0, torch.tensor([0, 0]), leaf([1, 4]), "amin", include_self=False)
torch.ones(2).scatter_reduce(0, torch.tensor([0, 0, 0]), torch.tensor([2, nan, 3]), "amax")
torch.tensor([0]).scatter_reduce(0, torch.tensor([0, 0]), torch.tensor([-3, -4]), "mean")
real(2, 3).t().take(torch.tensor([[-1, 1], [1, 4]]))
real(2, 3).t().put(torch.tensor([-1, 1, 1]), real(3), accumulate=True)
real(2, 3).take_along_dim(torch.tensor([[2, -1]]), 1)
real(3).masked_scatter(torch.tensor([[True], [False], [True]]), real(2, 4))
real(5, 2).slice_scatter(real(2, 2), 0, 1, None, 2)
real(2, 3).diagonal_scatter(real(2), 1)
torch.zeros(8, 3).fill_diagonal_(5, wrap=True)
torch.tensor([[0, 1], [1, 1]]).nonzero_static(size=4, fill_value=9)
F.one_hot(torch.tensor([[3], [0]]), 5)
"""

INVALID = """
torch.ones(1).half().scatter(0, torch.tensor([0]), 1e10)
torch.ones(1).half().index_fill(0, torch.tensor([0]), 1e10)
torch.nn.utils.rnn.pad_sequence([torch.ones(1).half(), torch.ones(2).half()], padding_value=1e10)
real(3).index_select(0, torch.tensor([-1]))
real(3).index_select(0, torch.tensor([[0]]))
real(3).index_add(0, torch.tensor([0, 1]), real(3))
real(3).index_fill(0, torch.tensor([-4]), 1)
real(3).index_add_(0, torch.tensor([0]), real(1))
torch.zeros(1).expand(3).scatter_(0, torch.tensor([0]), 1)
(x := torch.zeros(3)).scatter_(0, torch.tensor([0]), x)
real(3).scatter_reduce(0, torch.tensor([0]), real(1), "add")
real(3).take(torch.tensor([3]))
real(3).masked_scatter(torch.tensor(True), real(2))
F.one_hot(torch.tensor([3]), 3)
"""


@pytest.mark.parametrize("expression", VALID.strip().splitlines())
def test_values_and_gradients(matches_torch, expression):
    matches_torch(expression)


@pytest.mark.parametrize("expression", INVALID.strip().splitlines())
def test_refusals(fails_like_torch, expression):
    fails_like_torch(expression)


@pytest.mark.parametrize("reduce", ["sum", "prod", "amax", "amin"])
@pytest.mark.parametrize("dtype", [np.float32, np.int16])  # with a kernel, and without
def test_many_writes_to_few_places(reduce, dtype):
    random = np.random.default_rng(0)
    index = random.integers(0, 700, (7, 3001))
    start, values = (
        random.choice([-1, 1, 2], shape).astype(dtype) for shape in ((7, 701), (7, 3001))
    )
    if dtype is np.float32:
        start[0, 0] = values[1, 5] = np.nan
    ours, theirs = (
        lib.tensor(start).scatter_reduce(1, lib.tensor(index), lib.tensor(values), reduce)
        for lib in (torch, real_torch)
    )
    np.testing.assert_array_equal(ours.numpy(), theirs.numpy(), strict=True)


def test_an_in_place_form_writes_only_the_named_slices():
    cache = torch.zeros(200, 300)
    column = cache[:, 7]
    assert cache.index_fill_(0, torch.arange(0, 200, 2), 3) is cache
    assert column[:4].tolist() == [3, 0, 3, 0]


def test_a_product_with_zeros_has_its_true_second_gradient():
    factors = torch.tensor([0.0, 0.0, 5.0], requires_grad=True)
    product = torch.full((1,), 2.0).scatter_reduce(0, torch.tensor([0, 0, 0]), factors, "prod")
    (first,) = torch.autograd.grad(product, factors, create_graph=True)
    assert first.tolist() == [0, 0, 0]
    assert torch.autograd.grad(first[0], factors)[0].tolist() == [0, 10, 0]
