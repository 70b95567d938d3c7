"""Other ways to run a program on torch, which tell where its plain answer is not the only one."""

from collections.abc import Callable, Sequence
from typing import Any

from .adapter import Adapter
from .interpreter import Interpreter
from .observation import Observation
from .program import Step


def plain(adapter: Adapter, steps: Sequence[Step]) -> Observation:
    return Interpreter(adapter).run(steps)


def traced(adapter: Adapter, steps: Sequence[Step]) -> Observation:
    """Also say what the steps that depend on run-time shapes resolved to."""
    interpreter = Interpreter(adapter)
    return interpreter.run(steps)._replace(trace=interpreter.trace)


def precise(adapter: Adapter, steps: Sequence[Step]) -> Observation:
    """Let integers promote to float64."""
    torch = adapter.library
    torch.set_default_dtype(torch.float64)
    try:
        return plain(adapter, steps)
    finally:
        torch.set_default_dtype(torch.float32)


def saving_copies(adapter: Adapter, steps: Sequence[Step]) -> Observation:
    """Give the true gradients even though a saved tensor is changed before backward."""
    hooks = adapter.library.autograd.graph.saved_tensors_hooks
    with hooks(lambda saved: saved.detach().clone(), lambda saved: saved):
        return plain(adapter, steps)


class _Tainting(Interpreter):
    def gradients(
        self, outputs: list[Any], inputs: list[Any], upstream: list[Any], create_graph: bool
    ) -> Sequence[Any]:
        # Zero times a value is NaN exactly where the value is not finite.
        upstream = [seed + 0 * y.detach() for seed, y in zip(upstream, outputs, strict=True)]
        found = super().gradients(outputs, inputs, upstream, create_graph)
        pairs = zip(found, inputs, strict=True)
        return [None if grad is None else grad + 0 * x.detach() for grad, x in pairs]


def tainted(adapter: Adapter, steps: Sequence[Step]) -> Observation:
    """Make a gradient NaN where its input, or an output that it comes from, is not finite."""
    return _Tainting(adapter).run(steps)


PROBES: dict[str, Callable[[Adapter, Sequence[Step]], Observation]] = {
    probe.__name__: probe for probe in (plain, traced, precise, saving_copies, tainted)
}
