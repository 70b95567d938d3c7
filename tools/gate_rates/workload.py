"""The short workload on which the gate's error rates are measured: a step takes a few ms."""

from typing import Any

import torch
from torch import nn


def build() -> tuple[Any, ...]:
    model = nn.Sequential(
        nn.Conv2d(3, 16, 3, padding=1, bias=False),
        nn.BatchNorm2d(16),
        nn.ReLU(),
        nn.Conv2d(16, 32, 3, stride=2),
        nn.ReLU(),
        nn.AdaptiveAvgPool2d(1),
        nn.Flatten(),
        nn.Linear(32, 10),
    )
    return model, torch.randn(8, 3, 32, 32), nn.CrossEntropyLoss(), torch.randint(0, 10, (8,))
