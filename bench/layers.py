"""Trains one model on the target and on torch, and finds the layers that depart."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from autotest.errors import CheckError
from bench import models
from bench.agreement import Allowance, Error, judge_tensor, measure
from bench.jobs import copy_state
from bench.results import LayerDeparture, LayerReport
from bench.runners import Runner, RunnerError
from bench.worker.tracing import BACKWARD, FORWARD, GRADIENT, LOSS, MODEL, RERUN

BUILT_IN = {
    **{name: ("examples.py", name) for name in ("resnet50", "convnet", "mlp")},
    **{name: (f"{name}.py", "build") for name in ("mobilenet", "gpt", "lstm_tagger", "gan")},
}
"""The file and the function of each built-in model."""

# One layer's rounding is near 1e-7. The multiple leaves room for a plainer order of summation.
_ONE_LAYER = Allowance(Error(distance=2e-4, scale=1e-4), multiple=16)
# A layer's own code may feed a rounded value to a kink such as ReLU's, which moves the gradient
# but hardly its scale. torch's basic layers get their inputs exactly, so nothing flips in them.
_PAST_A_KINK = Allowance(Error(distance=0.03, scale=0.003), multiple=16)
_WHOLE_MODEL = Allowance(Error(distance=1e-3, scale=1e-3), multiple=16)
# Both sides add the same step to the same weight, so they round alike.
_UPDATE = Allowance(_ONE_LAYER.floor)
_SHARE_OF_SPREAD = 0.01
_MOST_NOISE = 0.01  # when torch is further than this from the float64 run, neither is an oracle


@dataclass(frozen=True)
class ModelSource:
    """A function that builds a model, in a module or a `.py` file."""

    name: str
    source: str
    function: str

    @classmethod
    def named(cls, name: str) -> "ModelSource":
        if name in BUILT_IN:
            file, function = BUILT_IN[name]
            return cls(name, str(models.FOLDER / file), function)
        source, _, function = name.rpartition(":")
        if not source or not function.isidentifier():
            known = ", ".join(BUILT_IN)
            raise CheckError(f"{name!r} is neither MOD:FUNC nor a built-in model ({known})")
        return cls(name, source, function)

    def build(self, runner: Runner, seed: int, traced: bool = False, exact: bool = False) -> None:
        """Make the model the runner's task."""
        where = {"source": self.source, "function": self.function}
        runner.call("start_recipe", **where, seed=seed % 2**31, exact=exact, traced=traced)


@dataclass(frozen=True)
class Course:
    """How long to train. With a budget, no further step starts once so many seconds have passed."""

    steps: int
    seed: int = 0
    budget: float | None = None


@dataclass
class LayerCheck:
    """One model on three sides: the target, torch, and torch in float64."""

    model: ModelSource
    target: Runner
    baseline: Runner
    exact: Runner
    _kinds: dict[str, dict[str, Any]] = field(default_factory=dict)
    _calmed: list[str] = field(default_factory=list)
    _unchecked: dict[str, str] = field(default_factory=dict)
    _departures: list[LayerDeparture] = field(default_factory=list)
    _compared: int = 0
    _steps: int = 0

    def run(self, course: Course, show: Callable[[str, float], None]) -> LayerReport:
        """Train, and report a target that raises, crashes or hangs as a failure."""
        try:
            return self.train(course, show)
        except RunnerError as error:
            if error.library is self.target.library:
                return self._report(failure=str(error))
            side = " in float64" if error.library is self.exact.library else ""
            raise CheckError(f"cannot train {self.model.name}{side}: {error}") from error

    def train(self, course: Course, show: Callable[[str, float], None]) -> LayerReport:
        """Train until the course ends or a step departs."""
        started = time.monotonic()
        rng = np.random.default_rng(course.seed)
        self._build(course.seed)
        while self._steps < course.steps and not self._departures:
            show(f"{self.model.name}: step {self._steps + 1}", self._steps / course.steps)
            self._step(int(rng.integers(2**31)))
            if course.budget and time.monotonic() - started > course.budget:
                break
        return self._report()

    def _report(self, failure: str = "") -> LayerReport:
        return LayerReport(
            model=self.model.name,
            steps=self._steps,
            tensors_compared=self._compared,
            departures=tuple(self._departures),
            in_evaluation_mode=tuple(self._calmed),
            not_checked=self._unchecked,
            failure=failure,
        )

    def _build(self, seed: int) -> None:
        self.model.build(self.baseline, seed, traced=True)
        self._kinds = self.baseline.call("kinds")
        self._calmed = self.baseline.call("random_layers")
        self.model.build(self.exact, seed, traced=True, exact=True)
        self.model.build(self.target, seed, traced=True)
        for side in (self.baseline, self.exact, self.target):
            side.call("allow_tf32", in_convolutions=False)
            side.call("calm", layers=self._calmed)

    def _step(self, seed: int) -> None:
        step = self._steps + 1
        copy_state(self.baseline, [self.exact, self.target])
        trace = self.baseline.call("trace", follow={}, seed=seed)
        follow = {group: trace["tensors"][group] for group in (FORWARD, BACKWARD, GRADIENT)}
        if not np.isfinite(follow[FORWARD][f"output of {LOSS}"]).all():
            raise CheckError(f"PyTorch's loss on {self.model.name} is not finite at step {step}")
        truth, answer = (
            side.call("trace", follow=follow, seed=seed)["tensors"]
            for side in (self.exact, self.target)
        )
        for group, name, layer in self._comparable(trace, truth):
            sides = [side[group].get(name) for side in (answer, trace["tensors"], truth)]
            if group == BACKWARD and self._may_break_ties(layer):
                sides = [_without_zeros(each, follow[FORWARD][name]) for each in sides]
            if group == "buffer" and name.endswith("running_mean"):
                variance = truth[group].get(name.removesuffix("mean") + "var")
                sides = [_beside_its_spread(each, variance) for each in sides]
            from_target, from_torch, exact = sides
            title, own_error = _title(group, name), measure(from_torch, exact)
            if group != "update" and not own_error.distance <= _MOST_NOISE:
                self._unchecked[title] = "torch itself is far from the float64 run"
                continue
            self._compared += 1
            allowed = self._allowance(group, layer).given(own_error)
            if found := judge_tensor(title, from_target, from_torch, exact, allowed):
                kind = self._kinds[layer]["name"]
                self._departures.append(LayerDeparture(step, layer, kind, found))
        self._steps = step

    def _comparable(
        self, trace: dict[str, Any], truth: dict[str, Any]
    ) -> Iterator[tuple[str, str, str]]:
        """The group, name and layer of each tensor that has one right value, in order."""
        called = set(trace["makers"][FORWARD].values())
        for group, tensors in trace["tensors"].items():
            for name, tensor in tensors.items():
                layer = self._maker(trace["makers"], group, name, called)
                exact = truth[group].get(name)
                is_random = trace["random"] if group == RERUN else layer in trace["random"]
                if is_random and group != "update":
                    self._unchecked[_title(group, name)] = "it depends on random numbers"
                elif exact is None or exact.shape != tensor.shape:
                    self._unchecked[_title(group, name)] = "the float64 run took another path"
                # Indices may differ at ties. They are judged by what the model does with them.
                elif tensor.dtype.kind in "fc" or group == "buffer":
                    yield group, name, layer

    def _maker(
        self, makers: dict[str, dict[str, str]], group: str, name: str, called: set[str]
    ) -> str:
        """The layer that computed a tensor. One that is never called is part of its parent."""
        if group in makers:
            return makers[group][name]
        while name and name not in called:
            name = name.rpartition(".")[0]
        return name if name and group != RERUN else MODEL

    def _may_break_ties(self, layer: str) -> bool:
        return "MaxPool" in self._kinds[layer]["name"] or not self._kinds[layer]["is_basic"]

    def _allowance(self, group: str, layer: str) -> Allowance:
        if group in (BACKWARD, GRADIENT) and not self._kinds[layer]["is_basic"]:
            return _PAST_A_KINK
        return {"update": _UPDATE, RERUN: _WHOLE_MODEL}.get(group, _ONE_LAYER)


def _without_zeros(gradient: np.ndarray | None, values: np.ndarray) -> np.ndarray | None:
    """ReLU leaves zeros that tie for a maximum, and any of them may be given the gradient."""
    if gradient is None or gradient.shape != values.shape:
        return gradient
    return gradient * (values != 0)


def _beside_its_spread(mean: np.ndarray | None, variance: np.ndarray | None) -> np.ndarray | None:
    """The mean of centred values is all rounding, so its error counts against their size too."""
    if mean is None or variance is None or mean.shape != variance.shape:
        return mean
    return (mean + _SHARE_OF_SPREAD * np.sqrt(np.abs(variance))).astype(mean.dtype)


def _title(group: str, name: str) -> str:
    titles = {
        FORWARD: name,
        BACKWARD: f"gradient of the {name}",
        RERUN: f"whole model's {name} after the update",
        "buffer": f"buffer {name}",
    }
    return titles.get(group, f"{group} of {name}")
