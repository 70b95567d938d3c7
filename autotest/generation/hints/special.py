"""Special functions, and their namesakes in `torch.special`."""

from typing import Any

import numpy as np

from autotest.generation.draw import Draw
from autotest.generation.hint import POINTWISE, Rule
from autotest.generation.hints.pointwise import COMBINING
from autotest.generation.roles import broadcastable, input_in, main_operand, one_of, second_operand
from autotest.generation.values import Domain, finite, positive, probabilities
from autotest.worker.dtypes import FLOATING, INTEGRAL


def _within(limit: int) -> Domain:
    """Finite values no larger than the limit. NaN and the infinities stay."""

    def domain(values: np.ndarray) -> np.ndarray:
        wide = np.real(values).astype(np.float64)
        with np.errstate(invalid="ignore"):
            return np.where(np.isfinite(wide), np.fmod(wide, limit), wide)

    return domain


def _mostly(domain: Domain, otherwise: Domain | None = None) -> Rule:
    """A main operand that is usually where the function is defined."""

    def rule(draw: Draw) -> Any:
        is_inside = draw.pick("inside the domain", (True, True, False))
        return main_operand(draw, domain if is_inside else otherwise)

    return rule


@np.errstate(invalid="ignore")
def _signed_fractions(values: np.ndarray) -> np.ndarray:
    return np.fmod(values, 1) if values.dtype.kind == "f" else values


def _variable(domain: Domain | None) -> Rule:
    def rule(draw: Draw) -> Any:
        if draw.kind("x", "tensor", "number") == "number":
            return draw.pick("x", (0.5, -0.3, 1, -1, 0, 2.5, -1.5))
        return draw.tensor("input", draw["input_shape"], domain=domain, requires_grad=False)

    return rule


def _degree(draw: Draw) -> Any:
    """torch changes from a recurrence to a closed form at degrees near 8."""
    if draw.kind("n", "tensor", "number") == "number":
        return draw.pick("n", (2, 0, 1, 3, 5, 7, 9, 12, -1))
    return draw.indices("n", broadcastable(draw, "n", draw["input_shape"]), -1, 13)


def _above_poles(draw: Draw) -> Any:
    return main_operand(draw, lambda values: positive(_MODERATE(values)) + (draw["p"] + 1) // 2)


# Far out, these functions swing faster than an argument can be reduced, or take long to sum.
_MODERATE = _within(1000)
_REAL = (*FLOATING, *INTEGRAL, "bool")
SPECIAL = COMBINING.but(dtypes=_REAL)
_BESSEL = """bessel_j0 bessel_j1 bessel_y0 bessel_y1 modified_bessel_i0 modified_bessel_i1
    modified_bessel_k0 modified_bessel_k1 scaled_modified_bessel_k0 scaled_modified_bessel_k1
    spherical_bessel_j0 airy_ai"""
_POLYNOMIALS = """chebyshev_polynomial_t chebyshev_polynomial_u chebyshev_polynomial_v
    chebyshev_polynomial_w shifted_chebyshev_polynomial_t shifted_chebyshev_polynomial_u
    shifted_chebyshev_polynomial_v shifted_chebyshev_polynomial_w hermite_polynomial_h
    hermite_polynomial_he laguerre_polynomial_l legendre_polynomial_p"""


def _special(names: str) -> str:
    return " ".join(f"special.{name}" for name in names.split())


def _polynomial_variable(draw: Draw) -> Any:
    """A recurrence makes NaN of infinities and overflow, where a closed form would not."""
    limit = draw.pick("largest variable", (1, 4))
    return _variable(lambda values: _within(limit)(finite(values)))(draw)


HINTS = {
    _special("erf erfc exp2 expm1 expit log1p"): POINTWISE,
    "xlogy " + _special("xlogy xlog1py"): POINTWISE.but(dtypes=_REAL, signed_zeros=False),
    "i0 lgamma digamma " + _special("i0 i0e i1 i1e gammaln digamma psi"): SPECIAL,
    _special("erfcx log_ndtr entr"): SPECIAL,
    "special.ndtr": SPECIAL.but(numerics="cancelling"),
    "sinc special.sinc": COMBINING,
    "erfinv special.erfinv": POINTWISE.but(dtypes=_REAL).where(input=_mostly(_signed_fractions)),
    "logit special.logit special.ndtri": SPECIAL.where(
        input=_mostly(probabilities), eps=one_of("eps", 1e-6, 0.125, 0.25, 0.0)
    ),
    "polygamma special.polygamma": SPECIAL.where(
        input=_mostly(positive, _within(50)), n=one_of("n", 1, 0, 2, 3, 5)
    ),
    "mvlgamma special.multigammaln": SPECIAL.where(input=_above_poles, p=one_of("p", 2, 1, 3, 5)),
    "igamma igammac special.gammainc special.gammaincc": SPECIAL.but(dtypes=FLOATING).where(
        input=_mostly(lambda values: abs(_MODERATE(values)), _MODERATE),
        other=second_operand("other", lambda values: abs(_MODERATE(values))),
    ),
    "special.zeta": SPECIAL.where(
        input=_mostly(lambda values: positive(_within(20)(values)) + 1, _within(20)),
        other=second_operand("other", lambda values: positive(_MODERATE(values))),
    ),
    _special(_BESSEL): SPECIAL.where(input=input_in(_MODERATE), x=_variable(_MODERATE)),
    _special(_POLYNOMIALS): SPECIAL.but(numerics="cancelling").where(
        x=_polynomial_variable, n=_degree
    ),
}
