"""The ways to run a program. Most tell where torch's plain answer is not the only one."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .adapter import Adapter
from .adapters.function import FunctionAdapter
from .interception import gates_rounded_down
from .interpreter import Interpreter
from .observation import SAVES_COPIES, Observation
from .program import Step
from .spelling import literal
from .textbook import true_special_functions
from .transcript import transcribed


def _copying(adapter: Adapter) -> Any:
    hooks = adapter.library.autograd.graph.saved_tensors_hooks
    return hooks(lambda saved: saved.detach().clone(), lambda saved: saved)


def plain(adapter: Adapter, steps: Sequence[Step]) -> Observation:
    return Interpreter(adapter).run(steps)


def traced(adapter: Adapter, steps: Sequence[Step]) -> Observation:
    """Also say what the steps that depend on run-time shapes resolved to."""
    interpreter = Interpreter(adapter)
    observation = interpreter.run(steps)
    if observation.failure:
        interpreter = Interpreter(adapter)
        with _copying(adapter):
            interpreter.trace[SAVES_COPIES] = interpreter.run(steps).failure is None
    return observation._replace(trace=interpreter.trace)


def precise(adapter: Adapter, steps: Sequence[Step]) -> Observation:
    """Let integers promote to float64."""
    torch = adapter.library
    torch.set_default_dtype(torch.float64)
    try:
        return saving_copies(adapter, steps)
    finally:
        torch.set_default_dtype(torch.float32)


def textbook(adapter: Adapter, steps: Sequence[Step]) -> Observation:
    """Also take special functions from SciPy, which is often more accurate."""
    with true_special_functions(adapter.library):
        return precise(adapter, steps)


def gated(adapter: Adapter, steps: Sequence[Step]) -> Observation:
    """Round each `tanh` and `sigmoid` inside the op another way."""
    with gates_rounded_down(adapter.library):
        return saving_copies(adapter, steps)


def saving_copies(adapter: Adapter, steps: Sequence[Step]) -> Observation:
    """Give the true gradients even though a saved tensor is changed before backward."""
    with _copying(adapter):
        return plain(adapter, steps)


def filled(adapter: Adapter, steps: Sequence[Step]) -> Observation:
    """Fill new memory with NaN, which torch does in its deterministic mode."""
    # The public switch would also import torch's compiler, which takes seconds.
    switch = adapter.library._C._set_deterministic_algorithms
    switch(True, warn_only=True)
    try:
        return plain(adapter, steps)
    finally:
        switch(False)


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


def answered(adapter: Adapter, steps: Sequence[Step], source: str) -> Observation:
    """Run a script that defines `expected`, and give that value as code."""
    variables: dict[str, Any] = {"print": lambda *_: None}
    exec(source, variables)
    expected = variables["expected"]
    plain_value = expected.item() if isinstance(expected, np.generic) else expected
    return Observation({"expected": literal(plain_value)}, {})


def fitted(adapter: Adapter, steps: Sequence[Step], path: str) -> Observation:
    """Say what the target leaves out of a check, and which parameters a single function takes."""
    taken = adapter.taken(path) if isinstance(adapter, FunctionAdapter) else None
    return Observation({}, {}, trace={"taken": taken}, unseen=adapter.unseen)


_ORACLES = (plain, traced, precise, textbook, gated, saving_copies, filled, tainted, answered)
PROBES: dict[str, Callable[..., Observation]] = {
    probe.__name__: probe for probe in (*_ORACLES, transcribed, fitted)
}
