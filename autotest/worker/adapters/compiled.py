"""`torch.compile`: torch, with each call under test compiled by itself."""

import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ..program import Call
from . import Adapter, Unmapped


class CompileAdapter(Adapter):
    def __init__(self, backend: str, device: str) -> None:
        super().__init__("torch", device)
        self._backend, self._operator = backend, operator
        self.library.compile(abs, backend=backend)  # refuses an unknown back end at once

    def prepare(self, large: bool) -> None:
        super().prepare(large)
        # After a few recompilations of one function, torch would silently stop compiling it.
        self.library.compiler.reset()

    def bind(self, call: Call) -> Callable[[], Any]:
        if call.watch != "result" or call.how == "attribute" or call.callee == "same":
            return super().bind(call)
        call = self.on_device(call)
        args = call.args
        if call.how == "function":
            function = self.resolve(call.callee)
        elif call.how == "method":
            function = self.resolve(f"Tensor.{call.callee}")
        elif call.callee == "call":
            function, args = args[0], args[1:]
        else:
            function = getattr(self._operator, f"__{call.callee}__")
        compiled = self.library.compile(function, backend=self._backend)
        return partial(compiled, *args, **dict(call.kwargs))

    def gradients(
        self, outputs: list[Any], inputs: list[Any], upstream: list[Any], create_graph: bool
    ) -> Sequence[Any]:
        if create_graph:
            raise Unmapped("second gradients, which torch.compile does not offer")
        return super().gradients(outputs, inputs, upstream, create_graph)
