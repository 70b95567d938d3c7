"""Recurrent layers and their cells.

All of them work on packed data: a matrix with the rows of the first time step, then those of the
second, and so on. The sequences are sorted by length, so each step continues the first few.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

from reference_impl._core import dtypes
from reference_impl._core.shapes import as_int
from reference_impl._core.tensor import Tensor, wrap
from reference_impl._executors.forms import FUNCTION, op
from reference_impl._executors.forwarding import require_tensor, require_tensors
from reference_impl._graph.derivative import Derivative
from reference_impl._graph.modes import MODE
from reference_impl._ops.copying import converted
from reference_impl._ops.dropout import dropout as drop
from reference_impl._ops.fusing import are_on, buffers, retraced_grads
from reference_impl._ops.joining import cat, stack
from reference_impl._ops.products import linear
from reference_impl._ops.reductions import widened
from reference_impl._ops.settings import as_real, require_flag
from reference_impl.backends.kernels import Sweep

State: TypeAlias = Sequence[Tensor]
"""The output, and for an LSTM its memory too."""


class _Weights(NamedTuple):
    w_ih: Tensor
    w_hh: Tensor
    b_ih: Tensor | None = None
    b_hh: Tensor | None = None
    w_hr: Tensor | None = None


def _tanh_step(from_input: Tensor, from_output: Tensor, state: State) -> State:
    return [(from_input + from_output).tanh()]


def _relu_step(from_input: Tensor, from_output: Tensor, state: State) -> State:
    return [(from_input + from_output).relu()]


def _gru_step(from_input: Tensor, from_output: Tensor, state: State) -> State:
    input_reset, input_keep, input_new = from_input.chunk(3, 1)
    output_reset, output_keep, output_new = from_output.chunk(3, 1)
    reset, keep = (input_reset + output_reset).sigmoid(), (input_keep + output_keep).sigmoid()
    new = (input_new + reset * output_new).tanh()
    return [new + keep * (state[0] - new)]


def _lstm_step(from_input: Tensor, from_output: Tensor, state: State) -> State:
    admit, keep, new, show = (from_input + from_output).chunk(4, 1)
    memory = keep.sigmoid() * state[1] + admit.sigmoid() * new.tanh()
    return [show.sigmoid() * memory.tanh(), memory]


class _Cell(NamedTuple):
    name: str
    step: Callable[[Tensor, Tensor, State], State]
    gates: int = 1
    has_memory: bool = False


_TANH, _RELU = _Cell("rnn_tanh", _tanh_step), _Cell("rnn_relu", _relu_step)
_GRU, _LSTM = _Cell("gru", _gru_step, 3), _Cell("lstm", _lstm_step, 4, has_memory=True)
_CELLS = {cell.name: cell for cell in (_TANH, _RELU, _GRU, _LSTM)}


def _advance(cell: _Cell, from_input: Tensor, state: State, weights: _Weights) -> State:
    state = cell.step(from_input, linear(state[0], weights.w_hh, weights.b_hh), state)
    return state if weights.w_hr is None else [linear(state[0], weights.w_hr), state[1]]


def _steps(sweep: Sweep, from_input: Tensor, state: State, weights: _Weights) -> list[Tensor]:
    """The packed outputs, and then each part of the last state."""
    cell, direction = _CELLS[sweep.cell], -1 if sweep.backwards else 1
    outputs = []
    for rows in from_input.split(sweep.sizes)[::direction]:
        running = rows._buffer.shape[0]
        if running == sweep.sizes[0]:
            state = new = _advance(cell, rows, state, weights)
        else:  # the other sequences have ended or not yet begun, and keep their state
            new = _advance(cell, rows, [part[:running] for part in state], weights)
            state = [cat([own, part[running:]]) for own, part in zip(new, state, strict=True)]
        outputs.append(new[0])
    return [cat(outputs[::direction]), *state]


_FUSED_STEPS = Derivative("recur", {})


@_FUSED_STEPS.gradient("from_input", "w_hh", "b_hh", "state")
def _fused_grads(
    grads: list[Tensor],
    sweep: Sweep,
    from_input: Tensor,
    state: State,
    w_hh: Tensor,
    b_hh: Tensor | None,
    saved: list[Tensor],
    needs: Sequence[bool],
) -> list[Tensor | None]:
    backend = from_input._backend
    arrays = buffers(*grads), from_input._buffer, w_hh._buffer, buffers(*saved)
    fused = None if MODE.recording else backend.kernels.queued.recur_grads(sweep, *arrays)
    if fused is None:
        operands = from_input, w_hh, b_hh, *state
        return retraced_grads(partial(_steps_of, sweep), operands, grads, needs)
    for_input, for_output, *for_state = (wrap(array, backend) for array in fused)
    for_weight = for_output.mT @ saved[1] if needs[1] else None
    return [for_input, for_weight, for_output.sum(0) if needs[2] else None, *for_state]


def _steps_of(
    sweep: Sweep, from_input: Tensor, w_hh: Tensor, b_hh: Tensor | None, *state: Tensor
) -> list[Tensor]:
    return _steps(sweep, from_input, state, _Weights(w_hh, w_hh, b_hh=b_hh))  # w_ih is not read


def _fused_steps(
    sweep: Sweep, from_input: Tensor, state: State, weights: _Weights
) -> list[Tensor] | None:
    """`_steps` in one kernel, for the usual call. It leaves all errors to the plain path."""
    backend, w_hh, b_hh = from_input._backend, weights.w_hh, weights.b_hh
    rows, gates = from_input._buffer.shape
    if weights.w_hr is not None or sum(sweep.sizes) != rows or sweep.sizes[-1] < 0:
        return None
    if not are_on(backend, w_hh, b_hh, *state) or (b_hh is not None and b_hh.shape != (gates,)):
        return None
    arrays = from_input._buffer, buffers(*state), *buffers(w_hh, b_hh)
    fused = backend.kernels.queued.recur(sweep, *arrays)
    if fused is None:
        return None
    tensors = [wrap(array, backend) for array in fused]
    results, saved = tensors[: 1 + len(state)], tensors[1 + len(state) :]
    if MODE.recording:
        values = {"sweep": sweep, "from_input": from_input, "state": state, "saved": saved}
        _FUSED_STEPS.record(results, {**values, "w_hh": w_hh, "b_hh": b_hh})
    return results


def _sweep(
    cell: _Cell, data: Tensor, sizes: list[int], state: State, weights: _Weights, direction: int
) -> list[Tensor]:
    """One layer's packed outputs and last state, forwards (1) or backwards (-1) in time."""
    _check_shapes(cell, data, sizes[0], state, weights)
    from_input = linear(data, weights.w_ih, weights.b_ih)
    call = Sweep(cell.name, sizes, direction < 0), from_input, state, weights
    return _fused_steps(*call) or _steps(*call)


def _check_shapes(cell: _Cell, data: Tensor, batch: int, state: State, weights: _Weights) -> None:
    if data.ndim != 2 or weights.w_hh.ndim != 2 or state[-1].ndim != 2:
        given = [list(tensor.shape) for tensor in (data, state[-1], weights.w_hh)]
        error = IndexError if data.ndim < 2 or given[1] in ([], [batch]) else RuntimeError
        raise error(f"{cell.name}: the input, state and weight must be matrices: {given}")
    width = state[-1].size(1)
    rows, outputs = cell.gates * width, width if weights.w_hr is None else weights.w_hr.size(0)
    expected = [(batch, outputs), *[(batch, width)] * cell.has_memory]
    expected += [(rows, data.size(1)), (rows, outputs)]
    found = [tensor._buffer.shape for tensor in (*state, weights.w_ih, weights.w_hh)]
    if found != expected:
        raise RuntimeError(
            f"{cell.name}: expected a state and weights of the shapes {expected}, but got {found}"
        )


def _as_state(cell: _Cell, hx: Any) -> State:
    state = hx if cell.has_memory else [hx]
    require_tensors(cell.name, "hx", state)
    if len(state) != 1 + cell.has_memory:
        raise RuntimeError(f"{cell.name}: hx must be two tensors, not {len(state)}")
    return state


def _widened_alike(name: str, input: Tensor, others: Sequence[Any]) -> list[Any]:
    """Tensors that have the input's dtype, or None. 16-bit floats are rounded only at the end."""
    for other in others:
        if other is not None:
            require_tensor(name, "each weight and bias", other)
            if other.dtype is not input.dtype:
                raise RuntimeError(f"{name}: the input is {input.dtype}, but got {other.dtype} too")
    return [None if other is None else widened(other) for other in others]


def _one_step(cell: _Cell, input: Tensor, hx: Any, *params: Tensor | None) -> tuple[Tensor, ...]:
    state = _widened_alike(cell.name, input, _as_state(cell, hx))
    weights = _Weights(*_widened_alike(cell.name, input, params))
    _check_shapes(cell, input, input.size(0), state, weights)
    from_input = linear(widened(input), weights.w_ih, weights.b_ih)
    return tuple(converted(x, input.dtype) for x in _advance(cell, from_input, state, weights))


def _grouped(
    name: str, params: list[Tensor], count: int, has_biases: bool, projects: bool
) -> list[_Weights]:
    """The weights of `count` sweeps, from one flat list."""
    fields = ["w_ih", "w_hh", *["b_ih", "b_hh"] * has_biases, *["w_hr"] * projects]
    if len(params) != count * len(fields):
        raise RuntimeError(f"{name}: expected {count} times {fields}, not {len(params)} tensors")
    groups = (params[start : start + len(fields)] for start in range(0, len(params), len(fields)))
    return [_Weights(**dict(zip(fields, group, strict=True))) for group in groups]


def _layers(
    cell: _Cell,
    data: Tensor,
    sizes: list[int],
    hx: Any,
    params: Sequence[Tensor],
    has_biases: bool,
    num_layers: int,
    dropout: float,
    train: bool,
    bidirectional: bool,
) -> list[Tensor]:
    """The last layer's packed outputs, and then each part of the state, stacked over all sweeps."""
    name, dtype = cell.name, data.dtype
    require_tensors(name, "params", params)
    for parameter, flag in [("has_biases", has_biases), ("bidirectional", bidirectional)]:
        require_flag(name, parameter, flag)
    if not sizes:
        raise RuntimeError(f"{name}: the sequences must have at least one step")
    directions = (1, -1) if bidirectional else (1,)
    count = as_int(name, num_layers) * len(directions)
    first = _widened_alike(name, data, _as_state(cell, hx))
    if count < 1 or any(part.ndim != 3 or len(part) != count for part in first):
        shapes = [list(part.shape) for part in first]
        raise RuntimeError(f"{name}: hx must stack {count} matrices, but has the shapes {shapes}")
    projects = first[0].size(2) != first[-1].size(2)
    weights = _grouped(name, _widened_alike(name, data, params), count, has_biases, projects)
    starts = zip(zip(*(part.unbind() for part in first), strict=True), weights, strict=True)
    data, last = widened(data), []
    for layer in range(num_layers):
        if layer:
            data = drop(data, as_real(name, dropout), train)
        sweeps = [_sweep(cell, data, sizes, *next(starts), direction) for direction in directions]
        data = cat([outputs for outputs, *_ in sweeps], 1) if bidirectional else sweeps[0][0]
        last += [state for _, *state in sweeps]
    return [converted(result, dtype) for result in (data, *map(stack, zip(*last, strict=True)))]


def _over_packed(
    cell: _Cell, data: Tensor, batch_sizes: Tensor, *settings: Any, **named: Any
) -> tuple[Tensor, ...]:
    require_tensor(cell.name, "data", data)
    if batch_sizes.ndim != 1 or batch_sizes.dtype is not dtypes.int64:
        raise RuntimeError(f"{cell.name}: batch_sizes has {batch_sizes._describe()}")
    sizes = batch_sizes.tolist()
    if any(earlier < later for earlier, later in pairwise(sizes)):
        raise RuntimeError(f"{cell.name}: batch_sizes must not grow, but is {sizes}")
    return tuple(_layers(cell, data, sizes, *settings, **named))


def _over_padded(cell: _Cell, input: Tensor, *settings: Any, **named: Any) -> tuple[Tensor, ...]:
    if "batch_first" in named:
        batch_first = named.pop("batch_first")
    else:
        batch_first, settings = settings[-1] if settings else None, settings[:-1]
    require_tensor(cell.name, "input", input)
    require_flag(cell.name, "batch_first", batch_first)
    if input.ndim != 3:
        raise RuntimeError(f"{cell.name}: expected a 3-d input, but got shape {list(input.shape)}")
    by_step = input.transpose(0, 1) if batch_first else input
    steps, batch, _ = by_step.shape
    data, *state = _layers(cell, by_step.flatten(0, 1), [batch] * steps, *settings, **named)
    output = data.reshape(steps, batch, data.size(1))
    return output.transpose(0, 1) if batch_first else output, *state


def _either_form(cell: _Cell, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Tensor, ...]:
    second = args[1] if len(args) > 1 else kwargs.get("batch_sizes")
    is_packed = isinstance(second, Tensor) and not second.dtype._differentiable
    return (_over_packed if is_packed else _over_padded)(cell, *args, **kwargs)


@op(FUNCTION)
def rnn_tanh(*args: Any, **kwargs: Any) -> tuple[Tensor, ...]:
    """Layers of `rnn_tanh_cell` over time: the outputs, and the last state.

    Like the three below, it takes either of these lists of arguments:

    - `input, hx, params, has_biases, num_layers, dropout, train, bidirectional, batch_first`
    - `data, batch_sizes, hx, params, has_biases, num_layers, dropout, train, bidirectional`

    `params` lists `w_ih, w_hh, b_ih, b_hh` for each direction of each layer in turn.
    """
    return _either_form(_TANH, args, kwargs)


@op(FUNCTION)
def rnn_relu(*args: Any, **kwargs: Any) -> tuple[Tensor, ...]:
    """Layers of `rnn_relu_cell` over time: the outputs, and the last state."""
    return _either_form(_RELU, args, kwargs)


@op(FUNCTION)
def gru(*args: Any, **kwargs: Any) -> tuple[Tensor, ...]:
    """Layers of `gru_cell` over time: the outputs, and the last state."""
    return _either_form(_GRU, args, kwargs)


@op(FUNCTION)
def lstm(*args: Any, **kwargs: Any) -> tuple[Tensor, ...]:
    """Layers of `lstm_cell` over time: the outputs, then the last outputs and memories.

    If `hx` has outputs narrower than its memories, a fifth weight of each sweep projects them.
    """
    return _either_form(_LSTM, args, kwargs)


@op(FUNCTION)
def rnn_tanh_cell(
    input: Tensor,
    hx: Tensor,
    w_ih: Tensor,
    w_hh: Tensor,
    b_ih: Tensor | None = None,
    b_hh: Tensor | None = None,
) -> Tensor:
    """`tanh(linear(input, w_ih, b_ih) + linear(hx, w_hh, b_hh))`."""
    return _one_step(_TANH, input, hx, w_ih, w_hh, b_ih, b_hh)[0]


@op(FUNCTION)
def rnn_relu_cell(
    input: Tensor,
    hx: Tensor,
    w_ih: Tensor,
    w_hh: Tensor,
    b_ih: Tensor | None = None,
    b_hh: Tensor | None = None,
) -> Tensor:
    """`relu(linear(input, w_ih, b_ih) + linear(hx, w_hh, b_hh))`."""
    return _one_step(_RELU, input, hx, w_ih, w_hh, b_ih, b_hh)[0]


@op(FUNCTION)
def gru_cell(
    input: Tensor,
    hx: Tensor,
    w_ih: Tensor,
    w_hh: Tensor,
    b_ih: Tensor | None = None,
    b_hh: Tensor | None = None,
) -> Tensor:
    """One step of a gated recurrent unit. The weights' rows are: reset, update, new."""
    return _one_step(_GRU, input, hx, w_ih, w_hh, b_ih, b_hh)[0]


@op(FUNCTION)
def lstm_cell(
    input: Tensor,
    hx: Sequence[Tensor],
    w_ih: Tensor,
    w_hh: Tensor,
    b_ih: Tensor | None = None,
    b_hh: Tensor | None = None,
) -> tuple[Tensor, ...]:
    """An LSTM's next output and memory. The weights' rows are: input, forget, new, output.

    >>> zero, weight = torch.zeros(1, 1), torch.zeros(4, 1)
    >>> torch.lstm_cell(zero, (zero, zero + 3), weight, weight)
    (tensor([[0.4526]]), tensor([[1.5000]]))
    """
    return _one_step(_LSTM, input, hx, w_ih, w_hh, b_ih, b_hh)
