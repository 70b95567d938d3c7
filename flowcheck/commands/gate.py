"""`flowcheck gate`: do these results meet the thresholds?"""

from pathlib import Path

import click

from flowcheck.exit_status import ExitStatus
from flowcheck.options import config_option

_FILE = click.Path(dir_okay=False, path_type=Path)

files_argument = click.argument("files", metavar="FILE...", nargs=-1, required=True, type=_FILE)
baseline_option = click.option(
    "--baseline",
    "baselines",
    type=_FILE,
    multiple=True,
    help="Earlier results to compare with, such as the main branch's. May be repeated.",
)


@click.command()
@files_argument
@baseline_option
@config_option
def gate(files: tuple[Path, ...], baselines: tuple[Path, ...], config_path: Path | None) -> None:
    """Apply the configured thresholds to results, or to Speed stats text.

    Exit status: 0 passes, 1 fails, 2 the check could not be made, 3 inconclusive.
    """
    from flowcheck.config import load_config
    from flowcheck.gating import judge_files
    from reports.gate_text import format_verdict

    verdict = judge_files(files, baselines, load_config(config_path)).verdict
    click.echo(format_verdict(verdict))
    raise click.exceptions.Exit(ExitStatus[verdict.status.name])
