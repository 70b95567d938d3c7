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
from reference_impl._core.placement import Placement, place, place_view
from reference_impl._core.shapes import Shape, memoized
from reference_impl._core.strides import Geometry
from reference_impl._core.tensor import Tensor, view_at
from reference_impl._graph.derivative import Derivative, Formula
from reference_impl._graph.modes import MODE
from reference_impl._graph.writes import MADE_WITHOUT_GRAD, ONE_OF_SEVERAL

_MOST_SIBLINGS_REMEMBERED = 256  # of one call, so that a long `unbind` leaves nothing behind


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


def view_op(
    retype: Callable[[DType], DType] | None = None, **rules: Formula
) -> Callable[[Callable[..., Geometry | None]], Callable[..., Tensor]]:
    """Decorates a function on geometries, which is then called on a tensor.

    Where the function returns None, so does the call. `retype` gives the view another dtype.
    """

    def decorate(arrange: Callable[..., Geometry | None]) -> Callable[..., Tensor]:
        derivative = _ViewDerivative(arrange, rules)

        @memoized
        def plan(
            shape: Shape, steps: Any, offset: int, dtype: DType, args: Any
        ) -> Placement | None:
            source = _geometry(shape, steps, offset)
            if (geometry := arrange(source, *args)) is None:
                return None
            if retype is not None:
                return place(*geometry, retype(dtype))
            return place_view(geometry, source, dtype)

        def view(input: Tensor, *args: Any) -> Any:
            at = plan(input._buffer.shape, input._strides, input._offset, input.dtype, args)
            if at is None:
                return None
            result = view_at(input, at)
            if not MODE.recording:
                result._frozen_because = MADE_WITHOUT_GRAD
            elif input.requires_grad:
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
        def plan(shape: Shape, steps: Any, offset: int, dtype: DType, args: Any) -> list[Placement]:
            source = _geometry(shape, steps, offset)
            return [place_view(geometry, source, dtype) for geometry in arrange(source, *args)]

        def views(input: Tensor, *args: Any) -> tuple[Tensor, ...]:
            places = plan(input._buffer.shape, input._strides, input._offset, input.dtype, args)
            if len(places) > _MOST_SIBLINGS_REMEMBERED:
                plan.cache_clear()
            recording, results = MODE.recording, []
            frozen = (input._frozen_because or ONE_OF_SEVERAL) if recording else MADE_WITHOUT_GRAD
            for at in places:
                results.append(view_at(input, at))
                results[-1]._frozen_because = frozen
            if recording and input.requires_grad:
                derivative.record_view(results, input, args)
            return tuple(results)

        return views

    return decorate
