"""The adapters that come with flowcheck, and all that a user's own adapter needs to import."""

from ..adapter import Adapter, MissingName, Unmapped
from ..mapping import MappedAdapter, spells

__all__ = ["Adapter", "MappedAdapter", "MissingName", "Unmapped", "spells"]
