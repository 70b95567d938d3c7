"""Special functions from SciPy. Some of torch's have only half the digits of a float64."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from .interception import intercepting


def _polygamma(n: int, x: np.ndarray) -> np.ndarray:
    """SciPy adds a term for each whole step up from a negative `x`, which can take days.

    >>> _polygamma(1, np.array([-0.5, -1e15 - 0.5, 1])).round(4).tolist()
    [8.9348, 9.8696, 1.6449]
    """
    from scipy.special import digamma, polygamma

    if n == 0:
        return digamma(x)
    is_negative = np.isfinite(x) & (x < 0)
    with np.errstate(invalid="ignore"):
        near = np.where(is_negative, x - np.round(x), x)
        # The terms between `x` and `near` mirror those between `1 - near` and `1 - x`.
        skipped = polygamma(n, np.abs(1 - near)) - polygamma(n, np.abs(1 - x))
        return polygamma(n, near) - (-1) ** n * np.where(is_negative, skipped, 0)


@cache
def _functions() -> dict[str, Callable[..., np.ndarray]]:
    """By the name of torch's operator, without `special_`."""
    from scipy import special

    namesakes = ("digamma", "erfcx", "erfinv", "i0", "i0e", "i1", "i1e", "log_ndtr")
    return {
        **{name: getattr(special, name) for name in (*namesakes, "ndtri", "zeta")},
        **{f"bessel_j{order}": partial(special.jv, order) for order in (0, 1)},
        **{f"bessel_y{order}": partial(special.yv, order) for order in (0, 1)},
        **{f"modified_bessel_i{order}": partial(special.iv, order) for order in (0, 1)},
        **{f"modified_bessel_k{order}": partial(special.kv, order) for order in (0, 1)},
        **{f"scaled_modified_bessel_k{order}": partial(special.kve, order) for order in (0, 1)},
        "airy_ai": lambda x: special.airy(x)[0],
        "igamma": special.gammainc,
        "igammac": special.gammaincc,
        "lgamma": special.gammaln,
        "polygamma": _polygamma,
        "polygamma_": lambda x, n: _polygamma(n, x),
        "spherical_bessel_j0": partial(special.spherical_jn, 0),
    }


def true_special_functions(torch: Any) -> Any:
    """A context in which SciPy's values replace torch's finite ones, in gradients too."""

    def array(value: Any) -> Any:
        return value.double().numpy(force=True) if isinstance(value, torch.Tensor) else value

    def replace(name: str, args: Any, run: Callable[[], Any]) -> Any:
        function = _functions().get(name) or _functions().get(name.removesuffix("_"))
        if function is None:
            return run()
        truth = torch.as_tensor(function(*map(array, args)))
        result = run()
        return result.copy_(torch.where(truth.isfinite() & result.isfinite(), truth, result))

    return intercepting(torch, replace)
