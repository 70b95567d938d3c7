"""Dropout, of single elements and of whole channels, and the alpha dropout that suits SELU."""

from __future__ import annotations

import math
import warnings

from reference_impl._core import dtypes, strides
from reference_impl._core.random import seed_for
from reference_impl._core.shapes import Shape
from reference_impl._core.tensor import Tensor, wrap
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, op
from reference_impl._graph.derivative import Derivative
from reference_impl._graph.modes import MODE
from reference_impl._ops.copying import converted
from reference_impl._ops.creation import empty_like
from reference_impl._ops.settings import checked_probability, require_flag
from reference_impl._ops.windows import is_batched
from reference_impl.backends.formulas.activations import SELU_SATURATION

# The same seed makes the same choices, so nothing has to be saved.
_DROPOUT = Derivative("dropout", {"input": lambda grad, draw: _fused(grad, *draw)})


def _fused(input: Tensor, units: Shape, keep: float, seed: int) -> Tensor | None:
    backend, shape = input._backend, input._buffer.shape
    array = backend.kernels.queued.dropout(input._buffer, units, keep, seed)
    if array is None:
        return None
    result = wrap(array, backend)
    if (own := input._strides) is not None:  # as for a product with the factors
        steps = strides.preserving(shape, own) if units == shape else strides.contiguous(units)
        result._promise(strides.following(shape, ((shape, own), (units, steps))))
    if MODE.recording and input.requires_grad:
        _DROPOUT.record(result, {"input": input, "draw": (units, keep, seed)})
    return result


def _factors(input: Tensor, units: Shape, keep: float, seed: int) -> Tensor:
    backend = input._backend
    if input.dtype.is_complex:
        raise NotImplementedError(f"dropout is not defined for {input.dtype}")
    is_kept = backend.xp.asarray(backend.random_generator(seed).random(units) < keep)
    blank = empty_like(input) if units == input._buffer.shape else input.new_empty(units)
    return blank.copy_(wrap(is_kept, backend)).true_divide_(keep)


def _drop(
    name: str, input: Tensor, p: float, training: bool, inplace: bool, unit_dims: int | None = None
) -> Tensor:
    """Zero random units and scale up the rest. A unit is one index into the first `unit_dims`."""
    require_flag(name, "training", training)
    if p == 0 or not training or not input._buffer.size:
        return input
    if p == 1:
        factors = input.new_zeros(())
    else:
        units = input._buffer.shape if unit_dims is None else _units(name, input, unit_dims)
        draw = units, 1 - p, seed_for(name, input._backend, None)
        if (result := _fused(input, *draw)) is not None:
            return input.copy_(result) if inplace else result
        factors = _factors(input, *draw)
    return input.mul_(factors) if inplace else input * factors


def _units(name: str, input: Tensor, unit_dims: int) -> Shape:
    shape = input._buffer.shape
    if len(shape) < unit_dims:
        raise RuntimeError(f"{name}: the shape {list(shape)} has no dimension of channels")
    return shape[:unit_dims] + (1,) * (len(shape) - unit_dims)


def _warn_of_rank(name: str, input: Tensor, expected: str) -> None:
    message = f"{name} is meant for {expected} dimensions, but the input has {input.ndim}"
    warnings.warn(message, stacklevel=4)


@op(FUNCTION)
def dropout(input: Tensor, p: float, train: bool) -> Tensor:
    """In training, zero each element with probability `p`, and divide the others by `1 - p`.

    >>> sorted(set(torch.dropout(torch.ones(200), 0.5, train=True).tolist()))
    [0.0, 2.0]
    """
    return _drop("dropout", input, checked_probability("dropout", p), train, inplace=False)


@op(FUNCTION)
def dropout_(input: Tensor, p: float, train: bool) -> Tensor:
    """`dropout`, in place."""
    return _drop("dropout_", input, checked_probability("dropout_", p), train, inplace=True)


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


@op(FUNCTION)
def native_dropout(input: Tensor, p: float, train: bool | None) -> tuple[Tensor, Tensor]:
    """`dropout`, and a mask of the elements that it kept. For `train`, None means True."""
    if train is not None:
        require_flag("native_dropout", "train", train)
    if not input._buffer.size:
        return input, empty_like(input)
    if train is False:
        return input.clone(), empty_like(input, dtype=dtypes.bool).fill_(True)
    p = checked_probability("native_dropout", p)
    factors = _drop("native_dropout", _ones("native_dropout", input, input.shape), p, True, False)
    return converted(input * factors, input.dtype), factors != 0


def _ones(name: str, input: Tensor, units: Shape) -> Tensor:
    """Ones to drop from, with which the input can be multiplied without a loss of precision."""
    if not input.dtype.is_floating_point:
        error = NotImplementedError if input.dtype.is_complex else RuntimeError
        raise error(f"{name} is not defined for {input.dtype}")
    return input.new_ones(units, dtype=dtypes.widened(input.dtype))


def _alpha_drop(
    name: str, input: Tensor, p: float, training: bool, inplace: bool, unit_dims: int | None = None
) -> Tensor:
    """Set random units to SELU's least value, then restore a mean of 0 and a variance of 1."""
    require_flag(name, "training", training)
    if p in (0, 1) or not training or not input._buffer.size:
        return _drop(name, input, p, training, inplace)
    units = input._buffer.shape if unit_dims is None else _units(name, input, unit_dims)
    scale = math.sqrt((1 - p) / (1 + p * SELU_SATURATION**2))
    factors = _drop(name, _ones(name, input, units), p, True, False).mul_(scale)
    shifts = (factors - scale).mul_(SELU_SATURATION)
    if inplace:
        return input.mul_(factors).add_(shifts)
    return converted((input * factors).add_(shifts), input.dtype)


@op(FUNCTION)
def feature_dropout(input: Tensor, p: float, train: bool) -> Tensor:
    """Dropout of whole channels, which are the second dimension."""
    p = checked_probability("feature_dropout", p)
    return _drop("feature_dropout", input, p, train, inplace=False, unit_dims=2)


@op(FUNCTION)
def feature_dropout_(input: Tensor, p: float, train: bool) -> Tensor:
    """`feature_dropout`, in place."""
    p = checked_probability("feature_dropout_", p)
    return _drop("feature_dropout_", input, p, train, inplace=True, unit_dims=2)


@op(FUNCTION)
def alpha_dropout(input: Tensor, p: float, train: bool) -> Tensor:
    """Dropout that keeps the mean and the variance of a network with SELU activations."""
    p = checked_probability("alpha_dropout", p)
    return _alpha_drop("alpha_dropout", input, p, train, inplace=False)


@op(FUNCTION)
def alpha_dropout_(input: Tensor, p: float, train: bool) -> Tensor:
    """`alpha_dropout`, in place."""
    p = checked_probability("alpha_dropout_", p)
    return _alpha_drop("alpha_dropout_", input, p, train, inplace=True)


@op(FUNCTIONAL, name="alpha_dropout")
def alpha_dropout_functional(
    input: Tensor, p: float = 0.5, training: bool = False, inplace: bool = False
) -> Tensor:
    """Dropout that keeps the mean and the variance of a network with SELU activations."""
    p = checked_probability("alpha_dropout", p, ValueError)
    return _alpha_drop("alpha_dropout", input, p, training, inplace)


@op(FUNCTION)
def feature_alpha_dropout(input: Tensor, p: float, train: bool) -> Tensor:
    """`alpha_dropout` of whole channels, which are the second dimension."""
    p = checked_probability("feature_alpha_dropout", p)
    return _alpha_drop("feature_alpha_dropout", input, p, train, inplace=False, unit_dims=2)


@op(FUNCTION)
def feature_alpha_dropout_(input: Tensor, p: float, train: bool) -> Tensor:
    """`feature_alpha_dropout`, in place."""
    p = checked_probability("feature_alpha_dropout_", p)
    return _alpha_drop("feature_alpha_dropout_", input, p, train, inplace=True, unit_dims=2)


@op(FUNCTIONAL, name="feature_alpha_dropout")
def feature_alpha_dropout_functional(
    input: Tensor, p: float = 0.5, training: bool = False, inplace: bool = False
) -> Tensor:
    """`alpha_dropout` of whole channels, which are the second dimension."""
    p = checked_probability("feature_alpha_dropout", p, ValueError)
    return _alpha_drop("feature_alpha_dropout", input, p, training, inplace, unit_dims=2)
