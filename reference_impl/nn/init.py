"""Initialisers. Each fills a tensor in place, unseen by autograd, and returns it."""

from __future__ import annotations

import functools
import math
import warnings
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar, cast

from reference_impl._core import dtypes
from reference_impl._core.random import Generator
from reference_impl._core.tensor import Tensor
from reference_impl._core.tensor import wrap as _wrap
from reference_impl._graph.modes import no_grad

_LINEAR = ("linear", *(f"conv{kind}{rank}d" for kind in ("", "_transpose") for rank in (1, 2, 3)))
_GAINS = {
    **dict.fromkeys(_LINEAR, 1),
    "sigmoid": 1,
    "tanh": 5 / 3,
    "relu": math.sqrt(2),
    "selu": 3 / 4,
}

_F = TypeVar("_F", bound=Callable[..., Tensor])
_is_skipping = ContextVar("is_skipping", default=False)


def _initialiser(fill: _F) -> _F:
    """Hide the writes from autograd, and leave them out under `nn.utils.skip_init`."""

    @functools.wraps(fill)
    def initialise(tensor: Tensor, *args: Any, **kwargs: Any) -> Tensor:
        with no_grad():
            return tensor if _is_skipping.get() else fill(tensor, *args, **kwargs)

    return cast(_F, initialise)


def calculate_gain(nonlinearity: str, param: float | None = None) -> float:
    """The factor by which to scale the weights before a nonlinearity.

    >>> calculate_gain("leaky_relu", param=1.0)
    1.0
    """
    if nonlinearity in _GAINS:
        return _GAINS[nonlinearity]
    if nonlinearity != "leaky_relu":
        raise ValueError(f"calculate_gain: no gain is known for {nonlinearity!r}")
    slope = 0.01 if param is None else param
    if isinstance(slope, bool) or not isinstance(slope, int | float):
        raise ValueError(f"calculate_gain: the slope must be a number, not {slope!r}")
    return math.sqrt(2 / (1 + slope**2))


@_initialiser
def constant_(tensor: Tensor, val: float) -> Tensor:
    """Fill with one value."""
    return tensor.fill_(val)


def zeros_(tensor: Tensor) -> Tensor:
    """Fill with zeros."""
    return constant_(tensor, 0)


def ones_(tensor: Tensor) -> Tensor:
    """Fill with ones."""
    return constant_(tensor, 1)


@_initialiser
def eye_(tensor: Tensor) -> Tensor:
    """Make a matrix the identity, as far as its shape allows."""
    _check_dims("eye_", tensor, 2, 2)
    tensor.zero_().diagonal().fill_(1)
    return tensor


@_initialiser
def dirac_(tensor: Tensor, groups: int = 1) -> Tensor:
    """Make a convolution pass on as many of each group's channels as it can."""
    _check_dims("dirac_", tensor, 3, 5)
    if len(tensor) % groups:
        raise ValueError(f"dirac_: {len(tensor)} channels cannot be split into {groups} groups")
    centre = tensor.zero_()[(..., *(size // 2 for size in tensor.shape[2:]))]
    centre.unflatten(0, (groups, len(tensor) // groups)).diagonal(0, 1, 2).fill_(1)
    return tensor


@_initialiser
def uniform_(
    tensor: Tensor, a: float = 0.0, b: float = 1.0, generator: Generator | None = None
) -> Tensor:
    """Draw uniformly from `a` to `b`."""
    return tensor.uniform_(a, b, generator=generator)


@_initialiser
def normal_(
    tensor: Tensor, mean: float = 0.0, std: float = 1.0, generator: Generator | None = None
) -> Tensor:
    """Draw from a normal distribution."""
    return tensor.normal_(mean, std, generator=generator)


@_initialiser
def trunc_normal_(
    tensor: Tensor,
    mean: float = 0.0,
    std: float = 1.0,
    a: float = -2.0,
    b: float = 2.0,
    generator: Generator | None = None,
) -> Tensor:
    """Draw from the part of a normal distribution that lies between `a` and `b`."""
    if a > b:
        raise RuntimeError(f"trunc_normal_: the bound a={a} lies above b={b}")
    backend = tensor._backend
    # The cumulative distribution keeps its precision only in the lower tail, so work there.
    scale = -std if a > mean else std
    low, high = sorted(math.erfc((mean - bound) / scale / math.sqrt(2)) / 2 for bound in (a, b))
    shares = uniform_(_scratch(tensor, tensor.shape), low, high, generator)
    values = backend.scipy("special").ndtri(shares._array) * scale + mean
    return tensor.copy_(_wrap(backend.xp.asarray(values.clip(a, b)), backend))


def xavier_uniform_(
    tensor: Tensor, gain: float = 1.0, generator: Generator | None = None
) -> Tensor:
    """Draw uniformly, with a variance that suits the mean of both fans."""
    return _centred_uniform(tensor, _xavier_std(tensor, gain), generator)


def xavier_normal_(tensor: Tensor, gain: float = 1.0, generator: Generator | None = None) -> Tensor:
    """Draw normally, with a variance that suits the mean of both fans."""
    return normal_(tensor, 0.0, _xavier_std(tensor, gain), generator)


def kaiming_uniform_(
    tensor: Tensor,
    a: float = 0,
    mode: str = "fan_in",
    nonlinearity: str = "leaky_relu",
    generator: Generator | None = None,
) -> Tensor:
    """Draw uniformly, with a variance that suits one fan and a nonlinearity of slope `a`."""
    return _centred_uniform(tensor, _kaiming_std(tensor, a, mode, nonlinearity), generator)


def kaiming_normal_(
    tensor: Tensor,
    a: float = 0,
    mode: str = "fan_in",
    nonlinearity: str = "leaky_relu",
    generator: Generator | None = None,
) -> Tensor:
    """Draw normally, with a variance that suits one fan and a nonlinearity of slope `a`."""
    return normal_(tensor, 0.0, _kaiming_std(tensor, a, mode, nonlinearity), generator)


@_initialiser
def orthogonal_(tensor: Tensor, gain: float = 1, generator: Generator | None = None) -> Tensor:
    """Draw orthonormal rows, or columns if there are fewer; later dimensions count as one."""
    _check_dims("orthogonal_", tensor, 2)
    if not tensor.numel():
        return tensor
    xp = tensor._backend.xp
    rows, columns = len(tensor), tensor.numel() // len(tensor)
    tall = _scratch(tensor, (max(rows, columns), min(rows, columns)))
    basis, triangle = xp.linalg.qr(normal_(tall, generator=generator)._array)
    basis *= gain * xp.sign(triangle.diagonal())  # QR's own choice of signs is biased
    matrix = _wrap(basis.T if rows < columns else basis, tensor._backend)
    return tensor.copy_(matrix.reshape(tensor.shape))


@_initialiser
def sparse_(
    tensor: Tensor, sparsity: float, std: float = 0.01, generator: Generator | None = None
) -> Tensor:
    """Draw a normal matrix, and zero this share of each column at random."""
    _check_dims("sparse_", tensor, 2, 2)
    order = uniform_(_scratch(tensor, tensor.shape), generator=generator)._array.argsort(axis=0)
    dropped = _wrap(order < math.ceil(sparsity * len(tensor)), tensor._backend)
    return normal_(tensor, 0.0, std, generator).masked_fill_(dropped, 0)


def _check_dims(name: str, tensor: Tensor, fewest: int, most: float = math.inf) -> None:
    if not fewest <= tensor.ndim <= most:
        problem = "few" if tensor.ndim < fewest else "many"
        raise ValueError(f"{name}: the shape {list(tensor.shape)} has too {problem} dimensions")


def _scratch(like: Tensor, shape: tuple[int, ...]) -> Tensor:
    return like.new_empty(shape, dtype=dtypes.float64)


def _calculate_fan_in_and_fan_out(tensor: Tensor) -> tuple[int, int]:
    """How many inputs feed each output of a weight, and the reverse. Models call it by name."""
    _check_dims("fan in and fan out", tensor, 2)
    outputs, inputs, *kernel = tensor.shape
    return inputs * math.prod(kernel), outputs * math.prod(kernel)


def _xavier_std(tensor: Tensor, gain: float) -> float:
    return gain * math.sqrt(2 / sum(_calculate_fan_in_and_fan_out(tensor)))


def _calculate_correct_fan(tensor: Tensor, mode: str) -> int:
    if mode.lower() not in ("fan_in", "fan_out"):
        raise ValueError(f"the mode {mode!r} is neither 'fan_in' nor 'fan_out'")
    fan_in, fan_out = _calculate_fan_in_and_fan_out(tensor)
    return fan_in if mode.lower() == "fan_in" else fan_out


def _kaiming_std(tensor: Tensor, slope: float, mode: str, nonlinearity: str) -> float:
    if not tensor.numel():
        return 0.0
    fan = _calculate_correct_fan(tensor, mode)
    return calculate_gain(nonlinearity, slope) / math.sqrt(fan)


def _centred_uniform(tensor: Tensor, std: float, generator: Generator | None) -> Tensor:
    bound = math.sqrt(3) * std
    return uniform_(tensor, -bound, bound, generator)


def _deprecated(initialise: _F) -> _F:
    """The older spelling, without the underscore."""
    name = initialise.__name__

    @functools.wraps(initialise)
    def forward(*args: Any, **kwargs: Any) -> Tensor:
        message = f"nn.init.{name[:-1]} is deprecated; use nn.init.{name}"
        warnings.warn(message, FutureWarning, stacklevel=2)
        return initialise(*args, **kwargs)

    return cast(_F, forward)


constant = _deprecated(constant_)
dirac = _deprecated(dirac_)
eye = _deprecated(eye_)
kaiming_normal = _deprecated(kaiming_normal_)
kaiming_uniform = _deprecated(kaiming_uniform_)
normal = _deprecated(normal_)
orthogonal = _deprecated(orthogonal_)
sparse = _deprecated(sparse_)
uniform = _deprecated(uniform_)
xavier_normal = _deprecated(xavier_normal_)
xavier_uniform = _deprecated(xavier_uniform_)
