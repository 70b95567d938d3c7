"""What an installed flowcheck has is only what pyproject.toml asks for."""

import re
import sys
import tomllib
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PACKAGES = SETTINGS["tool"]["importlinter"]["root_packages"]
FILES = [path for package in PACKAGES for path in (ROOT / package).rglob("*") if path.is_file()]
IMPORT = re.compile(r"^ *(?:import (\w+)[\w.]*(?: as \w+)?$|from (\w+)[\w.]* import )", re.M)
# Those of the `cuda` extra, a model's sibling file, and the host of the plugin.
NOT_REQUIRED = {"cuda", "cupy", "cupyx", "resnet50", "pytest"}


def test_the_dependencies_are_just_what_the_source_imports():
    sources = [path.read_text(encoding="utf-8") for path in FILES if path.suffix == ".py"]
    modules = {"".join(names) for source in sources for names in IMPORT.findall(source)}
    modules -= {*sys.stdlib_module_names, *PACKAGES, *NOT_REQUIRED}
    owners = metadata.packages_distributions()
    imported = {canonicalize_name(owners[module][0]) for module in modules}
    declared = {
        canonicalize_name(Requirement(each).name) for each in SETTINGS["project"]["dependencies"]
    }

    assert declared == imported | {"mpich"}  # mpi4py loads it


def test_every_data_file_goes_into_the_wheel():
    patterns = SETTINGS["tool"]["setuptools"]["package-data"]["*"]
    shipped = {path for each in PACKAGES for glob in patterns for path in (ROOT / each).glob(glob)}
    data = {path for path in FILES if path.suffix != ".py" and "__pycache__" not in path.parts}

    assert data
    assert data <= shipped
