"""The backward walk."""

from __future__ import annotations

import heapq
import math
from collections import Counter
from collections.abc import Sequence

from reference_impl._core.devices import device_of
from reference_impl._core.shapes import expands_to
from reference_impl._core.tensor import Tensor
from reference_impl._graph.modes import MODE, set_grad_enabled
from reference_impl._graph.node import AccumulateGrad, Edge, Grads, Node, Output, accumulate


def run_backward(
    roots: Sequence[tuple[Edge, Tensor]],
    keep_graph: bool,
    create_graph: bool,
    wanted: Sequence[Edge] | None = None,
    accumulating: bool = True,
) -> dict[Edge, Tensor]:
    """Send gradients from the roots towards the leaves, or only as far as the `wanted` edges.

    Returns what arrived at those edges. With `accumulating`, the tensors' `.grad` collect it.
    """
    with set_grad_enabled(create_graph):
        walk = _Walk([node for (node, _), _ in roots], keep_graph, wanted, accumulating)
        for edge, grad in roots:
            walk.deliver(edge, _fitted(grad, edge, "backward"), owned=False)
        walk.run()
    return walk.captured


class _Walk:
    def __init__(
        self, roots: list[Node], keep_graph: bool, wanted: Sequence[Edge] | None, accumulating: bool
    ) -> None:
        self.keep_graph = keep_graph
        self.accumulating = accumulating
        self.wanted = set(wanted or ())
        self.captured: dict[Edge, Tensor] = {}
        self.waiting = _count_consumers(roots)
        self.relevant = self.waiting if wanted is None else _leading_to(wanted, self.waiting)
        self.arrived: dict[Edge, Tensor] = {}
        self.owned: set[Edge] = set()  # gradients that nothing else refers to, free to overwrite
        self.ready: list[tuple[float, int, Node]] = []
        for node in set(roots):
            if not self.waiting[node] and node in self.relevant:
                self.schedule(node)

    def schedule(self, node: Node) -> None:
        # Latest first frees memory soonest; leaves at once, so that their hooks can start work.
        urgency = math.inf if isinstance(node, AccumulateGrad) else node.sequence
        heapq.heappush(self.ready, (-urgency, node.sequence, node))

    def run(self) -> None:
        while self.ready:
            node = heapq.heappop(self.ready)[-1]
            needs = [edge is not None and edge[0] in self.relevant for edge in node.edges]
            self.evaluate(node, needs)
            for edge, needed in zip(node.edges, needs, strict=True):
                if edge is not None and needed:
                    self.waiting[edge[0]] -= 1
                    if not self.waiting[edge[0]]:
                        self.schedule(edge[0])

    def evaluate(self, node: Node, needs: list[bool]) -> None:
        grads: Grads = [self.collect(node, index) for index in range(len(node.outputs))]
        is_leaf = isinstance(node, AccumulateGrad)
        runs = self.accumulating if is_leaf else any(needs) or not self.wanted
        if not runs or all(grad is None for grad in grads):
            return
        for hook in list((node.pre_hooks or {}).values()):
            grads = hook(tuple(grads)) or grads
        if isinstance(node, AccumulateGrad):
            self.finish_leaf(node, grads[0])
        results = node.apply(grads, needs)
        if not self.keep_graph:
            node.release()
        results = [
            _fitted(grad, edge, node) if grad is not None and edge and needed else None
            for grad, edge, needed in zip(results, node.edges, needs, strict=True)
        ]
        for hook in list((node.post_hooks or {}).values()):
            results = hook(tuple(results), tuple(grads)) or results
        self.pass_on(node, grads, results)

    def collect(self, node: Node, index: int) -> Tensor | None:
        """An output's whole gradient, after the hooks on that tensor."""
        edge = (node, index)
        grad = self.arrived.pop(edge, None)
        if grad is None:
            return None
        if isinstance(node, AccumulateGrad):
            hooks = node.variable._grad_hooks
        else:
            hooks = (node.output_hooks or {}).get(index)
        for hook in list((hooks or {}).values()):
            self.owned.discard(edge)
            grad = _replaced(grad, hook(grad))
        if edge in self.wanted:
            self.captured[edge] = grad
        if self.accumulating and node.retaining and index in node.retaining:
            tensor = node.retaining[index]()
            if tensor is not None:
                accumulate(tensor, grad, owned=False)
        return grad

    def finish_leaf(self, node: AccumulateGrad, grad: Tensor | None) -> None:
        leaf = node.variable
        if grad is not None and leaf._requires_grad:
            accumulate(leaf, grad, owned=(node, 0) in self.owned and not node.pre_hooks)
            for hook in list((leaf._accumulation_hooks or {}).values()):
                hook(leaf)

    def pass_on(self, node: Node, grads: Grads, results: Grads) -> None:
        exclusive = node.returns_own_tensors and not node.post_hooks and not MODE.recording
        identities = [id(grad) for grad in (*grads, *results)]
        uses = Counter(identities) if len(set(identities)) < len(identities) else {}
        for edge, grad in zip(node.edges, results, strict=True):
            if edge is not None and grad is not None:
                alone = uses.get(id(grad), 1) == 1 and grad._memory is None
                self.deliver(edge, grad, owned=exclusive and alone)

    def deliver(self, edge: Edge, grad: Tensor, owned: bool) -> None:
        earlier = self.arrived.get(edge)
        if earlier is not None:
            if edge in self.owned:
                grad = earlier.add_(grad)
            else:
                grad = grad.add_(earlier) if owned else earlier + grad
            owned = not MODE.recording
        self.arrived[edge] = grad
        if owned:
            self.owned.add(edge)


def _count_consumers(roots: list[Node]) -> dict[Node, int]:
    """Every reachable node, with the number of edges that lead to it."""
    counts = dict.fromkeys(roots, 0)
    pending = list(counts)
    while pending:
        for edge in pending.pop().edges:
            if edge is not None:
                if edge[0] not in counts:
                    counts[edge[0]] = 0
                    pending.append(edge[0])
                counts[edge[0]] += 1
    return counts


def _leading_to(wanted: Sequence[Edge], nodes: dict[Node, int]) -> set[Node]:
    relevant = {node for node, _ in wanted}
    # A node is always younger than those that its edges lead to.
    for node in sorted(nodes, key=lambda node: node.sequence):
        if any(edge is not None and edge[0] in relevant for edge in node.edges):
            relevant.add(node)
    return relevant


def _fitted(grad: Tensor, edge: Edge, source: Node | str) -> Tensor:
    """Undo the broadcasting and promotion that the forward call applied to an input."""
    expected: Output = edge[0].outputs[edge[1]]
    if grad._array.shape != expected.shape:
        if not expands_to(expected.shape, grad.shape):
            raise RuntimeError(
                f"{_name(source)} gave a gradient of shape {list(grad.shape)} "
                f"for a tensor of shape {list(expected.shape)}"
            )
        grad = grad.sum_to_size(expected.shape)
    if grad.dtype is not expected.dtype:
        grad = grad.to(expected.dtype)
    if grad._backend is not expected.backend:
        grad = grad.to(device_of(expected.backend))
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
