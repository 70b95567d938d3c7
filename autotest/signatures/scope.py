"""Which of torch's callables are checked, and why each of the others is not."""

import re
from importlib.metadata import version

from autotest.signatures.forms import CONVERSIONS, OPERATORS, form_name

# Where the functions of the `torch` namespace that compute are defined. One from anywhere else is
# left out, so a setting or a loader that a later torch adds is never called.
_COMPUTING_ORIGINS = ("operator", "torch.functional", "torch._lowrank", "torch._lobpcg")

_RELEASE = tuple(map(int, version("torch").split(".")[:2]))
_LATELY_REMOVED = "@(cholesky|qr)" if _RELEASE >= (2, 14) else ""

# Each reason, and patterns for the paths that it applies to. `@` is either `torch` or `Tensor`.
_REASONS = {
    "for sparse tensors": r"""
        @\w*sparse\w* @\w*(crow|ccol|row|col)_indices(_copy)? @(indices|values)(_copy)?
        @(is_coalesced|coalesce|dense_dim|to_dense|native_norm)
        @(smm|dsmm|hsmm|spmm|hspmm|saddmm|sspaddmm)""",
    "for quantized tensors": r"""
        @(q_|quantize|fbgemm_)\w+ @(qscheme|dequantize|int_repr|empty_quantized)
        @(choose_qparams_optimized|fused_moving_avg_obs_fake_quant)""",
    "for named or nested tensors": r"""
        @(rename_?|refine_names|align_\w+|has_names|to_padded_tensor|index)""",
    "specific to one back end": r"""
        @(cudnn|miopen|mkldnn)_\w+ @to_mkldnn @batch_norm_(backward_\w+|elemt|gather_\w+|stats)
        nn\.functional\.(scaled_|grouped_|scaled_grouped_)mm""",
    "moves tensors between devices or processes": r"""
        @(cuda|ipu|mtia|xpu|pin_memory|is_pinned|record_stream|share_memory_|is_shared)
        @(is_distributed|is_vulkan_available) nn\.(DataParallel|SyncBatchNorm)""",
    "exposes raw memory, or exchanges it with a file or another library": r"""
        @(\w*data_ptr|storage|storage_type|untyped_storage|numpy|from_\w+|frombuffer)
        @(module_load|as_subclass|set_)""",
    "drives autograd, and is checked through the gradients of other ops": r"""
        Tensor\.(backward|register_\w+|retain_grad|reinforce)""",
    "takes a Python function": r"Tensor\.(apply_|map_|map2_) nn\.utils\.skip_init",
    "for the compiler": r"@sym_\w+ @slice_inverse",
    "removed from torch, which only raises an error": rf"""
        @(eig|symeig|lstsq|solve) torch\.matrix_rank {_LATELY_REMOVED}""",
    "a deprecated spelling that only warns and forwards": r"nn\.init\.(?!calculate_gain)\w*[a-z]",
    "a legacy constructor, which leaves memory uninitialised": r"Tensor\.new",
    "iterates from a random start to an approximate answer": r"torch\.lobpcg",
    "returns complex32, an experimental dtype": r"Tensor\.chalf",
    "a base class or a container": r"""
        nn\.(Module|Container|(Module|Parameter)(List|Dict)|RNNBase|RNNCellBase)""",
    "a helper of torch's own": r"""
        nn\.functional\.(assert_int_or_pair|boolean_dispatch|\w+_torch_function\w*)
        nn\.utils\.rnn\.(bind|invert_permutation) nn\.utils\.parametrize\.cached""",
}
_PATTERNS = {
    reason: re.compile("|".join(patterns.replace("@", r"(torch|Tensor)\.").split()))
    for reason, patterns in _REASONS.items()
}


def reason_to_leave_out(path: str, origin: str) -> str:
    """Empty for a callable that computes on dense tensors.

    >>> reason_to_leave_out("Tensor.to_sparse", "operator"), reason_to_leave_out("add", "operator")
    ('for sparse tensors', '')
    """
    name = form_name(path)
    attribute = name.rpartition(".")[2]
    if attribute.startswith("_"):
        # Only a tensor can be left of `@`, so syntax never reaches `__rmatmul__`.
        has_syntax = attribute in (*OPERATORS, *CONVERSIONS) and attribute != "__rmatmul__"
        return "" if has_syntax else "a special method that no operator or conversion reaches"
    for reason, pattern in _PATTERNS.items():
        if pattern.fullmatch(name):
            return reason
    if "." not in path and origin not in _COMPUTING_ORIGINS:
        return "a setting, loader or tool, which computes nothing on tensors"
    return ""
