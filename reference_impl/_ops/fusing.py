"""For composite ops that offer their whole call to one kernel."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import compress
from typing import Any

from reference_impl._core.tensor import Tensor
from reference_impl._graph import calls
from reference_impl._graph.modes import MODE, enable_grad
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array


def are_on(backend: Backend, *tensors: Tensor | None) -> bool:
    """If not, the plain definition raises the error."""
    return all(tensor is None or tensor._backend is backend for tensor in tensors)


def buffers(*tensors: Tensor | None) -> list[Array]:
    """The tensors as a kernel takes them."""
    return [None if tensor is None else tensor._buffer for tensor in tensors]


def retraced_grads(
    plain: Callable[..., Sequence[Tensor]],
    operands: Sequence[Any],
    grads: Sequence[Tensor],
    needs: Sequence[bool],
) -> list[Tensor | None]:
    """Gradients by way of the plain definition, which can be differentiated again."""
    is_recording = MODE.recording
    with enable_grad():
        # Views end the walk, which would otherwise go on to an operand that another depends on.
        own = [x.view_as(x) if needed else x for x, needed in zip(operands, needs, strict=True)]
        results = plain(*own)
    tracked = [result.requires_grad for result in results]
    outputs, seeds = list(compress(results, tracked)), list(compress(grads, tracked))
    found = iter(calls.grad(outputs, list(compress(own, needs)), seeds, create_graph=is_recording))
    return [next(found) if needed else None for needed in needs]
