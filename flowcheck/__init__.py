"""Does a PyTorch-compatible library behave like PyTorch, and is it faster?

The names below are for writing tests. They load torch, so that waits until one of them is used.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from flowcheck.dialect import *  # noqa: F403
    from flowcheck.testing import *  # noqa: F403

__all__ = [  # noqa: F405
    "autotest",
    "choice_tensor",
    "constant",
    "cpu_device",
    "globaltest",
    "gpu_device",
    "nothing",
    "oneof",
    "os",
    "profile",
    "random",
    "random_bool",
    "random_device",
    "random_dtype",
    "random_or_nothing",
    "random_pytorch_tensor",
    "random_tensor",
    "torch",
]
# A star import leaves these out, so that it does not replace a file's own `flow`.
_ON_REQUEST = ("GenArgDict", "GenArgList", "flow", "type_name_to_flow_type", "type_name_to_np_type")
_OF_DIALECT = ("globaltest", "profile", *_ON_REQUEST)


def __getattr__(name: str) -> Any:
    if name not in (*__all__, *_ON_REQUEST):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from flowcheck.namesakes import own_package

    module = "flowcheck.dialect" if name in _OF_DIALECT else "flowcheck.testing"
    with own_package("autotest"):
        return getattr(importlib.import_module(module), name)
