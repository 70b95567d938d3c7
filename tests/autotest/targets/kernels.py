"""Single functions, as a kernel's author writes them."""

import torch


def mish(x):
    return x * torch.tanh(torch.nn.functional.softplus(x))


def leaky(x, slope=0.01):
    return torch.where(x > 0, x, x * 0.01)


class Square(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        ctx.save_for_backward(x)
        return x * x

    @staticmethod
    def backward(ctx, upstream):
        return upstream * ctx.saved_tensors[0]


class Sine(torch.autograd.Function):
    """Its gradient is right, but has no history."""

    @staticmethod
    def forward(ctx, input):
        ctx.save_for_backward(input)
        return input.sin()

    @staticmethod
    def backward(ctx, upstream):
        return (upstream * ctx.saved_tensors[0].cos()).detach()
