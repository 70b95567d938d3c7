"""Scheduling and rounds, on a fake clock."""

import random

import pytest

from bench.results import Span
from bench.rounds import Pace, run_rounds, warm_up
from bench.schedule import MOST_PASSES, Plan, Quota, Schedule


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

    def run(self, plan, step_seconds, check_seconds=0.0, undecided=()):
        """The rounds of each row. The rows whose step times are `undecided` always stay so."""
        schedule = Schedule(plan, self.clock, extra_passes=bool(undecided))
        with schedule.checking():
            self.now += check_seconds
        rows = {seconds: [] for seconds in step_seconds}
        while (process := schedule.begin_pass(step_seconds)) is not None:
            for seconds in step_seconds:
                quota = schedule.quota(seconds)
                target = warm_up(self.timer("target", seconds / 2), 2, fresh_process=False)
                baseline = warm_up(self.timer("baseline", seconds), 2, fresh_process=False)
                rows[seconds] += rounds_of(target, baseline, quota, process=process)
            if not schedule.takes_every_row:
                step_seconds = undecided
        return list(rows.values())


def rounds_of(target, baseline, quota, process=0, **pace):
    return list(run_rounds(target, baseline, quota, Pace(**pace), process, random.Random(0)))


def processes(rounds):
    return len({round_.process for round_ in rounds})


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
    side = warm_up(machine.timer("either", 0.25, compile_seconds=30), 2, fresh_process=True)
    assert len(rounds_of(side, side, quota)) == 10


@pytest.mark.parametrize("times", [1, 2, 7, 200])
def test_times_is_exact_on_both_sides_whatever_the_budget(machine, times):
    for rounds in machine.run(Plan(budget=1, times=times), [0.01, 3], undecided=[3]):
        assert sum(round_.target.iterations for round_ in rounds) == times
        assert sum(round_.baseline.iterations for round_ in rounds) == times
        assert len({round_.process for round_ in rounds}) == min(times, 3)


def test_rounds_are_short_and_in_random_order_and_leave_out_compiling(machine):
    target = warm_up(machine.timer("target", 0.01, compile_seconds=30), 2, fresh_process=True)
    baseline = warm_up(machine.timer("baseline", 0.05), 2, fresh_process=True)
    machine.order = ["target"]
    rounds = rounds_of(target, baseline, Quota(machine.clock, iterations=500), on_gpu=True)

    assert all(round_.target.seconds_each == pytest.approx(0.01) for round_ in rounds)
    assert all(round_.baseline.seconds == pytest.approx(0.25) for round_ in rounds)
    went_first = [name == "target" for name in machine.order[1::2]]
    assert went_first == [round_.target_first for round_ in rounds]
    assert 30 < sum(went_first) < 70


def test_undecided_rows_get_the_second_half_of_the_budget_in_fresh_processes(machine):
    decided, undecided = machine.run(Plan(budget=180), [0.25, 0.5], undecided=[0.5])
    assert (processes(decided), processes(undecided)) == (3, MOST_PASSES)
    extra = [round_ for round_ in undecided if round_.process >= 3]
    warm_ups = (MOST_PASSES - 3) * 1.5
    timed = sum(round_.target.seconds + round_.baseline.seconds for round_ in extra)
    assert timed + warm_ups == pytest.approx(90, abs=3)
    assert machine.now == pytest.approx(180, abs=1)


def test_with_thresholds_a_short_row_leaves_a_process_after_fifty_rounds(machine):
    decided, undecided = machine.run(Plan(budget=180), [0.01, 0.02], undecided=[0.02])
    assert (len(decided), len(undecided)) == (3 * 50, MOST_PASSES * 50)


def test_extra_passes_stay_within_a_small_budget(machine):
    [rounds] = machine.run(Plan(budget=20), [0.01], undecided=[0.01])
    assert 3 < processes(rounds) < MOST_PASSES
    assert machine.now == pytest.approx(20, abs=2)


def test_a_row_with_a_least_span_gets_rounds_of_just_that(machine):
    side = warm_up(machine.timer("either", 0.0001), 1, fresh_process=True)
    rounds = rounds_of(side, side, Quota(machine.clock, seconds=0.1), least_iterations=40)
    assert {round_.target.iterations for round_ in rounds} == {40}
