"""Starts a benchmark's worker by file path: `python start.py SOCKET MODULE DEVICE THREADS`."""

import importlib
import os
import sys
from pathlib import Path
from types import ModuleType

_PACKAGES = ("autotest", "bench")


class OwnModules:
    """Imports flowcheck's code without leaving a trace.

    Its folder stays off the path, where it would show the target every package of another Python.
    Its names are given back, since the target may have a `bench` or an `autotest` of its own.
    """

    def __init__(self, root: Path) -> None:
        self._modules = {name: ModuleType(name) for name in _PACKAGES}
        for name, package in self._modules.items():
            package.__path__ = [str(root / name)]

    def load(self, name: str) -> ModuleType:
        theirs = _swap_in(self._modules)
        try:
            return importlib.import_module(name)
        finally:
            self._modules = _swap_in(theirs)


def _swap_in(modules: dict[str, ModuleType]) -> dict[str, ModuleType]:
    names = [name for name in sys.modules if name.partition(".")[0] in _PACKAGES]
    replaced = {name: sys.modules.pop(name) for name in names}
    sys.modules.update(modules)
    return replaced


if __name__ == "__main__":
    folder = Path(__file__).resolve().parent
    sys.path[:] = [entry for entry in sys.path if entry != str(folder)]
    own = OwnModules(folder.parents[1])
    server = own.load("bench.worker.serve")
    sys.path.insert(0, os.getcwd())
    address, module, device, threads = sys.argv[1:]
    server.serve(address, module, device, int(threads), own.load)
