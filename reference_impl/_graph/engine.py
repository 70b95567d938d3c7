"""The backward walk."""

from __future__ import annotations

from collections.abc import Sequence
from heapq import heappop, heappush
from operator import attrgetter
from typing import TypeAlias

from reference_impl._core.devices import device_of
from reference_impl._core.shapes import expands_to
from reference_impl._core.tensor import Tensor
from reference_impl._graph.completion import with_callbacks
from reference_impl._graph.modes import MODE
from reference_impl._graph.node import AccumulateGrad, Edge, Grads, Hooks, Node, accumulate
from reference_impl.backends.cpu.backlog import run_ahead

Roots: TypeAlias = Sequence[tuple[Edge, Tensor]]
"""Where a walk starts, and with which gradients."""

_sequence = attrgetter("sequence")


def run_backward(
    roots: Roots,
    keep_graph: bool,
    create_graph: bool,
    wanted: Sequence[Edge] | None = None,
    accumulating: bool = True,
) -> dict[Edge, Tensor]:
    """Send gradients from the roots towards the leaves, or only as far as the `wanted` edges.

    Returns what arrived at those edges. With `accumulating`, the tensors' `.grad` collect it.
    """
    walk = _Walk(roots, keep_graph, create_graph, wanted, accumulating)
    if accumulating:
        with_callbacks(walk.run)
    else:
        walk.run()
    return walk.captured


class _Walk:
    """Runs each node once all its gradients have arrived.

    The latest node goes first, which frees memory soonest. A leaf does not queue, so that its hooks
    can start their work at once.
    """

    def __init__(
        self,
        roots: Roots,
        keep_graph: bool,
        recording: bool,
        wanted: Sequence[Edge] | None,
        accumulating: bool,
    ) -> None:
        self.roots = roots
        self.keep_graph = keep_graph
        self.recording = recording
        self.accumulating = accumulating
        self.wanted = set(wanted or ())
        self.captured: dict[Edge, Tensor] = {}
        self.waiting = _count_consumers(roots)
        if wanted is not None:
            self.waiting = _leading_to(wanted, self.waiting)
        self.arrived: dict[Edge, Tensor] = {}
        self.owned: set[Edge] = set()  # gradients that nothing else refers to, free to overwrite
        self.ready: list[tuple[int, Node]] = []

    def run(self) -> None:
        outer, MODE.recording = MODE.recording, self.recording
        try:
            for edge, grad in self.roots:
                self.deliver(edge, _fitted(grad, edge, "backward"), owned=False)
            for node, consumers in self.waiting.items():
                if not consumers:
                    heappush(self.ready, (-node.sequence, node))
            run_ahead(self.run_ready)
        finally:
            MODE.recording = outer

    def run_ready(self) -> None:
        while self.ready:
            node = heappop(self.ready)[1]
            if type(node) is AccumulateGrad:
                self.finish_leaf(node)
            else:
                self.evaluate(node)

    def evaluate(self, node: Node) -> None:
        grads: Grads
        if len(node.outputs) == 1:
            grads = [self.collect((node, 0), node.output_hooks)]
            runs = grads[0] is not None
        else:
            grads, runs = self.collect_all(node)
        needs = []
        for edge in node.edges:
            needs.append(edge is not None and edge[0] in self.waiting)
        runs = runs and (not self.wanted or True in needs)
        if not runs:
            self.pass_on(node, needs, (), [None] * len(needs))
            return
        if node.pre_hooks:
            grads = _after_pre_hooks(node.pre_hooks, grads)
        results = node.apply(grads, needs)
        if not self.keep_graph:
            node.release()
        if node.post_hooks:
            results = _after_post_hooks(node, needs, grads, results)
        self.pass_on(node, needs, grads, results)

    def collect_all(self, node: Node) -> tuple[Grads, bool]:
        """The gradients of a node's outputs, and whether any has arrived."""
        grads = [self.collect((node, i), node.output_hooks) for i in range(len(node.outputs))]
        return grads, any(grad is not None for grad in grads)

    def collect(self, edge: Edge, hooks: dict[int, Hooks] | None) -> Tensor | None:
        """An output's whole gradient, after the hooks on that tensor."""
        grad = self.arrived.pop(edge, None)
        node, index = edge
        if grad is None or not (hooks or self.wanted or node.retaining):
            return grad
        for hook in list(hooks[index].values()) if hooks and index in hooks else ():
            self.owned.discard(edge)
            grad = _replaced(grad, hook(grad))
        if edge in self.wanted:
            self.captured[edge] = grad
        if self.accumulating and node.retaining and index in node.retaining:
            tensor = node.retaining[index]()
            if tensor is not None:
                accumulate(tensor, grad, owned=False)
        return grad

    def finish_leaf(self, node: AccumulateGrad) -> None:
        leaf, edge = node.variable, (node, 0)
        grad = self.collect(edge, {0: leaf._grad_hooks} if leaf._grad_hooks else None)
        if grad is None or not self.accumulating:
            return
        if node.pre_hooks:
            (grad,) = _after_pre_hooks(node.pre_hooks, [grad])
        if grad is not None and leaf._requires_grad:
            accumulate(leaf, grad, edge in self.owned and not node.pre_hooks)
            if leaf._accumulation_hooks:
                for hook in list(leaf._accumulation_hooks.values()):
                    hook(leaf)
        if node.post_hooks:
            _after_post_hooks(node, (), [grad], ())

    def pass_on(self, node: Node, needs: Sequence[bool], grads: Grads, results: Grads) -> None:
        """Send a node's results along its edges, and start the nodes that waited for no more."""
        exclusive = node.returns_own_tensors and not (node.post_hooks or self.recording)
        waiting, leaves = self.waiting, []
        for position, edge in enumerate(node.edges):
            if edge is None or not needs[position]:
                continue
            target, grad = edge[0], results[position]
            if grad is not None:
                if (grad._buffer.shape, grad.dtype, grad._backend) != target.outputs[edge[1]]:
                    grad = _fitted(grad, edge, node)
                owned = exclusive and grad._memory is None and _is_sole(grad, grads, results)
                self.deliver(edge, grad, owned)
            waiting[target] -= 1
            if not waiting[target]:
                if type(target) is AccumulateGrad:
                    leaves.append(target)
                else:
                    heappush(self.ready, (-target.sequence, target))
        for leaf in leaves:  # only now, since a hook may write to what another edge was given
            self.finish_leaf(leaf)

    def deliver(self, edge: Edge, grad: Tensor, owned: bool) -> None:
        if edge in self.arrived:
            if edge in self.owned:
                grad = self.arrived[edge].add_(grad)
            else:
                grad = grad.add_(self.arrived[edge]) if owned else self.arrived[edge] + grad
            owned = not self.recording
        self.arrived[edge] = grad
        if owned:
            self.owned.add(edge)


def _after_pre_hooks(hooks: Hooks, grads: Grads) -> Grads:
    for hook in list(hooks.values()):
        grads = hook(tuple(grads)) or grads
    return grads


def _after_post_hooks(node: Node, needs: Sequence[bool], grads: Grads, results: Grads) -> Grads:
    results = [
        _fitted(grad, edge, node) if grad is not None and edge and needed else None
        for grad, edge, needed in zip(results, node.edges, needs, strict=True)
    ]
    for hook in list((node.post_hooks or {}).values()):
        results = hook(tuple(results), tuple(grads)) or results
    if len(results) != len(node.edges):
        raise RuntimeError(
            f"a hook of {node.name()} gave {len(results)} gradients, not {len(needs)}"
        )
    return results


def _is_sole(grad: Tensor, grads: Grads, results: Grads) -> bool:
    """Whether a node neither got this gradient nor gives it out twice."""
    count = 0
    for other in (*grads, *results):
        count += other is grad
    return count <= 1


def _count_consumers(roots: Roots) -> dict[Node, int]:
    """Every reachable node, with the number of edges that lead to it."""
    counts = {}
    for (root, _), _ in roots:
        counts[root] = 0
    reached = list(counts)
    for node in reached:
        for edge in node.edges:
            if edge is None:
                continue
            if edge[0] in counts:
                counts[edge[0]] += 1
            else:
                counts[edge[0]] = 1
                reached.append(edge[0])
    return counts


def _leading_to(wanted: Sequence[Edge], counts: dict[Node, int]) -> dict[Node, int]:
    """The counts of only those nodes from which a wanted edge can be reached."""
    targets, leading = dict(wanted), {}
    # A node is always younger than those that its edges lead to.
    for node in sorted(counts, key=_sequence):
        leads = node in targets
        for edge in node.edges:
            leads = leads or (edge is not None and edge[0] in leading)
        if leads:
            leading[node] = counts[node]
    return leading


def _fitted(grad: Tensor, edge: Edge, source: Node | str) -> Tensor:
    """Undo the broadcasting and promotion that the forward call applied to an input."""
    shape, dtype, backend = edge[0].outputs[edge[1]]
    if grad._buffer.shape != shape:
        if not expands_to(shape, grad.shape):
            raise RuntimeError(
                f"{_name(source)} gave a gradient of shape {list(grad.shape)} "
                f"for a tensor of shape {list(shape)}"
            )
        grad = grad.sum_to_size(shape)
    if grad.dtype is not dtype:
        grad = grad.to(dtype)
    if grad._backend is not backend:
        grad = grad.to(device_of(backend))
    return grad


def _name(source: Node | str) -> str:
    return source if isinstance(source, str) else source.name()


def _replaced(grad: Tensor, answer: object) -> Tensor:
    if answer is None:
        return grad
    if not isinstance(answer, Tensor):
        raise TypeError(f"a hook must return a Tensor or None, not {type(answer).__name__}")
    if answer._describe() != grad._describe():
        raise RuntimeError(
            f"a hook changed a gradient of {grad._describe()} to {answer._describe()}"
        )
    return answer
