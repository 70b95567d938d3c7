"""cuDNN and cuBLAS on raw host pointers, called through ctypes. torch does their arithmetic."""

import ctypes
import functools
import itertools
import traceback
from types import SimpleNamespace

import numpy as np
import torch
from strict_arrays import note

from simulated_cuda.runtime import array_at

DTYPES = {0: np.float32, 1: np.float64}
INTERNAL_ERROR = 4000
objects = {}
handles = itertools.count(1)


def ints(address, count):
    return tuple(array_at(address, (count,), np.int32).tolist())


def tensor(descriptor, address):
    if address is None:
        return None
    described = objects[descriptor]
    strides = [stride * np.dtype(described.dtype).itemsize for stride in described.strides]
    return torch.from_numpy(array_at(address, described.shape, described.dtype, strides))


def store(out, result, alpha, beta):
    factors = [array_at(address, (1,), out.numpy().dtype)[0] for address in (alpha, beta)]
    assert factors == [1, 0]
    assert out.shape == result.shape
    out.copy_(result)


def create(address):
    handle = ctypes.c_void_p.from_address(address).value = next(handles)
    objects[handle] = SimpleNamespace()


def set_tensor(descriptor, dtype, rank, shape, strides):
    assert rank >= 4
    shape, strides = ints(shape, rank), ints(strides, rank)
    objects[descriptor] = SimpleNamespace(dtype=DTYPES[dtype], shape=shape, strides=strides)


def set_filter(descriptor, dtype, channels_last, rank, shape):
    shape = ints(shape, rank)
    order = (0, *range(2, rank), 1) if channels_last else range(rank)
    strides = torch.empty_permuted(shape, tuple(order), device="meta").stride()
    objects[descriptor] = SimpleNamespace(dtype=DTYPES[dtype], shape=shape, strides=strides)


def set_convolution(descriptor, rank, padding, stride, dilation, cross_correlation, dtype):
    assert cross_correlation == 1
    geometry = {"padding": padding, "stride": stride, "dilation": dilation}
    objects[descriptor] = {name: ints(address, rank) for name, address in geometry.items()}


def suggest(handle, first, second, convolution, out, most, count, results):
    """Winograd first, which the back end must pass over; then algorithm 1."""
    from reference_impl.backends.cuda.convolution import Candidate

    ctypes.c_int.from_address(count).value = 2
    (Candidate * 2).from_address(results)[:] = Candidate(5), Candidate(1, deterministic=1)


def workspace_size(handle, first, second, convolution, out, algorithm, size):
    ctypes.c_size_t.from_address(size).value = 64


def convolve(which, handle, alpha, a, a_at, b, b_at, conv, algorithm, work, size, beta, c, c_at):
    assert (algorithm, size) == (1, 64) and work
    first, second, out = tensor(a, a_at), tensor(b, b_at), tensor(c, c_at)
    name = f"conv{out.ndim - 2}d"
    if which == "Forward":
        result = getattr(torch, name)(first, second, **objects[conv])
    elif which == "BackwardData":
        result = getattr(torch.nn.grad, f"{name}_input")(out.shape, first, second, **objects[conv])
    else:
        result = getattr(torch.nn.grad, f"{name}_weight")(first, out.shape, second, **objects[conv])
    store(out, result, alpha, beta)


def gemm(handle, a_transposed, b_transposed, m, n, k, alpha, *rest):
    count = rest[13]

    def matrices(address, dtype, leading, step, rows, columns, transposed=False):
        shape = (count, columns, rows) if transposed else (count, rows, columns)
        assert leading >= shape[1]
        strides = [stride * np.dtype(DTYPES[dtype]).itemsize for stride in (step, 1, leading)]
        stack = torch.from_numpy(array_at(address, shape, DTYPES[dtype], strides))
        return stack.mT if transposed else stack

    product = matrices(*rest[:4], m, k, a_transposed) @ matrices(*rest[4:8], k, n, b_transposed)
    store(matrices(*rest[9:13], m, n), product, alpha, rest[8])


def ignore(*args):
    pass


FUNCTIONS = {
    "cublasCreate_v2": create,
    "cublasSetStream_v2": ignore,
    "cublasSetWorkspace_v2": ignore,
    "cublasGemmStridedBatchedEx": gemm,
    "cudnnCreate": create,
    "cudnnSetStream": ignore,
    "cudnnSetTensorNdDescriptor": set_tensor,
    "cudnnSetFilterNdDescriptor": set_filter,
    "cudnnSetConvolutionNdDescriptor": set_convolution,
    "cudnnSetConvolutionGroupCount": lambda conv, count: objects[conv].update(groups=count),
    "cudnnSetConvolutionMathType": ignore,
}
for kind in ("Tensor", "Filter", "Convolution"):
    FUNCTIONS[f"cudnnCreate{kind}Descriptor"] = create
    FUNCTIONS[f"cudnnDestroy{kind}Descriptor"] = objects.pop
for which in ("Forward", "BackwardData", "BackwardFilter"):
    FUNCTIONS[f"cudnnGetConvolution{which}Algorithm_v7"] = suggest
    FUNCTIONS[f"cudnnGetConvolution{which}WorkspaceSize"] = workspace_size
    FUNCTIONS[f"cudnnConvolution{which}"] = functools.partial(convolve, which)


class Function:
    """Takes `argtypes` as a C function does, and has ctypes convert the arguments."""

    def __init__(self, body):
        self.body = body

    @functools.cached_property
    def pointer(self):
        return ctypes.CFUNCTYPE(ctypes.c_int, *self.argtypes)(self.status)

    def status(self, *args):
        try:
            self.body(*args)
            if self.body is gemm or hasattr(self.body, "func"):
                note(lambda: self.body(*args))
        except Exception:
            traceback.print_exc()
            return INTERNAL_ERROR
        return 0

    def __call__(self, *args):
        assert len(args) == len(self.argtypes)
        return self.pointer(*args)


def load(name):
    return SimpleNamespace(**{name: Function(body) for name, body in FUNCTIONS.items()})
