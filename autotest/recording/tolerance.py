"""A test's own tolerance, which is applied before the built-in rules are."""

import contextlib
from collections.abc import Container
from dataclasses import dataclass

import numpy as np

from autotest.case import Case, Rules
from autotest.comparison.verdict import Verdict
from autotest.precision import PRECISIONS
from autotest.session import Session
from autotest.worker.arrays import carrier
from autotest.worker.observation import Observation, Snapshot
from autotest.worker.program import Call


@dataclass(frozen=True)
class Tolerance:
    rtol: float = 1e-4
    atol: float = 1e-5
    check_dtype: bool = False

    @property
    def rules(self) -> Rules:
        """Who asks for less than the built-in tolerance must not be given that much anyway."""
        is_tight = self.rtol < PRECISIONS["float32"].tolerance
        return Rules("exact" if is_tight else "conditioned", signed_zeros=False)

    def forgive(self, case: Case, expected: Observation, actual: Observation) -> Observation:
        """The target's observation, with torch's answer wherever the two are close enough."""
        reads_dtype = any(isinstance(step, Call) and step.callee == "dtype" for step in case.steps)
        values, memory = dict(actual.values), dict(actual.memory)
        for name in values.keys() & expected.values.keys():
            wanted, found = expected.values[name], values[name]
            if isinstance(wanted, Snapshot) and isinstance(found, Snapshot):
                values[name] = self._tensor(wanted, found, self.check_dtype or reads_dtype)
            elif isinstance(wanted, str) and isinstance(found, str):
                values[name] = self._number(wanted, found)
        for name in memory.keys() & expected.memory.keys():
            memory[name] = self._tensor(expected.memory[name], memory[name], True)
        return actual._replace(values=values, memory=memory)

    def _number(self, expected: str, actual: str) -> str:
        with contextlib.suppress(ValueError):  # most descriptions are not numbers
            numbers = complex(actual), complex(expected)
            if not expected.lstrip("-").isdigit() and np.isclose(*numbers, self.rtol, self.atol):
                return expected
        return actual

    def _tensor(self, expected: Snapshot, actual: Snapshot, check_dtype: bool) -> Snapshot:
        if expected.shape != actual.shape or (check_dtype and expected.dtype != actual.dtype):
            return actual
        if not expected.data or expected == actual:
            return expected
        wanted, found = expected.array(), actual.array()
        with np.errstate(all="ignore"):
            close = wanted == found
            if expected.dtype in PRECISIONS:
                close = np.isclose(found, wanted, self.rtol, self.atol, equal_nan=True)
        if close.all():
            return expected
        return actual._replace(
            data=np.where(close, wanted, found).astype(carrier(actual.dtype)).tobytes()
        )


class TolerantSession(Session):
    """Another session's workers, judged with a test's tolerance."""

    def __init__(self, session: Session, tolerance: Tolerance) -> None:
        vars(self).update(vars(session))
        self._tolerance = tolerance

    def _judge(
        self, case: Case, expected: Observation, actual: Observation, seen: Container[str] = ()
    ) -> Verdict:
        return super()._judge(case, expected, self._tolerance.forgive(case, expected, actual), seen)
