"""What all losses share: how the losses of single elements become one result.

The forms in `nn.functional` name their reduction, and those in `torch` give its number. Their
default is 0, for none: that is what torch does, though its stubs say 1.
"""

from __future__ import annotations

import warnings

from reference_impl._core.shapes import as_int
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forwarding import require_tensor
from reference_impl._graph.modes import MODE

REDUCTIONS = ("none", "mean", "sum")


def chosen_reduction(size_average: bool | None, reduce: bool | None, reduction: str) -> str:
    """The reduction to use. The two older flags, if either is given, overrule `reduction`."""
    if size_average is None and reduce is None:
        return reduction
    if reduce is not None and not reduce:
        reduction = "none"
    else:
        reduction = "mean" if size_average is None or size_average else "sum"
    message = f"size_average and reduce are deprecated; pass reduction={reduction!r}"
    warnings.warn(message, stacklevel=4)
    return reduction


def numbered_reduction(name: str, number: int) -> str:
    """As in torch, an unknown number means no reduction."""
    return {1: "mean", 2: "sum"}.get(as_int(name, number), "none")


def reduced(name: str, losses: Tensor, reduction: str, weights: Tensor | None = None) -> Tensor:
    """With `weights`, which the losses already carry, the mean is a weighted one."""
    if reduction == "none":
        return losses
    if reduction == "sum":
        return losses.sum()
    if reduction == "mean":
        return losses.mean() if weights is None else losses.sum() / weights.sum()
    raise ValueError(f"{name}: reduction must be 'none', 'mean' or 'sum', not {reduction!r}")


def require_constant(name: str, parameter: str, tensor: Tensor) -> None:
    """Refuse to be differentiated for an argument for which torch has no gradient."""
    require_tensor(name, parameter, tensor)
    if tensor.requires_grad and MODE.recording:
        raise RuntimeError(f"{name}: {parameter} must not require grad")
