"""Conformance results for a terminal: a table or a scorecard, and the findings, worst first."""

from collections import Counter
from collections.abc import Iterator

from tabulate import tabulate

from autotest.results import Conformance, FormResult, Outcome
from autotest.wording import describe_cause, printable
from reports.scorecard import format_names, format_scorecard, format_unreached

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
_SCRIPTS_IN_A_SCORECARD = 3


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
    if results.shard:
        options.append(f"shard {results.shard}")
    return f"{target} against torch {results.torch_version} ({', '.join(options)})"


def _findings(results: Conformance, scripts: int | None = None) -> Iterator[str]:
    """The new findings, of which only the first few may come with a script."""
    new = [cause for cause in results.causes if not cause.finding.is_known]
    missing = [cause for cause in new if cause.finding.outcome is Outcome.MISSING]
    others = [cause for cause in new if cause.finding.outcome is not Outcome.MISSING]
    for number, cause in enumerate(others, 1):
        with_script = scripts is None or number <= scripts
        yield f"{number}. {describe_cause(cause, results.target, with_script)}"
    if missing:
        yield format_names("Missing", [cause.finding.form for cause in missing])
    if scripts is not None and len(others) > scripts:
        yield "For the other scripts, run `flowcheck op NAME`, or --json and `flowcheck report`."


def _notes(form: FormResult) -> Iterator[str]:
    if form.outcome is not Outcome.MISSING:
        yield from form.notes
    for overload in form.overloads:
        if form.compared and not overload.compared and not form.findings:
            yield f"no valid case for {overload.signature}"


def _summary(results: Conformance) -> str:
    counts = Counter(form.outcome for form in results.forms)
    outcomes = [f"{counts[each]:,} {each.value}" for each in reversed(Outcome) if counts[each]]
    cases = sum(form.compared + form.refused for form in results.forms)
    lines = [f"Forms: {', '.join(outcomes)}. Cases compared: {cases:,}."]
    if causes := results.causes:
        known = sum(cause.finding.is_known for cause in causes)
        lines.append(f"Findings: {len(causes) - known:,} new, {known:,} known.")
    for form in results.forms:
        lines += [f"Known difference {each} no longer fails in {form.form}." for each in form.fixed]
    if results.interrupted:
        lines.append("Interrupted: these are the results so far.")
    return "\n".join(lines)


def _joined(*parts: str) -> str:
    return printable("\n\n".join(filter(None, parts)))


def format_conformance(results: Conformance) -> str:
    """In detail, for a few ops."""
    rows = [_row(form) for form in results.forms]
    table = tabulate(rows, _HEADERS, colalign=_ALIGNMENT, disable_numparse=True)
    notes = [f"Note on {form.form}: {note}" for form in results.forms for note in _notes(form)]
    return _joined(
        _heading(results),
        f"{table}\n{_LEGEND}",
        *_findings(results),
        "\n".join(notes),
        _summary(results),
    )


def format_sweep(results: Conformance, scripts: int | None = _SCRIPTS_IN_A_SCORECARD) -> str:
    """In short, for many. The scorecard comes last, where a terminal leaves it in view."""
    return _joined(
        _heading(results),
        *_findings(results, scripts),
        format_unreached(results),
        format_scorecard(results),
        _summary(results),
    )


def format_replay(results: Conformance) -> str:
    lines = [f"{each} no longer fails." for form in results.forms for each in form.fixed]
    total = sum(form.cases for form in results.forms)
    failing = sum(len(form.findings) for form in results.forms)
    unchecked = total - failing - len(lines)
    tally = f"Cases: {failing:,} still fail, {len(lines):,} pass, {unchecked:,} not checked."
    return _joined(_heading(results), *_findings(results), "\n".join([*lines, tally]))
