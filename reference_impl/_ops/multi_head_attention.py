"""Attention with several heads, between projections of the inputs and of the result.

As in torch, most misuse raises AssertionError.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from reference_impl._core import dtypes
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTIONAL, op
from reference_impl._ops.attention import scaled_dot_product_attention
from reference_impl._ops.dropout import dropout
from reference_impl._ops.joining import cat
from reference_impl._ops.products import linear
from reference_impl._ops.settings import checked_probability

_NAME = "multi_head_attention_forward"


def _expect(condition: bool, complaint: str) -> None:
    if not condition:
        raise AssertionError(f"{_NAME}: {complaint}")


def _check_inputs(query: Tensor, key: Tensor, value: Tensor, width: int, heads: int) -> None:
    shapes = [list(tensor.shape) for tensor in (query, key, value)]
    is_valid = query.ndim in (2, 3) and query.ndim == key.ndim and shapes[1][:-1] == shapes[2][:-1]
    _expect(is_valid, f"a query, key and value cannot have the shapes {shapes}")
    _expect(query.size(-1) == width, f"the query has {query.size(-1)} features, not {width}")
    _expect(width % heads == 0, f"{heads} heads cannot share {width} features evenly")
    if query.shape[1:-1] != key.shape[1:-1]:
        raise RuntimeError(f"{_NAME}: the batches differ in size: {shapes}")


def _check_masks(attn_mask: Tensor | None, key_padding_mask: Tensor | None) -> None:
    """What must hold even of an `attn_mask` that `is_causal` spares reading."""
    if attn_mask is not None:
        _expect(attn_mask.ndim in (2, 3), f"attn_mask must be 2-d or 3-d, not {attn_mask.ndim}-d")
    for dtype in (mask.dtype for mask in (attn_mask, key_padding_mask) if mask is not None):
        is_valid = dtype is dtypes.bool or dtype.is_floating_point
        _expect(is_valid, f"a mask must hold bools or floats, not {dtype}")


def _projected(
    inputs: Sequence[Tensor], weights: Sequence[Tensor], bias: Tensor | None
) -> list[Tensor]:
    biases = [None] * 3 if bias is None else bias.chunk(3)
    return [linear(*each) for each in zip(inputs, weights, biases, strict=True)]


def _projected_jointly(
    inputs: Sequence[Tensor], weight: Tensor | None, bias: Tensor | None
) -> Sequence[Tensor]:
    query, key, value = inputs
    if weight is None or key.shape != value.shape:
        raise AssertionError(f"{_NAME}: expected in_proj_weight, and keys shaped like the values")
    if query is key is value:
        return linear(query, weight, bias).chunk(3, -1)
    return _projected(inputs, weight.chunk(3), bias)


def _projected_separately(
    inputs: Sequence[Tensor], weights: Sequence[Tensor | None], bias: Tensor | None
) -> Sequence[Tensor]:
    width, given = inputs[0].size(-1), [weight for weight in weights if weight is not None]
    expected = [(width, input.size(-1)) for input in inputs]
    _expect([weight.shape for weight in given] == expected, f"expected weights of {expected}")
    _expect(bias is None or bias.shape == (3 * width,), f"expected {3 * width} biases")
    return _projected(inputs, given, bias)


def _by_head(sequences: Tensor, batch: int, heads: int) -> Tensor:
    """(length, batch, features), or the same without a batch, as (batch, heads, length, width)."""
    split = sequences.reshape(len(sequences), batch, heads, sequences.size(-1) // heads)
    return split.permute(1, 2, 0, 3)


def _attended(
    projected: Tensor, static: Tensor | None, extra: Tensor | None, adds_zero: bool, query: Tensor
) -> Tensor:
    """Keys or values by head, followed by the learned one and the one of zeros, if wanted."""
    batch, heads, _, width = query.shape
    if static is None:
        parts = [_by_head(projected, batch, heads)]
    else:
        _expect(extra is None, "static keys and values cannot have bias_k and bias_v")
        fits = static.size(0) == batch * heads and static.size(2) == width
        _expect(fits, f"static keys and values must be ({batch * heads}, length, {width})")
        parts = [static.unflatten(0, (batch, heads))]
    if extra is not None:
        parts.append(extra.reshape(heads, 1, width).expand(batch, -1, -1, -1))
    if adds_zero:
        parts.append(parts[0].new_zeros((batch, heads, 1, width)))
    return cat(parts, 2) if len(parts) > 1 else parts[0]


def _additive(mask: Tensor, query: Tensor, extra_keys: int) -> Tensor:
    """What a mask adds to the scores. True hides a key, and the extra keys are never hidden."""
    if mask.dtype is dtypes.bool:
        mask = query.new_zeros(mask.shape).masked_fill(mask, -math.inf)
    return cat([mask, mask.new_zeros((*mask.shape[:-1], extra_keys))], -1) if extra_keys else mask


def _pair_mask(mask: Tensor, query: Tensor, keys: int) -> Tensor:
    batch, heads, queries, _ = query.shape
    expected = (batch * heads, queries, keys)[-mask.ndim :]
    if mask.shape != expected:
        raise RuntimeError(f"{_NAME}: attn_mask has the shape {tuple(mask.shape)}, not {expected}")
    return mask if mask.ndim == 2 else mask.unflatten(0, (batch, heads))


def _weights(query: Tensor, key: Tensor, mask: Tensor | None) -> Tensor:
    """Unlike in `scaled_dot_product_attention`, a query that sees no key gets NaN."""
    scores = (query * query.size(-1) ** -0.5) @ key.mT
    if mask is not None and mask.dtype is not scores.dtype:
        raise RuntimeError(f"{_NAME}: a mask of {mask.dtype} does not suit {scores.dtype}")
    return (scores if mask is None else scores + mask).softmax(-1)


@op(FUNCTIONAL)
def multi_head_attention_forward(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    embed_dim_to_check: int,
    num_heads: int,
    in_proj_weight: Tensor | None,
    in_proj_bias: Tensor | None,
    bias_k: Tensor | None,
    bias_v: Tensor | None,
    add_zero_attn: bool,
    dropout_p: float,
    out_proj_weight: Tensor,
    out_proj_bias: Tensor | None,
    training: bool = True,
    key_padding_mask: Tensor | None = None,
    need_weights: bool = True,
    attn_mask: Tensor | None = None,
    use_separate_proj_weight: bool = False,
    q_proj_weight: Tensor | None = None,
    k_proj_weight: Tensor | None = None,
    v_proj_weight: Tensor | None = None,
    static_k: Tensor | None = None,
    static_v: Tensor | None = None,
    average_attn_weights: bool = True,
    is_causal: bool = False,
) -> tuple[Tensor, Tensor | None]:
    """The result of attention over (length, batch, features), and the weights that it gave.

    In a mask of bools, True hides a key. `is_causal` is a promise that `attn_mask` is causal.
    """
    _check_inputs(query, key, value, embed_dim_to_check, num_heads)
    _check_masks(attn_mask, key_padding_mask)
    _expect((bias_k is None) == (bias_v is None), "bias_k and bias_v go together")
    if is_causal and attn_mask is None:
        raise RuntimeError(f"{_NAME}: is_causal only describes attn_mask, which is None")
    inputs, batch_dims = (query, key, value), query.shape[1:-1]
    if use_separate_proj_weight:
        separate = q_proj_weight, k_proj_weight, v_proj_weight
        q, k, v = _projected_separately(inputs, separate, in_proj_bias)
    else:
        q, k, v = _projected_jointly(inputs, in_proj_weight, in_proj_bias)
    q = _by_head(q, math.prod(batch_dims), num_heads)
    k = _attended(k, static_k, bias_k, add_zero_attn, q)
    v = _attended(v, static_v, bias_v, add_zero_attn, q)

    mask, extra_keys = None, (bias_k is not None) + bool(add_zero_attn)
    is_causal = bool(is_causal) and key_padding_mask is None and not need_weights
    if attn_mask is not None and not is_causal:
        mask = _additive(_pair_mask(attn_mask, q, len(key)), q, extra_keys)
    if key_padding_mask is not None:
        expected = (*batch_dims, k.size(2) - extra_keys)
        _expect(key_padding_mask.shape == expected, f"key_padding_mask must be {expected}")
        padding = _additive(key_padding_mask, q, extra_keys).reshape(len(q), 1, 1, k.size(2))
        mask = padding if mask is None else mask + padding

    weights, dropout_p = None, dropout_p if training else 0.0
    if need_weights:
        rate = checked_probability(_NAME, max(dropout_p, 0), ValueError)
        weights = dropout(_weights(q, k, mask), rate, True)
        heads = weights @ v
        weights = weights.mean(1) if average_attn_weights else weights
        weights = weights if batch_dims else weights.squeeze(0)
    else:
        heads = scaled_dot_product_attention(q, k, v, mask, dropout_p, is_causal)
    if out_proj_weight.ndim != 2:
        raise IndexError(f"{_NAME}: out_proj_weight is no matrix: {list(out_proj_weight.shape)}")
    joined = heads.permute(2, 0, 1, 3).reshape(query.shape)
    return linear(joined, out_proj_weight, out_proj_bias), weights
