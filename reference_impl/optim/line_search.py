"""Finding a step size that meets the strong Wolfe conditions.

Such a step lowers the loss by enough, and ends where the loss is much flatter than at its start.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from reference_impl._core.tensor import Tensor

_ENOUGH_DESCENT = 1e-4
_ENOUGH_FLATTENING = 0.9
_EDGE = 0.1  # the share of an interval, at either end, in which a probe tells little


class Point(NamedTuple):
    """What is found at one step size. `slope` is the gradient's product with the direction."""

    size: float
    loss: float
    slope: float
    grad: Tensor


@dataclass
class LineSearch:
    """Probes until it has a good step, or `spare` probes after the first are used up."""

    probe: Callable[[float], Point]
    start: Point
    spare: int
    resolution: float
    """Step sizes that are closer than this count as the same."""

    def run(self, size: float) -> Point:
        """Take ever longer steps, until one is good or has passed a minimum."""
        previous, point, leaps = self.start, self.probe(size), 0
        while self.spare > 0:
            if self._is_too_high(point) or (leaps > 1 and point.loss >= previous.loss):
                return self._narrow(previous, point)
            if self._is_flat(point):
                return point
            if point.slope >= 0:
                return self._narrow(previous, point)
            nearest = point.size + (point.size - previous.size) / 100
            size = _cubic_minimum(previous, point, nearest, point.size * 10)
            previous, point, leaps = point, self._probe_again(size), leaps + 1
        return _by_loss(self.start, point)[0]

    def _narrow(self, first: Point, second: Point) -> Point:
        """Shrink an interval that holds a good step."""
        low, high = _by_loss(first, second)
        is_stalling = False
        while self.spare > 0 and abs(high.size - low.size) >= self.resolution:
            left, right = sorted((low.size, high.size))
            size, margin = _cubic_minimum(low, high, left, right), _EDGE * (right - left)
            inner = min(max(size, left + margin), right - margin)
            # One probe near an end is allowed, but neither two in a row nor one right on it.
            is_stalling = size != inner and not is_stalling and left < size < right
            point = self._probe_again(size if is_stalling else inner)
            if self._is_too_high(point) or point.loss >= low.loss:
                low, high = _by_loss(low, point)
            elif self._is_flat(point):
                return point
            else:
                low, high = point, low if point.slope * (high.size - low.size) >= 0 else high
        return low

    def _probe_again(self, size: float) -> Point:
        self.spare -= 1
        return self.probe(size)

    def _is_too_high(self, point: Point) -> bool:
        return point.loss > self.start.loss + _ENOUGH_DESCENT * point.size * self.start.slope

    def _is_flat(self, point: Point) -> bool:
        return abs(point.slope) <= -_ENOUGH_FLATTENING * self.start.slope


def _by_loss(first: Point, second: Point) -> tuple[Point, Point]:
    return (first, second) if first.loss <= second.loss else (second, first)


def _cubic_minimum(first: Point, second: Point, least: float, most: float) -> float:
    """Where the cubic with these losses and slopes has its minimum, or else the bounds' middle."""
    left, right = (first, second) if first.size <= second.size else (second, first)
    width = right.size - left.size
    try:
        bend = left.slope + right.slope - 3 * (right.loss - left.loss) / width
        root = math.sqrt(bend * bend - left.slope * right.slope)
        share = (right.slope + root - bend) / (right.slope - left.slope + 2 * root)
    except (ValueError, ZeroDivisionError):
        share = math.nan
    if math.isnan(share):
        return (least + most) / 2
    return min(max(right.size - width * share, least), most)
