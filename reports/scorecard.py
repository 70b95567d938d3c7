"""How much of torch a run covered, by namespace, and what it did not reach."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Sequence

from tabulate import tabulate

from autotest.results import Conformance, FormResult, Outcome

_WIDTH = 100
_MOST_NAMES = 60
_LEGEND = "Compared: valid cases for each dense overload, with gradients where torch has them."


def _row(label: str, forms: Sequence[FormResult], outcomes: Sequence[Outcome]) -> list[object]:
    counts = Counter(form.outcome for form in forms)
    compared = sum(not form.gap for form in forms)
    return [label, len(forms), compared, *(counts[outcome] for outcome in outcomes)]


def format_scorecard(results: Conformance) -> str:
    namespaces = defaultdict(list)
    for form in results.forms:
        namespaces[form.form.rpartition(".")[0]].append(form)
    present = {Outcome.CONFORMS, Outcome.DIFFERS, *(form.outcome for form in results.forms)}
    outcomes = [outcome for outcome in reversed(Outcome) if outcome in present]
    rows = [_row(name, namespaces[name], outcomes) for name in sorted(namespaces, key=str.lower)]
    rows.append(_row("all", results.forms, outcomes))
    headers = ["Namespace", "Callables", "Compared", *(each.capitalize() for each in outcomes)]
    return f"{tabulate(rows, headers, intfmt=',')}\n{_LEGEND}"


def format_names(title: str, names: Sequence[str]) -> str:
    rest = len(names) - _MOST_NAMES
    listed = ", ".join(names[:_MOST_NAMES]) + f" and {rest:,} more (see --json)" * (rest > 0)
    return textwrap.fill(f"{title} ({len(names):,}): {listed}", _WIDTH, subsequent_indent="   ")


def format_unreached(results: Conformance) -> str:
    """Callables that do not count as compared, by reason. A missing one is a finding instead."""
    gaps = defaultdict(list)
    for form in results.forms:
        if form.gap and form.outcome is not Outcome.MISSING:
            gaps[form.gap].append(form.form)
    lines = [format_names(f"Not reached, {gap}", names) for gap, names in gaps.items()]
    reasons = Counter(results.left_out.values())
    lines += [f"Never checked ({count}): {reason}" for reason, count in reasons.most_common()]
    return "\n".join(lines)
