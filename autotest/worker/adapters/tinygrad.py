"""tinygrad. Its ops are methods, its tensors are lazy, and any float tensor has a gradient."""

import importlib
import importlib.metadata
import os
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, ClassVar

import numpy as np

from ..arrays import CARRIERS, View
from ..dtypes import DTYPES, FLOATING
from . import MappedAdapter, MissingName, Unmapped, spells

_DTYPE_NAMES = {
    "float": "float32", "double": "float64", "half": "float16", "long": "int64", "int": "int32",
    "short": "int16", "char": "int8", "uchar": "uint8", "ushort": "uint16", "uint": "uint32",
    "ulong": "uint64",
    # The dtype of a Python number stays open until it meets a tensor, or is read.
    "weakfloat": "float32", "weakint": "int32",
}  # fmt: skip


def _per_dim(rank: int, value: Any) -> tuple[int, ...] | None:
    """An empty value stays empty, since mending an invalid call would make it seem accepted."""
    if value is None:
        return None
    values = (value,) if isinstance(value, int) else tuple(value)
    return values * rank if len(values) == 1 else values


def _stride(rank: int, value: Any) -> tuple[int, ...] | None:
    return _per_dim(rank, value) or None


def _stated_eps(eps: float | None) -> float:
    if eps is None:
        raise Unmapped("an eps that follows the dtype")
    return eps


def _no_words(padding: Any) -> Any:
    if isinstance(padding, str):
        raise Unmapped("padding given as a word")
    return padding


class TinygradAdapter(MappedAdapter):
    unseen = ("aliasing", "requires_grad", "strides", "field names")
    is_lazy = True
    misspelled = f"{MappedAdapter.misspelled}|not tuple|'tuple'"
    names: ClassVar = {
        r"nn\.functional\.binary_cross_entropy": "Tensor.binary_crossentropy",
        r"nn\.functional\.binary_cross_entropy_with_logits": "Tensor.binary_crossentropy_logits",
        r"(?:nn\.functional\.)?(conv|conv_transpose|avg_pool|max_pool)[13]d": r"Tensor.\g<1>2d",
        r"(?:Tensor\.)?a(max|min)": r"Tensor.\1",
        r"(?:Tensor\.|linalg\.)?(?:mm|bmm|mv|matmul)": "Tensor.matmul",
        r"(?:Tensor\.)?remainder": "Tensor.mod",
        r"(?:Tensor\.)?bitwise_([lr])(?:eft|ight)_shift": r"Tensor.\1shift",
        r"(?:Tensor\.)?(?:swapaxes|swapdims)": "Tensor.transpose",
        r"(?:Tensor\.)?broadcast_to": "Tensor.expand",
    }
    keywords: ClassVar = {
        "input": ("self",), "dim": ("axis",), "min": ("min_",), "max": ("max_",),
        "negative_slope": ("neg_slope",), "sorted": ("sorted_",), "end": ("stop",),
        "axis0": ("dim0",), "axis1": ("dim1",),
    }  # fmt: skip
    conversions: ClassVar = {
        **{(rf".*_pool{n}d", "stride"): ("stride", partial(_stride, n)) for n in (1, 2, 3)},
        # Its pooling takes the number of dims from the length of these.
        **{
            (rf".*pool{rank}d", name): (name, partial(_per_dim, rank))
            for rank in (1, 2, 3)
            for name in ("kernel_size", "stride", "padding", "dilation")
        },
        (r"nn\.RMSNorm", "eps"): ("eps", _stated_eps),
        (r".*", "padding"): ("padding", _no_words),
        (r".*\.(var|std)(_mean)?|(var|std)(_mean)?", "unbiased"): ("correction", int),
    }
    unmapped: ClassVar = {
        "Generator": "a generator of its own",
        r"nn\.(BatchNorm.*|LSTMCell)|.*dropout": "a layer that depends on a global mode",
        r"(.*\.)?(interpolate|qr|svd|to|normal|randint|multinomial|meshgrid|one_hot|data|hash)": (
            "an op whose namesake takes or returns other things"
        ),
    }

    def __init__(self, module: str, device: str) -> None:
        # Its pool of compilers starts a new Python for every few kernels, and each core has a
        # worker already. Nor is there a use for the record of which line made each kernel.
        os.environ.setdefault("PARALLEL", "0")
        os.environ.setdefault("TRACEMETA", "0")
        super().__init__(module, "cpu")  # the variable DEV chooses the device
        importlib.import_module(f"{module}.nn")

    def version(self) -> str:
        return importlib.metadata.version("tinygrad")

    def candidates(self, path: str) -> Iterator[str]:
        namespace, _, name = path.rpartition(".")
        if namespace == "nn":
            yield path
        elif namespace in ("", "Tensor", "nn.functional", "special"):
            yield f"Tensor.{name}"

    def constant(self, name: str) -> Any:
        if hasattr(self.library.dtypes, name):
            return getattr(self.library.dtypes, name)
        raise MissingName(name) if name in DTYPES else Unmapped(f"torch.{name}")

    def tensor(self, array: np.ndarray, dtype: str) -> Any:
        own = self.constant(dtype)
        if array.ndim:
            tensor = self.library.Tensor(array)
        else:  # it would become a constant, and equal constants share one gradient
            tensor = self.library.Tensor([array.item()], dtype=self.constant(array.dtype.name))
            tensor = tensor.reshape(())
        return tensor.cast(own) if dtype in CARRIERS else tensor

    def view(self, memory: Any, view: View, shape: tuple[int, ...]) -> Any:
        if view.window:
            return memory[view.window]
        return memory.permute(view.order) if view.order else memory.expand(shape)

    def dtype(self, tensor: Any) -> str:
        name = super().dtype(tensor)
        return _DTYPE_NAMES.get(name, name)

    def strides(self, tensor: Any) -> tuple[int, ...]:
        return ()

    def read(self, tensor: Any, dtype: str) -> np.ndarray:
        return tensor.numpy()

    def track(self, tensor: Any) -> Any:
        return tensor

    def is_tracked(self, tensor: Any) -> bool:
        return self.dtype(tensor) in FLOATING

    def gradients(
        self, outputs: list[Any], inputs: list[Any], upstream: list[Any], create_graph: bool
    ) -> Sequence[Any]:
        pairs = zip(outputs, upstream, strict=True)
        shares = [output.gradient(*inputs, gradient=seed) for output, seed in pairs]
        return [sum(rest, first) for first, *rest in zip(*shares, strict=True)]

    # Along a dim, its `max` and `min` give no indices, and stand for `amax` and `amin`.
    @spells(r"(Tensor\.)?max")
    def _max(self, input: Any, other: Any = None) -> Any:
        return input.max() if other is None else input.maximum(other)

    @spells(r"(Tensor\.)?min")
    def _min(self, input: Any, other: Any = None) -> Any:
        return input.min() if other is None else input.minimum(other)

    @spells(r"(Tensor\.)?where")
    def _where(self, condition: Any, input: Any, other: Any) -> Any:
        return condition.where(input, other)

    @spells(r"cat|concat|concatenate")
    def _cat(self, tensors: Sequence[Any], dim: int) -> Any:
        return self.library.Tensor.cat(*tensors, dim=dim)

    @spells(r"stack")
    def _stack(self, tensors: Sequence[Any], dim: int) -> Any:
        return self.library.Tensor.stack(*tensors, dim=dim)

    @spells(r"nn\.functional\.linear")
    def _linear(self, input: Any, weight: Any, bias: Any) -> Any:
        return input.linear(weight.T if len(weight.shape) == 2 else weight, bias)

    @spells(r"Module\.(train|eval)")
    def _set_mode(self, module: Any) -> Any:
        return module

    @spells(r"Module\.to")
    def _convert_module(self, module: Any, dtype: Any) -> Any:
        state = self._state(module)
        for key in state:
            state[key].replace(state[key].cast(dtype))
        return module

    @spells(r"Module\.(state_dict|named_parameters)")
    def _state(self, module: Any) -> Any:
        return self.library.nn.state.get_state_dict(module)

    @spells(r"Module\.load_state_dict")
    def _load_state(self, module: Any, state: dict[str, Any]) -> None:
        self.library.nn.state.load_state_dict(module, state, verbose=False)
