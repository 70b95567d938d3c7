"""Attention, from the bare function to whole transformers."""

from typing import Any

import numpy as np

from autotest.generation import scenarios
from autotest.generation.draw import OMIT, Draw
from autotest.generation.extents import at_least, constant
from autotest.generation.hint import SUMMING, Rule
from autotest.generation.layers import is_unbatched, listed, short_sizes, tame
from autotest.generation.program import Program
from autotest.generation.roles import broadcastable, one_of, same_shaped
from autotest.worker.arrays import pattern
from autotest.worker.dtypes import FLOATING
from autotest.worker.program import Call, Constant, Make

_MASK_KINDS = ("causal", "shared", "for each head")

# Scaled dot products


def _heads_shape(draw: Draw, shared_by: int = 1) -> tuple[int, ...]:
    batch, heads = draw["sizes"][0], draw.small("heads", 1, 2) * shared_by
    ranks = ((batch, heads), (heads,), (batch, heads), (2, batch, heads), ())
    if draw["enable_gqa"]:
        return draw.pick("batch dims", ranks[:-1])
    return draw.pick("any batch dims", ranks)


def _query_shape(draw: Draw) -> tuple[int, ...]:
    _, queries, _, width, _ = draw["sizes"]
    shared_by = draw.pick("queries for each key", (2, 1, 3)) if draw["enable_gqa"] else 1
    return (*_heads_shape(draw, shared_by), queries, width)


def _keyed(name: str, width: int) -> Rule:
    def rule(draw: Draw) -> Make:
        sizes = draw["sizes"]
        # Fused kernels need values as wide as the keys.
        last = sizes[width if draw.pick("own value width", (False, False, True)) else 3]
        return draw.tensor(name, (*_heads_shape(draw), sizes[2], last), domain=tame)

    return rule


def _score_mask(draw: Draw) -> Any:
    if draw["is_causal"]:
        return None
    *leading, queries, _ = draw["input_shape"]
    shape = (
        *broadcastable(draw, "attn_mask", tuple(leading), grow=False),
        queries,
        draw["sizes"][2],
    )
    if draw.flag("mask of bools"):
        return draw.tensor("attn_mask", shape, "bool")
    return draw.tensor("attn_mask", shape, domain=lambda v: np.where(v < -1.5, -np.inf, tame(v)))


def _attend(program: Program) -> None:
    if 0 < program.draw["dropout_p"] < 1:
        scenarios.sampled_call(program, (..., slice(1)))
    else:
        scenarios.single_call(program)


# Layers with several heads


def _layer_sizes(draw: Draw) -> dict[str, int]:
    batch, queries, keys, head = at_least(1, short_sizes(draw, 33, 17, 17, 9))
    # Over fewer than three features, a layer norm forgets nearly all of its input.
    width = (head + 2) * draw["num_heads"]
    if draw["attends_to_itself"]:
        keys = queries
    return {"batch": batch, "queries": queries, "keys": keys, "width": width}


def _sequence(name: str, length: str, features: str = "embed_dim") -> Rule:
    def rule(draw: Draw) -> Make:
        sizes = draw["sizes"]
        leading = [sizes[length]]
        if not is_unbatched(draw):
            leading.insert(0 if draw["batch_first"] else 1, sizes["batch"])
        width = draw[features] or sizes["width"]
        return draw.tensor(name, (*leading, width), domain=tame)

    return rule


def _key_or_value(name: str, features: str) -> Rule:
    other = _sequence(name, "keys", features)
    return lambda draw: draw["query"] if draw["attends_to_itself"] else other(draw)


def _other_width(name: str) -> Rule:
    def rule(draw: Draw) -> int | None:
        is_separate = draw.get("use_separate_proj_weight", not draw["attends_to_itself"])
        return draw.integer(name, 1, 5) if is_separate and not draw["attends_to_itself"] else None

    return rule


def _hiding(draw: Draw, name: str, hidden: np.ndarray) -> Make:
    """A mask that leaves every query its first key, so that no softmax is over nothing."""
    hidden = hidden & (np.arange(hidden.shape[-1]) > 0)
    if draw.flag("masks of bools"):
        return listed(draw, name, hidden, "bool")
    return listed(draw, name, np.where(hidden, -np.inf, 0), draw.dtype)


def _some(draw: Draw, name: str, *shape: int) -> np.ndarray:
    return np.resize(pattern(draw.indices(name, shape, 0, 3)) == 0, shape)


def _padding_mask(name: str, length: str) -> Rule:
    def rule(draw: Draw) -> Make:
        batch = () if is_unbatched(draw) else (draw["sizes"]["batch"],)
        return _hiding(draw, name, _some(draw, name, *batch, draw["sizes"][length]))

    return rule


def _pair_mask(name: str, rows: str, columns: str) -> Rule:
    def rule(draw: Draw) -> Make:
        sizes = draw["sizes"]
        shape = (sizes[rows], sizes[columns])
        kind = draw.pick(name, _MASK_KINDS)
        if kind == "causal":
            return _hiding(draw, name, np.triu(np.ones(shape, bool), 1))
        heads = draw["num_heads"] * (1 if is_unbatched(draw) else sizes["batch"])
        leading = () if kind == "shared" else (heads,)
        return _hiding(draw, name, _some(draw, name, *leading, *shape))

    return rule


def _promise(*masks: str) -> Rule:
    """`is_causal` only promises that a mask is causal, and a false promise has no set result."""

    def rule(draw: Draw) -> bool:
        mask = next(name for name in masks if name in draw.parameters)
        has_extra_keys = draw.get("add_zero_attn", False) or draw["add_bias_kv"]
        if draw[mask] is None or has_extra_keys:
            return False
        return draw.pick(mask, _MASK_KINDS) == "causal"

    return rule


def _projection(name: str, rows: int, columns: str | None, applies: Rule) -> Rule:
    """A weight of `multi_head_attention_forward`, or without columns a bias."""

    def rule(draw: Draw) -> Make | None:
        if not applies(draw):
            return None
        width = draw["embed_dim"]
        shape = (rows * width, draw[columns] or width) if columns else (rows * width,)
        return draw.tensor(name, shape, domain=lambda values: tame(values) / 4)

    return rule


def _extra_key(name: str) -> Rule:
    def rule(draw: Draw) -> Make | None:
        shape = (1, 1, draw["embed_dim"])
        return draw.tensor(name, shape, domain=tame) if draw["add_bias_kv"] else None

    return rule


def _static(name: str) -> Rule:
    def rule(draw: Draw) -> Make | None:
        if draw["add_bias_kv"]:
            return None
        sizes, heads = draw["sizes"], draw["num_heads"]
        batch = 1 if is_unbatched(draw) else sizes["batch"]
        return draw.tensor(
            name, (batch * heads, sizes["keys"], sizes["width"] // heads), domain=tame
        )

    return rule


def _is_separate(draw: Draw) -> bool:
    return draw["use_separate_proj_weight"]


# Transformers


def _activation(draw: Draw) -> Any:
    return draw.pick("activation", ("relu", "gelu", Constant("nn.functional.silu")))


def _block(path: str) -> Rule:
    def rule(draw: Draw) -> Call:
        sizes = (draw["d_model"], draw["nhead"], draw["dim_feedforward"], 0.0)
        options = tuple((name, draw[name]) for name in ("batch_first", "norm_first"))
        return Call("block", "function", path, sizes, options)

    return rule


def _depth(name: str) -> Rule:
    return lambda draw: draw.small(name, 1, 2)


HEADS = SUMMING.but(dtypes=FLOATING, state="random").where(
    sizes=_layer_sizes,
    state_values=constant(("unit",)),
    num_heads=one_of("heads", 1, 2, 3),
    embed_dim=lambda draw: draw["sizes"]["width"],
    batch_first=lambda draw: draw.flag("batch_first"),
    dropout=one_of("dropout", 0.0, 0.0, 0.5, 1.0),
)
MULTIHEAD = HEADS.where(
    attends_to_itself=one_of("attends to itself", False, False, True),
    kdim=_other_width("kdim"),
    vdim=_other_width("vdim"),
    query=_sequence("query", "queries"),
    key=_key_or_value("key", "kdim"),
    value=_key_or_value("value", "vdim"),
    add_bias_kv=one_of("add_bias_kv", False, False, True),
    key_padding_mask=_padding_mask("key_padding_mask", "keys"),
    attn_mask=_pair_mask("attn_mask", "queries", "keys"),
    is_causal=_promise("attn_mask"),
)
_DEPTHS = ("num_layers", "num_encoder_layers", "num_decoder_layers")
TRANSFORMER = HEADS.but(
    always=("d_model", "nhead", "dim_feedforward", "dropout", "enable_nested_tensor", *_DEPTHS)
).where(
    attends_to_itself=constant(False),
    add_bias_kv=constant(False),
    d_model=lambda draw: draw["embed_dim"],
    nhead=lambda draw: draw["num_heads"],
    dim_feedforward=one_of("dim_feedforward", 4, 1, 9),
    dropout=one_of("dropout", 0.0, 0.0, 0.0, OMIT, 1.0),
    activation=_activation,
    layer_norm_eps=one_of("eps", 1e-5, 1e-3, 0.5),
    norm_first=lambda draw: draw.flag("norm_first"),
    **{name: _depth(name) for name in _DEPTHS},
    encoder_layer=_block("nn.TransformerEncoderLayer"),
    decoder_layer=_block("nn.TransformerDecoderLayer"),
    norm=lambda draw: Call("last_norm", "function", "nn.LayerNorm", (draw["d_model"],)),
    enable_nested_tensor=constant(False),  # which leaves other values in the padded places
    src=_sequence("src", "keys"),
    memory=_sequence("memory", "keys"),
    tgt=_sequence("tgt", "queries"),
    mask=_pair_mask("mask", "keys", "keys"),
    src_mask=_pair_mask("src_mask", "keys", "keys"),
    tgt_mask=_pair_mask("tgt_mask", "queries", "queries"),
    memory_mask=_pair_mask("memory_mask", "queries", "keys"),
    src_key_padding_mask=_padding_mask("src_key_padding_mask", "keys"),
    tgt_key_padding_mask=_padding_mask("tgt_key_padding_mask", "queries"),
    memory_key_padding_mask=_padding_mask("memory_key_padding_mask", "keys"),
    is_causal=_promise("src_mask", "mask"),
    **{f"{part}_is_causal": _promise(f"{part}_mask") for part in ("src", "tgt", "memory")},
)

HINTS = {
    "scaled_dot_product_attention": SUMMING.but(dtypes=FLOATING, program=_attend).where(
        sizes=lambda draw: draw.sizes(5),
        input_shape=_query_shape,
        query=same_shaped("input", tame),
        key=_keyed("key", 3),
        value=_keyed("value", 4),
        attn_mask=_score_mask,
        is_causal=one_of("is_causal", False, False, True),
        dropout_p=one_of("dropout_p", 0.0, 0.0, 0.0, 0.0, 0.25, 1.0),
        scale=one_of("scale", 1.0, 0.25, 2.0, unusual=(0.0, -0.5)),
    ),
    "multihead_attention": MULTIHEAD,
    "multi_head_attention_forward": MULTIHEAD.where(
        batch_first=constant(False),
        embed_dim_to_check=lambda draw: draw["embed_dim"],
        dropout_p=lambda draw: 0.0 if draw["training"] else 0.5,
        in_proj_weight=_projection(
            "in_weight", 3, "embed_dim", lambda draw: not _is_separate(draw)
        ),
        in_proj_bias=_projection("in_bias", 3, None, lambda draw: draw.flag("in_proj_bias")),
        out_proj_weight=_projection("out_weight", 1, "embed_dim", constant(True)),
        out_proj_bias=_projection("out_bias", 1, None, lambda draw: draw.flag("out_proj_bias")),
        q_proj_weight=_projection("q_weight", 1, "embed_dim", _is_separate),
        k_proj_weight=_projection("k_weight", 1, "kdim", _is_separate),
        v_proj_weight=_projection("v_weight", 1, "vdim", _is_separate),
        bias_k=_extra_key("bias_k"),
        bias_v=_extra_key("bias_v"),
        static_k=_static("static_k"),
        static_v=_static("static_v"),
    ).but(always=("q_proj_weight", "k_proj_weight", "v_proj_weight")),
    "transformer transformer_encoder transformer_decoder": TRANSFORMER,
    "transformer_encoder_layer transformer_decoder_layer": TRANSFORMER,
}
