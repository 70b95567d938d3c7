"""Conformance results for a terminal: a table of forms, then each finding with its script."""

import textwrap
from collections import Counter
from collections.abc import Iterator

from tabulate import tabulate

from autotest.results import Conformance, Finding, FormResult, Outcome

_OBSERVED = {
    "result": "values",
    "gradient": "grad",
    "second gradient": "grad²",
    "out=": "out=",
    "state": "state",
    "distribution": "distribution",
}
_HEADERS = ("Form", "Cases", "Valid", "Invalid", "Overloads", "Compared", "Worst error", "Verdict")
_ALIGNMENT = ("left", "right", "right", "right", "right", "left", "right", "left")
_LEGEND = "Valid and invalid are torch's word. Worst error is a share of the error allowed."


def _printable(text: str) -> str:
    """A target's messages may hold escape sequences, which must not drive the terminal."""
    return "".join(
        each if each.isprintable() or each == "\n" else repr(each)[1:-1] for each in text
    )


def _row(form: FormResult) -> tuple[object, ...]:
    reached = sum(overload.compared > 0 for overload in form.overloads)
    return (
        form.form,
        form.cases,
        form.compared,
        form.refused,
        f"{reached}/{len(form.overloads)}",
        ", ".join(word for key, word in _OBSERVED.items() if key in form.observed),
        f"{form.worst_error:.0%}" if form.compared else "",
        form.outcome.value,
    )


def _heading(results: Conformance) -> str:
    target = f"{results.target} {results.target_version}".strip()
    options = [f"seed {results.seed}", *["strict"] * results.strict, *results.narrowing]
    return f"{target} against torch {results.torch_version} ({', '.join(options)})"


def _finding(number: int, form: FormResult, finding: Finding, target: str) -> str:
    facts = [("torch:", finding.expected), (f"{target}:", finding.actual)]
    if finding.needs:
        facts.append(("needs:", ", ".join(finding.needs)))
    facts.append(("seen in:", f"{finding.occurrences} of {form.cases} cases"))
    width = max(len(label) for label, _ in facts)
    details = "\n".join(f"{label:{width}} {text}" for label, text in facts)
    title = f"{number}. {form.form}, {finding.outcome.value}: {finding.summary}"
    # The script starts at the margin, so that it can be pasted as it is.
    return f"{title}\n{textwrap.indent(details, '   ')}\n\n```python\n{finding.script}```"


def _notes(form: FormResult) -> Iterator[str]:
    yield from form.notes
    for overload in form.overloads:
        if form.compared and not overload.compared and not form.findings:
            yield f"no valid case for {overload.signature}"


def _summary(results: Conformance) -> str:
    counts = Counter(form.outcome for form in results.forms)
    outcomes = [f"{counts[each]} {each.value}" for each in reversed(Outcome) if counts[each]]
    cases = sum(form.compared + form.refused for form in results.forms)
    return f"Forms: {', '.join(outcomes)}. Cases compared: {cases:,}."


def format_conformance(results: Conformance) -> str:
    rows = [_row(form) for form in results.forms]
    table = tabulate(rows, _HEADERS, colalign=_ALIGNMENT, disable_numparse=True)
    found = [(form, finding) for form in results.forms for finding in form.findings]
    found.sort(key=lambda pair: pair[1].outcome.rank)
    findings = [_finding(number, *pair, results.target) for number, pair in enumerate(found, 1)]
    notes = [f"Note on {form.form}: {note}" for form in results.forms for note in _notes(form)]
    parts = [
        _heading(results),
        f"{table}\n{_LEGEND}",
        *findings,
        "\n".join(notes),
        _summary(results),
    ]
    return _printable("\n\n".join(filter(None, parts)))
