"""Where torch's stubs allow a call that torch itself refuses, or misstate a default."""

from collections.abc import Mapping
from typing import Any

Described = list[Mapping[str, Any]]

# The first parameter that goes by keyword only, beside `memory_format`, which always does.
_KEYWORD_ONLY_FROM = {
    "tensor": "dtype",
    "as_tensor": "dtype",
    "Tensor.new_ones": "dtype",
    "Tensor.new_tensor": "dtype",
    "nn.functional.gelu": "approximate",
    "nn.functional.scaled_dot_product_attention": "scale",
}
_POSITIONAL_ONLY = (
    "from_numpy", "set_flush_denormal", "set_num_interop_threads", "set_num_threads", "wait",
    "Tensor.apply_",
)  # fmt: skip
_WITHOUT_OUT = ("Tensor.", "linalg.matrix_exp")
_KEYWORDS = {
    ("hsmm", "input"): "mat1",
    ("nn.functional.one_hot", "tensor"): "input",
    ("Tensor.requires_grad_", "mode"): "requires_grad",
    ("Tensor.to", "other"): "tensor",
}


def corrected(path: str, overload: Described) -> Described:
    """The parameters that a caller can pass, each with the keyword that torch takes for it."""
    parameters: Described = []
    by_keyword = False
    for each in overload:
        name, passing = each["name"], each["passing"]
        is_private = name.startswith("_")
        starts_keywords = name == "memory_format" and not path.startswith("nn.")
        by_keyword |= is_private or starts_keywords or name == _KEYWORD_ONLY_FROM.get(path)
        if is_private or (name == "out" and path.startswith(_WITHOUT_OUT)):
            continue
        if path in _POSITIONAL_ONLY or name in ("self", "from_"):  # `from` is Python's keyword
            passing = "position"
        elif by_keyword:
            passing = "keyword"
        if name == "reduction" and "." not in path and each.get("default") == 1:
            each = {**each, "default": 0}  # `torch.kl_div` and its like reduce nothing unless asked
        parameters.append(
            {**each, "passing": passing, "keyword": _KEYWORDS.get((path, name), name)}
        )
    return parameters
