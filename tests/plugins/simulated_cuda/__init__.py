"""A GPU in host memory, under the real CUDA back end. Importing this package installs it.

It stands in for CuPy, cuDNN and cuBLAS as their documentation describes them, and runs our own
kernels thread by thread. So it tests the back end's logic, and says nothing about real hardware.
"""

import sys

from simulated_cuda import collectives, libraries, runtime

sys.modules.update(runtime.modules())
collectives.install(sys.modules["cupy"].cuda)

from reference_impl.backends.cuda import library  # noqa: E402

library.load = libraries.load
