import os
import sysconfig
from importlib.util import find_spec

import pytest

# Tests run the `flowcheck` command, which must be found even if the environment is not activated.
os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])

# These are loaded by name, in other processes. Importing them for doctests would do harm.
collect_ignore = [
    "bench/models",
    "tests/plugins",
    "tests/autotest/targets",
    "tests/flowcheck/written",
]
if not find_spec("cupy"):
    collect_ignore.append("reference_impl/backends/cuda")


@pytest.fixture(autouse=True)
def docstring_examples_see_torch(request, doctest_namespace):
    if isinstance(request.node, pytest.DoctestItem):
        import reference_impl

        doctest_namespace["torch"] = reference_impl
