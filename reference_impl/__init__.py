"""A torch-compatible library, for `import reference_impl as torch`. It never imports torch."""

# ruff: noqa: F401
import math as _math

from reference_impl import (
    autograd,
    backends,
    cpu,
    cuda,
    distributed,
    fft,
    linalg,
    nn,
    optim,
    random,
    return_types,
    serialization,
    signal,
    special,
    testing,
    utils,
    version,
)
from reference_impl._core import tensor_types as _tensor_types
from reference_impl._core.devices import device, get_default_device, set_default_device
from reference_impl._core.dtypes import (
    bfloat16,
    bool,
    complex64,
    complex128,
    dtype,
    finfo,
    float16,
    float32,
    float64,
    get_default_dtype,
    iinfo,
    int8,
    int16,
    int32,
    int64,
    set_default_dtype,
    uint8,
    uint16,
    uint32,
    uint64,
)
from reference_impl._core.layouts import (
    channels_last,
    channels_last_3d,
    contiguous_format,
    layout,
    memory_format,
    preserve_format,
    strided,
)
from reference_impl._core.promotion import can_cast, promote_types, result_type
from reference_impl._core.random import (
    Generator,
    default_generator,
    get_rng_state,
    initial_seed,
    manual_seed,
    seed,
    set_rng_state,
)
from reference_impl._core.shapes import Size
from reference_impl._core.storage import UntypedStorage
from reference_impl._core.tensor import Tensor
from reference_impl._generated import methods as _methods
from reference_impl._generated.functions import *  # noqa: F403
from reference_impl._graph.modes import (
    enable_grad,
    inference_mode,
    is_grad_enabled,
    is_inference_mode_enabled,
    no_grad,
    set_grad_enabled,
)
from reference_impl.backends.cpu.threads import get_num_threads, set_num_threads
from reference_impl.backends.cuda import OutOfMemoryError
from reference_impl.backends.cuda.matmul import (
    get_float32_matmul_precision,
    set_float32_matmul_precision,
)
from reference_impl.backends.determinism import (
    are_deterministic_algorithms_enabled,
    get_deterministic_debug_mode,
    is_deterministic_algorithms_warn_only_enabled,
    set_deterministic_debug_mode,
    use_deterministic_algorithms,
)
from reference_impl.serialization import load, save
from reference_impl.version import __version__

e, pi, inf, nan = _math.e, _math.pi, _math.inf, _math.nan
newaxis = None

short, int, long = int16, int32, int64
half, float, double = float16, float32, float64
cfloat, cdouble = complex64, complex128
(
    BoolTensor, ByteTensor, CharTensor, ShortTensor, IntTensor, LongTensor,
    HalfTensor, BFloat16Tensor, FloatTensor, DoubleTensor,
) = _tensor_types.all_for("cpu")  # fmt: skip
