"""The options that commands share, and options that take several values after one flag."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from autotest.target import Target
    from flowcheck.config import Config


@dataclass(frozen=True)
class Settings:
    """The common options, laid over the configuration file."""

    target: Target
    seed: int
    budget: float | None
    json_path: Path | None
    config: Config


class ListCommand(click.Command):
    """A command whose `multiple=True` options also accept `--batch 16 8 4`.

    A list ends at the first word that its type refuses, so arguments may follow it.
    """

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        lists = {flag: param for param in self.params if param.multiple for flag in param.opts}
        spelled_out: list[str] = []
        flag = ""
        for word in args:
            if word.startswith("-"):
                flag = word.partition("=")[0]
            elif flag in lists and spelled_out[-1] != flag:
                if _continues_list(lists[flag], word):
                    spelled_out.append(flag)
                else:
                    flag = ""
            spelled_out.append(word)
        return super().parse_args(ctx, spelled_out)


def _continues_list(option: click.Parameter, word: str) -> bool:
    try:
        option.type.convert(word, option, None)
    except click.BadParameter:
        # No argument starts with a digit, so this is a bad value, which the option should report.
        return word[:1].isdigit()
    return True


def _require_finite(_: click.Context, __: click.Parameter, value: float | None) -> float | None:
    if value is not None and not math.isfinite(value):
        raise click.BadParameter(f"{value} is not a number of seconds.")
    return value


cases_option = click.option(
    "--cases", type=click.IntRange(min=1), metavar="N", help="Cases to try for each form."
)
config_option = click.option(
    "--config",
    "config_path",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Configuration file (default: the nearest flowcheck.toml or pyproject.toml).",
)

_COMMON_OPTIONS = (
    click.option(
        "--target", "module", metavar="MODULE", help="Library to check (default: reference_impl)."
    ),
    click.option("--python", metavar="EXE", help="Interpreter that can import the target."),
    click.option("--device", metavar="DEV", help="Device to run on (default: cpu)."),
    click.option("--oracle-device", metavar="DEV", help="Device for torch (default: cpu)."),
    click.option("--adapter", metavar="FILE|MODULE", help="Drives a library with other names."),
    click.option(
        "--seed", type=click.IntRange(min=0), metavar="N", help="Seed of all inputs (default: 0)."
    ),
    click.option(
        "--budget",
        type=click.FloatRange(min=0, min_open=True),
        callback=_require_finite,
        metavar="SECONDS",
        help="Time to aim for.",
    ),
    click.option(
        "--json",
        "json_path",
        type=click.Path(dir_okay=False, path_type=Path),
        help="Also write the results to this file.",
    ),
    config_option,
)


def common_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the common options to a command, which receives them as one `settings` argument."""

    @functools.wraps(command)
    def with_settings(
        *,
        module: str | None,
        python: str | None,
        device: str | None,
        oracle_device: str | None,
        adapter: str | None,
        seed: int | None,
        budget: float | None,
        json_path: Path | None,
        config_path: Path | None,
        impl: str | None = None,
        **own_options: Any,
    ) -> None:
        from autotest.files import require_writable
        from flowcheck.config import load_config

        config = load_config(config_path)
        if json_path is not None:
            require_writable(json_path)
        settings = Settings(
            target=config.target.resolve(module, python, device, oracle_device, adapter, impl),
            seed=config.seed if seed is None else seed,
            budget=budget,
            json_path=json_path,
            config=config,
        )
        command(settings=settings, **own_options)

    for option in reversed(_COMMON_OPTIONS):
        with_settings = option(with_settings)
    return with_settings
