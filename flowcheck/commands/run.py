"""`flowcheck run`: does the whole library behave like PyTorch?"""

import re
from dataclasses import replace
from typing import Any

import click

from autotest.errors import CheckError
from flowcheck.checking import conclude, sweep, sweep_options
from flowcheck.options import ListCommand, Settings


def _parse_shard(_: click.Context, __: click.Parameter, text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,9})/(\d{1,9})", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise click.BadParameter(f"{text!r} is not I/N with I from 1 to N, such as 1/4.")
    return int(found[1]), int(found[2])


@click.command(cls=ListCommand)
@click.argument("globs", metavar="[GLOB...]", nargs=-1)
@click.option(
    "--shard", default="1/1", callback=_parse_shard, metavar="I/N", help="Check part I of N."
)
@sweep_options
def run(settings: Settings, globs: tuple[str, ...], shard: tuple[int, int], **options: Any) -> None:
    """Compare every callable with PyTorch's, and print a scorecard.

    A GLOB such as 'linalg.*' or 'conv*' chooses some of them. Each gets the first of the cases
    that `flowcheck op` would give it.
    """
    from autotest.selection import never_checked, select_forms, shard_of
    from reports.conformance_text import format_sweep

    index, count = shard
    forms = shard_of(select_forms(globs), index, count)
    if not forms:
        raise CheckError(f"shard {index}/{count} is empty, since there are fewer ops than shards")
    conformance = replace(
        sweep(settings, forms, brief=True, **options),
        shard=f"{index}/{count}" if count > 1 else "",
        left_out=never_checked(globs) if index == 1 else {},
    )
    conclude(settings, conformance, format_sweep(conformance))
    if len(conformance.unchecked_forms) == len(conformance.forms):
        raise CheckError("nothing was compared")
