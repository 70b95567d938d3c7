"""The first message to a worker: which library to load, and how to drive it."""

from functools import cache
from typing import Any

from autotest.signatures.catalog import all_forms
from autotest.signatures.forms import Overload
from autotest.target import Target
from autotest.worker.binding import Signatures
from autotest.worker.loading import COMPILED, SHIPPED


def is_adapted(target: Target) -> bool:
    """Whether the target's calls may be spelled otherwise than torch's."""
    return bool(target.adapter or target.impl) or target.module in (*SHIPPED, COMPILED)


def _slots(overload: Overload) -> list[tuple[Any, ...]]:
    return [(p.role, tuple(p.kinds), p.passing, p.optional, p.default) for p in overload]


@cache
def _signatures() -> Signatures:
    """A target's environment has no torch, so an adapter learns torch's parameters from here."""
    return {form.path: [_slots(overload) for overload in form.overloads] for form in all_forms()}


def setup_of(target: Target) -> dict[str, Any]:
    return {
        "module": target.module,
        "device": target.device,
        "adapter": target.adapter,
        "impl": target.impl,
        "compile_backend": target.compile_backend,
        "signatures": _signatures() if is_adapted(target) else {},
    }
