"""Which calls the CPU takes. Kernels that move elements without changing them."""

from __future__ import annotations

from reference_impl.backends.cpu.table.base import (
    Table,
    suits,
)
from reference_impl.backends.cpu.table.elementwise import FEWEST_FOR_FORMULA
from reference_impl.backends.kernels import Array


class MovementTable(Table):
    def copy(self, source: Array, out: Array) -> Array | None:
        if not suits(out.size, FEWEST_FOR_FORMULA["clone"], source, out):
            return None
        return self._run("copying.copy", source, out)
