"""`flowcheck init`: a configuration and workflows for the user's library."""

from pathlib import Path

import click

_NO_SOURCE = """
This flowcheck came from no address that CI can reach. Set the repository variable
{} to what pip should install, such as a git+https address or a committed wheel."""
_NEXT = """
So that only new differences fail, record today's before you commit:
  flowcheck run --json run.json; flowcheck accept run.json"""


def _require_module(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    if name is not None and not all(part.isidentifier() for part in name.split(".")):
        raise click.BadParameter(f"{name!r} is not a module's name, such as mylib.")
    return name


def _require_plain(_: click.Context, __: click.Parameter, text: str | None) -> str | None:
    # GitHub evaluates an expression even inside a quoted string.
    if text is not None and (not text.strip() or not text.isprintable() or "${{" in text):
        raise click.BadParameter("it must be one line of plain text, with no ${{ expression }}.")
    return text


@click.command()
@click.option(
    "--target",
    "module",
    callback=_require_module,
    metavar="MODULE",
    help="Your library (default: the one that pyproject.toml names, or the only package here).",
)
@click.option(
    "--source",
    callback=_require_plain,
    metavar="REQUIREMENT",
    help="Where CI's pip gets flowcheck (default: where this flowcheck came from).",
)
@click.option(
    "--branch",
    callback=_require_plain,
    default="main",
    metavar="NAME",
    help="The repository's default branch (default: main).",
)
@click.option(
    "--config",
    callback=_require_plain,
    metavar="FILE",
    help="The configuration, from the repository's root (default: flowcheck.toml).",
)
def init(module: str | None, source: str | None, branch: str, config: str | None) -> None:
    """Write a configuration and GitHub workflows here. Files that exist are kept."""
    from flowcheck import scaffold

    root = Path.cwd()
    module = module or scaffold.library_in(root)
    source = source or scaffold.own_source(root)
    config = config or scaffold.configuration_in(root)
    if not (root / config).resolve().is_relative_to(root.resolve()) or Path(config).is_absolute():
        raise click.UsageError("--config must be a relative path inside the repository")
    if module is None and not (root / config).exists():
        click.echo(f"No library was found here, so set target.module in {config}.", err=True)
    files = {config: scaffold.configuration(module)}
    for path, text in (files | scaffold.workflow_files(source, branch, config)).items():
        click.echo(f"{'wrote' if scaffold.create(root / path, text) else 'kept '} {path}")
    if source is None:
        click.echo(_NO_SOURCE.format(scaffold.SOURCE_VARIABLE), err=True)
    click.echo(_NEXT, err=True)
