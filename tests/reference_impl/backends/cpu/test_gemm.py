import numpy as np
import pytest

from reference_impl.backends.cpu import programs


def matmul(left, right):
    return programs.run("gemm.matmul", (left, right), may_lag=False)


@pytest.mark.parametrize("batch", [(), (3,)])
@pytest.mark.parametrize(
    ("rows", "depth", "columns"),
    [(1, 2048, 1000), (1000, 1, 2048), (7, 5000, 9), (131, 517, 263), (500, 33, 2), (13, 20, 1500)],
)
def test_matmul_matches_numpy(kernels, random, assert_close, batch, rows, depth, columns):
    for _ in range(3):
        left, right = random(*batch, rows, depth), random(*batch, depth, columns)
        assert_close(matmul(left, right), left.astype(np.float64) @ right)


def test_every_size_of_tile(kernels, random, assert_close):
    for rows in range(1, 8):
        for columns in range(1, 70):
            left, right = random(rows, 19), random(19, columns)
            assert_close(matmul(left, right), left.astype(np.float64) @ right)


def test_broadcast_operands(kernels, random, assert_close):
    left = np.broadcast_to(random(1, 90, 1), (4, 90, 70))
    right = np.broadcast_to(random(70, 1), (4, 70, 50))
    assert_close(kernels.matmul(left, right), left.astype(np.float64) @ right)


def test_other_dtypes_and_empty_matrices_are_declined(kernels):
    assert kernels.matmul(np.ones((99, 99)), np.ones((99, 99))) is None
    assert kernels.matmul(np.ones((999, 0), np.float32), np.ones((0, 999), np.float32)) is None
