"""A worker's life: import the library, then run each call that the parent sends."""

import importlib
import random
import socket
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np

from autotest.worker.adapter import Adapter
from bench.worker import messages
from bench.worker.recipe import Recipe, load_recipe
from bench.worker.source import run_on
from bench.worker.task import Task, Unsupported
from bench.worker.tracing import TracedTraining
from bench.worker.training import RecipeTraining, StaticTraining, Training

Load = Callable[[str], ModuleType]


class Server:
    """The calls that a parent may make. Any other name is a call on the current task."""

    task: Task | None = None

    def __init__(
        self, module: str, device: str, threads: int, load: Load = importlib.import_module
    ) -> None:
        self._load = load
        self._adapter = Adapter(module, device)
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

    def start(self, task: str, arguments: dict[str, Any]) -> None:
        """Make `task`, which is `FILE.CLASS` in this package, the current one."""
        if self.task is not None:
            self.task.close()
            self.task = None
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
        self._adapter.resolve("manual_seed")(seed)
        model = run_on(self._adapter.library, source)[factory]()
        kind = StaticTraining if variant == "static" else Training
        images, classes = (self._adapter.tensor(a, a.dtype.name) for a in (inputs, labels))
        recipe = Recipe(
            model, (images,), self._adapter.resolve("nn.CrossEntropyLoss")(), (classes,)
        )
        self.task = kind(self._adapter, recipe, exact=inputs.dtype == np.float64)

    def start_recipe(
        self, source: str, function: str, seed: int, exact: bool, traced: bool
    ) -> None:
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


def serve(descriptors: list[int], module: str, device: str, threads: int, load: Load) -> None:
    """Answer calls until one raises. The first answer, sent unasked, is the library's version."""
    channel = socket.socket(fileno=descriptors[0])
    channel.set_inheritable(False)
    try:
        server = Server(module, device, threads, load)
        messages.send(channel, {"result": server.version()})
        while True:
            try:
                messages.send(channel, {"result": server.answer(**messages.receive(channel))})
            except Unsupported as lack:
                messages.send(channel, {"unsupported": str(lack)})
    except Exception as error:
        messages.send(channel, {"error": f"{type(error).__name__}: {error}"})
