"""Networks that no kernel was tuned on, for `flowcheck bench tools/networks.py:NAME`."""

from typing import Any

import torch
from torch import nn
from torch.nn import functional as F


def _classifying(model: nn.Module, shape: tuple[int, ...], classes: int) -> tuple[Any, ...]:
    return model, torch.randn(shape), nn.CrossEntropyLoss(), torch.randint(0, classes, shape[:1])


def _unit(inputs: int, outputs: int, size: int, stride: int = 1, groups: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, size, stride, size // 2, groups=groups, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs))


def _head(channels: int, classes: int) -> list[nn.Module]:
    return [nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(channels, classes)]


def plain() -> tuple[Any, ...]:
    """Pairs of 3x3 convolutions with pooling between them, after a 5x5 stem."""
    layers: list[nn.Module] = [nn.Conv2d(3, 27, 5, 2, 2), nn.ReLU(inplace=True)]
    channels = 27
    for width in (54, 91, 173, 301):
        layers += [_unit(channels, width, 3), nn.ReLU(inplace=True)]
        layers += [_unit(width, width, 3), nn.ReLU(inplace=True), nn.MaxPool2d(2)]
        channels = width
    return _classifying(nn.Sequential(*layers, *_head(channels, 37)), (6, 3, 181, 203), 37)


class _Inverted(nn.Module):
    def __init__(self, inputs: int, outputs: int, size: int, stride: int) -> None:
        super().__init__()
        hidden = inputs * 5
        self.keeps_shape = stride == 1 and inputs == outputs
        self.body = nn.Sequential(
            _unit(inputs, hidden, 1),
            nn.ReLU6(inplace=True),
            _unit(hidden, hidden, size, stride, groups=hidden),
            nn.Hardswish(),
            _unit(hidden, outputs, 1),
        )

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return x + self.body(x) if self.keeps_shape else self.body(x)


def depthwise() -> tuple[Any, ...]:
    """Inverted residual blocks, as in MobileNet."""
    layers: list[nn.Module] = [_unit(3, 19, 3, 2), nn.ReLU6(inplace=True)]
    channels = 19
    for width, size, blocks in ((27, 3, 2), (45, 5, 3), (83, 3, 4), (139, 5, 3)):
        layers.append(_Inverted(channels, width, size, 2))
        layers += [_Inverted(width, width, size, 1) for _ in range(blocks - 1)]
        channels = width
    return _classifying(nn.Sequential(*layers, *_head(channels, 101)), (7, 3, 197, 171), 101)


class _Block(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.norm = nn.LayerNorm(width)
        self.projections = nn.Linear(width, 3 * width)
        self.merge = nn.Linear(width, width)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 1100), nn.GELU(), nn.Linear(1100, width)
        )

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        batch, length, _ = x.shape
        projected = self.projections(self.norm(x)).view(batch, length, 3, self.heads, -1)
        query, key, value = projected.permute(2, 0, 3, 1, 4).unbind(0)
        attended = F.scaled_dot_product_attention(query, key, value)
        x = x + self.merge(attended.transpose(1, 2).reshape(x.shape))
        return x + self.feed_forward(x)


class _VisionTransformer(nn.Module):
    def __init__(self, width: int, patches: int, classes: int) -> None:
        super().__init__()
        self.patches = nn.Conv2d(3, width, 14, 14)
        self.positions = nn.Parameter(torch.randn(patches, width) * 0.02)
        self.blocks = nn.Sequential(*[_Block(width, 7) for _ in range(5)], nn.LayerNorm(width))
        self.head = nn.Linear(width, classes)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        tokens = self.patches(x).flatten(2).transpose(1, 2) + self.positions
        return self.head(self.blocks(tokens).mean(1))


def transformer() -> tuple[Any, ...]:
    """A vision transformer on 11 by 13 patches."""
    return _classifying(_VisionTransformer(280, 11 * 13, 53), (6, 3, 154, 182), 53)
