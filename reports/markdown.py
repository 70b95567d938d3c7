"""A report in GitHub's Markdown, shortened until it fits its place.

Text from results appears only in code spans and code blocks. Those are the places where GitHub
makes no markup, link, mention or reference of it.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from autotest.results import Cause
from autotest.wording import describe_cause, printable
from bench.gate_verdict import RowVerdict, Status
from reports.api_text import format_api_summary
from reports.layers_text import format_layer_report
from reports.report import (
    Report,
    describe_interval,
    describe_ratio,
    describe_settings,
    describe_shift,
    gist,
)
from reports.report_text import speed_blocks
from reports.scorecard import format_scorecard
from reports.speed_stats import describe_workload

_STEP_SUMMARY_BYTES = 1_000_000
_LONGEST_LINE = 300
_MOST_FACTS = 12
_MOST_NOTES = 10
_LONGEST_SCRIPT = 4000


@dataclass(frozen=True)
class Room:
    """How many of each thing are shown."""

    items: int
    scripts: int
    table_lines: int


ROOMS = (
    Room(items=500, scripts=50, table_lines=5000),
    Room(items=100, scripts=10, table_lines=1000),
    Room(items=30, scripts=3, table_lines=400),
    Room(items=20, scripts=0, table_lines=120),
    Room(items=5, scripts=0, table_lines=20),
    Room(items=0, scripts=0, table_lines=0),
)


@dataclass(frozen=True)
class Frame:
    """Markdown that the caller puts around a report."""

    title: str = "flowcheck"
    notice: str = ""
    without_baseline: str = ""
    footer: str = ""


def format_markdown(report: Report) -> str:
    return first_to_fit(drafts(report, Frame(), ROOMS), _STEP_SUMMARY_BYTES)


def drafts(report: Report, frame: Frame, rooms: Sequence[Room]) -> Iterator[str]:
    """Ever shorter versions. Whole items are left out, so no markup is ever cut open."""
    tables = _tables(report)
    for room in rooms:
        yield "\n\n".join(filter(None, _blocks(report, frame, tables, room))) + "\n"


def first_to_fit(texts: Iterable[str], most_bytes: int) -> str:
    """The last text stands in if none fits."""
    for text in texts:
        if len(text.encode()) <= most_bytes:
            break
    return text


def code(text: str) -> str:
    """Any text as a code span on one line.

    >>> print(code("a `b`\\n@c"))
    `` a `b` @c ``
    """
    line, ticks = _with_ticks(_clipped(printable(" ".join(text.split()))) or " ", least=1)
    return f"{ticks} {line} {ticks}" if "`" in line else f"`{line}`"


def _blocks(
    report: Report, frame: Frame, tables: dict[str, list[str]], room: Room
) -> Iterator[str]:
    yield f"### {frame.title}: {report.headline}"
    yield frame.notice
    yield _listed(
        [
            f"{each.status.mark} {code(each.subject)}: {code(each.text)}"
            for each in report.statements
        ],
        room.items,
    )
    yield from _changes(report, room) if report.baseline else [frame.without_baseline]
    yield from _differences(report, room)
    for title, lines in tables.items():
        if lines:
            yield _folded(title, _fenced(lines[: room.table_lines]), len(lines) - room.table_lines)
    yield _listed([code(each) for each in _context(report)], min(room.items, _MOST_NOTES))
    yield frame.footer


def _context(report: Report) -> list[str]:
    settings = dict.fromkeys(", ".join(describe_settings(run)) for run in report.runs)
    return [*report.subjects, *filter(None, settings), *report.verdict.notes]


def _changes(report: Report, room: Room) -> Iterator[str]:
    changed = [row for row in report.verdict.rows if row.change]
    if not changed:
        return
    changed.sort(key=lambda row: (row.status or Status.PASSED).rank)
    header = ["| Row | Before | Now | Change | Interval | Time |", "| --- |" + " --: |" * 5]
    yield "**Relative speed against the baseline**"
    yield "\n".join([*header, *map(_change_line, changed[: room.items])])
    yield _more(len(changed) - room.items)


def _change_line(row: RowVerdict) -> str:
    change, check = row.change, row.check_of("change")
    assert change
    cells = [
        code(describe_workload(row.row.workload)).replace("|", "¦"),  # a bar would end the cell
        describe_ratio(change.before.relative_speed),
        describe_ratio(row.speed.value),
        f"{check.status.mark if check else ''} {describe_shift(change.speed.value)}",
        describe_interval(change.speed, describe_shift),
        "other hardware" if change.time is None else describe_shift(change.time),
    ]
    return f"| {' | '.join(cells)} |"


def _differences(report: Report, room: Room) -> Iterator[str]:
    differences = report.verdict.differences
    if new := differences.new:
        yield f"**New differences: {len(new):,}**"
        yield _listed(map(_cause_line, new), room.items)
        scripted = [each for each in new if len(each.finding.script) <= _LONGEST_SCRIPT]
        if shown := scripted[: room.scripts]:
            yield _folded("Scripts", "\n\n".join(map(_script, shown)), len(new) - len(shown))
    elif any(run.conformance for run in report.runs):
        yield "No new differences."
    others = {
        "Differences that the baseline has too": differences.inherited,
        "Fixed since the baseline": differences.fixed,
        "Known differences": differences.known,
    }
    for title, causes in others.items():
        if causes:
            yield _folded(
                f"{title}: {len(causes):,}", _listed(map(_cause_line, causes), room.items)
            )


def _cause_line(cause: Cause) -> str:
    finding = cause.finding
    return f"{code(finding.subject)}, {finding.outcome.value}: {code(gist(finding))}"


def _script(cause: Cause) -> str:
    facts = describe_cause(cause, "target", with_script=False).splitlines()[:_MOST_FACTS]
    script = printable(cause.finding.script).splitlines()
    return f"{_fenced(map(_clipped, facts))}\n\n{_fenced(script, 'python')}"


def _tables(report: Report) -> dict[str, list[str]]:
    """The lines of each folded table, by its title."""
    runs = report.runs
    tables = {
        "Speed stats": [block for run in runs for block in speed_blocks(run, report.thresholds)],
        "Coverage": [format_scorecard(run.conformance) for run in runs if run.conformance],
        "Names and signatures": [format_api_summary(run.api) for run in runs if run.api],
        "Models": [format_layer_report(run.model, run.target.name) for run in runs if run.model],
    }
    return {
        title: [_clipped(line) for line in printable("\n\n".join(blocks)).splitlines()]
        for title, blocks in tables.items()
    }


def _listed(items: Iterable[str], most: int) -> str:
    lines = [f"- {item}" for item in items]
    return "\n\n".join(filter(None, ["\n".join(lines[:most]), _more(len(lines) - most)]))


def _more(count: int) -> str:
    return f"{count:,} more in the full report." if count > 0 else ""


def _folded(title: str, body: str, left_out: int = 0) -> str:
    parts = [f"<details>\n<summary>{title}</summary>", body, _more(left_out), "</details>"]
    return "\n\n".join(filter(None, parts))


def _fenced(lines: Iterable[str], language: str = "text") -> str:
    text, ticks = _with_ticks("\n".join(lines), least=3)
    return f"{ticks}{language}\n{text}\n{ticks}" if text else ""


def _with_ticks(text: str, least: int) -> tuple[str, str]:
    """The text, and more backticks than it has in a row, so that it cannot close them.

    A very long row is shortened, since GitHub's parser counts backticks only so far.
    """
    text = re.sub("`{9,}", "`" * 8, text)
    return text, "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _clipped(line: str) -> str:
    return line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…"
