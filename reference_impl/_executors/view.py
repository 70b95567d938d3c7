"""Ops that show their input's memory in another geometry."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from reference_impl._core.dtypes import DType
from reference_impl._core.strides import Geometry
from reference_impl._core.tensor import Tensor, window
from reference_impl._graph.derivative import Derivative, Formula
from reference_impl._graph.modes import MODE
from reference_impl._graph.writes import MADE_WITHOUT_GRAD, ONE_OF_SEVERAL


class View(Derivative):
    """A function from `input`, as a geometry, to the view's geometry. It is called on a tensor."""

    def __init__(self, arrange: Callable[..., Geometry], rules: Mapping[str, Formula]) -> None:
        super().__init__(arrange.__name__.lstrip("_"), rules)
        self.arrange = arrange
        self.parameters = list(inspect.signature(arrange).parameters)

    def __call__(self, input: Tensor, *args: Any, dtype: DType | None = None) -> Tensor:
        geometry = self.arrange(input._geometry(), *args)
        result = window(input._storage(), input._backend, dtype or input.dtype, geometry)
        base = result._base = input if input._base is None else input._base
        result._counter = input._version_counter()
        if not MODE.recording:
            result._frozen_because = MADE_WITHOUT_GRAD
        elif input._frozen_because:
            result._frozen_because = input._frozen_because
        if input.requires_grad:
            result._base_node = base._node
            if MODE.recording:
                values = dict(zip(self.parameters, (input, *args), strict=True))
                self.record(result, {**values, "input_geometry": input._geometry()})
        return result


def view_op(**rules: Formula) -> Callable[[Callable[..., Geometry]], View]:
    """Decorates a function on geometries. Its rule may also ask for `input_geometry`."""
    return lambda arrange: View(arrange, rules)


def siblings(views: Iterable[Tensor]) -> tuple[Tensor, ...]:
    """Views that one call returns together. As in torch, recorded writes to them are refused."""
    result = tuple(views)
    for view in result:
        view._frozen_because = view._frozen_because or ONE_OF_SEVERAL
    return result
