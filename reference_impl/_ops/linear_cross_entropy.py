"""A classifier's last linear layer and its loss, as one op."""

from __future__ import annotations

import re
from dataclasses import dataclass

from reference_impl._core.dtypes import DType
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTIONAL, op
from reference_impl._ops.losses import cross_entropy
from reference_impl._ops.products import linear

_POLICIES = ("auto", "accurate", "balanced", "compact")


@dataclass(frozen=True, slots=True)
class LinearCrossEntropyOptions:
    """How torch may trade precision and time for memory.

    They are checked, and change nothing here: the scores of the whole batch are computed at once.
    """

    allow_retain_graph: bool = False
    batch_chunk_size: int | None = None
    chunking_method: str | None = "auto"
    acc_policy: str = "auto"
    acc_dtype: DType | None = None

    def __post_init__(self) -> None:
        size, method, dtype = self.batch_chunk_size, self.chunking_method, self.acc_dtype
        validity = {
            "batch_chunk_size": size is None or (isinstance(size, int) and size > 0),
            "chunking_method": method is None
            or re.fullmatch(r"auto|aspect_ratio(:0*[1-9]\d*)?", method),
            "acc_policy": self.acc_policy in _POLICIES,
            "acc_dtype": dtype is None or (isinstance(dtype, DType) and dtype.is_floating_point),
        }
        for name, is_valid in validity.items():
            if not is_valid:
                raise ValueError(f"{type(self).__name__}: invalid {name}={getattr(self, name)!r}")


@op(FUNCTIONAL)
def linear_cross_entropy(
    input: Tensor,
    linear_weight: Tensor,
    target: Tensor,
    *,
    linear_bias: Tensor | None = None,
    weight: Tensor | None = None,
    reduction: str = "mean",
    ignore_index: int | None = None,
    label_smoothing: float = 0.0,
    options: LinearCrossEntropyOptions | None = None,
) -> Tensor:
    """`cross_entropy` of `linear(input, linear_weight, linear_bias)`.

    `linear_weight` is (classes, features), or for a batch also (classes, *positions, features).
    """
    name, outputs = "linear_cross_entropy", linear_weight.shape[:-1]
    if input.ndim not in (1, 2) or not outputs or (input.ndim == 1 and len(outputs) > 1):
        raise RuntimeError(
            f"{name}: a weight of shape {list(linear_weight.shape)} does not suit "
            f"an input of shape {list(input.shape)}"
        )
    if linear_bias is not None and linear_bias.shape != outputs:
        raise RuntimeError(
            f"{name}: the bias has the shape {list(linear_bias.shape)}, not {list(outputs)}"
        )
    bias = None if linear_bias is None else linear_bias.flatten()
    scores = linear(input, linear_weight.flatten(0, -2), bias).unflatten(-1, outputs)
    if ignore_index is not None and target.shape == scores.shape:
        raise RuntimeError(f"{name}: ignore_index={ignore_index} needs class indices as the target")
    return cross_entropy(
        scores,
        target,
        weight,
        ignore_index=-100 if ignore_index is None else ignore_index,
        reduction=reduction,
        label_smoothing=label_smoothing,
    )
