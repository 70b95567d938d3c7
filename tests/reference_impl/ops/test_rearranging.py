import pytest

import reference_impl as torch

VALID = """
torch.full((1,), -1e9, dtype=torch.float16).isinf()
torch.cat([real(2, 1), real(0), cplx(2, 3)], -1)
torch.stack([real(2, 3), real(2, 3)], 1)
torch.stack([real(), real()])
torch.cat([torch.tensor([2**40 + 1]), torch.ones(1)], out=torch.empty(2).double()) - 2**40
real(5, 2).chunk(4)
real(6).split(2)[1].exp()
real(0).chunk(3)
real(2, 5).split([1, 0, 4], 1)
real(2, 3).repeat(2, 1, 2)
real(2, 3).repeat(0, 1)
real(2, 3).tile(2)
real(2, 3, 2).flip(0, -1)
real(3).diag(-1)
real(3, 4).diag(2)
real(2, 3, 4).triu(1)
(real(3, 3) * 2).tril_(-1)
torch.full((2, 2), nan).tril(-(2**63))
real(3, 4).gather(1, torch.tensor([[3, 3, 0], [1, 2, 1]]))
real().gather(0, torch.tensor([0, 0]))
real(3, 2).scatter_add(0, torch.tensor([[2, 0], [2, 1]]), real(2, 2))
real(3).masked_select(torch.tensor([[True], [False], [True]]))
torch.tensor([[0.0, nan], [-0.0, 1.0]]).nonzero(as_tuple=True)
torch.tensor(3).argwhere()
real(2, 7).unfold(1, 3, 2)
real(7, 2).unfold(0, 2, 3)
real().unfold(0, 1, 1)
real(2, 3).diag_embed(-1, 2, 0)
real(2, 3).roll((1, -4, 1), (0, 1, 0))
real(2, 3).rot90(-1)
real(3, 2).repeat_interleave(torch.tensor([2, 0, 1]), 0)
torch.block_diag(real(), real(2), cplx(2, 1))
torch.meshgrid(real(2), real(3), real(), indexing="xy")
torch.combinations(real(3), 3, with_replacement=True)
real(5).tensor_split([3, 1, -1, 9])
real(2, 4).hsplit(1, 3)
(real(4) * 2).unsafe_chunk(2)[1].sigmoid_()
torch.linspace(-3, 0.1, 10_001, dtype=torch.float64)
torch.linspace(0.9, 10.9, 4, dtype=torch.int64)
torch.logspace(0, 1j, 3)
torch.arange(-9000, 9000, 2)
torch.arange(-1.5, 2.5, dtype=torch.int64)  # changed in torch 2.14
torch.arange(-1.5, 2.5, dtype=torch.int32)
"""

INVALID = """
torch.full((2,), -1e9, dtype=torch.float16)
torch.cat([])
torch.cat([real()])
torch.cat([real(2, 3), real(2, 2)])
torch.stack([real(2), real(3)])
real(3).split([1, 1])
real(3).chunk(0)
real(2, 2).repeat(2)
real(2, 2, 2).diag()
real(3).triu()
real(3).gather(0, torch.tensor([-1]))
real(3).scatter_add(0, torch.tensor([0, 1]), real(1))
real(2).masked_select(torch.tensor([1, 0]))
real(3).unfold(0, 4, 1)
real(2, 3).hsplit(2)
real(2).repeat_interleave(torch.tensor([1, -1]))
torch.linspace(0, 1j, 3, dtype=torch.float32)
"""


@pytest.mark.parametrize("expression", VALID.strip().splitlines())
def test_values_and_gradients(matches_torch, expression):
    matches_torch(expression)


@pytest.mark.parametrize("expression", INVALID.strip().splitlines())
def test_refusals(fails_like_torch, expression):
    fails_like_torch(expression)


def test_cat_is_channels_last_only_if_all_its_inputs_are():
    plain = torch.zeros(2, 3, 4, 5)
    last = plain.contiguous(memory_format=torch.channels_last)
    assert torch.cat([last, last], 1).is_contiguous(memory_format=torch.channels_last)
    assert torch.cat([last, plain], 1).is_contiguous()


def test_pieces_are_views_but_a_single_repeat_is_a_copy():
    x = torch.zeros(3)
    x.chunk(2)[1].fill_(1)
    x.repeat(1).fill_(2)
    assert x.tolist() == [0, 0, 1]


def test_all_pieces_share_one_node_so_that_backward_takes_linear_time():
    first, second = torch.zeros(2, requires_grad=True).split(1)
    assert first.grad_fn is second.grad_fn
