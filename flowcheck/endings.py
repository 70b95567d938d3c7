"""How a command ends: with its results delivered, whatever befalls stdout, the disk or itself."""

from __future__ import annotations

import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import click

from autotest.errors import CheckError
from flowcheck.exit_status import ExitStatus

if TYPE_CHECKING:
    from reports.results import Results

_STDOUT = 1
_ENDINGS = (signal.SIGINT, signal.SIGTERM)


class NotChecked(click.ClickException):
    exit_code = ExitStatus.NOT_CHECKED


class _Outlet(io.FileIO):
    """stdout or stderr, which drops the rest of its output after a failure.

    A reader that has seen enough, such as `head`, changes no verdict, and neither does a lost log.
    Only results that were wanted and did not arrive are an error.
    """

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), self.fileno())
            if self.fileno() == _STDOUT and not isinstance(error, BrokenPipeError):
                raise NotChecked(f"cannot write to stdout: {error.strerror}") from error
            return len(data)


def _guarded(stream: TextIO) -> TextIO:
    outlet = io.BufferedWriter(_Outlet(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(outlet, stream.encoding, "backslashreplace", line_buffering=True)


def guard_streams() -> None:
    """For the rest of the process. A stream that was closed from the start is None."""
    sys.stdout, sys.stderr = (each and _guarded(each) for each in (sys.stdout, sys.stderr))


@contextmanager
def _on_endings(handler: Any) -> Iterator[None]:
    previous = {ending: signal.signal(ending, handler) for ending in _ENDINGS}
    try:
        yield
    finally:
        for ending, old in previous.items():
            signal.signal(ending, old)


def _interrupt(*_: object) -> None:
    for ending in _ENDINGS:
        signal.signal(ending, signal.SIG_IGN)
    raise KeyboardInterrupt


@contextmanager
def interrupted_once() -> Iterator[None]:
    """Let SIGTERM act as Ctrl-C does. CI may send several, and the rest must not spoil the end."""
    with _on_endings(_interrupt):
        yield


def deliver(results: Results, path: Path | None, text: str) -> None:
    """Store the results if a path is given, and print the text. Neither depends on the other."""
    try:
        if path:
            with _on_endings(signal.SIG_IGN):
                _store(results, path)
    finally:
        click.echo(text)


def _store(results: Results, path: Path) -> None:
    """The path was tried at the start, but a disk may fill up during a long run."""
    import tempfile

    from reports.results import write_results

    try:
        write_results(results, path)
    except CheckError as error:
        try:
            spare = Path(tempfile.mkdtemp(prefix="flowcheck-"), path.name)
            write_results(results, spare)
        except (CheckError, OSError):
            raise error from None
        raise CheckError(f"{error}. The results are in {spare} instead.") from error
