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
    oracle_device: str = "cpu"
    adapter: str = ""  # a file or a module; by default, the one shipped for `module`, if any
    impl: str = ""  # `MODULE:FUNCTION`, which stands for one function of `module`
    compile_backend: str = "inductor"  # of the module `torch.compile`

    @property
    def label(self) -> str:
        """The name that reports show."""
        return self.impl or self.name or self.module

    @property
    def oracle(self) -> "Target":
        """What this target is compared with."""
        return Target("torch", device=self.oracle_device)
