"""`flowcheck api`: does the target have PyTorch's names and signatures?"""

import click

from autotest.errors import CheckError
from flowcheck.endings import deliver
from flowcheck.exit_status import ExitStatus
from flowcheck.options import Settings, common_options

_IMPORT_SECONDS = 180


@click.command()
@click.argument("patterns", metavar="[GLOB...]", nargs=-1)
@common_options
def api(settings: Settings, patterns: tuple[str, ...]) -> None:
    """List the names and signatures that are missing, different or extra in the target.

    A GLOB such as 'nn.functional.*' or 'conv*' matches a whole name, or its last part.
    """
    from autotest.api.compare import compare_apis
    from autotest.api.inventory import inspect_both
    from bench.hardware import this_machine
    from reports.api_text import format_api_report
    from reports.results import Results, TargetRecord

    torch, target = inspect_both(settings.target, _IMPORT_SECONDS)
    report = compare_apis(torch, target, patterns)
    results = Results(
        torch_version=torch.version,
        target=TargetRecord.of(settings.target, target.version),
        seed=None,
        hardware=this_machine(),
        api=report,
    )
    deliver(results, settings.json_path, format_api_report(report, settings.target.label))
    if report.having("missing") or report.having("differs"):
        raise click.exceptions.Exit(ExitStatus.FAILED)
    if not report.having("matches"):
        raise CheckError("no signature could be compared")
