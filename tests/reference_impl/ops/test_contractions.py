import pytest

import reference_impl as torch
from reference_impl._ops import chains, contractions

VALID = """
torch.einsum(real(2, 3), [0, 27], real(3, 4), [27, 51], [51, 0])
torch.einsum(real(2, 3, 3), [..., 1, 1])
torch.einsum("ij,jk", [cplx(2, 3), cplx(3, 2)])
torch.einsum("ij,jk->ik", real(2, 1), real(3, 4))
torch.einsum("iji,...j,k->k", real(2, 3, 2), real(4, 1, 3), real(2))
torch.einsum("i,j->ij", real(2), torch.arange(3))
torch.einsum("", real())
torch.tensordot(real(2, 1), real(3, 4), dims=1)
torch.tensordot(real(2, 3), real(3, 2), dims=torch.tensor([[0, 1], [1, 0]]))
torch.tensordot(torch.ones(2, 3).bool().t(), torch.eye(3, 2).bool())
torch.addbmm(torch.ones(1, 1).bool(), *torch.ones(2, 0, 1, 1).bool(), beta=True)
torch.kron(real(), cplx(2, 3))
torch.cross(cplx(3, 1), cplx(3, 3))
torch.addr(torch.tensor(True), torch.tensor([True]), torch.tensor([False, True]), beta=False)
torch.addr(real(1).detach(), torch.tensor([nan]), torch.ones(1), alpha=0)
torch.linalg.multi_dot([real(3), real(3, 9), real(9, 2), real(2)])
"""

INVALID = """
torch.einsum("i")
torch.einsum("i,j", real(2))
torch.einsum("i1", real(2, 2))
torch.einsum("i..", real(2, 2))
torch.einsum("ij...", real(2))
torch.einsum("ii", real(1, 2))
torch.einsum("i->ii", real(2))
torch.einsum("i->j", real(2))
torch.einsum("i,i", real(2), real(3))
torch.einsum(real(2), [52])
torch.tensordot(real(2), real(2), dims=2)
torch.cross(real(2), real(2))
torch.addbmm(torch.ones(1, 1).bool(), *torch.ones(2, 0, 1, 1).bool())
torch.addmm(torch.tensor(1), torch.ones(2, 0).long(), torch.ones(0, 2).long(), beta=2.5)
torch.baddbmm(torch.tensor(True), torch.ones(1, 2, 0).bool(), torch.ones(1, 0, 2).bool())
torch.addr(torch.tensor(1), torch.arange(2), torch.arange(2), alpha=0.5)
"""


@pytest.mark.parametrize("expression", VALID.strip().splitlines())
def test_values_and_gradients(matches_torch, expression):
    matches_torch(expression)


@pytest.mark.parametrize("expression", INVALID.strip().splitlines())
def test_refusals(fails_like_torch, expression):
    fails_like_torch(expression)


def test_bilinear_in_several_parts(matches_torch, monkeypatch):
    monkeypatch.setattr(contractions, "_MOST_PARTIAL_SUMS", 12)
    matches_torch("F.bilinear(real(2, 3), real(2, 4), real(5, 3, 4), real(5))")


def test_a_chain_is_cut_where_it_is_narrow():
    assert chains._cheapest_cuts([50, 2, 50, 50])[0, 3] == 1
    assert chains._cheapest_cuts([50, 50, 2, 50])[0, 3] == 2


def test_out_dtype_keeps_a_product_in_float32():
    row = torch.tensor([[2048.0, 1.0]], dtype=torch.float16)
    ones = torch.ones(2, 1, dtype=torch.float16)
    assert torch.mm(row, ones).item() == 2048
    assert torch.mm(row, ones, torch.float32).item() == 2049
    assert torch.baddbmm(ones[0], row[None], ones[None], torch.float32, beta=2).item() == 2051


def test_an_operand_contracted_with_a_size_of_one_may_be_overwritten():
    left, right = torch.tensor([[3.0]]), torch.ones(1, 1, requires_grad=True)
    product = torch.tensordot(left, right, dims=1)
    left.zero_()
    product.backward()
    assert right.grad.item() == 3
