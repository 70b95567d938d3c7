"""The built-in models of `flowcheck model`, each written as a user would write one."""

from typing import Any

import torch
from resnet50 import ResNet50  # type: ignore[import-not-found]
from torch import nn

Parts = tuple[Any, ...]


def mlp() -> Parts:
    model = nn.Sequential(
        nn.Linear(20, 64),
        nn.ReLU(),
        nn.Dropout(0.1),
        nn.Linear(64, 48),
        nn.Tanh(),
        nn.Linear(48, 32),
        nn.Sigmoid(),
        nn.Linear(32, 10),
    )
    return _classifier(model, (16, 20), classes=10)


def convnet() -> Parts:
    model = nn.Sequential(
        nn.Conv2d(3, 16, 3, padding=1, bias=False),
        nn.BatchNorm2d(16),
        nn.ReLU(inplace=True),
        nn.MaxPool2d(2),
        nn.Conv2d(16, 32, 3, stride=2),
        nn.ReLU(),
        nn.AdaptiveAvgPool2d(1),
        nn.Flatten(),
        nn.Linear(32, 10),
    )
    return _classifier(model, (8, 3, 28, 28), classes=10)


def resnet50() -> Parts:
    # Every activation is kept three times over, so the images are half the usual width.
    return _classifier(ResNet50(), (2, 3, 112, 112), classes=1000)


def _classifier(model: nn.Module, shape: tuple[int, ...], classes: int) -> Parts:
    labels = torch.randint(0, classes, shape[:1])
    return model, torch.randn(*shape), nn.CrossEntropyLoss(), labels
