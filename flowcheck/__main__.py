"""Starts the command line, as `flowcheck` or `python -m flowcheck`."""

from flowcheck.namesakes import prefer_own_packages


def main() -> None:
    prefer_own_packages()
    from flowcheck import cli, endings

    endings.guard_streams()
    cli.main(prog_name="flowcheck")


if __name__ == "__main__":
    main()
