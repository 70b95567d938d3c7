"""How variables vary together. Each row is a variable, and each column an observation."""

from __future__ import annotations

import warnings

from reference_impl._core import dtypes
from reference_impl._core.dtypes import Kind
from reference_impl._core.shapes import as_int
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, METHOD, op


def _check_weights(parameter: str, weights: Tensor, kind: Kind, count: int) -> None:
    if weights.ndim > 1 or weights.numel() != count or weights.dtype._kind is not kind:
        raise RuntimeError(
            f"cov: {parameter} must be a vector of {count} {kind.name.lower()}s, "
            f"but has {weights._describe()}"
        )
    if not (weights >= 0).all():
        raise RuntimeError(f"cov: some of {parameter} are negative or NaN")


def _weights(fweights: Tensor | None, aweights: Tensor | None, count: int) -> Tensor | None:
    """The weight of each observation."""
    if fweights is not None:
        _check_weights("fweights", fweights, Kind.INTEGER, count)
    if aweights is None:
        return fweights
    _check_weights("aweights", aweights, Kind.FLOAT, count)
    return aweights if fweights is None else fweights * aweights


@op(FUNCTION, METHOD)
def cov(
    input: Tensor,
    *,
    correction: int = 1,
    fweights: Tensor | None = None,
    aweights: Tensor | None = None,
) -> Tensor:
    """The covariance of every two rows. Columns count `fweights` times, and matter by `aweights`.

    >>> torch.tensor([[0.0, 1.0, 2.0], [4.0, 2.0, 0.0]]).cov()
    tensor([[ 1., -2.],
            [-2.,  4.]])
    """
    if input.ndim > 2 or input.dtype is dtypes.bool:
        raise RuntimeError(f"cov: expected at most a matrix of numbers, got {input._describe()}")
    rows, correction = input if input.ndim == 2 else input.reshape(1, -1), as_int("cov", correction)
    weights = _weights(fweights, aweights, rows.shape[1])
    total: Tensor | int = rows.shape[1] if weights is None else weights.sum()
    if weights is not None and total == 0:
        raise RuntimeError("cov: the weights add up to zero")

    def weighted(values: Tensor) -> Tensor:
        return values if weights is None else values * weights

    lost: Tensor | int = correction
    if correction and aweights is not None:
        lost = correction * weighted(aweights).sum() / total
    freedom = total - lost
    if freedom <= 0:
        warnings.warn("cov: the observations leave no degree of freedom", stacklevel=3)
        freedom = 0
    # A lone observation is its own mean, which weighting it would round.
    means = rows if rows.shape[1] == 1 else weighted(rows).sum(1, keepdim=True) / total
    deviations = rows - means
    return (deviations.mm(weighted(deviations).t().conj()) / freedom).squeeze()


@op(FUNCTION, METHOD)
def corrcoef(input: Tensor) -> Tensor:
    """Pearson's correlation of every two rows: their `cov` over both standard deviations."""
    covariances = cov(input)
    if not covariances.ndim:
        return covariances / covariances
    spreads = covariances.diagonal().real.sqrt()
    ratios = covariances / spreads.unsqueeze(1) / spreads
    # Rounding can carry a ratio past 1.
    if ratios.dtype.is_complex:
        return ratios.real.clamp(-1, 1) + 1j * ratios.imag.clamp(-1, 1)
    return ratios.clamp(-1, 1)
