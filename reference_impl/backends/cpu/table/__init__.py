"""Which calls the compiled kernels take: float32, and large enough to repay a launch.

Each plan's module is imported on first use, so a program that needs none never loads numba.
"""

from reference_impl.backends.cpu.table.elementwise import ElementwiseTable
from reference_impl.backends.cpu.table.factorizations import FactorizationTable
from reference_impl.backends.cpu.table.movement import MovementTable
from reference_impl.backends.cpu.table.pooling import PoolingTable
from reference_impl.backends.cpu.table.products import ProductTable
from reference_impl.backends.cpu.table.reductions import ReductionTable
from reference_impl.backends.cpu.table.training import TrainingTable


class CpuKernels(
    ElementwiseTable,
    MovementTable,
    ReductionTable,
    ProductTable,
    PoolingTable,
    TrainingTable,
    FactorizationTable,
):
    """All families."""
