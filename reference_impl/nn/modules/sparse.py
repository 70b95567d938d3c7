"""Layers that look up rows of a table."""

from __future__ import annotations

from typing import Self

from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType
from reference_impl._core.tensor import Tensor
from reference_impl._ops.creation import empty
from reference_impl._ops.embeddings import checked_padding_index
from reference_impl.nn import functional as F
from reference_impl.nn import init
from reference_impl.nn.modules.members import Member
from reference_impl.nn.modules.module import Module
from reference_impl.nn.parameter import Parameter

_DEFAULTS = {"padding_idx": None, "max_norm": None, "norm_type": 2, "scale_grad_by_freq": False}


class Embedding(Module):
    """A learnt vector for each index. That of `padding_idx` starts as zeros and is not trained.

    >>> torch.nn.Embedding(10, 3, padding_idx=-1)(torch.tensor([9])).tolist()
    [[0.0, 0.0, 0.0]]
    """

    weight = Member("_parameters")

    def __init__(
        self,
        num_embeddings: int,
        embedding_dim: int,
        padding_idx: int | None = None,
        max_norm: float | None = None,
        norm_type: float = 2.0,
        scale_grad_by_freq: bool = False,
        sparse: bool = False,
        _weight: Tensor | None = None,
        _freeze: bool = False,
        device: DeviceLike | None = None,
        dtype: DType | None = None,
    ) -> None:
        super().__init__()
        if sparse:
            raise NotImplementedError("Embedding: there are no sparse gradients; use sparse=False")
        if padding_idx is not None:
            padding_idx = checked_padding_index("Embedding", padding_idx, num_embeddings)
        self.num_embeddings, self.embedding_dim = shape = num_embeddings, embedding_dim
        self.padding_idx, self.max_norm, self.norm_type = padding_idx, max_norm, norm_type
        self.scale_grad_by_freq, self.sparse = scale_grad_by_freq, sparse
        table = empty(shape, device=device, dtype=dtype) if _weight is None else _weight
        if table.shape != shape:
            raise AssertionError(f"Embedding: a weight of {list(table.shape)} is not {list(shape)}")
        self.weight = Parameter(table, requires_grad=not _freeze)
        if _weight is None:
            self.reset_parameters()

    @classmethod
    def from_pretrained(
        cls,
        embeddings: Tensor,
        freeze: bool = True,
        padding_idx: int | None = None,
        max_norm: float | None = None,
        norm_type: float = 2.0,
        scale_grad_by_freq: bool = False,
        sparse: bool = False,
    ) -> Self:
        """A layer whose weight is this matrix, and is trained only with `freeze=False`."""
        if embeddings.ndim != 2:
            raise AssertionError(f"from_pretrained: {list(embeddings.shape)} is not a matrix")
        rows, columns = embeddings.shape
        settings = padding_idx, max_norm, norm_type, scale_grad_by_freq, sparse
        return cls(rows, columns, *settings, _weight=embeddings, _freeze=freeze)

    def reset_parameters(self) -> None:
        """Draw the weight from the standard normal distribution, but for the padding row."""
        init.normal_(self.weight)
        if self.padding_idx is not None:
            init.zeros_(self.weight.detach()[self.padding_idx])

    def forward(self, input: Tensor) -> Tensor:
        settings = self.padding_idx, self.max_norm, self.norm_type, self.scale_grad_by_freq
        return F.embedding(input, self.weight, *settings, self.sparse)

    def extra_repr(self) -> str:
        changed = [name for name, usual in _DEFAULTS.items() if getattr(self, name) != usual]
        sizes = f"{self.num_embeddings}, {self.embedding_dim}"
        return f"{sizes}, {self._settings(*changed)}" if changed else sizes
