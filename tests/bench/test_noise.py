import pytest

from autotest.target import Target
from bench.noise import cores_taken, with_settled_malloc, without_stalls
from bench.results import Round, Row, Span, Workload


def row(target_stalls=(), baseline_stalls=(), count=100, speed=1.0):
    def span(index, stalls, seconds):
        return Span(seconds * (20 if index in stalls else 1), 1)

    rounds = [
        Round(span(index, target_stalls, 1), span(index, baseline_stalls, speed))
        for index in range(count)
    ]
    return Row(Workload("toy"), tuple(rounds))


def test_stalls_that_strike_both_sides_are_set_aside_and_kept():
    noisy = row(target_stalls={1, 2, 3, 50}, baseline_stalls={3, 70}, speed=2.0)
    calm = without_stalls(noisy)
    assert (noisy.relative_speed < 1.6, calm.relative_speed) == (True, 2.0)
    assert calm.disturbed == tuple(noisy.rounds[index] for index in (1, 2, 3, 50, 70))
    assert len(calm.rounds) == 95


@pytest.mark.parametrize(
    "own",
    [
        row(target_stalls={5}),
        row(baseline_stalls={5, 6}),
        row(target_stalls=range(0, 100, 5), baseline_stalls={7}),
        row(target_stalls={1}, baseline_stalls={2}, count=5),
        row(target_stalls=range(5), baseline_stalls=range(5, 10), count=10),
    ],
)
def test_stalls_that_may_be_a_librarys_own_still_count(own):
    assert without_stalls(own) == own


def test_a_machine_that_is_hardly_ever_calm_has_nothing_set_aside():
    swamped = row(target_stalls=range(45), baseline_stalls=range(40, 85))
    assert without_stalls(swamped) == swamped


def test_the_slower_side_may_be_struck_more_often():
    noisy = row(target_stalls={1}, baseline_stalls=range(2, 100, 5), speed=10.0)
    assert without_stalls(noisy).relative_speed == 10.0


def test_the_users_allocator_settings_win(monkeypatch):
    assert with_settled_malloc(Target()).env["MALLOC_TRIM_THRESHOLD_"] == str(64 * 2**20)
    monkeypatch.setenv("MALLOC_TRIM_THRESHOLD_", "1")
    own = {"MALLOC_MMAP_THRESHOLD_": "2"}
    assert with_settled_malloc(Target(env=own)).env == own


@pytest.mark.parametrize(
    ("looks", "taken"),
    [
        ([[3, 9, 0]], 0),
        ([[100, 20, 0]] * 10, 1),
        ([[60, 40, 0], [100, 100, 0]] * 5, 1),
        ([[100, 100, 0]] * 9 + [[10, 0, 0]], 0),
        ([[0, 0, 100]], 0),
    ],
    ids=["idle", "one program", "one that moves, and a burst", "load that ends", "not our core"],
)
def test_only_lasting_load_on_our_cores_takes_them(monkeypatch, looks, taken):
    percents = iter(looks)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: {0, 1}, raising=False)
    monkeypatch.setattr("psutil.cpu_percent", lambda *_, **__: next(percents))
    assert cores_taken() == taken
