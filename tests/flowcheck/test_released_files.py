"""Files that a release wrote keep opening. Never regenerate them: add a folder for a release."""

import json
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from autotest.known import read_known, write_known
from flowcheck.cli import main
from flowcheck.config import load_config
from reports.results import read_results, write_results

STORED = Path(__file__).parent / "stored" / "0.1.0"
RESULTS = [STORED / f"{command}.json" for command in ("op", "api", "model", "bench")]


def holds(new, old):
    """Whether everything old is still there. A later release may add keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("path", RESULTS, ids=lambda path: path.stem)
def test_results_open_whole(path, tmp_path):
    write_results(read_results(path), tmp_path / "again.json")
    assert holds(json.loads((tmp_path / "again.json").read_text()), json.loads(path.read_text()))


def test_known_differences_open_whole(tmp_path):
    paths = tmp_path / "again.toml", STORED / "known.toml"
    write_known(read_known(paths[1]), paths[0])
    assert holds(*(tomllib.loads(path.read_text()) for path in paths))


def test_a_configuration_with_every_key_opens_whole():
    written = tomllib.loads((STORED / "config.toml").read_text())
    written["known"] = str(STORED / written["known"])
    assert holds(load_config(STORED / "config.toml").model_dump(), written)


@pytest.mark.parametrize("name", ["r.txt", "r.md", "r.html", "r.xml", "r.csv"])
def test_they_make_a_report(name, tmp_path):
    arguments = [*RESULTS, "--config", STORED / "config.toml", "--output", tmp_path / name]
    assert CliRunner().invoke(main, ["report", *map(str, arguments)]).exit_code == 0
    text = (tmp_path / name).read_text()
    assert "torch.floor" in text and "mlp" in text
