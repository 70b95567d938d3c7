"""What test files written for OneFlow take from `oneflow.unittest`."""

import inspect
import unittest
from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any

from flowcheck.namesakes import own_package
from flowcheck.suite import MARK

with own_package("autotest"):
    from flowcheck.dialect import recorded_if_needed


class TestCase(unittest.TestCase):
    """As in OneFlow, its tests may use the stand-in torch even without the decorator."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        for name, method in list(vars(cls).items()):
            if name.startswith("test") and inspect.isfunction(method) and not hasattr(method, MARK):
                setattr(cls, name, recorded_if_needed(method))


def _skip_unless(nodes: int, devices: int) -> Callable[[Any], Any]:
    reason = f"the test is for {nodes} node(s) of {devices} device(s), and flowcheck uses one"
    return unittest.skipUnless(nodes == devices == 1, reason)


env = SimpleNamespace(
    device_num=lambda: 1, node_size=lambda: 1, eager_execution_enabled=lambda: True
)
skip_unless_1n1d = partial(_skip_unless, 1, 1)
skip_unless_1n2d = partial(_skip_unless, 1, 2)
skip_unless_1n4d = partial(_skip_unless, 1, 4)
skip_unless_2n1d = partial(_skip_unless, 2, 1)
skip_unless_2n2d = partial(_skip_unless, 2, 2)
skip_unless_2n4d = partial(_skip_unless, 2, 4)
