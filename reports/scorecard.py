"""How much of torch a run covered, by namespace, and what it did not reach."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tabulate import tabulate

from autotest.results import Conformance, FormResult, Outcome

LEGEND = "Compared: valid cases for each dense overload, with gradients where torch has them."
_WIDTH = 100
_MOST_NAMES = 60


@dataclass(frozen=True)
class Score:
    """The callables of one namespace."""

    namespace: str
    callables: int
    compared: int
    outcomes: dict[Outcome, int]
    """Best first. All scores of a run have the same keys."""


def scores(results: Conformance) -> list[Score]:
    """One for each namespace, and last one for all."""
    namespaces = defaultdict(list)
    for form in results.forms:
        namespaces[form.form.rpartition(".")[0]].append(form)
    present = {Outcome.CONFORMS, Outcome.DIFFERS, *(form.outcome for form in results.forms)}
    outcomes = [outcome for outcome in reversed(Outcome) if outcome in present]
    each = [_score(name, namespaces[name], outcomes) for name in sorted(namespaces, key=str.lower)]
    return [*each, _score("all", results.forms, outcomes)]


def _score(namespace: str, forms: Sequence[FormResult], outcomes: Sequence[Outcome]) -> Score:
    counts = Counter(form.outcome for form in forms)
    compared = sum(not form.gap for form in forms)
    return Score(namespace, len(forms), compared, {each: counts[each] for each in outcomes})


def unreached(results: Conformance) -> dict[str, list[str]]:
    """Callables that do not count as compared, by reason. A missing one is a finding instead."""
    gaps = defaultdict(list)
    for form in results.forms:
        if form.gap and form.outcome is not Outcome.MISSING:
            gaps[form.gap].append(form.form)
    return gaps


def never_checked(results: Conformance) -> dict[str, list[str]]:
    """Callables that flowcheck leaves out, by reason, the commonest first."""
    names = defaultdict(list)
    for name, reason in results.left_out.items():
        names[reason].append(name)
    return dict(sorted(names.items(), key=lambda group: -len(group[1])))


def format_scorecard(results: Conformance) -> str:
    card = scores(results)
    rows = [[row.namespace, row.callables, row.compared, *row.outcomes.values()] for row in card]
    outcomes = [outcome.capitalize() for outcome in card[-1].outcomes]
    headers = ["Namespace", "Callables", "Compared", *outcomes]
    return f"{tabulate(rows, headers, intfmt=',')}\n{LEGEND}"


def format_names(title: str, names: Sequence[str]) -> str:
    rest = len(names) - _MOST_NAMES
    listed = ", ".join(names[:_MOST_NAMES]) + f" and {rest:,} more (see --json)" * (rest > 0)
    return textwrap.fill(f"{title} ({len(names):,}): {listed}", _WIDTH, subsequent_indent="   ")


def format_unreached(results: Conformance) -> str:
    gaps = unreached(results)
    lines = [format_names(f"Not reached, {gap}", names) for gap, names in gaps.items()]
    for reason, names in never_checked(results).items():
        lines.append(f"Never checked ({len(names)}): {reason}")
    return "\n".join(lines)
