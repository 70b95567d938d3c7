"""Passes over an input pipeline, on the library's own DataLoader and tensor ops."""

import functools
import importlib
import time
from typing import Any

import numpy as np

from autotest.worker.adapter import Adapter
from bench.worker.source import run_on
from bench.worker.task import Task, Unsupported


class Loading(Task):
    """An iteration is one batch, and a span is a whole epoch of so many batches.

    Its workers start and end on the clock, so none can fetch ahead while the clock is stopped.
    """

    def __init__(
        self,
        adapter: Adapter,
        source: str,
        paths: list[str],
        labels: list[int],
        batch: int,
        workers: int,
        seed: int,
        pillow: str,
    ) -> None:
        super().__init__(adapter)
        _require_pillow(pillow)
        pipeline = _pipeline_on(adapter.library, source)
        self._dataset = functools.partial(pipeline["TrainingImages"], paths, labels, seed=seed)
        self._loader = functools.partial(pipeline["make_loader"], batch=batch, workers=workers)
        self._batch = batch
        adapter.resolve("manual_seed")(seed)

    def observe(self, batches: int) -> dict[str, Any]:
        """An epoch's batches, and its erased boxes by sample.

        They are read only at the end, so a loader that overwrites a batch gives itself away.
        """
        dataset = self._dataset(batches * self._batch)
        held = list(self._loader(dataset))
        return {
            "batches": {
                str(number): {"images": self._read(images), "labels": self._read(labels)}
                for number, (images, labels) in enumerate(held)
            },
            "boxes": [list(dataset.erased_box(index) or ()) for index in range(len(dataset))],
        }

    def peak_memory(self) -> None:
        """Unknown, since most of it is the workers'."""

    def host_copies(self) -> None:
        """The pipeline never leaves the host."""

    def _seconds(self, iterations: int) -> float:
        dataset = self._dataset(iterations * self._batch)
        loader, delivered = self._loader(dataset), []
        started = time.perf_counter()
        for images, labels in loader:
            self._read(images[-1, -1, -1])  # a lazy library computes nothing until it is read
            delivered += self._read(labels).tolist()
        seconds = time.perf_counter() - started
        if delivered != [dataset.file(index)[1] for index in range(len(dataset))]:
            raise RuntimeError("the DataLoader lost, repeated or reordered samples")
        return seconds

    def _read(self, tensor: Any) -> np.ndarray:
        if not self._adapter.is_tensor(tensor):
            kind = f"{type(tensor).__module__}.{type(tensor).__name__}"
            raise TypeError(f"the DataLoader gave a {kind}, which is not its library's Tensor")
        return super()._read(tensor)


def _require_pillow(version: str) -> None:
    """Most of the time is Pillow's, so another version would pass for a faster or slower loader."""
    try:
        found = importlib.import_module("PIL").__version__
    except ImportError:
        found = None
    if found != version:
        raise Unsupported(f"needs PyTorch's Pillow in its Python: pip install pillow=={version}")


def _pipeline_on(library: Any, source: str) -> dict[str, Any]:
    try:
        pipeline = run_on(library, source)
    except ImportError:
        raise Unsupported("has no utils.data with a DataLoader and a Dataset") from None
    # The class itself says whose it is, whichever way it was imported.
    owner = pipeline["DataLoader"].__module__.partition(".")[0]
    if owner == "torch" and library.__name__ != "torch":
        raise Unsupported("has no DataLoader of its own, and PyTorch's is not timed against itself")
    return pipeline
