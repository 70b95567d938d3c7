"""What an adapter imports. Workers supply this module, so flowcheck need not be installed there."""

from autotest.worker.adapters import Adapter, MappedAdapter, MissingName, Unmapped, spells

__all__ = ["Adapter", "MappedAdapter", "MissingName", "Unmapped", "spells"]
