"""The known-differences file: causes that are accepted, so that only new ones fail a check."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

import tomli_w
from pydantic import Field, ValidationError

from autotest.conditions import VALUE_KINDS
from autotest.errors import CheckError
from autotest.files import (
    Table,
    describe_invalid,
    read_toml,
    require_known_version,
    write_atomically,
)
from autotest.findings import is_named
from autotest.results import Cause, Conditions, Conformance
from autotest.signatures.catalog import checked_names
from autotest.signatures.forms import op_key
from autotest.stored import load_case

FORMAT_VERSION = 1
MAX_KNOWN_BYTES = 64 * 2**20
EVERY_FORM = "*"

_RARE = 10  # a cause seen this seldom in one form may have missed the op's other forms by chance
_HEADER = """\
# Differences from PyTorch that flowcheck does not fail on. Edit the reasons, or delete entries.
# `flowcheck accept` rewrites this file: it keeps the reasons, but not comments.
"""


@dataclass(frozen=True)
class Known:
    id: str
    reason: str
    forms: tuple[str, ...]
    cause: str
    conditions: Conditions
    form: str  # the one that the pinned case calls
    case: dict[str, Any]  # see `autotest.stored.load_case`
    expected: str = ""
    actual: str = ""
    torch_versions: tuple[str, ...] = ()  # such as "2.11"; none means all

    def covers(self, form: str) -> bool:
        return form in self.forms or EVERY_FORM in self.forms

    def holds_against(self, torch_version: str) -> bool:
        return not self.torch_versions or _release(torch_version) in self.torch_versions


def _release(version: str) -> str:
    return ".".join(version.split(".")[:2])


class _Pinned(Table):
    form: str
    torch: str = ""
    target: str = ""
    case: str


class _Entry(Table):
    id: str
    reason: str = Field(min_length=1)
    forms: tuple[str, ...]
    cause: str
    torch_versions: tuple[Annotated[str, Field(pattern=r"^\d+\.\d+$")], ...] = ()
    values: tuple[str, ...] = ()
    when: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    pinned: _Pinned


class _Document(Table):
    format_version: int
    difference: list[_Entry] = Field(default_factory=list)


def read_known(path: Path) -> list[Known]:
    document = read_toml(path, MAX_KNOWN_BYTES)
    require_known_version(document, path, "known-differences", FORMAT_VERSION)
    try:
        entries = _Document.model_validate(document).difference
    except ValidationError as error:
        raise CheckError(f"{path}: {describe_invalid(error)}") from error
    return [_from_entry(entry, f"{path}: {entry.id}") for entry in entries]


def _from_entry(entry: _Entry, place: str) -> Known:
    if unknown := set(entry.values) - VALUE_KINDS.keys():
        raise CheckError(f"{place}: {min(unknown)!r} is not one of {', '.join(VALUE_KINDS)}")
    pinned = entry.pinned
    try:
        data = json.loads(pinned.case)
    except (ValueError, RecursionError) as error:
        raise CheckError(f"{place}: the pinned case is not valid JSON") from error
    return Known(
        id=entry.id,
        reason=entry.reason,
        forms=entry.forms,
        cause=entry.cause,
        conditions=Conditions(entry.when, entry.values),
        form=pinned.form,
        case=_vetted(data, pinned.form, place),
        expected=pinned.torch,
        actual=pinned.target,
        torch_versions=entry.torch_versions,
    )


def _vetted(case: dict[str, Any], form: str, place: str) -> dict[str, Any]:
    """Refuse a bad case early. One for a form that this torch lacks is kept, and never run."""
    if form in checked_names():
        load_case(case, place)
    return case


def _to_table(known: Known) -> dict[str, Any]:
    case = json.dumps(known.case, separators=(",", ":"))
    entry = _Entry(
        id=known.id,
        reason=known.reason,
        forms=known.forms,
        cause=known.cause,
        torch_versions=known.torch_versions,
        values=known.conditions.values,
        when=known.conditions.choices,
        pinned=_Pinned(form=known.form, torch=known.expected, target=known.actual, case=case),
    )
    return entry.model_dump(exclude_defaults=True)


def write_known(entries: Iterable[Known], path: Path) -> None:
    """The entries are sorted, so that a change to one op is one place in a diff."""
    tables = [_to_table(known) for known in sorted(entries, key=lambda known: known.id)]
    text = tomli_w.dumps({"format_version": FORMAT_VERSION, "difference": tables})
    write_atomically(path, (_HEADER + text).encode())


def accepted(old: Sequence[Known], runs: Sequence[Conformance], reason: str) -> list[Known]:
    """The old entries, less those that the runs found to be fixed, and one for each new cause."""
    causes = [(cause, run) for run in runs for cause in run.causes]
    fixed = {each for run in runs for form in run.forms for each in form.fixed}
    fixed -= {cause.finding.id for cause, _ in causes}
    entries = {known.id: known for known in old if known.id not in fixed}
    siblings = defaultdict(set)
    for form in (form for run in runs for form in run.forms if form.compared):
        siblings[op_key(form.form)].add(form.form)
    for cause, run in causes:
        finding = cause.finding
        if finding.is_known:
            continue
        if (entry := entries.get(finding.id)) is None:
            entries[finding.id] = _from_cause(cause, siblings[op_key(finding.form)], reason)
        elif not entry.holds_against(run.torch_version):
            versions = (*entry.torch_versions, _release(run.torch_version))
            entries[finding.id] = replace(entry, torch_versions=versions)
    return list(entries.values())


def _from_cause(cause: Cause, siblings: set[str], reason: str) -> Known:
    finding, forms = cause.finding, set(cause.counts)
    seen, cases = min(cause.counts.values())
    # A form may stop after a few cases that all fail. That says nothing of the others.
    is_rare = seen < _RARE and (finding.conditions != Conditions() or seen * _RARE < cases)
    if is_rare or is_named(finding.cause):
        forms |= siblings
    return Known(
        id=finding.id,
        reason=reason,
        forms=(EVERY_FORM,) if finding.is_basic else tuple(sorted(forms)),
        cause=finding.cause,
        conditions=finding.conditions,
        form=finding.form,
        case=_vetted(finding.case, finding.form, f"the finding {finding.id}"),
        expected=finding.expected,
        actual=finding.actual,
    )
