"""The parts of CuPy that the back end uses, on strict arrays."""

import ctypes
import time
from types import ModuleType, SimpleNamespace

import cupy
import numpy as np
import strict_arrays
from cupyx import errstate
from strict_arrays import StrictArray, StrictGenerator, scipy_library, xp

from simulated_cuda import kernels

TOTAL_BYTES = 2**34
streams = []


class Pointer:
    def __init__(self, owner, ptr):
        self.owner, self.ptr = owner, ptr

    @property
    def mem(self):
        return self.owner

    def __add__(self, offset):
        return Pointer(self.owner, self.ptr + offset)

    def memset_async(self, value, size):
        strict_arrays.note(lambda: ctypes.memset(self.ptr, value, size))
        ctypes.memset(self.ptr, value, size)


def array_at(address, shape, dtype, strides=None, owner=None):
    """A NumPy array on raw memory, which keeps `owner` alive."""
    last = np.prod(shape, dtype=int) - 1
    reach = np.dot(np.subtract(shape, 1), strides) if strides else last * np.dtype(dtype).itemsize
    memory = (ctypes.c_char * int(reach + np.dtype(dtype).itemsize)).from_address(address)
    memory.owner = owner
    return np.ndarray(shape, dtype, memory, 0, strides)


class ArrayType(type):
    def __instancecheck__(cls, value):
        return isinstance(value, StrictArray)

    def __call__(cls, shape, dtype, pointer, strides=None):
        return StrictArray(array_at(pointer.ptr, shape, dtype, strides, pointer.owner))


class Chunk:
    """A pool's share of memory, which goes back when the last array on it does."""

    def __init__(self, pool, size):
        self.pool, self.size = pool, size
        self.memory = np.full(size, 255, np.uint8)
        pool.used += size

    def __del__(self):
        self.pool.used -= self.size


class MemoryPool:
    used = 0

    def malloc(self, size):
        if size > TOTAL_BYTES:
            raise MemoryError
        return SimpleNamespace(mem=Chunk(self, size))

    def used_bytes(self):
        return self.used

    total_bytes = used_bytes

    def free_all_blocks(self):
        pass


class Stream:
    """Work runs at once. Unlike on a GPU, it does so while it is being captured too."""

    done = True

    def __init__(self, non_blocking=False, priority=0):
        self.ptr = id(self)

    def __enter__(self):
        streams.append(self)

    def __exit__(self, *exception):
        streams.pop()

    def is_capturing(self):
        return bool(strict_arrays.captures)

    def begin_capture(self):
        strict_arrays.reads.clear()
        strict_arrays.captures.append([])

    def end_capture(self):
        captured = strict_arrays.captures.pop()
        if strict_arrays.reads:
            raise RuntimeError("the host read a value during the capture")
        return SimpleNamespace(launch=lambda: [work() for work in captured])

    def synchronize(self):
        pass

    def wait_event(self, event):
        pass


class Event:
    done = True

    def __init__(self, block, disable_timing, interprocess):
        self.time = None

    def record(self, stream):
        self.time = time.perf_counter()

    def synchronize(self):
        pass


def cupy_module():
    fake, pool = ModuleType("cupy"), MemoryPool()
    allocator = SimpleNamespace(malloc=pool.malloc)

    def alloc(size):
        chunk = allocator.malloc(size).mem
        strict_arrays.note(lambda: chunk)  # a graph keeps the memory that it works on
        return Pointer(chunk, chunk.memory.ctypes.data)

    def empty(shape, dtype):
        size = int(np.prod(shape, dtype=int)) * np.dtype(dtype).itemsize
        if not size:
            return StrictArray(np.empty(shape, dtype))
        return fake.ndarray(shape, dtype, alloc(size))

    def asarray(value, *args, **kwargs):
        on_device = StrictArray(np.array(value)) if isinstance(value, np.ndarray) else value
        return xp.asarray(on_device, *args, **kwargs)

    Stream.null = Stream()
    Stream.null.ptr = 0
    properties = {"name": b"Simulated GPU", "major": 9, "minor": 0}
    fake.cuda = SimpleNamespace(
        Device=lambda index: SimpleNamespace(use=lambda: None),
        alloc=alloc,
        compiler=cupy.cuda.compiler,
        driver=SimpleNamespace(launchKernel=kernels.launch_kernel),
        Stream=Stream,
        Event=Event,
        MemoryPool=MemoryPool,
        memory=SimpleNamespace(OutOfMemoryError=MemoryError),
        set_allocator=lambda malloc: setattr(allocator, "malloc", malloc),
        get_current_stream=lambda: streams[-1] if streams else Stream.null,
        get_elapsed_time=lambda start, end: 1000 * (end.time - start.time),
        runtime=SimpleNamespace(
            getDeviceCount=lambda: 1,
            getDeviceProperties=lambda index: properties,
            deviceSynchronize=lambda: None,
            memGetInfo=lambda: (TOTAL_BYTES - pool.used, TOTAL_BYTES),
        ),
    )
    fake.random = SimpleNamespace(Generator=StrictGenerator, Philox4x3210=int)
    fake.RawKernel = kernels.raw_kernel
    fake.ndarray = ArrayType("ndarray", (), {})
    fake.empty, fake.asarray, fake.get_default_memory_pool = empty, asarray, lambda: pool
    fake.__getattr__, fake.__spec__ = lambda name: getattr(xp, name), cupy.__spec__
    return fake


def modules():
    """What to put in `sys.modules`."""
    StrictArray.data = property(lambda self: Pointer(self.hidden, self.hidden.ctypes.data))
    replaced = {"cupy": cupy_module(), "cupyx": SimpleNamespace(jit=kernels.jit, errstate=errstate)}
    replaced["cupyx.jit"] = kernels.jit
    libraries = {name: scipy_library(name) for name in ("special", "linalg", "fft")}
    for name, library in libraries.items():
        replaced[f"cupyx.scipy.{name}"], library.__spec__ = library, None
    replaced["cupyx.scipy"] = SimpleNamespace(**libraries)
    return replaced
