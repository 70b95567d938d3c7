"""Making a module whose values will be set afterwards."""

from __future__ import annotations

import inspect
from typing import Any

from reference_impl.nn.init import _is_skipping
from reference_impl.nn.modules.module import M, Module


def skip_init(module_cls: type[M], *args: Any, **kwargs: Any) -> M:
    """Make a module while the functions of `nn.init` do nothing, so its values are arbitrary."""
    if not issubclass(module_cls, Module):
        raise RuntimeError(f"skip_init: {module_cls} is not a kind of Module")
    if "device" not in inspect.signature(module_cls).parameters:
        raise RuntimeError(f"skip_init: {module_cls.__name__} must take a `device`")
    token = _is_skipping.set(True)
    try:
        return module_cls(*args, **{"device": "cpu", **kwargs})
    finally:
        _is_skipping.reset(token)
