"""Makes the adapter that a target calls for."""

import importlib
import runpy
import sys
from collections.abc import Mapping
from typing import Any

from . import adapters
from .adapters import Adapter, MappedAdapter
from .adapters.compiled import CompileAdapter
from .adapters.function import FunctionAdapter
from .adapters.oneflow import OneFlowAdapter
from .adapters.paddle import PaddleAdapter
from .adapters.tinygrad import TinygradAdapter

COMPILED = "torch.compile"
SHIPPED: dict[str, type[Adapter]] = {
    "oneflow": OneFlowAdapter,
    "paddle": PaddleAdapter,
    "tinygrad": TinygradAdapter,
}


def _users_adapter(source: str) -> type[Adapter]:
    """The last subclass of Adapter that a file or module defines."""
    sys.modules["flowcheck.adapters"] = adapters
    if source.endswith(".py"):
        defined = runpy.run_path(source)
    else:
        defined = vars(importlib.import_module(source))
    classes = [each for each in defined.values() if isinstance(each, type)]
    own = [
        each
        for each in classes
        if issubclass(each, Adapter) and each.__module__ == defined["__name__"]
    ]
    if not own:
        raise TypeError(f"{source} defines no subclass of flowcheck.adapters.Adapter")
    return own[-1]


def load_adapter(setup: Mapping[str, Any]) -> Adapter:
    """`setup` is the parent's first message."""
    module, device = setup["module"], setup["device"]
    adapter: Adapter
    if setup["impl"]:
        adapter = FunctionAdapter(module, device, setup["impl"], setup["signatures"])
    elif setup["adapter"]:
        adapter = _users_adapter(setup["adapter"])(module, device)
    elif module == COMPILED:
        adapter = CompileAdapter(setup["compile_backend"], device)
    else:
        adapter = SHIPPED.get(module, Adapter)(module, device)
    if isinstance(adapter, MappedAdapter):
        adapter.signatures = setup["signatures"]
    adapter.start()
    return adapter
