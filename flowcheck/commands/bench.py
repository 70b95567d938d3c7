"""`flowcheck bench`: is the target faster than PyTorch?"""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from flowcheck.exit_status import ExitStatus
from flowcheck.options import ListCommand, Settings, common_options

if TYPE_CHECKING:
    from autotest.target import Target
    from bench.jobs import Job
    from bench.results import Speed
    from reports.results import Results

_BATCHES = (16, 8, 4, 2, 1)
_QUICK_BATCHES = (1,)
_MAX_BATCH = 1024


@click.command(cls=ListCommand)
@click.argument("workload", metavar="[resnet50|MOD:FUNC]", default="resnet50")
@click.option(
    "--batch",
    "batches",
    type=click.IntRange(1, _MAX_BATCH),
    multiple=True,
    metavar="N...",
    help="Batch sizes, one row each (default: 16 8 4 2 1).",
)
@click.option(
    "--times",
    type=click.IntRange(min=1),
    metavar="N",
    help="Time exactly N steps on each side, whatever the budget.",
)
@click.option("--quick", is_flag=True, help="Batch 1 only, with a budget of 30 s, not 180 s.")
@click.option(
    "--static/--no-static",
    default=None,
    help="Add rows for steps captured as CUDA graphs (default: for reference_impl on CUDA).",
)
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
    workload: str,
    batches: tuple[int, ...],
    times: int | None,
    quick: bool,
    static: bool | None,
    timeout: int,
) -> None:
    """Time training steps on the target and on PyTorch.

    Both sides must agree before they are timed. The result is printed as Speed stats text.
    MOD:FUNC is a model of your own, as for `flowcheck model`.
    """
    from bench.hardware import this_machine, usable_cores
    from bench.runners import Limits
    from bench.schedule import FULL_BUDGET, QUICK_BUDGET, Plan
    from bench.session import Session
    from bench.user_job import user_job
    from flowcheck.progress import progress_bar
    from reports.results import Results, TargetRecord, write_results

    limits = Limits(usable_cores(), timeout)
    if ":" not in workload:
        batches = batches or (_QUICK_BATCHES if quick else _BATCHES)
        jobs = _built_in_jobs(workload, batches, static, settings.target)
    elif batches or static:
        raise click.UsageError("--batch and --static are for built-in models only")
    else:
        jobs = [user_job(workload, settings.target, limits, settings.seed)]
    plan = Plan(settings.budget or (QUICK_BUDGET if quick else FULL_BUDGET), times)
    with progress_bar() as show:
        session = Session(settings.target, limits, settings.seed, show)
        speed = session.run(jobs, plan)
    results = Results(
        torch_version=session.torch_version,
        target=TargetRecord.of(settings.target, session.target_version),
        seed=settings.seed,
        hardware=this_machine(session.gpu),
        speed=speed,
    )
    _print(results, speed)
    if settings.json_path:
        write_results(results, settings.json_path)
    if not speed.rows:
        raise click.exceptions.Exit(ExitStatus.FAILED)


def _built_in_jobs(
    name: str, batches: tuple[int, ...], static: bool | None, target: Target
) -> list[Job]:
    from bench.table import Table
    from bench.training_jobs import MODELS

    if name not in MODELS:
        raise click.UsageError(f"{name!r} is neither MOD:FUNC nor one of: {', '.join(MODELS)}")
    on_gpu = target.device.startswith("cuda")
    if static and not on_gpu:
        raise click.UsageError("--static captures CUDA graphs, so it needs --device cuda")
    if static or (static is None and on_gpu and target.module == "reference_impl"):
        return Table(batches, static=batches).jobs(MODELS[name])
    return Table(batches).jobs(MODELS[name])


def _print(results: Results, speed: Speed) -> None:
    from reports.speed_notes import format_disagreement, format_notes
    from reports.speed_stats import format_speed_stats

    name = results.target.name
    if speed.failure:
        click.echo(f"The benchmark failed: {speed.failure}")
    elif not speed.rows:
        click.echo(format_disagreement(speed.agreements[-1], name))
    else:
        click.echo(format_speed_stats(results))
        # On stderr, so that stdout holds nothing but the Speed stats text.
        click.echo(f"\n{format_notes(speed, name)}", err=True)
