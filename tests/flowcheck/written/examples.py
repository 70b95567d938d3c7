"""Tests as users write them. Those of `TestFaulted` must all fail on the library `faulty`."""

import os
import unittest

import numpy as np
import pytest

from flowcheck import *  # noqa: F403
from flowcheck import GenArgDict, GenArgList, flow, type_name_to_flow_type

# ruff: noqa: F405


@flow.unittest.skip_unless_1n1d()
class TestFaulted(flow.unittest.TestCase):
    @autotest()
    def test_values(test_case):
        x = random_tensor().to(random_device())
        return torch.tanh(x)

    @autotest(n=5, check_graph=False)
    def test_gradient(test_case):
        return torch.sigmoid(random_tensor(ndim=2).to(cpu_device()))

    @autotest(n=5, auto_backward=False)
    def test_stored_gradient(test_case):
        x = random_tensor(ndim=1, dim0=random(2, 5) * 2 - 1)
        torch.sigmoid(x).sum().backward()

    @autotest()
    def test_keyword(test_case):
        ndim = random(1, 4).to(int).value()
        x = random_tensor(ndim)
        return torch.sum(x, dim=random(0, ndim).to(int), keepdim=random_bool() | nothing())

    @autotest(n=5, check_dtype=True)
    def test_dtype(test_case):
        return torch.abs(random_tensor().to(random_dtype(["float", "int"])))

    @autotest(n=5, rtol=1e-5, atol=0)
    def test_tight_tolerance(test_case):
        return torch.exp(random_tensor(low=constant(0), high=oneof(1, 2, possibility=0.3)))

    @autotest(n=5)
    def test_crash(test_case):
        return torch.neg(torch.ones(1, 1, 1))

    @autotest(n=5, check_grad_use_random_data=False)
    def test_indices(test_case):
        size = random(3, 8)
        x = random_tensor(1, size + 1)
        return torch.gather(x, 0, choice_tensor(size.value(), 3, replace=False))

    @autotest(n=5, check_allclose=False, auto_backward=False)
    def test_own_comparison(test_case):
        x = random_tensor(2, 3, 4)
        y = torch.max(x, 1)
        y.oneflow[0].sum().backward()
        y.pytorch.values.sum().backward()
        test_case.assertTrue(np.allclose(x.oneflow.grad.numpy(), x.pytorch.grad.numpy()))
        test_case.assertTrue(np.array_equal(y.oneflow[1].numpy(), y.pytorch.indices.numpy()))

    def test_without_the_decorator(test_case):
        x = random_tensor(2, 2, 3)
        ones = torch.tensor(np.ones(x.oneflow.shape), dtype=torch.float32)
        [slope] = torch.autograd.grad(torch.sigmoid(x), x, ones)
        test_case.assertTrue(np.allclose(slope.oneflow.numpy(), slope.pytorch.numpy()))

    @autotest(n=10, include_complex=True, auto_backward=False)
    def test_complex(test_case):
        return torch.mul(random_tensor(1), random_tensor(1))

    @autotest(n=5)
    def test_parameter_gradient(test_case):
        channels = random(1, 4)
        m = torch.nn.Conv2d(channels, random(), kernel_size=random(1, 4), padding=random(0, 2))
        m.train(random())
        m.to(random_device())
        return m(random_tensor(ndim=4, dim1=channels))

    @autotest(n=5)
    def test_module_state(test_case):
        m = torch.nn.BatchNorm1d(3, momentum=random(0.1, 0.4).to(float))
        return m(random_tensor(2, random(4, 8), 3))

    @autotest()
    def test_argument_left_out(test_case):
        return torch.nn.Softplus(beta=random_or_nothing(2, 4))(random_tensor())


class TestSound(unittest.TestCase):
    @autotest(n=5)
    def test_default_tolerance_and_any_dtype(self):
        x = random_tensor()
        return torch.exp(x), torch.abs(x)

    @autotest(n=5)
    def test_writes_and_views(self):
        x = random_tensor(2, 4, 6)
        y = np.float32(2) * x + 1
        y[1:3, random(0, 6)] = 0
        y[0].mul_(random_tensor(1, x.shape[1]))
        y -= x
        first, second = y.chunk(2)
        return first.view(-1, len(x)), second.T @ first

    @autotest(n=3)
    def test_random_and_given_values(self):
        m = torch.nn.Sequential(torch.nn.Linear(3, 2), torch.nn.ReLU())
        torch.nn.init.normal_(m[0].weight)
        m[0].bias = torch.nn.Parameter(torch.Tensor(np.random.rand(2)))
        x = torch.randn(4, 3, requires_grad=True)
        return m(x * torch.tensor(np.random.rand(3), dtype=torch.float32) + torch.empty(3).zero_())

    @autotest(n=3, auto_backward=False)
    def test_training_step(self):
        m = torch.nn.Linear(3, 2)
        optimizer = torch.optim.SGD([{"params": m.parameters()}], lr=random(0.1, 1))
        m(random_tensor(2, 4, 3)).sum().backward()
        optimizer.step()
        with torch.no_grad():
            for _, parameter in m.named_parameters():
                parameter.mul_(2)
        self.assertIsInstance(m.weight, torch.Tensor)

    def test_helper(self):
        for arguments in GenArgDict({"dim": [0, 1]}):
            check_softmax(**arguments)

    @autotest()
    def test_skipped_without_a_gpu(self):
        return random_tensor().to(gpu_device()) + 1

    @profile(torch.relu)
    def profile_relu(self):
        torch.relu(torch.ones(3))


class TestDialect(flow.unittest.TestCase):
    def test_values_are_read_from_any_tensor(self):
        options = {"device": ["cpu", "cuda"], "dtype": ["float32", "double"]}
        for device, name in GenArgList(options):
            dtype = type_name_to_flow_type[name]
            x = flow.tensor([-1.0, 2.0], dtype=dtype, device=device, requires_grad=True)
            self.assertEqual(flow._C.relu(x).numpy().tolist(), [0, 2])

    def test_the_targets_constants_reach_a_decorated_helper(self):
        check_cast(flow.device("cpu"), flow.float64)

    @autotest(n=1, auto_backward=False)
    def test_an_object_keeps_its_identity(self):
        x = flow.ones(3, requires_grad=True)
        y = x * 2
        self.assertIs(y.add_(1), y)
        y.sum().backward()
        self.assertIs(x.grad, x.grad)
        self.assertIsNot(y.clone(), y)

    @autotest(n=2)
    def test_an_input_is_the_result(self):
        return random_tensor(ndim=0)

    @unittest.skipIf(os.getenv("ONEFLOW_TEST_CPU_ONLY"), "needs a GPU")
    def test_skipped_by_the_environment(self):
        self.fail("the target is on the CPU")

    def test_skipped_for_want_of_a_device(self):
        self.fail(GenArgList({"device": ["cuda"]}))

    def test_skipped_for_a_placement(self):
        self.fail(flow.placement("cpu", ranks=[0]))

    @globaltest
    def test_skipped_as_global(self):
        self.fail("there are no global tensors")


@autotest(n=2)
def check_cast(device, dtype):
    return random_tensor().to(device, dtype)


@autotest(n=2)
def check_softmax(dim):
    return random_tensor(2).softmax(dim)


@pytest.mark.parametrize("name", ["sin", "cos"])
@autotest
def test_function_with_parameters(name):
    return getattr(torch, name)(random_tensor())
