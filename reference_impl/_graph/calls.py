"""`backward` and `grad`: their arguments, turned into one backward walk."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from reference_impl._core.tensor import Tensor
from reference_impl._graph.engine import run_backward
from reference_impl._graph.node import Edge, edge_to, zeros_for

Tensors: TypeAlias = Tensor | Iterable[Tensor]
Seeds: TypeAlias = Tensor | Sequence[Tensor | None] | None


def backward(
    tensors: Tensors,
    grad_tensors: Seeds = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    inputs: Tensors | None = None,
) -> None:
    """Add the gradients of `tensors` to the `.grad` of all leaves, or only of `inputs`."""
    roots = _roots("backward", tensors, grad_tensors)
    wanted = None
    if inputs is not None:
        chosen = _listed("backward", inputs)
        wanted = _edges("backward", "input", chosen)
        for tensor in chosen:
            tensor.retain_grad()
    run_backward(roots, _keeps_graph(retain_graph, create_graph), create_graph, wanted)


def grad(
    outputs: Tensors,
    inputs: Tensors,
    grad_outputs: Seeds = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    only_inputs: bool = True,
    allow_unused: bool | None = None,
    *,
    materialize_grads: bool = False,
) -> tuple[Any, ...]:
    """The gradients of `outputs` for each of `inputs`. No `.grad` changes.

    >>> x = torch.tensor(3.0, requires_grad=True)
    >>> (first,) = torch.autograd.grad(x * x * x, x, create_graph=True)
    >>> torch.autograd.grad(first, x)
    (tensor(18.),)
    """
    if materialize_grads and allow_unused is False:
        raise ValueError("grad: materialize_grads=True contradicts allow_unused=False")
    roots = _roots("grad", outputs, grad_outputs)
    wanted = _edges("grad", "input", _listed("grad", inputs))
    keep_graph = _keeps_graph(retain_graph, create_graph)
    found = run_backward(roots, keep_graph, create_graph, wanted, accumulating=False)
    for position, edge in enumerate(wanted):
        if edge in found:
            continue
        if materialize_grads:
            found[edge] = zeros_for(edge[0].outputs[edge[1]]).requires_grad_(create_graph)
        elif not allow_unused:
            raise RuntimeError(
                f"grad: the outputs do not depend on input {position}; "
                "pass allow_unused=True if that is intended"
            )
    return tuple(map(found.get, wanted))


def _keeps_graph(retain_graph: bool | None, create_graph: bool) -> bool:
    return create_graph if retain_graph is None else retain_graph


def _listed(name: str, tensors: Tensors) -> list[Tensor]:
    listed = [tensors] if isinstance(tensors, Tensor) else list(tensors)
    if not listed:
        raise RuntimeError(f"{name}: expected at least one tensor")
    for tensor in listed:
        if not isinstance(tensor, Tensor):
            raise TypeError(f"{name}: expected Tensors, but got {type(tensor).__name__}")
    return listed


def _edges(name: str, role: str, tensors: list[Tensor]) -> list[Edge]:
    edges = []
    for position, tensor in enumerate(tensors):
        if (edge := edge_to(tensor)) is None:
            raise RuntimeError(f"{name}: {role} {position} does not require grad")
        edges.append(edge)
    return edges


def _roots(name: str, tensors: Tensors, seeds: Seeds) -> list[tuple[Edge, Tensor]]:
    outputs = _listed(name, tensors)
    given = [seeds] if isinstance(seeds, Tensor) else seeds or [None] * len(outputs)
    if len(given) != len(outputs):
        raise RuntimeError(f"{name}: got {len(outputs)} outputs, but {len(given)} gradients")
    edges = _edges(name, "output", outputs)
    roots = []
    for position, edge in enumerate(edges):
        roots.append((edge, _seed(name, outputs[position], given[position])))
    return roots


def _seed(name: str, output: Tensor, given: Tensor | None) -> Tensor:
    if given is None:
        if output.numel() != 1 or output.dtype.is_complex:
            raise RuntimeError(
                f"{name}: an output of {output._describe()} is not one real number, "
                "so its gradient must be given"
            )
        return output.new_ones(output._buffer.shape)
    if not isinstance(given, Tensor):
        raise TypeError(f"{name}: a gradient must be a Tensor, not {type(given).__name__}")
    if (
        given._buffer.shape != output._buffer.shape
        or given.dtype.is_complex != output.dtype.is_complex
    ):
        raise RuntimeError(
            f"{name}: a gradient of {given._describe()} does not fit "
            f"an output of {output._describe()}"
        )
    return given
