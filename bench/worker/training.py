"""A model's training step, written once for every library."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from autotest.worker.adapter import Adapter
from bench.worker.recipe import Recipe, map_tensors, tensors_in
from bench.worker.task import Task

LEARNING_RATE = 1e-3
MOMENTUM = 0.9
_VISIBLE_RATE = 0.3  # at the usual rate, one layer's update moves the output no more than rounding
_STEPS_BEFORE_CAPTURE = 3
_STATISTICS_SHIFT = 0.05

Arrays = dict[str, np.ndarray]


class Training(Task):
    """A model, its optimizer and one batch. An exact one computes in float64."""

    def __init__(self, adapter: Adapter, recipe: Recipe, exact: bool, rate: float = LEARNING_RATE):
        super().__init__(adapter)
        self._model = adapter.place(recipe.model.double() if exact else recipe.model)
        self._model.train()
        self._recipe = recipe
        self._exact = exact
        self._optimizer = self._sgd(rate)
        self._last_updated = list(self._model.parameters())[-1]
        self._results: dict[str, Any] = {}

    def state(self) -> Arrays:
        return self._read_all(self._model.state_dict().items())

    def load_state(self, state: Arrays) -> None:
        self._model.load_state_dict({name: self._tensor(array) for name, array in state.items()})

    def observe(self, check_staleness: bool) -> dict[str, Arrays]:
        """Take one step, and report all that it computed, and on request what it left stale."""
        parameters = list(self._model.named_parameters())
        before = self._read_all(parameters)
        self.time(1)
        observation = {
            "buffer": self._read_all(self._model.named_buffers()),
            "forward": self._read_all(self._results.items()),
            "gradient": self._read_all((name, value.grad) for name, value in parameters[::-1]),
            "update": self._updates(before),
        }
        if check_staleness:
            # Added to the output, so that it is judged against the output's size.
            shifted = observation["forward"]["output"] + self._staleness()
            observation["stale weights"] = {"in the next output": shifted}
        return observation

    def _staleness(self) -> np.ndarray:
        """How the output changes when the model is given the weights that it already has.

        It does not, unless the library kept a packed copy that the optimizer's writes missed.
        """
        state = self.state()
        optimizer = self._sgd(_VISIBLE_RATE)
        for _ in range(2):  # the second update is of the kind that is timed, with momentum
            optimizer.step()
            output = self._read(self._output())
        self.load_state(self.state())
        change = output - self._read(self._output())
        self.load_state(state)
        return change

    def _sgd(self, rate: float) -> Any:
        parameters = list(self._model.parameters())
        return self._adapter.resolve("optim.SGD")(parameters, lr=rate, momentum=MOMENTUM)

    def _step(self) -> None:
        self._optimizer.zero_grad()
        output = self._output()
        loss = self._recipe.loss(output, *self._recipe.labels)
        loss.backward()
        self._optimizer.step()
        self._results = {"output": output, "loss": loss}

    def _output(self) -> Any:
        return self._recipe.run(self._recipe.inputs)

    def _updates(self, before: Arrays) -> Arrays:
        parameters = self._model.named_parameters()
        return {name: self._read(value) - before[name] for name, value in parameters}

    def _wait(self) -> None:
        self._adapter.synchronize()
        # Some libraries queue work even on the CPU, and only reading a value waits for it.
        self._read(self._last_updated)

    def _tensor(self, array: np.ndarray) -> Any:
        return self._adapter.tensor(array, array.dtype.name)

    def _read(self, tensor: Any) -> np.ndarray:
        """A copy, since the next step overwrites the tensor."""
        return np.array(super()._read(tensor))

    def _read_all(self, tensors: Iterable[tuple[str, Any]]) -> Arrays:
        return {name: self._read(tensor) for name, tensor in tensors if tensor is not None}


class RecipeTraining(Training):
    """A user's model. Its state also holds the data and the buffers that are not saved.

    The user's function may have drawn these at random, and no two libraries draw alike.
    """

    def __init__(self, adapter: Adapter, recipe: Recipe, exact: bool, rate: float = LEARNING_RATE):
        super().__init__(adapter, replace(recipe, loss=adapter.place(recipe.loss)), exact, rate)
        self._load_data(self._data())  # which moves it to the device

    def state(self) -> Arrays:
        return self._data() | self._read_all(self._model.named_buffers()) | super().state()

    def load_state(self, state: Arrays) -> None:
        saved = self._model.state_dict()
        super().load_state({name: state[name] for name in saved if name in state})
        for name, buffer in self._model.named_buffers():
            if name in state and name not in saved:
                self._overwrite(buffer, state[name])
        self._load_data(state)

    def _data(self) -> Arrays:
        data = self._recipe.inputs, self._recipe.labels
        return self._read_all(tensors_in(self._adapter, data).items())

    def _load_data(self, arrays: Arrays) -> None:
        def load(path: str, old: Any) -> Any:
            widen = self._exact and old.is_floating_point()
            dtype = "float64" if widen else self._adapter.dtype(old)
            return self._adapter.tensor(arrays[path], dtype)

        data = self._recipe.inputs, self._recipe.labels
        inputs, labels = map_tensors(self._adapter, load, data)
        self._recipe = replace(self._recipe, inputs=inputs, labels=labels)

    def input_shape(self) -> list[int]:
        """The shape of the first input."""
        return list(next(iter(self._data().values())).shape)

    def _overwrite(self, tensor: Any, values: np.ndarray) -> None:
        with self._adapter.resolve("no_grad")():
            tensor.copy_(self._tensor(values))


class Inference(Training):
    """The forward pass alone, in evaluation mode and without gradients."""

    def __init__(self, adapter: Adapter, recipe: Recipe, exact: bool) -> None:
        super().__init__(adapter, recipe, exact)
        self._model.eval()
        # Fresh statistics are zeros and ones, and a library that ignored them would agree.
        state = self.state()
        for name, values in state.items():
            if name.endswith(("running_mean", "running_var")):
                values += np.linspace(0, _STATISTICS_SHIFT, values.size, dtype=values.dtype)
        self.load_state(state)

    def observe(self, check_staleness: bool) -> dict[str, Arrays]:
        self.time(1)
        buffers = self._read_all(self._model.named_buffers())
        return {"buffer": buffers, "forward": self._read_all(self._results.items())}

    def _step(self) -> None:
        with self._adapter.resolve("no_grad")():
            self._results = {"output": self._output()}

    def _wait(self) -> None:
        self._adapter.synchronize()
        self._read_all(self._results.items())


class ChannelsLastTraining(Training):
    """The same step, with the weights and images in the layout that torch is fastest in."""

    def __init__(self, adapter: Adapter, recipe: Recipe, exact: bool) -> None:
        layout = adapter.resolve("channels_last")
        recipe.model.to(memory_format=layout)
        inputs = map_tensors(
            adapter, lambda _, x: x.to(memory_format=layout) if x.ndim == 4 else x, recipe.inputs
        )
        super().__init__(adapter, replace(recipe, inputs=inputs), exact)


class StaticTraining(Training):
    """The same step, captured as a CUDA graph on its first use and replayed from then on."""

    _graph: Any = None
    _spans_before_peak = 0  # a replay allocates nothing: the capture has done that

    def _step(self) -> None:
        if self._graph is None:
            self._graph = self._capture()
        self._graph.replay()

    def _capture(self) -> Any:
        cuda, state = self._adapter.resolve("cuda"), self.state()
        graph, stream = cuda.CUDAGraph(), cuda.Stream()
        # Whatever a library sets up in its first steps, such as momentum, must not be captured.
        with cuda.stream(stream):
            for _ in range(_STEPS_BEFORE_CAPTURE):
                super()._step()
        self._adapter.synchronize()
        with cuda.graph(graph, stream=stream):
            super()._step()
        # Undo those steps, so that the first replay is a first step.
        self.load_state(state)
        for entry in self._optimizer.state.values():
            entry["momentum_buffer"].zero_()
        return graph


VARIANTS: dict[str, type[Training]] = {
    "": Training,
    "forward": Inference,
    "channels_last": ChannelsLastTraining,
    "static": StaticTraining,
}
