"""`flowcheck report`: stored results as text, Markdown, HTML, JUnit or CSV."""

from __future__ import annotations

import pkgutil
from pathlib import Path
from typing import TYPE_CHECKING

import click

from autotest.errors import CheckError
from flowcheck.commands.gate import baseline_option, files_argument
from flowcheck.options import config_option

if TYPE_CHECKING:
    from reports.report import Report

# By name, so that each format imports only its own libraries.
_WRITERS = {
    "text": "reports.report_text:format_text",
    "markdown": "reports.markdown:format_markdown",
    "html": "reports.page:format_page",
    "junit": "reports.junit:format_junit",
    "csv": "reports.spreadsheet:format_csv",
}
_SUFFIXES = {".md": "markdown", ".html": "html", ".xml": "junit", ".csv": "csv"}


def load_report(
    files: tuple[Path, ...], baselines: tuple[Path, ...], config_path: Path | None
) -> Report:
    from flowcheck.config import load_config
    from flowcheck.gating import judge_files
    from reports.report import Report

    config = load_config(config_path)
    return Report(*judge_files(files, baselines, config), config.thresholds())


@click.command()
@files_argument
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(_WRITERS)),
    help="What to write (default: what the suffix of --output says, or else text).",
)
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write to this file in place of stdout.",
)
@baseline_option
@config_option
def report(
    files: tuple[Path, ...],
    format_name: str | None,
    output: Path | None,
    baselines: tuple[Path, ...],
    config_path: Path | None,
) -> None:
    """Present results files or Speed stats text, with shards merged.

    The exit status is 0 once the report is written, whatever its verdict.
    """
    from autotest.files import write_atomically

    contents = load_report(files, baselines, config_path)
    format_name = format_name or _SUFFIXES.get(output.suffix.lower() if output else "", "text")
    content = pkgutil.resolve_name(_WRITERS[format_name])(contents).encode()
    if output is None:
        click.echo(content, nl=False)
    elif output.exists() and any(map(output.samefile, [*files, *baselines])):
        raise CheckError(f"{output} is one of the inputs, and was left as it is")
    else:
        write_atomically(output, content)
