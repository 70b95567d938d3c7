"""`flowcheck init`: a configuration and workflows for the user's library."""

from pathlib import Path

import click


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
def init(module: str | None, source: str | None, branch: str) -> None:
    """Write a configuration and GitHub workflows here. Files that exist are kept."""
    from flowcheck import scaffold

    root = Path.cwd()
    source = source or scaffold.own_source(root)
    files = scaffold.workflow_files(source, branch)
    if kept := scaffold.existing_configuration(root):
        click.echo(f"kept  {kept.name}")
    else:
        module = module or scaffold.library_in(root)
        files = {scaffold.CONFIGURATION: scaffold.configuration(module), **files}
        if module is None:
            click.echo("Set target.module in flowcheck.toml: no library was found here.", err=True)
    for path, text in files.items():
        click.echo(f"{'wrote' if scaffold.create(root / path, text) else 'kept '} {path}")
    if source is None:
        click.echo(
            "This flowcheck came from no address that CI can reach. Set the repository variable "
            f"{scaffold.SOURCE_VARIABLE} to what pip should install, such as a git+https address "
            "or the path of a committed wheel.",
            err=True,
        )
