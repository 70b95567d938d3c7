import errno
import json
import math
import os
from pathlib import Path

import pytest

from autotest.errors import CheckError
from autotest.files import require_writable
from reports import results as results_file
from reports.results import read_results, write_results

# Made-up figures in format 1. Never regenerate this file: it stands for what users have stored.
STORED = Path(__file__).parent / "stored" / "speed-format-1.json"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "results.json"


def test_format_1_still_opens():
    speed = read_results(STORED).speed
    ddp, loader, op = speed.rows
    assert (ddp.relative_speed, ddp.target.first_step_seconds) == (2.0, (9.5, 0.7))
    assert (loader.totals_only, loader.workload.num_workers) == (True, 4)
    assert (op.baseline.variant, op.traffic.bytes_moved) == ("composed", 12288)
    assert speed.agreements[0].departures[0].distance == math.inf


def test_results_survive_a_round_trip_as_standard_json(path):
    write_results(read_results(STORED), path)
    assert read_results(path) == read_results(STORED)
    json.loads(path.read_text(), parse_constant=pytest.fail)
    assert list(path.parent.iterdir()) == [path]


def test_bom_crlf_and_keys_of_later_releases_change_nothing(path):
    text = STORED.read_text().replace('"seed"', '"added_later": 1, "seed"')
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert read_results(path) == read_results(STORED)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:500], "cut short"),
        (lambda text: "", "cut short"),
        (lambda text: "[" * 10_000, "not JSON"),
        (lambda text: "[1]", "not a flowcheck results file"),
        (lambda text: text.replace('"format_version": 1', '"format_version": 99'), "upgrade"),
        (lambda text: text.replace('"seconds": 0.5', '"seconds": -1'), "rounds.1.target: a span"),
        (lambda text: text.replace('"hardware"', '"other"'), "hardware: Field required"),
    ],
)
def test_a_damaged_file_is_named_with_the_cause(path, damage, message):
    path.write_text(damage(STORED.read_text()))
    with pytest.raises(CheckError, match=rf"results\.json.*{message}"):
        read_results(path)


def test_an_oversized_file_is_refused(monkeypatch):
    monkeypatch.setattr(results_file, "MAX_RESULTS_BYTES", 100)
    with pytest.raises(CheckError, match="larger than the limit"):
        read_results(STORED)


def test_a_full_disk_leaves_the_old_results(path, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path.write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(CheckError, match="No space left"):
        write_results(read_results(STORED), path)
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


def test_a_private_file_stays_private(path):
    path.touch(0o600)
    write_results(read_results(STORED), path)
    assert path.stat().st_mode & 0o777 == 0o600


def test_writing_goes_through_a_link(path, tmp_path):
    (tmp_path / "link.json").symlink_to(path)
    write_results(read_results(STORED), tmp_path / "link.json")
    assert read_results(path) == read_results(STORED)


def test_a_pipe_is_not_replaced(path):
    os.mkfifo(path)
    with pytest.raises(CheckError, match="not a regular file"):
        require_writable(path)
