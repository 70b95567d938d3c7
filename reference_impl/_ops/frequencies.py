"""Which frequency each entry of a spectrum stands for, and putting them in order."""

from __future__ import annotations

from reference_impl._core import dtypes
from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType
from reference_impl._core.layouts import Layout
from reference_impl._core.shapes import SEQUENCES, Dims, as_int
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FFT, OUT, op
from reference_impl._ops.copying import converted
from reference_impl._ops.creation import arange, blank, finish
from reference_impl._ops.settings import as_real
from reference_impl._ops.slicing import existing_dim


def _frequencies(name: str, n: int, d: float, like: Tensor) -> Tensor:
    if not like.dtype._differentiable:
        raise RuntimeError(f"{name}: expected a floating-point or complex dtype, not {like.dtype}")
    if (n := as_int(name, n)) < 0:
        raise RuntimeError(f"{name}: a signal cannot have the length {n}")
    wide = dtypes.widened(like.dtype.to_real())
    cycles = arange(n if name == "fftfreq" else n // 2 + 1, dtype=wide, device=like.device)
    if name == "fftfreq":
        cycles[(n + 1) // 2 :].sub_(n)
    return converted(cycles.div_(n * as_real(name, d)), like.dtype)


@op(FFT, OUT)
def fftfreq(
    n: int,
    d: float = 1.0,
    *,
    out: Tensor | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """The frequencies of `fft`'s results, for `n` samples `d` apart. Negative ones come last.

    >>> torch.fft.fftfreq(4)
    tensor([ 0.0000,  0.2500, -0.5000, -0.2500])
    """
    like = blank("fftfreq", (), dtype, layout, device, out)
    return finish("fftfreq", _frequencies("fftfreq", n, d, like), requires_grad, out)


@op(FFT, OUT)
def rfftfreq(
    n: int,
    d: float = 1.0,
    *,
    out: Tensor | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """The frequencies of `rfft`'s results, for `n` samples `d` apart."""
    like = blank("rfftfreq", (), dtype, layout, device, out)
    return finish("rfftfreq", _frequencies("rfftfreq", n, d, like), requires_grad, out)


def _rolled_by_half(name: str, input: Tensor, dim: Dims | None, sign: int) -> Tensor:
    chosen = range(input.ndim) if dim is None else dim if isinstance(dim, SEQUENCES) else [dim]
    dims = [existing_dim(name, input, each) for each in chosen]  # type: ignore[arg-type]
    return input.roll([sign * (input.shape[each] // 2) for each in dims], dims)


@op(FFT)
def fftshift(input: Tensor, dim: Dims | None = None) -> Tensor:
    """A spectrum in ascending order of frequency, with zero in the middle."""
    return _rolled_by_half("fftshift", input, dim, 1)


@op(FFT)
def ifftshift(input: Tensor, dim: Dims | None = None) -> Tensor:
    """The inverse of `fftshift`."""
    return _rolled_by_half("ifftshift", input, dim, -1)
