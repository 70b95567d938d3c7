"""The library under test, as the user describes it."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Target:
    """A library that is reached by name, in processes of its own."""

    module: str = "reference_impl"
    name: str = ""
    python: str = sys.executable
    env: Mapping[str, str] = field(default_factory=dict)
    device: str = "cpu"

    @property
    def label(self) -> str:
        """The name that reports show."""
        return self.name or self.module
