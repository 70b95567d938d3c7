import pytest

import reference_impl as torch

SINGULAR = [[1.0, 2.0], [2.0, 4.0]]

# Batches of 9 take the routes for many small matrices.
VALID = f"""
torch.linalg.solve(cplx(9, 3, 3), cplx(9, 3))
torch.linalg.solve(cplx(2, 1, 3, 3), cplx(2, 4, 3), left=False)
torch.linalg.lu(cplx(9, 2, 3))
torch.linalg.lu_factor(cplx(9, 3, 2))
torch.linalg.lu_factor_ex(torch.tensor([{SINGULAR}] * 9))
torch.linalg.solve_triangular(torch.zeros(2, 2), torch.ones(2, 1), upper=True).isfinite()
torch.linalg.cholesky_ex(torch.tensor([[[1.0, 0], [0, 1]], {SINGULAR}, [[-1, 0], [0, 1]]])).info
torch.linalg.slogdet(cplx(2, 3, 3))
torch.linalg.qr(cplx(2, 4)).R.triu(1).abs()
torch.linalg.pinv(cplx(4, 2))
torch.linalg.lstsq(torch.tensor({SINGULAR}).double(), real(2, 1), driver="gelsd")
torch.linalg.lstsq(torch.tensor([[1.0, 0], [0, 1e-3]]), torch.ones(2), 0.01)
torch.linalg.lstsq(cplx(2, 3), cplx(2)).solution
torch.linalg.cond(torch.tensor({SINGULAR}), 1)
torch.linalg.householder_product(cplx(3, 2), leaf([0, 1j], torch.complex128))
torch.matrix_exp(real(3, 2, 2) * torch.tensor([0, 1, 20]).view(3, 1, 1))
torch.linalg.pinv(torch.zeros(3, 0), torch.ones(3, 0))
torch.nuclear_norm(real(2, 3), True)
torch.matrix_power(torch.ones(2, 2), 4, out=torch.ones(2, 2).double())
"""

INVALID = """
torch.linalg.inv(real(2, 3))
torch.linalg.solve(real(2, 2), real(2), left=False)
torch.linalg.qr(real(3, 2), "r").R
torch.linalg.qr(real(3, 2), "complete").R
torch.geqrf(real(2, 2))
torch.matrix_power(torch.ones(2, 2), 2, out=torch.ones(2, 2).double())
torch.linalg.solve_triangular(*torch.ones(2, 1, 1), upper=True, out=torch.ones(1, 1).double())
torch.linalg.lu_factor(torch.zeros(2, 2))
torch.linalg.svd(cplx(2, 2)).U
torch.linalg.eigh(cplx(2, 2)).eigenvectors
torch.linalg.eig(cplx(2, 2)).eigenvectors
torch.linalg.pinv(real(2, 2), 0.1, atol=0.1)
torch.lu_unpack(real(2, 2), torch.tensor([1, 3], dtype=torch.int32))
"""


@pytest.mark.parametrize("expression", VALID.strip().splitlines())
def test_values_and_gradients(matches_torch, expression):
    matches_torch(expression)


@pytest.mark.parametrize("expression", INVALID.strip().splitlines())
def test_refusals(fails_like_torch, expression):
    fails_like_torch(expression)


@pytest.mark.parametrize("name", ["inv", "cholesky", "ldl_factor"])
def test_an_error_names_the_singular_matrix(name):
    batch = torch.tensor([[[1.0, 0.0], [0.0, 1.0]], SINGULAR])
    with pytest.raises(torch.linalg.LinAlgError, match="matrix 1 of the batch"):
        getattr(torch.linalg, name)(batch)


@pytest.mark.parametrize("pivots", [[0, 1], [1, 3], [1, -2], [-1, 2], [-3, -3]])
def test_ldl_solve_never_lets_lapack_out_of_bounds(pivots):
    with pytest.raises(RuntimeError, match="pivots"):
        torch.linalg.ldl_solve(torch.eye(2), torch.tensor(pivots), torch.ones(2, 1))


@pytest.mark.parametrize("name", ["svd", "eigh", "eig"])
def test_equal_values_have_a_gradient_while_the_vectors_are_unused(name):
    identity = torch.eye(3, requires_grad=True)
    getattr(torch.linalg, name)(identity)[name == "svd"].real.sum().backward()
    assert torch.allclose(identity.grad, torch.eye(3))


def test_a_singular_determinants_gradient_is_its_cofactors():
    matrix = torch.tensor(SINGULAR, requires_grad=True)
    matrix.det().backward()
    assert torch.allclose(matrix.grad, torch.tensor([[4.0, -2.0], [-2.0, 1.0]]))


def test_a_low_rank_svd_finds_a_low_rank():
    torch.manual_seed(0)
    matrix = torch.randn(20, 2).double() @ torch.randn(2, 30).double()
    left, values, right = torch.svd_lowrank(matrix, q=3)
    assert torch.allclose(left * values @ right.mT, matrix)


def test_with_no_unknowns_all_of_the_right_side_is_residual():
    sides = torch.tensor([[3.0], [4.0]])
    assert torch.linalg.lstsq(torch.zeros(2, 0), sides, driver="gels").residuals.tolist() == [25]
