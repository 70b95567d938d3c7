"""One step of SGD with momentum, in one pass."""

from __future__ import annotations

from reference_impl.backends.cpu.launch import Kernel, ceil_div, share, span
from reference_impl.backends.cpu.pointers import Floats
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import load, store
from reference_impl.backends.kernels import Array


@Kernel
def _step(
    task: int,
    _: Floats,
    each: int,
    size: int,
    parameter: Floats,
    grad: Floats,
    velocity: Floats,
    lr: float,
    momentum: float,
    dampening: float,
    weight_decay: float,
    nesterov: bool,
) -> None:
    start, stop = span(task, each * LANES, size)
    for index in range(start, stop, LANES):
        count = stop - index
        value, slope = load(parameter + index, count), load(grad + index, count)
        if weight_decay != 0:
            slope += value * weight_decay
        speed = load(velocity + index, count) * momentum + slope * (1 - dampening)
        store(velocity + index, speed, count)
        direction = slope + speed * momentum if nesterov else speed
        store(parameter + index, value - direction * lr, count)


def step(parameter: Array, grad: Array, velocity: Array, *settings: float) -> Array | None:
    if not (
        parameter.flags.c_contiguous and grad.flags.c_contiguous and velocity.flags.c_contiguous
    ):
        return None
    tasks, each = share(ceil_div(parameter.size, LANES), LANES)
    _step(tasks, each, parameter.size, parameter, grad, velocity, *settings)
    return parameter
