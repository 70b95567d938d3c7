"""Special functions from SciPy. Some of torch's have only half the digits of a float64."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np


@cache
def _functions() -> dict[str, Callable[..., np.ndarray]]:
    """By the name of torch's operator, without `special_`."""
    from scipy import special

    namesakes = ("digamma", "erfcx", "erfinv", "i0", "i0e", "i1", "i1e", "log_ndtr")
    return {
        **{name: getattr(special, name) for name in (*namesakes, "ndtri", "polygamma", "zeta")},
        **{f"bessel_j{order}": partial(special.jv, order) for order in (0, 1)},
        **{f"bessel_y{order}": partial(special.yv, order) for order in (0, 1)},
        **{f"modified_bessel_i{order}": partial(special.iv, order) for order in (0, 1)},
        **{f"modified_bessel_k{order}": partial(special.kv, order) for order in (0, 1)},
        **{f"scaled_modified_bessel_k{order}": partial(special.kve, order) for order in (0, 1)},
        "airy_ai": lambda x: special.airy(x)[0],
        "igamma": special.gammainc,
        "igammac": special.gammaincc,
        "lgamma": special.gammaln,
        "polygamma_": lambda x, n: special.polygamma(n, x),
        "spherical_bessel_j0": partial(special.spherical_jn, 0),
    }


def true_special_functions(torch: Any) -> Any:
    """A context in which SciPy's values replace torch's finite ones, in gradients too."""

    def array(value: Any) -> Any:
        return value.double().numpy(force=True) if isinstance(value, torch.Tensor) else value

    class Replacing(torch.utils._python_dispatch.TorchDispatchMode):
        @classmethod
        def _should_skip_dynamo(cls) -> bool:
            return False  # or torch would spend seconds on importing its compiler

        def __torch_dispatch__(self, op: Any, types: Any, args: Any, kwargs: Any = None) -> Any:
            name = op.overloadpacket.__name__.removeprefix("special_")
            function = _functions().get(name) or _functions().get(name.removesuffix("_"))
            if function is None:
                return op(*args, **kwargs or {})
            truth = torch.as_tensor(function(*map(array, args)))
            result = op(*args, **kwargs or {})
            return result.copy_(torch.where(truth.isfinite() & result.isfinite(), truth, result))

    return Replacing()
