"""Matrix products, by cuBLAS."""

from __future__ import annotations

import math
from typing import NamedTuple

import cupy
import numpy as np

from reference_impl.backends.cuda import matmul as settings
from reference_impl.backends.cuda.library import ONE_AND_ZERO, Library
from reference_impl.backends.kernels import Array

CUBLAS = Library(
    "cublas",
    {
        "Create_v2": "p",
        "SetStream_v2": "pp",
        "SetWorkspace_v2": "ppz",
        "GemmStridedBatchedEx": "piiiiippiiqpiiqppiiqiii",
    },
    suffix="_v2",
)

_DATA_AND_COMPUTE_TYPES = {np.dtype(np.float32): (0, 68), np.dtype(np.float64): (1, 70)}
_COMPUTE_TF32 = 77
_DEFAULT_ALGORITHM = -1
_WORKSPACE_BYTES = 32 * 2**20  # what NVIDIA recommends for Hopper; its own cannot be captured


class _Matrices(NamedTuple):
    """A stack of matrices as cuBLAS reads their transposes, since it counts columns first."""

    array: Array
    transposed: bool
    leading: int
    step: int


def _matrices(array: Array) -> _Matrices:
    rows, columns = array.shape[-2:]
    *outer, down, across = (stride // array.itemsize for stride in array.strides)
    step = outer[0] if outer else 0
    if across == 1 and down >= columns:
        return _Matrices(array, False, down, step)
    if down == 1 and across >= rows:
        return _Matrices(array, True, across, step)
    return _Matrices(array.copy("C"), False, columns, rows * columns)


def matmul(left: Array, right: Array) -> Array:
    """The product of two non-empty matrices, or of two equally long stacks of them."""
    data_type, compute_type = _DATA_AND_COMPUTE_TYPES[left.dtype]
    if settings.allow_tf32 and left.dtype == np.float32:
        compute_type = _COMPUTE_TF32
    *stack, rows, inner = left.shape
    columns = right.shape[-1]
    out = cupy.empty((*stack, rows, columns), left.dtype)
    a, b = _matrices(right), _matrices(left)  # the transpose of a product reverses its factors
    one, zero = ONE_AND_ZERO[left.dtype]
    handle, workspace = CUBLAS.handle(), cupy.empty(_WORKSPACE_BYTES, np.uint8)
    CUBLAS.call("SetWorkspace_v2", handle, workspace.data.ptr, _WORKSPACE_BYTES)
    CUBLAS.call(
        "GemmStridedBatchedEx",
        *(handle, a.transposed, b.transposed, columns, rows, inner, one),
        *(a.array.data.ptr, data_type, a.leading, a.step),
        *(b.array.data.ptr, data_type, b.leading, b.step),
        *(zero, out.data.ptr, data_type, columns, rows * columns),
        *(math.prod(stack), compute_type, _DEFAULT_ALGORITHM),
    )
    return out
