"""Ops that show their input's memory in another geometry.

A view op is a pure function from its input's geometry to the view's, so its answers are remembered,
together with the checks that it has passed. Its arguments must therefore be hashable, and their
integers plain: convert them first, with `as_int` and `as_ints`.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

from reference_impl._core import strides
from reference_impl._core.dtypes import DType
from reference_impl._core.shapes import Shape, memoized
from reference_impl._core.strides import Geometry, Placement
from reference_impl._core.tensor import Tensor, bare
from reference_impl._graph.derivative import Derivative, Formula
from reference_impl._graph.modes import MODE
from reference_impl._graph.writes import MADE_WITHOUT_GRAD, ONE_OF_SEVERAL

_MOST_SIBLINGS_REMEMBERED = 256


class _ViewDerivative(Derivative):
    """Its rule may also ask for `input_geometry`."""

    def __init__(self, arrange: Formula, rules: Mapping[str, Formula]) -> None:
        super().__init__(arrange.__name__.lstrip("_"), rules)
        self.parameters = list(inspect.signature(arrange).parameters)

    def record_view(self, result: Any, input: Tensor, args: tuple[Any, ...]) -> None:
        values = dict(zip(self.parameters, (input, *args)))  # noqa: B905 (slower with the keyword)
        if "input_geometry" in self.used:
            values["input_geometry"] = input._geometry()
        self.record(result, values)


def _geometry(shape: Shape, steps: Shape | None, offset: int) -> Geometry:
    return Geometry(shape, steps or strides.contiguous(shape), offset)


def _view_at(input: Tensor, placement: Placement, dtype: DType, frozen: str | None) -> Tensor:
    """A view, as yet without a history of its own."""
    memory = input._memory
    if memory is None:
        memory = input._storage()
    shape, byte_steps, start, steps, offset = placement
    backend = input._backend
    view = bare(
        Tensor, backend.view(memory, dtype._numpy, shape, byte_steps, start), dtype, backend
    )
    view._memory, view._strides, view._offset = memory, steps, offset
    view._frozen_because = frozen
    view._counter = input._counter or input._version_counter()
    base = view._base = input if input._base is None else input._base
    if input._requires_grad or base._requires_grad:
        view._base_node = base._node
    return view


def view_op(**rules: Formula) -> Callable[[Callable[..., Geometry]], Callable[..., Tensor]]:
    """Decorates a function on geometries, which is then called on a tensor."""

    def decorate(arrange: Callable[..., Geometry]) -> Callable[..., Tensor]:
        derivative = _ViewDerivative(arrange, rules)

        @memoized
        def place(shape: Shape, steps: Any, offset: int, itemsize: int, args: Any) -> Placement:
            return strides.placement(*arrange(_geometry(shape, steps, offset), *args), itemsize)

        def view(input: Tensor, *args: Any, dtype: DType | None = None) -> Tensor:
            dtype, recording = dtype or input.dtype, MODE.recording
            where = place(input._buffer.shape, input._strides, input._offset, dtype.itemsize, args)
            frozen = input._frozen_because if recording else MADE_WITHOUT_GRAD
            result = _view_at(input, where, dtype, frozen)
            if recording and input.requires_grad:
                derivative.record_view(result, input, args)
            return result

        return view

    return decorate


def sibling_views(**rules: Formula) -> Callable[[Formula], Callable[..., tuple[Tensor, ...]]]:
    """Like `view_op`, for several geometries. As in torch, recorded writes to them are refused.

    They share one node: each view's own would fill a gradient as large as the whole input.
    """

    def decorate(arrange: Callable[..., Iterable[Geometry]]) -> Callable[..., tuple[Tensor, ...]]:
        derivative = _ViewDerivative(arrange, rules)

        @lru_cache(maxsize=256)
        def place(shape: Shape, steps: Any, offset: int, itemsize: int, args: Any) -> list[Any]:
            geometries = arrange(_geometry(shape, steps, offset), *args)
            return [strides.placement(*geometry, itemsize) for geometry in geometries]

        def views(input: Tensor, *args: Any) -> tuple[Tensor, ...]:
            dtype, recording = input.dtype, MODE.recording
            where = place(input._buffer.shape, input._strides, input._offset, dtype.itemsize, args)
            if len(where) > _MOST_SIBLINGS_REMEMBERED:
                place.cache_clear()
            frozen = (input._frozen_because or ONE_OF_SEVERAL) if recording else MADE_WITHOUT_GRAD
            results = tuple([_view_at(input, placement, dtype, frozen) for placement in where])
            if recording and input.requires_grad:
                derivative.record_view(results, input, args)
            return results

        return views

    return decorate
