"""Dropout, of single elements and of whole channels."""

from __future__ import annotations

import warnings

from reference_impl._core.shapes import Shape
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, op
from reference_impl._ops.creation import empty_like
from reference_impl._ops.sampling import bernoulli_
from reference_impl._ops.settings import checked_probability, require_flag
from reference_impl._ops.windows import is_batched


def _drop(
    name: str, input: Tensor, p: float, training: bool, inplace: bool, unit_dims: int | None = None
) -> Tensor:
    """Zero random parts and scale up the rest. A part is one index into the first `unit_dims`."""
    p = checked_probability(name, p)
    require_flag(name, "training", training)
    if p == 0 or not training or not input.numel():
        return input
    if p == 1:
        factors = input.new_zeros(())
    else:
        blank = (
            empty_like(input)
            if unit_dims is None
            else input.new_empty(_parts(name, input, unit_dims))
        )
        factors = bernoulli_(blank, 1 - p).true_divide_(1 - p)
    return input.mul_(factors) if inplace else input * factors


def _parts(name: str, input: Tensor, unit_dims: int) -> Shape:
    if input.ndim < unit_dims:
        raise RuntimeError(f"{name}: the shape {list(input.shape)} has no dimension of channels")
    return input._buffer.shape[:unit_dims] + (1,) * (input.ndim - unit_dims)


def _warn_of_rank(name: str, input: Tensor, expected: str) -> None:
    message = f"{name} is meant for {expected} dimensions, but the input has {input.ndim}"
    warnings.warn(message, stacklevel=4)


@op(FUNCTION)
def dropout(input: Tensor, p: float, train: bool) -> Tensor:
    """In training, zero each element with probability `p`, and divide the others by `1 - p`.

    >>> sorted(set(torch.dropout(torch.ones(200), 0.5, train=True).tolist()))
    [0.0, 2.0]
    """
    return _drop("dropout", input, p, train, inplace=False)


@op(FUNCTION)
def dropout_(input: Tensor, p: float, train: bool) -> Tensor:
    """`dropout`, in place."""
    return _drop("dropout_", input, p, train, inplace=True)


@op(FUNCTIONAL, name="dropout")
def dropout_functional(
    input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Tensor:
    """In training, zero each element with probability `p`, and divide the others by `1 - p`."""
    return _drop("dropout", input, checked_probability("dropout", p, ValueError), training, inplace)


@op(FUNCTIONAL)
def dropout1d(
    input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Tensor:
    """Dropout of whole channels of a signal, or of a batch of them."""
    p = checked_probability("dropout1d", p, ValueError)
    unit_dims = 2 if is_batched("dropout1d", input, 1) else 1
    return _drop("dropout1d", input, p, training, inplace, unit_dims)


@op(FUNCTIONAL)
def dropout2d(
    input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Tensor:
    """Dropout of whole channels of a batch of images. The first dimension is always the batch."""
    p = checked_probability("dropout2d", p, ValueError)
    if input.ndim != 4:
        _warn_of_rank("dropout2d", input, "4")
    return _drop("dropout2d", input, p, training, inplace, 2)


@op(FUNCTIONAL)
def dropout3d(
    input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Tensor:
    """Dropout of whole channels of a volume, or of a batch of them."""
    p = checked_probability("dropout3d", p, ValueError)
    if input.ndim not in (4, 5):
        _warn_of_rank("dropout3d", input, "4 or 5")
    return _drop("dropout3d", input, p, training, inplace, 2 if input.ndim == 5 else 1)
