"""The result of `flowcheck api`, for a terminal."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import get_args

from tabulate import tabulate

from autotest.api.results import ApiEntry, ApiReport, Outcome

_WIDTH = 100


def format_api_report(report: ApiReport, target_name: str) -> str:
    """The names of each outcome, and last, where it stays in view, a summary by namespace."""
    not_checked = report.having("not checked")
    sections = [
        ("Missing", _names(report.having("missing"))),
        ("Extra (not in torch, and no failure)", _names(report.having("extra"))),
        # Over the whole API, the reasons would bury the differences.
        ("Not checked", _reasons(not_checked) if report.patterns else _names(not_checked)),
        ("Different", _reasons(report.having("differs"))),
    ]
    blocks = [f"{title}:\n{text}" for title, lines in sections if (text := "\n".join(lines))]
    return "\n\n".join([*blocks, format_api_summary(report), _verdict(report, target_name)])


def by_namespace(entries: Sequence[ApiEntry]) -> dict[str, list[str]]:
    groups = groupby(entries, lambda entry: entry.namespace)
    return {namespace: [entry.attribute for entry in group] for namespace, group in groups}


def _names(entries: Sequence[ApiEntry]) -> Iterator[str]:
    for namespace, attributes in by_namespace(entries).items():
        yield _wrap(f"{namespace}: {', '.join(attributes)}")


def _reasons(entries: Sequence[ApiEntry]) -> Iterator[str]:
    return (_wrap(f"{entry.name} {'; '.join(entry.reasons)}") for entry in entries)


def _wrap(text: str) -> str:
    return textwrap.fill(text, _WIDTH, initial_indent="  ", subsequent_indent="      ")


def format_api_summary(report: ApiReport) -> str:
    return tabulate(*api_summary(report))


def api_summary(report: ApiReport) -> tuple[list[list[object]], list[str]]:
    """A row of counts for each namespace and one for all, and their headers."""
    outcomes = get_args(Outcome)
    groups = {key: list(group) for key, group in groupby(report.entries, lambda e: e.namespace)}
    rows: list[list[object]] = []
    for namespace, entries in {**groups, "all": report.entries}.items():
        counts = Counter(entry.outcome for entry in entries)
        rows.append([namespace, *(counts[outcome] for outcome in outcomes)])
    return rows, ["namespace", *outcomes]


def _verdict(report: ApiReport, target_name: str) -> str:
    missing, different = len(report.having("missing")), len(report.having("differs"))
    scope = f" among {' '.join(report.patterns)}" if report.patterns else ""
    verdict = f"{target_name}: {missing} missing and {different} different{scope}."
    if unknown := len(report.having("not checked")):
        return f"{verdict} Another {unknown} exist, but their signatures were not checked."
    return verdict
