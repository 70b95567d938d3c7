"""A benchmark from start to end: check that both sides agree, then time them in fresh processes."""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from autotest.target import Target
from bench.jobs import Job
from bench.results import Agreement, Round, Row, Side, Speed
from bench.rounds import run_rounds, warm_up
from bench.runners import Limits, Runner, RunnerError, fresh_runners, torch_beside
from bench.schedule import Plan, Quota, Schedule

ShowProgress = Callable[[str, float], None]


@dataclass
class _Samples:
    """What has been measured of one row so far."""

    rounds: list[Round] = field(default_factory=list)
    first_steps: list[tuple[float, float]] = field(default_factory=list)
    host_copies: int | None = None

    def add_first_steps(self, target: Runner, baseline: Runner) -> None:
        self.first_steps.append((target.call("first_step"), baseline.call("first_step")))

    def row(self, job: Job, threads: int) -> Row:
        target, baseline = map(Side, job.variants, zip(*self.first_steps, strict=True))
        target = replace(target, host_copies=self.host_copies)
        return Row(job.workload, tuple(self.rounds), target, baseline, threads=threads)


class Session:
    """Measures one target against torch. Versions and the GPU's name are known once it has run."""

    def __init__(self, target: Target, limits: Limits, seed: int, show: ShowProgress) -> None:
        self.target_version = self.torch_version = self.gpu = ""
        self._target = target
        self._torch = torch_beside(target)
        self._limits = limits
        self._seed = seed
        self._coin = random.Random(seed)
        self._show = show
        self._work_done = 0.0
        self._work_planned = 1.0
        self._agreements: list[Agreement] = []
        self._samples: dict[Job, _Samples] = defaultdict(_Samples)

    def run(self, jobs: Sequence[Job], plan: Plan) -> Speed:
        """Check and time the jobs. Nothing is timed unless every one of them agrees."""
        schedule = Schedule(plan, time.monotonic)
        # The cheapest row comes first, where it takes the work that is done once in a process.
        by_cost = sorted(jobs, key=lambda job: job.cost)
        costs = [job.cost for job in by_cost]
        self._work_planned = (1 + plan.processes) * sum(costs)
        try:
            if not self._all_agree(by_cost):
                return Speed(agreements=tuple(self._agreements))
            for process in schedule.processes():
                self._time_all(by_cost, schedule.quotas(process, costs), process)
        except RunnerError as error:
            if error.library is not self._target:
                raise
            return Speed(agreements=tuple(self._agreements), failure=str(error))
        rows = (self._samples[job].row(job, self._limits.threads) for job in jobs)
        return Speed(tuple(rows), tuple(self._agreements))

    def _all_agree(self, jobs: Sequence[Job]) -> bool:
        self._show("starting", 0)
        with fresh_runners([self._target, self._torch, self._torch], self._limits) as runners:
            target, baseline, exact = runners
            self.target_version, self.torch_version = target.version, baseline.version
            self.gpu = baseline.call("gpu_name")
            for job in jobs:
                # The second step is the first to use momentum, which no batch size affects.
                steps = 2 if job is jobs[0] else 1
                with self._working_on(job, "checking"):
                    agreement = job.check(target, baseline, exact, self._seed, steps)
                self._agreements.append(agreement)
                self._samples[job].add_first_steps(target, baseline)
                if agreement.departures:
                    return False
        return True

    def _time_all(self, jobs: Sequence[Job], quotas: Iterable[Quota], process: int) -> None:
        with fresh_runners([self._target, self._torch], self._limits) as (target, baseline):
            for job, quota in zip(jobs, quotas, strict=True):
                with self._working_on(job, f"timing (pass {process + 1})"):
                    job.prepare(target, baseline, self._seed)
                    fresh = job is jobs[0]
                    sides = warm_up(target.time, fresh), warm_up(baseline.time, fresh)
                    self._samples[job].rounds += run_rounds(*sides, quota, process, self._coin)
                self._samples[job].add_first_steps(target, baseline)
                self._samples[job].host_copies = target.call("host_copies")

    @contextmanager
    def _working_on(self, job: Job, activity: str) -> Iterator[None]:
        name = f"{job.workload.bench} {list(job.workload.input_shape)}"
        self._show(f"{name}: {activity}", self._work_done / self._work_planned)
        yield
        self._work_done += job.cost
