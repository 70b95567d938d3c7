"""The short-time Fourier transform and its inverse."""

from __future__ import annotations

import warnings

from reference_impl._core.shapes import as_int
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, METHOD, op
from reference_impl._ops.aliasing import view_as_real
from reference_impl._ops.creation import arange
from reference_impl._ops.fourier import fft, ifft, irfft, rfft
from reference_impl._ops.padding import constant_pad_nd, pad

_LEAST_COVER = 1e-11


def _hop_and_width(
    name: str, n_fft: int, hop_length: int | None, win_length: int | None
) -> tuple[int, int]:
    hop = as_int(name, n_fft) // 4 if hop_length is None else as_int(name, hop_length)
    width = as_int(name, n_fft if win_length is None else win_length)
    if hop <= 0 or not 0 < width <= n_fft:
        raise RuntimeError(f"{name}: hop_length={hop} or win_length={width} does not suit {n_fft=}")
    return hop, width


def _centred(signal: Tensor, extra: int) -> Tensor:
    return constant_pad_nd(signal, (extra // 2, extra - extra // 2))


def _frame_weights(
    name: str, input: Tensor, window: Tensor | None, width: int, n_fft: int
) -> Tensor:
    """The window, in the middle of a frame."""
    if window is None:
        warnings.warn(f"{name}: without a window, frames end abruptly and leak", stacklevel=4)
        window = input.new_ones(width, dtype=input.dtype.to_real())
    if window.shape != (width,):
        raise RuntimeError(f"{name}: a window of shape {list(window.shape)} is not {width} long")
    return _centred(window, n_fft - width) if width < n_fft else window


@op(FUNCTION, METHOD)
def stft(
    input: Tensor,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Tensor | None = None,
    center: bool = True,
    pad_mode: str = "reflect",
    normalized: bool = False,
    onesided: bool | None = None,
    return_complex: bool | None = None,
    align_to_window: bool | None = None,
) -> Tensor:
    """The spectra of windowed frames, `hop_length` apart, as ([batch,] frequency, frame).

    With `center`, the signal is padded so that the first frame's middle is its first sample.
    """
    if input.ndim not in (1, 2) or not input.dtype._differentiable or not input.numel():
        raise RuntimeError(f"stft: a tensor of {input._describe()} is no signal or batch of them")
    if center and align_to_window is not None:
        raise RuntimeError("stft: align_to_window needs center=False")
    hop, width = _hop_and_width("stft", n_fft, hop_length, win_length)
    weights = _frame_weights("stft", input, window, width, n_fft)
    is_complex = input.dtype.is_complex or weights.dtype.is_complex
    if return_complex is None and not is_complex:
        raise RuntimeError("stft: a real signal needs return_complex to be given")
    if onesided and is_complex:
        raise RuntimeError("stft: half a spectrum does not describe a complex signal")
    if center:
        input = pad(input.unsqueeze(-2), (n_fft // 2, n_fft // 2), pad_mode).squeeze(-2)
    if input.shape[-1] < n_fft:
        raise RuntimeError(f"stft: {input.shape[-1]} samples do not fill a frame of {n_fft}")
    signal = _centred(input, n_fft - width) if align_to_window else input
    transform = fft if is_complex or onesided is False else rfft
    frames = signal.unfold(-1, n_fft, hop) * weights
    spectra = transform(frames, norm="ortho" if normalized else None).mT
    if return_complex is False:
        warnings.warn("stft: return_complex=False is deprecated", stacklevel=3)
        return view_as_real(spectra)
    return spectra


def _overlapped(frames: Tensor, hop: int) -> Tensor:
    """The sum of frames, each shifted by `hop` against the one before."""
    *batch, count, n_fft = frames.shape
    starts, offsets = (arange(size, device=frames.device) for size in (count, n_fft))
    places = (starts.unsqueeze(1) * hop + offsets).view(-1).expand(*batch, -1)
    silence = frames.new_zeros(*batch, n_fft + hop * (count - 1))
    return silence.scatter_add(-1, places, frames.flatten(-2))


def _frames(
    input: Tensor, n_fft: int, onesided: bool | None, norm: str, is_complex: bool
) -> Tensor:
    if input.ndim not in (2, 3) or not input.dtype.is_complex or not input.numel():
        raise RuntimeError(f"istft: a tensor of {input._describe()} holds no complex spectra")
    frequencies = input.shape[-2]
    is_half = frequencies != n_fft if onesided is None else onesided
    if frequencies != (n_fft // 2 + 1 if is_half else n_fft):
        raise RuntimeError(f"istft: {frequencies} frequencies do not suit {n_fft=} and {onesided=}")
    if is_half and is_complex:
        raise RuntimeError("istft: half a spectrum does not describe a complex signal")
    return (ifft if is_complex else irfft)(input.mT, n_fft, norm=norm)


@op(FUNCTION, METHOD)
def istft(
    input: Tensor,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Tensor | None = None,
    center: bool = True,
    normalized: bool = False,
    onesided: bool | None = None,
    length: int | None = None,
    return_complex: bool = False,
) -> Tensor:
    """The signal whose `stft` comes closest to these spectra, cut or filled up to `length`.

    >>> x, window = torch.arange(8.0), torch.hann_window(4)
    >>> spectra = x.stft(4, window=window, return_complex=True)
    >>> spectra.istft(4, window=window).allclose(x, atol=1e-5)
    True
    """
    hop, width = _hop_and_width("istft", n_fft, hop_length, win_length)
    frames = _frames(input, n_fft, onesided, "ortho" if normalized else "backward", return_complex)
    weights = _frame_weights("istft", input, window, width, n_fft)
    if weights.dtype.is_complex and not return_complex:
        raise RuntimeError("istft: a complex window needs return_complex=True")
    signal = _overlapped(frames * weights, hop)
    cover = _overlapped((weights * weights).expand(frames.shape[-2:]), hop)
    margin = n_fft // 2 if center else 0
    kept = slice(margin, len(cover) - margin if length is None else margin + length)
    if hop > width or cover[kept].abs().min() < _LEAST_COVER:
        raise RuntimeError(f"istft: windows that lie {hop} apart leave some samples uncovered")
    signal = signal[..., kept] / cover[kept]
    if length is None or length == signal.shape[-1]:
        return signal
    warnings.warn(f"istft: the signal is shorter than {length}, and gets zeros", stacklevel=3)
    return constant_pad_nd(signal, (0, length - signal.shape[-1]))
