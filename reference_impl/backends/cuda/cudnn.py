"""cuDNN's functions, and the descriptors that tell it about arrays."""

from __future__ import annotations

import ctypes
import math
import weakref
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from reference_impl.backends.cuda.library import Library
from reference_impl.backends.kernels import Shape, Window

CUDNN = Library(
    "cudnn",
    {
        "Create": "p",
        "SetStream": "pp",
        "CreateTensorDescriptor": "p",
        "CreateFilterDescriptor": "p",
        "CreateConvolutionDescriptor": "p",
        "DestroyTensorDescriptor": "p",
        "DestroyFilterDescriptor": "p",
        "DestroyConvolutionDescriptor": "p",
        "SetTensorNdDescriptor": "piipp",
        "SetFilterNdDescriptor": "piiip",
        "SetConvolutionNdDescriptor": "pipppii",
        "SetConvolutionGroupCount": "pi",
        "SetConvolutionMathType": "pi",
        "GetConvolutionForwardAlgorithm_v7": "pppppipp",
        "GetConvolutionBackwardDataAlgorithm_v7": "pppppipp",
        "GetConvolutionBackwardFilterAlgorithm_v7": "pppppipp",
        "GetConvolutionForwardWorkspaceSize": "pppppip",
        "GetConvolutionBackwardDataWorkspaceSize": "pppppip",
        "GetConvolutionBackwardFilterWorkspaceSize": "pppppip",
        "ConvolutionForward": "pppppppipzppp",
        "ConvolutionBackwardData": "pppppppipzppp",
        "ConvolutionBackwardFilter": "pppppppipzppp",
    },
)

NOT_SUPPORTED = range(3000, 4000)
"""The statuses with which cuDNN declines a valid call."""

_DATA_TYPES = {np.dtype(np.float32): 0, np.dtype(np.float64): 1}
_CHANNELS_LAST = 1
_CROSS_CORRELATION = 1
_MATH_WITH_TF32, _MATH_WITHOUT_TF32 = 0, 3


class Descriptor:
    """A tensor, filter or convolution descriptor. Its handle is valid while it lives."""

    def __init__(self, kind: str, *settings: Any) -> None:
        self.handle = CUDNN.create(f"Create{kind}Descriptor")
        weakref.finalize(self, CUDNN.call, f"Destroy{kind}Descriptor", self.handle)
        CUDNN.call(f"Set{kind}NdDescriptor", self.handle, *settings)


def _ints(values: Sequence[int]) -> Any:
    return (ctypes.c_int * len(values))(*values)


@lru_cache(maxsize=1024)
def describe_batch(shape: Shape, dtype: np.dtype[Any]) -> Descriptor:
    """A dense channels-last batch with two or three spatial dimensions."""
    _, channels, *space = shape
    steps = [channels * math.prod(space[dim:]) for dim in range(len(space) + 1)]
    strides = [steps[0], 1, *steps[1:]]
    return Descriptor("Tensor", _DATA_TYPES[dtype], len(shape), _ints(shape), _ints(strides))


def describe_filter(shape: Shape, dtype: np.dtype[Any]) -> Descriptor:
    """A dense channels-last weight."""
    return Descriptor("Filter", _DATA_TYPES[dtype], _CHANNELS_LAST, len(shape), _ints(shape))


def describe_convolution(
    window: Window, groups: int, dtype: np.dtype[Any], allow_tf32: bool
) -> Descriptor:
    """How the filter slides, and in which precision."""
    geometry = map(_ints, (window.padding, window.stride, window.dilation))
    descriptor = Descriptor(
        "Convolution", len(window.size), *geometry, _CROSS_CORRELATION, _DATA_TYPES[dtype]
    )
    CUDNN.call("SetConvolutionGroupCount", descriptor.handle, groups)
    math_type = _MATH_WITH_TF32 if allow_tf32 else _MATH_WITHOUT_TF32
    CUDNN.call("SetConvolutionMathType", descriptor.handle, math_type)
    return descriptor
