"""Checks many ops: in parallel, within a budget, and keeping what it has if it is interrupted."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from dataclasses import replace
from functools import partial

import psutil

from autotest.check import OpCheck, case_count
from autotest.impl import fit_forms
from autotest.known import Known
from autotest.lanes import Lanes, open_lanes
from autotest.results import Conformance
from autotest.selection import by_op
from autotest.session import Session
from autotest.settings import CheckSettings
from autotest.signatures.forms import Form
from autotest.target import Target

Progress = Callable[[str, float], None]  # what is being done, and the share that is done

_GROWTH = 4  # of the cases for each form, from one round to the next
_LANE_BYTES = 1.5 * 2**30
_COST_ON_A_DEVICE = 50  # in cases on the CPU; most of it is compiling kernels
_CASES_WORTH_A_LANE = 8000  # a lane's imports cost about half as much as these
_LOST_LANE = "one of flowcheck's processes was killed, perhaps for lack of memory (see --jobs)"


def _lane_count(cores: int, forms: Sequence[Form], settings: CheckSettings, device: str) -> int:
    cases = sum(case_count(form, settings) for form in forms)
    if device != "cpu":
        cases *= _COST_ON_A_DEVICE
    by_memory = int(psutil.virtual_memory().available / _LANE_BYTES)
    return max(1, min(cores, len(by_op(forms)), by_memory, cases // _CASES_WORTH_A_LANE))


def open_results(forms: Sequence[Form], session: Session) -> tuple[list[Form], Conformance]:
    """Waits for the imports. Returns the forms that suit the target, and results without any."""
    settings = session.settings
    target_version, torch_version = session.subject.version(), session.oracle.version()
    fitted, left_out = fit_forms(session, forms)
    return fitted, Conformance(
        target=session.subject.target.label,
        target_version=target_version,
        torch_version=torch_version,
        seed=settings.seed,
        strict=settings.strict,
        narrowing=settings.narrowing + left_out,
        forms=(),
    )


def _rounds(most: int, settings: CheckSettings) -> Iterator[int]:
    """On a budget, every op gets its most telling cases before any gets more."""
    count = 1
    while settings.budget and count < most:
        yield count
        count *= _GROWTH
    yield most


class Sweep:
    def __init__(self, target: Target, settings: CheckSettings, known: Sequence[Known]) -> None:
        self._target, self._settings, self._known = target, settings, known
        self._checks: list[OpCheck] = []
        self.mishap = ""  # what cut the run short, other than the user

    def run(self, forms: Sequence[Form], cores: int, progress: Progress) -> Conformance:
        count = _lane_count(cores, forms, self._settings, self._target.device)
        progress(f"importing torch and {self._target.label}", 0)
        with open_lanes(count, self._target, self._settings) as lanes:
            # One for each lane, so that they all start now.
            (_, (forms, results)), *_ = lanes([partial(open_results, forms)] * count)
            self._checks = [OpCheck(group, self._known) for group in by_op(forms)]
            most = max(case_count(form, self._settings) for form in forms)
            try:
                self._advance(lanes, count, most, progress)
            except KeyboardInterrupt:
                results = replace(results, interrupted=True)
            except (OSError, BrokenExecutor) as error:
                self.mishap = str(error) if isinstance(error, OSError) else _LOST_LANE
                results = replace(results, interrupted=True)
        checked = tuple(form for check in self._checks for form in check.results())
        return replace(results, forms=checked)

    def _advance(self, lanes: Lanes, lane_count: int, most: int, progress: Progress) -> None:
        start, budget = time.monotonic(), self._settings.budget or math.inf
        deadline, total = start + budget, len(self._checks)
        for cases in _rounds(most, self._settings):
            # Shrinking may take half of what is left, even if every op differs.
            shrinking = (deadline - time.monotonic()) * lane_count / total / 2
            limits = {"most_cases": cases, "deadline": deadline, "shrink_seconds": shrinking}
            tasks = [partial(check.advance, **limits) for check in self._checks]  # type: ignore[arg-type]
            for done, (place, check) in enumerate(lanes(tasks), 1):
                self._checks[place] = check
                share = max(done / total * cases / most, (time.monotonic() - start) / budget)
                progress(check.name, min(share, 1))
            if time.monotonic() > deadline:
                return
