"""`flowcheck model`: does a whole model train as it does on PyTorch?"""

import click

from autotest.errors import CheckError
from flowcheck.endings import deliver
from flowcheck.exit_status import ExitStatus
from flowcheck.options import Settings, common_options


@click.command()
@click.argument("name", metavar="NAME|MOD:FUNC")
@click.option(
    "--steps",
    type=click.IntRange(min=1),
    default=3,
    metavar="N",
    help="Training steps to compare (default: 3).",
)
@click.option(
    "--timeout",
    type=click.IntRange(min=1),
    default=300,
    metavar="SECONDS",
    help="Longest wait for an import or a step (default: 300).",
)
@common_options
def model(settings: Settings, name: str, steps: int, timeout: int) -> None:
    """Train one model on both sides, and name the first layer that departs.

    NAME is resnet50, mobilenet, gpt, lstm_tagger, gan, convnet or mlp. MOD:FUNC is a function of
    yours, in a module or a .py file, written for torch. It returns (model, inputs),
    (model, inputs, loss) or (model, inputs, loss, labels).
    """
    from bench.hardware import this_machine, usable_cores
    from bench.layers import Course, LayerCheck, ModelSource
    from bench.runners import Limits, fresh_runners, torch_beside
    from flowcheck.progress import progress_bar
    from reports.layers_text import format_layer_report
    from reports.results import Results, TargetRecord

    source = ModelSource.named(name)
    sides = settings.target, torch_beside(settings.target), torch_beside(settings.target)
    limits = Limits(usable_cores(), timeout)
    with fresh_runners(sides, limits) as runners, progress_bar() as show:
        target, baseline, exact = runners
        gpu = baseline.call("gpu_name")
        course = Course(steps, settings.seed, settings.budget)
        report = LayerCheck(source, target, baseline, exact).run(course, show)
    results = Results(
        torch_version=baseline.version,
        target=TargetRecord.of(settings.target, target.version),
        seed=settings.seed,
        hardware=this_machine(gpu),
        model=report,
    )
    deliver(results, settings.json_path, format_layer_report(report, settings.target.label))
    if report.departures or report.failure:
        raise click.exceptions.Exit(ExitStatus.FAILED)
    if not report.tensors_compared:
        raise CheckError(f"nothing was compared for {name}")
