"""The named tuples of ops that have several results."""

from __future__ import annotations

from typing import NamedTuple

from reference_impl._core.tensor import Tensor


class _ValuesAndIndices(NamedTuple):
    values: Tensor
    indices: Tensor

    def __repr__(self) -> str:
        fields = ",\n".join(f"{name}={value!r}" for name, value in self._asdict().items())
        return f"torch.return_types.{type(self).__name__}(\n{fields})"


class max(_ValuesAndIndices):
    """The largest values along a dimension, and their positions."""


class min(_ValuesAndIndices):
    """The smallest values along a dimension, and their positions."""
