"""Tools around the tensor library."""

from reference_impl.utils import checkpoint, data

__all__ = ["checkpoint", "data"]
