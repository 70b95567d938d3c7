"""The files that `flowcheck init` writes, and what can be known of the project that gets them."""

import json
import os
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import jinja2

from autotest.errors import CheckError
from autotest.files import read_toml, write_atomically
from flowcheck.config import MAX_CONFIG_BYTES

_CONFIGURATION = "flowcheck.toml"
SOURCE_VARIABLE = "FLOWCHECK_SOURCE"
_UNKNOWN_MODULE = "your_library"
_NOT_LIBRARIES = {"tests", "test", "docs", "examples", "tools", "scripts", "benchmarks"}

# Jinja's own delimiters are those of GitHub's expressions.
_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("flowcheck"),
    variable_start_string="<=",
    variable_end_string="=>",
    keep_trailing_newline=True,
    undefined=jinja2.StrictUndefined,
)
# A JSON string is a string in YAML and in TOML too.
_templates.filters["quoted"] = lambda text: json.dumps(text, ensure_ascii=False)


def configuration(module: str | None) -> str:
    return _templates.get_template(_CONFIGURATION).render(module=module or _UNKNOWN_MODULE)


def workflow_files(source: str | None, branch: str, config: str) -> dict[str, str]:
    """The text of each file under `.github`, by its path."""
    source = source or f"${{{{ vars.{SOURCE_VARIABLE} }}}}"
    values = {"source": source, "branch": branch, "config": config}
    names = [name for name in _templates.list_templates() if name.startswith("github/")]
    return {f".{name}": _templates.get_template(name).render(values) for name in names}


def create(path: Path, text: str) -> bool:
    """Write a new file. False means that the name was taken, and nothing was written."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CheckError(f"cannot make the folder {path.parent}: {error.strerror}") from error
    if os.path.lexists(path):
        return False
    write_atomically(path, text.encode())
    return True


def configuration_in(root: Path) -> str:
    """The file that is there, or is to be. A new one would hide a table in pyproject.toml."""
    if not (root / _CONFIGURATION).exists() and "flowcheck" in _project_table(root, "tool"):
        return "pyproject.toml"
    return _CONFIGURATION


def library_in(root: Path) -> str | None:
    """The package that is named after the project, or else the only one, or else that name."""
    markers = [*root.glob("*/__init__.py"), *root.glob("src/*/__init__.py")]
    packages = {each.parent.name for each in markers if each.parent.name.isidentifier()}
    packages -= _NOT_LIBRARIES
    name = str(_project_table(root, "project").get("name", "")).replace("-", "_")
    if name not in packages and len(packages) == 1:
        return packages.pop()
    return name if name.isidentifier() else None


def own_source(root: Path) -> str | None:
    """A requirement that installs this flowcheck in CI, from pip's record of where it came from."""
    origin = json.loads(metadata.distribution("flowcheck").read_text("direct_url.json") or "{}")
    url = urlsplit(origin.get("url", ""))
    if url.scheme == "file":
        path, root = Path(url2pathname(url.path)).resolve(), root.resolve()
        return _for_pip(path.relative_to(root)) if path.is_relative_to(root) else None
    if not url.scheme:
        return None
    address = url.geturl()
    if vcs := origin.get("vcs_info"):
        address = f"{vcs['vcs']}+{address}@{vcs['commit_id']}"
    if folder := origin.get("subdirectory"):
        address += f"#subdirectory={folder}"
    return f"flowcheck @ {address}"


def _for_pip(path: Path) -> str:
    """Without its dot, a folder's name would be looked up in the package index."""
    return f"./{path.as_posix()}" if path.parts else "."


def _project_table(root: Path, name: str) -> dict[str, object]:
    path = root / "pyproject.toml"
    table = read_toml(path, MAX_CONFIG_BYTES).get(name) if path.is_file() else None
    return table if isinstance(table, dict) else {}
