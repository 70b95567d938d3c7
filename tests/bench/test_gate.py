"""Which rows a threshold matches, and the stopping rule's error rates on simulated rounds."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from bench.gate import Threshold, judge_rows, undecided
from bench.gate_verdict import Status, Verdict
from bench.hardware import Hardware
from bench.results import Round, Row, Span, Workload
from bench.schedule import FIRST_PASSES, MOST_PASSES

TRAIN = Workload("resnet50", input_shape=(8, 3, 224, 224))
WORKLOADS = {
    "train": TRAIN,
    "ddp": replace(TRAIN, world_size=2),
    "forward": replace(TRAIN, phase="forward"),
    "static": replace(TRAIN, labels=("static against eager",)),
    "loader": Workload("swin dataloader", "dataloader", "load", num_workers=4),
    "op": Workload("mish", "op", "backward", (8, 1024), "float16", labels=("contiguous",)),
}


@pytest.mark.parametrize(
    ("keys", "names"),
    [
        ({}, "train ddp forward static loader op"),
        ({"bench": "resnet50", "batch": 8, "world_size": 1}, "train forward static"),
        ({"batch": 8}, "train ddp forward static"),
        ({"phase": "train", "label": ""}, "train ddp"),
        ({"label": "static against eager"}, "static"),
        ({"bench": "dataloader"}, "loader"),
        ({"bench": "swin dataloader", "num_workers": 4}, "loader"),
        ({"bench": "mish", "dtype": "float16"}, "op"),
        ({"bench": "resnet"}, ""),
    ],
)
def test_keys_narrow_a_threshold_and_those_left_out_match_every_row(keys, names):
    matching = [name for name, each in WORKLOADS.items() if Threshold(**keys).matches(each)]
    assert matching == names.split()


def steady_row(speed, processes=3):
    rounds = [Round(Span(0.1, 1), Span(0.1 * speed, 1), each) for each in range(processes)]
    return Row(TRAIN, tuple(rounds) * 10)


def statuses(row, *thresholds):
    [verdict] = judge_rows([row], thresholds, Hardware())
    return [check.status for check in verdict.checks]


def test_the_strictest_of_several_limits_counts():
    lax = Threshold(min_relative_speed=1, max_time_ms=500)
    strict = Threshold(min_relative_speed=3, max_time_ms=50)
    assert statuses(steady_row(2), lax) == [Status.PASSED] * 2
    assert statuses(steady_row(2), strict, lax) == [Status.FAILED] * 2


def test_a_time_at_its_limit_and_a_single_process_are_inconclusive():
    assert statuses(steady_row(2), Threshold(max_time_ms=100)) == [Status.INCONCLUSIVE]
    assert statuses(steady_row(9, 1), Threshold(min_relative_speed=1)) == [Status.INCONCLUSIVE]


def test_a_row_is_timed_until_it_could_show_the_regression_that_is_limited():
    thresholds = [Threshold(max_regression=0.03)]
    assert undecided([steady_row(2)], thresholds, Hardware())
    assert not undecided([steady_row(2, processes=12)], thresholds, Hardware())


def simulated_run(rng, speeds, limit, luck, passes):
    """As in the default table, a row has few rounds in a process."""
    thresholds = [Threshold(min_relative_speed=limit)]
    truth = {Workload(f"row {index}"): speed for index, speed in enumerate(speeds)}
    rows, wanted = {}, list(truth)
    for process in range(passes):
        for workload in wanted:
            speed = truth[workload] * rng.lognormvariate(0, luck)
            times = [speed * rng.lognormvariate(0, 0.04) for _ in range(2)]
            rounds = tuple(Round(Span(1, 1), Span(time, 1), process) for time in times)
            rows[workload] = Row(workload, (rows[workload].rounds if process else ()) + rounds)
        if process + 1 >= FIRST_PASSES:
            wanted = [row.workload for row in undecided([*rows.values()], thresholds, Hardware())]
        if not wanted:
            break
    return Verdict(tuple(judge_rows([*rows.values()], thresholds, Hardware()))).status


def rates(runs, speeds, limit, luck=0.03, passes=MOST_PASSES):
    rng = random.Random(0)
    counts = Counter(simulated_run(rng, speeds, limit, luck, passes) for _ in range(runs))
    return {status: counts[status] / runs for status in Status}


@pytest.mark.parametrize(("rows", "runs"), [(1, 1000), (13, 200)])
def test_equal_speeds_hardly_ever_fail(rows, runs):
    assert rates(runs, [1.0] * rows, limit=1.0)[Status.FAILED] <= 0.005


@pytest.mark.parametrize("rows", [1, 13])
def test_ten_percent_either_way_is_told(rows):
    assert rates(100, [1.0] * rows, limit=0.9)[Status.PASSED] >= 0.9
    assert rates(50, [1 / 1.1] + [1.2] * (rows - 1), limit=1.0)[Status.FAILED] >= 0.9


def test_a_table_far_from_its_thresholds_needs_only_the_first_passes():
    assert rates(100, [1.3] * 16, limit=1.0, luck=0.05, passes=FIRST_PASSES)[Status.PASSED] >= 0.9
    slow = [0.65] + [1.3] * 15
    assert rates(100, slow, limit=1.0, luck=0.05, passes=FIRST_PASSES)[Status.FAILED] >= 0.9
