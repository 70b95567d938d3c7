"""Small plots as inline SVG. The page's own style sheet gives them their colours."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from xml.etree import ElementTree

import pygal
from markupsafe import Markup
from pygal.etree import etree

from autotest.wording import printable
from bench.intervals import Estimate
from reports.report import describe_ratio

_WIDTH = 380
_BAR_HEIGHT = 28
_AXIS_HEIGHT = 34
_TREND_HEIGHT = 170
_MOST_TICKS = 5
_LONGEST_LABEL = 30
_OPTIONS = {
    "width": _WIDTH,
    "margin": 8,
    "margin_right": 20,
    "show_legend": False,
    "truncate_label": -1,
    "js": [],
    "css": [],
    "style": pygal.style.Style(label_font_size=11, major_label_font_size=11),
}
_UNUSED_TAGS = ("defs", "desc", "title")  # they serve pygal's scripts

etree.to_etree()  # pygal would take lxml where that is installed


@dataclass(frozen=True)
class Point:
    label: str
    estimate: Estimate
    look: str = ""
    """A class of the style sheet."""


def speed_bars(points: Sequence[Point]) -> Markup:
    """A bar for each relative speed, with its interval, and a line where both sides are equal."""
    points = points[::-1]  # pygal draws from the bottom up
    top = max(1, *map(_reach, points)) * 1.05
    chart = pygal.HorizontalBar(
        height=_BAR_HEIGHT * len(points) + _AXIS_HEIGHT,
        range=(0, top),
        x_labels=[f"{_label(each)}: {describe_ratio(each.estimate.value)}" for each in points],
        y_labels=_ticks(top),
        y_labels_major=[1],
        **_OPTIONS,
    )
    return _drawn(chart, [_value(point, "bar", top) for point in points])


def trend_line(points: Sequence[Point]) -> Markup:
    """One figure over several results. The axis has margins, so that noise looks like noise."""
    top = (max(map(_reach, points)) or 1) * 1.1
    bottom = min((each.estimate.interval or [each.estimate.value])[0] for each in points) * 0.9
    chart = pygal.Line(
        height=_TREND_HEIGHT,
        range=(bottom, top),
        max_scale=_MOST_TICKS,
        x_labels=[_label(each) for each in points],
        x_labels_major_count=min(len(points), _MOST_TICKS),
        show_minor_x_labels=False,
        dots_size=3,
        **_OPTIONS,
    )
    return _drawn(chart, [_value(point, "dot", top) for point in points])


def _ticks(top: float) -> list[float]:
    """Round numbers, and 1.

    >>> _ticks(2.2), _ticks(70)
    ([0.5, 1, 1.5, 2.0], [1, 20, 40, 60])
    """
    power = 10 ** math.floor(math.log10(top))
    step = next(each * power for each in (0.5, 1, 2) if top <= each * power * _MOST_TICKS)
    return sorted({1, *(step * index for index in range(1, int(top / step) + 1))})


def _reach(point: Point) -> float:
    """A wild interval is cut off, so that it does not flatten everything else."""
    estimate = point.estimate
    return min(estimate.interval[1], 2 * estimate.value) if estimate.interval else estimate.value


def _label(point: Point) -> str:
    label = printable(point.label)
    return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…"


def _value(point: Point, shape: str, top: float) -> dict[str, Any]:
    value = {"value": point.estimate.value, "node": {"class": f"mark {shape} {point.look}"}}
    if interval := point.estimate.interval:
        value["ci"] = {"low": interval[0], "high": min(interval[1], top)}
    return value


def _drawn(chart: Any, values: list[dict[str, Any]]) -> Markup:
    chart.add("", values)
    svg = chart.render_tree()
    for parent in list(svg.iter()):
        parent[:] = [child for child in parent if child.tag not in _UNUSED_TAGS]
    svg.attrib = {"viewBox": svg.get("viewBox"), "class": "plot", "aria-hidden": "true"}
    return Markup(ElementTree.tostring(svg, encoding="unicode"))
