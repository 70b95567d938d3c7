"""A training step in which every layer works on torch's values, so that no error spreads.

Each tensor that enters or leaves a layer passes a tap, and so does its gradient. The tap records
what this library computed, and hands on what torch computed there. So whatever is recorded is the
work of one layer alone. Code between layers, such as a residual sum, is the enclosing layer's.
"""

import functools
import random
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from autotest.worker.adapter import Adapter
from bench.worker.recipe import ModelError, Recipe, map_tensors, tensors_in
from bench.worker.training import Arrays, RecipeTraining

MODEL, LOSS = "(model)", "(loss)"
FORWARD, BACKWARD, GRADIENT, RERUN = "forward", "backward", "gradient", "after the update"
_LEARNING_RATE = 0.01  # enough for an update to stand out from the rounding of a weight


class TracedTraining(RecipeTraining):
    """Training with taps. A step that is given no values to follow leads, and must be torch's."""

    def __init__(self, adapter: Adapter, recipe: Recipe, exact: bool) -> None:
        super().__init__(adapter, recipe, exact, _LEARNING_RATE)
        self._layers = {name or MODEL: layer for name, layer in self._model.named_modules()}
        self._kinds = {name: _kind(layer) for name, layer in self._layers.items()}
        self._kinds[LOSS] = _kind(recipe.loss)
        self._tapping = False
        self._reset({})
        for name, layer in self._layers.items():
            self._surround(name, layer)

    def kinds(self) -> dict[str, dict[str, Any]]:
        return self._kinds

    def random_layers(self) -> list[str]:
        """The layers whose own code draws random numbers, in a trial of the forward pass."""
        self._forward({})
        return list(self._random)

    def calm(self, layers: list[str]) -> None:
        """Put these layers, but not their children, in evaluation mode."""
        for name in self._layers.keys() & layers:
            self._layers[name].training = False

    def trace(self, follow: dict[str, Arrays], seed: int) -> dict[str, Any]:
        """Take one step. Report its tensors, the layer that made each, and the random layers."""
        random.seed(seed)
        np.random.seed(seed)
        parameters = list(self._model.named_parameters())
        before = self._read_all(parameters)
        self._optimizer.zero_grad()
        self._forward(follow).backward()
        for name, parameter in parameters[::-1]:
            if parameter.grad is not None:
                self._record(GRADIENT, name, parameter.grad)
                if (given := self._given(GRADIENT, name, parameter.grad)) is not None:
                    self._overwrite(parameter.grad, given)
        self._optimizer.step()
        tensors = self._seen | {
            "buffer": self._read_all(self._model.named_buffers()),
            "update": self._updates(before),
        }
        # Taps hide what goes wrong between layers, and loading a state refreshes stale caches.
        outputs = tensors_in(self._adapter, self._output(), "output")
        tensors[RERUN] = self._read_all(outputs.items())
        return {"tensors": tensors, "makers": self._makers, "random": list(self._random)}

    def _output(self) -> Any:
        def prepare(_: str, tensor: Any) -> Any:
            # The first layer, too, has a gradient to pass back, and it may write to its input.
            if tensor.is_floating_point():
                tensor = self._adapter.track(tensor.detach())
            return tensor.clone()

        return self._recipe.run(map_tensors(self._adapter, prepare, self._recipe.inputs))

    def _reset(self, follow: dict[str, Arrays]) -> None:
        self._follow = follow
        self._seen: dict[str, Arrays] = {FORWARD: {}, BACKWARD: {}, GRADIENT: {}}
        self._makers: dict[str, dict[str, str]] = {FORWARD: {}, BACKWARD: {}}
        self._calls: Counter[str] = Counter()
        self._running = [MODEL]
        self._random: dict[str, None] = {}
        self._generator_state = b""

    def _forward(self, follow: dict[str, Arrays]) -> Any:
        self._reset(follow)
        self._tapping = True
        try:
            loss = self._call(LOSS, self._recipe.loss, self._output(), *self._recipe.labels)
        except Exception as error:
            error.args = (f"{error} (in layer {self._running[-1]})",)
            raise
        finally:
            self._tapping = False
        if not self._adapter.is_tensor(loss) or loss.numel() != 1:
            raise ModelError("the loss must be a tensor that holds one number")
        return loss

    def _surround(self, name: str, layer: Any) -> None:
        """Tap a layer's calls from outside, so that its hooks count as its own work."""
        kind = type(layer)

        def call(instance: Any, /, *args: Any, **kwargs: Any) -> Any:
            return self._call(name, functools.partial(kind.__call__, instance), *args, **kwargs)

        members = {"__call__": call, "__module__": kind.__module__}
        layer.__class__ = type(kind.__name__, (kind,), members)

    def _call(self, name: str, layer: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        if not self._tapping:
            return layer(*args, **kwargs)
        self._calls[name] += 1
        call = name if self._calls[name] == 1 else f"{name}, call {self._calls[name]}"
        caller = self._running[-1]
        self._notice_draws(caller)
        entering = functools.partial(self._tap, f"input{{}} of {call}", caller, name)
        leaving = functools.partial(self._tap, f"output{{}} of {call}", name, caller)
        if len(args) == 1:
            args = (map_tensors(self._adapter, entering, args[0]),)
        else:
            args = map_tensors(self._adapter, entering, args)
        kwargs = map_tensors(self._adapter, entering, kwargs)
        self._running.append(name)
        output = layer(*args, **kwargs)
        self._notice_draws(self._running.pop())
        return map_tensors(self._adapter, leaving, output)

    def _tap(self, title: str, maker: str, user: str, path: str, tensor: Any) -> Any:
        """The tensor's stand-in. Its value is the work of `maker`, and its gradient of `user`."""
        title = title.replace("{}", path, 1)
        self._makers[FORWARD][title], self._makers[BACKWARD][title] = maker, user
        tapped = self._exchange(FORWARD, title, tensor)
        if not tapped.requires_grad and title in self._follow.get(BACKWARD, ()):
            # The gradient will then go missing in the layer that cut the graph, and no sooner.
            tapped = self._adapter.track(tapped)
        if tapped.requires_grad:
            tapped.register_hook(functools.partial(self._exchange, BACKWARD, title))
        return tapped.clone()  # so that any hook which the user adds runs before the tap's

    def _exchange(self, group: str, title: str, tensor: Any) -> Any:
        """Record a tensor, and return a copy in the same layout that holds torch's values."""
        if tensor is None:
            return None
        self._record(group, title, tensor)
        # A model that casts to float32 must not take the float64 run with it.
        copy = (tensor.double() if self._exact and tensor.is_floating_point() else tensor).clone()
        if (given := self._given(group, title, tensor)) is not None:
            self._overwrite(copy, given)
        return copy

    def _record(self, group: str, title: str, tensor: Any) -> None:
        self._seen[group][title] = self._read(tensor)

    def _given(self, group: str, title: str, tensor: Any) -> np.ndarray | None:
        given = self._follow.get(group, {}).get(title)
        return given if given is not None and given.shape == self._adapter.shape(tensor) else None

    def _notice_draws(self, layer: str) -> None:
        """Blame the layer if the generator has moved since the last tap."""
        if self._follow:
            return
        device, library = self._adapter.device, self._adapter.library
        states = [library.get_rng_state()]
        if device != "cpu":
            states.append(library.get_device_module(device).get_rng_state(device))
        state = b"".join(each.numpy().tobytes() for each in states)
        if self._generator_state not in (b"", state):
            self._random[layer] = None
        self._generator_state = state


def _kind(layer: Any) -> dict[str, Any]:
    """A layer's class, and whether it is one of torch's own that holds no others."""
    kind = type(layer)
    is_basic = kind.__module__.startswith("torch.nn.") and not list(layer.children())
    is_basic &= getattr(layer, "nonlinearity", "") != "relu"  # an RNN has its kink inside
    return {"name": kind.__name__ if hasattr(layer, "forward") else "", "is_basic": is_basic}
