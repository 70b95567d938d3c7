"""Back ends: where tensors live, and what computes on them."""

from reference_impl.backends import cuda, cudnn
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Kernels, Window
from reference_impl.backends.registry import host_copies

__all__ = ["Backend", "Kernels", "Window", "cuda", "cudnn", "host_copies"]
