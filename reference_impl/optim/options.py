"""The checks of an optimizer's options. A name means the same in every optimizer."""

from __future__ import annotations

from typing import Any

from reference_impl._core.tensor import Tensor

_NEVER_NEGATIVE = (
    "lr", "eps", "momentum", "weight_decay", "alpha", "rho", "lr_decay", "momentum_decay",
    "initial_accumulator_value",
)  # fmt: skip


def check_options(optimizer: str, options: dict[str, Any]) -> None:
    """Refuse values that are out of range, and options that exclude each other."""
    betas = options.get("betas", ())
    for name, value in (*options.items(), *(("each of betas", beta) for beta in betas)):
        if isinstance(value, Tensor) and value.numel() != 1:
            raise ValueError(
                f"{optimizer}: {name} must be one number, but has {value.numel()} elements"
            )
        parts = value if isinstance(value, tuple | list) else [value]
        if name in _NEVER_NEGATIVE and not all(part is None or part >= 0 for part in parts):
            raise ValueError(f"{optimizer}: {name} cannot be negative, but is {value}")
    if not all(0 <= beta < 1 for beta in betas):
        raise ValueError(f"{optimizer}: betas must be at least 0 and below 1, but are {betas}")
    if options.get("fused") and (options["foreach"] or options["differentiable"]):
        raise RuntimeError(f"{optimizer}: fused goes with neither foreach nor differentiable")
