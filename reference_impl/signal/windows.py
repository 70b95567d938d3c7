"""Windows under SciPy's names. Unlike `hann_window` and its kin, they are symmetric by default."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import partial

from reference_impl._core import dtypes
from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType
from reference_impl._core.layouts import Layout, strided
from reference_impl._core.shapes import as_int
from reference_impl._core.tensor import Tensor
from reference_impl._ops.creation import arange, blank
from reference_impl._ops.tapers import BLACKMAN, HANN, cosine_sum, kaiser_curve, sampled, triangle

_HAMMING = (0.54, 0.46)
_NUTTALL = (0.3635819, 0.4891775, 0.1365995, 0.0106411)


def _require(name: str, holds: object, problem: str) -> None:
    if not holds:
        raise ValueError(f"{name}: {problem}")


def _prototype(
    name: str, length: int, dtype: DType | None, layout: Layout, device: DeviceLike | None
) -> Tensor:
    """A tensor with the window's dtype and device."""
    dtype = dtypes.get_default_dtype() if dtype is None else dtype
    _require(name, as_int(name, length) >= 0, f"a window cannot have the length {length}")
    _require(name, layout is strided, f"a window cannot have the layout {layout}")
    _require(name, dtype in (dtypes.float32, dtypes.float64), f"a window cannot be of {dtype}")
    return blank(name, (), dtype, layout, device)


def _middle(length: int, sym: bool) -> float:
    return (length - 1 if sym or length == 1 else length) / 2


def _distances(length: int, center: float, like: Tensor) -> Tensor:
    return (arange(length, dtype=like.dtype, device=like.device) - center).abs()


def bartlett(
    M: int,
    *,
    sym: bool = True,
    dtype: DType | None = None,
    layout: Layout = strided,
    device: DeviceLike | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """A triangle from 0 to 1 and back.

    >>> torch.signal.windows.bartlett(4, sym=False)
    tensor([0.0000, 0.5000, 1.0000, 0.5000])
    """
    like = _prototype("bartlett", M, dtype, layout, device)
    return sampled("bartlett", M, not sym, like, triangle, requires_grad)


def general_cosine(
    M: int,
    *,
    a: Iterable[float],
    sym: bool = True,
    dtype: DType | None = None,
    layout: Layout = strided,
    device: DeviceLike | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """A sum of harmonics about the middle, with the weights `a`, of which the first is constant."""
    like = _prototype("general_cosine", M, dtype, layout, device)
    weights = tuple(a)
    _require("general_cosine", weights or M < 2, "there are no weights")
    return sampled("general_cosine", M, not sym, like, partial(cosine_sum, weights), requires_grad)


def general_hamming(
    M: int,
    *,
    alpha: float = 0.54,
    sym: bool = True,
    dtype: DType | None = None,
    layout: Layout = strided,
    device: DeviceLike | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """A cosine that swings about `alpha` and peaks at 1."""
    like = _prototype("general_hamming", M, dtype, layout, device)
    curve = partial(cosine_sum, (alpha, 1 - alpha))
    return sampled("general_hamming", M, not sym, like, curve, requires_grad)


def hamming(
    M: int,
    *,
    sym: bool = True,
    dtype: DType | None = None,
    layout: Layout = strided,
    device: DeviceLike | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """One period of a cosine, raised to run from 0.08 to 1 and back."""
    like = _prototype("hamming", M, dtype, layout, device)
    return sampled("hamming", M, not sym, like, partial(cosine_sum, _HAMMING), requires_grad)


def hann(
    M: int,
    *,
    sym: bool = True,
    dtype: DType | None = None,
    layout: Layout = strided,
    device: DeviceLike | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """One period of a cosine, raised to run from 0 to 1 and back."""
    like = _prototype("hann", M, dtype, layout, device)
    return sampled("hann", M, not sym, like, partial(cosine_sum, HANN), requires_grad)


def blackman(
    M: int,
    *,
    sym: bool = True,
    dtype: DType | None = None,
    layout: Layout = strided,
    device: DeviceLike | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """A raised cosine with a second harmonic, which lowers its side lobes."""
    like = _prototype("blackman", M, dtype, layout, device)
    return sampled("blackman", M, not sym, like, partial(cosine_sum, BLACKMAN), requires_grad)


def nuttall(
    M: int,
    *,
    sym: bool = True,
    dtype: DType | None = None,
    layout: Layout = strided,
    device: DeviceLike | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """A raised cosine with two more harmonics, for side lobes below Blackman's."""
    like = _prototype("nuttall", M, dtype, layout, device)
    return sampled("nuttall", M, not sym, like, partial(cosine_sum, _NUTTALL), requires_grad)


def kaiser(
    M: int,
    *,
    beta: float = 12.0,
    sym: bool = True,
    dtype: DType | None = None,
    layout: Layout = strided,
    device: DeviceLike | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """The Bessel function `i0` of a semicircle of height `beta`, scaled to peak at 1."""
    like = _prototype("kaiser", M, dtype, layout, device)
    _require("kaiser", beta >= 0, f"beta cannot be {beta}")
    return sampled("kaiser", M, not sym, like, partial(kaiser_curve, beta), requires_grad)


def cosine(
    M: int,
    *,
    sym: bool = True,
    dtype: DType | None = None,
    layout: Layout = strided,
    device: DeviceLike | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """The crest of a cosine, whose zeros lie half a sample beyond the ends."""
    like = _prototype("cosine", M, dtype, layout, device)
    middle = _middle(M, sym)
    angles = _distances(M, middle, like) * (math.pi / max(2 * middle + 1, 1))
    return angles.cos().requires_grad_(requires_grad)


def exponential(
    M: int,
    *,
    center: float | None = None,
    tau: float = 1.0,
    sym: bool = True,
    dtype: DType | None = None,
    layout: Layout = strided,
    device: DeviceLike | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """A peak of 1 at `center`, which falls by a factor of e every `tau` samples."""
    like = _prototype("exponential", M, dtype, layout, device)
    _require("exponential", tau > 0, f"tau must be positive, not {tau}")
    _require("exponential", center is None or not sym, "a center needs sym=False")
    distances = _distances(M, _middle(M, sym) if center is None else center, like)
    return (distances / -tau).exp().requires_grad_(requires_grad)


def gaussian(
    M: int,
    *,
    std: float = 1.0,
    sym: bool = True,
    dtype: DType | None = None,
    layout: Layout = strided,
    device: DeviceLike | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """A bell that peaks at 1, with a standard deviation of `std` samples."""
    like = _prototype("gaussian", M, dtype, layout, device)
    _require("gaussian", std > 0, f"std must be positive, not {std}")
    deviations = _distances(M, _middle(M, sym), like) / std
    return (deviations.square() / -2).exp().requires_grad_(requires_grad)
