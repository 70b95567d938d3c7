"""The public names for writing tests. Users import them from `flowcheck`."""

import contextlib
import functools
import os as os
import unittest
from collections.abc import Callable, Iterator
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
from autotest.recording.stand_ins import Library
from autotest.recording.tensors import choice_tensor as choice_tensor
from autotest.recording.tensors import random_tensor as random_tensor
from autotest.recording.tolerance import Tolerance
from autotest.recording.trials import Failed, Trials, WrittenTest
from autotest.wording import printable
from flowcheck.suite import MARK, Differs, decorated, suites

Test = Callable[..., Any]

_EXTENSIONS = frozenset({"Graph", "placement", "sbp", "to_global"})

torch: Any = Library()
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
            check_written(test, functools.partial(body, *args, **kwargs))

        setattr(run, MARK, body)
        decorated[body.__module__].append(body)
        return run

    return decorate


@contextlib.contextmanager
def skipping_extensions() -> Iterator[None]:
    """Skip a test that turns out to need a part of OneFlow that PyTorch has nothing like."""
    try:
        yield
    except AttributeError as error:
        if error.name not in _EXTENSIONS:
            raise
        raise unittest.SkipTest(f"OneFlow's {error.name} has no counterpart in PyTorch") from None


def check_written(test: WrittenTest, body: Callable[[], Any]) -> None:
    """Raise `Differs` unless the body does the same on torch and on the target."""
    __tracebackhide__ = True
    with suites[-1].checking() as session, skipping_extensions():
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
