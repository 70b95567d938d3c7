"""Generators of tensors. Unlike the others, they draw at once and give a stand-in."""

import math
from typing import Any

import numpy as np
import torch

from autotest.errors import CheckError
from autotest.generation.values import POOL_SIZE
from autotest.recording.draws import Draws, Rejected
from autotest.recording.generators import drawn, drawn_as
from autotest.recording.running import current_draws, current_recorder
from autotest.recording.stand_ins import StandIn, stand_in_for

_DTYPES = {float: torch.float32, int: torch.int64, complex: torch.complex64, bool: torch.bool}
_HIGHEST_RANK, _LARGEST_SIZE, _LARGEST_INTEGER = 5, 7, 10_000
_MOST_ELEMENTS = 2**24


def random_tensor(
    ndim: Any = None,
    dim0: Any = 1,
    dim1: Any = None,
    dim2: Any = None,
    dim3: Any = None,
    dim4: Any = None,
    low: Any = None,
    high: Any = None,
    dtype: Any = float,
    requires_grad: Any = True,
    pin_memory: Any = False,
) -> Any:
    """A tensor of uniform values from `low` up to `high`. Any argument may be a generator.

    A rank of None is 1 to 5, and a size of None is 1 to 7. `pin_memory` has no effect.
    """
    draws = current_draws()
    shape = _shape(draws, ndim, (dim0, dim1, dim2, dim3, dim4))
    dtype = drawn(dtype)
    if dtype is float and draws.include_complex and draws.integer("complex", 0, 1):
        dtype = complex
    dtype = _torch_dtype(dtype)
    values = _values(draws, math.prod(shape), dtype, drawn_as(float, low), drawn_as(float, high))
    return _input(torch.from_numpy(values).reshape(shape).to(dtype), requires_grad)


def choice_tensor(
    a: Any,
    size: Any = None,
    replace: bool = True,
    p: Any = None,
    dtype: Any = int,
    requires_grad: Any = False,
) -> Any:
    """A tensor of the values that `numpy.random.choice` picks with these arguments."""
    _, stream = current_draws().stream()
    values = np.asarray(stream.choice(drawn(a), drawn(size), replace, p))
    return _input(torch.from_numpy(values).to(_torch_dtype(drawn(dtype))), requires_grad)


def _torch_dtype(dtype: Any) -> torch.dtype:
    dtype = _DTYPES.get(dtype or float, dtype)
    if not isinstance(dtype, torch.dtype):
        raise CheckError(f"dtype must be float, int, complex, bool or torch's own, not {dtype!r}")
    return dtype


def _shape(draws: Draws, ndim: Any, sizes: tuple[Any, ...]) -> list[int]:
    rank = draws.integer("rank", 1, _HIGHEST_RANK) if ndim is None else drawn_as(int, ndim)
    # Sizes beyond the rank are drawn too, so that a lower rank leaves later choices in place.
    shape = [
        draws.integer("size", 1, _LARGEST_SIZE) if size is None else drawn_as(int, size)
        for size in (*sizes, *[None] * (rank - len(sizes)))
    ]
    shape = shape[:rank]
    if min(shape, default=0) < 0:
        raise Rejected(f"random_tensor is given the sizes {shape}")
    if math.prod(shape) > _MOST_ELEMENTS:
        raise CheckError(f"random_tensor makes at most {_MOST_ELEMENTS:,} elements, not {shape}")
    return shape


def _values(draws: Draws, count: int, dtype: torch.dtype, low: Any, high: Any) -> np.ndarray:
    label, stream = draws.stream()
    length = max(count, POOL_SIZE)
    if dtype.is_floating_point or dtype.is_complex:
        bounds = -1 if low is None else low, 1 if high is None else high
        real, imaginary = stream.uniform(*bounds, (length, 2)).T
        pool = real + 1j * imaginary if dtype.is_complex else real
    else:
        lowest, highest = (0, 1) if dtype is torch.bool else (-_LARGEST_INTEGER, _LARGEST_INTEGER)
        bounds = lowest if low is None else int(low), highest + 1 if high is None else int(high)
        pool = stream.integers(*bounds, length)
    # By moving the start, the shrinker keeps a wrong element while the tensor gets smaller.
    start = draws.choices.integer(f"{label}.start", 0, POOL_SIZE - 1)
    return np.roll(pool, -start)[:count]


def _input(tensor: torch.Tensor, requires_grad: Any) -> StandIn:
    is_inexact = tensor.is_floating_point() or tensor.is_complex()
    tensor.requires_grad_(is_inexact and bool(drawn_as(bool, requires_grad)))
    recorder = current_recorder()
    return stand_in_for(recorder, recorder.make(tensor))
