"""A tensor's own controls for autograd."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import Any

from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, METHOD, PROPERTY, op
from reference_impl._graph import calls, writes
from reference_impl._graph.node import RemovableHandle, add_hook


@op(METHOD)
def backward(
    input: Tensor,
    gradient: Tensor | None = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    inputs: Any = None,
) -> None:
    """Add this tensor's gradients to the `.grad` of the leaves that it came from.

    >>> x = torch.tensor([1.0, 2.0], requires_grad=True)
    >>> (x * x).sum().backward()
    >>> x.grad
    tensor([2., 4.])
    """
    calls.backward(input, gradient, retain_graph, create_graph, inputs=inputs)


@op(METHOD)
def requires_grad_(input: Tensor, requires_grad: bool = True) -> Tensor:
    """Start or stop recording operations on this leaf."""
    if not isinstance(requires_grad, bool):
        raise TypeError(f"requires_grad_: expected a bool, but got {requires_grad!r}")
    if requires_grad and not input.dtype._differentiable:
        raise RuntimeError(f"a tensor of {input.dtype} cannot require grad")
    if not requires_grad and not input.is_leaf:
        raise RuntimeError("requires_grad can be turned off only on a leaf; use detach()")
    input._requires_grad = requires_grad
    return input


@op(FUNCTION, METHOD)
def detach(input: Tensor) -> Tensor:
    """The same memory, without the history."""
    result = input._alias()
    result._counter = input._version_counter()
    return result


@op(FUNCTION, METHOD)
def detach_(input: Tensor) -> Tensor:
    """Drop the tensor's history, which makes it a leaf."""
    if input._base is not None:
        raise RuntimeError("detach_: a view cannot be detached in place; use detach()")
    input._node, input._output_index, input._requires_grad = None, 0, False
    return input


def _require_grad(name: str, input: Tensor) -> None:
    if not input.requires_grad:
        raise RuntimeError(f"{name}: the tensor does not require grad")


@op(METHOD)
def retain_grad(input: Tensor) -> None:
    """Let `backward` fill `.grad` although the tensor is not a leaf."""
    _require_grad("retain_grad", input)
    if (node := input.grad_fn) is not None:
        node.retaining = {**(node.retaining or {}), input._output_index: weakref.ref(input)}
        input._retains_grad = True


@op(PROPERTY)
def retains_grad(input: Tensor) -> bool:
    """Whether `retain_grad` is in force."""
    return input._retains_grad


@op(PROPERTY)
def output_nr(input: Tensor) -> int:
    """Which of its `grad_fn`'s results the tensor is."""
    return 0 if input.grad_fn is None else input._output_index


@op(FUNCTION, METHOD)
def is_inference(input: Tensor) -> bool:
    """False: what `inference_mode` makes here is an ordinary tensor, with no limits on its use."""
    return False


@op(METHOD)
def register_hook(input: Tensor, hook: Callable[[Tensor], Tensor | None]) -> RemovableHandle:
    """Let `hook(grad)` see this tensor's gradient, and replace it by returning another."""
    _require_grad("register_hook", input)
    if (node := input.grad_fn) is not None:
        return add_hook(node.hooks_of_output(input._output_index), hook)
    input._grad_hooks = input._grad_hooks or {}
    return add_hook(input._grad_hooks, hook)


@op(METHOD)
def register_post_accumulate_grad_hook(
    input: Tensor, hook: Callable[[Tensor], None]
) -> RemovableHandle:
    """Call `hook(leaf)` each time that `backward` has updated this leaf's `.grad`."""
    _require_grad("register_post_accumulate_grad_hook", input)
    if not input.is_leaf:
        raise RuntimeError("register_post_accumulate_grad_hook: the tensor is not a leaf")
    input._accumulation_hooks = input._accumulation_hooks or {}
    return add_hook(input._accumulation_hooks, hook)


@op(METHOD, name="_rebuild_view_history")
def rebuild_view_history(input: Tensor) -> None:
    writes.rebuild_view_history(input)
