"""Decides whether a target's training step is the same computation as torch's.

Two correct float32 steps differ by rounding, and a deep model amplifies that, so neither side is
compared with the other. Both are measured against a float64 run from the same state, and the target
may be a stated multiple further from it than torch is.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from bench.results import Departure

Tensors = Mapping[str, np.ndarray]
Observation = Mapping[str, Tensors]
"""One step's tensors by group, then by name, each in the order in which they are computed."""

MULTIPLE_OF_TORCH = 4.0


@dataclass(frozen=True)
class _Error:
    """An error's size, and its part along the exact tensor, both relative to that tensor's norm."""

    distance: float
    scale: float


# What is always allowed, however close torch happens to land. Gradients need much more, since a
# ReLU input that rounds to the other side of zero can move one by 4%. That noise hardly
# changes their scale, which a wrong factor or a dropped term does.
_FORWARD_FLOOR = _Error(distance=1e-4, scale=1e-4)
_BACKWARD_FLOOR = _Error(distance=0.08, scale=0.02)
_FLOORS = {
    "forward": _FORWARD_FLOOR,
    "buffer": _FORWARD_FLOOR,
    "gradient": _BACKWARD_FLOOR,
    "update": _BACKWARD_FLOOR,
    "stale weights": _FORWARD_FLOOR,
}


def find_departures(
    target: Observation, torch: Observation, exact: Observation, step: int
) -> Iterator[Departure]:
    """The target's tensors that are missing, malformed, or too far from the float64 run."""
    for group, tensors in torch.items():
        for name, from_torch in tensors.items():
            title = f"step {step}, {group} {name}"
            answer = target[group].get(name)
            if answer is None:
                yield Departure(title, "is missing")
            elif problem := _malformation(answer, from_torch):
                yield Departure(title, problem)
            else:
                own_error = _measure(from_torch, exact[group][name])
                error = _measure(answer, exact[group][name])
                yield from _judge(title, error, own_error, _FLOORS[group])


def _malformation(answer: np.ndarray, from_torch: np.ndarray) -> str:
    if answer.shape != from_torch.shape:
        return f"has shape {list(answer.shape)}, not {list(from_torch.shape)}"
    if answer.dtype != from_torch.dtype:
        return f"has dtype {answer.dtype}, not {from_torch.dtype}"
    if not np.isfinite(answer).all():
        return "holds NaN or infinity"
    return ""


def _measure(answer: np.ndarray, exact: np.ndarray) -> _Error:
    error = answer - exact
    energy = _dot(exact, exact) or 1.0  # beside a tensor of zeros, errors are absolute
    return _Error(math.sqrt(_dot(error, error) / energy), abs(_dot(error, exact)) / energy)


def _dot(a: np.ndarray, b: np.ndarray) -> float:
    # Not BLAS, whose threads would go on spinning beside the workers.
    return float(np.einsum("i,i", a.ravel(), b.ravel(), dtype=np.float64))


def _judge(title: str, error: _Error, own_error: _Error, floor: _Error) -> Iterator[Departure]:
    allowed_distance = max(floor.distance, MULTIPLE_OF_TORCH * own_error.distance)
    # torch's scale error can be near zero by chance, while its distance shows the real noise.
    allowed_scale = max(floor.scale, MULTIPLE_OF_TORCH * own_error.scale, own_error.distance)
    if not error.distance <= allowed_distance:
        yield Departure(title, "is off", error.distance, allowed_distance)
    elif error.scale > allowed_scale:
        yield Departure(title, "is scaled wrongly", error.scale, allowed_scale)
