"""OneFlow. It uses torch's names, so its calls need no translation."""

import re
from collections.abc import Sequence
from typing import Any

from . import Adapter

_DECORATION = re.compile(r"\x1b\[[\d;]*m|\n\s*File \".*", re.DOTALL)


class OneFlowAdapter(Adapter):
    def _use_threads(self, large: bool) -> None:
        """Its threads stay busy whatever it is told."""

    def explain(self, error: Exception) -> str:
        return _DECORATION.sub("", str(error)).strip()

    def gradients(
        self, outputs: list[Any], inputs: list[Any], upstream: list[Any], create_graph: bool
    ) -> Sequence[Any]:
        # Its `grad` has no `allow_unused`, but `backward` passes over unused inputs.
        self.library.autograd.backward(outputs, upstream, True, create_graph)
        found = [tensor.grad for tensor in inputs]
        for tensor in inputs:
            tensor.grad = None
        return found

    def synchronize(self) -> None:
        # Even on the CPU, a bad call returns at once and aborts the process later.
        self.library._oneflow_internal.eager.Sync()
