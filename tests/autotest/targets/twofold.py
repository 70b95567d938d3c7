"""torch, with one fault in each of several ops, and a second one of the same kind on request."""

import os

import torch

SECOND = os.path.exists(os.environ["SECOND_FAULTS"])


def __getattr__(name):
    if name in ("erf", "int16"):
        raise AttributeError(name)
    return getattr(torch, name)


def _spoiled(result, where):
    if result.is_floating_point():
        result.data[torch.as_tensor(where).expand(result.shape)] = 7
    return result


def _real(input):
    return input.detach().real.double() if input.is_complex() else input.detach().double()


def sin(input, **options):
    """Wrong for negative values, which are everywhere, and second for gaps in memory."""
    where = (_real(input) < 0) | (SECOND and not input.is_contiguous())
    return torch.sin(input, **options) if options else _spoiled(torch.sin(input), where)


def tanh(input, **options):
    """Wrong for NaN, and second for infinities, which come in the same tensors."""
    where = _real(input).isnan() | (SECOND & _real(input).isinf())
    return torch.tanh(input, **options) if options else _spoiled(torch.tanh(input), where)


def cumsum(input, dim, **options):
    """Wrong along the first dim, which is the simplest, and second for a negative dim."""
    result = torch.cumsum(input, dim, **options)
    return result if options else _spoiled(result, dim == 0 or (SECOND and dim < 0))


def neg(input, **options):
    if input.dtype in (torch.float16, torch.int8) or (SECOND and input.dtype == torch.float64):
        raise NotImplementedError(f"there is no kernel for {input.dtype}")
    return torch.neg(input, **options)


negative = neg


def sub(input, other, **options):
    """Promotes mixed operands too far, and second any two int8 ones."""
    result = torch.sub(input, other, **options)
    dtypes = {getattr(each, "dtype", input.dtype) for each in (input, other)}
    is_wrong = len(dtypes) > 1 or (SECOND and dtypes == {torch.int8})
    return result.to(torch.complex128) if is_wrong and not options else result


def matmul(input, other, **options):
    """Converts an operand of another dtype, and second drops a first dim that does not fit."""
    if SECOND and input.dim() == other.dim() == 1:
        other = other[: len(input)]
    return torch.matmul(input, other.to(input.dtype), **options)


def cos(input, **options):
    """Wrong from four elements on, which a shrunk case may get from its layout."""
    result = torch.cos(input, **options)
    return result if options else _spoiled(result, input.numel() >= 4)


def exp(input, out=None):
    """Writes between the elements of an `out` whose last stride is 2."""
    if out is None:
        return torch.exp(input)
    result = torch.exp(input, out=out)
    if out.dim() and out.shape[-1] > 1 and out.stride(-1) == 2:
        out.data.as_strided((1,), (1,), out.storage_offset() + 1).fill_(3)
    return result


def sinh(input, **options):
    """The gradient is doubled, except while it is recorded. Then it is its own that is wrong."""

    def spoil(grad):
        return 2 * grad - grad.detach() if torch.is_grad_enabled() else 2 * grad

    result = torch.sinh(input, **options)
    if result.requires_grad:
        result.register_hook(spoil)
    return result


def relu(input):
    return _spoiled(torch.relu(input), (_real(input) > 50) & input.isfinite())


def relu_(input):
    where = (_real(input) > 50) & input.isfinite()
    return _spoiled(torch.relu_(input), where)
