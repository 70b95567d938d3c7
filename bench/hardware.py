"""The machine that results come from. Absolute times compare only on equal hardware."""

import os
import platform
import re
from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass(frozen=True)
class Hardware:
    """A machine. Whatever is not known is empty or None."""

    cpu: str = ""
    gpu: str = ""
    cores: int | None = None
    memory_bytes: int | None = None
    system: str = ""

    @property
    def device(self) -> str:
        """The name of what did the work."""
        return self.gpu or self.cpu


def this_machine(gpu: str = "") -> Hardware:
    """Describe this machine. Only a library that runs on the GPU can tell its name."""
    return Hardware(
        cpu=_cpu_name(),
        gpu=gpu,
        cores=usable_cores(),
        memory_bytes=psutil.virtual_memory().total,
        system=f"{platform.system()} {platform.machine()}",
    )


def usable_cores() -> int:
    """The physical cores that this process may run on."""
    physical = psutil.cpu_count(logical=False) or os.cpu_count() or 1
    if hasattr(os, "sched_getaffinity"):
        return min(physical, len(os.sched_getaffinity(0)))
    return physical


def _cpu_name() -> str:
    # On Linux, `platform.processor` gives only the architecture.
    cpuinfo = Path("/proc/cpuinfo")
    if cpuinfo.exists() and (match := re.search(r"model name\s*: (.+)", cpuinfo.read_text())):
        return match[1].strip()
    return platform.processor() or platform.machine()
