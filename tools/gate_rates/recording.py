"""Records real rounds, with torch on both sides, in one fresh pair of processes after another."""

import random
import time
import uuid
from pathlib import Path

from autotest.target import Target
from bench.hardware import this_machine, usable_cores
from bench.layers import ModelSource
from bench.noise import with_settled_malloc
from bench.results import Round, Row, Speed, Workload
from bench.rounds import Pace, run_rounds, warm_up
from bench.runners import Limits, fresh_runners, torch_beside
from bench.schedule import Quota
from bench.user_job import UserJob
from reports.results import Results, TargetRecord, read_results, write_results

MODEL = f"{Path(__file__).with_name('workload.py')}:build"
_SECONDS_OF_ROUNDS = 4.0  # in each pair of processes
_TARGET = Target("torch")
_JOB = UserJob(Workload("short workload"), ModelSource.named(MODEL))


def record(folder: Path, seconds: float) -> None:
    """Add pairs of processes to the folder, a results file each, for at most about so long."""
    folder.mkdir(parents=True, exist_ok=True)
    deadline = time.monotonic() + seconds
    longest = 0.0
    while (started := time.monotonic()) + longest < deadline:
        write_results(_one_pair(), folder / f"{uuid.uuid4().hex}.json")
        longest = max(longest, time.monotonic() - started)


def recorded_pairs(folder: Path) -> list[tuple[Round, ...]]:
    """The rounds of each pair of processes, oldest first."""
    runs = sorted(map(read_results, folder.glob("*.json")), key=lambda run: run.created)
    return [row.rounds for run in runs if run.speed for row in run.speed.rows]


def _one_pair() -> Results:
    limits = Limits(usable_cores(), timeout=300)
    libraries = [with_settled_malloc(each) for each in (_TARGET, torch_beside(_TARGET))]
    with fresh_runners(libraries, limits) as (target, baseline):
        _JOB.prepare(target, baseline, seed=0)
        ours, theirs = (warm_up(side.time, _JOB.warm_ups, True) for side in (target, baseline))
        quota = Quota(time.monotonic, _SECONDS_OF_ROUNDS)
        rounds = tuple(run_rounds(ours, theirs, quota, Pace(), 0, random.Random()))
    return Results(
        torch_version=baseline.version,
        target=TargetRecord.of(_TARGET, target.version),
        seed=0,
        hardware=this_machine(),
        speed=Speed((Row(_JOB.workload, rounds, threads=limits.threads),)),
    )
