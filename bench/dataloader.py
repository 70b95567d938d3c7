"""The dataloader rows: Swin's training input, through each library's DataLoader and tensor ops."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import PIL

from bench import models
from bench.dataloader_images import ImageFolder, generated_folder, read_folder
from bench.jobs import Job
from bench.results import Agreement, Departure, Workload
from bench.runners import Runner

BATCH = 32

_SOURCE = models.FOLDER / "swin_input.py"
_PREFETCH = 2  # batches for each worker: torch's default
_DEPTHS_IN_SPAN = 4
_SHORTEST_SPAN = 24  # batches, so that a lone worker's start and end are a small part of it
_BATCH_SECONDS = 0.2  # for both sides together, on one core
_PIXEL_TOLERANCE = 1e-5  # a few roundings; one step of 255 in a pixel is 0.017
_NOISE_TOLERANCE = 0.2  # over ten standard errors, even for the smallest box


@dataclass(frozen=True)
class LoadingJob(Job):
    """Epochs over some images, with as many workers as the workload says."""

    images: ImageFolder

    warm_ups = 1

    @property
    def cost(self) -> float:
        return _BATCH_SECONDS / min(self._workers, 2)

    @property
    def least_iterations(self) -> int:
        return max(_DEPTHS_IN_SPAN * _PREFETCH * self._workers, _SHORTEST_SPAN)

    @property
    def _workers(self) -> int:
        return self.workload.num_workers or 1

    def prepare(self, target: Runner, baseline: Runner, seed: int) -> None:
        for runner in (target, baseline):
            runner.start(
                "loading.Loading",
                source=str(_SOURCE),
                paths=list(self.images.paths),
                labels=list(self.images.labels),
                batch=self.workload.input_shape[0],
                workers=self.workload.num_workers,
                seed=seed,
                pillow=PIL.__version__,
            )

    def check(
        self, target: Runner, baseline: Runner, exact: Runner, seed: int, steps: int
    ) -> Agreement:
        self.prepare(target, baseline, seed)
        batches = self._workers + _PREFETCH  # every worker has a turn, and the first has two
        answer, truth = (side.call("observe", batches=batches) for side in (target, baseline))
        departure = next(_departures(answer["batches"], truth["batches"], truth["boxes"]), None)
        return Agreement(self.workload, 2 * batches, (departure,) if departure else ())


def _departures(
    answer: dict[str, Any], truth: dict[str, Any], boxes: list[list[int]]
) -> Iterator[Departure]:
    if len(answer) != len(truth):
        yield Departure("epoch", f"has {len(answer)} batches, not {len(truth)}")
    erased = iter(boxes)
    for (number, wanted), given in zip(truth.items(), answer.values(), strict=False):
        for name in wanted:
            if (form := _form(given[name])) != _form(wanted[name]):
                yield Departure(f"batch {number} {name}", f"is {form}, not {_form(wanted[name])}")
                return
        if not np.array_equal(given["labels"], wanted["labels"]):
            yield Departure(f"batch {number} labels", "are not those of torch's batch")
        for position, pair in enumerate(zip(given["images"], wanted["images"], strict=True)):
            if problem := _image_problem(*pair, next(erased)):
                yield Departure(f"batch {number} image {position}", problem)


def _form(array: np.ndarray) -> str:
    return f"{array.dtype} {list(array.shape)}"


def _image_problem(given: np.ndarray, wanted: np.ndarray, box: list[int]) -> str:
    """No two libraries draw the same noise, so an erased box is judged by its statistics."""
    error = np.abs(given - wanted)
    if box:
        left, top, right, bottom = box
        error[:, top:bottom, left:right] = 0
        noise = given[:, top:bottom, left:right]
        mean, spread = noise.mean(), noise.std()
        if not (abs(mean) < _NOISE_TOLERANCE and abs(spread - 1) < _NOISE_TOLERANCE):
            return f"has noise of mean {mean:.2g} and deviation {spread:.2g}, not 0 and 1"
    return "" if error.max() <= _PIXEL_TOLERANCE else f"is off by up to {error.max():.2g}"


def dataloader_jobs(workers: Sequence[int], images: Path | None = None) -> list[LoadingJob]:
    """A row for each number of workers, on the user's folder of images or on generated ones."""
    folder = generated_folder() if images is None else read_folder(images)
    # Times on other images are other rows, which no baseline of generated ones should match.
    labels = () if images is None else ("own images",)
    workloads = (
        Workload(
            "swin dataloader",
            "dataloader",
            "load",
            (BATCH, 3, 224, 224),
            num_workers=count,
            labels=labels,
        )
        for count in workers
    )
    return [LoadingJob(workload, folder) for workload in workloads]
