"""Runs a test's body until enough of its cases are compared, and shrinks the first that differs."""

import inspect
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import torch

from autotest.case import Case
from autotest.choices import Choices, Coverage, FreshChoices
from autotest.comparison.verdict import Difference
from autotest.errors import CheckError
from autotest.findings import summary
from autotest.generation.cases import Drawn
from autotest.recording.draws import Draws, Rejected
from autotest.recording.generators import NoGpu
from autotest.recording.recorder import Recorder
from autotest.recording.running import run_of
from autotest.recording.stand_ins import variables_in
from autotest.recording.tolerance import Tolerance, TolerantSession
from autotest.reproduction import write_script
from autotest.session import Session
from autotest.shrinking import Shrinker

_DRAWS_FOR_A_CASE = 20
_FEWEST_DRAWS = 200
_SHRINK_SECONDS = 12.0


@dataclass(frozen=True)
class WrittenTest:
    function: Callable[..., Any]
    cases: int = 1
    tolerance: Tolerance = field(default_factory=Tolerance)
    compares_values: bool = True
    gradients: bool = False
    random_upstream: bool = True
    include_complex: bool = False

    @property
    def name(self) -> str:
        """With the run's seed, this decides every draw."""
        return self.function.__qualname__

    @property
    def file(self) -> str:
        return str(inspect.unwrap(self.function).__code__.co_filename)


class Failed(NamedTuple):
    difference: Difference
    summary: str
    script: str
    case_number: int
    line: int | None  # of the call that first differs


class Trials:
    """One call of a decorated test."""

    def __init__(self, session: Session, test: WrittenTest, body: Callable[[], Any]) -> None:
        self._session = TolerantSession(session, test.tolerance)
        self._test, self._body = test, body
        self._lines: dict[str, dict[str, int]] = {}  # by the choices that were made

    def run(self) -> Failed | None:
        """Raises `NoGpu` if the test cannot run on this device."""
        test, compared, is_gpu_only = self._test, 0, True
        obstacles: Counter[str] = Counter()
        for attempt in range(max(test.cases * _DRAWS_FOR_A_CASE, _FEWEST_DRAWS)):
            seed = f"{self._session.settings.seed} {test.name} {attempt}"
            try:
                drawn = self._record(seed, FreshChoices(seed, frozenset(), Coverage()))
                difference = self._compare(drawn.case)
            except Rejected as rejection:
                obstacles[str(rejection)] += 1
                is_gpu_only = is_gpu_only and isinstance(rejection, NoGpu)
                continue
            compared += 1
            if difference:
                return self._shrink(seed, drawn, difference, compared)
            if compared == test.cases:
                return None
        [(obstacle, _)] = obstacles.most_common(1)
        if is_gpu_only and not compared:
            raise NoGpu(obstacle)
        raise CheckError(
            f"{test.name} compared {compared or 'nothing'} in {compared + obstacles.total()} draws,"
            f" and needs {test.cases} cases. Most often, {obstacle}"
        )

    def _record(self, seed: str, choices: Choices) -> Drawn:
        test, session = self._test, self._session
        draws = Draws(choices, seed, session.subject.target.device, test.include_complex)
        recorder = Recorder(test.file, test.compares_values)
        with run_of(draws, recorder), torch.enable_grad():
            results = variables_in(self._body())
            if not (results or recorder.watches_something):
                raise Rejected("its body makes no call through flowcheck's torch that has a result")
            recorder.conclude(results)
            if test.gradients and session.settings.gradients:
                recorder.differentiate(results, draws.stream()[1] if test.random_upstream else None)
        self._lines[repr(choices.made)] = recorder.lines
        return Drawn(Case(tuple(recorder.steps), test.tolerance.rules), choices)

    def _compare(self, case: Case) -> Difference | None:
        self._session.submit([case])
        [(verdict, expected)] = self._session.verdicts([case], ())
        if verdict.status != "compared" or (expected.failure and not verdict.difference):
            causes = (f"a case is {note.cause}" for note in verdict.notes)
            raise Rejected(next(causes, "torch does not give the same answer twice"))
        return verdict.difference

    def _redraw(self, seed: str, record: Mapping[str, int]) -> Drawn | None:
        try:
            return self._record(seed, Choices(record))
        except Exception:  # simpler choices need not suit the body
            return None

    def _shrink(self, seed: str, drawn: Drawn, difference: Difference, number: int) -> Failed:
        session = self._session
        examine = partial(session.examine, known={difference.cause})
        shrinker = Shrinker(drawn.case, difference, examine, _SHRINK_SECONDS)
        drawn = shrinker.lower_choices(drawn, partial(self._redraw, seed))
        shrinker.simplify_steps()
        case, difference = shrinker.case, shrinker.difference
        trace, lines = session.trace(case), self._lines[repr(drawn.choices.made)]
        return Failed(
            difference=difference,
            summary=summary(case, difference, trace),
            script=write_script(session, case, difference, trace),
            case_number=number,
            line=lines.get(difference.subject.partition("[")[0]),
        )
