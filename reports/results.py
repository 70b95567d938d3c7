"""The results file: one versioned JSON format for every command.

Stored results must open in every later release. A new field needs a default and leaves the version
alone, since readers skip keys that they don't know. Renaming a field or changing its meaning raises
`FORMAT_VERSION`, and `read_results` must then convert the older versions.
"""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path

from pydantic import ConfigDict, TypeAdapter, ValidationError, with_config
from pydantic_core import from_json

from autotest.api.results import ApiReport
from autotest.errors import CheckError
from autotest.files import describe_invalid, read_text, require_known_version, write_atomically
from autotest.results import Conformance
from autotest.target import Target
from bench.hardware import Hardware
from bench.results import LayerReport, Speed

FORMAT_VERSION = 1
MAX_RESULTS_BYTES = 128 * 2**20


@dataclass(frozen=True)
class TargetRecord:
    """What was checked. Its interpreter and environment are left out, as they may hold secrets."""

    module: str
    name: str
    version: str = ""
    device: str = "cpu"

    @classmethod
    def of(cls, target: Target, version: str) -> "TargetRecord":
        return cls(target.module, target.label, version, target.device)


# JSON has no NaN or infinity, so they are stored as strings.
@with_config(ConfigDict(ser_json_inf_nan="strings"))
@dataclass(frozen=True, kw_only=True)
class Results:
    """One run. A section is None if the run did not make that kind of check."""

    format_version: int = FORMAT_VERSION
    flowcheck_version: str = field(default_factory=lambda: metadata.version("flowcheck"))
    created: datetime = field(default_factory=lambda: datetime.now(UTC))
    torch_version: str
    target: TargetRecord
    seed: int | None
    hardware: Hardware
    conformance: Conformance | None = None
    speed: Speed | None = None
    api: ApiReport | None = None
    model: LayerReport | None = None


def write_results(results: Results, path: Path) -> None:
    """Store the results, whole or not at all."""
    write_atomically(path, TypeAdapter(Results).dump_json(results, indent=1) + b"\n")


def read_results(path: Path) -> Results:
    """Load and validate stored results."""
    return parse_results(read_text(path, MAX_RESULTS_BYTES), path)


def parse_results(text: str, path: Path) -> Results:
    try:
        document = from_json(text)
    except ValueError as error:
        raise CheckError(f"{path} is cut short, or is not JSON: {error}") from error
    require_known_version(document, path, "results", FORMAT_VERSION)
    try:
        return TypeAdapter(Results).validate_python(document)
    except ValidationError as error:
        raise CheckError(f"{path} holds invalid results: {describe_invalid(error)}") from error


def read_conformance(path: Path) -> Conformance:
    conformance = read_results(path).conformance
    if conformance is None:
        raise CheckError(f"{path} holds no results of `flowcheck op` or `flowcheck run`")
    return conformance
