"""Keeps a user's own `autotest.py`, `bench.py` or `reports/` from standing in for our packages."""

import importlib.util
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

_HOME = Path(__file__).resolve().parent.parent
# Our modules, while a namesake has their place in `sys.modules`.
_set_aside: dict[str, dict[str, ModuleType]] = {}


def _file_of(package: str) -> Path:
    return _HOME / package / "__init__.py"


def _is_ours(package: str) -> bool:
    spec = importlib.util.find_spec(package)
    return bool(spec and spec.origin and Path(spec.origin).resolve() == _file_of(package))


def _take_out(package: str) -> dict[str, ModuleType]:
    names = [name for name in sys.modules if name.partition(".")[0] == package]
    return {name: sys.modules.pop(name) for name in names}


def _load(package: str) -> dict[str, ModuleType]:
    spec = importlib.util.spec_from_file_location(package, _file_of(package))
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return {package: module}


def prefer_own_packages() -> None:
    """For a process that runs no code of the user's. Those that it spawns inherit the path."""
    if not all(map(_is_ours, ("autotest", "bench", "reports"))):
        sys.path.insert(0, str(_HOME))


@contextmanager
def own_package(package: str) -> Iterator[None]:
    """Inside, the name means our package. Afterwards it means the user's again, if any."""
    if package not in _set_aside and _is_ours(package):
        yield
        return
    theirs = _take_out(package)
    sys.modules.update(_set_aside.pop(package, {}) or _load(package))
    try:
        yield
    finally:
        _set_aside[package] = _take_out(package)
        sys.modules.update(theirs)
