"""Fingerprints of a tensor's elements."""

from __future__ import annotations

from typing import Any

from reference_impl._core.shapes import Dims, Shape
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, METHOD, OUT, op
from reference_impl._executors.primitive import primitive
from reference_impl._ops.extrema import filled_dims
from reference_impl._ops.reductions import spread_dims
from reference_impl.backends.kernels import Array


@primitive(widen=True)
def _xor_of_bits(xp: Any, input: Array, dims: Shape, keepdim: bool) -> Array:
    bits = input.astype(xp.float64 if input.dtype.kind == "f" else xp.int64).view(xp.uint64)
    for dim in dims:
        bits = bits.swapaxes(0, dim)
        while half := len(bits) // 2:
            bits[:half] ^= bits[-half:]
            bits = bits[:-half]
        bits = bits.swapaxes(0, dim)
    return (bits if keepdim else bits.squeeze(dims)).copy()


@op(FUNCTION, OUT)
def hash_tensor(input: Tensor, dim: Dims = (), *, keepdim: bool = False, mode: int = 0) -> Tensor:
    """The exclusive or of the elements' bits, each taken as float64 or int64. It is uint64.

    >>> torch.tensor([5, 3]).hash_tensor()
    tensor(6, dtype=torch.uint64)
    """
    if mode != 0:
        raise RuntimeError(f"hash_tensor: the only mode is 0, not {mode}")
    dims = filled_dims("hash_tensor", input, dim)
    if input.dtype.is_complex and input.numel():
        raise NotImplementedError(f"hash_tensor is not defined for {input.dtype}")
    return _xor_of_bits(input.real, dims, keepdim)


@op(METHOD, name="hash_tensor")
def hash_tensor_method(
    input: Tensor, *dims: Any, dim: Dims = (), keepdim: bool = False, mode: int = 0
) -> Tensor:
    """The exclusive or of the elements' bits, each taken as float64 or int64. It is uint64."""
    chosen = spread_dims("hash_tensor", dims, dim if dim != () else None)
    return hash_tensor(input, chosen, keepdim=keepdim, mode=mode)
