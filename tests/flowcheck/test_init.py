import json
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml
from click.testing import CliRunner

from flowcheck import scaffold
from flowcheck.cli import main
from flowcheck.config import load_config

WORKFLOW = Path(".github/workflows/flowcheck.yml")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".git").mkdir()


def init(*arguments):
    return CliRunner().invoke(main, ["init", *arguments])


def action_inputs():
    return yaml.safe_load(WORKFLOW.read_text())["jobs"]["check"]["steps"][-1]["with"]


@pytest.mark.parametrize(
    ("name", "packages", "module"),
    [
        ("my-lib", [], "my_lib"),
        ("my-lib", ["src/other", "tests"], "other"),
        ("my-lib", ["my_lib", "other"], "my_lib"),
    ],
)
def test_the_library_is_found(name, packages, module):
    Path("pyproject.toml").write_text(f'[project]\nname = "{name}"\n')
    for package in map(Path, packages):
        package.mkdir(parents=True)
        (package / "__init__.py").touch()
    assert init().exit_code == 0
    assert load_config().target.module == module


def test_an_unknown_library_is_asked_for():
    assert "set target.module in flowcheck.toml" in init().output


def test_nothing_is_overwritten():
    init("--target", "first")
    WORKFLOW.write_text("mine")
    result = init("--target", "second")
    assert (result.exit_code, WORKFLOW.read_text()) == (0, "mine")
    assert load_config().target.module == "first" and "wrote" not in result.output


def test_a_table_in_pyproject_is_not_hidden():
    Path("pyproject.toml").write_text('[tool.flowcheck.target]\nmodule = "mine"\n')
    init()
    assert (load_config().target.module, action_inputs()["config"]) == ("mine", "pyproject.toml")


@pytest.mark.parametrize(
    ("origin", "source"),
    [
        (
            {"url": "https://git.invalid/a", "vcs_info": {"vcs": "git", "commit_id": "abc"}},
            "flowcheck @ git+https://git.invalid/a@abc",
        ),
        ({"url": "https://files.invalid/a.whl"}, "flowcheck @ https://files.invalid/a.whl"),
        ({"url": "HERE/third%20party/flowcheck"}, "./third party/flowcheck"),
        ({"url": "HERE/../elsewhere"}, "${{ vars.FLOWCHECK_SOURCE }}"),
        ({}, "${{ vars.FLOWCHECK_SOURCE }}"),
    ],
)
def test_ci_installs_flowcheck_from_where_it_came(monkeypatch, origin, source):
    record = json.dumps(origin).replace("HERE", Path.cwd().as_uri())
    installed = SimpleNamespace(read_text=lambda name: record)
    monkeypatch.setattr(scaffold, "metadata", SimpleNamespace(distribution=lambda name: installed))
    output = init().output
    assert action_inputs()["source"] == source
    assert ("FLOWCHECK_SOURCE" in output) == ("vars." in source)


def test_an_option_stays_one_string():
    source = "a: \"b\" # 'c' \\ $(d)"
    init("--source", source)
    assert action_inputs()["source"] == source


@pytest.mark.parametrize(
    "arguments",
    [
        ("--source", "${{ secrets.A }}"),
        ("--branch", "a\nb"),
        ("--target", "a b"),
        ("--config", "../a"),
    ],
)
def test_a_bad_option_writes_nothing(arguments):
    assert init(*arguments).exit_code == 2
    assert [path.name for path in Path().iterdir()] == [".git"]
