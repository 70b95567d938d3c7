"""Decides whether a target's training step is the same computation as torch's.

Two correct float32 steps differ by rounding, and a deep model amplifies that, so neither side is
compared with the other. Both are measured against a float64 run from the same state, and the target
may be a stated multiple further from it than torch is.
"""

import math
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from bench.results import Departure

Tensors = Mapping[str, np.ndarray]
Observation = Mapping[str, Tensors]
"""One step's tensors by group, then by name, each in the order in which they are computed."""

MULTIPLE_OF_TORCH = 4.0


@dataclass(frozen=True)
class Error:
    """An error's size, and its part along the exact tensor, both relative to that tensor's norm."""

    distance: float
    scale: float


@dataclass(frozen=True)
class Allowance:
    """A multiple of torch's own error, and a floor that holds however close torch lands."""

    floor: Error
    multiple: float = MULTIPLE_OF_TORCH

    def given(self, own: Error) -> Error:
        """The largest error that passes, beside this one of torch's."""
        # torch's scale error can be near zero by chance, while its distance shows the real noise.
        scale = max(self.floor.scale, self.multiple * own.scale, own.distance)
        return Error(max(self.floor.distance, self.multiple * own.distance), scale)


# Gradients need a much higher floor, since a ReLU input that rounds to the other side of zero can
# move one by 4%. That noise hardly changes their scale, as a wrong factor or a lost term does.
_FORWARD = Allowance(Error(distance=1e-4, scale=1e-4))
_BACKWARD = Allowance(Error(distance=0.08, scale=0.02))
_ALLOWANCES = {
    "forward": _FORWARD,
    "buffer": _FORWARD,
    "gradient": _BACKWARD,
    "update": _BACKWARD,
    "stale weights": _FORWARD,
}


def find_departures(
    target: Observation, torch: Observation, exact: Observation, step: int
) -> Iterator[Departure]:
    """The target's tensors that are missing, malformed, or too far from the float64 run."""

    def judge(place: tuple[str, str]) -> Departure | None:
        group, name = place
        from_torch, truth = torch[group][name], exact[group][name]
        allowed = _ALLOWANCES[group].given(measure(from_torch, truth))
        title = f"step {step}, {group} {name}"
        return judge_tensor(title, target[group].get(name), from_torch, truth, allowed)

    places = [(group, name) for group, tensors in torch.items() for name in tensors]
    with ThreadPoolExecutor() as pool:
        yield from filter(None, pool.map(judge, places))


def judge_tensor(
    title: str, answer: np.ndarray | None, from_torch: np.ndarray, exact: np.ndarray, allowed: Error
) -> Departure | None:
    """How the target's answer departs, if it does."""
    if answer is None:
        return Departure(title, "is missing")
    if answer.shape != from_torch.shape:
        return Departure(title, f"has shape {list(answer.shape)}, not {list(from_torch.shape)}")
    if answer.dtype != from_torch.dtype:
        return Departure(title, f"has dtype {answer.dtype}, not {from_torch.dtype}")
    error = measure(answer, exact)
    if not math.isfinite(error.distance):
        return Departure(title, "holds NaN or infinity")
    if error.distance > allowed.distance:
        return Departure(title, "is off", error.distance, allowed.distance)
    if error.scale > allowed.scale:
        return Departure(title, "is scaled wrongly", error.scale, allowed.scale)
    return None


@np.errstate(invalid="ignore", over="ignore")
def measure(answer: np.ndarray, exact: np.ndarray) -> Error:
    """The answer's error. Infinities that both share, as in an attention mask, are none."""
    energy = _dot(exact, exact)
    if not math.isfinite(energy):
        shared = np.isinf(exact) & (answer == exact)
        answer, exact = answer[~shared], exact[~shared]
        energy = _dot(exact, exact)
    error = np.subtract(answer, exact, dtype=np.promote_types(exact.dtype, np.float64))
    energy = energy or 1.0  # beside a tensor of zeros, errors are absolute
    return Error(math.sqrt(_dot(error, error) / energy), abs(_dot(error, exact)) / energy)


def _dot(a: np.ndarray, b: np.ndarray) -> float:
    if np.iscomplexobj(a):
        return _dot(a.real, b.real) + _dot(a.imag, b.imag)
    # Not BLAS, whose threads would go on spinning beside the workers.
    return float(np.einsum("i,i", a.ravel(), b.ravel(), dtype=np.float64))
