"""The `flowcheck` command: its subcommands, and how their errors reach the user."""

import os
from typing import Any

import click

from autotest.errors import CheckError
from flowcheck.commands.accept import accept
from flowcheck.commands.api import api
from flowcheck.commands.bench import bench
from flowcheck.commands.comment import comment
from flowcheck.commands.gate import gate
from flowcheck.commands.init import init
from flowcheck.commands.model import model
from flowcheck.commands.op import op
from flowcheck.commands.replay import replay
from flowcheck.commands.report import report
from flowcheck.commands.run import run
from flowcheck.endings import NotChecked, interrupted_once

DEBUG_VARIABLE = "FLOWCHECK_DEBUG"


class _Commands(click.Group):
    """Gives every unplanned ending status 2, since Python's own 1 would read as "differs"."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with interrupted_once():
                return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit):
            raise
        except (Exception, KeyboardInterrupt) as error:
            if os.environ.get(DEBUG_VARIABLE):
                raise
            raise NotChecked(_explain(error)) from error


def _explain(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return "interrupted before the check was complete"
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, CheckError | OSError):
        return str(error)
    return (
        f"internal error in flowcheck: {type(error).__name__}: {error}\n"
        f"Set {DEBUG_VARIABLE}=1 to see where it happened."
    )


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="flowcheck")
def main() -> None:
    """Does your library behave like PyTorch, and is it faster?

    Exit status: 0 conforms or passes, 1 differs or fails, 2 the check could not be made,
    3 the gate is inconclusive.
    """


main.add_command(op)
main.add_command(run)
main.add_command(accept)
main.add_command(replay)
main.add_command(api)
main.add_command(model)
main.add_command(bench)
main.add_command(gate)
main.add_command(report)
main.add_command(comment)
main.add_command(init)
