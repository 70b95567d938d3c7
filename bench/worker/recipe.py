"""What there is to train, and the contract of the function that a user writes to say so."""

import copy
import functools
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from autotest.worker.adapter import Adapter
from bench.worker.source import run_on

_CONTRACT = "(model, inputs), (model, inputs, loss) or (model, inputs, loss, labels)"


class ModelError(Exception):
    """A user's function breaks the contract."""


@dataclass(frozen=True)
class Recipe:
    """A step minimises `loss(model(*inputs), *labels)`. Inputs in a dict are passed by keyword."""

    model: Any
    inputs: tuple[Any, ...] | dict[str, Any]
    loss: Callable[..., Any]
    labels: tuple[Any, ...]

    def run(self, inputs: Any) -> Any:
        return self.model(**inputs) if isinstance(inputs, dict) else self.model(*inputs)


def load_recipe(adapter: Adapter, source: str, function: str) -> Recipe:
    """Call the user's function on the adapter's library, and check what it returns."""
    build = run_on(adapter.library, source).get(function)
    if not callable(build):
        raise ModelError(f"{source} has no function called {function!r}")
    parts = build()
    if not isinstance(parts, tuple | list) or not 2 <= len(parts) <= 4:
        raise ModelError(f"{function}() must return {_CONTRACT}, not {_describe(parts)}")
    model, inputs, loss, labels = (*parts, None, None)[:4]
    if not isinstance(model, adapter.resolve("nn.Module")):
        raise ModelError(f"the model must be an nn.Module, not {_describe(model)}")
    if not any(parameter.requires_grad for parameter in model.parameters()):
        raise ModelError("the model has no parameters to train")
    if not tensors_in(adapter, inputs):
        raise ModelError(f"the inputs must be or hold a tensor, but are {_describe(inputs)}")
    if loss is not None and not callable(loss):
        raise ModelError(f"the third of {_CONTRACT} must be callable, not {_describe(loss)}")
    if loss is None:
        loss, labels = functools.partial(_default_loss, adapter), None
    inputs = inputs if isinstance(inputs, dict) else _as_tuple(inputs)
    return Recipe(model, inputs, loss, () if labels is None else _as_tuple(labels))


def map_tensors(
    adapter: Adapter, change: Callable[[str, Any], Any], value: Any, path: str = ""
) -> Any:
    """A copy of nested tuples, lists and dicts, with `change(path, tensor)` for each tensor."""
    if adapter.is_tensor(value):
        return change(path, value)
    if isinstance(value, dict):
        changed = copy.copy(value)
        for key, item in value.items():
            changed[key] = map_tensors(adapter, change, item, f"{path}[{key}]")
        return changed
    if isinstance(value, tuple | list):
        items = [map_tensors(adapter, change, v, f"{path}[{i}]") for i, v in enumerate(value)]
        return getattr(type(value), "_make", type(value))(items)
    return value


def tensors_in(adapter: Adapter, value: Any, path: str = "") -> dict[str, Any]:
    """The tensors in nested tuples, lists and dicts, by their paths."""
    found: dict[str, Any] = {}
    map_tensors(adapter, found.setdefault, value, path)
    return found


def _default_loss(adapter: Adapter, output: Any) -> Any:
    """The mean squared distance of each output from a fixed pattern.

    Without the pattern, an output that ends in a normalization would have no gradient.
    """
    terms = []
    for tensor in tensors_in(adapter, output).values():
        if tensor.requires_grad:
            gap = tensor - _pattern(adapter, adapter.shape(tensor), adapter.dtype(tensor))
            terms.append((gap * gap).mean())
    if not terms:
        raise ModelError("the model's output holds no tensor that depends on its parameters")
    return sum(terms[1:], terms[0])


@functools.cache
def _pattern(adapter: Adapter, shape: tuple[int, ...], dtype: str) -> Any:
    return adapter.tensor(np.cos(np.arange(math.prod(shape))).reshape(shape), dtype)


def _as_tuple(value: Any) -> tuple[Any, ...]:
    return tuple(value) if isinstance(value, tuple | list) else (value,)


def _describe(value: Any) -> str:
    size = f" of length {len(value)}" if isinstance(value, tuple | list) else ""
    return f"a value of type {type(value).__name__}{size}"
