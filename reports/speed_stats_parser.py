"""Reads Speed stats text, in the forms of 2021 and 2022, from whatever it was pasted into.

Only totals and counts are read. Marks, ratios and times for one iteration follow from those.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from bench.hardware import Hardware
from bench.results import Round, Row, Span, Speed, Workload
from reports.results import Results, TargetRecord
from reports.speed_stats import PHASE_WORDS, STYLES

MAX_LINE_LENGTH = 1000

_TORCH = "PyTorch "
_PER_SECOND = {style.unit: style.per_second for style in STYLES.values()}
# Marks or their shortcodes, Markdown's quotes and bullets, HTML tags and a CI log's timestamps.
_DECORATION = re.compile(r"(?:\d{4}-\d\d-\d\dT\S+|:\w+:|<[^<>]*>|\W)*+")
_DEVICE = re.compile(r"([CG]PU) Name:([^<]*)")
_TIME = re.compile(
    r"(?P<subject>.+) time: \S+ \(= ?(?P<total>\d+(?:\.\d+)?) ?(?P<unit>[mu]?s) ?/ ?"
    r"(?P<count>\d{1,15})(?:,(?P<conditions>.*))?\)\W*(?:<.*)?"
)
_CONDITION = re.compile(r"(?:\[[^][]*\]|[^,])+")
_PHASES = {words: phase for phase, words in PHASE_WORDS.items()} | {"backward is enabled": "train"}


@dataclass(frozen=True)
class _Timing:
    """One side's line."""

    subject: str
    """The library and the benchmark. Either may hold spaces, so one line cannot part them."""
    span: Span
    workload: Workload


@dataclass
class _Table:
    hardware: Hardware
    target: str = ""
    rows: list[Row] = field(default_factory=list)


def parse_speed_stats(text: str, created: datetime) -> list[Results]:
    """One run for each table in the text. A damaged row raises ValueError, and is never skipped."""
    tables = [_Table(Hardware())]
    waiting: _Timing | None = None
    for number, line in _lines(text):
        try:
            waiting = _take(line, waiting, tables)
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from error
    _require_none(waiting)
    return [_as_results(table, created) for table in tables if table.rows]


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.splitlines(), start=1):
        yield number, " ".join(_DECORATION.sub("", line, count=1).split())


def _take(line: str, waiting: _Timing | None, tables: list[_Table]) -> _Timing | None:
    """Add a line to the tables. Returns the time line, if any, that waits for its other side."""
    if " time: " in line and "(=" in line:
        timing = _read_timing(line)
        if waiting is None:
            return timing
        _add_row(waiting, timing, tables)
        return None
    if device := _DEVICE.match(line):
        _require_none(waiting)
        kind, name = device[1], device[2].strip()
        tables.append(_Table(Hardware(gpu=name) if kind == "GPU" else Hardware(cpu=name)))
    elif line.startswith("Speed stats:"):
        _require_none(waiting)
        tables.append(_Table(Hardware()))
    return waiting


def _require_none(waiting: _Timing | None) -> None:
    if waiting:
        raise ValueError(f"the time of {waiting.subject!r} lacks the line of the other library")


def _read_timing(line: str) -> _Timing:
    if len(line) > MAX_LINE_LENGTH:
        raise ValueError(f"a time line is limited to {MAX_LINE_LENGTH} characters")
    found = _TIME.fullmatch(line)
    if not found:
        raise ValueError("expected 'LIBRARY BENCH time: EACH (= TOTAL / COUNT, CONDITIONS)'")
    span = Span(float(found["total"]) / _PER_SECOND[found["unit"]], int(found["count"]))
    workload = Workload("", kind="op" if found["unit"] == STYLES["op"].unit else "model")
    for condition in _CONDITION.findall(found["conditions"] or ""):
        workload = replace(workload, **_read_condition(condition.strip(), workload))
    return _Timing(found["subject"], span, workload)


def _read_condition(condition: str, workload: Workload) -> dict[str, Any]:
    """The fields of the workload that one condition sets."""
    match condition.partition("="):
        case "input_shape", "=", shape:
            return {"input_shape": tuple(map(_whole_number, re.findall(r"[^][, ]+", shape)))}
        case "num_workers", "=", count:
            return {"kind": "dataloader", "phase": "load", "num_workers": _whole_number(count)}
        case "world size", "=", size:
            return {"world_size": _whole_number(size)}
        case "dtype", "=", dtype:
            return {"dtype": dtype}
        case "ddp" | "", "", "":
            return {}
    if condition in _PHASES:
        return {"phase": _PHASES[condition]}
    return {"labels": (*workload.labels, condition)}


def _whole_number(text: str) -> int:
    if not text.strip().isdecimal():
        raise ValueError(f"{text!r} is not a whole number")
    return int(text)


def _add_row(first: _Timing, second: _Timing, tables: list[_Table]) -> None:
    # The form of 2021 has PyTorch's line first.
    target, torch = (first, second) if _is_pair(first, second) else (second, first)
    if not _is_pair(target, torch):
        raise ValueError(
            f"{first.subject!r} and {second.subject!r} are not a library and PyTorch, "
            "on one benchmark and under the same conditions"
        )
    bench = torch.subject.removeprefix(_TORCH)
    name = target.subject.removesuffix(f" {bench}")
    if tables[-1].target not in ("", name):
        tables.append(_Table(tables[-1].hardware))
    tables[-1].target = name
    totals = Round(target.span, torch.span)
    tables[-1].rows.append(Row(replace(torch.workload, bench=bench), (totals,), totals_only=True))


def _is_pair(target: _Timing, torch: _Timing) -> bool:
    return (
        torch.subject.startswith(_TORCH)
        and target.subject.endswith(f" {torch.subject.removeprefix(_TORCH)}")
        and target.workload == torch.workload
    )


def _as_results(table: _Table, created: datetime) -> Results:
    device = "cuda" if table.hardware.gpu else "cpu"
    return Results(
        flowcheck_version="",
        created=created,
        torch_version="",
        target=TargetRecord(module="", name=table.target, device=device),
        seed=None,
        hardware=table.hardware,
        speed=Speed(tuple(table.rows)),
    )
