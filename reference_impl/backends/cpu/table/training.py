"""Which calls the CPU takes. Batch normalization, and optimizers' steps."""

from __future__ import annotations

from typing import Any

from reference_impl.backends.cpu.table.base import (
    FEWEST_ELEMENTS,
    Table,
    suits,
)
from reference_impl.backends.kernels import Array

_FEWEST_FOR_SGD = 16  # The plain step is three ops or more.
_FEWEST_FOR_ADAM = 1  # Here it is seven.


class TrainingTable(Table):
    def batch_norm(
        self,
        input: Array,
        weight: Array | None,
        bias: Array | None,
        running_mean: Array | None,
        running_var: Array | None,
        training: bool,
        momentum: float,
        eps: float,
    ) -> tuple[Array, Array, Array] | None:
        arrays = input, weight, bias, running_mean, running_var
        if not suits(input.size, FEWEST_ELEMENTS, *arrays):
            return None
        return self._run("batch_norm.forward", *arrays, training, momentum, eps)

    def batch_norm_grads(
        self,
        grad: Array,
        input: Array,
        weight: Array | None,
        mean: Array,
        inverse_std: Array,
        training: bool,
    ) -> tuple[Array, Array, Array] | None:
        arrays = grad, input, weight, mean, inverse_std
        if not suits(input.size, FEWEST_ELEMENTS, *arrays):
            return None
        return self._run("batch_norm.backward", *arrays, training)

    def sgd_step(
        self,
        parameter: Array,
        grad: Array,
        velocity: Array,
        lr: float,
        momentum: float,
        dampening: float,
        weight_decay: float,
        nesterov: bool,
    ) -> Array | None:
        if not suits(parameter.size, _FEWEST_FOR_SGD, parameter, grad, velocity):
            return None
        settings = lr, momentum, dampening, weight_decay, nesterov
        return self._run("sgd.step", parameter, grad, velocity, *settings)

    def adam_step(
        self,
        parameter: Array,
        grad: Array,
        mean: Array,
        square: Array,
        peak: Array | None,
        *settings: Any,
    ) -> Array | None:
        arrays = parameter, grad, mean, square, peak
        if not suits(parameter.size, _FEWEST_FOR_ADAM, *arrays):
            return None
        return self._run("adam.step", *arrays, *settings)
