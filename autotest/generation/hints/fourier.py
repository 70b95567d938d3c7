"""Fourier transforms. Their operands are finite, since algorithms spread a NaN differently."""

from typing import Any

from autotest.generation.draw import OMIT, Draw
from autotest.generation.extents import Shape, at_most, unexpanded_layout
from autotest.generation.hint import EXACT, SUMMING, Hint
from autotest.generation.roles import input_in, omitted, one_of, rank
from autotest.generation.values import finite, positive
from autotest.worker.program import Constant, Make

_REAL = ("float32", "float64", "int64", "uint8", "complex64")
_COMPLEX = ("complex64", "complex128", "float32", "float64", "int32")
_EITHER = ("float32", "complex64", "float64", "complex128", "int64")
_LENGTHS = (4, 1, 2, 3, 5, 8, 6, 17)


def _is_planar(draw: Draw) -> bool:
    return draw.form.attribute.endswith("2")


def _transformed_dims(draw: Draw) -> Any:
    if "n" in draw.parameters:
        return draw.dim("dim", rank(draw))
    count = 2 if _is_planar(draw) else draw.integer("transformed dims", 1, rank(draw))
    return draw.dims("dim", rank(draw), count)


def _lengths(draw: Draw) -> Shape:
    dims = draw["dim"]
    count = len(dims) if dims else draw.integer("transformed dims", 1, rank(draw))
    usual = (*_LENGTHS[:3], -1) if draw.is_long or count > 3 else (*_LENGTHS, -1)
    return tuple(draw.pick(f"s{n}", usual) for n in range(count))


def _transforms(dtypes: tuple[str, ...], *names: str) -> dict[str, Hint]:
    hint = SUMMING.but(dtypes=dtypes).where(
        input_shape=lambda draw: draw.shape(2 if _is_planar(draw) else 1, 5),
        input=input_in(finite),
        n=one_of("n", *_LENGTHS),
        s=_lengths,
        dim=_transformed_dims,
        norm=one_of("norm", "backward", "ortho", "forward"),
    )
    return {f"fft.{name}{suffix}": hint for name in names for suffix in ("", "2", "n")}


def _batch(draw: Draw) -> Shape:
    return at_most(33, draw.sizes(1)) if draw.flag("batched") else ()


def _signal_shape(draw: Draw) -> Shape:
    extra = 1000 if draw.is_long else draw.small("extra samples", 0, 20)
    return (*_batch(draw), draw["n_fft"] + extra)


def _window_length(draw: Draw) -> int:
    return draw["n_fft"] - draw.pick("shorter window", (0, 1, 2, 0))


def _window(draw: Draw) -> Make:
    dtype = {"complex64": "float32", "complex128": "float64"}.get(draw.dtype, draw.dtype)
    size = draw.get("win_length", draw["n_fft"])
    return draw.tensor("window", (size,), dtype, lambda values: positive(values) % 2 + 0.5)


def _is_onesided(draw: Draw) -> bool:
    return "complex" not in draw.dtype and draw.flag("onesided")


def _spectrum_shape(draw: Draw) -> Shape:
    n_fft = draw["n_fft"]
    is_half = draw.get("onesided", not draw["return_complex"] and draw.flag("half a spectrum"))
    frames = 100 if draw.is_long else draw.integer("frames", 2, 6)
    return (*_batch(draw), n_fft // 2 + 1 if is_half else n_fft, frames)


def _signal_length(draw: Draw) -> int:
    hop = draw.get("hop_length", draw["n_fft"] // 4)
    return max(hop * (draw["input_shape"][-1] - 1) + draw.pick("length", (0, -1, 1, 9)), 1)


SHORT_TIME = SUMMING.where(
    input=input_in(finite),
    input_layout=unexpanded_layout("input"),  # torch's gradient for an expanded signal is wrong
    n_fft=one_of("n_fft", 4, 8, 5, 7, 16),
    hop_length=one_of("hop_length", 1, 2),
    win_length=_window_length,
    window=_window,
)

HINTS = {
    **_transforms(_EITHER, "fft", "ifft"),
    **_transforms(_REAL, "rfft", "ihfft"),
    **_transforms(_COMPLEX, "irfft", "hfft"),
    "fft.fftshift fft.ifftshift": EXACT.where(input_shape=lambda draw: draw.shape(1)),
    "fft.fftfreq fft.rfftfreq": Hint("rounded", signed_zeros=False).where(
        n=lambda draw: draw.sizes(1)[0],
        d=one_of("d", 1.0, 0.5, 2, 0.1, -3.0),
        dtype=one_of("dtype argument", Constant("float32"), Constant("float64")),
        layout=omitted,
    ),
    "stft": SHORT_TIME.but(dtypes=_EITHER[:4], always=("return_complex",)).where(
        input_shape=_signal_shape,
        hop_length=one_of("hop_length", 1, 2, 3, 9),
        pad_mode=one_of("pad_mode", "reflect", "constant", "replicate", "circular"),
        onesided=_is_onesided,
        return_complex=one_of("return_complex", True, True, False),
        align_to_window=lambda draw: OMIT if draw["center"] else draw.flag("align_to_window"),
    ),
    "istft": SHORT_TIME.but(dtypes=_COMPLEX[:3]).where(
        input_shape=_spectrum_shape,
        # Without centring, a shorter window would leave the first samples uncovered.
        win_length=lambda draw: _window_length(draw) if draw["center"] else draw["n_fft"],
        onesided=lambda draw: not draw["return_complex"] and draw.flag("onesided"),
        length=_signal_length,
    ),
}
