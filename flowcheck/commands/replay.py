"""`flowcheck replay`: do these saved cases still fail?"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from autotest.errors import CheckError
from flowcheck.checking import conclude, verdict_options
from flowcheck.options import Settings

if TYPE_CHECKING:
    from autotest.known import Known
    from autotest.replay import Saved
    from autotest.results import Finding


@click.command()
@click.argument("path", metavar="FILE", type=click.Path(dir_okay=False, path_type=Path))
@verdict_options
def replay(settings: Settings, path: Path, strict: bool, timeout: int) -> None:
    """Run the cases of a results file, or of a known-differences file (.toml), again.

    The target comes from the options and the configuration, never from the file.
    """
    from autotest.replay import replay_all
    from autotest.session import open_session
    from autotest.settings import CheckSettings
    from flowcheck.progress import progress_bar
    from reports.conformance_text import format_replay

    saved, was_strict = _read(path, settings)
    if not saved:
        raise CheckError(f"{path} holds no case to replay")
    check = CheckSettings(settings.seed, budget=settings.budget, timeout=timeout)
    check = replace(check, strict=strict or was_strict)
    with open_session(settings.target, check) as session, progress_bar() as show:
        conformance = replay_all(session, saved, show)
    conclude(settings, conformance, format_replay(conformance))
    if any(form.unchecked for form in conformance.forms):
        raise CheckError("some cases could not be checked")


def _read(path: Path, settings: Settings) -> tuple[list[Saved], bool]:
    """The cases, and whether they come from a strict check."""
    from reports.results import read_conformance

    if path.suffix.lower() == ".toml":
        return _runnable(settings.config.known_differences(path), path), False
    conformance = read_conformance(path)
    return _runnable([cause.finding for cause in conformance.causes], path), conformance.strict


def _runnable(entries: Sequence[Known | Finding], path: Path) -> list[Saved]:
    from autotest.replay import Saved
    from autotest.signatures.catalog import checked_names
    from autotest.stored import load_case
    from autotest.wording import printable

    if absent := sorted({each.form for each in entries} - checked_names()):
        click.echo(printable(f"Left out, as this torch lacks them: {', '.join(absent)}"), err=True)
    return [
        Saved(each.id, each.form, load_case(each.case, f"{path}: {each.id}"))
        for each in entries
        if each.form in checked_names()
    ]
