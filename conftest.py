from importlib.util import find_spec

import pytest

collect_ignore = [] if find_spec("cupy") else ["reference_impl/backends/cuda"]


@pytest.fixture(autouse=True)
def docstring_examples_see_torch(request, doctest_namespace):
    if isinstance(request.node, pytest.DoctestItem):
        import reference_impl

        doctest_namespace["torch"] = reference_impl
