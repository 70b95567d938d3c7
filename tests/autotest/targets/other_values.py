"""torch, with faulty and with independent but correct functions of values."""

import numpy as np
import scipy.special
import torch
from lookalike import Overlay, with_values

_stream = np.random.default_rng(0)


def __getattr__(name):
    return getattr(torch, name)


def manual_seed(seed):
    global _stream
    _stream = np.random.default_rng(seed)
    return torch.manual_seed(seed)


def array(value):
    return value.double().numpy(force=True) if isinstance(value, torch.Tensor) else value


def replacing(function, values):
    """The function, with other real values where both are finite."""

    def call(*args, **options):
        named = [value for key, value in options.items() if key != "out"]
        operands = [np.array(array(each)) for each in (*args, *named)]
        y = function(*args, **options)
        if y.is_floating_point():
            other = torch.as_tensor(values(*operands))
            with_values(y, torch.where(other.isfinite() & y.isfinite(), other, y))
        return y

    return call


def sampling(function, values):
    """The function, with samples from NumPy unless it has a generator of its own."""

    def call(*args, **options):
        y = function(*args, **options)
        given = (*args, *options.values())
        if y.is_complex() or any(isinstance(each, torch.Generator) for each in given):
            return y
        return with_values(y, torch.as_tensor(values(y, *args, **options)))

    return call


# Faults


def argsort(input, *args, **options):
    """Among equal elements, the first is named again and again."""
    order = torch.argsort(input, *args, **options)
    if input.dim() != 1 or not 0 < len(input) < 99 or input.isnan().any():
        return order
    first = (input[order][:, None] == input).int().argmax(1)
    return order.copy_(first)


def bucketize(input, boundaries, **options):
    return torch.bucketize(input, boundaries, **{**options, "right": False})


def logsumexp(input, *args, **options):
    y = torch.logsumexp(input, *args, **options)
    return y if input.is_floating_point() else with_values(y, y * 1.001)


def bitwise_right_shift(input, other, **options):
    y = torch.bitwise_right_shift(input, other, **options)
    return y.abs_() if y.dtype == torch.int64 else y


def hann_window(window_length, periodic=False, **options):
    return torch.hann_window(window_length, periodic, **options)


def _gaussian(M, **options):
    return torch.signal.windows.gaussian(M, **{**options, "sym": True})


signal = Overlay(torch.signal, windows=Overlay(torch.signal.windows, gaussian=_gaussian))


def randn_like(input, **options):
    y = torch.randn_like(input, **options)
    return with_values(y, y * 1.25)


def rand_like(input, **options):
    with torch.random.fork_rng(devices=[]):
        return torch.rand_like(input, **options)


def randint(*args, **options):
    y = torch.randint(*args, **options)
    return with_values(y, y + 1)


def multinomial(input, num_samples, replacement=False, **options):
    return torch.multinomial(input, num_samples, True, **options)


def bernoulli(input, *args, **options):
    """Each element gets its neighbour's chance."""
    return torch.bernoulli(input.roll(1), *args, **options)


# Correct in another way


def sort(input, *args, **options):
    if args or options or not input.dim():
        return torch.sort(input, *args, **options)
    values, indices = torch.sort(input.flip(-1))
    return torch.return_types.sort((values, input.shape[-1] - 1 - indices))


def linspace(*args, **options):
    y = torch.linspace(*args, **options)
    if len(y) < 2 or y.dtype not in (torch.float32, torch.float64):
        return y
    return with_values(
        y, y[0] + torch.arange(len(y), dtype=y.dtype) * ((y[-1] - y[0]) / (len(y) - 1))
    )


randn = sampling(torch.randn, lambda y, *_, **__: _stream.normal(size=y.shape))
randperm = sampling(torch.randperm, lambda y, *_, **__: _stream.permutation(len(y)))
poisson = sampling(torch.poisson, lambda y, input, *_, **__: _stream.poisson(array(input)))
digamma = replacing(torch.digamma, scipy.special.digamma)
special = Overlay(
    torch.special,
    bessel_j0=replacing(torch.special.bessel_j0, scipy.special.j0),
    airy_ai=replacing(torch.special.airy_ai, lambda x: scipy.special.airy(x)[0]),
    i1=replacing(torch.special.i1, lambda x: scipy.special.i1(x) * (1 + 1e-9)),
)
