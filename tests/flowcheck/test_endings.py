"""Closed pipes, full disks, kills and second runs: each ends in order, and nothing is lost."""

import os
import resource
import signal
import sys
import tempfile
import threading
import time
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE

import psutil
import pytest
from click.testing import CliRunner

from autotest.check import OpCheck
from autotest.errors import CheckError
from autotest.files import taking_turns
from autotest.known import read_known
from flowcheck.cli import main
from flowcheck.endings import deliver
from reports.results import read_results

STORED = Path(__file__).parent / "stored" / "0.1.0"
# Never ends, and lets no other thread run, as when a kernel hangs. It has a child too.
STUCK = """
import ctypes, subprocess
subprocess.Popen(["sleep", "100"])
open("started", "w")
ctypes.PyDLL(None).sleep(100)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def start(*arguments, **streams):
    streams = {"stdout": PIPE, "stderr": PIPE} | streams
    return psutil.Popen([sys.executable, "-m", "flowcheck", *arguments], text=True, **streams)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@contextmanager
def no_room():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize(
    ("command", "ending", "status"),
    [("op", signal.SIGINT, 2), ("op", signal.SIGKILL, -9), ("api", signal.SIGTERM, 2)],
)
def test_no_process_outlives_the_command(folder, command, ending, status):
    (folder / "stuck.py").write_text(STUCK)
    (folder / "out.json").write_text("old")
    process = start(command, "mish", "--target", "stuck", "--json", "out.json")
    wait_until((folder / "started").exists)
    family = process.children(recursive=True)

    process.send_signal(ending)
    _, errors = process.communicate(timeout=30)

    assert (process.returncode, (folder / "out.json").read_text()) == (status, "old")
    assert "Traceback" not in errors and len(family) >= 2
    wait_until(lambda: not any(map(is_alive, family)))


def test_a_closed_pipe_changes_neither_the_verdict_nor_the_results(folder):
    reader, writer = os.pipe()
    os.close(reader)
    line = "op torch.neg --target torch --cases 2 --no-grad --json out.json"
    process = start(*line.split(), stdout=writer, stderr=writer)
    os.close(writer)

    assert process.wait(60) == 0
    assert read_results(folder / "out.json").conformance.forms[0].cases == 2


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_stdout_is_an_error():
    with open("/dev/full", "w") as full:
        process = start("--help", stdout=full)
    _, errors = process.communicate()

    assert errors == "Error: cannot write to stdout: No space left on device\n"
    assert process.returncode == 2


@pytest.mark.parametrize("line", ["op mish --json out.json", "init --target mylib"])
def test_a_full_disk_stops_a_command_at_once_and_leaves_no_empty_file(folder, line):
    with no_room():
        result = CliRunner().invoke(main, line.split())

    assert (result.exit_code, result.stdout) == (2, "")
    assert "cannot write" in result.stderr
    assert not [path for path in folder.rglob("*") if path.is_file()]


def test_results_that_cannot_be_written_in_the_end_are_printed_and_kept(
    folder, monkeypatch, capsys
):
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    results = read_results(STORED / "op.json")

    with pytest.raises(CheckError, match="cannot write gone/") as caught:
        deliver(results, Path("gone/out.json"), "the text")

    [spare] = folder.glob("*/out.json")
    assert str(spare) in str(caught.value) and read_results(spare) == results
    assert capsys.readouterr().out == "the text\n"


def test_a_run_that_loses_a_process_keeps_what_it_had(folder, monkeypatch):
    advance = OpCheck.advance

    def fail_at_the_second(check, *arguments, **limits):
        if check.name == "torch.neg":
            raise BrokenExecutor
        return advance(check, *arguments, **limits)

    monkeypatch.setattr(OpCheck, "advance", fail_at_the_second)
    line = "op torch.abs torch.neg --target torch --cases 2 --no-grad --json out.json"
    result = CliRunner().invoke(main, line.split())

    assert result.exit_code == 2 and "was killed" in result.stderr
    assert [form.cases for form in read_results(folder / "out.json").conformance.forms] == [2, 0]


def test_an_accept_waits_for_another_and_keeps_its_entries(folder):
    known = folder / "flowcheck-known.toml"
    second = threading.Thread(
        target=main.commands["accept"].callback, args=([STORED / "op.json"], "second", known, None)
    )
    with taking_turns(known):
        second.start()
        second.join(0.5)
        known.write_text((STORED / "known.toml").read_text().replace('id = "', 'id = "first-'))
    second.join()

    reasons = [each.reason for each in read_known(known)]
    assert reasons.count("second") == reasons.count("Rounds towards zero.") > 0
