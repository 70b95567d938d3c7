"""`flowcheck op`: do these operators behave like PyTorch's?"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from autotest.errors import CheckError
from autotest.worker.dtypes import DTYPES
from flowcheck.exit_status import ExitStatus
from flowcheck.options import ListCommand, Settings, cases_option, common_options

if TYPE_CHECKING:
    from autotest.results import Conformance
    from autotest.target import Target


@click.command(cls=ListCommand)
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@cases_option
@click.option("--strict", is_flag=True, help="Other strides and exception classes differ too.")
@click.option(
    "--dtype",
    "dtypes",
    type=click.Choice(DTYPES),
    multiple=True,
    metavar="NAME...",
    help="Check only these dtypes.",
)
@click.option("--no-grad", is_flag=True, help="Leave gradients out.")
@click.option("--contiguous", is_flag=True, help="Check only contiguous tensors.")
@click.option(
    "--timeout",
    type=click.IntRange(min=1),
    default=30,
    metavar="SECONDS",
    help="Longest wait for one case, compilation included (default: 30).",
)
@common_options
def op(
    settings: Settings,
    names: tuple[str, ...],
    cases: int | None,
    strict: bool,
    dtypes: tuple[str, ...],
    no_grad: bool,
    contiguous: bool,
    timeout: int,
) -> None:
    """Compare operators with PyTorch's, on calls generated from its signatures.

    A bare NAME such as `mish` means every form of the operator. A dotted one, such as `nn.Mish`,
    `torch.add` or `Tensor.add_`, means just that form.
    """
    from autotest.check import check_forms
    from autotest.session import open_session
    from autotest.settings import CheckSettings
    from autotest.signatures.catalog import find_forms
    from flowcheck.progress import progress_bar
    from reports.conformance_text import format_conformance

    check = CheckSettings(
        seed=settings.seed,
        cases=cases,
        budget=settings.budget,
        timeout=timeout,
        strict=strict,
        dtypes=dtypes,
        gradients=not no_grad,
        contiguous=contiguous,
    )
    with open_session(settings.target, check) as session, progress_bar() as show:
        conformance = check_forms(session, find_forms(names), show)
    click.echo(format_conformance(conformance))
    if settings.json_path:
        _store(conformance, settings.target, settings.json_path)
    if conformance.differs:
        raise click.exceptions.Exit(ExitStatus.FAILED)
    if conformance.unchecked_forms:
        raise CheckError(f"nothing was compared for {', '.join(conformance.unchecked_forms)}")


def _store(conformance: Conformance, target: Target, path: Path) -> None:
    from bench.hardware import this_machine
    from reports.results import Results, TargetRecord, write_results

    results = Results(
        torch_version=conformance.torch_version,
        target=TargetRecord.of(target, conformance.target_version),
        seed=conformance.seed,
        hardware=this_machine(),
        conformance=conformance,
    )
    write_results(results, path)
