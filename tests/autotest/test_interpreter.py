"""What a worker reads from a result."""

import pytest

from autotest.worker.adapter import Adapter
from autotest.worker.interpreter import Interpreter
from autotest.worker.program import Call


class Touchy(Adapter):
    def strides(self, tensor):
        assert tensor.numel()
        return super().strides(tensor)


@pytest.mark.parametrize(("shape", "strides"), [((2, 3), (3, 1)), ((2, 0), ())])
def test_strides_are_read_only_where_they_are_compared(shape, strides):
    steps = [Call("y", "function", "zeros", (shape,), watch="result")]

    observation = Interpreter(Touchy("torch", "cpu")).run(steps)

    assert observation.failure is None and observation.values["y"].strides == strides
