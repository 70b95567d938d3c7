"""What test files written for OneFlow use besides `autotest` and its generators."""

import contextlib
import functools
import importlib
import itertools
import os
import sys
import unittest
from collections.abc import Iterable, Iterator, Mapping
from types import ModuleType
from typing import Any
from unittest import mock

import numpy as np

from autotest.errors import CheckError
from autotest.recording.running import NotRecording, is_recording
from autotest.recording.stand_ins import Library
from autotest.recording.trials import WrittenTest
from autotest.target import Target
from flowcheck.namesakes import own_package
from flowcheck.suite import suites
from flowcheck.testing import Test, check_written, skipping_extensions

_TYPE_NAMES = ("bool", "float16", "float32", "double", "int8", "int32", "int64", "uint8")
_CPU_ONLY = "ONEFLOW_TEST_CPU_ONLY"


def _target() -> Target:
    with own_package("autotest"):
        return suites[-1].target


def _imported_target() -> ModuleType | None:
    """None if only a worker can import the target, for instance under another Python."""
    target = _target()
    if target.python == sys.executable:
        with contextlib.suppress(ImportError):
            return importlib.import_module(target.module)
    return None


class _Functional:
    """OneFlow's `_C` holds the functions of both `nn.functional` and the top level."""

    def __getattr__(self, name: str) -> Any:
        functional = flow.nn.functional
        return getattr(functional if hasattr(functional, name) else flow, name)


class _Flow:
    """The target library. In a decorated test its calls are recorded, and elsewhere it is real."""

    _C = _Functional()

    def __getattr__(self, name: str) -> Any:
        if name == "unittest":
            return importlib.import_module("flowcheck.unittest")
        is_recorded = name.startswith("_") or is_recording()  # tools probe for private names
        real = None if is_recorded else _imported_target()
        return getattr(real or Library(one_sided=True), name)


flow: Any = _Flow()


@contextlib.contextmanager
def _reading_any_tensor() -> Iterator[None]:
    """OneFlow's `numpy()` also reads a tensor that requires gradients or is on a GPU."""
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(AttributeError, TypeError):  # no such class, or a sealed one
            tensor = _imported_target().Tensor  # type: ignore[union-attr]
            strict = tensor.numpy

            def numpy(self: Any, **options: Any) -> Any:
                return strict(self.detach().cpu(), **options)

            stack.enter_context(mock.patch.object(tensor, "numpy", numpy))
        yield


def recorded_if_needed(method: Test) -> Test:
    """Run an undecorated test as it is, or as one case if it uses a stand-in."""

    @functools.wraps(method)
    def run(*args: Any, **kwargs: Any) -> None:
        __tracebackhide__ = True
        with contextlib.suppress(NotRecording), skipping_extensions(), _reading_any_tensor():
            method(*args, **kwargs)
            return
        check_written(WrittenTest(method), functools.partial(method, *args, **kwargs))

    return run


def profile(operation: Any) -> Any:
    """Accept OneFlow's mark for a timing. It is skipped, since timings are `flowcheck bench`'s."""
    return unittest.skip("a profile compares nothing; `flowcheck bench` times operators")


globaltest = unittest.skip("global tensors have no counterpart in PyTorch")


def GenArgList(options: Mapping[str, Iterable[Any]]) -> list[tuple[Any, ...]]:
    """Every combination of the options' values. On the CPU, those with "cuda" are left out.

    >>> GenArgList({"dim": [0, 1], "keepdim": [True]})
    [(0, True), (1, True)]
    """
    combinations = list(itertools.product(*options.values()))
    if not os.getenv(_CPU_ONLY):
        return combinations
    on_cpu = [each for each in combinations if not any(map(_is_cuda, each))]
    if combinations and not on_cpu:
        raise unittest.SkipTest("the test needs a GPU, and the target's device is the CPU")
    return on_cpu


def _is_cuda(value: Any) -> bool:
    return isinstance(value, str) and value == "cuda"


def GenArgDict(options: Mapping[str, Iterable[Any]]) -> list[dict[str, Any]]:
    """The combinations of `GenArgList`, as keyword arguments."""
    return [dict(zip(options, values, strict=True)) for values in GenArgList(options)]


type_name_to_np_type = {name: np.dtype(name).type for name in _TYPE_NAMES}


def __getattr__(name: str) -> Any:
    if name == "type_name_to_flow_type":  # made on request, since it imports the target
        return {each: getattr(flow, each) for each in _TYPE_NAMES if hasattr(flow, each)}
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


# Test files read this as they are imported. A bad configuration is reported by their tests.
with contextlib.suppress(CheckError):
    if _target().device == "cpu":
        os.environ.setdefault(_CPU_ONLY, "1")
