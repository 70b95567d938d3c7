"""Layers that carry a state through a sequence."""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable
from numbers import Real
from typing import Any, NamedTuple

from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType
from reference_impl._core.tensor import Tensor
from reference_impl._ops import recurrent
from reference_impl._ops.creation import empty
from reference_impl._ops.settings import require_flag
from reference_impl.nn import init
from reference_impl.nn.modules.module import Module
from reference_impl.nn.parameter import Parameter
from reference_impl.nn.utils.rnn import PackedSequence


class _Mode(NamedTuple):
    layers: Callable[..., tuple[Tensor, ...]]
    gates: int


_MODES = {
    "RNN_TANH": _Mode(recurrent.rnn_tanh, 1),
    "RNN_RELU": _Mode(recurrent.rnn_relu, 1),
    "GRU": _Mode(recurrent.gru, 3),
    "LSTM": _Mode(recurrent.lstm, 4),
}


class _Recurrent(Module):
    """What whole layers and single cells share."""

    input_size: int
    hidden_size: int

    def reset_parameters(self) -> None:
        """Draw all parameters uniformly from within 1 / sqrt(hidden_size) of zero."""
        bound = 1 / math.sqrt(self.hidden_size) if self.hidden_size else 0.0
        for parameter in self.parameters():
            init.uniform_(parameter, -bound, bound)

    def _sizes_and_changes(self, **defaults: Any) -> str:
        changed = [name for name, value in defaults.items() if getattr(self, name, value) != value]
        sizes = f"{self.input_size}, {self.hidden_size}"
        return f"{sizes}, {self._settings(*changed)}" if changed else sizes


class RNNBase(_Recurrent):
    """Stacked recurrent layers, of the kind that `mode` names."""

    def __init__(
        self,
        mode: str,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        bias: bool = True,
        batch_first: bool = False,
        dropout: float = 0.0,
        bidirectional: bool = False,
        proj_size: int = 0,
        device: DeviceLike | None = None,
        dtype: DType | None = None,
    ) -> None:
        super().__init__()
        self.mode, self.input_size, self.hidden_size = mode, input_size, hidden_size
        self.num_layers, self.bias, self.batch_first = num_layers, bias, batch_first
        self.dropout, self.bidirectional, self.proj_size = float(dropout), bidirectional, proj_size
        self._check_settings(dropout)
        self._all_weights: list[list[str]] = []
        for layer in range(num_layers):
            for suffix in ("", "_reverse") if bidirectional else ("",):
                shapes = {f"{kind}_l{layer}{suffix}": shape for kind, shape in self._shapes(layer)}
                for name, shape in shapes.items():
                    setattr(self, name, Parameter(empty(shape, device=device, dtype=dtype)))
                self._all_weights.append(list(shapes))
        self.reset_parameters()

    def _check_settings(self, dropout: Any) -> None:
        name = self._get_name()
        if isinstance(dropout, bool) or not isinstance(dropout, Real) or not 0 <= self.dropout <= 1:
            raise ValueError(f"{name}: dropout must be a probability, not {dropout!r}")
        if dropout and self.num_layers == 1:
            message = f"{name}: dropout acts between layers, so it does nothing with num_layers=1"
            warnings.warn(message, stacklevel=4)
        require_flag(name, "bias", self.bias)
        require_flag(name, "batch_first", self.batch_first)
        for setting in ("input_size", "hidden_size"):
            if not isinstance(size := getattr(self, setting), int):
                raise TypeError(f"{name}: {setting} must be an int, not {size!r}")
        if min(self.input_size, self.hidden_size, self.num_layers) < 1:
            sizes = self._settings("input_size", "hidden_size", "num_layers")
            raise ValueError(f"{name}: these must all be positive: {sizes}")
        if not 0 <= self.proj_size < self.hidden_size:
            raise ValueError(f"{name}: proj_size={self.proj_size} is not in [0, hidden_size)")
        if self.mode not in _MODES:
            raise ValueError(f"{name}: mode must be one of {list(_MODES)}, not {self.mode!r}")

    def _shapes(self, layer: int) -> list[tuple[str, tuple[int, ...]]]:
        rows = _MODES[self.mode].gates * self.hidden_size
        outputs = self.proj_size or self.hidden_size
        inputs = outputs * (2 if self.bidirectional else 1) if layer else self.input_size
        weights = [("weight_ih", (rows, inputs)), ("weight_hh", (rows, outputs))]
        biases = [("bias_ih", (rows,)), ("bias_hh", (rows,))] if self.bias else []
        projection = [("weight_hr", (outputs, self.hidden_size))] if self.proj_size else []
        return [*weights, *biases, *projection]

    @property
    def all_weights(self) -> list[list[Tensor]]:
        """The weights and biases of each direction of each layer."""
        return [[getattr(self, name) for name in names] for names in self._all_weights]

    def flatten_parameters(self) -> None:
        """Does nothing, since no kernel here needs the parameters in one block of memory."""

    def check_input(self, input: Tensor, batch_sizes: Tensor | None) -> None:
        """Refuse a batch, or packed data, of the wrong dtype or shape."""
        name, dtype = self._get_name(), self.weight_ih_l0.dtype
        if input.dtype is not dtype:
            raise ValueError(f"{name}: the input is {input.dtype}, but the weights are {dtype}")
        rank = 3 if batch_sizes is None else 2
        if input.ndim != rank or input.size(-1) != self.input_size:
            raise RuntimeError(
                f"{name}: expected {rank} dimensions, the last of size {self.input_size}, "
                f"but got shape {list(input.shape)}"
            )

    def _first_state(self, hx: Any, data: Tensor, batch: tuple[int, ...]) -> list[Tensor]:
        """The given state, or zeros. `batch` is the batch's size, or empty for one sequence."""
        has_memory = self.mode == "LSTM"
        widths = [self.proj_size or self.hidden_size, *[self.hidden_size] * has_memory]
        shapes = [(len(self._all_weights), *batch, width) for width in widths]
        if hx is None:
            return [data.new_zeros(shape) for shape in shapes]
        state = list(hx) if has_memory else [hx]
        if (found := [tuple(part.shape) for part in state]) != shapes:
            raise RuntimeError(f"{self._get_name()}: hx has the shapes {found}, not {shapes}")
        return state

    def _run(self, leading: tuple[Tensor, ...], state: list[Tensor], *trailing: bool) -> Any:
        params = [weight for weights in self.all_weights for weight in weights]
        settings = self.bias, self.num_layers, self.dropout, self.training, self.bidirectional
        return _MODES[self.mode].layers(*leading, _as_hx(state), params, *settings, *trailing)

    def _over_packed(self, input: PackedSequence, hx: Any) -> tuple[PackedSequence, list[Tensor]]:
        data, batch_sizes, sorted_indices, unsorted_indices = input
        self.check_input(data, batch_sizes)
        first = self._first_state(hx, data, (int(batch_sizes[0]),))
        output, *last = self._run((data, batch_sizes), _reordered(first, sorted_indices))
        return PackedSequence(output, *input[1:]), _reordered(last, unsorted_indices)

    def _over_padded(self, input: Tensor, hx: Any) -> tuple[Tensor, list[Tensor]]:
        if input.ndim not in (2, 3):
            raise ValueError(f"{self._get_name()}: the input is {input.ndim}-d, not 2-d or 3-d")
        is_single, dim = input.ndim == 2, 0 if self.batch_first else 1
        batch = input.unsqueeze(dim) if is_single else input
        self.check_input(batch, None)
        first = self._first_state(hx, input, () if is_single else (input.size(dim),))
        if is_single:
            first = [part.unsqueeze(1) for part in first]
        output, *last = self._run((batch,), first, self.batch_first)
        if is_single:
            return output.squeeze(dim), [part.squeeze(1) for part in last]
        return output, last

    def forward(self, input: Tensor | PackedSequence, hx: Any = None) -> tuple[Any, Any]:
        """The last layer's output at each step, and the last state of all layers."""
        over: Any = self._over_packed if isinstance(input, PackedSequence) else self._over_padded
        output, state = over(input, hx)
        return output, _as_hx(state)

    def extra_repr(self) -> str:
        return self._sizes_and_changes(
            proj_size=0, num_layers=1, bias=True, batch_first=False, dropout=0, bidirectional=False
        )


def _as_hx(state: list[Tensor]) -> Any:
    return state[0] if len(state) == 1 else tuple(state)


def _reordered(state: list[Tensor], order: Tensor | None) -> list[Tensor]:
    return state if order is None else [part[:, order] for part in state]


def _refuse_projection(name: str, settings: dict[str, Any]) -> None:
    if "proj_size" in settings:
        raise ValueError(f"{name}: only an LSTM takes proj_size")


class RNN(RNNBase):
    """Layers of `tanh` or `relu` of a weighted sum of the input and the previous output.

    The settings after `nonlinearity` are those of `RNNBase`, from `bias` on, without `proj_size`.
    """

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        nonlinearity: str = "tanh",
        *args: Any,
        **kwargs: Any,
    ) -> None:
        _refuse_projection("RNN", kwargs)
        if nonlinearity not in ("tanh", "relu"):
            raise ValueError(f"RNN: nonlinearity must be 'tanh' or 'relu', not {nonlinearity!r}")
        mode = f"RNN_{nonlinearity.upper()}"
        super().__init__(mode, input_size, hidden_size, num_layers, *args, **kwargs)
        self.nonlinearity = nonlinearity


class GRU(RNNBase):
    """Layers of gated recurrent units, with the settings of `RNNBase` except `proj_size`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        _refuse_projection("GRU", kwargs)
        super().__init__("GRU", *args, **kwargs)


class LSTM(RNNBase):
    """Layers of long short-term memory, with the settings of `RNNBase`.

    >>> output, (last_output, memory) = LSTM(3, 5, num_layers=2)(torch.zeros(7, 4, 3))
    >>> output.shape, memory.shape
    (torch.Size([7, 4, 5]), torch.Size([2, 4, 5]))
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__("LSTM", *args, **kwargs)


class RNNCellBase(_Recurrent):
    """One step of one recurrent layer, with `num_chunks` gates."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        bias: bool,
        num_chunks: int,
        device: DeviceLike | None = None,
        dtype: DType | None = None,
    ) -> None:
        super().__init__()
        self.input_size, self.hidden_size, self.bias = input_size, hidden_size, bias

        def gated(*columns: int) -> Parameter:
            shape = num_chunks * hidden_size, *columns
            return Parameter(empty(shape, device=device, dtype=dtype))

        self.weight_ih, self.weight_hh = gated(input_size), gated(hidden_size)
        for name in ("bias_ih", "bias_hh"):
            self.register_parameter(name, gated() if bias else None)
        self.reset_parameters()

    def _step(self, cell: Callable[..., Any], input: Tensor, hx: Any, parts: int = 1) -> Any:
        if hx is None:
            state = [input.new_zeros((*input.shape[:-1], self.hidden_size))] * parts
        else:
            state = list(hx) if parts > 1 else [hx]
        for tensor in (input, *state):
            if tensor.ndim not in (1, 2):
                raise ValueError(f"{self._get_name()}: got a {tensor.ndim}-d input or state")
        weights = self.weight_ih, self.weight_hh, self.bias_ih, self.bias_hh
        if input.ndim == 2:
            return cell(input, _as_hx(state), *weights)
        new = cell(input.unsqueeze(0), _as_hx([part.unsqueeze(0) for part in state]), *weights)
        return tuple(part.squeeze(0) for part in new) if parts > 1 else new.squeeze(0)

    def extra_repr(self) -> str:
        return self._sizes_and_changes(bias=True, nonlinearity="tanh")


class RNNCell(RNNCellBase):
    """One step of an `RNN`."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        bias: bool = True,
        nonlinearity: str = "tanh",
        device: DeviceLike | None = None,
        dtype: DType | None = None,
    ) -> None:
        super().__init__(input_size, hidden_size, bias, 1, device, dtype)
        self.nonlinearity = nonlinearity

    def forward(self, input: Tensor, hx: Tensor | None = None) -> Tensor:
        cells = {"tanh": recurrent.rnn_tanh_cell, "relu": recurrent.rnn_relu_cell}
        if self.nonlinearity not in cells:
            raise RuntimeError(f"RNNCell: {self.nonlinearity!r} is neither 'tanh' nor 'relu'")
        return self._step(cells[self.nonlinearity], input, hx)


class GRUCell(RNNCellBase):
    """One step of a `GRU`."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        bias: bool = True,
        device: DeviceLike | None = None,
        dtype: DType | None = None,
    ) -> None:
        super().__init__(input_size, hidden_size, bias, 3, device, dtype)

    def forward(self, input: Tensor, hx: Tensor | None = None) -> Tensor:
        return self._step(recurrent.gru_cell, input, hx)


class LSTMCell(RNNCellBase):
    """One step of an `LSTM`."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        bias: bool = True,
        device: DeviceLike | None = None,
        dtype: DType | None = None,
    ) -> None:
        super().__init__(input_size, hidden_size, bias, 4, device, dtype)

    def forward(
        self, input: Tensor, hx: tuple[Tensor, Tensor] | None = None
    ) -> tuple[Tensor, Tensor]:
        return self._step(recurrent.lstm_cell, input, hx, parts=2)
