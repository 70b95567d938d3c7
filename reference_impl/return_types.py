"""The named tuples of ops that have several results."""

from __future__ import annotations

from collections import namedtuple
from typing import Any


def _repr(results: Any) -> str:
    fields = ",\n".join(f"{name}={value!r}" for name, value in results._asdict().items())
    return f"torch.return_types.{type(results).__name__}(\n{fields})"


def _results(name: str, fields: str = "values indices") -> Any:
    named: Any = namedtuple(name, fields, module=__name__)  # type: ignore[misc]
    named.__repr__ = _repr  # type: ignore[method-assign]
    return named


aminmax = _results("aminmax", "min max")
cummax = _results("cummax")
cummin = _results("cummin")
frexp = _results("frexp", "mantissa exponent")
histogram = _results("histogram", "hist bin_edges")
histogramdd = _results("histogramdd", "hist bin_edges")
kthvalue = _results("kthvalue")
max = _results("max")
median = _results("median")
min = _results("min")
mode = _results("mode")
nanmedian = _results("nanmedian")
sort = _results("sort")
topk = _results("topk")

geqrf = _results("geqrf", "a tau")
linalg_cholesky_ex = _results("linalg_cholesky_ex", "L info")
linalg_eig = _results("linalg_eig", "eigenvalues eigenvectors")
linalg_eigh = _results("linalg_eigh", "eigenvalues eigenvectors")
linalg_inv_ex = _results("linalg_inv_ex", "inverse info")
linalg_ldl_factor = _results("linalg_ldl_factor", "LD pivots")
linalg_ldl_factor_ex = _results("linalg_ldl_factor_ex", "LD pivots info")
linalg_lstsq = _results("linalg_lstsq", "solution residuals rank singular_values")
linalg_lu = _results("linalg_lu", "P L U")
linalg_lu_factor = _results("linalg_lu_factor", "LU pivots")
linalg_lu_factor_ex = _results("linalg_lu_factor_ex", "LU pivots info")
linalg_qr = _results("linalg_qr", "Q R")
linalg_slogdet = _results("linalg_slogdet", "sign logabsdet")
linalg_solve_ex = _results("linalg_solve_ex", "result info")
linalg_svd = _results("linalg_svd", "U S Vh")
lu_unpack = _results("lu_unpack", "P L U")
qr = _results("qr", "Q R")
slogdet = _results("slogdet", "sign logabsdet")
svd = _results("svd", "U S V")
triangular_solve = _results("triangular_solve", "solution cloned_coefficient")
