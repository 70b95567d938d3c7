"""Starts the command line, as `flowcheck` or `python -m flowcheck`."""

import gc

from flowcheck.namesakes import prefer_own_packages


def main() -> None:
    gc.set_threshold(100_000)  # searching large results for cycles took half of a report's time
    prefer_own_packages()
    from flowcheck import cli, endings

    endings.guard_streams()
    cli.main(prog_name="flowcheck")


if __name__ == "__main__":
    main()
