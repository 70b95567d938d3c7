import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from autotest.errors import CheckError
from flowcheck.cli import main
from flowcheck.options import ListCommand, common_options
from flowcheck.progress import progress_bar


@pytest.fixture
def run(monkeypatch, tmp_path):
    """Run a command line against `probe`, a command that reports what it was given."""
    monkeypatch.chdir(tmp_path)

    def invoke(line, error=None):
        @click.command(cls=ListCommand)
        @click.argument("names", nargs=-1)
        @click.option("--size", type=click.IntRange(min=1), multiple=True)
        @common_options
        def probe(settings, names, size):
            if error:
                raise error
            click.echo(f"{names} {size} {settings.target.module} {settings.seed}")

        monkeypatch.setitem(main.commands, "probe", probe)
        return CliRunner().invoke(main, ["probe", *line.split()])

    return invoke


def test_the_command_line_loads_nothing_heavy():
    code = "import sys, flowcheck.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"torch", "numpy", "scipy", "pydantic", "rich"} & set(loaded)


@pytest.mark.parametrize(
    "line",
    [
        "a --size 3 2",
        "--size 3 2 a",
        "--size=3 2 a",
        "--size 3 a --size 2",
        "--size 3 2 --seed 0 a",
    ],
)
def test_several_values_follow_one_flag(run, line):
    assert run(line).stdout.startswith("('a',) (3, 2) ")


@pytest.mark.parametrize("line", ["--size 3 0", "--size", "--budget nan", "--seed -1"])
def test_a_bad_value_is_blamed_on_its_option(run, line):
    result = run(line)
    assert result.exit_code == 2
    assert f"'{line.split()[0]}'" in result.stderr


def test_options_override_the_configuration(run, tmp_path):
    (tmp_path / "flowcheck.toml").write_text('seed = 7\n[target]\nmodule = "mine"')
    assert run("").stdout.endswith("mine 7\n")
    assert run("--seed 0 --target other").stdout.endswith("other 0\n")


def test_an_unwritable_json_path_is_refused_before_the_work(run):
    result = run("--json absent/results.json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "cannot write absent/results.json" in result.stderr


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (CheckError("no such op"), "Error: no such op"),
        (KeyboardInterrupt(), "interrupted"),
        (ZeroDivisionError("oops"), "internal error in flowcheck: ZeroDivisionError: oops"),
    ],
)
def test_an_unplanned_ending_exits_2_with_a_message(run, error, message):
    result = run("", error)
    assert result.exit_code == 2
    assert message in result.stderr
    assert "Traceback" not in result.output


def test_a_verdict_keeps_its_status(run):
    assert run("", click.exceptions.Exit(1)).exit_code == 1


def test_progress_in_a_log_is_a_few_plain_lines_on_stderr(capsys, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "0")
    with progress_bar() as show:
        for done in range(100):
            show("[bold]work", done / 100)
    printed = capsys.readouterr()
    assert printed.out == ""
    assert printed.err.splitlines()[:2] == ["[  0%] [bold]work", "[ 10%] [bold]work"]
    assert len(printed.err.splitlines()) == 10


def test_progress_in_a_log_follows_a_second_stage(capsys, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "0")
    with progress_bar() as show:
        for share in (0, 0, 0.9, 0.8, 0, 0.5):
            show("work", share)
    assert capsys.readouterr().err.replace(" ", "").split() == [
        f"[{percent}%]work" for percent in (0, 90, 0, 50)
    ]
