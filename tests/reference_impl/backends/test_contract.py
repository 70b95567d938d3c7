import pytest

import reference_impl as torch
from reference_impl.backends import Kernels
from reference_impl.backends.registry import HOST
from reference_impl.backends.testing import KERNELS, BackendContract


class TestCpu(BackendContract):
    device = "cpu"
    fused = set(KERNELS) - {"sgd_steps", "increment"}


@pytest.mark.skipif(not torch.backends.cuda.is_built(), reason="it is held to CuPy's API")
class TestThirdParty(BackendContract):
    device = "strict"

    def test_it_can_be_the_default_device(self):
        torch.set_default_device("strict")
        try:
            made = [torch.zeros(2), torch.tensor([1]), torch.rand(2), torch.nn.Linear(1, 1).weight]
        finally:
            torch.set_default_device(None)
        assert {tensor.device.type for tensor in made} == {"strict"}

    def test_numpy_cannot_touch_its_arrays(self, backend):
        import numpy as np

        with pytest.raises(TypeError):
            np.exp(torch.ones(2, device="strict")._array)


def test_the_kit_notices_a_kernel_that_is_slightly_wrong(monkeypatch):
    class Wrong(Kernels):
        def matmul(self, left, right):
            return left @ right * 1.001

    monkeypatch.setattr(HOST, "kernels", Wrong())
    with pytest.raises(AssertionError):
        TestCpu().test_agrees_with_the_plain_definition("matmul", torch.float32, 2e-5)


def test_the_kit_notices_a_kernel_that_always_declines(monkeypatch):
    monkeypatch.setattr(HOST, "kernels", Kernels())
    with pytest.raises(AssertionError):
        TestCpu().test_the_named_kernels_take_calls(HOST)


def test_an_unknown_device_lists_the_known_ones():
    with pytest.raises(RuntimeError, match="'tpu' is none of cpu, cuda, strict"):
        torch.ones(1, device="tpu")
