import subprocess
import sys
from pathlib import Path

import pytest
import sample_results as sample
from click.testing import CliRunner

from flowcheck.cli import main
from reports.results import write_results

SPEED_STATS = """\
Speed stats:

GPU Name: Some GPU\x20

❌ MyLib resnet50 time: 150.0ms (= 15000.0ms / 100, input_shape=[16, 3, 224, 224])
PyTorch resnet50 time: 180.0ms (= 18000.0ms / 100, input_shape=[16, 3, 224, 224])
✔️ Relative speed: 1.20 (= 180.0ms / 150.0ms)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_results(sample.of_every_kind(), Path("all.json"))


def report(*arguments):
    return CliRunner().invoke(main, ["report", *arguments])


def store(name, *forms, shard=""):
    write_results(sample.results(conformance=sample.conformance(*forms, shard=shard)), Path(name))


def test_speed_stats_come_back_with_their_marks():
    Path("flowcheck.toml").write_text("[[gate]]\nmin_relative_speed = 1.1\nmax_time_ms = 149.0\n")
    Path("stats.txt").write_text(SPEED_STATS.replace("❌ ", "").replace("✔️ ", ""), "utf-8")
    result = report("stats.txt", "--format", "text")
    assert (result.exit_code, result.output) == (0, SPEED_STATS)


def test_shards_read_as_one_run():
    forms = [sample.form(f"torch.op{n}", sample.finding(f"torch.op{n}")) for n in range(40)]
    store("whole.json", *forms)
    store("1.json", *forms[::2], shard="1/2")
    store("2.json", *forms[1::2], shard="2/2")
    assert report("2.json", "1.json").output == report("whole.json").output
    assert "Incomplete: shard 2/2 is missing" in report("1.json").output


@pytest.mark.parametrize(
    ("name", "start"),
    [("A.HTML", "<!DOCTYPE"), ("a.xml", "<?xml"), ("a.csv", "section,"), ("a.md", "### ")],
)
def test_the_suffix_chooses_the_format(name, start):
    result = report("all.json", "--output", name)
    assert (result.exit_code, result.output) == (0, "")
    assert Path(name).read_text("utf-8").lstrip().startswith(start)


@pytest.mark.parametrize("format_name", ["text", "markdown", "html", "junit", "csv"])
def test_empty_results_do_not_read_as_a_pass(format_name):
    store("empty.json")
    result = report("empty.json", "--format", format_name)
    assert result.exit_code == 0
    assert "nothing was compared" in result.output


def test_an_input_is_not_overwritten():
    before = Path("all.json").read_bytes()
    result = report("all.json", "--output", "./all.json")
    assert (result.exit_code, Path("all.json").read_bytes()) == (2, before)


def test_no_heavy_library_is_imported():
    program = """
import sys
from flowcheck.cli import main
for name in ("text", "markdown", "html", "junit", "csv"):
    main(["report", "all.json", "--format", name, "--output", "out"], standalone_mode=False)
import reports.comment_posting
print(sorted({"torch", "numba", "pandas"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
