"""The Tensor: its state, its memory and its place in the autograd graph.

Note: private layouts
---------------------
`_array` always holds the tensor's values in its logical shape, so anything may read it. Until
someone asks for `_storage()`, the tensor is the array's only owner and the array may lie in any
dense order of dimensions: `_strides` is just a promise. That lets kernels hand channels-last
activations to each other while users see torch's strides. `_storage()` keeps the promise, by
reordering if it must. Whatever lets memory be seen twice (a view, NumPy, DLPack, a pointer)
goes through it.

Note: queued kernels
--------------------
The CPU's kernels may lag behind Python, and `_array` waits for them. `_buffer` is the same array
without the wait: for its shape and strides, and to hand to a kernel.

Note: views and history
-----------------------
A view points to its root `_base`, never to another view. A recorded write through a view gives
the base a new history node; a view that finds its base's node changed rebuilds its own.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self, TypeAlias, TypeVar

from numpy import ndarray

from reference_impl._core import dtypes, layouts, strides
from reference_impl._core.arrays import queue_copy
from reference_impl._core.devices import Device, device_of
from reference_impl._core.dtypes import DType
from reference_impl._core.placement import Placement, place
from reference_impl._core.shapes import Shape, Size
from reference_impl._core.strides import Geometry
from reference_impl.backends.contract import Backend
from reference_impl.backends.cpu.backlog import busy, expose, ready
from reference_impl.backends.kernels import Array
from reference_impl.backends.registry import HOST

if TYPE_CHECKING:
    from weakref import ref

    from reference_impl._generated.methods import TensorMethods
    from reference_impl._graph.node import Hooks, Node
else:
    TensorMethods = object  # the ops import Tensor, so their methods are installed afterwards

T = TypeVar("T", bound="Tensor")

_new = object.__new__


class VersionCounter:
    """Counts in-place writes. A tensor shares it with its views and `detach()`, but not `.data`."""

    value = 0


class Tensor(TensorMethods):
    """A strided array of one dtype on one device, which can record how it was computed."""

    # Slots are several times quicker to read and write than attributes with a default on the class.
    __slots__ = (
        "__dict__", "__weakref__", "_accumulator", "_backend", "_base", "_base_node", "_buffer",
        "_counter", "_frozen_because", "_grad", "_memory", "_node", "_offset", "_output_index",
        "_requires_grad", "_strides", "_twin", "dtype",
    )  # fmt: skip

    _buffer: Array
    dtype: DType
    _backend: Backend
    _strides: Shape | None  # None promises row-major strides, and the array has them too
    _offset: int
    _memory: Array | None
    _counter: VersionCounter | None
    _twin: Tensor | None  # this tensor without its history, as its own node saved it

    _requires_grad: bool
    _node: Node | None
    _output_index: int
    _grad: Tensor | None
    _accumulator: ref[Node] | None
    _grad_hooks: Hooks | None = None
    _accumulation_hooks: Hooks | None = None
    _retains_grad: bool = False

    _base: Tensor | None
    _base_node: Node | None  # the base's history when this view's was built
    _frozen_because: str | None  # why this view's history must not be rebuilt

    layout = layouts.strided
    is_sparse = is_sparse_csr = is_quantized = is_meta = is_nested = is_mkldnn = False
    __array_priority__ = 1000  # so that `array * tensor` comes here

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        dtype = dtypes.get_default_dtype()
        return bare(cls, HOST.empty((0,), dtype._numpy), dtype, HOST)

    def __init__(self, *args: Any, device: Any = None) -> None:
        if len(args) == 1 and isinstance(args[0], Tensor):
            self._take_memory_of(args[0])
        else:
            prototype = allocate(HOST, dtypes.get_default_dtype(), (0,))
            self._take_memory_of(prototype.new(*args, device=device))

    @staticmethod
    def _make_subclass(cls: type[T], data: Tensor, require_grad: bool = False) -> T:
        """A leaf of a subclass, on the same memory as `data`."""
        tensor = bare(cls, data._buffer, data.dtype, data._backend)
        tensor._take_memory_of(data)
        tensor._counter = data._version_counter()
        tensor.requires_grad_(require_grad)
        return tensor

    def __hash__(self) -> int:
        return id(self)

    @property
    def _array(self) -> Array:
        return ready(self._buffer) if busy else self._buffer

    @property
    def shape(self) -> Size:
        """The size of each dimension."""
        return Size(self._buffer.shape)

    @property
    def ndim(self) -> int:
        """The number of dimensions."""
        return self._buffer.ndim

    @property
    def device(self) -> Device:
        """Where the elements are."""
        return device_of(self._backend)

    @property
    def requires_grad(self) -> bool:
        """Whether operations on this tensor are recorded for `backward`."""
        return self._requires_grad or (self._base is not None and self._base._requires_grad)

    @requires_grad.setter
    def requires_grad(self, requires_grad: bool) -> None:
        if not self.is_leaf:
            raise RuntimeError("requires_grad can be set only on a leaf; use detach() for others")
        self.requires_grad_(requires_grad)

    @property
    def grad_fn(self) -> Node | None:
        """The node that differentiates the operation which made this tensor."""
        if self._base is not None and self._base._node is not self._base_node:
            self._rebuild_view_history()
        return self._node

    @property
    def is_leaf(self) -> bool:
        """Whether no recorded operation made this tensor."""
        return self.grad_fn is None

    @property
    def grad(self) -> Tensor | None:
        """The gradient that `backward` has accumulated."""
        return self._grad

    @grad.setter
    def grad(self, grad: Tensor | None) -> None:
        if grad is not None:
            if not isinstance(grad, Tensor):
                raise TypeError(f"grad: expected a Tensor or None, but got {type(grad).__name__}")
            if grad is self or grad._describe() != self._describe():
                raise RuntimeError(
                    f"grad: expected another tensor of {self._describe()}, got {grad._describe()}"
                )
        self._grad = grad

    @grad.deleter
    def grad(self) -> None:
        self._grad = None

    @property
    def data(self) -> Tensor:
        """The same memory, unseen by autograd: writes through it are not even counted."""
        return self._alias()

    @data.setter
    def data(self, source: Tensor) -> None:
        if not isinstance(source, Tensor):
            raise TypeError(f"data: expected a Tensor, but got {type(source).__name__}")
        if self.requires_grad and not source.dtype._differentiable:
            raise RuntimeError(f"data: a tensor that requires grad cannot become {source.dtype}")
        if source._describe() != self._describe():
            self._accumulator = None
        self._take_memory_of(source)

    @property
    def _version(self) -> int:
        return self._counter.value if self._counter else 0

    def _describe(self) -> str:
        return f"shape {list(self._buffer.shape)} and {self.dtype} on {self.device}"

    def _stride(self) -> Shape:
        return self._strides or strides.contiguous(self._buffer.shape)

    def _geometry(self) -> Geometry:
        return Geometry(self._buffer.shape, self._stride(), self._offset)

    def _byte_range(self) -> range:
        """The part of its memory from the tensor's first element to the end of its last."""
        stop = self._offset + strides.span(self._buffer.shape, self._stride())
        return range(self._offset * self.dtype.itemsize, stop * self.dtype.itemsize)

    def _array_on(self, memory: Array) -> Array:
        """What the tensor's geometry shows of another block of memory."""
        return _array_at(self._backend, memory, place(*self._geometry(), self.dtype))

    def _version_counter(self) -> VersionCounter:
        if self._counter is None:
            self._counter = VersionCounter()
        return self._counter

    def _storage(self) -> Array:
        """The block of memory that the strides refer to. See the note on private layouts."""
        if self._memory is None:
            if self._strides is None:
                self._memory = self._buffer
            else:
                memory = self._buffer.transpose(strides.memory_order(self._strides))
                if not memory.flags.c_contiguous:
                    private, memory = memory, self._backend.reserve(memory.shape, memory.dtype)
                    queue_copy(self._backend, memory, private)
                self._show(memory, self._buffer.shape, self._strides, 0)
            if self._twin is not None:
                self._twin._show(self._memory, *self._geometry())
        return self._memory

    def _show(self, memory: Array, shape: Shape, steps: Shape, offset: int) -> None:
        """Become a window on `memory`."""
        at = place(shape, steps, offset, self.dtype)
        self._buffer = _array_at(self._backend, memory, at)
        self._memory, self._strides, self._offset = memory, at.strides, offset

    def _take_memory_of(self, source: Tensor) -> None:
        """Show exactly what `source` shows, keeping this tensor's identity and history."""
        self._memory = source._storage()
        self._buffer, self.dtype, self._backend = source._buffer, source.dtype, source._backend
        self._strides, self._offset = source._strides, source._offset
        self._twin = None

    def _alias(self) -> Tensor:
        """A tensor on the same memory, with no history and its own version counter."""
        alias = bare(Tensor, self._buffer, self.dtype, self._backend)
        alias._take_memory_of(self)
        return alias

    def _saved_twin(self) -> Tensor:
        """Like `detach()`, but only for reading, so that a private layout can stay."""
        if self._twin is None:
            twin = self._twin = bare(Tensor, self._buffer, self.dtype, self._backend)
            twin._memory, twin._strides, twin._offset = self._memory, self._strides, self._offset
            twin._counter = self._version_counter()
        return self._twin

    def _promise(self, steps: Shape) -> Tensor:
        """Set the dense strides that users see on a new result, without moving its elements."""
        array = self._buffer
        is_plain = array.flags.c_contiguous and steps == strides.contiguous(array.shape)
        self._strides = None if is_plain else steps
        return self

    def _set_history(self, node: Node, output_index: int = 0) -> None:
        self._node, self._output_index, self._requires_grad = node, output_index, True


Number: TypeAlias = bool | int | float | complex
Operand: TypeAlias = Tensor | Number


def bare(cls: type[T], array: Array, dtype: DType, backend: Backend) -> T:
    """A row-major tensor that shares nothing and has no history."""
    tensor = _new(cls)
    tensor._buffer, tensor.dtype, tensor._backend = array, dtype, backend
    tensor._strides = tensor._memory = tensor._counter = tensor._twin = None
    tensor._node = tensor._grad = tensor._accumulator = None
    tensor._base = tensor._base_node = tensor._frozen_because = None
    tensor._offset = tensor._output_index = 0
    tensor._requires_grad = False
    return tensor


def view_at(source: Tensor, at: Placement) -> Tensor:
    """A view, as yet without a history. It fills each slot once, where `bare` would not."""
    view = _new(Tensor)
    view._memory = source._storage() if source._memory is None else source._memory
    if at.shortcut is not None and type(source._buffer) is ndarray:
        view._buffer = at.shortcut(source._buffer, at.shortcut_argument)
    else:
        view._buffer = _array_at(source._backend, view._memory, at)
    view.dtype, view._backend = at.dtype, source._backend
    view._strides, view._offset = at.strides, at.offset
    view._counter = source._counter or source._version_counter()
    view._base = base = source if source._base is None else source._base
    view._base_node, view._frozen_because = base._node, source._frozen_because
    view._twin = view._node = view._grad = view._accumulator = None
    view._output_index, view._requires_grad = 0, False
    return view


def _array_at(backend: Backend, memory: Array, at: Placement) -> Array:
    return backend.view(memory, at.dtype._numpy, at.shape, at.byte_strides, at.byte_offset)


def wrap(array: Array, backend: Backend) -> Tensor:
    """A contiguous tensor that takes sole ownership of a new array, dense in any order."""
    tensor = bare(Tensor, array, dtypes.ALL[array.dtype], backend)
    if not array.flags.c_contiguous:
        tensor._strides = strides.contiguous(array.shape)
    return tensor


def window(memory: Array, backend: Backend, dtype: DType, geometry: Geometry) -> Tensor:
    """A tensor on existing contiguous memory."""
    tensor = bare(Tensor, memory, dtype, backend)
    tensor._show(memory, *geometry)
    return tensor


def exposed(tensor: Tensor) -> Array:
    """The tensor's array, with the strides that it shows, for code outside this library to keep."""
    memory = tensor._storage()
    if tensor._backend is HOST:
        if memory is not tensor._buffer:  # see `Placement.shortcut`
            tensor._show(memory, *tensor._geometry())
        expose(tensor._buffer)
    return tensor._array


def allocate(backend: Backend, dtype: DType, shape: Shape, steps: Shape | None = None) -> Tensor:
    """An uninitialised tensor, row-major unless strides are given."""
    if steps is None or steps == strides.contiguous(shape):
        return bare(Tensor, backend.reserve(shape, dtype._numpy), dtype, backend)
    memory = backend.reserve((strides.span(shape, steps),), dtype._numpy)
    return window(memory, backend, dtype, Geometry(shape, steps, 0))
