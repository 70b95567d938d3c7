"""Finds forms by the names that users type. Descriptions are cached for each torch version."""

import contextlib
import difflib
import importlib.metadata
import json
import os
import subprocess
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from autotest.errors import CheckError
from autotest.signatures.forms import Form, Overload, build_form, form_name, op_key
from autotest.signatures.scope import reason_to_leave_out

_DESCRIBE_SCRIPT = Path(__file__).with_name("describe.py")


def _cache_file() -> Path:
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "flowcheck")
    reader = zlib.crc32(_DESCRIBE_SCRIPT.read_bytes())
    return folder / f"signatures-{importlib.metadata.version('torch')}-{reader:08x}.json"


def _describe() -> bytes:
    process = subprocess.run([sys.executable, "-P", _DESCRIBE_SCRIPT], capture_output=True)
    if process.returncode:
        cause = process.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise CheckError(f"cannot read torch's signatures: {cause}")
    return process.stdout


@cache
def _descriptions() -> dict[str, Any]:
    file = _cache_file()
    with contextlib.suppress(OSError, ValueError):  # a missing or half-written cache is made anew
        return json.loads(file.read_bytes())
    described = _describe()
    with contextlib.suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(described)
    return json.loads(described)


@cache
def _reasons() -> dict[str, str]:
    found = _descriptions().items()
    return {path: reason_to_leave_out(path, each.get("origin", "")) for path, each in found}


@cache
def checked_paths() -> list[str]:
    """The path of every form that is checked."""
    return [path for path, reason in _reasons().items() if not reason]


@cache
def checked_names() -> frozenset[str]:
    """What users call those forms. A stored file may name others, from another release of torch."""
    return frozenset(map(form_name, checked_paths()))


def left_out() -> dict[str, str]:
    """The public callables that are never checked, by name, each with the reason."""
    return {form_name(path): reason for path, reason in _reasons().items() if reason}


@cache
def paths_by_op() -> dict[str, list[str]]:
    """The paths of every op's forms, functions first."""
    found = defaultdict(list)
    for path in checked_paths():
        found[op_key(path)].append(path)
    for paths in found.values():
        paths.sort(
            key=lambda path: (path.startswith("Tensor."), "__" in path, path.count(".") == 1)
        )
    return dict(found)


def _paths_named(name: str) -> list[str]:
    path = name.removeprefix("torch.")
    if path.startswith("F."):
        path = f"nn.functional.{path[2:]}"
    if "." in name:
        return [path] if path in checked_paths() else []
    key, ops = op_key(name), paths_by_op()
    if key in ops:
        return ops[key]
    return [path for path in checked_paths() if path.endswith(f".{name}")]


def _unknown(name: str) -> CheckError:
    for known_name, reason in left_out().items():
        if f".{known_name}".endswith(f".{name.removeprefix('torch.')}"):
            return CheckError(f"{known_name} is not checked. The reason: {reason}.")
    paths = checked_paths()
    if "." in name:
        known = [form_name(path) for path in paths]
    else:
        known = sorted({path.rpartition(".")[2].strip("_") for path in paths})
    same_op = [form_name(path) for path in paths_by_op().get(op_key(name), ())]
    close = same_op or difflib.get_close_matches(name, known, n=4)
    close.sort(key=lambda each: sorted(each) != sorted(name))  # swapped letters are likeliest
    advice = f" Did you mean {', '.join(close)}?" if close else ""
    return CheckError(f"torch has no op called {name!r}.{advice}")


def all_forms() -> list[Form]:
    """Every form that is checked, op by op."""
    paths = (path for paths in paths_by_op().values() for path in paths)
    return [build_form(path, _descriptions()[path]) for path in paths]


def declared_overloads(path: str) -> tuple[Overload, ...]:
    """The overloads of any callable, checked or not. There are none if torch declares none."""
    described = _descriptions().get(path)
    return build_form(path, described).overloads if described else ()


def find_forms(names: Iterable[str]) -> list[Form]:
    """A bare name means every form of that op, and a dotted one means just that form."""
    paths: list[str] = []
    for name in names:
        found = _paths_named(name)
        if not found:
            raise _unknown(name)
        paths += found
    return [build_form(path, _descriptions()[path]) for path in dict.fromkeys(paths)]
