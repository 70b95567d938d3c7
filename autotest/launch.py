"""The first message to a worker: which library to load, and how to drive it."""

from typing import Any

from autotest.target import Target


def setup_of(target: Target) -> dict[str, Any]:
    return {"module": target.module, "device": target.device}
