import sys

import pytest

from autotest.errors import CheckError
from autotest.target import Target
from flowcheck.config import MAX_CONFIG_BYTES, load_config

ONEFLOW = '[target]\nmodule = "oneflow"\nname = "OneFlow"\nenv = { A = "b" }\n'


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    folder = tmp_path / "project"
    (folder / ".git").mkdir(parents=True)
    monkeypatch.chdir(folder)
    return folder


def test_no_file_gives_the_default_target(project):
    (project.parent / "flowcheck.toml").write_text(ONEFLOW)  # outside the repository
    assert load_config().target.resolve() == Target()


def test_bom_and_crlf_change_nothing(project):
    (project / "flowcheck.toml").write_text(ONEFLOW, encoding="utf-8-sig", newline="\r\n")
    assert load_config().target.resolve() == Target("oneflow", "OneFlow", env={"A": "b"})


def test_pyproject_is_read_unless_flowcheck_toml_stands_beside_it(project):
    (project / "pyproject.toml").write_text("[tool.flowcheck]\nseed = 1")
    assert load_config().seed == 1
    (project / "flowcheck.toml").write_text("seed = 2")
    assert load_config().seed == 2


def test_paths_are_relative_to_the_file_and_links_are_kept(project, monkeypatch):
    (project / "flowcheck.toml").write_text('[target]\npython = "env/python"')
    (project / "env").mkdir()
    (project / "env/python").symlink_to(sys.executable)
    (project / "inner").mkdir()
    (project / "inner/pyproject.toml").write_text('[project]\nname = "inner"')
    monkeypatch.chdir(project / "inner")
    assert load_config().target.resolve().python == str(project / "env/python")


def test_options_override_the_file_and_another_library_loses_the_name(project):
    (project / "flowcheck.toml").write_text(ONEFLOW)
    table = load_config().target
    assert table.resolve(module="oneflow").label == "OneFlow"
    assert table.resolve(module="paddle", device="cuda") == Target(
        "paddle", env={"A": "b"}, device="cuda"
    )


def test_a_missing_interpreter_is_named():
    with pytest.raises(CheckError, match="nowhere/python"):
        load_config().target.resolve(python="nowhere/python")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'[target]\nmodul = "x"', "target: unknown key 'modul'; .* is 'module'"),
        (b"[TARGET]", "unknown key 'TARGET'; .* is 'target'"),
        (b"[[gate]]\nmin_speed = 1.0", "gate.0: unknown key .* is 'min_relative_speed'"),
        (b'seed = "1"', "seed: .*integer"),
        (b'target = "oneflow"', "target: a table is expected"),
        (b"[[gate]]\nmax_time_ms = nan", "max_time_ms: .*finite"),
        (b"seed = ", "not valid TOML"),
        ("seed = 1".encode("utf-16"), "not UTF-8.*save it as UTF-8"),
        (b"[tool.FlowCheck]", "tool: unknown key 'FlowCheck'; .* is 'flowcheck'"),
        (b"[tool.flowchek.target]", "tool: unknown key 'flowchek'"),
        (b"[tool.flowcheck]\n[[gate]]", "must be named 'tool.flowcheck.gate'"),
        pytest.param(b"seed = " + b"9" * 5000, "not valid TOML", id="long"),
        pytest.param(b"a = " + b"[" * 5000, "nested", id="deep"),
        pytest.param(b"#" * (MAX_CONFIG_BYTES + 1), "limit of 1 MiB", id="huge"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(project, content, message):
    (project / "flowcheck.toml").write_bytes(content)
    with pytest.raises(CheckError, match=rf"flowcheck\.toml.*{message}"):
        load_config()


def test_a_named_file_must_exist_and_configure_flowcheck(project):
    with pytest.raises(CheckError, match="cannot read"):
        load_config(project / "pyproject.toml")
    (project / "pyproject.toml").write_text("[tool.ruff]")
    with pytest.raises(CheckError, match=r"no \[tool.flowcheck\]"):
        load_config(project / "pyproject.toml")
