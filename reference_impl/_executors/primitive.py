"""Ops that are computed on the back end's arrays, and bring their own gradient rules."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from reference_impl._core import dtypes, strides
from reference_impl._core.arrays import cast, contiguous_copy, quiet_context
from reference_impl._core.devices import mixed_devices
from reference_impl._core.tensor import Tensor, wrap
from reference_impl._graph.derivative import Derivative, Formula
from reference_impl._graph.modes import MODE
from reference_impl.backends.contract import Backend
from reference_impl.backends.cpu.backlog import busy, ready
from reference_impl.backends.kernels import Array


class ArrayOp(Derivative):
    """A function on arrays, whose first parameter is `xp` or `backend`, and is given just that."""

    def __init__(self, compute: Formula, rules: Mapping[str, Formula]) -> None:
        super().__init__(compute.__name__.lstrip("_"), rules)
        self.compute = compute
        first, *self.parameters = inspect.signature(compute).parameters
        self.wants_backend = first == "backend"

    def named(self, args: Any, options: Mapping[str, Any]) -> dict[str, Any]:
        """A call's arguments by their parameters' names."""
        values = dict(zip(self.parameters, args))  # noqa: B905 (the keyword doubles the time)
        if options:
            values.update(options)
        return values


class Primitive(ArrayOp):
    """Called with tensors, it computes on their arrays, wraps the results and records the call.

    Tensors and lists of tensors go by position. Results are new, contiguous tensors.
    """

    def __init__(
        self, compute: Formula, rules: Mapping[str, Formula], widen: bool, fused: Formula | None
    ) -> None:
        super().__init__(compute, rules)
        self.widen = widen
        self.fused = fused

    def __call__(self, *args: Any, **options: Any) -> Any:
        tensors: list[Tensor] = []
        arrays = self._unwrap(args, tensors)
        backend, tracked = tensors[0]._backend, False
        for tensor in tensors:
            if tensor._backend is not backend:
                raise mixed_devices(self.name, backend, tensor._backend)
            if tensor._requires_grad or (tensor._base is not None and tensor.requires_grad):
                tracked = True
        computed = self.fused(backend.kernels, *arrays, **options) if self.fused else None
        if not (is_fused := computed is not None):
            if busy:
                wait_for(tensors)
            library = backend if self.wants_backend else backend.xp
            computed = quiet_context().run(self.compute, library, *arrays, **options)
        if isinstance(computed, tuple):
            result: Any = self._wrap_all(computed, is_fused, tensors)
        else:
            result = self._wrap(computed, is_fused, tensors)
        if tracked and MODE.recording:
            self.record(result, self.named(args, options))
        return result

    def _unwrap(self, arguments: Sequence[Any], tensors: list[Tensor]) -> list[Any]:
        """The arguments with arrays in place of tensors, which are added to `tensors`."""
        unwrapped = []
        for value in arguments:
            if isinstance(value, Tensor):
                tensors.append(value)
                if self.widen and value.dtype.itemsize == 2:
                    value = cast(value._backend.xp, value._array, dtypes.widened(value.dtype))
                else:
                    value = value._buffer
            elif type(value) is list:
                value = self._unwrap(value, tensors)
            unwrapped.append(value)
        return unwrapped

    def _wrap_all(
        self, arrays: Sequence[Array], is_fused: bool, inputs: list[Tensor]
    ) -> tuple[Tensor, ...]:
        return tuple([self._wrap(array, is_fused, inputs) for array in arrays])

    def _wrap(self, array: Array, is_fused: bool, inputs: list[Tensor]) -> Tensor:
        backend, narrow = inputs[0]._backend, inputs[0].dtype
        if not is_fused:  # the contract makes a kernel's result new and dense
            array = owned(backend, backend.xp.asarray(array), inputs)
        if self.widen and narrow.itemsize == 2 and array.dtype == dtypes.widened(narrow)._numpy:
            array = cast(backend.xp, ready(array), narrow)
        return wrap(array, backend)


def wait_for(tensors: list[Tensor]) -> None:
    """Let the array library use the tensors' buffers."""
    if busy:
        for tensor in tensors:
            ready(tensor._buffer)


def owned(backend: Backend, array: Array, inputs: list[Tensor]) -> Array:
    """The array, or a copy if it cannot be a new tensor's own: an input's view, or not dense."""
    is_view = array.base is not None
    usable = not is_view or (getattr(array.flags, "writeable", True) and _is_dense(array))
    for tensor in inputs:
        theirs = tensor._buffer
        if array is theirs or (is_view and backend.xp.may_share_memory(array, theirs)):
            usable = False
    return array if usable else contiguous_copy(backend, array)


def _is_dense(array: Array) -> bool:
    if array.flags.c_contiguous:
        return True
    return strides.is_dense(array.shape, tuple([step // array.itemsize for step in array.strides]))


def primitive(
    widen: bool = False, fused: Formula | None = None, **rules: Formula
) -> Callable[[Formula], Primitive]:
    """Decorates a function on arrays, with a gradient rule for each differentiable argument.

    With `widen`, 16-bit floats arrive as float32, and results go back to the first tensor's dtype.
    `fused` gets the back end's kernels and the same arguments first, and returns a kernel's
    results or None. It must not touch the arrays' values, which queued kernels may still write.
    """
    return lambda compute: Primitive(compute, rules, widen, fused)
