import random

from bench.intervals import speed_interval
from bench.results import Round, Row, Span, Workload


def noisy_row(rng, processes):
    """A target that is truly twice as fast, with luck for each process and noise for each round."""
    rounds = []
    for process in range(processes):
        luck = rng.lognormvariate(0, 0.05)
        for _ in range(10):
            load = rng.uniform(1, 3)
            target = load * luck * rng.lognormvariate(0, 0.02)
            rounds.append(Round(Span(target, 1), Span(2 * load, 1), process))
    return Row(Workload("toy"), tuple(rounds))


def test_the_interval_covers_the_truth_as_often_as_it_claims():
    rng = random.Random(0)
    intervals = [speed_interval(noisy_row(rng, 3)) for _ in range(1000)]
    assert 930 <= sum(low < 2 < high for low, high in intervals) <= 970


def test_one_process_gives_no_interval():
    assert speed_interval(noisy_row(random.Random(0), 1)) is None
