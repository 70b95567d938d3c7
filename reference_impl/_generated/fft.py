"""Written by tools/generate_forms.py from the ops' definitions. Do not edit."""

from __future__ import annotations

import builtins
from typing import Any

from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType
from reference_impl._core.layouts import Layout
from reference_impl._core.shapes import Dims
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forwarding import (
    not_a_tensor,
    numpy_keywords,
)
from reference_impl._executors.writes import write_out
from reference_impl._ops import fourier as fourier_ops
from reference_impl._ops import frequencies as frequencies_ops

__all__ = [
    "fft",
    "fft2",
    "fftfreq",
    "fftn",
    "fftshift",
    "hfft",
    "hfft2",
    "hfftn",
    "ifft",
    "ifft2",
    "ifftn",
    "ifftshift",
    "ihfft",
    "ihfft2",
    "ihfftn",
    "irfft",
    "irfft2",
    "irfftn",
    "rfft",
    "rfft2",
    "rfftfreq",
    "rfftn",
]


@numpy_keywords
def fft(
    input: Tensor,
    n: builtins.int | None = None,
    dim: builtins.int = -1,
    norm: str | None = None,
    *,
    out: Any = None,
) -> Tensor:
    """The spectrum of a signal, which is first cut or filled up with zeros to the length `n`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("fft", "input", input)
    result = fourier_ops.fft(input, n, dim, norm)
    return result if out is None else write_out("fft", result, out)


@numpy_keywords
def fft2(
    input: Tensor,
    s: Dims | None = None,
    dim: Dims = (-2, -1),
    norm: str | None = None,
    *,
    out: Any = None,
) -> Tensor:
    """Like `fftn`, for the last two dimensions unless others are given."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("fft2", "input", input)
    result = fourier_ops.fft2(input, s, dim, norm)
    return result if out is None else write_out("fft2", result, out)


def fftfreq(
    n: builtins.int,
    d: builtins.float = 1.0,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool | None = None,
    requires_grad: builtins.bool = False,
    out: Any = None,
) -> Tensor:
    """The frequencies of `fft`'s results, for `n` samples `d` apart. Negative ones come last."""
    return frequencies_ops.fftfreq(
        n,
        d,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        out=out,
    )


@numpy_keywords
def fftn(
    input: Tensor,
    s: Dims | None = None,
    dim: Dims | None = None,
    norm: str | None = None,
    *,
    out: Any = None,
) -> Tensor:
    """Like `fft`, along several dimensions with the lengths `s`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("fftn", "input", input)
    result = fourier_ops.fftn(input, s, dim, norm)
    return result if out is None else write_out("fftn", result, out)


@numpy_keywords
def fftshift(input: Tensor, dim: Dims | None = None) -> Tensor:
    """A spectrum in ascending order of frequency, with zero in the middle."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("fftshift", "input", input)
    return frequencies_ops.fftshift(input, dim)


@numpy_keywords
def hfft(
    input: Tensor,
    n: builtins.int | None = None,
    dim: builtins.int = -1,
    norm: str | None = None,
    *,
    out: Any = None,
) -> Tensor:
    """The real spectrum of a signal that mirrors its conjugate, from the signal's first half."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("hfft", "input", input)
    return fourier_ops.hfft(input, n, dim, norm, out=out)


@numpy_keywords
def hfft2(
    input: Tensor,
    s: Dims | None = None,
    dim: Dims = (-2, -1),
    norm: str | None = None,
    *,
    out: Any = None,
) -> Tensor:
    """Like `hfftn`, for the last two dimensions unless others are given."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("hfft2", "input", input)
    return fourier_ops.hfft2(input, s, dim, norm, out=out)


@numpy_keywords
def hfftn(
    input: Tensor,
    s: Dims | None = None,
    dim: Dims | None = None,
    norm: str | None = None,
    *,
    out: Any = None,
) -> Tensor:
    """Like `hfft`, along several dimensions with the lengths `s`. Only the last is halved."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("hfftn", "input", input)
    return fourier_ops.hfftn(input, s, dim, norm, out=out)


@numpy_keywords
def ifft(
    input: Tensor,
    n: builtins.int | None = None,
    dim: builtins.int = -1,
    norm: str | None = None,
    *,
    out: Any = None,
) -> Tensor:
    """The signal that has this spectrum: the inverse of `fft`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("ifft", "input", input)
    result = fourier_ops.ifft(input, n, dim, norm)
    return result if out is None else write_out("ifft", result, out)


@numpy_keywords
def ifft2(
    input: Tensor,
    s: Dims | None = None,
    dim: Dims = (-2, -1),
    norm: str | None = None,
    *,
    out: Any = None,
) -> Tensor:
    """Like `ifftn`, for the last two dimensions unless others are given."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("ifft2", "input", input)
    result = fourier_ops.ifft2(input, s, dim, norm)
    return result if out is None else write_out("ifft2", result, out)


@numpy_keywords
def ifftn(
    input: Tensor,
    s: Dims | None = None,
    dim: Dims | None = None,
    norm: str | None = None,
    *,
    out: Any = None,
) -> Tensor:
    """Like `ifft`, along several dimensions with the lengths `s`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("ifftn", "input", input)
    result = fourier_ops.ifftn(input, s, dim, norm)
    return result if out is None else write_out("ifftn", result, out)


@numpy_keywords
def ifftshift(input: Tensor, dim: Dims | None = None) -> Tensor:
    """The inverse of `fftshift`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("ifftshift", "input", input)
    return frequencies_ops.ifftshift(input, dim)


@numpy_keywords
def ihfft(
    input: Tensor,
    n: builtins.int | None = None,
    dim: builtins.int = -1,
    norm: str | None = None,
    *,
    out: Any = None,
) -> Tensor:
    """The inverse of `hfft`: the first half of the signal that has this real spectrum."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("ihfft", "input", input)
    result = fourier_ops.ihfft(input, n, dim, norm)
    return result if out is None else write_out("ihfft", result, out)


@numpy_keywords
def ihfft2(
    input: Tensor,
    s: Dims | None = None,
    dim: Dims = (-2, -1),
    norm: str | None = None,
    *,
    out: Any = None,
) -> Tensor:
    """Like `ihfftn`, for the last two dimensions unless others are given."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("ihfft2", "input", input)
    result = fourier_ops.ihfft2(input, s, dim, norm)
    return result if out is None else write_out("ihfft2", result, out)


@numpy_keywords
def ihfftn(
    input: Tensor,
    s: Dims | None = None,
    dim: Dims | None = None,
    norm: str | None = None,
    *,
    out: Any = None,
) -> Tensor:
    """Like `ihfft`, along several dimensions with the lengths `s`. Only the last is halved."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("ihfftn", "input", input)
    result = fourier_ops.ihfftn(input, s, dim, norm)
    return result if out is None else write_out("ihfftn", result, out)


@numpy_keywords
def irfft(
    input: Tensor,
    n: builtins.int | None = None,
    dim: builtins.int = -1,
    norm: str | None = None,
    *,
    out: Any = None,
) -> Tensor:
    """The inverse of `rfft`. The signal's length `n` is taken to be even unless it is given."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("irfft", "input", input)
    return fourier_ops.irfft(input, n, dim, norm, out=out)


@numpy_keywords
def irfft2(
    input: Tensor,
    s: Dims | None = None,
    dim: Dims = (-2, -1),
    norm: str | None = None,
    *,
    out: Any = None,
) -> Tensor:
    """Like `irfftn`, for the last two dimensions unless others are given."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("irfft2", "input", input)
    return fourier_ops.irfft2(input, s, dim, norm, out=out)


@numpy_keywords
def irfftn(
    input: Tensor,
    s: Dims | None = None,
    dim: Dims | None = None,
    norm: str | None = None,
    *,
    out: Any = None,
) -> Tensor:
    """Like `irfft`, along several dimensions with the lengths `s`. Only the last is halved."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("irfftn", "input", input)
    return fourier_ops.irfftn(input, s, dim, norm, out=out)


@numpy_keywords
def rfft(
    input: Tensor,
    n: builtins.int | None = None,
    dim: builtins.int = -1,
    norm: str | None = None,
    *,
    out: Any = None,
) -> Tensor:
    """The first `n // 2 + 1` entries of a real signal's spectrum, which decide the others."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("rfft", "input", input)
    result = fourier_ops.rfft(input, n, dim, norm)
    return result if out is None else write_out("rfft", result, out)


@numpy_keywords
def rfft2(
    input: Tensor,
    s: Dims | None = None,
    dim: Dims = (-2, -1),
    norm: str | None = None,
    *,
    out: Any = None,
) -> Tensor:
    """Like `rfftn`, for the last two dimensions unless others are given."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("rfft2", "input", input)
    result = fourier_ops.rfft2(input, s, dim, norm)
    return result if out is None else write_out("rfft2", result, out)


def rfftfreq(
    n: builtins.int,
    d: builtins.float = 1.0,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool | None = None,
    requires_grad: builtins.bool = False,
    out: Any = None,
) -> Tensor:
    """The frequencies of `rfft`'s results, for `n` samples `d` apart."""
    return frequencies_ops.rfftfreq(
        n,
        d,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        out=out,
    )


@numpy_keywords
def rfftn(
    input: Tensor,
    s: Dims | None = None,
    dim: Dims | None = None,
    norm: str | None = None,
    *,
    out: Any = None,
) -> Tensor:
    """Like `rfft`, along several dimensions with the lengths `s`. Only the last is halved."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("rfftn", "input", input)
    result = fourier_ops.rfftn(input, s, dim, norm)
    return result if out is None else write_out("rfftn", result, out)
