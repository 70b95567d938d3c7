"""Reading and writing users' files, with errors that name the file and the cause."""

import difflib
import fcntl
import os
import shutil
import tomllib
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError, model_validator

from autotest.errors import CheckError

_PROBLEMS_SHOWN = 5
_PROBE_BYTES = 4096  # a full disk still takes an empty file


class Table(BaseModel):
    """A table of a file that people edit. An unknown key is refused, with the nearest valid one."""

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


def read_text(path: Path, max_bytes: int) -> str:
    """Read UTF-8 text, with or without a byte-order mark."""
    try:
        with path.open("rb") as file:
            content = file.read(max_bytes + 1)
    except OSError as error:
        raise CheckError(f"cannot read {path}: {error.strerror}") from error
    if len(content) > max_bytes:
        raise CheckError(f"{path} is larger than the limit of {max_bytes / 2**20:g} MiB")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise CheckError(
            f"{path} is not UTF-8 text (at byte {error.start}); save it as UTF-8. In Windows "
            "PowerShell, `>` writes UTF-16, so use `| Out-File -Encoding utf8`."
        ) from error


def read_toml(path: Path, max_bytes: int) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path, max_bytes))
    except ValueError as error:
        raise CheckError(f"{path} is not valid TOML: {error}") from error
    except RecursionError as error:
        raise CheckError(f"{path} is nested too deeply") from error


def require_known_version(document: Any, path: Path, kind: str, newest: int) -> None:
    """Refuse a stored file of another kind, or from a later release."""
    version = document.get("format_version") if isinstance(document, dict) else None
    if not isinstance(version, int) or version < 1:
        raise CheckError(f"{path} is not a flowcheck {kind} file: it has no valid format_version")
    if version > newest:
        raise CheckError(
            f"{path} is in format {version}, and this flowcheck reads up to format "
            f"{newest}; upgrade flowcheck to open it"
        )


def write_atomically(path: Path, content: bytes) -> None:
    """Replace the file in one step, so that a failure leaves its old content in place."""
    with _draft_beside(path) as draft:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # there may be no old file, or no modes on this file system
            shutil.copymode(path, draft)
        draft.replace(path.resolve())


def require_writable(path: Path) -> None:
    """Refuse now a path that `write_atomically` would refuse after the work was done."""
    with _draft_beside(path) as draft:
        draft.write_bytes(bytes(_PROBE_BYTES))


@contextmanager
def taking_turns(path: Path) -> Iterator[None]:
    """Wait for others who read, change and write this file, so that no one's change is lost.

    The lock is on the folder, since the file itself is replaced.
    """
    with ExitStack() as cleanup:
        with suppress(OSError):  # not every file system has locks
            folder = os.open(path.resolve().parent, os.O_RDONLY)
            cleanup.callback(os.close, folder)
            fcntl.flock(folder, fcntl.LOCK_EX)
        yield


@contextmanager
def _draft_beside(path: Path) -> Iterator[Path]:
    draft = path.resolve().with_name(f".flowcheck-{uuid.uuid4().hex}.tmp")
    try:
        # Renaming over a device or a pipe would destroy it.
        if path.exists() and not path.is_file():
            raise CheckError(f"cannot write {path}: it is not a regular file")
        if path.exists() and not os.access(path, os.W_OK):
            raise CheckError(f"cannot write {path}: it is read-only")
        yield draft
    except OSError as error:
        raise CheckError(f"cannot write {path}: {error.strerror}") from error
    finally:
        if os.path.exists(draft):
            draft.unlink()


def describe_invalid(error: ValidationError) -> str:
    """The first few problems, each after the dotted path of its key."""
    lines = []
    for problem in error.errors()[:_PROBLEMS_SHOWN]:
        place = ".".join(str(part) for part in problem["loc"])
        message = problem["msg"].removeprefix("Value error, ")
        lines.append(f"{place}: {message}" if place else message)
    return "\n  ".join(lines)
