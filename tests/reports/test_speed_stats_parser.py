"""Reading Speed stats text. All figures are made up."""

import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.gate import Threshold
from bench.hardware import Hardware
from bench.results import Round, Row, Span, Speed, Workload
from reports.results import Results, TargetRecord
from reports.speed_stats import format_speed_stats
from reports.speed_stats_parser import parse_speed_stats

NOW = datetime(2024, 1, 1, tzinfo=UTC)
TEXT = """\
Speed stats:

GPU Name: Card 9\x20

❌ My Lib resnet50 time: 100.0ms (= 5000.0ms / 50, input_shape=[8, 3, 224, 224])
PyTorch resnet50 time: 150.0ms (= 7500.0ms / 50, input_shape=[8, 3, 224, 224])
✔️ Relative speed: 1.50 (= 150.0ms / 100.0ms)

My Lib swin dataloader time: 0.200s (= 20.000s / 100, num_workers=4)
PyTorch swin dataloader time: 0.100s (= 10.000s / 100, num_workers=4)
Relative speed: 0.500 (= 0.100s / 0.200s)

❌ My Lib resnet50 time: 120.0ms (= 1200.0ms / 10, input_shape=[8, 3, 224, 224], ddp, world size=2)
PyTorch resnet50 time: 96.0ms (= 960.0ms / 10, input_shape=[8, 3, 224, 224], ddp, world size=2)
❌ Relative speed: 0.80 (= 96.0ms / 120.0ms)"""
THRESHOLDS = [Threshold(bench="resnet50", min_relative_speed=1.0, max_time_ms=99.0)]


def parse(text):
    return parse_speed_stats(text, NOW)


def prefixed(prefix):
    return lambda text: re.sub("(?m)^", prefix, text)


PASTINGS = [
    lambda text: text,
    lambda text: text.replace("\n", "\r\n"),
    lambda text: re.sub("[✔️❌❔]+ ", "", text),
    lambda text: re.sub("[✔️❌❔]", "", text),
    lambda text: text.replace("✔️", ":heavy_check_mark:").replace("❌", ":x:"),
    lambda text: text.replace("\n\n", "\n").replace(" ", "\N{NO-BREAK SPACE}"),
    lambda text: text.replace("\n", "<br>\n"),
    lambda text: text.removeprefix("Speed stats:"),
    lambda text: f"Build time: 12s\n<details>\n```\n{text}\n```\n</details>\nThanks (really)!",
    lambda text: re.sub("(?m)^(.+)$", r'"\1"', text),
    lambda text: re.sub("(?m)^(.+)$", r"| **\1** |", text),
    lambda text: re.sub("(?m)^(.+)$", "\x1b[1;32m\\1\x1b[0m", text),
    lambda text: re.sub(
        "time:|PU Name|Relative|ms[ )]|world size|ddp", lambda m: m[0].upper(), text
    ),
    lambda text: text.replace("PU Name", "pu name").replace("\nPyTorch", "\npytorch"),
    prefixed("> "),
    prefixed("12. "),
    prefixed("     7\t"),
    prefixed("\t"),
    prefixed("2024-01-01T10:00:00.1234567Z "),
    prefixed("speed\tRun the benchmark\t2024-01-01T10:00:00.1234567Z "),
]


@pytest.mark.parametrize("paste", PASTINGS)
def test_the_lines_come_back_however_they_were_pasted(paste):
    [run] = parse(paste(TEXT))
    assert format_speed_stats(run, THRESHOLDS) == TEXT


def test_the_form_of_2021_gives_the_same_row():
    conditions = "input_shape=[8, 3, 224, 224], backward is enabled"
    [run] = parse(
        f"PyTorch resnet50 time: 150.0ms (= 7500.0ms / 50, {conditions})\n"
        f"My Lib resnet50 time: 100.0ms (= 5000.0ms / 50, {conditions})\n"
    )
    assert run.target.name == "My Lib"
    assert run.speed.rows == parse(TEXT)[0].speed.rows[:1]


def test_only_totals_and_counts_are_believed():
    assert parse(TEXT.replace("time: 100.0ms", "time: 9.0ms").replace("1.50", "7")) == parse(TEXT)


def test_each_table_is_a_run():
    runs = parse(f"{TEXT}\nand later\n{TEXT.replace('GPU Name: Card 9', 'CPU Name: Chip')}")
    assert [run.hardware for run in runs] == [Hardware(gpu="Card 9"), Hardware(cpu="Chip")]
    assert runs[0].speed == runs[1].speed


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("5000.0ms / 50", "5000.0ms / 0", "line 5: .*at least one iteration"),
        ("5000.0ms", "0.0ms", "line 5: .*positive"),
        ("5000.0ms", "-5000.0ms", "line 5: expected"),
        ("5000.0ms", "5000,0ms", "line 5: expected"),
        ("5000.0ms", "9" * 400 + "ms", "line 5: .*finite"),
        ("5000.0ms", "9" * 4000 + "ms", "line 5: .*limited to 1000"),
        ("num_workers=4", "num_workers=x", "line 9: 'x' is not a whole number"),
        ("7500.0ms / 50, input_shape=[8", "7500.0ms / 50, input_shape=[4", "line 6: .*same cond"),
        ("PyTorch resnet50 time: 96.0ms", "", "lacks the line of the other library"),
        ("PyTorch swin", "Other swin", "line 10: .*not a library and PyTorch"),
        ("time:", "took", "line 7: .*no times"),
    ],
)
def test_a_damaged_row_is_refused_and_never_skipped(old, new, message):
    with pytest.raises(ValueError, match=message):
        parse(TEXT.replace(old, new))


words = st.from_regex(r"[A-Za-z][a-z0-9_.]{0,6}( [a-z][a-z0-9]{0,6})?", fullmatch=True)
labels = st.lists(st.sampled_from(["ranks share one GPU", "transposed"]), unique=True).map(tuple)
shapes = st.lists(st.integers(0, 4096), max_size=4).map(tuple)
workloads = st.builds(
    Workload,
    bench=words,
    kind=st.sampled_from(["model", "op"]),
    phase=st.sampled_from(["train", "forward", "backward"]),
    input_shape=shapes,
    dtype=st.sampled_from(["float32", "bfloat16"]),
    world_size=st.integers(1, 8),
    labels=labels,
) | st.builds(
    Workload, words, st.just("dataloader"), st.just("load"), num_workers=st.integers(0, 9)
)
# Whole milliseconds, which every style writes exactly.
spans = st.builds(Span, st.integers(1, 10**7).map(lambda ms: ms / 1000), st.integers(1, 10**4))
rows = st.builds(
    Row, workloads, st.tuples(st.builds(Round, spans, spans)), totals_only=st.just(True)
)


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(
    words | st.just("PyTorch"), st.lists(rows, min_size=1, max_size=3), st.sampled_from(PASTINGS)
)
def test_whatever_is_written_is_read_back(name, table, paste):
    run = Results(
        torch_version="",
        target=TargetRecord("", name),
        seed=None,
        hardware=Hardware(cpu="Chip (R) 2.5GHz"),
        speed=Speed(tuple(table)),
    )
    [read] = parse(paste(format_speed_stats(run, [Threshold(min_relative_speed=1, max_time_ms=9)])))
    assert read == replace(run, created=NOW, flowcheck_version="")


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.integers(0, len(TEXT)), st.integers(0, 40), st.text(max_size=3))
def test_damage_in_the_middle_never_loses_a_row_in_silence(start, length, noise):
    try:
        runs = parse(TEXT[:start] + noise + TEXT[start + length :])
    except ValueError:
        return
    assert sum(len(run.speed.rows) for run in runs) == 3
