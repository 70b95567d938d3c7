"""Reads Speed stats text, in the forms of 2021 and 2022, from whatever it was pasted into.

Only totals and counts are read. Marks, ratios and times for one iteration follow from those.
"""

import re
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from bench.hardware import Hardware
from bench.results import Round, Row, Span, Speed, Workload
from reports.results import Results, TargetRecord
from reports.speed_stats import PHASE_WORDS, STYLES

MAX_LINE_LENGTH = 1000

_TORCH = "pytorch "
_PER_SECOND = {style.unit: style.per_second for style in STYLES.values()}
# Lines without these are passed over quickly, since a log may have millions.
_KEYWORD = re.compile(r"\(=|name:|stats:")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
# A CI log's timestamp, marks or their shortcodes, HTML tags, Markdown's quotes and bullets, a
# wiki's {code}, and the numbers of lines or of a list.
_DECORATION = re.compile(
    r"(?:.{0,200}?\d{4}-\d\d-\d\dT\S+)?(?::\w+:|<[^<>]*+>|\{\w+\}|\d+[.):\t]|\W)*+"
)
_DEVICE = re.compile(r"([CG])PU Name:([^<]*)", re.IGNORECASE)
_AROUND_A_NAME = " \"'`*|,;"  # left over from quoting, emphasis or the cells of a table
_TIME = re.compile(
    r"(?P<subject>.+) time: \S+ \(= ?(?P<total>\d+(?:\.\d+)?) ?(?P<unit>[mu]?s) ?/ ?"
    r"(?P<count>\d{1,15})(?:,(?P<conditions>.*))?\)\W*(?:<.*)?",
    re.IGNORECASE,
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


class _Reader:
    """Takes one line after another, and ignores those that are no part of a table."""

    def __init__(self) -> None:
        self.tables = [_Table(Hardware())]
        self._waiting: _Timing | None = None
        self._expects_ratio = False

    def take(self, line: str) -> None:
        words = line.lower()
        if " time: " in words and "(=" in line:
            self._take_timing(_read_timing(line))
        elif words.startswith("relative speed:") and "(=" in line:
            self.require_whole_row()
            if not self._expects_ratio:
                raise ValueError("this relative speed has no times above it")
            self._expects_ratio = False
        elif device := _DEVICE.match(line):
            kind, name = device[1].upper(), device[2].strip(_AROUND_A_NAME)
            self._start_table(Hardware(gpu=name) if kind == "G" else Hardware(cpu=name))
        elif words.startswith("speed stats:"):
            self._start_table(Hardware())

    def require_whole_row(self) -> None:
        if self._waiting:
            subject = self._waiting.subject
            raise ValueError(f"the time of {subject!r} lacks the line of the other library")

    def _start_table(self, hardware: Hardware) -> None:
        self.require_whole_row()
        self.tables.append(_Table(hardware))

    def _take_timing(self, timing: _Timing) -> None:
        if self._waiting is None:
            self._waiting = timing
            return
        target, row = _read_row(self._waiting, timing)
        self._waiting, self._expects_ratio = None, True
        if self.tables[-1].target not in ("", target):
            self._start_table(self.tables[-1].hardware)
        self.tables[-1].target = target
        self.tables[-1].rows.append(row)


def parse_speed_stats(text: str, created: datetime) -> list[Results]:
    """One run for each table in the text. A damaged row raises ValueError, and is never skipped."""
    reader = _Reader()
    for number, line in enumerate(text.splitlines(), start=1):
        if not _KEYWORD.search(line.lower()):
            continue
        try:
            reader.take(_undecorated(line))
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from error
    reader.require_whole_row()
    return [_as_results(table, created) for table in reader.tables if table.rows]


def _undecorated(line: str) -> str:
    return " ".join(_DECORATION.sub("", _COLOUR.sub("", line), count=1).split())


def _read_timing(line: str) -> _Timing:
    if len(line) > MAX_LINE_LENGTH:
        raise ValueError(f"a time line is limited to {MAX_LINE_LENGTH} characters")
    found = _TIME.fullmatch(line)
    if not found:
        raise ValueError("expected 'LIBRARY BENCH time: EACH (= TOTAL / COUNT, CONDITIONS)'")
    unit = found["unit"].lower()
    span = Span(float(found["total"]) / _PER_SECOND[unit], int(found["count"]))
    workload = Workload("", kind="op" if unit == STYLES["op"].unit else "model")
    for condition in _CONDITION.findall(found["conditions"] or ""):
        workload = replace(workload, **_read_condition(condition.strip(), workload))
    return _Timing(found["subject"], span, workload)


def _read_condition(condition: str, workload: Workload) -> dict[str, Any]:
    """The fields of the workload that one condition sets."""
    words = condition.lower()
    match words.partition("="):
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
    if words in _PHASES:
        return {"phase": _PHASES[words]}
    return {"labels": (*workload.labels, condition)}


def _whole_number(text: str) -> int:
    if not text.strip().isdecimal():
        raise ValueError(f"{text!r} is not a whole number")
    return int(text)


def _read_row(first: _Timing, second: _Timing) -> tuple[str, Row]:
    """The target's name, and the row."""
    # The form of 2021 has PyTorch's line first.
    target, torch = (first, second) if _is_pair(first, second) else (second, first)
    if not _is_pair(target, torch):
        raise ValueError(
            f"{first.subject!r} and {second.subject!r} are not a library and PyTorch, "
            "on one benchmark and under the same conditions"
        )
    bench = torch.subject[len(_TORCH) :]
    totals = Round(target.span, torch.span)
    row = Row(replace(torch.workload, bench=bench), (totals,), totals_only=True)
    return target.subject.removesuffix(f" {bench}"), row


def _is_pair(target: _Timing, torch: _Timing) -> bool:
    return (
        torch.subject.lower().startswith(_TORCH)
        and target.subject.endswith(f" {torch.subject[len(_TORCH) :]}")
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
