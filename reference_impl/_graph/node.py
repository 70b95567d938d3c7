"""The graph's nodes and edges, and the tensors that nodes keep for the backward pass."""

from __future__ import annotations

import itertools
import weakref
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from reference_impl._core import strides
from reference_impl._core.dtypes import DType
from reference_impl._core.shapes import Shape
from reference_impl._core.tensor import Tensor, allocate
from reference_impl._graph.modes import MODE
from reference_impl.backends.contract import Backend

Grads: TypeAlias = Sequence[Tensor | None]
Hooks: TypeAlias = dict[int, Callable[..., Any]]
Edge: TypeAlias = tuple["Node", int]
"""Where a gradient goes: a node, and which of that operation's outputs it belongs to."""
Output: TypeAlias = tuple[Shape, DType, Backend]
"""What a gradient for one of an operation's outputs must look like."""

_ticket = itertools.count()


class RemovableHandle:
    """Takes a hook away again, by `remove()` or at the end of a `with` block."""

    def __init__(self, *registries: dict[int, Any]) -> None:
        self.id = next(_ticket)
        self._registries = registries

    def remove(self) -> None:
        """Stop calling the hook."""
        for registry in self._registries:
            registry.pop(self.id, None)

    def __enter__(self) -> RemovableHandle:
        return self

    def __exit__(self, *exception: object) -> None:
        self.remove()


def add_hook(hooks: Hooks, hook: Callable[..., Any]) -> RemovableHandle:
    """Put a hook at the end of a registry."""
    handle = RemovableHandle(hooks)
    hooks[handle.id] = hook
    return handle


def zeros_for(output: Output) -> Tensor:
    """The gradient of an output that nothing depended on."""
    shape, dtype, backend = output
    return allocate(backend, dtype, shape).zero_()


class Node:
    """One recorded operation: it turns its outputs' gradients into its inputs'."""

    returns_own_tensors = True
    """Whether nothing else keeps the new gradients that `apply` returns."""

    edges: Sequence[Edge | None]
    output_hooks: dict[int, Hooks] | None = None
    retaining: dict[int, weakref.ref[Tensor]] | None = None
    pre_hooks: Hooks | None = None
    post_hooks: Hooks | None = None

    def __init__(self, edges: Sequence[Edge | None]) -> None:
        self.edges = edges
        self.outputs: list[Output] = []
        self.sequence = next(_ticket)

    def apply(self, grads: Grads, needs: Sequence[bool]) -> Grads:
        """One gradient for each edge; those that are not needed may be None."""
        raise NotImplementedError

    def release(self) -> None:
        """Let go of saved tensors, once no further backward pass will come."""

    def add_output(self, tensor: Tensor) -> int:
        """Expect a gradient like `tensor`, and return its position."""
        self.outputs.append((tensor._buffer.shape, tensor.dtype, tensor._backend))
        return len(self.outputs) - 1

    def filled(self, grads: Grads) -> list[Tensor]:
        """The outputs' gradients, with zeros for those that nothing depended on."""
        pairs = zip(grads, self.outputs, strict=True)
        return [zeros_for(output) if grad is None else grad for grad, output in pairs]

    def hooks_of_output(self, index: int) -> Hooks:
        """The hooks that may replace one output's gradient."""
        if self.output_hooks is None:
            self.output_hooks = {}
        return self.output_hooks.setdefault(index, {})

    def name(self) -> str:
        """The operation's name, as printed in `grad_fn=<...>`."""
        return type(self).__name__

    @property
    def next_functions(self) -> tuple[tuple[Node | None, int], ...]:
        """The edges to the operations that made this one's inputs."""
        return tuple(edge or (None, 0) for edge in self.edges)

    def register_prehook(self, hook: Callable[[Grads], Grads | None]) -> RemovableHandle:
        """Let `hook(grad_outputs)` see or replace the gradients that enter this node."""
        self.pre_hooks = self.pre_hooks or {}
        return add_hook(self.pre_hooks, hook)

    def register_hook(self, hook: Callable[[Grads, Grads], Grads | None]) -> RemovableHandle:
        """Let `hook(grad_inputs, grad_outputs)` see or replace the gradients that leave it."""
        self.post_hooks = self.post_hooks or {}
        return add_hook(self.post_hooks, hook)

    def __repr__(self) -> str:
        return f"<{self.name()} object at {id(self):#x}>"


class AccumulateGrad(Node):
    """Where the graph ends: a leaf, whose `.grad` collects what arrives."""

    edges = ()

    def __init__(self, variable: Tensor) -> None:
        self.variable = variable
        self.outputs = [(variable._buffer.shape, variable.dtype, variable._backend)]
        self.sequence = next(_ticket)


def accumulate(tensor: Tensor, grad: Tensor, owned: bool) -> None:
    """Add to `tensor.grad`, which has the tensor's strides and shares memory with nothing.

    An `owned` gradient is referred to by nobody else, and is taken over without a copy.
    """
    if tensor._grad is not None:
        tensor._grad = tensor._grad + grad if MODE.recording else tensor._grad.add_(grad)
        return
    steps = tensor._strides
    if steps is not None and not strides.is_dense(tensor._buffer.shape, steps):
        steps = None
    if not owned or grad._memory is not None:
        grad = allocate(tensor._backend, tensor.dtype, tensor._buffer.shape, steps).copy_(grad)
    elif steps != grad._strides:
        grad._promise(steps or strides.contiguous(grad._buffer.shape))
    tensor._grad = grad


def edge_to(tensor: Tensor) -> Edge | None:
    """Where this tensor's gradient goes, if it has one."""
    node = tensor._node if tensor._base is None else tensor.grad_fn
    if node is not None:
        return node, tensor._output_index
    if not tensor._requires_grad:
        return None
    node = tensor._accumulator() if tensor._accumulator else None
    if node is None:
        node = AccumulateGrad(tensor)
        tensor._accumulator = weakref.ref(node)  # the graph keeps the leaf alive, not the reverse
    return node, 0


class SavedTensor:
    """A tensor that a node needs later, and the version that it had."""

    __slots__ = ("_output_index", "_tensor", "_version")

    def __init__(self, tensor: Tensor, output_index: int | None = None) -> None:
        # A node's own output is kept without its history, which would be a reference cycle.
        self._tensor = tensor if output_index is None else tensor._saved_twin()
        self._output_index = output_index
        self._version = tensor._counter.value if tensor._counter else 0

    def unpack(self, node: Node) -> Tensor:
        """The tensor as it was saved by `node`."""
        tensor = self._tensor
        if tensor._counter and tensor._counter.value != self._version:
            raise RuntimeError(
                f"{node.name()} needs a tensor of {tensor._describe()} that was modified by an "
                f"inplace operation: it was saved at version {self._version}, "
                f"and is now at version {tensor._version}"
            )
        if self._output_index is not None and MODE.recording:
            tensor = tensor.detach()
            if self._output_index < len(node.outputs) and tensor.dtype._differentiable:
                tensor._set_history(node, self._output_index)
        return tensor


def already_released(node: Node) -> RuntimeError:
    """The error for a second backward pass through a node that has let go of its tensors."""
    return RuntimeError(
        f"{node.name()} cannot run a second time, because the first backward pass freed its "
        "saved tensors; pass retain_graph=True to the first"
    )
