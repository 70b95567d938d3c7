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
from autotest.signatures.forms import OPERATORS, Form, build_form, op_key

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


def _is_reachable(path: str) -> bool:
    """Special methods count only if syntax reaches them, and only a tensor is left of `@`."""
    attribute = path.rpartition(".")[2]
    if attribute.startswith("__"):
        return attribute in OPERATORS and attribute != "__rmatmul__"
    return True


@cache
def paths_by_op() -> dict[str, list[str]]:
    """The paths of every op's forms, functions first."""
    found = defaultdict(list)
    for path in filter(_is_reachable, _descriptions()):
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
        return [path] if path in _descriptions() and _is_reachable(path) else []
    key, ops = op_key(name), paths_by_op()
    if key in ops:
        return ops[key]
    return [path for path in _descriptions() if path.endswith(f".{name}") and _is_reachable(path)]


def _unknown(name: str) -> CheckError:
    paths = [path for paths in paths_by_op().values() for path in paths]
    if "." in name:
        known = [path if "." in path else f"torch.{path}" for path in paths]
    else:
        known = sorted({path.rpartition(".")[2].strip("_") for path in paths})
    same_op = [Form(path, ()).name for path in paths_by_op().get(op_key(name), ())]
    close = same_op or difflib.get_close_matches(name, known, n=4)
    close.sort(key=lambda each: sorted(each) != sorted(name))  # swapped letters are likeliest
    advice = f" Did you mean {', '.join(close)}?" if close else ""
    return CheckError(f"torch has no op called {name!r}.{advice}")


def find_forms(names: Iterable[str]) -> list[Form]:
    """A bare name means every form of that op, and a dotted one means just that form."""
    paths: list[str] = []
    for name in names:
        found = _paths_named(name)
        if not found:
            raise _unknown(name)
        paths += found
    return [build_form(path, _descriptions()[path]) for path in dict.fromkeys(paths)]
