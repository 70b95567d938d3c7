"""Tools around the tensor library."""

from reference_impl.utils import data

__all__ = ["data"]
