"""The named tuples of ops that have several results."""

from __future__ import annotations

from typing import Any, NamedTuple

from reference_impl._core.tensor import Tensor


def _shown(results: Any) -> str:
    fields = ",\n".join(f"{name}={value!r}" for name, value in results._asdict().items())
    return f"torch.return_types.{type(results).__name__}(\n{fields})"


class _ValuesAndIndices(NamedTuple):
    values: Tensor
    indices: Tensor

    def __repr__(self) -> str:
        return _shown(self)


class max(_ValuesAndIndices):
    """The largest values along a dimension, and their positions."""


class min(_ValuesAndIndices):
    """The smallest values along a dimension, and their positions."""
