"""Takes stock of a library's public names, in a process of its own."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autotest.errors import CheckError
from autotest.reaper import Reaper
from autotest.signatures.forms import OPERATORS
from autotest.target import Target

NAMESPACES = (
    "torch", "Tensor", "nn", "nn.functional", "nn.init", "nn.utils", "optim", "linalg", "fft",
    "special",
)  # fmt: skip
_INSPECTOR = Path(__file__).with_name("inspector.py")


@dataclass(frozen=True)
class Inventory:
    """What the inspector says of each name, by namespace."""

    version: str
    namespaces: dict[str, dict[str, dict[str, Any]]]


def inspect_both(target: Target, timeout: float) -> tuple[Inventory, Inventory]:
    """The inventories of torch and of the target."""
    wanted = {namespace: OPERATORS if namespace == "Tensor" else () for namespace in NAMESPACES}
    torch = _inspect(Target("torch"), wanted, timeout)
    return torch, _inspect(target, torch.namespaces, timeout)


def _inspect(library: Target, wanted: Mapping[str, Iterable[str]], timeout: float) -> Inventory:
    with tempfile.TemporaryDirectory() as folder:
        request, answer, log = (Path(folder, name) for name in ("request", "answer", "log"))
        request.write_text(json.dumps({key: list(names) for key, names in wanted.items()}))
        command = [library.python, str(_INSPECTOR), library.module, str(request), str(answer)]
        try:
            status = _run(command, library.env, log, timeout)
        except subprocess.TimeoutExpired:
            raise CheckError(f"cannot import {library.module} within {timeout:g} s") from None
        if not answer.exists():
            last_line = log.read_text(errors="replace").strip().rpartition("\n")[2]
            cause = last_line or f"the process ended with status {status}"
            raise CheckError(f"cannot import {library.module}: {cause}")
        return Inventory(**json.loads(answer.read_bytes()))


def _run(command: list[str], env: Mapping[str, str], log: Path, timeout: float) -> int:
    """Run a process, and leave none of its group behind."""
    with (
        log.open("wb") as errors,
        subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            env={**os.environ, **env},
            start_new_session=True,
        ) as process,
        closing(Reaper()) as reaper,
    ):
        reaper.doom(process.pid)
        return process.wait(timeout)
