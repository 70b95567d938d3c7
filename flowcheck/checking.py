"""What the commands that compare with PyTorch share: their options, and how they start and end."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from autotest.errors import CheckError
from autotest.worker.dtypes import DTYPES
from flowcheck.endings import deliver
from flowcheck.exit_status import ExitStatus
from flowcheck.options import Settings, cases_option, common_options

if TYPE_CHECKING:
    from autotest.results import Conformance
    from autotest.signatures.forms import Form

Command = Callable[..., None]

known_option = click.option(
    "--known",
    "known_path",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Known-differences file (default: flowcheck-known.toml).",
)
_VERDICT_OPTIONS = (
    click.option("--impl", metavar="MOD:FUNC", help="Check this function in place of torch's."),
    click.option("--strict", is_flag=True, help="Other strides and exception classes differ too."),
    click.option(
        "--timeout",
        type=click.IntRange(min=1),
        default=30,
        metavar="SECONDS",
        help="Longest wait for one case, compilation included (default: 30).",
    ),
    common_options,
)
_SWEEP_OPTIONS = (
    cases_option,
    click.option(
        "--dtype",
        "dtypes",
        type=click.Choice(DTYPES),
        multiple=True,
        metavar="NAME...",
        help="Check only these dtypes.",
    ),
    click.option("--no-grad", is_flag=True, help="Leave gradients out."),
    click.option("--contiguous", is_flag=True, help="Check only contiguous tensors."),
    click.option(
        "--jobs",
        type=click.IntRange(min=1),
        metavar="N",
        help="Most ops to check at once (default: one for each core).",
    ),
    known_option,
)


def verdict_options(command: Command) -> Command:
    """The options of any command that runs cases."""
    for option in reversed(_VERDICT_OPTIONS):
        command = option(command)
    return command


def sweep_options(command: Command) -> Command:
    """The options of a command that draws cases. It passes those that it gets on to `sweep`."""
    command = verdict_options(command)
    for option in reversed(_SWEEP_OPTIONS):
        command = option(command)
    return command


def sweep(
    settings: Settings,
    forms: Sequence[Form],
    *,
    no_grad: bool,
    jobs: int | None,
    known_path: Path | None,
    **options: Any,
) -> Conformance:
    from autotest.settings import CheckSettings
    from autotest.sweep import Sweep
    from bench.hardware import usable_cores
    from flowcheck.progress import progress_bar

    check = CheckSettings(settings.seed, budget=settings.budget, gradients=not no_grad, **options)
    known = settings.config.known_differences(known_path)
    checks = Sweep(settings.target, check, known)
    with progress_bar() as show:
        conformance = checks.run(forms, jobs or usable_cores(), show)
    if checks.mishap:
        click.echo(f"The check was cut short: {checks.mishap}", err=True)
    return conformance


def conclude(settings: Settings, conformance: Conformance, text: str) -> None:
    """Store and print the results. Returns only if the check was completed and found nothing."""
    from bench.hardware import this_machine
    from reports.results import Results, TargetRecord

    results = Results(
        torch_version=conformance.torch_version,
        target=TargetRecord.of(settings.target, conformance.target_version),
        seed=conformance.seed,
        hardware=this_machine(),
        conformance=conformance,
    )
    deliver(results, settings.json_path, text)
    if conformance.differs:
        raise click.exceptions.Exit(ExitStatus.FAILED)
    if conformance.interrupted:
        raise CheckError("interrupted before the check was complete")
