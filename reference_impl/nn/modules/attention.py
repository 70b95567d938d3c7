"""Attention with several heads, as a layer."""

from __future__ import annotations

from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType
from reference_impl._core.tensor import Tensor
from reference_impl._ops.creation import empty
from reference_impl.nn import functional as F
from reference_impl.nn import init
from reference_impl.nn.modules.linear import Linear
from reference_impl.nn.modules.module import Module
from reference_impl.nn.parameter import Parameter

_SEPARATE_WEIGHTS = ("q_proj_weight", "k_proj_weight", "v_proj_weight")


class NonDynamicallyQuantizableLinear(Linear):
    """A plain `Linear`, under the name that torch prints for attention's last projection."""


class MultiheadAttention(Module):
    """Projects queries, keys and values, attends with each head, and projects the joined results.

    >>> x = torch.zeros(5, 2, 8)
    >>> [tuple(result.shape) for result in MultiheadAttention(8, num_heads=4)(x, x, x)]
    [(5, 2, 8), (2, 5, 5)]
    """

    def __init__(
        self,
        embed_dim: int,
        num_heads: int,
        dropout: float = 0.0,
        bias: bool = True,
        add_bias_kv: bool = False,
        add_zero_attn: bool = False,
        kdim: int | None = None,
        vdim: int | None = None,
        batch_first: bool = False,
        device: DeviceLike | None = None,
        dtype: DType | None = None,
    ) -> None:
        super().__init__()
        if min(embed_dim, num_heads) <= 0 or embed_dim % num_heads:
            error = AssertionError if min(embed_dim, num_heads) > 0 else ValueError
            raise error(f"MultiheadAttention: {num_heads} heads cannot share {embed_dim} features")
        self.embed_dim, self.num_heads, self.head_dim = embed_dim, num_heads, embed_dim // num_heads
        self.kdim, self.vdim = (embed_dim if size is None else size for size in (kdim, vdim))
        self.dropout, self.add_zero_attn, self.batch_first = dropout, add_zero_attn, batch_first
        self._qkv_same_embed_dim = is_joint = self.kdim == self.vdim == embed_dim

        def blank(is_wanted: bool, *shape: int) -> Parameter | None:
            return Parameter(empty(shape, device=device, dtype=dtype)) if is_wanted else None

        self.register_parameter("in_proj_weight", blank(is_joint, 3 * embed_dim, embed_dim))
        for name, inputs in zip(_SEPARATE_WEIGHTS, (embed_dim, self.kdim, self.vdim), strict=True):
            self.register_parameter(name, blank(not is_joint, embed_dim, inputs))
        self.register_parameter("in_proj_bias", blank(bias, 3 * embed_dim))
        self.out_proj = NonDynamicallyQuantizableLinear(embed_dim, embed_dim, bias, device, dtype)
        self.bias_k, self.bias_v = (blank(add_bias_kv, 1, 1, embed_dim) for _ in range(2))
        self._reset_parameters()

    def _reset_parameters(self) -> None:
        for name in ("in_proj_weight",) if self._qkv_same_embed_dim else _SEPARATE_WEIGHTS:
            init.xavier_uniform_(getattr(self, name))
        if self.in_proj_bias is not None:
            init.zeros_(self.in_proj_bias)
            init.zeros_(self.out_proj.bias)
        for extra in (self.bias_k, self.bias_v):
            if extra is not None:
                init.xavier_normal_(extra)

    def forward(
        self,
        query: Tensor,
        key: Tensor,
        value: Tensor,
        key_padding_mask: Tensor | None = None,
        need_weights: bool = True,
        attn_mask: Tensor | None = None,
        average_attn_weights: bool = True,
        is_causal: bool = False,
    ) -> tuple[Tensor, Tensor | None]:
        """The result, and the weights that the queries gave to the keys."""
        inputs = query, key, value
        if is_transposed := self.batch_first and query.ndim == 3:
            # Inputs that are one tensor must stay so, to be projected in one product.
            transposed = {id(input): input.transpose(0, 1) for input in inputs}
            query, key, value = (transposed[id(input)] for input in inputs)
        output, weights = F.multi_head_attention_forward(
            query,
            key,
            value,
            self.embed_dim,
            self.num_heads,
            self.in_proj_weight,
            self.in_proj_bias,
            self.bias_k,
            self.bias_v,
            self.add_zero_attn,
            self.dropout,
            self.out_proj.weight,
            self.out_proj.bias,
            self.training,
            key_padding_mask,
            need_weights,
            attn_mask,
            use_separate_proj_weight=not self._qkv_same_embed_dim,
            q_proj_weight=self.q_proj_weight,
            k_proj_weight=self.k_proj_weight,
            v_proj_weight=self.v_proj_weight,
            average_attn_weights=average_attn_weights,
            is_causal=is_causal,
        )
        return output.transpose(0, 1) if is_transposed else output, weights
