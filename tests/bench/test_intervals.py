import random

import pytest

from bench.intervals import speed_interval
from bench.results import Round, Row, Span, Workload


def noisy_row(rng, processes, spread_of_luck=0.03):
    """A target that is truly twice as fast, with luck for each process and noise for each round."""
    rounds = []
    for process in range(processes):
        luck = rng.lognormvariate(0, spread_of_luck)
        for _ in range(10):
            load = rng.uniform(1, 3)
            target = load * luck * rng.lognormvariate(0, 0.02)
            rounds.append(Round(Span(target, 1), Span(2 * load, 1), process))
    return Row(Workload("toy"), tuple(rounds))


@pytest.mark.parametrize(("processes", "spread_of_luck"), [(3, 0.03), (3, 0.04), (16, 0.15)])
def test_the_interval_covers_the_truth_about_as_often_as_it_claims(processes, spread_of_luck):
    rng = random.Random(0)
    intervals = [speed_interval(noisy_row(rng, processes, spread_of_luck)) for _ in range(500)]
    assert 0.92 <= sum(low < 2 < high for low, high in intervals) / 500 < 1


def test_the_interval_contains_the_ratio_of_the_totals():
    calm = noisy_row(random.Random(0), 8)
    row = Row(calm.workload, (*calm.rounds, Round(Span(300, 1), Span(2, 1))))
    low, high = speed_interval(row)
    assert low == row.relative_speed < 1 < 1.9 < high


def test_one_process_gives_no_interval():
    assert speed_interval(noisy_row(random.Random(0), 1)) is None
