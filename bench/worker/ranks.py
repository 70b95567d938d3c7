"""Training on several ranks, and the float64 run in one process that says what it should give."""

import os
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from autotest.worker.adapter import Adapter, MissingName
from bench.worker.recipe import Recipe
from bench.worker.task import Unsupported
from bench.worker.training import Arrays, Training

_WRAPPER = "nn.parallel.DistributedDataParallel"


@dataclass(frozen=True)
class Place:
    """A process's place among the ranks."""

    rank: int
    shares_gpu: bool


def join(adapter: Adapter, under_mpiexec: bool) -> Place | None:
    """Find the other ranks. There is no place if the library's ranks must be started by mpiexec."""
    _required(adapter, _WRAPPER)
    rank, world_size = int(os.environ["RANK"]), int(os.environ["WORLD_SIZE"])
    # A device with an index, such as `cuda:1`, is the one GPU that the user allows.
    gpus = adapter.resolve("cuda.device_count")() if adapter.device == "cuda" else 1
    if gpus > 1:
        adapter.resolve("cuda.set_device")(rank % gpus)
    place = Place(rank, shares_gpu=adapter.device.startswith("cuda") and gpus < world_size)
    joined_on_import = _optional(adapter, "env.get_world_size")  # as in OneFlow
    if joined_on_import and joined_on_import() == world_size:
        return place
    init_process_group = _required(adapter, "distributed.init_process_group")
    try:
        init_process_group("nccl" if gpus >= world_size else "gloo")
    except Exception:
        has_mpi = _optional(adapter, "distributed.is_mpi_available")
        if under_mpiexec or not (has_mpi and has_mpi()):
            raise
        return None
    return place


def _required(adapter: Adapter, path: str) -> Any:
    if (found := _optional(adapter, path)) is None:
        raise Unsupported(f"has no {path}")
    return found


def _optional(adapter: Adapter, path: str) -> Any:
    try:
        return adapter.resolve(path)
    except MissingName:
        return None


class RankTraining(Training):
    """One rank's step, through the library's own DistributedDataParallel."""

    def __init__(self, adapter: Adapter, recipe: Recipe, place: Place) -> None:
        super().__init__(adapter, recipe, exact=False)
        self._place = place
        self._recipe = replace(recipe, model=adapter.resolve(_WRAPPER)(self._model))

    def shares_gpu(self) -> bool:
        return self._place.shares_gpu

    def checksums(self) -> dict[str, int]:
        """One for each parameter, to compare with the other ranks'."""
        return {
            name: zlib.crc32(np.ascontiguousarray(self._read(value)).data)
            for name, value in self._model.named_parameters()
        }

    def observe(self, check_staleness: bool) -> dict[str, Arrays]:
        # Every rank takes part in the collectives, and one copy of the tensors is enough.
        observation = super().observe(check_staleness)
        return {} if self._place.rank else observation


class AveragedTraining(Training):
    """What rank 0 should see: its own output and buffers, and the mean of all ranks' gradients."""

    def __init__(self, adapter: Adapter, recipes: Sequence[Recipe]) -> None:
        super().__init__(adapter, recipes[0], exact=True)
        self._recipes = recipes

    def _step(self) -> None:
        self._optimizer.zero_grad()
        buffers = self._read_all(self._model.named_buffers())
        for recipe in reversed(self._recipes):
            for name, buffer in self._model.named_buffers():
                buffer.copy_(self._tensor(buffers[name]))
            output = recipe.run(recipe.inputs)
            loss = recipe.loss(output, *recipe.labels)
            (loss / len(self._recipes)).backward()
        self._optimizer.step()
        self._results = {"output": output, "loss": loss}
