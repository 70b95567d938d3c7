"""A crash is blamed on a case only if that case crashes by itself."""

import sys

import pytest

from autotest.case import Case
from autotest.session import open_session
from autotest.settings import CheckSettings
from autotest.target import Target
from autotest.worker.program import Call

SPOILING = """
import os

class Tensor: ...

is_spoiled = False

def is_grad_enabled():
    global is_spoiled
    is_spoiled = True
    return True

def is_anomaly_enabled():
    return os.abort() if is_spoiled else False
"""
SPOILER, VICTIM = (
    Case((Call("y", "function", name, watch="result"),))
    for name in ("is_grad_enabled", "is_anomaly_enabled")
)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_the_victim_of_an_earlier_case_is_not_blamed(tmp_path):
    (tmp_path / "spoiling.py").write_text(SPOILING)
    target = Target("spoiling", env={"PYTHONPATH": str(tmp_path)})
    with open_session(target, CheckSettings()) as session:
        session.submit([SPOILER, VICTIM])
        _, (in_batch, _) = session.verdicts([SPOILER, VICTIM], known={"crashed"})
        session.verdict(SPOILER)
        alone = session.verdict(VICTIM, known={"crashed"})

    assert in_batch.difference is None and "crashed once" in in_batch.notes[0].cause
    assert alone.status == "compared" and alone.difference is None
