"""Chooses the kind of script for a finding, and asks the workers for what goes into it."""

from collections.abc import Mapping
from typing import Any

from autotest.case import Case
from autotest.comparison.verdict import Difference
from autotest.script import render_script
from autotest.session import Session


def write_script(
    session: Session, case: Case, difference: Difference, trace: Mapping[str, Any]
) -> str:
    return render_script(case, difference, trace, session.subject.target)
