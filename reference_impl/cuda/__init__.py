"""`torch.cuda`: NVIDIA GPUs, their streams, graphs and memory."""

from reference_impl._core import tensor_types as _tensor_types
from reference_impl.backends.cuda import OutOfMemoryError
from reference_impl.cuda._devices import (
    current_device,
    device_count,
    get_device_capability,
    get_device_name,
    is_available,
    manual_seed,
    manual_seed_all,
    set_device,
    synchronize,
)
from reference_impl.cuda.graphs import (
    CUDAGraph,
    graph,
    graph_pool_handle,
    is_current_stream_capturing,
)
from reference_impl.cuda.memory import (
    empty_cache,
    max_memory_allocated,
    mem_get_info,
    memory_allocated,
    memory_reserved,
    reset_peak_memory_stats,
)
from reference_impl.cuda.streams import Event, Stream, current_stream, default_stream, stream

__all__ = [
    "CUDAGraph",
    "Event",
    "OutOfMemoryError",
    "Stream",
    "current_device",
    "current_stream",
    "default_stream",
    "device_count",
    "empty_cache",
    "get_device_capability",
    "get_device_name",
    "graph",
    "graph_pool_handle",
    "is_available",
    "is_current_stream_capturing",
    "manual_seed",
    "manual_seed_all",
    "max_memory_allocated",
    "mem_get_info",
    "memory_allocated",
    "memory_reserved",
    "reset_peak_memory_stats",
    "set_device",
    "stream",
    "synchronize",
]

(
    BoolTensor, ByteTensor, CharTensor, ShortTensor, IntTensor, LongTensor,
    HalfTensor, BFloat16Tensor, FloatTensor, DoubleTensor,
) = _tensor_types.all_for("cuda")  # fmt: skip
