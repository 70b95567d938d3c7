"""Picking elements by an index tensor or a mask, and the writes that undo that."""

from __future__ import annotations

from typing import Any

from reference_impl._core import dtypes, shapes
from reference_impl._core.arrays import queue_clone, queue_copy, quietly
from reference_impl._core.devices import mixed_devices
from reference_impl._core.shapes import Shape, as_int, wrap_dim
from reference_impl._core.tensor import Tensor
from reference_impl._executors import writes
from reference_impl._executors.forms import FUNCTION, INPLACE, METHOD, OUT, op
from reference_impl._executors.primitive import primitive
from reference_impl._executors.writes import write_out
from reference_impl._graph.derivative import Derivative, RuleNode
from reference_impl.backends.contract import Backend
from reference_impl.backends.cpu.backlog import ready
from reference_impl.backends.kernels import Array

INDEX_DTYPES = (dtypes.int64, dtypes.int32)


def _positions(xp: Any, index: Array, dim: int) -> tuple[Array, ...]:
    """Each element's own coordinates, with its value in `index` in place of the one along `dim`."""
    if not index.ndim:
        return (index[None],)
    positions, last = [index] * index.ndim, index.ndim - 1
    for other, size in enumerate(index.shape):
        if other != dim:
            positions[other] = xp.arange(size).reshape((size,) + (1,) * (last - other))
    return tuple(positions)


def first_outside(index: Tensor, size: int, lowest: int = 0) -> int | None:
    """The first entry that is no position in a dimension of this size, if there is one."""
    backend = index._backend
    extent = backend.kernels.extent(index._buffer)
    if backend.capturing or (extent is not None and extent[0] >= lowest and extent[1] < size):
        return None
    entries = index._array
    outside = (entries < lowest) | (entries >= size)
    return int(entries[outside][0]) if outside.any() else None


def check_positions(name: str, index: Tensor, size: int, signed: bool = False) -> None:
    """Refuse an entry that is none of `size` positions. If `signed`, they count from both ends."""
    if (entry := first_outside(index, size, -size if signed else 0)) is not None:
        raise IndexError(f"{name}: index {entry} is outside the {size} positions that there are")


def require_dtype_of(name: str, input: Tensor, source: Tensor) -> None:
    """Refuse to write elements of another dtype."""
    if source.dtype is not input.dtype:
        raise RuntimeError(f"{name}: elements of {source.dtype} cannot go into {input.dtype}")


def check_covers(name: str, shape: Shape, index: Tensor, except_dim: int | None = None) -> None:
    """Refuse an index that has another rank than `shape`, or is longer in some dimension."""
    if index._buffer.shape == shape:
        return
    own, wanted = shape or (1,), index._buffer.shape or (1,)
    if len(own) != len(wanted) or any(
        wanted[dim] > own[dim] for dim in range(len(own)) if dim != except_dim
    ):
        raise RuntimeError(
            f"{name}: an index of shape {list(index.shape)} does not fit the shape {list(shape)}"
        )


def checked_dim(name: str, input: Tensor, dim: int, index: Tensor) -> int:
    """The dimension that `index` points along. An index without elements is never wrong."""
    shape = input._buffer.shape
    dim = wrap_dim(name, dim, len(shape))
    if not index._buffer.size:
        return dim
    if index.dtype not in INDEX_DTYPES:
        raise RuntimeError(f"{name}: the index must be int64 or int32, not {index.dtype}")
    check_covers(name, shape, index, except_dim=dim)
    size = shape[dim] if shape else 1
    if (entry := first_outside(index, size)) is not None:
        raise RuntimeError(f"{name}: index {entry} is outside dimension {dim} of size {size}")
    return dim


def _added_to_zeros(shape: Shape, dim: int, index: Tensor, values: Tensor) -> Tensor:
    return scatter_into(values.new_zeros(shape), dim, index, values, "sum")


@primitive(
    fused=lambda kernels, *call: kernels.queued.gather(*call),
    input=lambda grad, input_shape, dim, index: _added_to_zeros(input_shape, dim, index, grad),
)
def _gather(xp: Any, input: Array, dim: int, index: Array) -> Array:
    if not index.size:
        return xp.empty(index.shape, input.dtype)
    picked = (input if input.ndim else input[None])[_positions(xp, index, dim)]
    return picked if index.ndim else picked.reshape(())


@op(FUNCTION, OUT, METHOD)
def gather(input: Tensor, dim: int, index: Tensor, *, sparse_grad: bool = False) -> Tensor:
    """For each entry of `index`, the element at that position along `dim`.

    Gradients are dense, whatever `sparse_grad` says.

    >>> torch.tensor([[1, 2], [3, 4]]).gather(1, torch.tensor([[1], [0]]))
    tensor([[2],
            [3]])
    """
    return _gather(input, checked_dim("gather", input, dim, index), index)


def _combine_at(xp: Any, out: Array, dim: int, index: Array, src: Array, combine: Any) -> None:
    """`combine.at`, which CuPy lacks: sort by place, and fold each run in doubling steps."""
    places = xp.arange(out.size).reshape(out.shape)[_positions(xp, index, dim)].reshape(-1)
    order = xp.argsort(places, kind="stable")
    places, values, reach = places[order], src.reshape(-1)[order], 1
    while (is_same := places[reach:] == places[:-reach]).any():
        values[reach:] = xp.where(is_same, combine(values[reach:], values[:-reach]), values[reach:])
        reach *= 2
    is_last = xp.diff(places, append=-1) != 0
    key = xp.unravel_index(places[is_last], out.shape)
    out[key] = combine(values[is_last], out[key])


def _scatter(backend: Backend, out: Array, dim: int, index: Array, src: Array, reduce: str) -> None:
    if backend.kernels.queued.scatter(out, dim, index, src, reduce) is not None:
        return
    xp, (out, index, src) = backend.xp, map(ready, (out, index, src))
    if reduce == "replace":
        out[_positions(xp, index, dim)] = src
    elif reduce == "sum":
        quietly(xp.add.at, out, _positions(xp, index, dim), src)
    else:
        combine = {"prod": xp.multiply, "amax": xp.maximum, "amin": xp.minimum}[reduce]
        quietly(_combine_at, xp, out, dim, index, src, combine)


def _kept_part(grad: Tensor, dim: int, index: Tensor, reduce: str) -> Tensor:
    return grad if reduce == "sum" else fill_at(grad.clone(), dim, index, grad.new_zeros(()))


_SCATTER = Derivative(
    "scatter", {"target": _kept_part, "src": lambda grad, dim, index: _gather(grad, dim, index)}
)


def scatter_into(
    target: Tensor, dim: int, index: Tensor, src: Tensor, reduce: str = "replace"
) -> Tensor:
    """The reverse of `gather`, in place, for a checked index that has the shape of `src`.

    Of the ways to `reduce`, only "replace" and "sum" may be recorded.
    """
    backend, dtype = target._backend, target.dtype
    for tensor in index, src:
        if tensor._backend is not backend:
            raise mixed_devices("scatter", backend, tensor._backend)
    node = None
    if writes.must_record("scatter", target, src.requires_grad):
        arguments = {"target": target, "dim": dim, "index": index, "src": src, "reduce": reduce}
        node = RuleNode(_SCATTER, arguments)
    if index._buffer.size:
        out, entries, values = (
            t._buffer if t.ndim else t._buffer[None] for t in (target, index, src)
        )
        if reduce == "replace" or (wide := dtypes.widened(dtype)) is dtype:
            _scatter(backend, out, dim, entries, values, reduce)
        else:
            total = queue_clone(backend, out, wide)
            _scatter(backend, total, dim, entries, queue_clone(backend, values, wide), reduce)
            queue_copy(backend, out, total)
    writes.end_write(target, node)
    return target


def fill_at(target: Tensor, dim: int, index: Tensor, value: Tensor) -> Tensor:
    """Write one 0-d value at all of a checked index's positions."""
    return scatter_into(target, dim, index, value.expand(index._buffer.shape))


def sum_of_slices(grad: Tensor, input_shape: Shape, dim: int, index: Tensor) -> Tensor:
    """The gradient of `slices_at`: each slice goes back to where it came from, and adds up."""
    count, after = index._buffer.size, input_shape[dim + 1 :]
    shape = (*input_shape[:dim], count, *after)
    places = index.reshape(count, *[1] * len(after)).expand(shape)
    return _added_to_zeros(input_shape, dim, places, grad.reshape(shape))


def take_slices(xp: Any, input: Array, dim: int, index: Array) -> Array:
    """The slices at checked positions along `dim`, whose place the index's dimensions take."""
    if not (input.size and index.size):
        return xp.empty((*input.shape[:dim], *index.shape, *input.shape[dim + 1 :]), input.dtype)
    return input[(*[slice(None)] * dim, index)]


slices_at = primitive(fused=lambda kernels, *call: kernels.queued.take(*call), input=sum_of_slices)(
    take_slices
)


@primitive(
    fused=lambda kernels, *call: kernels.queued.pack(*call),
    input=lambda grad, mask: _unmask(grad, mask),
)
def masked(xp: Any, input: Array, mask: Array) -> Array:
    """`input[mask]`, for a boolean mask that has one or more of the input's first dimensions."""
    return input[mask]


@primitive(
    fused=lambda kernels, *call: kernels.queued.spread(*call),
    input=lambda grad, mask: masked(grad, mask),
)
def _unmask(xp: Any, input: Array, mask: Array) -> Array:
    whole = xp.zeros(mask.shape + input.shape[1:], input.dtype)
    whole[mask] = input
    return whole


@op(FUNCTION, OUT, METHOD)
def masked_select(input: Tensor, mask: Tensor) -> Tensor:
    """A vector of the elements where the mask is true, after the two are broadcast together."""
    if mask.dtype is not dtypes.bool:
        raise RuntimeError(f"masked_select: the mask must be bool, not {mask.dtype}")
    if input._buffer.shape != mask._buffer.shape or not mask._buffer.ndim:
        shape = shapes.broadcast("masked_select", input.shape, mask.shape) or (1,)
        input, mask = input.expand(shape), mask.expand(shape)
    return masked(input, mask)


@op(FUNCTION, METHOD, INPLACE)
def masked_scatter(input: Tensor, mask: Tensor, source: Tensor) -> Tensor:
    """The input, with the source's first elements, in order, wherever the mask is true.

    >>> torch.zeros(3).masked_scatter(torch.tensor([True, False, True]), torch.arange(1.0, 9.0))
    tensor([1., 0., 2.])
    """
    if mask.dtype is not dtypes.bool:
        raise RuntimeError(f"masked_scatter: the mask must be bool, not {mask.dtype}")
    require_dtype_of("masked_scatter", input, source)
    shape = shapes.broadcast("masked_scatter", input._buffer.shape, mask._buffer.shape)
    mask = mask.expand(shape)
    count = int(mask._backend.xp.count_nonzero(mask._array))
    if count > source.numel():
        raise RuntimeError(f"masked_scatter: {source.numel()} elements cannot fill {count} places")
    placed = _unmask(source.flatten()[:count], mask.flatten())
    return placed.view(shape).where(mask, input).contiguous()


@primitive(widen=True, fused=lambda kernels, input: kernels.queued.argwhere(input))
def _argwhere(xp: Any, input: Array) -> Array:
    return xp.argwhere(input)


@op(FUNCTION, METHOD)
def argwhere(input: Tensor) -> Tensor:
    """A row of coordinates for each element that is not zero.

    >>> torch.tensor([[0, 7], [5, 0]]).argwhere()
    tensor([[0, 1],
            [1, 0]])
    """
    rows = _argwhere(input)
    return rows._promise((1, max(len(rows._buffer), 1)))


@op(FUNCTION, OUT, METHOD)
def nonzero(input: Tensor, *, as_tuple: bool = False, out: Tensor | None = None) -> Any:
    """What `argwhere` gives; or with `as_tuple`, one vector of coordinates for each dimension."""
    if not as_tuple:
        return write_out("nonzero", argwhere(input), out)
    if out is not None:
        raise TypeError("nonzero: out cannot be combined with as_tuple=True")
    return argwhere(input if input.ndim else input.unsqueeze(0)).unbind(1)


@op(FUNCTION, OUT, METHOD)
def nonzero_static(input: Tensor, *, size: int, fill_value: int = -1) -> Tensor:
    """What `argwhere` gives, cut or padded to `size` rows."""
    size, fill_value = as_int("nonzero_static", size), as_int("nonzero_static", fill_value)
    if size < 0:
        raise RuntimeError(f"nonzero_static: size must not be negative, but is {size}")
    found = argwhere(input)[:size]
    rows = found.new_empty((size, input.ndim))
    rows[: len(found)], rows[len(found) :] = found, fill_value
    return rows
