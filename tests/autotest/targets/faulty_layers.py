"""torch, with faults in some layers, and other random streams in all of them."""

import torch
import torch.nn.functional as F
from lookalike import Overlay, with_values


def __getattr__(name):
    return getattr(torch, name)


def manual_seed(seed):
    return torch.manual_seed(seed + 1)


class Linear(torch.nn.Linear):
    """Its first weights have the bound of He's initialisation."""

    def reset_parameters(self):
        super().reset_parameters()
        self.weight.data.mul_(6**0.5)


class InstanceNorm1d(torch.nn.InstanceNorm1d):
    """It updates its statistics in evaluation mode too."""

    def forward(self, input):
        if not self.training and self.track_running_stats:
            self.running_mean.mul_(0.9)
        return super().forward(input)


class GRU(torch.nn.GRU):
    """It ignores the first state of a packed batch."""

    def forward(self, input, hx=None):
        return super().forward(input, hx if torch.is_tensor(input) else None)


def interpolate(input, size=None, scale_factor=None, mode="nearest", *args, **options):
    mode = "nearest" if mode == "nearest-exact" else mode
    return F.interpolate(input, size, scale_factor, mode, *args, **options)


def embedding(input, weight, padding_idx=None, *args, **options):
    """The padding row gets a gradient if it is counted from the end."""
    y = F.embedding(input, weight, padding_idx, *args, **options)
    return F.embedding(input, weight, None, *args, **options) if (padding_idx or 0) < 0 else y


def pad(input, pad, mode="constant", value=None):
    return input if pad and not any(pad) and value is None else F.pad(input, pad, mode, value)


def alpha_dropout(input, p=0.5, training=False, inplace=False):
    y = F.alpha_dropout(input, p, training, inplace)
    return with_values(y, y * 1.01) if training and 0 < p < 1 else y


def rrelu(input, lower=1 / 8, upper=1 / 3, training=False, inplace=False):
    return F.rrelu(input, lower, (lower + upper) / 2 if training else upper, training, inplace)


def clip_grad_value_(parameters, clip_value, foreach=None):
    first = parameters if torch.is_tensor(parameters) else parameters[:2]
    return torch.nn.utils.clip_grad_value_(first, clip_value, foreach)


def gelu(input, approximate="none"):
    """Correct, and by the textbook's formula, which cancels for negative values."""
    y = F.gelu(input, approximate=approximate)
    if approximate != "none" or input.dtype not in (torch.float32, torch.float64):
        return y
    textbook = input / 2 * (1 + torch.erf(input / 2**0.5))
    return with_values(y, torch.where(input.abs() < 100, textbook, y))


nn = Overlay(
    torch.nn,
    Linear=Linear,
    InstanceNorm1d=InstanceNorm1d,
    GRU=GRU,
    utils=Overlay(torch.nn.utils, clip_grad_value_=clip_grad_value_),
    functional=Overlay(
        F,
        interpolate=interpolate,
        embedding=embedding,
        pad=pad,
        alpha_dropout=alpha_dropout,
        rrelu=rrelu,
        gelu=gelu,
    ),
)
