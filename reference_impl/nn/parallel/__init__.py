"""Training one model in several processes."""

from reference_impl.nn.parallel.distributed import DistributedDataParallel

__all__ = ["DistributedDataParallel"]
