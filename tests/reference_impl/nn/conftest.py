import pytest
import torch

import reference_impl


@pytest.fixture(params=[reference_impl, torch], ids=["ours", "torch"])
def t(request):
    """Each library in turn: passing on torch shows that a test expects the right behaviour."""
    return request.param
