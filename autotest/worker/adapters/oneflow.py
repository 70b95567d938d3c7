"""OneFlow. It uses torch's names for ops, but not always for their parameters."""

import gc
import os
import re
from collections.abc import Sequence
from typing import Any

from ..arrays import View
from ..program import Call
from . import MappedAdapter

_DECORATION = re.compile(r"\x1b\[[\d;]*m|\n\s*File \".*", re.DOTALL)
_RUNTIME = "__oneflow_global_unique_env"  # the object that owns its threads


class OneFlowAdapter(MappedAdapter):
    unseen = ("field names",)
    has_torchs_names = True
    misspelled = (
        MappedAdapter.misspelled + "|invalid combination|argument '.*must be|takes no|given\\)"
    )

    _blocks: tuple[Any, ...] = ()  # the context managers that have been entered

    def __init__(self, module: str, device: str) -> None:
        # Naming the frames of a crash report, which nobody sees, costs ten times the crash.
        os.environ.setdefault("GLOG_symbolize_stacktrace", "0")
        super().__init__(module, device)

    def start(self) -> None:
        super().start()
        can_suspend = self.version().startswith("0.9.")
        self.may_fork = self.may_fork and can_suspend

    def suspend(self) -> None:
        # A plain fork seems to work, but `argmax` and `topk` would wait for its pool for ever.
        self.library.framework.session_context.TryCloseDefaultSession()
        delattr(self.library, _RUNTIME)
        gc.collect()

    def resume(self) -> None:
        runtime = self.library.framework.env_util.GetEnv()
        setattr(self.library, _RUNTIME, runtime)
        self.library.framework.session_context.NewDefaultSession(runtime)

    def perform(self, call: Call) -> Any:
        result = super().perform(call)
        if call.callee == "__enter__":
            self._blocks += (call.args[0],)
        elif call.callee == "__exit__" and self._blocks:
            self._leave_block()
        return tuple(result) if result.__class__.__name__ == "TensorTuple" else result

    def prepare(self, large: bool) -> None:
        while self._blocks:  # a program may stop inside one
            self._leave_block()

    def _leave_block(self) -> None:
        """Its `no_grad` ends when a guard object is released, rather than in `__exit__`."""
        self._blocks[-1].grad_mode = None
        self._blocks = self._blocks[:-1]

    def explain(self, error: Exception) -> str:
        return _DECORATION.sub("", str(error)).strip()

    def view(self, memory: Any, view: View, shape: tuple[int, ...]) -> Any:
        # Its `detach` forgets where a view starts, for which every later op would be blamed.
        return self._attached_view(memory, view, shape)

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
