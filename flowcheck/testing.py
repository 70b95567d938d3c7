"""The public names for writing tests. Users import them from `flowcheck`."""

import contextlib
import functools
import importlib
import itertools
import os as os
import unittest
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from autotest.errors import CheckError
from autotest.recording.generators import NoGpu
from autotest.recording.generators import constant as constant
from autotest.recording.generators import cpu_device as cpu_device
from autotest.recording.generators import gpu_device as gpu_device
from autotest.recording.generators import nothing as nothing
from autotest.recording.generators import oneof as oneof
from autotest.recording.generators import random as random
from autotest.recording.generators import random_bool as random_bool
from autotest.recording.generators import random_device as random_device
from autotest.recording.generators import random_dtype as random_dtype
from autotest.recording.generators import random_or_nothing as random_or_nothing
from autotest.recording.running import NotRecording, is_recording
from autotest.recording.stand_ins import Library
from autotest.recording.tensors import choice_tensor as choice_tensor
from autotest.recording.tensors import random_tensor as random_tensor
from autotest.recording.tolerance import Tolerance
from autotest.recording.trials import Failed, Trials, WrittenTest
from autotest.wording import printable
from flowcheck.namesakes import own_package
from flowcheck.suite import MARK, Differs, decorated, suites

Test = Callable[..., Any]


class _Target:
    """The target library. In a decorated test its calls are recorded, and elsewhere it is real."""

    def __getattr__(self, name: str) -> Any:
        if name == "unittest":
            return importlib.import_module("flowcheck.unittest")
        if name.startswith("_") or is_recording():  # tools probe for private names
            return getattr(Library(one_sided=True), name)
        with own_package("autotest"):
            module = suites[-1].target.module
        return getattr(importlib.import_module(module), name)


torch: Any = Library()
flow: Any = _Target()
random_pytorch_tensor = random_tensor


def autotest(
    n: int | Test = 20,
    auto_backward: bool = True,
    rtol: float = Tolerance.rtol,
    atol: float = Tolerance.atol,
    check_graph: object = True,
    check_allclose: bool = True,
    check_dtype: bool = Tolerance.check_dtype,
    check_grad_use_random_data: bool = True,
    include_complex: bool = False,
) -> Any:
    """Compare what the decorated test does on torch and on the target, for `n` random draws.

    Every tensor that the body computes is compared, and the gradients of those that it returns.
    `check_graph` is accepted for tests that come from OneFlow, and has no effect.
    """
    if callable(n):
        return autotest()(n)
    if n < 1 or not (rtol >= 0 and atol >= 0):
        raise CheckError("autotest needs an n of 1 or more, and an rtol and atol of 0 or more")

    def decorate(body: Test) -> Test:
        test = WrittenTest(
            function=body,
            cases=n,
            tolerance=Tolerance(rtol, atol, check_dtype),
            compares_values=check_allclose,
            gradients=auto_backward,
            random_upstream=check_grad_use_random_data,
            include_complex=include_complex,
        )

        @functools.wraps(body)
        def run(*args: Any, **kwargs: Any) -> None:
            __tracebackhide__ = True
            _check(test, functools.partial(body, *args, **kwargs))

        setattr(run, MARK, body)
        decorated[body.__module__].append(body)
        return run

    return decorate


def recorded_if_needed(method: Test) -> Test:
    """Run an undecorated test as it is, or as one case if it uses the stand-in torch."""

    @functools.wraps(method)
    def run(*args: Any, **kwargs: Any) -> None:
        __tracebackhide__ = True
        with contextlib.suppress(NotRecording):
            method(*args, **kwargs)
            return
        _check(WrittenTest(method), functools.partial(method, *args, **kwargs))

    return run


def _check(test: WrittenTest, body: Callable[[], Any]) -> None:
    __tracebackhide__ = True
    with suites[-1].checking() as session:
        try:
            failed = Trials(session, test, body).run()
        except NoGpu as reason:
            raise unittest.SkipTest(str(reason)) from None
    if failed:
        raise Differs(_explain(failed, test, session.subject.target.label, session.settings.seed))


def _explain(failed: Failed, test: WrittenTest, target: str, seed: int) -> str:
    difference = failed.difference
    place = f" at {os.path.basename(test.file)}:{failed.line}" if failed.line else ""
    lines = [
        f"{target} differs{place}: {failed.summary}",
        f"torch: {difference.expected}",
        f"{target}: {difference.actual}",
        f"Found in case {failed.case_number} of seed {seed}, and shrunk to this script:",
        "",
        failed.script,
    ]
    return printable("\n".join(lines))


def profile(operation: Any) -> Callable[[Test], Test]:
    """Accept OneFlow's mark for a timing. It is skipped, since timings are `flowcheck bench`'s."""
    return unittest.skip("a profile compares nothing; `flowcheck bench` times operators")


def GenArgList(options: Mapping[str, Iterable[Any]]) -> list[tuple[Any, ...]]:
    """Every combination of the options' values, under OneFlow's name for this.

    >>> GenArgList({"dim": [0, 1], "keepdim": [True]})
    [(0, True), (1, True)]
    """
    return list(itertools.product(*options.values()))


def GenArgDict(options: Mapping[str, Iterable[Any]]) -> list[dict[str, Any]]:
    """The combinations of `GenArgList`, as keyword arguments."""
    return [dict(zip(options, values, strict=True)) for values in GenArgList(options)]
