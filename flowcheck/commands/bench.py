"""`flowcheck bench`: is the target faster than PyTorch?"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from flowcheck.endings import deliver
from flowcheck.exit_status import ExitStatus
from flowcheck.options import ListCommand, Settings, common_options

if TYPE_CHECKING:
    from bench.results import Speed


def _sizes_option(flag: str, most: int, help: str) -> Callable[[Any], Any]:
    sizes = click.IntRange(1, most)
    return click.option(flag, type=sizes, multiple=True, metavar="N...", help=help)


def _rows_option(name: str, help: str) -> Callable[[Any], Any]:
    return click.option(f"--{name}/--no-{name}", default=None, help=help)


@click.command(cls=ListCommand)
@click.argument("words", metavar="[resnet50 | dataloader | op NAME... | MOD:FUNC]", nargs=-1)
@_sizes_option("--batch", 1024, "Batch sizes for each rank (default: 16 8 4 2 1).")
@_sizes_option("--world-size", 16, "Ranks, with DDP above 1 (default: 1 2; for resnet50, 1).")
@_rows_option("forward", "Add rows for the forward pass alone.")
@_rows_option("channels-last", "Add rows against PyTorch in channels_last.")
@_rows_option("static", "Add rows for CUDA graphs (default: for reference_impl on CUDA).")
@_sizes_option("--workers", 64, "The dataloader's worker processes (default: 1 4 8).")
@click.option(
    "--images",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of images for the dataloader (default: generated ones).",
)
@_rows_option("transposed", "With `op`, add rows for a transposed operand (default: on).")
@click.option("--impl", metavar="MOD:FUNC", help="With `op`, time this in place of torch's.")
@click.option(
    "--times",
    type=click.IntRange(min=1),
    metavar="N",
    help="Time exactly N iterations on each side, whatever the budget.",
)
@click.option("--quick", is_flag=True, help="One row of each kind, on a short budget.")
@click.option(
    "--timeout",
    type=click.IntRange(min=1),
    default=300,
    metavar="SECONDS",
    help="Longest wait for an import or a step (default: 300).",
)
@common_options
def bench(
    settings: Settings,
    words: tuple[str, ...],
    times: int | None,
    quick: bool,
    timeout: int,
    **selection: Any,
) -> None:
    """Time the target beside PyTorch, once both sides agree.

    With no workload, print the whole Speed stats table: resnet50, the dataloader and DDP.
    MOD:FUNC is a model of your own, as for `flowcheck model`.
    """
    from autotest.wording import printable
    from bench.hardware import this_machine
    from bench.runners import Limits
    from bench.schedule import Plan
    from bench.session import Session
    from flowcheck.bench_request import Request, Selection
    from flowcheck.progress import progress_bar
    from reports.report_text import speed_blocks
    from reports.results import Results, TargetRecord
    from reports.speed_notes import format_notes

    request = Request(words, Selection(**selection), quick, settings.target, settings.budget)
    limits = Limits(_threads(), timeout, use_adapters=request.is_for_ops)
    thresholds = settings.config.thresholds()
    with progress_bar() as show:
        work = request.work(limits, settings.seed, show)
        session = Session(settings.target, limits, settings.seed, show)
        speed = session.run(work.jobs, Plan(settings.budget or work.budget, times), thresholds)
    speed = replace(speed, untimed=work.untimed + speed.untimed)
    results = Results(
        torch_version=session.torch_version,
        target=TargetRecord.of(settings.target, session.target_version),
        seed=settings.seed,
        hardware=this_machine(session.gpu),
        speed=speed,
    )
    text = printable("\n\n".join(speed_blocks(results, thresholds)))
    deliver(results, settings.json_path, text)
    if speed.rows and not request.is_for_ops:
        # On stderr, so that the Speed stats text keeps its form.
        click.echo(f"\n{format_notes(speed, results.target.name)}", err=True)
    raise click.exceptions.Exit(_status(speed))


def _threads() -> int:
    from bench.hardware import usable_cores
    from bench.noise import cores_taken

    cores, taken = usable_cores(), cores_taken()
    threads = max(cores - taken, 1)
    if taken:
        click.echo(
            f"Other programs are using {min(taken, cores)} of {cores} cores. "
            f"Threads for each side: {threads}.",
            err=True,
        )
    return threads


def _status(speed: Speed) -> ExitStatus:
    if speed.failure or any(agreement.departures for agreement in speed.agreements):
        return ExitStatus.FAILED
    return ExitStatus.PASSED if speed.rows and not speed.interrupted else ExitStatus.NOT_CHECKED
