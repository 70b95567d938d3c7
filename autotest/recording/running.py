"""The run of a test's body that is in progress, which generators and stand-ins belong to."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from autotest.choices import Coverage, FreshChoices
from autotest.errors import CheckError
from autotest.recording.draws import Draws

if TYPE_CHECKING:
    from autotest.recording.recorder import Recorder

_runs: list[tuple[Draws, Recorder]] = []
_BETWEEN_RUNS = Draws(FreshChoices("", frozenset(), Coverage()), "")


class NotRecording(CheckError):
    """A tensor or module was asked for outside a decorated test."""


@contextmanager
def run_of(draws: Draws, recorder: Recorder) -> Iterator[None]:
    _runs.append((draws, recorder))
    try:
        with draws.seeding_libraries():
            yield
    finally:
        _runs.pop()


def is_recording() -> bool:
    return bool(_runs)


def current_draws() -> Draws:
    """Generators also work outside a test, for instance to choose its parameters."""
    return _runs[-1][0] if _runs else _BETWEEN_RUNS


def current_recorder() -> Recorder:
    if not _runs:
        raise NotRecording("tensors and modules are compared only in a test that has @autotest")
    return _runs[-1][1]
