"""A report as JUnit XML, for the test views of CI systems."""

import math
from collections.abc import Iterable
from itertools import groupby

from junitparser import Error, Failure, JUnitXml, Skipped, TestCase, TestSuite

from autotest.wording import printable
from bench.gate_verdict import Status
from reports.entries import Entry, gate_entries, run_entries
from reports.report import Report, describe_run, describe_settings

_RESULTS = {Status.FAILED: Failure, Status.NOT_CHECKED: Error}


def format_junit(report: Report) -> str:
    """XML cannot hold control characters at all, so `printable` spells them out."""
    document = JUnitXml("flowcheck")
    for run in report.runs:
        about = ", ".join([describe_run(run), *describe_settings(run)])
        for section, entries in groupby(run_entries(run, report), lambda entry: entry.section):
            suite = _suite(f"{run.target.name}.{section}", entries)
            suite.add_property("run", printable(about))
            document.append(suite)
    if rulings := list(gate_entries(report)):
        document.append(_suite("flowcheck.gate", rulings))
    document.update_statistics()
    return f'<?xml version="1.0" encoding="utf-8"?>\n{document.tostring().decode()}\n'


def _suite(name: str, entries: Iterable[Entry]) -> TestSuite:
    suite = TestSuite(printable(name))
    suite.add_testcases([_case(entry, suite.name) for entry in entries])
    return suite


def _case(entry: Entry, suite: str) -> TestCase:
    seconds = entry.figures.get("seconds") or 0
    case = TestCase(
        printable(entry.name), suite, round(seconds, 3) if math.isfinite(seconds) else 0
    )
    if entry.status is not Status.PASSED:
        kind = _RESULTS.get(entry.status, Skipped) if entry.status else Skipped
        result = kind(printable(": ".join(filter(None, [entry.outcome, entry.message]))))
        result.text = printable(entry.details)
        case.result = [result]
    return case
