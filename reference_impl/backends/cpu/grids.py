"""Bilinear sampling of images at the points of a grid, and its gradients."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from reference_impl.backends.cpu.copying import clear, contiguous
from reference_impl.backends.cpu.launch import Kernel, share, span
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.planning import empty
from reference_impl.backends.cpu.pointers import Floats
from reference_impl.backends.kernels import Array


class _Sampling(NamedTuple):
    channels: int
    height: int
    width: int
    points: int  # of each image
    clamps: bool
    reflects: bool
    align_corners: bool


class _Side(NamedTuple):
    """A point's two neighbours along one dimension. One that is outside has the position -1."""

    low: int
    high: int
    fraction: np.float32
    slope: np.float32  # of the fraction, against the grid's coordinate


@jitable
def _side(coordinate: np.float32, size: int, sampling: _Sampling) -> _Side:
    margin = np.float32(0 if sampling.align_corners else 0.5)
    length = np.float32(size - 1) + margin + margin
    slope = length * np.float32(0.5)
    place = (coordinate + np.float32(1)) * slope - margin
    if sampling.reflects and length:
        phase = np.fmod(abs(place + margin), length + length)
        if (place + margin < 0) != (phase > length):
            slope = -slope
        place = min(phase, length + length - phase) - margin
    if sampling.clamps and not 0 < place < size - 1:
        place, slope = np.float32(size - 1 if place > 0 else 0), np.float32(0)
    floor = np.floor(place)
    low = int(floor) if -1 <= floor < size else -2
    return _Side(max(low, -1), low + 1 if low + 1 < size else -1, place - floor, slope)


@jitable
def _pixel(plane: Floats, width: int, row: int, column: int) -> np.float32:
    return plane[row * width + column] if (row | column) >= 0 else np.float32(0)


@jitable
def _add(plane: Floats, width: int, row: int, column: int, value: np.float32) -> None:
    if (row | column) >= 0:
        plane[row * width + column] += value


@jitable
def _along(plane: Floats, width: int, row: int, x: _Side) -> np.float32:
    left, right = _pixel(plane, width, row, x.low), _pixel(plane, width, row, x.high)
    return left * (np.float32(1) - x.fraction) + right * x.fraction


@Kernel
def _sample(
    task: int,
    _: Floats,
    each: int,
    total: int,
    sampling: _Sampling,
    input: Floats,
    grid: Floats,
    out: Floats,
) -> None:
    channels, height, width, points = sampling[:4]
    start, stop = span(task, each, total)
    image, point = divmod(start, points)
    for at in range(start, stop):
        x, y = _side(grid[2 * at], width, sampling), _side(grid[2 * at + 1], height, sampling)
        for channel in range(image * channels, (image + 1) * channels):
            plane = input + channel * height * width
            top, bottom = _along(plane, width, y.low, x), _along(plane, width, y.high, x)
            out[channel * points + point] = top * (np.float32(1) - y.fraction) + bottom * y.fraction
        point += 1
        if point == points:
            image, point = image + 1, 0


@Kernel
def _differentiate(
    image: int,
    _: Floats,
    sampling: _Sampling,
    grad: Floats,
    input: Floats,
    grid: Floats,
    input_grad: Floats,
    grid_grad: Floats,
) -> None:
    """Points may share pixels, so a task takes a whole image."""
    channels, height, width, points = sampling[:4]
    for point in range(points):
        at = image * points + point
        x, y = _side(grid[2 * at], width, sampling), _side(grid[2 * at + 1], height, sampling)
        across = down = 0.0
        for channel in range(image * channels, (image + 1) * channels):
            plane, target = input + channel * height * width, input_grad + channel * height * width
            upstream = grad[channel * points + point]
            for row, weight in ((y.low, np.float32(1) - y.fraction), (y.high, y.fraction)):
                part = upstream * weight
                _add(target, width, row, x.low, part * (np.float32(1) - x.fraction))
                _add(target, width, row, x.high, part * x.fraction)
                across += part * (
                    _pixel(plane, width, row, x.high) - _pixel(plane, width, row, x.low)
                )
            down += upstream * (_along(plane, width, y.high, x) - _along(plane, width, y.low, x))
        grid_grad[2 * at], grid_grad[2 * at + 1] = across * x.slope, down * y.slope


def _sampling(input: Array, grid: Array, padding: str, align_corners: bool) -> _Sampling:
    _, channels, height, width = input.shape
    folding = padding != "zeros", padding == "reflection"
    return _Sampling(channels, height, width, math.prod(grid.shape[1:3]), *folding, align_corners)


def sample(input: Array, grid: Array, padding: str, align_corners: bool) -> Array:
    sampling = _sampling(input, grid, padding, align_corners)
    out, total = empty((*input.shape[:2], *grid.shape[1:3])), grid.size // 2
    tasks, each = share(total, 4 * sampling.channels)
    _sample(tasks, each, total, sampling, contiguous(input), contiguous(grid), out)
    return out


def gradients(
    grad: Array, input: Array, grid: Array, padding: str, align_corners: bool
) -> tuple[Array, Array]:
    sampling = _sampling(input, grid, padding, align_corners)
    input_grad, grid_grad = empty(input.shape), empty(grid.shape)
    clear(input_grad)
    _differentiate(
        len(input), sampling, *map(contiguous, (grad, input, grid)), input_grad, grid_grad
    )
    return input_grad, grid_grad
