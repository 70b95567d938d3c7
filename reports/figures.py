"""Which plots the page has: the newest speeds by benchmark, and each figure's course over time."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from markupsafe import Markup

from autotest.results import Outcome
from bench.gate import row_key
from bench.gate_verdict import RowVerdict, Status
from bench.intervals import Estimate, speed_interval
from bench.results import Workload
from reports.plots import Point, speed_bars, trend_line
from reports.report import Report, describe_ratio, in_order, is_dated
from reports.results import Results
from reports.speed_stats import describe_workload

_MOST_PLOTS = 24
_MOST_BARS = 40
_MOST_POINTS = 60


class Figure(NamedTuple):
    title: str
    caption: str
    svg: Markup


class Gallery(NamedTuple):
    figures: list[Figure]
    left_out: int


def look_of(status: Status | None) -> str:
    """The style sheet's class for a status."""
    return status.name.lower() if status else "plain"


def speed_gallery(report: Report) -> Gallery:
    newest = {
        (run.target.name, row_key(row.workload)): report.verdict_on(row)
        for run in in_order(report.runs)
        if run.speed
        for row in run.speed.rows
    }
    groups = defaultdict(list)
    for (target, workload), verdict in newest.items():
        groups[target, _title(workload)].append(verdict)
    shown = list(groups)
    if len(shown) > _MOST_PLOTS:
        shown = sorted(shown, key=lambda key: min(map(_urgency, groups[key])))[:_MOST_PLOTS]
    figures = [
        Figure(
            title, target, speed_bars([_bar(each) for each in groups[target, title][:_MOST_BARS]])
        )
        for target, title in shown
    ]
    return Gallery(figures, len(groups) - len(shown))


def _title(workload: Workload) -> str:
    """Rows with the same title share a plot."""
    ranks = [f"{workload.world_size} ranks"] if workload.world_size > 1 else []
    return ", ".join([workload.bench, *ranks, *(() if workload.kind == "op" else workload.labels)])


def _urgency(verdict: RowVerdict) -> tuple[bool, bool, float]:
    is_op = verdict.row.workload.kind == "op"
    return verdict.status is not Status.FAILED, is_op, verdict.speed.value


def _bar(verdict: RowVerdict) -> Point:
    label = ", ".join(_conditions(verdict.row.workload))
    return Point(label, verdict.speed, look_of(verdict.status))


def _conditions(workload: Workload) -> Iterator[str]:
    """In short, what tells the rows of one plot apart."""
    if workload.kind == "dataloader":
        yield f"{workload.num_workers} worker{'s' * (workload.num_workers != 1)}"
    elif workload.kind == "model" and workload.input_shape:
        yield f"batch {workload.input_shape[0]}"
    if workload.phase in ("forward", "backward"):
        yield workload.phase
    if workload.dtype != Workload.dtype:
        yield workload.dtype
    if workload.kind == "op":
        yield from workload.labels


def trend_gallery(report: Report) -> Gallery:
    """A plot for each figure that at least two of the baselines and results have."""
    history = in_order([*report.baseline, *report.runs])
    series: dict[tuple[str, str, Hashable], list[Point]] = defaultdict(list)
    for label, run in zip(_labels(history), history, strict=True):
        for title, scope, estimate in _measures(run):
            series[run.target.name, title, scope].append(Point(label, estimate))
    trends = [(key, points[-_MOST_POINTS:]) for key, points in series.items() if len(points) > 1]
    if len(trends) > _MOST_PLOTS:
        trends.sort(key=lambda trend: -_movement(trend[1]))
    figures = [
        Figure(title, f"{target}: {_course(points)}", trend_line(points))
        for (target, title, _), points in trends[:_MOST_PLOTS]
    ]
    return Gallery(figures, len(trends) - len(figures))


def _labels(history: list[Results]) -> list[str]:
    if not all(map(is_dated, history)):
        return [f"run {number}" for number in range(1, len(history) + 1)]
    is_one_day = len({run.created.date() for run in history}) == 1
    return [run.created.strftime("%H:%M" if is_one_day else "%b %d") for run in history]


def _measures(run: Results) -> Iterator[tuple[str, Hashable, Estimate]]:
    """Each figure's title, what must be equal for it to be compared, and its value."""
    if conformance := run.conformance:
        forms = frozenset(form.form for form in conformance.forms)
        scope = forms, conformance.strict, conformance.narrowing
        conforming = sum(form.outcome is Outcome.CONFORMS for form in conformance.forms)
        yield "Callables that conform", scope, Estimate(conforming)
        yield "Differences from PyTorch", scope, Estimate(len(conformance.causes))
    if run.api:
        yield "Names that match", run.api.patterns, Estimate(len(run.api.having("matches")))
    for row in run.speed.rows if run.speed else ():
        speed = Estimate(row.relative_speed, speed_interval(row))
        yield describe_workload(row.workload), None, speed


def _movement(points: list[Point]) -> float:
    first, last = points[0].estimate.value, points[-1].estimate.value
    return abs(last - first) / (max(first, last) or 1)


def _course(points: list[Point]) -> str:
    values = points[0].estimate.value, points[-1].estimate.value
    first, last = (
        f"{each:,}" if isinstance(each, int) else describe_ratio(each) for each in values
    )
    return f"from {first} to {last}, over {len(points)} results"
