"""Starts the command line, as `flowcheck` or `python -m flowcheck`."""

from flowcheck.namesakes import own_package


def main() -> None:
    with own_package("autotest"), own_package("bench"), own_package("reports"):
        from flowcheck import cli

        cli.main(prog_name="flowcheck")


if __name__ == "__main__":
    main()
