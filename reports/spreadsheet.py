"""A report as CSV, with one line for each entry."""

import csv
import io
import re

from autotest.wording import printable
from reports.entries import Entry, gate_entries, run_entries
from reports.report import Report, describe_settings, is_dated
from reports.results import Results

_COLUMNS = (
    *("section", "name", "status", "outcome", "message"),
    *("target", "target_version", "torch_version", "hardware", "created", "settings"),
    *("seconds", "cases", "compared", "new_findings", "known_findings"),
    *("target_ms", "pytorch_ms", "relative_speed", "interval_low", "interval_high"),
    *("baseline_relative_speed", "target_peak_bytes", "pytorch_peak_bytes"),
    *("bytes_per_second", "copy_bytes_per_second"),
)
# Where the list separator is a semicolon, a spreadsheet starts a new cell after each.
_FORMULA_START = re.compile(r"""(^ *|;"*)(?=[=+\-@\uff1d\uff0b\uff0d\uff20])""")


def format_csv(report: Report) -> str:
    output = io.StringIO()
    writer = csv.DictWriter(output, _COLUMNS)
    writer.writeheader()
    for run in report.runs:
        about = _inert(_about(run))
        writer.writerows({**about, **_cells(entry)} for entry in run_entries(run, report))
    writer.writerows(map(_cells, gate_entries(report)))
    return output.getvalue()


def _about(run: Results) -> dict[str, str]:
    return {
        "target": run.target.name,
        "target_version": run.target.version,
        "torch_version": run.torch_version,
        "hardware": run.hardware.device,
        "created": run.created.isoformat(timespec="seconds") if is_dated(run) else "",
        "settings": ", ".join(describe_settings(run)),
    }


def _cells(entry: Entry) -> dict[str, object]:
    words = {
        "section": entry.section,
        "name": entry.name,
        "status": entry.status or "",
        "outcome": entry.outcome,
        "message": entry.message,
    }
    return {**_inert(words), **entry.figures}


def _inert(words: dict[str, str]) -> dict[str, str]:
    """Each text on one line, with an apostrophe before whatever would run as a formula.

    >>> _inert({"name": "=1+1", "message": "a\\n;@SUM(1)"})
    {'name': "'=1+1", 'message': "a ;'@SUM(1)"}
    """
    lines = {column: printable(" ".join(text.split())) for column, text in words.items()}
    return {column: _FORMULA_START.sub(r"\1'", line) for column, line in lines.items()}
