"""Ops that combine one tensor's elements along some dimensions."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.arrays import cast, quiet_context
from reference_impl._core.shapes import Shape
from reference_impl._core.tensor import Tensor, wrap
from reference_impl._executors.primitive import ArrayOp
from reference_impl._graph.derivative import Formula
from reference_impl._graph.modes import MODE
from reference_impl.backends.cpu.backlog import ready


class Reduction(ArrayOp):
    """Like a widening primitive, with less to do for each call: the result is always new."""

    def __init__(self, compute: Formula, fused: Formula, rule: Formula) -> None:
        super().__init__(compute, {"input": rule})
        self.fused = fused

    def __call__(self, input: Tensor, dims: Shape, keepdim: bool, *settings: Any) -> Tensor:
        backend, dtype, array = input._backend, input.dtype, input._buffer
        if is_narrow := dtype.itemsize == 2:
            array = cast(backend.xp, input._array, dtypes.widened(dtype))
        reduced = self.fused(backend.kernels.queued, array, dims, *settings)
        if reduced is None:
            library = backend if self.wants_backend else backend.xp
            call = library, ready(array), dims, keepdim
            reduced = backend.xp.asarray(quiet_context().run(self.compute, *call, *settings))
        elif not keepdim:
            reduced = reduced.squeeze(dims)
        result = wrap(cast(backend.xp, ready(reduced), dtype) if is_narrow else reduced, backend)
        if MODE.recording and input.requires_grad:
            self.record(result, self.named((input, dims, keepdim, *settings), {}))
        return result


def reduction(fused: Formula, input: Formula) -> Callable[[Formula], Reduction]:
    """Decorates `compute(xp or backend, input, dims, keepdim, *settings)`, with its input's rule.

    `fused(queued kernels, input, dims, *settings)` is tried first, and always keeps the dimensions.
    Both get 16-bit floats as float32.
    """
    return lambda compute: Reduction(compute, fused, input)
