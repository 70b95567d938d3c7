"""The table of fused kernels that a back end may fill in. Each family has a file."""

from __future__ import annotations

from reference_impl.backends.kernels.arguments import Array, Shape, Sweep, Window
from reference_impl.backends.kernels.elementwise import ElementwiseKernels
from reference_impl.backends.kernels.factorizations import FactorizationKernels
from reference_impl.backends.kernels.movement import MovementKernels
from reference_impl.backends.kernels.pooling import PoolingKernels
from reference_impl.backends.kernels.products import ProductKernels
from reference_impl.backends.kernels.reductions import ReductionKernels
from reference_impl.backends.kernels.training import TrainingKernels

__all__ = ["Array", "Kernels", "Shape", "Sweep", "Window"]


class Kernels(
    ElementwiseKernels,
    MovementKernels,
    ReductionKernels,
    ProductKernels,
    PoolingKernels,
    TrainingKernels,
    FactorizationKernels,
):
    """Faster ways to compute what the ops' plain definitions compute.

    Every method may decline a call by returning None, as all of them do here; the op then uses
    its plain definition. A back end overrides the ones that it has.

    Calls arrive validated. Arrays have torch's logical shape (batch, channels, space) and any
    non-negative strides, and may be empty. A result is a new array, dense in whichever order of
    dimensions suits the kernel: the tensor around it shows torch's strides all the same.
    Nothing may be remembered about an array's contents between calls, because users can write
    to memory unseen.
    """

    @property
    def queued(self) -> Kernels:
        """The same kernels, for a caller that only wraps their results in tensors.

        On the CPU, these may return before they have run.
        """
        return self
