"""Ops that call a Python function for each element."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from reference_impl._core.promotion import as_number
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import METHOD, op
from reference_impl.backends.registry import HOST


def _overwrite_each(name: str, function: Callable[..., Any], *tensors: Tensor) -> Tensor:
    target = tensors[0]
    for tensor in tensors:
        if tensor.requires_grad:
            raise RuntimeError(f"{name}: a tensor requires grad; use tensor.detach()")
        if tensor._backend is not HOST or tensor.dtype is not target.dtype:
            raise TypeError(f"{name}: expected {target.dtype} on cpu, but got {tensor._describe()}")
    columns = [tensor.expand_as(target).flatten().tolist() for tensor in tensors]
    results = [as_number(name, result) for result in map(function, *columns)]
    return target.copy_(target.new_tensor(results).view_as(target))


@op(METHOD)
def apply_(input: Tensor, callable: Callable[..., Any]) -> Tensor:
    """Replace each element by `callable(element)`.

    >>> torch.tensor([1, 2]).apply_(lambda n: n * 10)
    tensor([10, 20])
    """
    return _overwrite_each("apply_", callable, input)


@op(METHOD)
def map_(input: Tensor, other: Tensor, callable: Callable[..., Any]) -> Tensor:
    """Replace each element by `callable(element, other's element)`."""
    return _overwrite_each("map_", callable, input, other)


@op(METHOD)
def map2_(input: Tensor, x: Tensor, y: Tensor, callable: Callable[..., Any]) -> Tensor:
    """Replace each element by `callable(element, x's element, y's element)`."""
    return _overwrite_each("map2_", callable, input, x, y)
