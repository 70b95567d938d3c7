"""A benchmark from start to end: check that both sides agree, then time them in fresh processes."""

import random
import time
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager

from autotest.errors import CheckError
from autotest.target import Target
from bench.gate import Threshold, undecided
from bench.hardware import this_machine
from bench.jobs import Job
from bench.noise import with_settled_malloc
from bench.results import Speed
from bench.rounds import Pace, run_rounds, warm_up
from bench.runners import Limits, Runner, RunnerError, UnsupportedError, fresh_runners, torch_beside
from bench.samples import Samples
from bench.schedule import Plan, Schedule

ShowProgress = Callable[[str, float], None]

_STEPS_TO_SETTLE = 8  # on a GPU, where memory pools go on growing for some steps
_STARTS_WHEN_OVERDUE = 2  # of the processes for one group of jobs, in one pass


class Session:
    """Measures one target against torch. Versions and the GPU's name are known once it has run."""

    _samples: Samples
    _schedule: Schedule

    def __init__(self, target: Target, limits: Limits, seed: int, show: ShowProgress) -> None:
        self.target_version = self.torch_version = self.gpu = ""
        self._target = with_settled_malloc(target)
        self._torch = with_settled_malloc(torch_beside(target))
        self._limits = limits
        self._seed = seed
        self._coin = random.Random(seed)
        self._show = show

    def run(self, jobs: Sequence[Job], plan: Plan, thresholds: Sequence[Threshold] = ()) -> Speed:
        """Check and time the jobs. One that fails, or an interruption, costs no other its row."""
        self._samples = Samples(jobs, keeps_every_round=plan.times is not None)
        guarded = any(each.matches(job.workload) for each in thresholds for job in jobs)
        self._schedule = Schedule(plan, time.monotonic, extra_passes=guarded)
        self._show("starting", 0)
        try:
            while (process := self._schedule.begin_pass([job.cost for job in jobs])) is not None:
                for group in _groups(jobs):
                    self._serve(deque(group), process)
                jobs = self._next_jobs(thresholds)
        except KeyboardInterrupt:
            return self._samples.speed(interrupted=True)
        return self._samples.speed(interrupted=False)

    def _next_jobs(self, thresholds: Sequence[Threshold]) -> list[Job]:
        rows = self._samples.rows()
        if self._schedule.takes_every_row:
            return list(rows)
        wanted = undecided(list(rows.values()), thresholds, this_machine(self.gpu))
        workloads = {row.workload for row in wanted}  # which may have labels that their jobs lack
        return [job for job, row in rows.items() if row.workload in workloads]

    def _serve(self, waiting: deque[Job], process: int) -> None:
        """Give each job its turn. They share processes until an error spoils those."""
        starts = 0
        while waiting := deque(job for job in waiting if self._is_worth_starting(job, starts)):
            starts += 1
            try:
                with self._runners(waiting, process) as runners:
                    self._take_turns(waiting, runners, process)
            except CheckError as error:
                # A target that has never started is a mistake in the setup, not a result.
                if not self.torch_version and not isinstance(error, UnsupportedError):
                    raise
                while waiting:
                    self._give_up(waiting.popleft(), error)

    @contextmanager
    def _runners(self, jobs: Sequence[Job], process: int) -> Iterator[list[Runner]]:
        ranks = jobs[0].workload.world_size
        libraries = [self._target, self._torch]
        if process == 0 and any(job.needs_exact and job.needs_check for job in jobs):
            libraries.append(self._torch)
        with fresh_runners(libraries, self._limits, (ranks, ranks, 1)[: len(libraries)]) as runners:
            target, baseline, *_ = runners
            if not self.torch_version:
                self.gpu = baseline.call("gpu_name")
                self.target_version, self.torch_version = target.version, baseline.version
            yield runners

    def _take_turns(self, waiting: deque[Job], runners: list[Runner], process: int) -> None:
        warmed: set[tuple[str, str]] = set()
        while waiting:
            job = waiting.popleft()
            is_first = job.variants not in warmed
            try:
                if process == 0 and job.needs_check and self._is_worth_starting(job):
                    self._check(job, runners, is_first)
                if self._is_worth_starting(job):
                    self._time(job, runners, process, is_first)
                    warmed.add(job.variants)
            except CheckError as error:
                self._give_up(job, error)
                if not isinstance(error, UnsupportedError):
                    return

    def _is_worth_starting(self, job: Job, starts: int = 0) -> bool:
        """A small budget is overrun, but not by thousands of ops, or by one hang after another."""
        if not self._samples.is_sound(job):
            return False
        is_dispensable = job.workload.kind == "op" or starts >= _STARTS_WHEN_OVERDUE
        if is_dispensable and self._schedule.is_long_overdue:
            if not self._samples.rounds[job]:
                self._samples.give_up(job, "the budget ran out")
            return False
        return True

    def _check(self, job: Job, runners: list[Runner], is_first: bool) -> None:
        target, baseline, exact = runners[0], runners[1], runners[-1]
        self._announce(job, "checking")
        # The second step is the first to use momentum, which no batch size affects.
        steps = 2 if is_first else 1
        with self._schedule.checking():
            self._samples.add_agreement(job, job.check(target, baseline, exact, self._seed, steps))
        if self._samples.is_sound(job):
            self._samples.details[job].append(job.details(target, baseline))

    def _time(self, job: Job, runners: list[Runner], process: int, is_first: bool) -> None:
        target, baseline, *_ = runners
        self._announce(job, f"timing (pass {process + 1})")
        quota = self._schedule.quota(job.cost)
        job.prepare(target, baseline, self._seed)
        timers = job.timers(target, baseline)
        if self.gpu and job.workload.kind == "model":
            for time_steps in timers:
                time_steps(1)  # alone, since it is reported as the first step
                time_steps(_STEPS_TO_SETTLE)
        ours, theirs = (warm_up(each, job.warm_ups, is_first) for each in timers)
        # Ops are timed by events on the device, so an empty queue costs them nothing.
        pace = Pace(bool(self.gpu) and job.workload.kind != "op", job.least_iterations)
        self._samples.threads[job] = target.threads
        for round_ in run_rounds(ours, theirs, quota, pace, process, self._coin):
            self._samples.rounds[job].append(round_)
        self._samples.details[job].append(job.details(target, baseline))

    def _give_up(self, job: Job, error: CheckError) -> None:
        is_targets = isinstance(error, RunnerError) and error.library == self._target
        failed = is_targets and not isinstance(error, UnsupportedError)
        self._samples.give_up(job, str(error), failed)

    def _announce(self, job: Job, activity: str) -> None:
        name = f"{job.workload.bench} {list(job.workload.input_shape)}"
        self._show(f"{name}: {activity}", self._schedule.share_done)


def _groups(jobs: Sequence[Job]) -> list[list[Job]]:
    """The jobs that share processes. The cheapest comes first, and takes the one-off work."""
    groups: dict[Hashable, list[Job]] = defaultdict(list)
    for job in jobs:
        workload = job.workload
        # A memory pool keeps what training used, which would count in a forward row's peak.
        phase = workload.phase if workload.kind == "model" else None
        groups[workload.world_size, workload.kind, phase].append(job)
    return [sorted(group, key=lambda job: job.cost) for group in groups.values()]
