"""The sweep as pytest items, one for each form."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from autotest.check import check_form
from autotest.errors import CheckError
from autotest.known import Known
from autotest.results import Conformance
from autotest.selection import select_forms
from autotest.signatures.forms import Form
from autotest.sweep import open_results
from autotest.wording import describe_cause
from flowcheck.suite import Differs, NotChecked, suites


class Sweep(pytest.Collector):
    def collect(self) -> Iterator[pytest.Item]:
        suite = suites[-1]
        try:
            forms, known = select_forms(suite.globs), suite.config.known_differences()
        except CheckError as error:
            raise self.CollectError(str(error)) from None
        for form in forms:
            yield FormItem.from_parent(self, name=form.name, form=form, known=known)


class FormItem(pytest.Item):
    def __init__(self, *, form: Form, known: Sequence[Known], **node: Any) -> None:
        super().__init__(**node)
        self._form, self._known = form, known
        self.add_marker("flowcheck")

    def runtest(self) -> None:
        with suites[-1].checking() as session:
            [form], results = open_results([self._form], session)
            result = check_form(session, form, known=self._known)
        for identifier in result.fixed:
            warnings.warn(f"the known difference {identifier} no longer shows", stacklevel=1)
        _raise_for_causes(replace(results, forms=(result,)))
        if not result.compared:
            reason = f"nothing was compared for {self.name}: {result.gap}"
            if suites[-1].is_broad:
                pytest.skip(reason)
            raise NotChecked(reason)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def _raise_for_causes(results: Conformance) -> None:
    new = [cause for cause in results.causes if not cause.finding.is_known]
    if new:
        raise Differs("\n\n".join(describe_cause(cause, results.target) for cause in new))
    if results.causes:
        pytest.xfail(f"known: {', '.join(cause.finding.id for cause in results.causes)}")
