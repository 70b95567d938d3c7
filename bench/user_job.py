"""The row that times a user's own model."""

from dataclasses import dataclass, replace

from autotest.target import Target
from bench.jobs import Job, copy_state
from bench.layers import Course, LayerCheck, ModelSource
from bench.results import Agreement, Workload
from bench.runners import Limits, Runner, fresh_runners, torch_beside


@dataclass(frozen=True)
class UserJob(Job):
    """Its agreement is checked layer by layer, which random layers do not upset."""

    model: ModelSource

    needs_exact = True

    def prepare(self, target: Runner, baseline: Runner, seed: int) -> None:
        for runner in (baseline, target):
            runner.call("allow_tf32", in_convolutions=True)
            self.model.build(runner, seed)
        copy_state(baseline, [target])

    def check(
        self, target: Runner, baseline: Runner, exact: Runner, seed: int, steps: int
    ) -> Agreement:
        check = LayerCheck(self.model, target, baseline, exact)
        report = check.train(Course(steps, seed), show=lambda *_: None)
        # The session asks how long a first step took, and a traced one is no measure of that.
        self.prepare(target, baseline, seed)
        for runner in (baseline, target):
            runner.time(1)
        departures = tuple(
            replace(found.departure, tensor=f"step {found.step}, {found.departure.tensor}")
            for found in report.departures
        )
        return Agreement(self.workload, report.tensors_compared, departures)


def user_job(name: str, target: Target, limits: Limits, seed: int) -> UserJob:
    """The row for `MOD:FUNC`. Only running the function can tell the input's shape."""
    model = ModelSource.named(name)
    with fresh_runners([torch_beside(target)], limits) as [runner]:
        model.build(runner, seed)
        return UserJob(Workload(name, input_shape=tuple(runner.call("input_shape"))), model)
