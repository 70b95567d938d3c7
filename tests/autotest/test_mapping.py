"""How calls are translated, against stand-ins for the libraries that have shipped adapters."""

import os
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from autotest.launch import setup_of
from autotest.target import Target
from autotest.worker.adapters import MissingName, Unmapped
from autotest.worker.adapters.oneflow import OneFlowAdapter
from autotest.worker.arrays import view_of
from autotest.worker.loading import load_adapter
from autotest.worker.program import Call


class Tensor:
    def gelu(self, approximate="tanh"):
        return approximate

    def sum(self, axis=None, keepdim=False):
        return axis, keepdim

    max = sum

    def max_pool2d(self, kernel_size=(2, 2), stride=None, dilation=1, padding=0):
        return stride, padding

    def data(self):
        return memoryview(b"")

    def conv2d(self, weight, bias=None, groups=1, stride=1, dilation=1, padding=0):
        return groups, stride


def avg_pool2d(x, kernel_size, stride=None, padding=0, ceil_mode=False, exclusive=True):
    return kernel_size, exclusive


def batch_norm_layer(num_features, momentum=0.9, epsilon=1e-5):
    return momentum, epsilon


def embedding(x, weight, padding_idx=None):
    return padding_idx


def max_unpool1d(x, indices, kernel_size, stride=None):
    return stride


def opaque_mish(*args, **kwargs):
    if kwargs:
        raise TypeError("mish(): got an unexpected keyword argument")
    return len(args)


X = Tensor()
FUNCTIONAL = SimpleNamespace(
    avg_pool2d=avg_pool2d, embedding=embedding, max_unpool1d=max_unpool1d, mish=opaque_mish
)
LIBRARY = SimpleNamespace(
    Tensor=Tensor,
    set_device=lambda device: None,
    disable_signal_handler=lambda: None,
    acos=lambda x: "acos",
    nn=SimpleNamespace(functional=FUNCTIONAL, BatchNorm2D=batch_norm_layer),
)


@pytest.fixture
def perform(monkeypatch):
    def perform(module, path, *args, how="function", **kwargs):
        monkeypatch.setattr(os, "environ", os.environ.copy())  # adapters set variables
        monkeypatch.setitem(sys.modules, module, LIBRARY)
        monkeypatch.setitem(sys.modules, f"{module}.nn", LIBRARY.nn)
        call = Call("y", how, path, args, tuple(kwargs.items()), "result")
        return load_adapter(setup_of(Target(module))).perform(call)

    return perform


def test_paddles_names_and_conventions(perform):
    assert perform("paddle", "arccos", input=X) == "acos"
    assert perform("paddle", "nn.functional.avg_pool2d", X, 2) == (2, False)
    assert perform("paddle", "nn.BatchNorm2d", 3, 0.5, momentum=0.25) == (0.75, 0.5)


def test_tinygrads_methods_keywords_order_and_defaults(perform):
    assert perform("tinygrad", "sum", X, 1, True) == (1, True)
    assert perform("tinygrad", "conv1d", X, X, None, 2) == (1, 2)
    assert perform("tinygrad", "nn.functional.gelu", X) == "none"


def test_torchs_own_words_for_no_value_are_not_passed_on(perform):
    assert perform("tinygrad", "amax", X) == (None, False)
    assert perform("paddle", "embedding", X, X) is None
    assert perform("paddle", "nn.functional.embedding", X, X, -1) == -1


def test_an_invalid_argument_is_not_mended(perform):
    assert perform("paddle", "nn.functional.max_unpool1d", X, X, 2, stride=()) == ()
    assert perform("tinygrad", "max_pool2d", X, 2, stride=(), padding=()) == (None, ())


def test_a_namesake_does_not_stand_for_an_attribute_either(perform):
    with pytest.raises(Unmapped, match="namesake"):
        perform("tinygrad", "data", X, how="attribute")


def test_oneflows_inputs_do_not_pass_through_its_faulty_detach(monkeypatch):
    monkeypatch.setattr(os, "environ", os.environ.copy())
    memory = np.array([[7, 7], [1, 2]])  # which has no `detach`

    viewed = OneFlowAdapter("numpy", "cpu").view(memory, view_of("offset", (2,)), (2,))

    assert viewed.tolist() == [1, 2]


def test_a_default_needs_no_parameter(perform):
    assert perform("oneflow", "nn.functional.mish", input=X, inplace=False) == 1


@pytest.mark.parametrize(
    ("module", "path", "args", "kwargs"),
    [
        ("oneflow", "nn.functional.mish", (X, True), {}),
        ("paddle", "nn.functional.avg_pool2d", (X, 2), {"divisor_override": 3}),
        ("paddle", "nn.BatchNorm2d", (3,), {"momentum": None}),
        ("tinygrad", "sum", (X,), {"dtype": "float64"}),
    ],
)
def test_an_argument_is_never_dropped(perform, module, path, args, kwargs):
    with pytest.raises(Unmapped):
        perform(module, path, *args, **kwargs)


def test_a_name_that_is_nowhere_is_missing(perform):
    with pytest.raises(MissingName, match=r"^erfc$"):
        perform("paddle", "erfc", X)
