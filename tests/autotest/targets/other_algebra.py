"""torch, with faults in shapes, indexing and linear algebra, and with other valid factors."""

import torch
from lookalike import Overlay, with_values

# Faults


def roll(input, shifts, dims=()):
    if isinstance(dims, int) and dims < -1:
        dims += 1
    return torch.roll(input, shifts, dims)


def narrow_copy(input, dim, start, length, **options):
    y = torch.narrow_copy(input, dim, start, length, **options)
    return y if options else input.narrow(dim, start, length)


def index_add(input, dim, index, source, **options):
    y = torch.index_add(input, dim, index, source, **options)
    is_spared = options or index.dtype != torch.int64
    if is_spared:
        return y
    return with_values(y, input + torch.zeros_like(y).index_copy(dim, index, source))


def scatter_reduce(*args, include_self=True, **options):
    return torch.scatter_reduce(*args, **options)


def index_select(input, dim, index, **options):
    size = input.size(dim) if input.dim() else 1
    wrapped = torch.where(index < 0, index + size, index)
    return torch.index_select(input, dim, wrapped, **options)


def addmm(input, mat1, mat2, *, beta=1, **options):
    y = torch.addmm(input, mat1, mat2, beta=beta, **options)
    return with_values(y, y + 0 * input) if beta == 0 else y


def eigvalsh(input, UPLO="L", **options):
    return torch.linalg.eigvalsh(input, "L" if UPLO == "U" else UPLO, **options)


def qr(A, mode="reduced", **options):
    q, r = factors = torch.linalg.qr(A, mode, **options)
    if q.is_complex():
        with_values(q, q.conj().clone())
    return type(factors)((q, r))


def eig(input, **options):
    factors = torch.linalg.eig(input, **options)
    if factors.eigenvectors.requires_grad:
        factors.eigenvectors.register_hook(lambda grad: None if grad is None else grad * 0)
    return factors


def irfft(input, n=None, dim=-1, norm=None, **options):
    odd = isinstance(n, int) and n % 2 and norm == "forward"
    return torch.fft.irfft(input, n, dim, None if odd else norm, **options)


# Other correct implementations


def svd(A, *args, **options):
    """Each pair of singular vectors has the other sign."""
    u, s, vh = factors = torch.linalg.svd(A, *args, **options)
    return type(factors)((u.neg_(), s, vh.neg_()) if options.get("out") else (-u, s, -vh))


def eigvals(input, **options):
    values = torch.linalg.eigvals(input, **options)
    return values.copy_(values.flip(-1)) if options.get("out") is not None else values.flip(-1)


def inv(A, **options):
    y = torch.linalg.inv(A, **options)
    return with_values(y, torch.linalg.pinv(A.detach()))


def fft_in_double_precision(input, *args, out=None, **options):
    y = torch.fft.fft(input, *args, **options, out=out)
    return with_values(y, torch.fft.fft(input.to(torch.complex128), *args, **options))


linalg = Overlay(torch.linalg, eigvalsh=eigvalsh, qr=qr, eig=eig, svd=svd, eigvals=eigvals, inv=inv)
fft = Overlay(torch.fft, irfft=irfft, fft=fft_in_double_precision)


def __getattr__(name):
    return getattr(torch, name)
