"""`flowcheck gate` on stored results. All figures are made up."""

import subprocess
import sys
from dataclasses import replace

import pytest
from click.testing import CliRunner

from autotest.api.results import ApiEntry, ApiReport
from autotest.results import Conditions, Conformance, Finding, FormResult, Outcome
from bench.hardware import Hardware
from bench.results import (
    Agreement,
    Departure,
    LayerDeparture,
    LayerReport,
    Round,
    Row,
    Span,
    Speed,
    Untimed,
    Workload,
)
from flowcheck.cli import main
from flowcheck.config import Config
from flowcheck.gating import judge_files
from reports.results import Results, TargetRecord, write_results

WORKLOAD = Workload("resnet50", input_shape=(8, 3, 224, 224))
DDP = replace(WORKLOAD, world_size=2)
CHIP = Hardware(cpu="Chip", cores=2)
FAST_ENOUGH = "[[gate]]\nmin_relative_speed = 1.0\n"
OFF = Departure("loss", "is off")
TEXT = """CPU Name: Chip
Lib resnet50 time: 100.0ms (= 1000.0ms / 10, input_shape=[8, 3, 224, 224])
PyTorch resnet50 time: 150.0ms (= 1500.0ms / 10, input_shape=[8, 3, 224, 224])
"""


def speed(ratio, seconds=0.1, **others):
    rounds = [Round(Span(seconds, 1), Span(seconds * ratio, 1), index) for index in range(4)]
    return Speed((Row(WORKLOAD, tuple(rounds)),), **others)


def form(name, *causes, is_known=False, compared=5):
    findings = [
        Finding(Outcome.DIFFERS, cause, cause, "1", "2", (), 1, "", {}, name + cause, name)
        for cause in causes
    ]
    findings = tuple(replace(finding, is_known=is_known) for finding in findings)
    return FormResult(name, 5, compared, 0, (), (), 0.0, findings, (), 0.1)


def conformance(*forms, seed=0, **others):
    return Conformance("Lib", "1", "2", seed, False, (), forms, **others)


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(text=None, hardware=CHIP, **sections):
        path = tmp_path / f"input-{len(list(tmp_path.iterdir()))}"
        if text is not None:
            path.write_text(text, encoding="utf-8-sig", newline="\r\n")
            return path
        target = TargetRecord("lib", "Lib")
        run = Results(torch_version="2", target=target, seed=0, hardware=hardware, **sections)
        write_results(run, path)
        return path

    return write


@pytest.fixture
def gate(tmp_path):
    def run(*arguments, config=""):
        (tmp_path / "flowcheck.toml").write_text(config)
        result = CliRunner().invoke(main, ["gate", *map(str, arguments)])
        return result.exit_code, result.output

    return run


@pytest.mark.parametrize(("ratio", "status"), [(1.5, 0), (0.7, 1), (1.0, 3)])
def test_the_status_follows_the_interval(store, gate, ratio, status):
    assert gate(store(speed=speed(ratio)), config=FAST_ENOUGH)[0] == status


@pytest.mark.parametrize(("limit", "status"), [(100, 0), (99.9, 1)])
def test_text_is_judged_on_its_totals(store, gate, limit, status):
    assert gate(store(TEXT), config=f"[[gate]]\nmax_time_ms = {limit}")[0] == status


@pytest.mark.parametrize(
    ("sections", "status", "words"),
    [
        ({}, 2, "the results are empty"),
        ({"speed": Speed()}, 2, "no row was timed"),
        ({"speed": speed(2)}, 2, "no [[gate]] table sets a limit"),
        ({"speed": speed(2, interrupted=True)}, 2, "interrupted"),
        ({"speed": Speed(failure="Lib \x1b[2J died")}, 1, r"Lib \x1b[2J died"),
        ({"speed": speed(2, untimed=(Untimed(DDP, "Lib hung", True),))}, 1, "size=2): Lib hung"),
        ({"speed": speed(2, agreements=(Agreement(DDP, 1, (OFF,)),))}, 1, "disagrees"),
        ({"conformance": conformance(form("add"))}, 0, "forms compared: 1 of 1"),
        ({"conformance": conformance(form("add", "values"))}, 1, "add, differs: values"),
        ({"conformance": conformance(form("add", "values", is_known=True))}, 0, "known"),
        ({"conformance": conformance(form("add"), interrupted=True)}, 2, "interrupted"),
        ({"conformance": conformance(form("add", compared=0))}, 2, "nothing was compared"),
        ({"api": ApiReport((ApiEntry("torch", "add", "matches"),))}, 0, "matching names: 1"),
        ({"api": ApiReport((ApiEntry("torch", "add", "missing"),))}, 1, "missing: 1"),
        ({"api": ApiReport(())}, 2, "matching names: 0"),
        ({"model": LayerReport("mlp", 1, 9)}, 0, "agrees on 9 tensors"),
        ({"model": LayerReport("mlp", 1, 9, (LayerDeparture(1, "fc", "", OFF),))}, 1, "at fc"),
        ({"model": LayerReport("mlp", 0, 0, failure="Lib died")}, 1, "Lib died"),
        ({"model": LayerReport("mlp", 0, 0)}, 2, "nothing was compared"),
    ],
)
def test_every_section_is_judged(store, gate, sections, status, words):
    found, output = gate(store(**sections))
    assert (found, words in output) == (status, True), output


def test_a_threshold_that_matches_no_row_never_passes_and_hides_no_failure(store, gate):
    config = FAST_ENOUGH + "[[gate]]\nbatch = 4\nmax_time_ms = 500"
    status, output = gate(store(speed=speed(2)), config=config)
    assert status == 2
    assert "[[gate]] {batch = 4, max_time_ms = 500.0} matches no row" in output
    assert gate(store(speed=speed(0.5)), config=config)[0] == 1


def test_an_unsupported_row_holds_the_gate_only_if_a_threshold_guards_it(store, gate):
    path = store(speed=speed(2, untimed=(Untimed(DDP, "Lib has no DDP"),)))
    assert gate(path, config=FAST_ENOUGH)[0] == 2
    status, output = gate(path, config=FAST_ENOUGH + "world_size = 1")
    assert (status, "Lib has no DDP" in output) == (0, True)


def test_a_limit_for_other_hardware_is_left_out(store, gate):
    path, limit = store(speed=speed(2)), "[[gate]]\nmax_time_ms = 1\nhardware = "
    assert gate(path, config=f"{FAST_ENOUGH}{limit}'chip'")[0] == 1
    assert gate(path, config=f"{FAST_ENOUGH}{limit}'Card'")[0] == 0
    assert gate(path, config=f"{limit}'Card'")[0] == 2


@pytest.mark.parametrize(
    ("ratio", "config", "status"),
    [(1.5, "", 0), (1.35, "", 3), (1.1, "", 1), (1.1, "[[gate]]\nmax_regression = 0.5", 0)],
)
def test_a_regression_is_judged_against_results_or_text(store, gate, ratio, config, status):
    for baseline in store(speed=speed(1.5)), store(TEXT):
        assert gate(store(speed=speed(ratio)), "--baseline", baseline, config=config)[0] == status


@pytest.mark.parametrize(
    ("hardware", "compared"),
    [
        (CHIP, True),
        (Hardware(cpu="Chip"), True),
        (replace(CHIP, cpu="Other"), False),
        (replace(CHIP, cores=8), False),
        (replace(CHIP, gpu="Card"), False),
        (Hardware(), False),
    ],
)
def test_times_are_compared_only_on_the_same_hardware(store, gate, hardware, compared):
    baseline = store(speed=speed(1.5, seconds=0.05), hardware=hardware)
    status, output = gate(store(speed=speed(1.5)), "--baseline", baseline)
    assert (status, "+100.0%" in output, "other hardware" in output) == (0, compared, not compared)


def test_differences_are_sorted_against_the_baseline(store):
    before = conformance(form("add", "values"), form("mul", "dtype"), form("sub", "shape"))
    now = conformance(form("add", "values", "shape"), form("mul"))
    paths = [store(conformance=now)], [store(conformance=before)]
    found = judge_files(*paths, Config()).verdict.differences
    groups = found.new, found.inherited, found.fixed
    ids = [[cause.finding.id for cause in group] for group in groups]
    assert ids == [["addshape"], ["addvalues"], ["muldtype"]]


@pytest.mark.parametrize(
    ("conditions", "is_new"),
    [
        (Conditions({"dtype": ("float16",)}, ("large",)), False),
        (Conditions({"dtype": ("float16",), "dim": ("negative",)}, ("large", "negative")), False),
        (Conditions({"dtype": ("float16",)}), True),
        (Conditions({"dtype": ("float16", "float32")}, ("large",)), True),
        (Conditions({"beta": ("positive",)}, ("large",)), True),
    ],
)
def test_a_fault_is_new_if_it_reaches_further_than_the_baselines(store, conditions, is_new):
    def stored(id, conditions):
        result = form("softplus", "values")
        finding = replace(result.findings[0], id=id, conditions=conditions)
        return [store(conformance=conformance(replace(result, findings=(finding,))))]

    before = stored("old", Conditions({"dtype": ("float16", "bfloat16")}, ("large",)))
    found = judge_files(stored("other", conditions), before, Config()).verdict.differences
    assert (len(found.new), len(found.inherited)) == (is_new, not is_new)


def test_shards_are_merged_and_none_may_be_missing_or_repeated(store, gate):
    first, second = (
        store(conformance=conformance(form(name), shard=shard))
        for name, shard in [("add", "1/2"), ("mul", "2/2")]
    )
    [run] = judge_files([second, first], [], Config()).runs
    assert run.conformance == conformance(form("add"), form("mul"))
    assert gate(first, second)[0] == 0
    other_seed = store(conformance=conformance(form("mul"), shard="2/2", seed=1))
    for files, words in [
        ([first], "shard 2/2 is missing"),
        ([first, other_seed], "shard 2/2 is missing"),
        ([first, second, first], "shard 1/2 is given twice"),
    ]:
        status, output = gate(*files)
        assert (status, words in output) == (2, True), output


@pytest.mark.parametrize(
    ("text", "words"),
    [("", "neither"), ("Speed stats:", "neither"), ("{", "cut short"), (TEXT[:-40], "line 3")],
)
def test_an_unreadable_input_is_named(store, gate, text, words):
    status, output = gate(path := store(text), config=FAST_ENOUGH)
    assert (status, words in output, path.name in output) == (2, True, True), output


def test_the_gate_imports_no_heavy_library(store):
    command = [sys.executable, "-X", "importtime", "-m", "flowcheck", "gate", store(TEXT)]
    log = subprocess.run(command, capture_output=True, text=True).stderr
    imported = {line.split()[-1] for line in log.splitlines()}
    assert "bench.gate" in imported
    assert not imported & {"torch", "numba", "pandas"}
