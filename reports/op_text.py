"""The rows of `flowcheck bench op` as one table, with a summary and the ops that were not timed."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import geometric_mean

from tabulate import tabulate

from bench.gate import Threshold, judge_rows
from bench.gate_verdict import RowVerdict
from bench.results import Row, Span, Speed, Workload
from reports.report import describe_ratio
from reports.results import Results
from reports.speed_notes import describe_departure

_WORST_SHOWN = 10
_UNITS = (("s", 1.0), ("ms", 1e-3), ("us", 1e-6))
_TEXT_COLUMNS = 3


def format_ops(results: Results, thresholds: Sequence[Threshold] = ()) -> str:
    """All that the results hold about ops. A row has a mark if a threshold applies to it."""
    speed, hardware = results.speed or Speed(), results.hardware
    verdicts = judge_rows(speed.rows, thresholds, hardware)
    verdicts = [each for each in verdicts if each.row.workload.kind == "op"]
    rows = [each.row for each in verdicts]
    blocks = []
    if rows:
        threads = f", {rows[0].threads} threads" if rows[0].threads else ""
        machine = hardware.gpu or hardware.cpu + threads
        headers = op_headers(results.target.name)
        alignment = ["left"] * _TEXT_COLUMNS + ["right"] * (len(headers) - _TEXT_COLUMNS)
        cells = [op_cells(each) for each in verdicts]
        table = tabulate(cells, headers, disable_numparse=True, colalign=alignment)
        blocks += [f"Op speed on {machine}", table, "\n".join(op_notes(rows))]
    blocks += [_worst(rows), "\n".join(op_problems(speed))]
    return "\n\n".join(block for block in blocks if block)


def op_headers(target_name: str) -> list[str]:
    return ["op", "input", "row", target_name, "PyTorch", "speed", "MB", "GB/s", "of copy"]


def op_cells(verdict: RowVerdict) -> list[str]:
    """One row's cells, as plain text."""
    row, workload = verdict.row, verdict.row.workload
    shape = "x".join(map(str, workload.input_shape))
    dtype = "" if workload.dtype == Workload.dtype else f" {workload.dtype}"
    own_composition = "*" if row.baseline.variant == "composed by the target" else ""
    mark = f"{verdict.status.mark} " if verdict.status else ""
    return [
        workload.bench,
        shape + dtype,
        _kind(workload),
        _time(row.target_total),
        own_composition + _time(row.baseline_total),
        mark + describe_ratio(row.relative_speed),
        *_traffic(row),
    ]


def op_notes(rows: Sequence[Row]) -> list[str]:
    """What the columns mean, and the geometric means."""
    notes = ["Speed is PyTorch's time over the target's."]
    if any(row.traffic for row in rows):
        notes.append('"of copy" is GB/s over that of a plain copy of as many bytes.')
    if _labelled(rows, "composed"):
        notes.append(
            "Composed rows hold the target's op against the faster composition of plain ops "
            "(*: the target's)."
        )
    if on_host := sorted({row.workload.bench for row in rows if row.target.host_copies}):
        notes.append(f"Ran on the host: {', '.join(on_host)}.")
    groups = {"large inputs": _large(rows), "call overhead": _labelled(rows, "overhead")}
    for title, group in groups.items():
        if len(group) > 1:
            mean = geometric_mean(row.relative_speed for row in group)
            notes.append(f"Geometric mean, {title}: {describe_ratio(mean)} over {len(group)} rows.")
    return notes


def op_problems(speed: Speed) -> list[str]:
    """A line for each cause that kept rows out of the table."""
    problems = [
        (each.workload, "Differs", describe_departure(each.departures[0]))
        for each in speed.agreements
        if each.departures
    ]
    for each in speed.untimed:
        problems.append((each.workload, "Failed" if each.failed else "Not timed", each.reason))
    causes: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(dict)
    for workload, outcome, cause in problems:
        if workload.kind == "op":
            causes[outcome, cause].setdefault(workload.bench, []).append(_kind(workload))
    return [f"{outcome}: {_named(ops)}: {cause}" for (outcome, cause), ops in causes.items()]


def _named(ops: dict[str, list[str]]) -> str:
    """One op with its rows, or several without."""
    if len(ops) > 1:
        return ", ".join(ops)
    [(op, kinds)] = ops.items()
    return f"{op} ({', '.join(kinds)})"


def _worst(rows: Sequence[Row]) -> str:
    large = sorted(_large(rows), key=lambda row: row.relative_speed)
    if len(large) <= 2 * _WORST_SHOWN:
        return ""
    lines = [
        f"  {describe_ratio(row.relative_speed):>7}  {row.workload.bench} ({_kind(row.workload)})"
        for row in large[:_WORST_SHOWN]
    ]
    return "\n".join(["Lowest speeds on large inputs:", *lines])


def _large(rows: Sequence[Row]) -> list[Row]:
    return _labelled(rows, "contiguous") + _labelled(rows, "transposed")


def _labelled(rows: Sequence[Row], label: str) -> list[Row]:
    return [row for row in rows if label in row.workload.labels]


def _kind(workload: Workload) -> str:
    if "overhead" in workload.labels:
        return "overhead"
    return " ".join([workload.phase, *(each for each in workload.labels if each != "contiguous")])


def _time(span: Span) -> str:
    """
    >>> _time(Span(0.01234, 10)), _time(Span(5e-7, 1))
    ('1.23 ms', '0.50 us')
    """
    unit, size = next((pair for pair in _UNITS if span.seconds_each >= pair[1]), _UNITS[-1])
    return f"{span.seconds_each / size:.2f} {unit}"


def _traffic(row: Row) -> list[str]:
    if row.traffic is None:
        return ["", "", ""]
    moved, copy_rate = row.traffic.bytes_moved, row.traffic.copy_bytes_per_second
    rate = moved / row.target_total.seconds_each
    share = f"{rate / copy_rate:.0%}" if copy_rate > 0 else ""
    return [f"{moved / 1e6:.1f}", f"{rate / 1e9:.1f}", share]
