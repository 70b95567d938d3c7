"""An op's call on one library: its operands are made once, and it can be repeated at will."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from autotest.worker.adapter import Adapter, MissingName
from autotest.worker.arrays import is_inexact, memory_of, pattern, view_of
from autotest.worker.interpreter import Interpreter
from autotest.worker.program import Call, Make, map_arguments
from bench.worker.op_composed import COMPOSED

Work = Callable[[], Any]

_UPSTREAM = np.random.RandomState(0).standard_normal(8191).tobytes()  # a stream that never changes
_MADE_ON_DEVICE = 2**20  # elements


class OpProgram(Interpreter):
    """`program` is an `OpCall.message`."""

    def __init__(self, adapter: Adapter, program: dict[str, list[Any]], backward: bool) -> None:
        super().__init__(adapter)
        self._setup, self._renewal = program["setup"], program["renewal"]
        [self._timed], self._tracked_names = program["call"], program["tracked"]
        self._backward = backward
        # Clipping works on the gradients that a backward pass has stored in its operands.
        self._is_on_gradients = any(
            isinstance(step, Call) and step.callee == "backward" for step in self._renewal
        )
        self.composed = ""
        """The formula that stands in for the call, if any."""
        # An adapter's own way to gradients may use the graph up.
        self._keeps_graph = type(adapter).gradients is Adapter.gradients
        self.is_repeatable = self._keeps_graph if backward else not self._renewal
        """Whether one piece of work can be done again and again."""

    def set_up(self) -> None:
        if hasattr(self.adapter.library, "set_grad_enabled"):
            self.adapter.library.set_grad_enabled(self._backward or self._is_on_gradients)
        for step in self._setup:
            if step.name not in self.variables:
                self.execute(step, watch=False)

    def forward(self) -> Work:
        """The call. Whatever has to come first is done now."""
        for step in self._renewal:
            self.execute(step, watch=False)
        args, kwargs = self.arguments()
        if self.composed:
            return partial(COMPOSED[self.composed], self._apply, self.leaves(args)[0])
        call = self._timed._replace(args=args, kwargs=kwargs)
        if type(self.adapter).perform is not Adapter.perform:  # it spells each call anew
            return partial(self.adapter.perform, call)
        return self.adapter.bind(call)

    def backward_of(self, result: Any) -> Work:
        outputs = [each for each in self.leaves(result) if self.adapter.is_tracked(each)]
        inputs = list(self._tracked(*self._tracked_names).values())
        if not (outputs and inputs):
            raise RuntimeError("the result has no gradient")
        if "upstream" not in self.variables:
            self.variables["outputs"] = outputs
            self.execute(Make("upstream", "", (), _UPSTREAM, like="outputs"))
            del self.variables["outputs"]
        upstream = list(self.variables["upstream"])
        if self._keeps_graph:
            grad = self.adapter.resolve("autograd.grad")
            return partial(grad, outputs, inputs, upstream, retain_graph=True, allow_unused=True)
        return partial(self.adapter.gradients, outputs, inputs, upstream, False)

    def arguments(self) -> tuple[Any, Any]:
        return map_arguments(self._evaluate, (self._timed.args, self._timed.kwargs))

    def answer(self, result: Any) -> Any:
        """What a call gave, or for an assignment to items or a clipping, what it changed."""
        if self._backward:
            return result
        if self._is_on_gradients:
            operands = self.leaves(self.arguments())
            return [each.grad for each in operands if self.adapter.is_tracked(each)]
        return self.arguments()[0][0] if self._timed.callee == "setitem" else result

    def leaves(self, value: Any) -> list[Any]:
        """The tensors inside a value."""
        return [tensor for _, tensor in self.tensors("", value)]

    def tensors(self, expression: str, value: Any) -> Iterator[tuple[str, Any]]:
        if not (isinstance(value, list) and value and isinstance(value[0], int | float)):
            yield from super().tensors(expression, value)  # but not through millions of numbers

    def _apply(self, path: str, *args: Any) -> Any:
        return self.adapter.perform(Call("", "function", path, args))

    def _make(self, make: Make) -> Any:
        if self._can_tile_on_device(make):
            tensor = self._tiled(make)
        else:
            view = view_of(make.layout, make.shape)
            tensor = self.adapter.tensor(memory_of(make, view), make.dtype)
            if not view.is_plain:
                tensor = self.adapter.view(tensor, view, make.shape)
        tracked = self._backward and make.requires_grad and is_inexact(make.dtype)
        return self.adapter.track(tensor) if tracked else tensor

    def _can_tile_on_device(self, make: Make) -> bool:
        is_large = self.adapter.device != "cpu" and math.prod(make.shape) > _MADE_ON_DEVICE
        return is_large and type(self.adapter).tensor is Adapter.tensor

    def _tiled(self, make: Make) -> Any:
        """Filling and sending hundreds of megabytes would take longer than all the timing."""
        values, count = pattern(make).copy(), math.prod(make.shape)
        tiles = self.adapter.tensor(values, make.dtype).repeat(math.ceil(count / len(values)))
        tensor = tiles[:count].reshape(make.shape)
        if make.layout == "transposed" and make.rank > 1:
            tensor = tensor.transpose(-1, -2).contiguous().transpose(-1, -2)
        return tensor.detach()


def describe_failure(adapter: Adapter, error: Exception) -> str:
    """Words to follow the library's name. If the device is spent, so is this process."""
    if not adapter.is_usable():
        raise error
    if isinstance(error, MissingName):
        return f"has no {error}"
    first_line = adapter.explain(error).partition("\n")[0]
    return f"raised {type(error).__name__}: {first_line[:200]}"
