"""CuPy's JIT and the driver's launches. Each of a block's threads is a greenlet."""

import ctypes
import re
from types import SimpleNamespace

import numpy as np
import strict_arrays
from cupyx.jit import _cuda_types
from greenlet import getcurrent, greenlet

jit = SimpleNamespace(
    blockIdx=SimpleNamespace(),
    threadIdx=SimpleNamespace(),
    blockDim=SimpleNamespace(),
    _cuda_types=_cuda_types,
    rawkernel=lambda device: lambda function: function,
    grid=lambda ndim: jit.blockIdx.x * jit.blockDim.x + jit.threadIdx.x,
    syncthreads=lambda: getcurrent().parent.switch(),
)
translated, shared = [], {}


def transpile(function, attributes, mode, types, returned):
    translated.append((function, types))
    return SimpleNamespace(code="", func_name=len(translated) - 1, options=())


def raw_kernel(code, name, options):
    return SimpleNamespace(kernel=SimpleNamespace(ptr=name))


def shared_memory(dtype, size):
    if (dtype, size) not in shared:
        shared[dtype, size] = np.full(size, np.nan, dtype)
    return shared[dtype, size]


def atomic_add(array, index, value):
    array[index] += value


jit._compile = SimpleNamespace(transpile=transpile)
jit.shared_memory, jit.atomic_add = shared_memory, atomic_add


def values_at(address, dtype, count):
    memory = (ctypes.c_char * (count * dtype.itemsize)).from_address(address)
    return np.frombuffer(memory, dtype)


def parameter_at(address, kind):
    """A copy of a parameter, as the driver makes one."""
    if isinstance(kind, _cuda_types.Scalar):
        value = values_at(address, kind.dtype, 1)[0]
        return value if kind.dtype.kind == "f" else value.item()
    if length := re.search(r"array<.*, (\d+)>", str(kind)):
        size = 4 if str(kind.child_type) == "int" else 8
        return [parameter_at(address + size * n, kind.child_type) for n in range(int(length[1]))]
    target = ctypes.c_void_p.from_address(address).value
    return target and values_at(target, kind.child_type.dtype, 2**31)


def run_block(function, values, threads):
    """Each thread in turn runs as far as its next barrier."""
    shared.clear()
    waiting = [greenlet(lambda: function(*values)) for _ in range(threads)]
    while waiting:
        for jit.threadIdx.x, thread in enumerate(waiting):
            thread.switch()
        assert len({thread.dead for thread in waiting}) == 1, "some threads missed a barrier"
        waiting = [thread for thread in waiting if not thread.dead]


def launch_kernel(number, blocks, y, z, threads, block_y, block_z, memory, stream, table, extra):
    assert blocks > 0 and 0 < threads <= 1024 and y == z == block_y == block_z == 1
    function, types = translated[number]
    addresses = (ctypes.c_void_p * len(types)).from_address(table)
    values = list(map(parameter_at, addresses, types))

    def run():
        jit.blockDim.x = threads
        with np.errstate(all="ignore"), strict_arrays.inside_kernel():
            for jit.blockIdx.x in range(blocks):
                run_block(function, values, threads)

    run()
    strict_arrays.note(run)
