"""Runs plain torch code on another library."""

import builtins
import functools
import importlib
import os
import runpy
import sys
from typing import Any

_FILE_MODULE = "_flowcheck_model"


def run_on(library: Any, source: str) -> dict[str, Any]:
    """The globals of a `.py` file or a module, in which every import of `torch` gave `library`."""
    is_file = source.endswith(".py")
    if library is not sys.modules.get("torch"):
        _redirect_torch(library, _FILE_MODULE if is_file else _package(source))
    if not is_file:
        return vars(importlib.import_module(source))
    sys.path.append(os.path.dirname(os.path.abspath(source)))
    return runpy.run_path(source, run_name=_FILE_MODULE)


def _redirect_torch(library: Any, package: str) -> None:
    """Redirect this package's imports, and those of every package that it is the first to import.

    Nothing else sees the change, so a target that is built on the real torch still gets it.
    """
    plain_import, loaded_before, redirected = builtins.__import__, set(sys.modules), {package}

    def redirect(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        importer = (globals or {}).get("__name__") or ""
        if not level and _package(importer) in redirected and importer not in loaded_before:
            if _package(name) == "torch":
                innermost = functools.reduce(_submodule, name.split(".")[1:], library)
                return innermost if fromlist else library
            if _package(name) not in loaded_before:
                redirected.add(_package(name))
        return plain_import(name, globals, locals, fromlist, level)

    builtins.__import__ = redirect


def _package(module: str) -> str:
    return module.partition(".")[0]


def _submodule(owner: Any, name: str) -> Any:
    return getattr(owner, name, None) or importlib.import_module(f"{owner.__name__}.{name}")
