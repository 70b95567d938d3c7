"""Finds, reads and validates `flowcheck.toml`, or `[tool.flowcheck]` in `pyproject.toml`."""

import difflib
import os
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import (
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    ValidationInfo,
    field_validator,
)

from autotest.errors import CheckError
from autotest.files import Table, describe_invalid, read_toml
from autotest.target import Target

if TYPE_CHECKING:
    from autotest.known import Known
    from bench.gate import Threshold

MAX_CONFIG_BYTES = 2**20
KNOWN_FILE = "flowcheck-known.toml"

_MISTYPED = 0.88  # how alike two names are if they differ by a letter
_Word = Annotated[str, Field(min_length=1)]


def _anchored(path: str, info: ValidationInfo) -> str:
    """A relative path starts at the configuration file's folder."""
    if info.context is None:
        return path
    return os.path.join(info.context["folder"], os.path.expanduser(path))


class _Table(Table):
    model_config = ConfigDict(frozen=True, strict=True, allow_inf_nan=False)


class TargetTable(_Table):
    """`[target]`: the library under test."""

    module: _Word = Target.module
    name: str = Target.name
    python: _Word = Target.python
    env: dict[str, str] = Field(default_factory=dict)
    device: _Word = Target.device
    oracle_device: _Word = Target.oracle_device
    adapter: str = Target.adapter
    compile_backend: _Word = Target.compile_backend

    @field_validator("python")
    @classmethod
    def _anchor_at_the_file(cls, python: str, info: ValidationInfo) -> str:
        return _anchored(python, info) if os.path.dirname(python) else python

    @field_validator("adapter")
    @classmethod
    def _anchor_a_source_file(cls, adapter: str, info: ValidationInfo) -> str:
        return _anchored(adapter, info) if adapter.endswith(".py") else adapter

    def resolve(
        self,
        module: str | None = None,
        python: str | None = None,
        device: str | None = None,
        oracle_device: str | None = None,
        adapter: str | None = None,
        impl: str | None = None,
    ) -> Target:
        """The target, with any of the command line's options in place of the file's values."""
        if impl:
            module = module or "torch"
        # Another library's results must not appear under the configured one's name.
        is_another_library = "module" in self.model_fields_set and module not in (None, self.module)
        adapter = adapter or ("" if is_another_library else self.adapter)
        return Target(
            module=module or self.module,
            name="" if is_another_library else self.name,
            python=_find_interpreter(python or self.python),
            env=self.env,
            device=device or self.device,
            oracle_device=oracle_device or self.oracle_device,
            adapter=os.path.abspath(adapter) if adapter.endswith(".py") else adapter,
            impl=_importable(impl or ""),
            compile_backend=self.compile_backend,
        )


class GateTable(_Table):
    """`[[gate]]`: thresholds for the rows that match. A key that is left out matches every row."""

    bench: _Word | None = None
    batch: PositiveInt | None = None
    world_size: PositiveInt | None = None
    phase: Literal["train", "forward", "backward", "load"] | None = None
    num_workers: NonNegativeInt | None = None
    dtype: _Word | None = None
    label: str | None = None
    hardware: _Word | None = None
    min_relative_speed: PositiveFloat | None = None
    max_time_ms: PositiveFloat | None = None
    max_regression: Annotated[float, Field(gt=0, lt=1)] | None = None


class Config(_Table):
    """The whole configuration. Every key has a default, so no file is needed."""

    seed: NonNegativeInt = 0
    target: TargetTable = TargetTable()
    known: _Word = Field(default=KNOWN_FILE, validate_default=True)
    gate: list[GateTable] = Field(default_factory=list)

    @field_validator("known")
    @classmethod
    def _anchor_at_the_file(cls, known: str, info: ValidationInfo) -> str:
        return _anchored(known, info)

    def thresholds(self) -> list["Threshold"]:
        from bench.gate import Threshold

        return [Threshold(**table.model_dump()) for table in self.gate]

    def known_differences(self, path: Path | None = None) -> list["Known"]:
        """Those that hold against the installed torch.

        They are in `path`, or else in the configured file, which `accept` may not have made yet.
        """
        if path is None and not os.path.exists(self.known):
            return []
        from importlib.metadata import version

        from autotest.known import read_known

        entries, torch_version = read_known(path or Path(self.known)), version("torch")
        return [entry for entry in entries if entry.holds_against(torch_version)]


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
    document = read_toml(path, MAX_CONFIG_BYTES)
    tools = document.get("tool")
    tools = tools if isinstance(tools, dict) else {}
    # Either slip would go unnoticed, and the wrong library or no threshold would be checked.
    if "flowcheck" in tools:
        if stray := document.keys() & {"target", "gate"}:
            name = min(stray)
            raise CheckError(f"{path}: the table {name!r} must be named 'tool.flowcheck.{name}'")
        return tools["flowcheck"]
    for name in tools:
        if difflib.get_close_matches(name.lower(), ["flowcheck"], cutoff=_MISTYPED):
            raise CheckError(
                f"{path}: tool: unknown key {name!r}; the nearest valid key is 'flowcheck'"
            )
    return None if path.name == "pyproject.toml" else document


def _validate(table: Any, path: Path) -> Config:
    try:
        return Config.model_validate(table, context={"folder": path.absolute().parent})
    except ValidationError as error:
        raise CheckError(f"{path}: {describe_invalid(error)}") from error


def _importable(impl: str) -> str:
    """`FILE.py:FUNCTION` as a module's function, since a finding's script must import it.

    >>> _importable("./kernels/fused.py:mish"), _importable("fused:Mish.apply")
    ('kernels.fused:mish', 'fused:Mish.apply')
    >>> _importable("../a.py:mish")
    Traceback (most recent call last):
    autotest.errors.CheckError: ../a.py cannot be imported from here; run flowcheck in its folder
    """
    source, colon, function = impl.partition(":")
    if not source.endswith(".py"):
        return impl
    names = Path(os.path.relpath(source)).with_suffix("").parts
    if not all(name.isidentifier() for name in names):
        raise CheckError(f"{source} cannot be imported from here; run flowcheck in its folder")
    return ".".join(names) + colon + function


def _find_interpreter(python: str) -> str:
    found = shutil.which(python)
    if found is None:
        raise CheckError(f"the target's Python, {python}, does not exist or cannot be run")
    # Links are kept: a virtual environment's interpreter is one, and works only by its own path.
    return os.path.abspath(found)
