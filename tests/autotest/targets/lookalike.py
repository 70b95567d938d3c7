"""torch, with a fault in some ops and a different but correct implementation in others."""

import os
import time

import numpy as np
import torch
import torch.nn.functional as F


class Overlay:
    def __init__(self, real, **replaced):
        self.real = real
        vars(self).update(replaced)

    def __getattr__(self, name):
        return getattr(self.real, name)


def __getattr__(name):
    if name == "erf":
        raise AttributeError(name)
    return getattr(torch, name)


def with_values(result, values):
    """The result, with its own gradient and other values."""
    result.data.copy_(values.detach().reshape(result.shape))
    return result


def is_real(x):
    return x.is_floating_point()


# Faults


def expm1(input, **options):
    y = torch.expm1(input.clone(), **options)
    return with_values(y, input.exp() - 1) if is_real(input) and not options else y


def ceil(input, **options):
    y = torch.ceil(input, **options)
    return with_values(y, y + 0.0) if is_real(y) else y


def mean(input, *args, **options):
    if input.dtype != torch.float16 or args or options or not input.numel():
        return torch.mean(input, *args, **options)
    total = np.cumsum(input.detach().numpy().ravel())[-1] if input.numel() > 999 else None
    y = torch.mean(input)
    return y if total is None else with_values(y, torch.tensor(total / input.numel()))


def cos(input, *, out=None):
    if out is None or out.is_contiguous() or not out.numel():
        return torch.cos(input, out=out)
    torch.cos(input, out=out.clone())
    return out


def atan(input, **options):
    y = torch.atan(input, **options)
    if y.requires_grad and is_real(y):
        y.register_hook(lambda grad: grad * (input.detach().square() * 0 + 1))
    return y


def flip(input, dims):
    return input if not dims else torch.flip(input, dims)


def sqrt(input, **options):
    y = torch.sqrt(input, **options)
    if input.dtype == torch.int16:
        input.zero_()
    return y


def unsqueeze(input, dim):
    return torch.unsqueeze(input, max(-input.dim() - 1, min(dim, input.dim())))


def gather(input, dim, index, **options):
    y = torch.gather(input, dim, index, **options)
    return with_values(y, torch.gather(input, dim, index % 2**15)) if not options else y


def sign(input, **options):
    if input.dtype == torch.int8:
        raise NotImplementedError("there is no kernel for int8")
    return torch.sign(input, **options)


def argwhere(input):
    print("noise" * 10_000)
    if input.dim() == 0:
        os._exit(3)
    return torch.argwhere(input)


def diag(input, *args, **options):
    if input.dtype == torch.bool:
        time.sleep(60)
    return torch.diag(input, *args, **options)


def transpose(input, dim0, dim1):
    try:
        return torch.transpose(input, dim0, dim1)
    except IndexError as error:
        raise ValueError("no such dim") from error


def unscaled_dropout(input, p=0.5, training=True, inplace=False):
    y = F.dropout(input, p, training, inplace)
    return y.mul_(1 - p) if training else y


def dropout_of_elements(input, p=0.5, training=True, inplace=False):
    return F.dropout(input, p, training, inplace)


class ForgetfulBatchNorm(torch.nn.BatchNorm1d):
    def forward(self, input):
        if self.num_batches_tracked is not None and self.training:
            self.num_batches_tracked.clamp_(max=0)
        return super().forward(input)


# Correct in another way


def sum(input, *args, **options):
    y = torch.sum(input, *args, **options)
    if args or options or input.dtype not in (torch.float32, torch.float64) or not input.numel():
        return y
    return with_values(y, torch.tensor(np.cumsum(input.detach().numpy().ravel()[::-1])[-1]))


def tanh(input, **options):
    return torch.tanh(input, **options) if options or not is_real(input) else _wide_tanh(input)


def _wide_tanh(input):
    return input.double().tanh().to(input.dtype)


def composed_softmax(input, dim=None, dtype=None):
    y = F.softmax(input, dim, dtype=dtype)
    if dim is None or dtype or not input.numel() or input.element_size() < 4:
        return y
    powers = (input - input.detach().amax(dim, keepdim=True)).exp()
    return powers / powers.sum(dim, keepdim=True)


def max_pool_preferring_last(input, *args, **options):
    """Transposed, which changes the element that wins a tie."""
    y = F.max_pool2d(input, *args, **options)
    if isinstance(y, tuple) or not all(type(n) is int for n in (*args, *options.values())):
        return y
    return F.max_pool2d(input.mT, *args, **options).mT


def dropout_by_comparison(input, p=0.5, training=True, inplace=False):
    if inplace or not (training and 0 < p < 1 and input.dim() in (2, 3) and input.numel()):
        return F.dropout1d(input, p, training, inplace)
    return input * (torch.rand(*input.shape[:-1], 1) >= p) / (1 - p)


nn = Overlay(
    torch.nn,
    BatchNorm1d=ForgetfulBatchNorm,
    functional=Overlay(
        F,
        dropout=unscaled_dropout,
        dropout3d=dropout_of_elements,
        dropout1d=dropout_by_comparison,
        softmax=composed_softmax,
        max_pool2d=max_pool_preferring_last,
    ),
)
