import pytest


@pytest.fixture(autouse=True)
def docstring_examples_see_torch(request, doctest_namespace):
    if isinstance(request.node, pytest.DoctestItem):
        import reference_impl

        doctest_namespace["torch"] = reference_impl
