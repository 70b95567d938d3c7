"""The backward walk."""

from __future__ import annotations

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import pairwise

from reference_impl._core.devices import device_of
from reference_impl._core.shapes import expands_to
from reference_impl._core.tensor import Tensor
from reference_impl._graph.completion import backward_pass
from reference_impl._graph.modes import MODE, set_grad_enabled
from reference_impl._graph.node import AccumulateGrad, Edge, Grads, Hooks, Node, accumulate
from reference_impl.backends.cpu.backlog import run_ahead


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
    with backward_pass(accumulating), set_grad_enabled(create_graph):
        walk = _Walk([node for (node, _), _ in roots], keep_graph, wanted, accumulating)
        for edge, grad in roots:
            walk.deliver(edge, _fitted(grad, edge, "backward"), owned=False)
        run_ahead(walk.run)
    return walk.captured


class _Walk:
    """Runs each node once all its gradients have arrived.

    The latest node goes first, which frees memory soonest. A leaf does not queue, so that its hooks
    can start their work at once.
    """

    def __init__(
        self, roots: list[Node], keep_graph: bool, wanted: Sequence[Edge] | None, accumulating: bool
    ) -> None:
        self.keep_graph = keep_graph
        self.accumulating = accumulating
        self.recording = MODE.recording
        self.wanted = set(wanted or ())
        self.captured: dict[Edge, Tensor] = {}
        self.waiting = _count_consumers(roots)
        if wanted is not None:
            relevant = _leading_to(wanted, self.waiting)
            self.waiting = {node: n for node, n in self.waiting.items() if node in relevant}
        self.arrived: dict[Edge, Tensor] = {}
        self.owned: set[Edge] = set()  # gradients that nothing else refers to, free to overwrite
        self.ready = sorted((-n.sequence, n) for n in set(roots) if self.waiting.get(n) == 0)

    def run(self) -> None:
        while self.ready:
            node = heappop(self.ready)[1]
            if isinstance(node, AccumulateGrad):
                self.finish_leaf(node)
            else:
                self.evaluate(node)

    def evaluate(self, node: Node) -> None:
        if len(node.outputs) == 1:
            grads: Grads = [self.collect((node, 0), node.output_hooks)]
            runs = grads[0] is not None
        else:
            grads = [self.collect((node, i), node.output_hooks) for i in range(len(node.outputs))]
            runs = any(grad is not None for grad in grads)
        if self.wanted:
            needs = [edge is not None and edge[0] in self.waiting for edge in node.edges]
            runs = runs and any(needs)
        else:
            needs = [*map(bool, node.edges)]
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

    def collect(self, edge: Edge, hooks: dict[int, Hooks] | None) -> Tensor | None:
        """An output's whole gradient, after the hooks on that tensor."""
        grad = self.arrived.pop(edge, None)
        node, index = edge
        if grad is None or not (hooks or self.wanted or node.retaining):
            return grad
        for hook in list((hooks or {}).get(index, {}).values()):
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
        identities = [*map(id, grads), *map(id, results)]
        repeated = _repeated(identities) if len(set(identities)) < len(identities) else ()
        waiting, leaves = self.waiting, []
        for position, edge in enumerate(node.edges):
            if edge is None or not needs[position]:
                continue
            target, grad = edge[0], results[position]
            if grad is not None:
                if (grad._buffer.shape, grad.dtype, grad._backend) != target.outputs[edge[1]]:
                    grad = _fitted(grad, edge, node)
                self.deliver(
                    edge, grad, exclusive and grad._memory is None and id(grad) not in repeated
                )
            waiting[target] -= 1
            if not waiting[target]:
                if isinstance(target, AccumulateGrad):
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


def _repeated(identities: list[int]) -> set[int]:
    return {first for first, second in pairwise(sorted(identities)) if first == second}


def _count_consumers(roots: list[Node]) -> dict[Node, int]:
    """Every reachable node, with the number of edges that lead to it."""
    counts = dict.fromkeys(roots, 0)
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


def _leading_to(wanted: Sequence[Edge], nodes: dict[Node, int]) -> set[Node]:
    relevant = {node for node, _ in wanted}
    # A node is always younger than those that its edges lead to.
    for node in sorted(nodes, key=lambda node: node.sequence):
        if any(edge is not None and edge[0] in relevant for edge in node.edges):
            relevant.add(node)
    return relevant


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
