"""Which calls the CPU takes. Kernels that combine the elements along some dimensions."""

from __future__ import annotations

from reference_impl.backends.cpu.table.base import (
    FEWEST_FOR_ONE_PASS,
    Table,
    suits,
)
from reference_impl.backends.kernels import Array, Shape


class ReductionTable(Table):
    def sum(self, input: Array, dims: Shape) -> Array | None:
        if not suits(input.size, FEWEST_FOR_ONE_PASS, input):
            return None
        return self._run("reduction.sum_dims", input, dims)
