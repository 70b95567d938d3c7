"""The input pipeline of Swin Transformer's ImageNet training, as plain torch code.

Every random decision follows from the sample's number, so that all libraries get the same Pillow
work and must give the same batches. Only the noise that fills an erased box is the library's own.
"""

import math
import random
from collections.abc import Callable

import numpy as np
import torch
from PIL import Image, ImageEnhance, ImageOps
from torch.utils.data import DataLoader, Dataset

SIZE = 224
MEAN = (0.485, 0.456, 0.406)
STD = (0.229, 0.224, 0.225)

_BICUBIC = Image.Resampling.BICUBIC
_FILL = tuple(round(255 * mean) for mean in MEAN)
_ATTEMPTS = 10

Box = tuple[int, int, int, int]  # left, top, right, bottom
Change = Callable[[Image.Image, float], Image.Image]

Image.init()  # or each new worker would import the decoders


def _random_box(
    rng: random.Random, size: tuple[int, int], shares: tuple[float, float], skew: float
) -> Box | None:
    """A box with some share of the area, and with sides in a ratio of at most `skew`."""
    for _ in range(_ATTEMPTS):
        area = size[0] * size[1] * rng.uniform(*shares)
        ratio = skew ** rng.uniform(-1, 1)
        width, height = round(math.sqrt(area * ratio)), round(math.sqrt(area / ratio))
        if 0 < width <= size[0] and 0 < height <= size[1]:
            left, top = rng.randint(0, size[0] - width), rng.randint(0, size[1] - height)
            return left, top, left + width, top + height
    return None


def _crop_and_flip(image: Image.Image, rng: random.Random) -> Image.Image:
    box = _random_box(rng, image.size, shares=(0.08, 1.0), skew=4 / 3)
    image = image.crop(box).resize((SIZE, SIZE), _BICUBIC)
    return ImageOps.mirror(image) if rng.random() < 0.5 else image


def _warp(image: Image.Image, *matrix: float) -> Image.Image:
    return image.transform(image.size, Image.Transform.AFFINE, matrix, _BICUBIC, fillcolor=_FILL)


def _brighten_shadows(image: Image.Image, level: float) -> Image.Image:
    lift = int(110 * abs(level))
    return image.point([value + lift if value < 128 else value for value in range(256)] * 3)


def _enhancement(kind: type) -> Change:
    return lambda image, level: kind(image).enhance(1 + 0.9 * level)


# Each takes a level from -1 to 1, and does more the further that is from 0.
_CHANGES: list[Change] = [
    lambda image, _: ImageOps.autocontrast(image),
    lambda image, _: ImageOps.equalize(image),
    lambda image, _: ImageOps.invert(image),
    lambda image, level: ImageOps.posterize(image, max(1, 4 - int(4 * abs(level)))),
    lambda image, level: ImageOps.solarize(image, 256 - int(256 * abs(level))),
    _brighten_shadows,
    _enhancement(ImageEnhance.Color),
    _enhancement(ImageEnhance.Contrast),
    _enhancement(ImageEnhance.Brightness),
    _enhancement(ImageEnhance.Sharpness),
    lambda image, level: image.rotate(30 * level, _BICUBIC, fillcolor=_FILL),
    lambda image, level: _warp(image, 1, 0.3 * level, 0, 0, 1, 0),
    lambda image, level: _warp(image, 1, 0, 0, 0.3 * level, 1, 0),
    lambda image, level: _warp(image, 1, 0, 0.45 * level * SIZE, 0, 1, 0),
    lambda image, level: _warp(image, 1, 0, 0, 0, 1, 0.45 * level * SIZE),
]


def _rand_augment(image: Image.Image, rng: random.Random) -> Image.Image:
    """Two changes, each made half of the time, at a magnitude of 9 in 10 give or take 0.5."""
    for change in rng.choices(_CHANGES, k=2):
        if rng.random() < 0.5:
            level = min(rng.gauss(0.9, 0.05), 1.0) * rng.choice((-1, 1))
            image = change(image, level)
    return image


def _to_tensor(image: Image.Image) -> torch.Tensor:
    pixels = torch.from_numpy(np.array(image))
    return pixels.permute(2, 0, 1).contiguous().to(torch.float32).div(255)


def _normalize(tensor: torch.Tensor) -> torch.Tensor:
    mean = torch.as_tensor(MEAN, dtype=tensor.dtype).view(-1, 1, 1)
    std = torch.as_tensor(STD, dtype=tensor.dtype).view(-1, 1, 1)
    return tensor.clone().sub_(mean).div_(std)


def _erase(tensor: torch.Tensor, box: Box) -> None:
    left, top, right, bottom = box
    noise = torch.empty((3, bottom - top, right - left), dtype=tensor.dtype).normal_()
    tensor[:, top:bottom, left:right] = noise


class TrainingImages(Dataset):
    """An epoch of any length, over image files in a random order."""

    def __init__(self, paths: list[str], labels: list[int], length: int, seed: int) -> None:
        self._files = list(zip(paths, labels, strict=True))
        random.Random(seed).shuffle(self._files)
        self._length = length
        self._seed = seed

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int) -> tuple[torch.Tensor, int]:
        path, label = self.file(index)
        with Image.open(path) as stored:
            image = stored.convert("RGB")
        rng = random.Random(f"{self._seed} {index}")
        tensor = _normalize(_to_tensor(_rand_augment(_crop_and_flip(image, rng), rng)))
        if box := self.erased_box(index):
            _erase(tensor, box)
        return tensor, label

    def file(self, index: int) -> tuple[str, int]:
        """A sample's path and label."""
        return self._files[index % len(self._files)]

    def erased_box(self, index: int) -> Box | None:
        """Where a sample is noise. A quarter of them have such a box."""
        rng = random.Random(f"{self._seed} {index} erasing")
        if rng.random() >= 0.25:
            return None
        return _random_box(rng, (SIZE, SIZE), shares=(0.02, 1 / 3), skew=1 / 0.3)


def make_loader(dataset: TrainingImages, batch: int, workers: int) -> DataLoader:
    """Everything else is left at its default. Only a forked worker can see this file's classes."""
    start = "fork" if workers else None
    return DataLoader(dataset, batch, num_workers=workers, multiprocessing_context=start)
