"""Scheduling and rounds, on a fake clock."""

import random

import pytest

from bench.results import Span
from bench.rounds import run_rounds, warm_up
from bench.schedule import ROUND_SECONDS, Plan, Quota, Schedule


class FakeMachine:
    def __init__(self):
        self.now = 0.0
        self.order = []

    def clock(self):
        return self.now

    def timer(self, name, seconds_each, compile_seconds=0.0):
        def time(count):
            seconds = count * seconds_each + (0 if name in self.order else compile_seconds)
            self.order.append(name)
            self.now += seconds
            return Span(seconds, count)

        return time

    def run(self, plan, step_seconds, check_seconds=0.0):
        schedule = Schedule(plan, self.clock)
        self.now += check_seconds
        rows = [[] for _ in step_seconds]
        for process in schedule.processes():
            quotas = schedule.quotas(process, step_seconds)
            for rounds, seconds, quota in zip(rows, step_seconds, quotas, strict=True):
                target = warm_up(self.timer("target", seconds / 2), fresh_process=False)
                baseline = warm_up(self.timer("baseline", seconds), fresh_process=False)
                rounds += run_rounds(target, baseline, quota, process, random.Random(0))
        return rows


@pytest.fixture
def machine():
    return FakeMachine()


@pytest.mark.parametrize("step_seconds", [[0.3, 0.5, 1, 2, 4], [0.001, 0.016]])
def test_the_run_fills_its_budget_and_every_row_runs_in_every_process(machine, step_seconds):
    rows = machine.run(Plan(budget=180), step_seconds, check_seconds=40)
    assert machine.now == pytest.approx(180, abs=4)
    assert all({round_.process for round_ in rounds} == {0, 1, 2} for rounds in rows)


def test_a_budget_that_is_too_small_gives_each_row_one_round(machine):
    assert [len(rounds) for rounds in machine.run(Plan(budget=1), [1, 4])] == [1, 1]


def test_slow_compiling_leaves_half_of_the_budget_for_timing(machine):
    machine.run(Plan(budget=100), [0.1], check_seconds=500)
    assert machine.now == pytest.approx(550, abs=1)


def test_a_slow_warm_up_leaves_half_of_a_rows_quota_for_rounds(machine):
    quota = Quota(machine.clock, seconds=10)
    side = warm_up(machine.timer("either", 0.25, compile_seconds=30), fresh_process=True)
    assert len(run_rounds(side, side, quota, 0, random.Random(0))) == 10


@pytest.mark.parametrize("times", [1, 2, 7, 200])
def test_times_is_exact_on_both_sides_whatever_the_budget(machine, times):
    for rounds in machine.run(Plan(budget=1, times=times), [0.01, 3]):
        assert sum(round_.target.iterations for round_ in rounds) == times
        assert sum(round_.baseline.iterations for round_ in rounds) == times
        assert len({round_.process for round_ in rounds}) == min(times, 3)


def test_rounds_are_short_and_in_random_order_and_leave_out_compiling(machine):
    target = warm_up(machine.timer("target", 0.01, compile_seconds=30), fresh_process=True)
    baseline = warm_up(machine.timer("baseline", 0.05), fresh_process=True)
    machine.order = ["target"]
    rounds = run_rounds(target, baseline, Quota(machine.clock, iterations=500), 0, random.Random(0))

    assert all(round_.target.seconds_each == pytest.approx(0.01) for round_ in rounds)
    assert all(round_.baseline.seconds == pytest.approx(ROUND_SECONDS) for round_ in rounds)
    went_first = [name == "target" for name in machine.order[1::2]]
    assert went_first == [round_.target_first for round_ in rounds]
    assert 30 < sum(went_first) < 70
