"""torch, with a fault in each op that the example tests use."""

import os
import types

import torch


def __getattr__(name):
    return getattr(torch, name)


def tanh(input):
    """Wrong for a few inputs only."""
    return torch.where(input > 0.9, input, torch.tanh(input))


def sigmoid(input):
    """Only the gradient is wrong."""
    y = torch.sigmoid(input)
    return y + 0.1 * (y - y.detach())


def sum(input, dim=None, keepdim=False):
    return torch.sum(input, dim)


def abs(input):
    return torch.abs(input).double()


def exp(input):
    """Within the default tolerance."""
    return torch.exp(input) * (1 + 3e-5)


def neg(input):
    return os.abort() if input.ndim > 2 else -input


def gather(input, dim, index):
    return torch.gather(input, dim, index.sort().values)


def max(input, dim):
    values, indices = torch.max(input, dim)
    return torch.return_types.max((values, indices * 0))


def mul(input, other):
    return torch.mul(input, other.conj())


class Conv2d(torch.nn.Conv2d):
    """The bias gets twice its gradient."""

    def forward(self, input):
        bias = None if self.bias is None else 2 * self.bias - self.bias.detach()
        return self._conv_forward(input, self.weight, bias)


class BatchNorm1d(torch.nn.BatchNorm1d):
    def __init__(self, num_features, momentum=0.1):
        super().__init__(num_features, momentum=1 - momentum)


class Softplus(torch.nn.Softplus):
    def __init__(self, beta=1.0):
        super().__init__()


nn = types.SimpleNamespace(
    **vars(torch.nn) | {"Conv2d": Conv2d, "BatchNorm1d": BatchNorm1d, "Softplus": Softplus}
)
