"""A third party's back end, found by its entry point, whose arrays are not NumPy's."""

import numpy as np
from strict_arrays import StrictArray, StrictGenerator, scipy_library, xp

from reference_impl.backends import Backend


class StrictBackend(Backend):
    name = "strict"
    xp = xp

    def __init__(self, index):
        self.index = index or 0

    def scipy(self, module):
        return scipy_library(module)

    def empty(self, shape, dtype):
        # Whatever reads memory that it has not written gets NaN or -1.
        array = np.empty(shape, dtype)
        array.reshape(-1).view(np.uint8).fill(1 if dtype.kind == "b" else 255)
        return StrictArray(array)

    def view(self, memory, dtype, shape, strides, offset):
        return StrictArray(np.ndarray(shape, dtype, memory.hidden, offset, strides))

    def address(self, array):
        return array.hidden.ctypes.data

    def from_host(self, array):
        return StrictArray(np.array(array))

    def to_host(self, array):
        return array.get()

    def random_generator(self, seed):
        return StrictGenerator(seed)
