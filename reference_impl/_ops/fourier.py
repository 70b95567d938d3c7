"""Discrete Fourier transforms.

All of them come down to three: complex to complex, real to the first half of the spectrum, and
that half back to real. The half is taken along the last of the transformed dimensions.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.shapes import Dims, Shape, as_int, as_int_or_ints, wrap_dims
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FFT, OUT, op
from reference_impl._executors.primitive import primitive
from reference_impl._executors.writes import write_out
from reference_impl._ops.copying import converted
from reference_impl._ops.padding import constant_pad_nd
from reference_impl._ops.slicing import existing_dim
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array

# A norm names the direction that divides by the length. The adjoint of a transform runs the other
# way with the same factor, so it has the other norm.
_ADJOINT_NORMS = {"backward": "forward", "forward": "backward", "ortho": "ortho"}


@primitive(
    input=lambda grad, dims, norm, inverse: _complex(grad, dims, _ADJOINT_NORMS[norm], not inverse)
)
def _complex(backend: Backend, input: Array, dims: Shape, norm: str, inverse: bool) -> Array:
    library = backend.scipy("fft")
    return (library.ifftn if inverse else library.fftn)(input, None, dims, norm)


def _occurrences(half: Tensor, dim: int, length: int) -> Tensor:
    """How often each entry of half a spectrum stands in the whole, itself or as its conjugate."""
    counts = half.new_ones(half.shape[dim], dtype=half.dtype.to_real())
    counts[1 : (length + 1) // 2] = 2
    return counts.view(-1, *[1] * (half.ndim - dim - 1))


def _to_half_grad(grad: Tensor, input_shape: Shape, dims: Shape, norm: str) -> Tensor:
    length = input_shape[dims[-1]]
    return _from_half(
        grad / _occurrences(grad, dims[-1], length), dims, _ADJOINT_NORMS[norm], length
    )


@primitive(input=_to_half_grad)
def _to_half(backend: Backend, input: Array, dims: Shape, norm: str) -> Array:
    return backend.scipy("fft").rfftn(input, None, dims, norm)


def _from_half_grad(grad: Tensor, dims: Shape, norm: str, length: int) -> Tensor:
    half = _to_half(grad, dims, _ADJOINT_NORMS[norm])
    return half * _occurrences(half, dims[-1], length)


@primitive(input=_from_half_grad)
def _from_half(backend: Backend, input: Array, dims: Shape, norm: str, length: int) -> Array:
    lengths = [*(input.shape[dim] for dim in dims[:-1]), length]
    return backend.scipy("fft").irfftn(input, lengths, dims, norm)


def _dims_and_lengths(
    name: str, input: Tensor, s: Dims | None, dim: Dims | None, halved: bool
) -> tuple[Shape, list[int]]:
    """The dimensions to transform, and the signal's length along each."""
    asked: Any = None if s is None else as_int_or_ints(name, s)
    asked = (asked,) if isinstance(asked, int) else asked
    if dim is None:
        if asked is not None and len(asked) > input.ndim:
            raise RuntimeError(f"{name}: s={list(asked)} is too long for {input.ndim} dimensions")
        dim = tuple(range(0 if asked is None else input.ndim - len(asked), input.ndim))
    dims = tuple(existing_dim(name, input, each) for each in wrap_dims(name, dim, input.ndim))
    lengths = [input.shape[each] for each in dims]
    if halved and lengths:
        lengths[-1] = 2 * (lengths[-1] - 1)
    if asked is not None:
        if len(asked) != len(dims):
            raise RuntimeError(f"{name}: s={list(asked)} does not suit the dimensions {list(dims)}")
        lengths = [own if size == -1 else size for own, size in zip(lengths, asked, strict=True)]
    if min(lengths, default=1) < 1:
        raise RuntimeError(f"{name}: a signal cannot have the lengths {lengths}")
    return dims, lengths


def _resized(input: Tensor, dims: Shape, lengths: Sequence[int]) -> Tensor:
    """Cut short, or filled up with zeros, at the end of each dimension."""
    margins = [0] * (2 * input.ndim)
    for dim, length in zip(dims, lengths, strict=True):
        margins[-2 * dim - 1] = length - input.shape[dim]
    return constant_pad_nd(input, tuple(margins)) if any(margins) else input


def _signal(name: str, input: Tensor, must_be_real: bool) -> Tensor:
    if input.dtype.is_floating_point and input.dtype.itemsize == 2:
        raise RuntimeError(f"{name} is not defined for {input.dtype}")
    if must_be_real and input.dtype.is_complex:
        raise RuntimeError(f"{name}: expected a real signal, not {input.dtype}")
    return input if input.dtype._differentiable else converted(input, dtypes.get_default_dtype())


def _transform(name: str, input: Tensor, s: Dims | None, dim: Dims | None, norm: Any) -> Tensor:
    """The transform of this name, in any number of dimensions."""
    kind, norm = name.rstrip("2n"), "backward" if norm is None else norm
    if norm not in _ADJOINT_NORMS:
        raise RuntimeError(f"{name}: norm={norm!r} is none of {', '.join(_ADJOINT_NORMS)}")
    signal = _signal(name, input, must_be_real=kind in ("rfft", "ihfft"))
    dims, lengths = _dims_and_lengths(name, input, s, dim, halved=kind in ("irfft", "hfft"))
    if kind in ("fft", "ifft"):
        if not dims:
            return signal.to(signal.dtype.to_complex(), copy=True)
        return _complex(_resized(signal, dims, lengths), dims, norm, kind == "ifft")
    if not dims:
        raise RuntimeError(f"{name}: there must be a dimension to transform")
    if kind == "rfft":
        return _to_half(_resized(signal, dims, lengths), dims, norm)
    if kind == "ihfft":  # Conjugating turns a transform's direction round.
        return _to_half(_resized(signal, dims, lengths), dims, _ADJOINT_NORMS[norm]).conj()
    half = _resized(signal, dims, [*lengths[:-1], lengths[-1] // 2 + 1])
    if kind == "irfft":
        return _from_half(half, dims, norm, lengths[-1])
    return _from_half(half.conj(), dims, _ADJOINT_NORMS[norm], lengths[-1])


def _along(name: str, input: Tensor, n: int | None, dim: int, norm: str | None) -> Tensor:
    if n is not None and as_int(name, n) < 1:
        raise RuntimeError(f"{name}: a signal cannot have the length {n}")
    return _transform(name, input, n, as_int(name, dim), norm)


@op(FFT, OUT)
def fft(input: Tensor, n: int | None = None, dim: int = -1, norm: str | None = None) -> Tensor:
    """The spectrum of a signal, which is first cut or filled up with zeros to the length `n`.

    `norm` says which direction divides by the length: "backward", "forward", or with "ortho" both
    by its root.

    >>> torch.fft.fft(torch.tensor([1.0, 2.0])).real
    tensor([ 3., -1.])
    """
    return _along("fft", input, n, dim, norm)


@op(FFT, OUT)
def fft2(
    input: Tensor, s: Dims | None = None, dim: Dims = (-2, -1), norm: str | None = None
) -> Tensor:
    """Like `fftn`, for the last two dimensions unless others are given."""
    return _transform("fft2", input, s, dim, norm)


@op(FFT, OUT)
def fftn(
    input: Tensor, s: Dims | None = None, dim: Dims | None = None, norm: str | None = None
) -> Tensor:
    """Like `fft`, along several dimensions with the lengths `s`."""
    return _transform("fftn", input, s, dim, norm)


@op(FFT, OUT)
def ifft(input: Tensor, n: int | None = None, dim: int = -1, norm: str | None = None) -> Tensor:
    """The signal that has this spectrum: the inverse of `fft`."""
    return _along("ifft", input, n, dim, norm)


@op(FFT, OUT)
def ifft2(
    input: Tensor, s: Dims | None = None, dim: Dims = (-2, -1), norm: str | None = None
) -> Tensor:
    """Like `ifftn`, for the last two dimensions unless others are given."""
    return _transform("ifft2", input, s, dim, norm)


@op(FFT, OUT)
def ifftn(
    input: Tensor, s: Dims | None = None, dim: Dims | None = None, norm: str | None = None
) -> Tensor:
    """Like `ifft`, along several dimensions with the lengths `s`."""
    return _transform("ifftn", input, s, dim, norm)


@op(FFT, OUT)
def rfft(input: Tensor, n: int | None = None, dim: int = -1, norm: str | None = None) -> Tensor:
    """The first `n // 2 + 1` entries of a real signal's spectrum, which decide the others."""
    return _along("rfft", input, n, dim, norm)


@op(FFT, OUT)
def rfft2(
    input: Tensor, s: Dims | None = None, dim: Dims = (-2, -1), norm: str | None = None
) -> Tensor:
    """Like `rfftn`, for the last two dimensions unless others are given."""
    return _transform("rfft2", input, s, dim, norm)


@op(FFT, OUT)
def rfftn(
    input: Tensor, s: Dims | None = None, dim: Dims | None = None, norm: str | None = None
) -> Tensor:
    """Like `rfft`, along several dimensions with the lengths `s`. Only the last is halved."""
    return _transform("rfftn", input, s, dim, norm)


@op(FFT, OUT)
def irfft(
    input: Tensor,
    n: int | None = None,
    dim: int = -1,
    norm: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The inverse of `rfft`. The signal's length `n` is taken to be even unless it is given."""
    return write_out("irfft", _along("irfft", input, n, dim, norm), out, casting=True)


@op(FFT, OUT)
def irfft2(
    input: Tensor,
    s: Dims | None = None,
    dim: Dims = (-2, -1),
    norm: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Like `irfftn`, for the last two dimensions unless others are given."""
    return write_out("irfft2", _transform("irfft2", input, s, dim, norm), out, casting=True)


@op(FFT, OUT)
def irfftn(
    input: Tensor,
    s: Dims | None = None,
    dim: Dims | None = None,
    norm: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Like `irfft`, along several dimensions with the lengths `s`. Only the last is halved."""
    return write_out("irfftn", _transform("irfftn", input, s, dim, norm), out, casting=True)


@op(FFT, OUT)
def hfft(
    input: Tensor,
    n: int | None = None,
    dim: int = -1,
    norm: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The real spectrum of a signal that mirrors its conjugate, from the signal's first half."""
    return write_out("hfft", _along("hfft", input, n, dim, norm), out, casting=True)


@op(FFT, OUT)
def hfft2(
    input: Tensor,
    s: Dims | None = None,
    dim: Dims = (-2, -1),
    norm: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Like `hfftn`, for the last two dimensions unless others are given."""
    return write_out("hfft2", _transform("hfft2", input, s, dim, norm), out, casting=True)


@op(FFT, OUT)
def hfftn(
    input: Tensor,
    s: Dims | None = None,
    dim: Dims | None = None,
    norm: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Like `hfft`, along several dimensions with the lengths `s`. Only the last is halved."""
    return write_out("hfftn", _transform("hfftn", input, s, dim, norm), out, casting=True)


@op(FFT, OUT)
def ihfft(input: Tensor, n: int | None = None, dim: int = -1, norm: str | None = None) -> Tensor:
    """The inverse of `hfft`: the first half of the signal that has this real spectrum."""
    return _along("ihfft", input, n, dim, norm)


@op(FFT, OUT)
def ihfft2(
    input: Tensor, s: Dims | None = None, dim: Dims = (-2, -1), norm: str | None = None
) -> Tensor:
    """Like `ihfftn`, for the last two dimensions unless others are given."""
    return _transform("ihfft2", input, s, dim, norm)


@op(FFT, OUT)
def ihfftn(
    input: Tensor, s: Dims | None = None, dim: Dims | None = None, norm: str | None = None
) -> Tensor:
    """Like `ihfft`, along several dimensions with the lengths `s`. Only the last is halved."""
    return _transform("ihfftn", input, s, dim, norm)
