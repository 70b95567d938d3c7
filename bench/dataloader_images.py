"""The images that the dataloader rows read: the user's, or generated ones like ImageNet's."""

import contextlib
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from autotest.errors import CheckError

MOST_IMAGES = 1024

_SUFFIXES = {".jpg", ".jpeg", ".png", ".bmp", ".webp"}
_VERSION = 1  # of the generated images, so that a change to them gets a folder of its own
_GENERATED = 256
_CLASSES = 16
_SIZES = [(500, 375)] * 4 + [(500, 333)] * 2 + [(375, 500), (333, 500), (400, 300), (640, 480)]
_QUALITY = 92
_GRAINS = (1, 2, 4, 8, 16, 32, 64)  # pixels


@dataclass(frozen=True)
class ImageFolder:
    """Image files, each labelled with the number of the folder that it lies in."""

    paths: tuple[str, ...]
    labels: tuple[int, ...]


def read_folder(folder: Path) -> ImageFolder:
    """At most MOST_IMAGES images, taken evenly from the folder and those below it."""
    if not folder.is_dir():
        raise CheckError(f"{folder} is not a folder of images")
    # Classes are often links to other folders.
    tops = [folder, *(child for child in folder.iterdir() if child.is_symlink() and child.is_dir())]
    found = sorted({path for top in tops for path in top.absolute().rglob("*") if _is_image(path)})
    if not found:
        raise CheckError(f"{folder} holds no images ({', '.join(sorted(_SUFFIXES))})")
    count = min(len(found), MOST_IMAGES)
    chosen = [found[index * len(found) // count] for index in range(count)]
    for path in chosen:
        _require_readable(path)
    classes = sorted({path.parent for path in chosen})
    return ImageFolder(tuple(map(str, chosen)), tuple(classes.index(p.parent) for p in chosen))


def _is_image(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES and not path.name.startswith(".") and path.is_file()


def _require_readable(path: Path) -> None:
    """Decode it now, so that a bad file is never blamed on a library, nor a cold disk."""
    try:
        with Image.open(path) as image:
            image.load()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise CheckError(f"cannot read the image {path}: {error}") from error


def generated_folder() -> ImageFolder:
    """The same images on every run. They are kept in the user's cache, and mended if damaged."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    folder = cache / "flowcheck" / f"images-{_VERSION}"
    with contextlib.suppress(CheckError):
        if len((images := read_folder(folder)).paths) == _GENERATED:
            return images
    try:
        for number in range(_GENERATED):
            _write(number, folder / f"class-{number % _CLASSES:02}" / f"{number:03}.jpg")
    except OSError as error:
        raise CheckError(f"cannot write to {folder} (see XDG_CACHE_HOME): {error}") from error
    return read_folder(folder)


def _write(number: int, path: Path) -> None:
    """Another run that reads the folder meanwhile never sees half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as drafts:
        draft = Path(drafts, "draft")
        _picture(np.random.default_rng(number)).save(draft, "JPEG", quality=_QUALITY)
        draft.replace(path)


def _picture(rng: np.random.Generator) -> Image.Image:
    """Detail at every scale, as in a photograph, with more of it in brightness than in colour."""
    width, height = _SIZES[rng.integers(len(_SIZES))]
    contrast = rng.uniform(8, 20)
    pixels = np.full((height, width, 3), rng.uniform(80, 170, 3), np.float32)
    for grain in _GRAINS:
        shape = height // grain + 1, width // grain + 1
        noise = rng.standard_normal((*shape, 1)) + 0.4 * rng.standard_normal((*shape, 3))
        layer = Image.fromarray((128 + contrast * noise).clip(0, 255).astype(np.uint8))
        pixels += np.asarray(layer.resize((width, height), Image.Resampling.BILINEAR))
        pixels -= 128
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
