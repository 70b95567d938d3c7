"""The chance behind one run of a test's body."""

import random
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch

from autotest.choices import Choices


class Rejected(Exception):
    """This draw is no use, most often because torch refuses it. Another may do."""


class Draws:
    """Numbers the choices of a run, and keeps each generator's value until the run ends."""

    def __init__(
        self, choices: Choices, seed: str, device: str = "cpu", include_complex: bool = False
    ) -> None:
        self.choices, self.include_complex = choices, include_complex
        self.device_type = device.partition(":")[0]
        self.values: dict[object, Any] = {}
        self._seed = zlib.crc32(seed.encode())
        self._counts: Counter[str] = Counter()

    def integer(self, kind: str, low: int, high: int) -> int:
        """A number from low to high, both included. The shrinker goes by the `kind` of choice."""
        self._counts[kind] += 1
        return self.choices.integer(f"{kind} {self._counts[kind]}", low, high)

    def stream(self) -> tuple[str, np.random.Generator]:
        """A label and a stream for one tensor's values, which shrinking leaves as they are."""
        self._counts["stream"] += 1
        ordinal = self._counts["stream"]
        return f"values {ordinal}", np.random.default_rng((self._seed, ordinal))

    @contextmanager
    def seeding_libraries(self) -> Iterator[None]:
        """Make a body repeatable even if it draws from Python, NumPy or torch directly."""
        python_state, numpy_state = random.getstate(), np.random.get_state()
        with torch.random.fork_rng(devices=[]):
            random.seed(self._seed)
            np.random.seed(self._seed)
            torch.default_generator.manual_seed(self._seed)
            try:
                yield
            finally:
                random.setstate(python_state)
                np.random.set_state(numpy_state)
