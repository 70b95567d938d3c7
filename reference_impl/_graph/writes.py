"""What an in-place write does to history, for a plain tensor and for a view."""

from __future__ import annotations

from collections.abc import Sequence

from reference_impl._core.mirrors import flip_of
from reference_impl._core.strides import Geometry
from reference_impl._core.tensor import Tensor, allocate
from reference_impl._graph.modes import enable_grad
from reference_impl._graph.node import Edge, Grads, Node, edge_to

MADE_WITHOUT_GRAD = "was made while recording was off"
ONE_OF_SEVERAL = "is one of several that a single call returned"
MADE_BY_FUNCTION = "was returned by an autograd.Function"


def check_recordable_write(op: str, target: Tensor) -> None:
    """Refuse a write that autograd could not account for."""
    base = target if target._base is None else target._base
    if target._frozen_because:
        raise RuntimeError(
            f"{op}: cannot write in place to a view that {target._frozen_because}; clone it first"
        )
    if (target._requires_grad and target.is_leaf) or (base._requires_grad and base._node is None):
        raise RuntimeError(
            f"{op}: an in-place operation cannot change a leaf that requires grad, or a view of "
            "one; do it under no_grad()"
        )


def replace_history(target: Tensor, edge: Edge) -> None:
    """Make `edge` the history of the values that were just written into `target`."""
    if (base := target._base) is not None:
        target, edge = base, (WriteThroughView(base, target, edge), 0)
    if target._retains_grad and target._node is not None and target._node.retaining:
        edge[0].retaining = {edge[1]: target._node.retaining.pop(target._output_index)}
    target._set_history(*edge)


def rebuild_view_history(view: Tensor) -> None:
    """Derive a view's history afresh from its base's, which has changed."""
    base = view._base
    assert base is not None
    if view._frozen_because:
        raise RuntimeError(
            f"the base of a view was changed in place, but the view {view._frozen_because}; "
            "clone the view before the change"
        )
    with enable_grad():
        fresh = _region(base._flipped(flip_of(base)), view._geometry(), view.dtype.is_complex)
        if flip := flip_of(view):  # of a copy, since a write to the view's mirror may be under way
            fresh = fresh.clone()._flipped(flip)
    if fresh._node is not None and view._retains_grad and view._node is not None:
        fresh._node.retaining, view._node.retaining = view._node.retaining, None
    view._node, view._output_index = fresh._node, fresh._output_index
    view._requires_grad, view._base_node = fresh._requires_grad, base._node


class WriteThroughView(Node):
    """The history of a base, part of which was overwritten through a view."""

    def __init__(self, base: Tensor, view: Tensor, written: Edge) -> None:
        super().__init__((edge_to(base), written))
        self.add_output(base)
        self._base_strides = base._stride()
        start = base._offset * base.dtype.itemsize // view.dtype.itemsize
        self._region = view._geometry()._replace(offset=max(view._offset - start, 0))
        self._is_complex = view.dtype.is_complex
        self._base_flip, self._view_flip = flip_of(base), flip_of(view)

    def apply(self, grads: Grads, needs: Sequence[bool]) -> Grads:
        assert grads[0] is not None
        shape, dtype, backend = self.outputs[0]
        rest = allocate(backend, dtype, shape, self._base_strides)
        rest.copy_(grads[0]._flipped(self._base_flip))
        region = _region(rest, self._region, self._is_complex)
        written = region.clone()
        region.zero_()
        return rest._flipped(self._base_flip), written._flipped(self._view_flip)

    def name(self) -> str:
        return "CopySlices"


def _region(base: Tensor, geometry: Geometry, is_complex: bool) -> Tensor:
    """The view of `base` with this geometry, which counts in the view's own elements."""
    if is_complex == base.dtype.is_complex:
        return base.as_strided(*geometry)
    if not is_complex:
        return base._view_as_real().as_strided(*geometry)
    shape, steps, offset = geometry
    pairs = base.as_strided((*shape, 2), (*(2 * step for step in steps), 1), 2 * offset)
    return pairs._view_as_complex()
