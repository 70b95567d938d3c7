"""Runs a file of plain torch code on another library."""

import builtins
import functools
import runpy
from typing import Any


def run_on(library: Any, path: str) -> dict[str, Any]:
    """The globals of the file, in which every import of `torch` gave `library`.

    Only this file sees the change, so a target that is built on the real torch still gets it.
    """

    def redirect(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        package, *inner = name.split(".")
        if package != "torch" or level:
            return builtins.__import__(name, globals, locals, fromlist, level)
        return functools.reduce(getattr, inner, library) if fromlist else library

    return runpy.run_path(path, {"__builtins__": {**vars(builtins), "__import__": redirect}})
