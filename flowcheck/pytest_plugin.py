"""The pytest plugin: options, the sweep as test items, and a guard against uncollected tests.

Every pytest run in the environment loads this, so it imports only what pytest already has.
"""

from __future__ import annotations

import argparse
import ast
import inspect
import unittest
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import Any

import pytest

from flowcheck.namesakes import own_package
from flowcheck.suite import MARK, Differs, NotChecked, Suite, decorated, suites


def _at_least(lowest: int) -> Callable[[str], int]:
    def integer(text: str) -> int:
        if int(text) < lowest:
            raise argparse.ArgumentTypeError(f"{text} is less than {lowest}")
        return int(text)

    return integer


def _globs(text: str) -> tuple[str, ...]:
    if globs := tuple(text.replace(",", " ").split()):
        return globs
    raise argparse.ArgumentTypeError("name an op or a glob; '*' means all of them")


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("flowcheck", "comparing a library with PyTorch").addoption
    add("--flowcheck", metavar="GLOBS", type=_globs, help="Test each form of, say, 'mish,nn.*'.")
    add("--flowcheck-target", metavar="MODULE", help="Library to check (default: reference_impl).")
    add("--flowcheck-python", metavar="EXE", help="Interpreter that can import the target.")
    add("--flowcheck-device", metavar="DEV", help="Device to run on (default: cpu).")
    add("--flowcheck-seed", metavar="N", type=_at_least(0), help="Seed of all inputs (default: 0).")
    add("--flowcheck-cases", metavar="N", type=_at_least(1), help="Cases for each form.")
    add("--flowcheck-config", metavar="FILE", type=Path, help="Configuration file.")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "flowcheck: a form of the sweep that --flowcheck adds")
    options = config.option
    suite = Suite(
        config_path=options.flowcheck_config,
        module=options.flowcheck_target,
        python=options.flowcheck_python,
        device=options.flowcheck_device,
        seed=options.flowcheck_seed,
        cases=options.flowcheck_cases,
        globs=options.flowcheck or (),
    )
    suites.append(suite)
    config.add_cleanup(lambda: suites.pop().close())


@pytest.hookimpl(tryfirst=True)  # so that -k, -m and the like see the new items
def pytest_collection_modifyitems(session: pytest.Session, items: list[pytest.Item]) -> None:
    if suites[-1].globs:
        with own_package("autotest"):
            from flowcheck.pytest_sweep import Sweep

            items += session.genitems(
                Sweep.from_parent(session, name="flowcheck", nodeid="flowcheck")
            )


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    report = yield
    if type(collector) is pytest.Module and report.passed and collector.obj.__name__ in decorated:
        for body in _never_run(collector, report.result):
            report.result.append(Uncollected.from_parent(collector, name=body.__qualname__))
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    call: pytest.CallInfo[None],
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if report.failed and call.excinfo and isinstance(call.excinfo.value, Differs | NotChecked):
        report.longrepr = str(call.excinfo.value)  # at the margin, so a script can be pasted
    return report


class Uncollected(pytest.Item):
    """Takes the place of a decorated test that would never run, and is an error."""

    def setup(self) -> None:
        pytest.fail(
            f"{self.name} has @autotest, but pytest does not collect it and nothing calls it."
            " Check its name and its class's, and that no later definition has the same name.",
            pytrace=False,
        )

    def runtest(self) -> None:
        """Never reached."""

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def _collected(nodes: list[pytest.Item | pytest.Collector]) -> Iterator[Any]:
    for node in nodes:
        if isinstance(node, pytest.Function):
            yield node.function
        elif isinstance(node, pytest.Class):
            yield from _collected_methods(node, node.obj)


def _collected_methods(node: pytest.Class, owner: Any) -> Iterator[Any]:
    """By pytest's rules. Collecting the class a second time would register its fixtures twice."""
    is_unittest = issubclass(owner, unittest.TestCase)
    if not is_unittest and owner.__init__ is not object.__init__:
        return
    for name, member in inspect.getmembers(owner):
        if inspect.isclass(member):
            if not is_unittest and node.istestclass(member, name):
                yield from _collected_methods(node, member)
        elif name.startswith("test") if is_unittest else node.istestfunction(member, name):
            yield member


def _never_run(module: pytest.Module, nodes: list[Any]) -> list[Callable[..., Any]]:
    """A decorated function that the file refers to is a helper, which some test may call."""
    collected = {getattr(function, MARK, None) for function in _collected(nodes)}
    mentioned = {
        node.id if isinstance(node, ast.Name) else node.attr
        for node in ast.walk(ast.parse(inspect.getsource(module.obj)))
        if isinstance(node, ast.Name | ast.Attribute)
    }
    bodies = decorated.pop(module.obj.__name__)
    return [body for body in bodies if body not in collected and body.__name__ not in mentioned]
