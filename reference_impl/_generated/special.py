"""Written by tools/generate_forms.py from the ops' definitions. Do not edit."""

from __future__ import annotations

import builtins
from typing import Any

from reference_impl._core.dtypes import DType
from reference_impl._core.shapes import Dims
from reference_impl._core.tensor import Operand, Tensor
from reference_impl._executors.forwarding import (
    not_a_tensor,
    numpy_keywords,
    self_keyword,
)
from reference_impl._ops import bessel as bessel_ops
from reference_impl._ops import error_functions as error_functions_ops
from reference_impl._ops import exponentials as exponentials_ops
from reference_impl._ops import gamma_functions as gamma_functions_ops
from reference_impl._ops import logarithms as logarithms_ops
from reference_impl._ops import polynomials as polynomials_ops
from reference_impl._ops import rounding as rounding_ops
from reference_impl._ops import softmax as softmax_ops
from reference_impl._ops import trigonometry as trigonometry_ops

__all__ = [
    "airy_ai",
    "bessel_j0",
    "bessel_j1",
    "bessel_y0",
    "bessel_y1",
    "chebyshev_polynomial_t",
    "chebyshev_polynomial_u",
    "chebyshev_polynomial_v",
    "chebyshev_polynomial_w",
    "digamma",
    "entr",
    "erf",
    "erfc",
    "erfcx",
    "erfinv",
    "exp2",
    "expit",
    "expm1",
    "gammainc",
    "gammaincc",
    "gammaln",
    "hermite_polynomial_h",
    "hermite_polynomial_he",
    "i0",
    "i0e",
    "i1",
    "i1e",
    "laguerre_polynomial_l",
    "legendre_polynomial_p",
    "log1p",
    "log_ndtr",
    "log_softmax",
    "logit",
    "logsumexp",
    "modified_bessel_i0",
    "modified_bessel_i1",
    "modified_bessel_k0",
    "modified_bessel_k1",
    "multigammaln",
    "ndtr",
    "ndtri",
    "polygamma",
    "psi",
    "round",
    "scaled_modified_bessel_k0",
    "scaled_modified_bessel_k1",
    "shifted_chebyshev_polynomial_t",
    "shifted_chebyshev_polynomial_u",
    "shifted_chebyshev_polynomial_v",
    "shifted_chebyshev_polynomial_w",
    "sinc",
    "softmax",
    "spherical_bessel_j0",
    "xlog1py",
    "xlogy",
    "zeta",
]


def airy_ai(x: Tensor, *, out: Any = None) -> Tensor:
    """Airy's function of the first kind."""
    if not isinstance(x, Tensor):
        raise not_a_tensor("airy_ai", "x", x)
    return bessel_ops.airy_ai(x, out=out)


def bessel_j0(input: Tensor, *, out: Any = None) -> Tensor:
    """The Bessel function of the first kind, of order 0."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("bessel_j0", "input", input)
    return bessel_ops.bessel_j0(input, out=out)


def bessel_j1(input: Tensor, *, out: Any = None) -> Tensor:
    """The Bessel function of the first kind, of order 1."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("bessel_j1", "input", input)
    return bessel_ops.bessel_j1(input, out=out)


def bessel_y0(input: Tensor, *, out: Any = None) -> Tensor:
    """The Bessel function of the second kind, of order 0."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("bessel_y0", "input", input)
    return bessel_ops.bessel_y0(input, out=out)


def bessel_y1(input: Tensor, *, out: Any = None) -> Tensor:
    """The Bessel function of the second kind, of order 1."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("bessel_y1", "input", input)
    return bessel_ops.bessel_y1(input, out=out)


def chebyshev_polynomial_t(x: Operand, n: Operand, *, out: Any = None) -> Tensor:
    """Chebyshev's polynomial of the first kind, of degree `n`."""
    return polynomials_ops.chebyshev_polynomial_t(x, n, out=out)


def chebyshev_polynomial_u(x: Operand, n: Operand, *, out: Any = None) -> Tensor:
    """Chebyshev's polynomial of the second kind, of degree `n`."""
    return polynomials_ops.chebyshev_polynomial_u(x, n, out=out)


def chebyshev_polynomial_v(x: Operand, n: Operand, *, out: Any = None) -> Tensor:
    """Chebyshev's polynomial of the third kind, of degree `n`."""
    return polynomials_ops.chebyshev_polynomial_v(x, n, out=out)


def chebyshev_polynomial_w(x: Operand, n: Operand, *, out: Any = None) -> Tensor:
    """Chebyshev's polynomial of the fourth kind, of degree `n`."""
    return polynomials_ops.chebyshev_polynomial_w(x, n, out=out)


def digamma(input: Tensor, *, out: Any = None) -> Tensor:
    """The derivative of `lgamma`: infinite at zero, and NaN at the negative integers."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("digamma", "input", input)
    return gamma_functions_ops.digamma(input, out=out)


def entr(input: Tensor, *, out: Any = None) -> Tensor:
    """The entropy term `-input * log(input)`: zero at zero, and minus infinity below."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("entr", "input", input)
    return logarithms_ops.entr(input, out=out)


def erf(input: Tensor, *, out: Any = None) -> Tensor:
    """The error function."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("erf", "input", input)
    return error_functions_ops.erf(input, out=out)


def erfc(input: Tensor, *, out: Any = None) -> Tensor:
    """`1 - erf(input)`, accurate for large elements too."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("erfc", "input", input)
    return error_functions_ops.erfc(input, out=out)


def erfcx(input: Tensor, *, out: Any = None) -> Tensor:
    """`exp(input ** 2) * erfc(input)`, without overflow."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("erfcx", "input", input)
    return error_functions_ops.erfcx(input, out=out)


def erfinv(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse of `erf`: infinite at 1 and -1, and NaN beyond."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("erfinv", "input", input)
    return error_functions_ops.erfinv(input, out=out)


def exp2(input: Tensor, *, out: Any = None) -> Tensor:
    """2 to the power of each element."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("exp2", "input", input)
    return exponentials_ops.exp2(input, out=out)


def expit(input: Tensor, *, out: Any = None) -> Tensor:
    """The logistic function, `1 / (1 + exp(-input))`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("expit", "input", input)
    return exponentials_ops.sigmoid(input, out=out)


def expm1(input: Tensor, *, out: Any = None) -> Tensor:
    """`exp(input) - 1`, accurate near zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("expm1", "input", input)
    return exponentials_ops.expm1(input, out=out)


def gammainc(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """The probability that a gamma variable of shape `input` is at most `other`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("gammainc", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("gammainc", "other", other)
    return gamma_functions_ops.igamma(input, other, out=out)


def gammaincc(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """`1 - igamma(input, other)`, accurate in the upper tail too."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("gammaincc", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("gammaincc", "other", other)
    return gamma_functions_ops.igammac(input, other, out=out)


def gammaln(input: Tensor, *, out: Any = None) -> Tensor:
    """The logarithm of the gamma function's absolute value."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("gammaln", "input", input)
    return gamma_functions_ops.lgamma(input, out=out)


def hermite_polynomial_h(x: Operand, n: Operand, *, out: Any = None) -> Tensor:
    """The physicists' Hermite polynomial of degree `n`."""
    return polynomials_ops.hermite_polynomial_h(x, n, out=out)


def hermite_polynomial_he(x: Operand, n: Operand, *, out: Any = None) -> Tensor:
    """The probabilists' Hermite polynomial of degree `n`."""
    return polynomials_ops.hermite_polynomial_he(x, n, out=out)


def i0(input: Tensor, *, out: Any = None) -> Tensor:
    """The modified Bessel function of the first kind, of order 0."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("i0", "input", input)
    return bessel_ops.i0(input, out=out)


def i0e(input: Tensor, *, out: Any = None) -> Tensor:
    """`exp(-|input|) * i0(input)`, without overflow."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("i0e", "input", input)
    return bessel_ops.i0e(input, out=out)


def i1(input: Tensor, *, out: Any = None) -> Tensor:
    """The modified Bessel function of the first kind, of order 1."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("i1", "input", input)
    return bessel_ops.i1(input, out=out)


def i1e(input: Tensor, *, out: Any = None) -> Tensor:
    """`exp(-|input|) * i1(input)`, without overflow."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("i1e", "input", input)
    return bessel_ops.i1e(input, out=out)


def laguerre_polynomial_l(x: Operand, n: Operand, *, out: Any = None) -> Tensor:
    """Laguerre's polynomial of degree `n`."""
    return polynomials_ops.laguerre_polynomial_l(x, n, out=out)


def legendre_polynomial_p(x: Operand, n: Operand, *, out: Any = None) -> Tensor:
    """Legendre's polynomial of degree `n`."""
    return polynomials_ops.legendre_polynomial_p(x, n, out=out)


def log1p(input: Tensor, *, out: Any = None) -> Tensor:
    """`log(1 + input)`, accurate near zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("log1p", "input", input)
    return exponentials_ops.log1p(input, out=out)


def log_ndtr(input: Tensor, *, out: Any = None) -> Tensor:
    """`log(ndtr(input))`, accurate far out in both tails."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("log_ndtr", "input", input)
    return error_functions_ops.log_ndtr(input, out=out)


@numpy_keywords
def log_softmax(input: Tensor, dim: builtins.int, *, dtype: DType | None = None) -> Tensor:
    """The logarithm of `softmax`, accurate even where that would round to zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("log_softmax", "input", input)
    return softmax_ops.special_log_softmax(input, dim, dtype=dtype)


def logit(input: Tensor, eps: builtins.float | None = None, *, out: Any = None) -> Tensor:
    """`log(p / (1 - p))`, where `p` is the input, limited to `[eps, 1 - eps]` if that is given."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("logit", "input", input)
    return logarithms_ops.logit(input, eps, out=out)


@numpy_keywords
def logsumexp(
    input: Tensor, dim: Dims, keepdim: builtins.bool = False, *, out: Any = None
) -> Tensor:
    """The logarithm of the sum of the exponentials, none of which overflows on the way."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("logsumexp", "input", input)
    return softmax_ops.logsumexp(input, dim, keepdim, out=out)


def modified_bessel_i0(input: Tensor, *, out: Any = None) -> Tensor:
    """The modified Bessel function of the first kind, of order 0."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("modified_bessel_i0", "input", input)
    return bessel_ops.modified_bessel_i0(input, out=out)


def modified_bessel_i1(input: Tensor, *, out: Any = None) -> Tensor:
    """The modified Bessel function of the first kind, of order 1."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("modified_bessel_i1", "input", input)
    return bessel_ops.modified_bessel_i1(input, out=out)


def modified_bessel_k0(input: Tensor, *, out: Any = None) -> Tensor:
    """The modified Bessel function of the second kind, of order 0."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("modified_bessel_k0", "input", input)
    return bessel_ops.modified_bessel_k0(input, out=out)


def modified_bessel_k1(input: Tensor, *, out: Any = None) -> Tensor:
    """The modified Bessel function of the second kind, of order 1."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("modified_bessel_k1", "input", input)
    return bessel_ops.modified_bessel_k1(input, out=out)


def multigammaln(input: Tensor, p: builtins.int, *, out: Any = None) -> Tensor:
    """The logarithm of the gamma function of `p` dimensions, for elements above `(p - 1) / 2`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("multigammaln", "input", input)
    return gamma_functions_ops.mvlgamma(input, p, out=out)


def ndtr(input: Tensor, *, out: Any = None) -> Tensor:
    """The probability that a standard normal variable is at most `input`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("ndtr", "input", input)
    return error_functions_ops.ndtr(input, out=out)


def ndtri(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse of `ndtr`: infinite at 0 and 1, and NaN beyond."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("ndtri", "input", input)
    return error_functions_ops.ndtri(input, out=out)


def polygamma(n: builtins.int, input: Tensor, *, out: Any = None) -> Tensor:
    """The `n`th derivative of `digamma`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("polygamma", "input", input)
    return gamma_functions_ops.polygamma(n, input, out=out)


def psi(input: Tensor, *, out: Any = None) -> Tensor:
    """The derivative of `lgamma`: infinite at zero, and NaN at the negative integers."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("psi", "input", input)
    return gamma_functions_ops.digamma(input, out=out)


def round(input: Tensor, *, decimals: builtins.int = 0, out: Any = None) -> Tensor:
    """Round to the nearest multiple of `10 ** -decimals`. A tie goes to the even one."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("round", "input", input)
    return rounding_ops.round(input, decimals=decimals, out=out)


def scaled_modified_bessel_k0(x: Tensor, *, out: Any = None) -> Tensor:
    """`exp(x) * modified_bessel_k0(x)`, without overflow."""
    if not isinstance(x, Tensor):
        raise not_a_tensor("scaled_modified_bessel_k0", "x", x)
    return bessel_ops.scaled_modified_bessel_k0(x, out=out)


def scaled_modified_bessel_k1(x: Tensor, *, out: Any = None) -> Tensor:
    """`exp(x) * modified_bessel_k1(x)`, without overflow."""
    if not isinstance(x, Tensor):
        raise not_a_tensor("scaled_modified_bessel_k1", "x", x)
    return bessel_ops.scaled_modified_bessel_k1(x, out=out)


def shifted_chebyshev_polynomial_t(x: Operand, n: Operand, *, out: Any = None) -> Tensor:
    """`chebyshev_polynomial_t(2 * x - 1, n)`."""
    return polynomials_ops.shifted_chebyshev_polynomial_t(x, n, out=out)


def shifted_chebyshev_polynomial_u(x: Operand, n: Operand, *, out: Any = None) -> Tensor:
    """`chebyshev_polynomial_u(2 * x - 1, n)`."""
    return polynomials_ops.shifted_chebyshev_polynomial_u(x, n, out=out)


def shifted_chebyshev_polynomial_v(x: Operand, n: Operand, *, out: Any = None) -> Tensor:
    """`chebyshev_polynomial_v(2 * x - 1, n)`."""
    return polynomials_ops.shifted_chebyshev_polynomial_v(x, n, out=out)


def shifted_chebyshev_polynomial_w(x: Operand, n: Operand, *, out: Any = None) -> Tensor:
    """`chebyshev_polynomial_w(2 * x - 1, n)`."""
    return polynomials_ops.shifted_chebyshev_polynomial_w(x, n, out=out)


def sinc(input: Tensor, *, out: Any = None) -> Tensor:
    """`sin(pi * input) / (pi * input)`, and 1 at zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("sinc", "input", input)
    return trigonometry_ops.sinc(input, out=out)


@numpy_keywords
def softmax(input: Tensor, dim: builtins.int, dtype: DType | None = None) -> Tensor:
    """The exponentials, scaled to add up to one along `dim`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("softmax", "input", input)
    return softmax_ops.special_softmax(input, dim, dtype)


def spherical_bessel_j0(x: Tensor, *, out: Any = None) -> Tensor:
    """`sin(x) / x`, with its limits at zero and infinity."""
    if not isinstance(x, Tensor):
        raise not_a_tensor("spherical_bessel_j0", "x", x)
    return bessel_ops.spherical_bessel_j0(x, out=out)


@self_keyword
def xlog1py(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input * log1p(other)`, and zero where `input` is zero, unless `other` is NaN."""
    return logarithms_ops.xlog1py(input, other, out=out)


@self_keyword
def xlogy(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input * log(other)`, and zero where `input` is zero, unless `other` is NaN."""
    return logarithms_ops.xlogy(input, other, out=out)


@self_keyword
def zeta(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """Hurwitz's zeta function: the sum of `(k + other) ** -input` over k = 0, 1, 2 and so on."""
    return gamma_functions_ops.zeta(input, other, out=out)
