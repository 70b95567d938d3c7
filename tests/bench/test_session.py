"""How a session serves its jobs, with made-up jobs and runners on a fake clock."""

from contextlib import contextmanager
from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from autotest.errors import CheckError
from autotest.target import Target
from bench import session
from bench.gate import Threshold, judge_rows
from bench.gate_verdict import Status
from bench.hardware import Hardware
from bench.jobs import Details, Job
from bench.noise import with_settled_malloc
from bench.results import Agreement, Departure, Side, Span, Workload
from bench.runners import Limits, RunnerError, UnsupportedError
from bench.schedule import MOST_PASSES, Plan

TARGET = with_settled_malloc(Target("mylib"))


class Machine:
    def __init__(self):
        self.now = 0.0
        self.started = []
        self.refusals = {}

    @contextmanager
    def fresh_runners(self, libraries, limits, ranks):
        if ranks[0] in self.refusals:
            raise self.refusals[ranks[0]]
        self.now += 2
        self.started.append(ranks)
        yield [
            SimpleNamespace(machine=self, library=each, version="1", threads=1, call=lambda _: "")
            for each in libraries
        ]


@dataclass(frozen=True)
class FakeJob(Job):
    speed: float = 2.0
    departs: bool = False
    error: BaseException | None = None
    error_at: float = 0.0
    hang_seconds: float = 0.0
    late_labels: tuple[str, ...] = ()

    def prepare(self, target, baseline, seed):
        pass

    def check(self, target, baseline, exact, seed, steps):
        return Agreement(self.workload, 1, (Departure("loss", "is off"),) * self.departs)

    def timers(self, target, baseline):
        def time(seconds_each, count):
            if self.error and target.machine.now >= self.error_at:
                target.machine.now += self.hang_seconds
                raise self.error
            target.machine.now += seconds_each * count
            return Span(seconds_each * count, count)

        return lambda count: time(0.1 / self.speed, count), lambda count: time(0.1, count)

    def details(self, target, baseline):
        return Details(Side(), Side(), labels=self.late_labels)


@pytest.fixture
def machine(monkeypatch):
    machine = Machine()
    monkeypatch.setattr(session, "fresh_runners", machine.fresh_runners)
    monkeypatch.setattr(session, "time", SimpleNamespace(monotonic=lambda: machine.now))
    return machine


def run(*jobs, thresholds=(), budget=120):
    running = session.Session(TARGET, Limits(1, 10), 0, lambda *_: None)
    return running.run(jobs, Plan(budget), thresholds)


def job(name, world_size=1, kind="model", **behaviour):
    return FakeJob(Workload(name, kind, world_size=world_size), **behaviour)


def passes(speed):
    return {row.workload.bench: len({each.process for each in row.rounds}) for row in speed.rows}


def test_rows_share_processes_by_world_size_and_come_back_in_order(machine):
    speed = run(job("a"), job("ddp", world_size=2), job("b"))
    assert list(passes(speed).items()) == [("a", 3), ("ddp", 3), ("b", 3)]
    assert machine.started == [(1, 1), (2, 2)] * 3


def test_only_undecided_rows_get_extra_passes_and_the_gate_agrees(machine):
    thresholds = [Threshold(min_relative_speed=1.0)]
    jobs = job("fast"), job("slow", speed=0.5), job("near", speed=1.02), job("level", speed=1.0)
    speed = run(*jobs, thresholds=thresholds, budget=600)
    fast, slow, near, level = passes(speed).values()
    assert (fast, slow, level) == (3, 3, MOST_PASSES)
    assert 3 < near < MOST_PASSES
    statuses = [verdict.status for verdict in judge_rows(speed.rows, thresholds, Hardware())]
    assert statuses == [Status.PASSED, Status.FAILED, Status.PASSED, Status.INCONCLUSIVE]


def test_an_undecided_row_of_ranks_that_share_a_gpu_gets_extra_passes(machine):
    shared = job("ddp", world_size=2, speed=1.0, late_labels=("ranks share one GPU",))
    speed = run(shared, thresholds=[Threshold(min_relative_speed=1.0)], budget=600)
    assert passes(speed) == {"ddp": MOST_PASSES}


def test_a_run_ends_early_once_every_row_is_decided(machine):
    run(job("fast"), thresholds=[Threshold(min_relative_speed=1.0)])
    assert machine.now == pytest.approx(30, abs=2)  # three passes of fifty rounds


@pytest.mark.parametrize(
    ("error", "failed", "restarts"),
    [
        (RunnerError(TARGET, "crashed"), True, 1),
        (RunnerError(Target("torch"), "ran out of memory"), False, 1),
        (UnsupportedError(TARGET, "has no DataLoader"), False, 0),
    ],
)
def test_a_row_that_cannot_run_costs_no_other(machine, error, failed, restarts):
    speed = run(job("a"), job("bad", error=error), job("b"))
    assert passes(speed) == {"a": 3, "b": 3}
    [untimed] = speed.untimed
    assert (untimed.workload.bench, untimed.reason, untimed.failed) == ("bad", str(error), failed)
    assert speed.failure == (str(error) if failed else "")
    assert len(machine.started) == 3 + restarts


def test_a_target_without_ddp_keeps_its_other_rows(machine):
    machine.refusals[2] = UnsupportedError(TARGET, "has no DistributedDataParallel")
    speed = run(job("ddp", world_size=2), job("a"))
    assert passes(speed) == {"a": 3}
    assert [each.failed for each in speed.untimed] == [False]


def test_a_target_that_never_starts_is_an_error(machine):
    machine.refusals[1] = CheckError("cannot import mylib")
    with pytest.raises(CheckError, match="cannot import"):
        run(job("a"))


def test_a_disagreement_also_costs_the_rows_that_relied_on_that_check(machine):
    speed = run(job("a", needs_check=False), job("a", departs=True), job("b"))
    assert passes(speed) == {"b": 3}
    assert "disagrees" in speed.untimed[0].reason


def test_an_interrupted_run_keeps_even_the_rounds_of_an_unfinished_row(machine):
    speed = run(job("a"), job("b", error=KeyboardInterrupt(), error_at=20), job("c"))
    assert speed.interrupted
    assert passes(speed) == {"a": 1, "b": 1}


def test_ops_that_the_budget_cannot_reach_are_listed(machine):
    speed = run(*(job(f"op {index}", kind="op") for index in range(400)), budget=10)
    assert len(speed.rows) + len(speed.untimed) == 400
    assert {each.reason for each in speed.untimed} == {"the budget ran out"}
    assert machine.now == pytest.approx(70, abs=2)


def test_rows_that_hang_are_not_all_waited_for_and_cost_no_other_group(machine):
    hang = {"error": RunnerError(TARGET, "hung"), "hang_seconds": 300}
    speed = run(*(job(f"ddp {index}", world_size=2, **hang) for index in range(5)), job("a"))
    assert [each.failed for each in speed.untimed] == [True, True, False, False, False]
    assert passes(speed) == {"a": 1}
