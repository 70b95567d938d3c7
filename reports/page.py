"""A report as one HTML page, which needs no network and no other file."""

import base64
import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files

import jinja2
from markupsafe import Markup

from autotest.results import Cause
from autotest.wording import printable
from bench.gate_verdict import Status
from reports import report as words
from reports import scorecard
from reports.api_text import api_summary, by_namespace
from reports.figures import look_of, speed_gallery, trend_gallery
from reports.layers_text import format_layer_report
from reports.op_text import op_cells, op_headers, op_notes
from reports.report import Report
from reports.results import Results
from reports.speed_stats import STYLES, describe_conditions


@dataclass(frozen=True)
class Item:
    """An entry of the searchable list: a cause of difference, or a name that the API lacks."""

    target: str
    state: str
    subject: str
    outcome: str
    summary: str
    cause: Cause | None = None


def format_page(report: Report) -> str:
    runs = words.in_order(report.runs)[::-1]
    items = list(_items(report, runs))
    script = (files("reports") / "templates/page.js").read_text(encoding="utf-8")
    newest = _newest(runs)
    return _template().render(
        report=report,
        runs=runs,
        is_newest=lambda run: id(run) in newest,
        items=items,
        states=Counter(item.state for item in items),
        outcomes=Counter(item.outcome for item in items),
        speeds=speed_gallery(report),
        trends=trend_gallery(report),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("reports"),
        autoescape=True,
        finalize=_without_control_characters,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(look=look_of, number="{:,}".format, unmarked=_unmarked)
    environment.globals.update(
        words=words,
        scorecard=scorecard,
        styles=STYLES,
        api_summary=api_summary,
        by_namespace=by_namespace,
        describe_conditions=describe_conditions,
        format_layer_report=format_layer_report,
        op_cells=op_cells,
        op_headers=op_headers,
        op_notes=op_notes,
    )
    return environment.get_template("page.html")


def _unmarked(text: str) -> str:
    """The page shows a status by a badge, since not every system has a font for the marks."""
    mark, _, rest = text.partition(" ")
    return rest if mark in {status.mark for status in Status} else text


def _without_control_characters(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _newest(runs: list[Results]) -> set[int]:
    """The ids of the runs that hold something which no later run of their target repeats."""
    seen: dict[str, set[object]] = defaultdict(set)
    newest = set()
    for run in runs:
        contents = set(_contents(run))
        if contents - seen[run.target.name]:
            newest.add(id(run))
        seen[run.target.name] |= contents
    return newest


def _contents(run: Results) -> Iterator[object]:
    yield from (form.form for form in run.conformance.forms) if run.conformance else ()
    yield from (row.workload for row in run.speed.rows) if run.speed else ()
    yield from run.api.entries if run.api else ()
    yield from [run.model.model] if run.model else ()


def _items(report: Report, runs: list[Results]) -> Iterator[Item]:
    """New findings lead. One that several runs have is listed once."""
    differences = report.verdict.differences
    targets = {
        id(finding): run.target.name
        for run in (*runs, *report.baseline)
        if run.conformance
        for form in run.conformance.forms
        for finding in form.findings
    }
    states = {
        "new": differences.new,
        "in the baseline too": differences.inherited,
        "known": differences.known,
        "fixed": differences.fixed,
    }
    for state, causes in states.items():
        distinct = {
            (targets[id(cause.finding)], cause.finding.id or id(cause)): cause for cause in causes
        }
        for (target, _), cause in distinct.items():
            finding = cause.finding
            gist = words.gist(finding)
            yield Item(target, state, finding.subject, finding.outcome.value, gist, cause)
    yield from dict.fromkeys(
        Item(run.target.name, "API", each.name, each.outcome, "; ".join(each.reasons))
        for run in runs
        if run.api
        for each in (*run.api.having("differs"), *run.api.having("missing"))
    )
