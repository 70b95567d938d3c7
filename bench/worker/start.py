"""Starts a benchmark's worker by file path: `python start.py DESCRIPTOR MODULE DEVICE THREADS`."""

import importlib
import os
import sys
from pathlib import Path
from types import ModuleType

_PACKAGES = ("autotest", "bench")


def _import_server(root: Path) -> ModuleType:
    # `root` stays off the path, where it would show the target every package of another Python.
    for name in _PACKAGES:
        sys.modules[name] = ModuleType(name)
        sys.modules[name].__path__ = [str(root / name)]
    server = importlib.import_module("bench.worker.serve")
    # The names are given back, since the target may have a `bench` or an `autotest` of its own.
    for name in list(sys.modules):
        if name.partition(".")[0] in _PACKAGES:
            del sys.modules[name]
    return server


if __name__ == "__main__":
    folder = Path(__file__).resolve().parent
    sys.path[:] = [entry for entry in sys.path if entry != str(folder)]
    server = _import_server(folder.parents[1])
    sys.path.insert(0, os.getcwd())
    descriptor, module, device, threads = sys.argv[1:]
    server.serve(int(descriptor), module, device, int(threads))
