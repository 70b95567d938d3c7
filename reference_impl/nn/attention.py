"""torch's switch between kernels for `scaled_dot_product_attention`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum


class SDPBackend(Enum):
    """The attention kernels that torch has."""

    ERROR = -1
    MATH = 0
    FLASH_ATTENTION = 1
    EFFICIENT_ATTENTION = 2
    CUDNN_ATTENTION = 3
    OVERRIDEABLE = 4


@contextmanager
def sdpa_kernel(
    backends: list[SDPBackend] | SDPBackend, set_priority: bool = False
) -> Iterator[None]:
    """Check the choice, which changes nothing here: attention always holds all its scores."""
    chosen = backends if isinstance(backends, list) else [backends]
    if not all(isinstance(each, SDPBackend) for each in chosen):
        raise AssertionError(f"sdpa_kernel: expected an SDPBackend or a list, not {backends!r}")
    yield
