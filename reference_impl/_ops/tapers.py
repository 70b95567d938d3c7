"""Window functions, which fade a stretch of a signal in and out.

A periodic window is the symmetric one of one more sample, without its last.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial

from reference_impl._core import dtypes
from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType
from reference_impl._core.layouts import Layout
from reference_impl._core.shapes import as_int
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, op
from reference_impl._ops.copying import converted
from reference_impl._ops.creation import arange, blank, finish
from reference_impl._ops.settings import require_flag

Curve = Callable[[Tensor], Tensor]

HANN, BLACKMAN = (0.5, 0.5), (0.42, 0.5, 0.08)


def sampled(
    name: str, length: int, periodic: bool, like: Tensor, curve: Curve, requires_grad: bool
) -> Tensor:
    """A window of samples of a curve over 0 to 1."""
    require_flag(name, "periodic", periodic)
    if not like.dtype.is_floating_point:
        raise RuntimeError(f"{name}: expected a floating-point dtype, not {like.dtype}")
    if (length := as_int(name, length)) < 0:
        raise RuntimeError(f"{name}: a window cannot have the length {length}")
    if length < 2:
        return like.new_ones(length, requires_grad=requires_grad)
    places = arange(length, dtype=dtypes.widened(like.dtype), device=like.device)
    values = curve(places.div_(length if periodic else length - 1))
    return finish(name, converted(values, like.dtype), requires_grad)


def cosine_sum(weights: Sequence[float], places: Tensor) -> Tensor:
    """A constant and harmonics, which all peak in the middle."""
    total = places.new_full(places.shape, weights[0])
    for order, weight in enumerate(weights[1:], 1):
        total.add_((places * (order * math.tau)).cos(), alpha=(-1) ** order * weight)
    return total


def triangle(places: Tensor) -> Tensor:
    return 2 * places.minimum(1 - places)


def kaiser_curve(beta: float, places: Tensor) -> Tensor:
    semicircle = 2 * (places * (1 - places)).sqrt()
    return (beta * semicircle).i0() / places.new_full((), beta).i0()


@op(FUNCTION)
def hann_window(
    window_length: int,
    periodic: bool = True,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """One period of a cosine, raised to run from 0 to 1 and back.

    >>> torch.hann_window(4)
    tensor([0.0000, 0.5000, 1.0000, 0.5000])
    """
    like = blank("hann_window", (), dtype, layout, device)
    curve = partial(cosine_sum, HANN)
    return sampled("hann_window", window_length, periodic, like, curve, requires_grad)


@op(FUNCTION)
def hamming_window(
    window_length: int,
    periodic: bool = True,
    alpha: float = 0.54,
    beta: float = 0.46,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """`alpha` less `beta` times one period of a cosine."""
    like = blank("hamming_window", (), dtype, layout, device)
    curve = partial(cosine_sum, (alpha, beta))
    return sampled("hamming_window", window_length, periodic, like, curve, requires_grad)


@op(FUNCTION)
def blackman_window(
    window_length: int,
    periodic: bool = True,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """A raised cosine with a second harmonic, which lowers its side lobes."""
    like = blank("blackman_window", (), dtype, layout, device)
    curve = partial(cosine_sum, BLACKMAN)
    return sampled("blackman_window", window_length, periodic, like, curve, requires_grad)


@op(FUNCTION)
def bartlett_window(
    window_length: int,
    periodic: bool = True,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """A triangle from 0 to 1 and back."""
    like = blank("bartlett_window", (), dtype, layout, device)
    return sampled("bartlett_window", window_length, periodic, like, triangle, requires_grad)


@op(FUNCTION)
def kaiser_window(
    window_length: int,
    periodic: bool = True,
    beta: float = 12.0,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """The Bessel function `i0` of a semicircle of height `beta`, scaled to peak at 1."""
    like = blank("kaiser_window", (), dtype, layout, device)
    curve = partial(kaiser_curve, beta)
    return sampled("kaiser_window", window_length, periodic, like, curve, requires_grad)
