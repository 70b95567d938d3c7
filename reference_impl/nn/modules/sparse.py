"""Layers that look up rows of a table."""

from __future__ import annotations

from typing import Any, Self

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


class _Table(Module):
    weight = Member("_parameters")

    def __init__(
        self,
        shape: tuple[int, int],
        padding_idx: int | None,
        sparse: bool,
        given: Tensor | None,
        **placement: Any,
    ) -> None:
        super().__init__()
        name = self._get_name()
        if sparse:
            raise NotImplementedError(f"{name}: there are no sparse gradients; use sparse=False")
        if padding_idx is not None:
            padding_idx = checked_padding_index(name, padding_idx, shape[0])
        self.num_embeddings, self.embedding_dim = shape
        self.padding_idx, self.sparse = padding_idx, sparse
        table = empty(shape, **placement) if given is None else given
        if table.shape != shape:
            raise AssertionError(f"{name}: a weight of {list(table.shape)} is not {list(shape)}")
        self.weight = Parameter(table, requires_grad=False)
        if given is None:
            self.reset_parameters()

    def reset_parameters(self) -> None:
        """Draw the weight from the standard normal distribution, but for the padding row."""
        init.normal_(self.weight)
        if self.padding_idx is not None:
            init.zeros_(self.weight.detach()[self.padding_idx])

    def _changed(self, *names: str) -> list[str]:
        return [self._settings(name) for name in names if getattr(self, name) != _DEFAULTS[name]]


def _shape_of(embeddings: Tensor) -> tuple[int, int]:
    if embeddings.ndim != 2:
        raise AssertionError(f"from_pretrained: {list(embeddings.shape)} is not a matrix")
    return embeddings.shape[0], embeddings.shape[1]


class Embedding(_Table):
    """A learnt vector for each index. That of `padding_idx` starts as zeros and is not trained.

    >>> torch.nn.Embedding(10, 3, padding_idx=-1)(torch.tensor([9])).tolist()
    [[0.0, 0.0, 0.0]]
    """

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
        shape = num_embeddings, embedding_dim
        super().__init__(shape, padding_idx, sparse, _weight, device=device, dtype=dtype)
        self.max_norm, self.norm_type = max_norm, norm_type
        self.scale_grad_by_freq = scale_grad_by_freq
        self.requires_grad_(not _freeze)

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
        settings = padding_idx, max_norm, norm_type, scale_grad_by_freq, sparse
        rows, columns = _shape_of(embeddings)
        return cls(rows, columns, *settings, _weight=embeddings, _freeze=freeze)

    def forward(self, input: Tensor) -> Tensor:
        settings = self.padding_idx, self.max_norm, self.norm_type, self.scale_grad_by_freq
        return F.embedding(input, self.weight, *settings, self.sparse)

    def extra_repr(self) -> str:
        return ", ".join(
            [f"{self.num_embeddings}, {self.embedding_dim}", *self._changed(*_DEFAULTS)]
        )


class EmbeddingBag(_Table):
    """The sum, mean or maximum of the learnt vectors of each bag of indices."""

    def __init__(
        self,
        num_embeddings: int,
        embedding_dim: int,
        max_norm: float | None = None,
        norm_type: float = 2.0,
        scale_grad_by_freq: bool = False,
        mode: str = "mean",
        sparse: bool = False,
        _weight: Tensor | None = None,
        include_last_offset: bool = False,
        padding_idx: int | None = None,
        device: DeviceLike | None = None,
        dtype: DType | None = None,
    ) -> None:
        shape = num_embeddings, embedding_dim
        super().__init__(shape, padding_idx, sparse, _weight, device=device, dtype=dtype)
        self.max_norm, self.norm_type, self.mode = max_norm, norm_type, mode
        self.scale_grad_by_freq, self.include_last_offset = scale_grad_by_freq, include_last_offset
        self.requires_grad_()

    @classmethod
    def from_pretrained(
        cls,
        embeddings: Tensor,
        freeze: bool = True,
        max_norm: float | None = None,
        norm_type: float = 2.0,
        scale_grad_by_freq: bool = False,
        mode: str = "mean",
        sparse: bool = False,
        include_last_offset: bool = False,
        padding_idx: int | None = None,
    ) -> Self:
        """A layer whose weight is this matrix, and is trained only with `freeze=False`."""
        settings = max_norm, norm_type, scale_grad_by_freq, mode, sparse
        rows, columns = _shape_of(embeddings)
        layer = cls(rows, columns, *settings, embeddings, include_last_offset, padding_idx)
        return layer.requires_grad_(not freeze)

    def forward(
        self, input: Tensor, offsets: Tensor | None = None, per_sample_weights: Tensor | None = None
    ) -> Tensor:
        table = self.max_norm, self.norm_type, self.scale_grad_by_freq, self.mode, self.sparse
        bags = per_sample_weights, self.include_last_offset, self.padding_idx
        return F.embedding_bag(input, self.weight, offsets, *table, *bags)

    def extra_repr(self) -> str:
        changed = self._changed("max_norm", "norm_type", "scale_grad_by_freq")
        settings = *changed, f"mode={self.mode!r}", *self._changed("padding_idx")
        return ", ".join([f"{self.num_embeddings}, {self.embedding_dim}", *settings])
