"""A worker's life: import the library, then run each call that the parent sends."""

import importlib
import os
import random
import socket
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np

from autotest.worker.adapter import Adapter
from bench.worker import messages, ranks
from bench.worker.memory import release_unused
from bench.worker.recipe import Recipe, load_recipe
from bench.worker.source import run_on
from bench.worker.task import Task, Unsupported
from bench.worker.tracing import TracedTraining
from bench.worker.training import VARIANTS, RecipeTraining

Load = Callable[[str], ModuleType]


class Server:
    """The calls that a parent may make. Any other name is a call on the current task."""

    task: Task | None = None

    def __init__(self, adapter: Adapter, threads: int, load: Load = importlib.import_module):
        self._load = load
        self._place: ranks.Place | None = None
        self._adapter = adapter
        if hasattr(self._adapter.library, "set_num_threads"):
            self._adapter.library.set_num_threads(threads)

    def version(self) -> str:
        return self._adapter.version()

    def gpu_name(self) -> str:
        device = self._adapter.device
        if not device.startswith("cuda"):
            return ""
        return str(self._adapter.resolve("cuda.get_device_name")(device))

    def allow_tf32(self, in_convolutions: bool) -> None:
        """Set the switches on a GPU. torch's own default is TF32 in convolutions only."""
        if self._adapter.device.startswith("cuda"):
            self._adapter.resolve("backends.cudnn").allow_tf32 = in_convolutions
            self._adapter.resolve("backends.cuda.matmul").allow_tf32 = False

    def join(self, under_mpiexec: bool) -> bool:
        """Become one of several ranks. False means that it takes mpiexec."""
        self._place = ranks.join(self._adapter, under_mpiexec)
        return self._place is not None

    def start(self, task: str, arguments: dict[str, Any]) -> None:
        """Make `task`, which is `FILE.CLASS` in this package, the current one."""
        self._end_task()
        file, _, name = task.partition(".")
        self.task = getattr(self._load(f"bench.worker.{file}"), name)(self._adapter, **arguments)

    def start_training(
        self,
        source: str,
        factory: str,
        inputs: np.ndarray,
        labels: np.ndarray,
        seed: int,
        variant: str,
    ) -> None:
        """Train a classifier. The inputs and labels hold one batch for each rank."""
        self._end_task()
        adapter, place = self._adapter, self._place
        # Ranks start apart, so that it shows if nothing gives them rank 0's weights.
        adapter.resolve("manual_seed")(seed + (place.rank if place else 0))
        model = run_on(adapter.library, source)[factory]()

        def recipe(rank: int) -> Recipe:
            images, classes = (adapter.tensor(a[rank], a.dtype.name) for a in (inputs, labels))
            return Recipe(model, (images,), adapter.resolve("nn.CrossEntropyLoss")(), (classes,))

        if place:
            self.task = ranks.RankTraining(adapter, recipe(place.rank), place)
        elif len(inputs) > 1:
            self.task = ranks.AveragedTraining(adapter, [*map(recipe, range(len(inputs)))])
        else:
            self.task = VARIANTS[variant](adapter, recipe(0), exact=inputs.dtype == np.float64)

    def start_recipe(
        self, source: str, function: str, seed: int, exact: bool, traced: bool
    ) -> None:
        self._end_task()
        random.seed(seed)
        np.random.seed(seed)
        # With another seed in the exact run, a random constant that no state holds shows as noise
        # in torch's own answer, and is not held against the target.
        self._adapter.resolve("manual_seed")(seed + exact)
        if exact:
            self._adapter.library.set_default_dtype(self._adapter.library.float64)
        recipe = load_recipe(self._adapter, source, function)
        self.task = (TracedTraining if traced else RecipeTraining)(self._adapter, recipe, exact)

    def answer(self, name: str, arguments: dict[str, Any]) -> Any:
        return getattr(self if hasattr(self, name) else self.task, name)(**arguments)

    def _end_task(self) -> None:
        if self.task is not None:
            self.task.close()
            self.task = None
            release_unused()


def serve(address: str, module: str, device: str, threads: int, load: Load) -> None:
    """Answer calls until one raises. The process group and the version are sent unasked."""
    channel = socket.socket(socket.AF_UNIX)
    channel.connect(address)
    messages.send(channel, {"group": os.getpgrp()})
    try:
        if setup := messages.receive(channel)["setup"]:
            adapter = load("autotest.worker.loading").load_adapter(*setup)
        else:
            adapter = Adapter(module, device)
        server = Server(adapter, threads, load)
        messages.send(channel, {"result": server.version()})
        while True:
            try:
                messages.send(channel, {"result": server.answer(**messages.receive(channel))})
            except Unsupported as lack:
                messages.send(channel, {"unsupported": str(lack)})
    except Exception as error:
        messages.send(channel, {"error": f"{type(error).__name__}: {error}"})
