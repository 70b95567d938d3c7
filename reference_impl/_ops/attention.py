"""Scaled dot-product attention."""

from __future__ import annotations

import math

from reference_impl._core import dtypes, shapes, strides
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTIONAL, op
from reference_impl._executors.forwarding import require_tensor
from reference_impl._executors.primitive import primitive
from reference_impl._ops.copying import converted
from reference_impl._ops.dropout import dropout
from reference_impl._ops.reductions import summed, widened
from reference_impl._ops.settings import as_real, checked_probability, require_flag
from reference_impl._ops.softmax import softmax_grad
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array

_NAME = "scaled_dot_product_attention"


@primitive(
    fused=lambda kernels, *call: kernels.queued.attention_weights(*call),
    scores=lambda grad, result, scale: softmax_grad(grad, result, (result.ndim - 1,), scale),
)
def _attention_weights(backend: Backend, scores: Array, scale: float, is_causal: bool) -> Array:
    """The softmax of each row times a positive scale, or zeros where a whole row is hidden."""
    xp, (*_, queries, keys) = backend.xp, scores.shape
    if not scores.size:
        return scores
    if is_causal:
        scores = xp.where(xp.arange(keys) > xp.arange(queries)[:, None], -math.inf, scores)
    peak = scores.max(-1, keepdims=True)
    weights = xp.exp((scores - xp.where(peak == -math.inf, 0, peak)) * scale)
    total = summed(backend, weights, (scores.ndim - 1,))
    return weights / xp.where(total == 0, 1, total)


def _check_operands(query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None) -> None:
    if not query.dtype is key.dtype is value.dtype or min(query.ndim, key.ndim, value.ndim) < 2:
        given = "; ".join(tensor._describe() for tensor in (query, key, value))
        raise RuntimeError(f"{_NAME}: expected matrices or stacks of one dtype, but got {given}")
    if not query.dtype.is_floating_point:
        error = NotImplementedError if query.dtype.is_complex else RuntimeError
        raise error(f"{_NAME} is not defined for {query.dtype}")
    if mask is not None:
        require_tensor(_NAME, "attn_mask", mask)
        if mask.dtype not in (dtypes.bool, dtypes.float32, query.dtype):
            raise RuntimeError(f"{_NAME}: a mask of {mask.dtype} does not suit {query.dtype}")


def _for_each_head(shared: Tensor, query: Tensor) -> Tensor:
    """Keys or values, with each of their heads repeated for its group of the query's heads."""
    heads, own = query.size(-3), shared.size(-3)
    if own == heads:
        return shared
    if not own or heads % own:
        raise RuntimeError(f"{_NAME}: {heads} heads of queries cannot share {own} heads evenly")
    *batch, _, length, width = shared.shape
    repeated = shared.unsqueeze(-3).expand(*batch, own, heads // own, length, width)
    return repeated.reshape(*batch, heads, length, width)


def _is_standard(query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None) -> bool:
    """Whether the operands are (batch, heads, length, width) alike, and the mask is a plain one."""
    shape = query._buffer.shape
    return (
        len(shape) == 4
        and key._buffer.shape == value._buffer.shape == (*shape[:2], key.size(-2), shape[3])
        and all(tensor._stride()[-1] == 1 for tensor in (query, key, value))
        and (mask is None or (mask.ndim in (2, 4) and not mask.requires_grad))
    )


def _masked(scores: Tensor, mask: Tensor, scale: float) -> Tensor:
    """The scaled scores plus the mask, in which False counts as -inf."""
    if not shapes.expands_to(mask._buffer.shape, scores._buffer.shape):
        raise RuntimeError(
            f"{_NAME}: the mask's shape {list(mask.shape)} does not broadcast "
            f"to that of the scores, {list(scores.shape)}"
        )
    if mask.dtype is dtypes.bool:
        mask = scores.new_zeros(mask.shape).masked_fill(~mask, -math.inf)
    return converted(mask, scores.dtype).add(scores, alpha=scale)


@op(FUNCTIONAL)
def scaled_dot_product_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    *,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> Tensor:
    """`softmax(query @ key.mT * scale + attn_mask) @ value`; a query that sees no key gets zeros.

    A mask of bools says which keys a query sees, and `is_causal` hides those that come after it.
    The scale is 1 / sqrt(width) by default. With `enable_gqa`, groups of heads share their keys.

    >>> x = torch.tensor([[0.0], [2.0]])
    >>> torch.nn.functional.scaled_dot_product_attention(x * 0, x, x, is_causal=True).tolist()
    [[0.0], [1.0]]
    """
    require_flag(_NAME, "is_causal", is_causal)
    require_flag(_NAME, "enable_gqa", enable_gqa)
    _check_operands(query, key, value, attn_mask)
    dropout_p = checked_probability(_NAME, dropout_p)
    scale = (query.size(-1) or 1) ** -0.5 if scale is None else as_real(_NAME, scale)
    dtype, key, value = query.dtype, widened(key), widened(value)
    if enable_gqa:
        key, value = _for_each_head(key, query), _for_each_head(value, query)
    # Only in such calls does torch take both masks, and lay the result out like the query.
    is_standard = not dropout_p and _is_standard(query, key, value, attn_mask)
    if is_causal and attn_mask is not None and not is_standard:
        raise RuntimeError(f"{_NAME}: this call cannot have both attn_mask and is_causal")

    scores = widened(query) @ key.mT
    if attn_mask is not None:
        scores, scale = _masked(scores, attn_mask, scale), 1.0
    elif not scale > 0:
        scores, scale = scores * scale, 1.0
    weights = dropout(_attention_weights(scores, scale, is_causal), dropout_p, True)
    result = converted(weights @ value, dtype)
    if is_standard and query._strides is not None:
        result._promise(strides.preserving(query._buffer.shape, query._strides))
    return result
