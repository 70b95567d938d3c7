"""What a back end provides: an array library, memory, and optional fused kernels."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

import numpy as np

from reference_impl.backends.kernels import Array, Kernels, Shape


class Backend(ABC):
    """One device. Ops reach it only through these members, and never ask which one it is."""

    name: str
    """The device type, as in `tensor.to(name)`."""

    index: int | None = None
    """Which device of that type this is; None where there is only one."""

    xp: Any
    """The array library: a namespace with NumPy's functions and rules, for this device's arrays."""

    kernels: Kernels = Kernels()

    capturing: bool = False
    """Whether work is being recorded for replay. Values cannot be read then, even to check them."""

    host_copies: Mapping[str, int] = MappingProxyType({})
    """How often each function that the device lacks has been run on the host instead."""

    @abstractmethod
    def scipy(self, module: str) -> Any:
        """The counterpart of `scipy.<module>`, such as "special", for this device's arrays."""

    @abstractmethod
    def empty(self, shape: Shape, dtype: np.dtype[Any]) -> Array:
        """A new contiguous array with arbitrary contents."""

    def reserve(self, shape: Shape, dtype: np.dtype[Any]) -> Array:
        """Like `empty`, for a tensor's buffer: queued kernels may still be using the memory."""
        return self.empty(shape, dtype)

    @abstractmethod
    def view(
        self, memory: Array, dtype: np.dtype[Any], shape: Shape, strides: Sequence[int], offset: int
    ) -> Array:
        """An array over `memory`, which is contiguous. Strides and offset count bytes."""

    @abstractmethod
    def address(self, array: Array) -> int:
        """Where the array's first element lies in this device's memory."""

    @abstractmethod
    def from_host(self, array: np.ndarray[Any, Any]) -> Array:
        """The same values on this device. The host's own back end returns its argument."""

    @abstractmethod
    def to_host(self, array: Array) -> np.ndarray[Any, Any]:
        """The same values as a NumPy array. The host's own back end returns its argument."""

    def on_host(self, name: str, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """Run a function of NumPy arrays on this device's. `name` is for `host_copies`."""

        def down(value: Any) -> Any:
            is_ours = hasattr(value, "strides") and not isinstance(value, np.ndarray | np.generic)
            return self.to_host(value) if is_ours else value

        def up(value: Any) -> Any:
            if isinstance(value, tuple):
                return tuple(map(up, value))
            is_array = isinstance(value, np.ndarray | np.generic)
            return self.from_host(np.asarray(value)) if is_array else value

        return up(function(*map(down, args), **{key: down(each) for key, each in kwargs.items()}))

    @abstractmethod
    def random_generator(self, seed: int) -> Any:
        """A stream with the methods of `numpy.random.Generator` that fills this device's arrays."""

    def synchronize(self) -> None:  # noqa: B027
        """Wait until all work that was queued on this device has ended."""
