"""Lays the target's public names beside torch's."""

import fnmatch
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from autotest.api.binding import Remark, compare_signatures
from autotest.api.inventory import Inventory
from autotest.api.results import ApiEntry, ApiReport
from autotest.errors import CheckError
from autotest.signatures.catalog import declared_overloads
from autotest.signatures.forms import OPERATORS, Overload, Parameter

Described = dict[str, Any]


def compare_apis(torch: Inventory, target: Inventory, patterns: Sequence[str] = ()) -> ApiReport:
    """The outcome for each name that matches a pattern, in full or after its last dot."""
    entries = list(_entries(torch, target))
    for pattern in patterns:
        if not any(_matches(entry, pattern) for entry in entries):
            raise CheckError(f"no name in torch or in the target matches {pattern!r}")
    chosen = (e for e in entries if any(_matches(e, pattern) for pattern in patterns or "*"))
    return ApiReport(tuple(chosen), tuple(patterns))


def _matches(entry: ApiEntry, pattern: str) -> bool:
    names = [entry.name, entry.attribute, entry.name.replace("nn.functional.", "F.")]
    # `torch.nn.Linear` is `nn.Linear`, but `torch.*` is one namespace and not all of them.
    if pattern.count(".") > 1:
        names.append(f"torch.{entry.name}")
    return any(fnmatch.fnmatchcase(name, pattern) for name in names)


def _entries(torch: Inventory, target: Inventory) -> Iterator[ApiEntry]:
    for namespace, ours in torch.namespaces.items():
        theirs = target.namespaces[namespace]
        for name, described in ours.items():
            if _is_torch_api(namespace, described):
                yield _compare(ApiEntry(namespace, name, "matches"), described, theirs.get(name))
        for name, described in theirs.items():
            is_own = not described["is_incidental"] and described["kind"] != "module"
            # `Tensor` in a file of functions is an import, and so is `Parameter` in one of layers.
            is_import = described["kind"] == "class" and _is_elsewhere(name, torch)
            if is_own and name not in ours and not is_import:
                yield ApiEntry(namespace, name, "extra")


def _is_elsewhere(name: str, torch: Inventory) -> bool:
    return any(name in names for names in torch.namespaces.values())


def _is_torch_api(namespace: str, described: Described) -> bool:
    # What torch binds with pybind11 is the inside of its compiler and dispatcher.
    if described["is_incidental"] or described["is_bound"]:
        return False
    if described["origin"] == "torch" and described["kind"] == "class":
        return namespace == "torch"
    is_shared = namespace in ("torch", "Tensor") or described["is_exported"]
    is_local = described["origin"].startswith((f"torch.{namespace}", "torch._C"))
    is_builtin = described["origin"] == "torch"
    return is_shared or is_local or is_builtin or described["kind"] == "module"


def _compare(entry: ApiEntry, ours: Described, theirs: Described | None) -> ApiEntry:
    if theirs is None:
        return replace(entry, outcome="missing")
    remarks = list(_remarks(entry, ours, theirs))
    if differences := tuple(each.text for each in remarks if each.is_difference):
        return replace(entry, outcome="differs", reasons=differences)
    if remarks:
        return replace(entry, outcome="not checked", reasons=tuple(each.text for each in remarks))
    return entry


def _remarks(entry: ApiEntry, ours: Described, theirs: Described) -> Iterator[Remark]:
    is_callable = bool(ours["signatures"])
    if is_callable and not theirs["signatures"]:
        yield Remark("cannot be called")
    elif not is_callable and theirs["kind"] == "function" and entry.namespace == "Tensor":
        yield Remark("is a method, not a property")
    elif is_callable and entry.attribute not in OPERATORS:  # syntax fixes an operator's signature
        path = entry.name.removeprefix("torch.") if ours["kind"] == "function" else ""
        for part, described in ours["signatures"].items():
            overloads = _torch_overloads(path, described)
            for remark in _compare_part(overloads, theirs["signatures"].get(part)):
                yield remark if part == "call" else replace(remark, text=f"{part} {remark.text}")


def _compare_part(overloads: Sequence[Overload], theirs: list[Described] | None) -> list[Remark]:
    if not overloads:
        return [Remark("has no signature in torch", is_difference=False)]
    if theirs is None or _passes_all_on(theirs):
        return [Remark("has no signature to inspect", is_difference=False)]
    return compare_signatures(overloads, _overload(theirs))


def _torch_overloads(path: str, described: list[Described] | None) -> Sequence[Overload]:
    """A Python function speaks for itself, and the catalog speaks for the rest."""
    if described is not None and not _passes_all_on(described):
        return [_public(_overload(described))]
    overloads = declared_overloads(path)
    if path.startswith("Tensor."):
        return [_current(path, overload[1:]) for overload in overloads]
    # Beside others, an overload that starts with `self` is a deprecated order of the arguments.
    preferred = [each for each in overloads if not each or each[0].name != "self"]
    return [_current(path, each) for each in preferred or overloads]


def _current(path: str, overload: Overload) -> Overload:
    """Without the keywords that the stubs offer and torch refuses."""
    refused = ("names", "pin_memory") if path == "Tensor.new_tensor" else ("names",)
    return tuple(each for each in overload if each.name not in refused)


def _passes_all_on(described: list[Described]) -> bool:
    return [each["passing"] for each in described] == ["star", "stars"]


def _public(overload: Overload) -> Overload:
    """A private parameter need not be there. Those after it are then for use by keyword."""
    public: list[Parameter] = []
    for place, each in enumerate(overload):
        if not (each.name.startswith("_") and each.optional):
            is_shifted = len(public) < place and each.passing == "either"
            public.append(replace(each, passing="keyword") if is_shifted else each)
    return tuple(public)


def _overload(described: list[Described]) -> Overload:
    return tuple(
        Parameter(
            each["name"], frozenset(), each["passing"], "default" in each, each.get("default")
        )
        for each in described
    )
