"""`flowcheck accept`: record differences as known, so that only new ones fail."""

from pathlib import Path

import click

from flowcheck.checking import known_option
from flowcheck.options import config_option

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=_FILE)
@click.option("--reason", metavar="TEXT", help="Why the new entries are accepted.")
@known_option
@config_option
def accept(
    paths: tuple[Path, ...], reason: str | None, known_path: Path | None, config_path: Path | None
) -> None:
    """Record the differences in these results files as known.

    Entries that are there already keep their reasons. Those that the results show to be fixed are
    removed.
    """
    from autotest.files import taking_turns
    from autotest.known import accepted, read_known, write_known
    from flowcheck.config import load_config
    from reports.results import read_conformance

    path = known_path or Path(load_config(config_path).known)
    runs = [read_conformance(each) for each in paths]
    with taking_turns(path):
        old = read_known(path) if path.exists() else []
        new = accepted(old, runs, reason or "Not reviewed yet.")
        write_known(new, path)
    kept = len({each.id for each in old} & {each.id for each in new})
    click.echo(f"{path}: {len(new) - kept:,} added, {kept:,} kept, {len(old) - kept:,} removed.")
