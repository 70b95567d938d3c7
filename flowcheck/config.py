"""Finds, reads and validates `flowcheck.toml`, or `[tool.flowcheck]` in `pyproject.toml`."""

import difflib
import os
import shutil
from pathlib import Path
from typing import Annotated, Any

import tomllib
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from autotest.errors import CheckError
from autotest.target import Target
from reports.files import describe_invalid, read_text

MAX_CONFIG_BYTES = 2**20

_Word = Annotated[str, Field(min_length=1)]


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            raise ValueError("a table is expected here")
        for key in table:
            if key not in cls.model_fields:
                [nearest] = difflib.get_close_matches(key.lower(), cls.model_fields, 1, cutoff=0)
                raise ValueError(f"unknown key {key!r}; the nearest valid key is {nearest!r}")
        return table


class TargetTable(_Table):
    """`[target]`: the library under test."""

    module: _Word = Target.module
    name: str = Target.name
    python: _Word = Target.python
    env: dict[str, str] = {}
    device: _Word = Target.device

    @field_validator("python")
    @classmethod
    def _anchor_at_the_file(cls, python: str, info: ValidationInfo) -> str:
        if info.context is None or not os.path.dirname(python):
            return python
        return os.path.join(info.context["folder"], os.path.expanduser(python))

    def resolve(
        self, module: str | None = None, python: str | None = None, device: str | None = None
    ) -> Target:
        """The target, with any of the command line's options in place of the file's values."""
        # Another library's results must not appear under the configured one's name.
        is_another_library = "module" in self.model_fields_set and module not in (None, self.module)
        return Target(
            module=module or self.module,
            name="" if is_another_library else self.name,
            python=_find_interpreter(python or self.python),
            env=self.env,
            device=device or self.device,
        )


class GateTable(_Table):
    """`[[gate]]`: thresholds for the rows that match. A key that is left out matches every row."""

    bench: _Word | None = None
    batch: PositiveInt | None = None
    world_size: PositiveInt | None = None
    min_relative_speed: PositiveFloat | None = None
    max_time_ms: PositiveFloat | None = None


class Config(_Table):
    """The whole configuration. Every key has a default, so no file is needed."""

    seed: NonNegativeInt = 0
    target: TargetTable = TargetTable()
    gate: list[GateTable] = []


def load_config(path: Path | None = None) -> Config:
    """Read the given file, or else the nearest one in the working folder or above it."""
    if path is None:
        return _nearest_config()
    table = _read_table(path)
    if table is None:
        raise CheckError(f"{path} has no [tool.flowcheck] table")
    return _validate(table, path)


def _nearest_config() -> Config:
    here = Path.cwd()
    for folder in (here, *here.parents):
        for path in (folder / "flowcheck.toml", folder / "pyproject.toml"):
            if path.is_file() and (table := _read_table(path)) is not None:
                return _validate(table, path)
        # A file above the repository belongs to another project.
        if (folder / ".git").exists():
            break
    return Config()


def _read_table(path: Path) -> Any:
    try:
        document = tomllib.loads(read_text(path, MAX_CONFIG_BYTES))
    except tomllib.TOMLDecodeError as error:
        raise CheckError(f"{path} is not valid TOML: {error}") from error
    except RecursionError as error:
        raise CheckError(f"{path} is nested too deeply") from error
    tools = document.get("tool")
    if isinstance(tools, dict) and "flowcheck" in tools:
        return tools["flowcheck"]
    return None if path.name == "pyproject.toml" else document


def _validate(table: Any, path: Path) -> Config:
    try:
        return Config.model_validate(table, context={"folder": path.absolute().parent})
    except ValidationError as error:
        raise CheckError(f"{path}: {describe_invalid(error)}") from error


def _find_interpreter(python: str) -> str:
    found = shutil.which(python)
    if found is None:
        raise CheckError(f"the target's Python, {python}, does not exist or cannot be run")
    # Links are kept: a virtual environment's interpreter is one, and works only by its own path.
    return os.path.abspath(found)
