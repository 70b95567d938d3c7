"""MobileNetV3-Small: inverted residual blocks with depthwise convolutions and channel gates."""

from typing import NamedTuple

import torch
from torch import nn


class Stage(NamedTuple):
    kernel: int
    hidden: int
    channels: int
    gated: bool
    activation: type[nn.Module]
    stride: int


STAGES = [
    Stage(3, 16, 16, True, nn.ReLU, 2),
    Stage(3, 72, 24, False, nn.ReLU, 2),
    Stage(3, 88, 24, False, nn.ReLU, 1),
    Stage(5, 96, 40, True, nn.Hardswish, 2),
    Stage(5, 240, 40, True, nn.Hardswish, 1),
    Stage(5, 240, 40, True, nn.Hardswish, 1),
    Stage(5, 120, 48, True, nn.Hardswish, 1),
    Stage(5, 144, 48, True, nn.Hardswish, 1),
    Stage(5, 288, 96, True, nn.Hardswish, 2),
    Stage(5, 576, 96, True, nn.Hardswish, 1),
    Stage(5, 576, 96, True, nn.Hardswish, 1),
]


def conv_bn(
    channels_in: int, channels_out: int, kernel: int = 1, stride: int = 1, groups: int = 1
) -> list[nn.Module]:
    return [
        nn.Conv2d(
            channels_in, channels_out, kernel, stride, kernel // 2, groups=groups, bias=False
        ),
        nn.BatchNorm2d(channels_out, eps=0.001, momentum=0.01),
    ]


class SqueezeExcite(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        squeezed = (channels // 4 + 7) // 8 * 8
        self.gate = nn.Sequential(
            nn.AdaptiveAvgPool2d(1),
            nn.Conv2d(channels, squeezed, 1),
            nn.ReLU(inplace=True),
            nn.Conv2d(squeezed, channels, 1),
            nn.Hardsigmoid(),
        )

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return x * self.gate(x)


class InvertedResidual(nn.Module):
    def __init__(self, channels_in: int, stage: Stage) -> None:
        super().__init__()
        hidden, layers = stage.hidden, []
        if hidden != channels_in:
            layers += [*conv_bn(channels_in, hidden), stage.activation(inplace=True)]
        layers += conv_bn(hidden, hidden, stage.kernel, stage.stride, groups=hidden)
        layers.append(stage.activation(inplace=True))
        if stage.gated:
            layers.append(SqueezeExcite(hidden))
        self.block = nn.Sequential(*layers, *conv_bn(hidden, stage.channels))
        self.has_shortcut = stage.stride == 1 and channels_in == stage.channels

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        out = self.block(x)
        if self.has_shortcut:
            out += x
        return out


class MobileNetV3(nn.Module):
    def __init__(self, classes: int = 1000) -> None:
        super().__init__()
        layers, channels = [*conv_bn(3, 16, 3, stride=2), nn.Hardswish(inplace=True)], 16
        for stage in STAGES:
            layers.append(InvertedResidual(channels, stage))
            channels = stage.channels
        self.features = nn.Sequential(*layers, *conv_bn(channels, 576), nn.Hardswish(inplace=True))
        self.classifier = nn.Sequential(
            nn.Linear(576, 1024),
            nn.Hardswish(inplace=True),
            nn.Dropout(0.2, inplace=True),
            nn.Linear(1024, classes),
        )
        for module in self.modules():
            if isinstance(module, nn.Conv2d):
                nn.init.kaiming_normal_(module.weight, mode="fan_out")
            elif isinstance(module, nn.Linear):
                nn.init.normal_(module.weight, std=0.01)
                nn.init.zeros_(module.bias)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return self.classifier(self.features(x).mean([2, 3]))


def build() -> tuple[object, ...]:
    images, labels = torch.randn(4, 3, 96, 96), torch.randint(0, 1000, (4,))
    return MobileNetV3(), images, nn.CrossEntropyLoss(), labels
