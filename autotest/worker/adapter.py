"""The only code that touches a library. A library with other names gets a subclass."""

import contextlib
import importlib
import operator
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from .arrays import CARRIERS, MARKER, View, is_inexact
from .program import SYNTAX, Call, map_arguments

_ABOUT_THE_DEVICE = {"cpu", "device", "get_device", "is_cpu", "is_cuda", "numpy", "type"}
_PYTHON: dict[str, Callable[..., Any]] = {
    **{name: getattr(operator, f"__{name}__") for name in SYNTAX.keys() - {"call", "dict", "same"}},
    "call": lambda function, /, *args, **kwargs: function(*args, **kwargs),
    "dict": dict,
    "same": lambda value: value,
}


class MissingName(Exception):
    """The library has no attribute of this name."""


class Unmapped(Exception):
    """The call cannot be spelled for this library, so it is not checked. The message says why."""


class Adapter:
    """Drives a library that uses torch's names, through the most common of them only.

    Scripts are transcripts of what an adapter does with `library` and the objects that come from
    it. So a subclass reaches a module through an attribute of its own, never through a global.
    """

    # What the library has no notion of: "aliasing", "requires_grad", "strides", the "field names"
    # of tuples, or a key of a module's state. These are not compared, and reports say so.
    unseen: tuple[str, ...] = ()
    is_lazy = False  # whether reading a result would cut it off from its gradients
    may_fork = True  # to save an import after a crash, if the library has no thread running
    syntax: Mapping[str, Callable[..., Any]] = _PYTHON

    def __init__(self, module: str, device: str) -> None:
        self.library: Any = importlib.import_module(module)
        self.device = device
        self._placement = {} if device == "cpu" else {"device": device}
        self._all_threads = self._threads = getattr(self.library, "get_num_threads", lambda: 1)()

    def version(self) -> str:
        return str(getattr(self.library, "__version__", ""))

    def start(self) -> None:
        """Get ready for a check: new tensors go to the device, and float32 keeps all its digits."""
        if self._placement and hasattr(self.library, "set_default_device"):
            self.library.set_default_device(self.device)
        if self.device.startswith("cuda"):
            for switches in ("backends.cuda.matmul", "backends.cudnn"):
                with contextlib.suppress(MissingName):
                    self.resolve(switches).allow_tf32 = False

    def suspend(self) -> None:
        """Stop any threads that the import started, so that the process can be forked."""

    def resume(self) -> None:
        """Start them again. Each fork does this."""

    def prepare(self, large: bool) -> None:
        """Get ready for one program. Threads only slow a small one down."""
        if hasattr(self.library, "set_grad_enabled"):  # a program may stop inside `no_grad`
            self.library.set_grad_enabled(True)
        threads = self._all_threads if large else 1
        if threads != self._threads:
            self.library.set_num_threads(threads)
            self._threads = threads

    def resolve(self, path: str) -> Any:
        """The library's counterpart of `torch.<path>`."""
        found = self.library
        for name in path.split("."):
            if not hasattr(found, name):
                raise MissingName(path)
            found = getattr(found, name)
        return found

    def constant(self, name: str) -> Any:
        """The library's counterpart of a value such as `torch.float32`."""
        return self.resolve(name)

    def perform(self, call: Call) -> Any:
        """Make a call that is spelled as for torch. Its arguments are the library's own objects."""
        result = self.bind(call)()
        return self.place(result) if call.how == "function" else result

    def bind(self, call: Call) -> Callable[[], Any]:
        """The call with every look-up done, so that a benchmark times the library alone."""
        call = self.on_device(call)
        args, kwargs = call.args, dict(call.kwargs)
        if call.how == "function":
            return partial(self.resolve(call.callee), *args, **kwargs)
        if call.how == "python":
            return partial(self.syntax[call.callee], *args, **kwargs)
        if call.how == "method":
            return partial(self.member(args[0], call.callee), *args[1:], **kwargs)
        return partial(self.member, args[0], call.callee)

    def on_device(self, call: Call) -> Call:
        """Cases are drawn for the CPU, so in them "cpu" means the device that is checked."""
        if not self._placement:
            return call
        if call.watch == "result" and call.callee in _ABOUT_THE_DEVICE:
            raise Unmapped("an answer that depends on the device")

        def moved(value: Any) -> Any:
            return self.device if type(value) is str and value == "cpu" else value

        return call._replace(
            args=map_arguments(moved, call.args), kwargs=map_arguments(moved, call.kwargs)
        )

    def explain(self, error: Exception) -> str:
        """An exception's message, without what the library wraps around it."""
        return str(error).strip()

    def member(self, owner: Any, name: str) -> Any:
        """A method or attribute of a tensor or module."""
        try:
            return getattr(owner, name)
        except AttributeError:
            raise MissingName(f"Tensor.{name}" if self.is_tensor(owner) else name) from None

    def place(self, result: Any) -> Any:
        """Move a function's result to the device, if it is a module."""
        if self._placement and isinstance(result, self.library.nn.Module):
            return result.to(self.device)
        return result

    def tensor(self, array: np.ndarray, dtype: str) -> Any:
        """A new contiguous tensor. It may keep the array."""
        if not array.size:  # NumPy gives an empty array strides of 0, and torch would keep them
            return self.library.zeros(array.shape, dtype=self.constant(dtype), **self._placement)
        return self.library.tensor(array, dtype=self.constant(dtype), **self._placement)

    def view(self, memory: Any, view: View, shape: tuple[int, ...]) -> Any:
        return self._attached_view(memory, view, shape).detach()

    def _attached_view(self, memory: Any, view: View, shape: tuple[int, ...]) -> Any:
        tensor = memory[view.window] if view.window else memory
        if view.order:
            tensor = tensor.permute(*view.order)
        return tensor.expand(*shape) if view.expands else tensor

    def is_tensor(self, value: Any) -> bool:
        return isinstance(value, self.library.Tensor)

    def dtype(self, tensor: Any) -> str:
        """torch's name for the tensor's dtype, without a prefix."""
        return str(tensor.dtype).rpartition(".")[2]

    def shape(self, tensor: Any) -> tuple[int, ...]:
        return tuple(map(int, tensor.shape))

    def strides(self, tensor: Any) -> tuple[int, ...]:
        return tuple(map(int, tensor.stride()))

    def read(self, tensor: Any, dtype: str) -> np.ndarray:
        """The values, in the dtype's carrier."""
        tensor = tensor.detach()
        if self._placement:
            tensor = tensor.cpu()
        if dtype in CARRIERS:
            tensor = tensor.to(self.constant(CARRIERS[dtype]))
        # torch has lazy conjugates and zeros, and a library without the former needs no forcing.
        return tensor.numpy(force=True) if hasattr(tensor, "resolve_conj") else tensor.numpy()

    def overwrite(self, tensor: Any) -> None:
        """Change the values in place, so that whatever shares the memory gives itself away."""
        tensor.detach().fill_(MARKER)

    def track(self, tensor: Any) -> Any:
        """Ask for the tensor's gradient."""
        return tensor.requires_grad_()

    def is_tracked(self, tensor: Any) -> bool:
        # After `integers.eq_(floats)`, torch says that the integers require a gradient.
        return bool(tensor.requires_grad) and is_inexact(self.dtype(tensor))

    def gradients(
        self, outputs: list[Any], inputs: list[Any], upstream: list[Any], create_graph: bool
    ) -> Sequence[Any]:
        """One gradient for each input, or None where the outputs do not depend on it."""
        grad = self.resolve("autograd.grad")
        return grad(outputs, inputs, upstream, create_graph=create_graph, allow_unused=True)

    def synchronize(self) -> None:
        """Wait for queued work, so that a late error is blamed on the step that caused it."""
        if self.device.startswith("cuda"):
            self.library.cuda.synchronize()

    def is_usable(self) -> bool:
        """Whether the device still works after an error. After a device assert, nothing does."""
        if not self._placement:
            return True
        try:
            self.synchronize()
            self.read(self.tensor(np.ones(1, np.float32), "float32"), "float32")
        except Exception:
            return False
        return True
