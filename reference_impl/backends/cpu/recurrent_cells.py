"""The cells of recurrent layers, on one vector of a row.

Each has a function that gives the next output and memory, and one that stores the gates' gradients
and returns those of the earlier output and memory, apart from what flows through the weight.
Cells that have no memory pass on what they are given for it.
"""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.pointers import Floats
from reference_impl.backends.cpu.simd import Vector, load, splat, store
from reference_impl.backends.cpu.sweeps import lend
from reference_impl.backends.formulas import (
    relu,
    relu_grad,
    sigmoid,
    sigmoid_grad,
    tanh,
    tanh_grad,
)

lend(relu, relu_grad, sigmoid, sigmoid_grad, tanh, tanh_grad)

Pair: TypeAlias = tuple[Vector, Vector]


class Gates(NamedTuple):
    """The first gate's two terms, or their gradients. Each further gate is `width` floats on."""

    from_input: Floats
    from_output: Floats
    width: int
    lanes: int


@jitable
def _terms(gates: Gates, index: int) -> Pair:
    at = index * gates.width
    return load(gates.from_input + at, gates.lanes), load(gates.from_output + at, gates.lanes)


@jitable
def _gate(gates: Gates, index: int) -> Vector:
    from_input, from_output = _terms(gates, index)
    return from_input + from_output


@jitable
def _store(grads: Gates, index: int, for_input: Vector, for_output: Vector) -> None:
    store(grads.from_input + index * grads.width, for_input, grads.lanes)
    store(grads.from_output + index * grads.width, for_output, grads.lanes)


@jitable
def _store_both(grads: Gates, index: int, grad: Vector) -> None:
    _store(grads, index, grad, grad)


@jitable
def _tanh(gates: Gates, output: Vector, memory: Vector) -> Pair:
    return tanh(_gate(gates, 0)), memory


@jitable
def _tanh_grads(
    gates: Gates, output: Vector, memory: Vector, grad: Vector, memory_grad: Vector, grads: Gates
) -> Pair:
    _store_both(grads, 0, tanh_grad(grad, tanh(_gate(gates, 0))))
    return splat(0), memory_grad


@jitable
def _relu(gates: Gates, output: Vector, memory: Vector) -> Pair:
    return relu(_gate(gates, 0)), memory


@jitable
def _relu_grads(
    gates: Gates, output: Vector, memory: Vector, grad: Vector, memory_grad: Vector, grads: Gates
) -> Pair:
    _store_both(grads, 0, relu_grad(grad, _gate(gates, 0)))
    return splat(0), memory_grad


@jitable
def _gru_gates(gates: Gates) -> tuple[Vector, Vector, Vector]:
    reset, (input_new, output_new) = sigmoid(_gate(gates, 0)), _terms(gates, 2)
    return reset, sigmoid(_gate(gates, 1)), tanh(input_new + reset * output_new)


@jitable
def _gru(gates: Gates, output: Vector, memory: Vector) -> Pair:
    _, keep, new = _gru_gates(gates)
    return new + keep * (output - new), memory


@jitable
def _gru_grads(
    gates: Gates, output: Vector, memory: Vector, grad: Vector, memory_grad: Vector, grads: Gates
) -> Pair:
    reset, keep, new = _gru_gates(gates)
    for_new = tanh_grad(grad - grad * keep, new)
    _store_both(grads, 0, sigmoid_grad(for_new * _terms(gates, 2)[1], reset))
    _store_both(grads, 1, sigmoid_grad(grad * (output - new), keep))
    _store(grads, 2, for_new, for_new * reset)
    return grad * keep, memory_grad


@jitable
def _lstm_gates(gates: Gates) -> tuple[Vector, Vector, Vector, Vector]:
    admit, keep = sigmoid(_gate(gates, 0)), sigmoid(_gate(gates, 1))
    return admit, keep, tanh(_gate(gates, 2)), sigmoid(_gate(gates, 3))


@jitable
def _lstm(gates: Gates, output: Vector, memory: Vector) -> Pair:
    admit, keep, new, show = _lstm_gates(gates)
    memory = keep * memory + admit * new
    return show * tanh(memory), memory


@jitable
def _lstm_grads(
    gates: Gates, output: Vector, memory: Vector, grad: Vector, memory_grad: Vector, grads: Gates
) -> Pair:
    admit, keep, new, show = _lstm_gates(gates)
    shown = tanh(keep * memory + admit * new)
    memory_grad += tanh_grad(grad * show, shown)
    _store_both(grads, 0, sigmoid_grad(memory_grad * new, admit))
    _store_both(grads, 1, sigmoid_grad(memory_grad * memory, keep))
    _store_both(grads, 2, tanh_grad(memory_grad * admit, new))
    _store_both(grads, 3, sigmoid_grad(grad * shown, show))
    return splat(0), memory_grad * keep


CELLS = {
    "rnn_tanh": (_tanh, _tanh_grads),
    "rnn_relu": (_relu, _relu_grads),
    "gru": (_gru, _gru_grads),
    "lstm": (_lstm, _lstm_grads),
}
