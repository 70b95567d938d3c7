"""Starts a worker by file path: `python start.py DESCRIPTOR`.

The package is loaded under a private name, so it neither needs flowcheck to be installed nor
collides with an `autotest` of the user's own.
"""

import importlib
import os
import sys
import types

if __name__ == "__main__":
    folder = os.path.dirname(os.path.realpath(__file__))
    sys.path[:] = [entry for entry in sys.path if entry != folder]
    package = sys.modules["_flowcheck_worker"] = types.ModuleType("_flowcheck_worker")
    package.__path__ = [folder]
    importlib.import_module("_flowcheck_worker.serve").serve(*sys.argv[1:])
