"""Trading time for memory: what a function saves for backward is dropped, and computed again.

The function's nodes stay in the graph, with their hooks, but let go of their tensors. When the
first is due, the function runs again, and each node hands its work to its twin from that run.
"""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from reference_impl._core import random
from reference_impl._core.tensor import Tensor
from reference_impl._graph.modes import MODE, enable_grad
from reference_impl._graph.node import AccumulateGrad, Grads, Node, already_released

__all__ = ["CheckpointError", "checkpoint", "checkpoint_sequential", "noop_context_fn"]


class CheckpointError(RuntimeError):
    """The second run of a function cannot stand in for the first."""


def noop_context_fn() -> tuple[Any, Any]:
    """Contexts for the first run and for the second, which change nothing."""
    return contextlib.nullcontext(), contextlib.nullcontext()


def checkpoint(
    function: Callable[..., Any],
    *args: Any,
    use_reentrant: bool | None = None,
    context_fn: Callable[[], tuple[Any, Any]] = noop_context_fn,
    determinism_check: str = "default",
    debug: bool = False,
    early_stop: bool = True,
    preserve_rng_state: bool = True,
    **kwargs: Any,
) -> Any:
    """`function(*args, **kwargs)`, which keeps only its arguments for the backward pass.

    It always acts as torch's does with `use_reentrant=False` and `early_stop=False`.

    >>> x = torch.tensor(3.0, requires_grad=True)
    >>> torch.autograd.grad(checkpoint(lambda x: x * x * x, x), x)
    (tensor(27.),)
    """
    first_context, second_context = context_fn()
    call = functools.partial(function, *args, **kwargs)
    rerun = _Rerun(call, second_context, preserve_rng_state)
    with first_context:
        result, nodes = _traced(call)
    rerun.take_over(nodes if MODE.recording else [])
    return result


def checkpoint_sequential(
    functions: Any, segments: int, input: Any, use_reentrant: bool | None = None, **kwargs: Any
) -> Any:
    """Call functions in turn, in this many runs, of which all but the last are checkpointed."""
    if unknown := set(kwargs) - {"preserve_rng_state"}:
        raise ValueError(f"checkpoint_sequential: unexpected keywords {sorted(unknown)}")
    steps = list(functions)
    if not 0 < segments <= len(steps):
        raise ValueError(f"checkpoint_sequential: {len(steps)} functions make no {segments} runs")
    length = len(steps) // segments
    last = length * (segments - 1)
    for start in range(0, last, length):
        input = checkpoint(_in_turn, steps[start : start + length], input, **kwargs)
    return _in_turn(steps[last:], input)


def _in_turn(steps: list[Callable[[Any], Any]], value: Any) -> Any:
    for step in steps:
        value = step(value)
    return value


def _tensors_in(value: Any) -> Iterator[Tensor]:
    if isinstance(value, Tensor):
        yield value
    elif isinstance(value, Mapping | tuple | list):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _tensors_in(item)


def _traced(call: Callable[[], Any]) -> tuple[Any, list[Node]]:
    """A call's result, and the nodes behind it that it made and that may hold tensors."""
    start = Node(()).sequence
    result = call()
    made: set[Node] = set()
    pending = [tensor.grad_fn for tensor in _tensors_in(result)]
    while pending:
        node = pending.pop()
        if node and node.sequence > start and node not in made and type(node) is not AccumulateGrad:
            made.add(node)
            pending += [edge[0] for edge in node.edges if edge]
    holders = [node for node in made if getattr(node, "holds_tensors", True)]
    return result, sorted(holders, key=lambda node: node.sequence)


def _summary(nodes: list[Node]) -> list[Any]:
    return [(node.name(), node.outputs) for node in nodes]


class _Rerun:
    """What it takes to run a call again as it first ran."""

    def __init__(self, call: functools.partial[Any], context: Any, keeps_random: bool) -> None:
        self._call, self._context = call, context
        self._random = random.snapshot() if keeps_random else None
        self._versions = self._argument_versions()
        self._expected: list[Any] = []
        self._twins: dict[int, Node] = {}

    def _argument_versions(self) -> list[int]:
        return [tensor._version for tensor in _tensors_in((self._call.args, self._call.keywords))]

    def take_over(self, nodes: list[Node]) -> None:
        self._expected = _summary(nodes)
        for position, node in enumerate(nodes):
            node.release()
            stand_in = _StandIn(self, position, already_released(node))
            vars(node).update(apply=stand_in.apply, release=stand_in.release)

    def twin(self, position: int) -> Node:
        """A node from a new run. It is handed out once, so that its tensors go when it is done."""
        if position not in self._twins:
            self._twins = dict(enumerate(self._run()))
        return self._twins.pop(position)

    def _run(self) -> list[Node]:
        if self._argument_versions() != self._versions:
            raise CheckpointError("checkpoint: an argument was modified by an inplace operation")
        with contextlib.ExitStack() as stack:
            if self._random is not None:
                stack.callback(random.restore, random.snapshot())
                random.restore(self._random)
            with self._context, enable_grad():
                _, nodes = _traced(self._call)
        if _summary(nodes) != self._expected:
            raise CheckpointError(
                "checkpoint: the function ran other ops or shapes the second time"
            )
        return nodes


class _StandIn:
    """The `apply` and `release` of a node that has let go of its tensors."""

    def __init__(self, rerun: _Rerun, position: int, too_late: RuntimeError) -> None:
        self._rerun: _Rerun | None = rerun
        self._position, self._too_late = position, too_late

    def apply(self, grads: Grads, needs: Sequence[bool]) -> Grads:
        if self._rerun is None:
            raise self._too_late
        return self._rerun.twin(self._position).apply(grads, needs)

    def release(self) -> None:
        self._rerun = None
