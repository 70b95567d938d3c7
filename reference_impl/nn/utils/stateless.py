"""Calling a module with other tensors than its own."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

from reference_impl._core.tensor import Tensor
from reference_impl.nn.modules.hooks import as_tuple
from reference_impl.nn.modules.module import Module

_ABSENT = object()


def functional_call(
    module: Module,
    parameters_and_buffers: dict[str, Tensor],
    args: Any = None,
    kwargs: dict[str, Any] | None = None,
    *,
    tie_weights: bool = True,
    strict: bool = False,
) -> Any:
    """Call the module with these tensors at their dotted paths, and then put its own back.

    With `tie_weights`, a tensor stands in at all paths of the one that it replaces. If `strict`,
    the paths must be exactly the module's. What the call assigns to a path goes into the dict.

    >>> given = {"weight": torch.tensor([[2.0]]), "bias": torch.tensor([1.0])}
    >>> functional_call(torch.nn.Linear(1, 1), given, torch.tensor([3.0]))
    tensor([7.])
    """
    own: dict[str, Tensor] = dict(module.named_parameters(remove_duplicate=False))
    own.update(module.named_buffers(remove_duplicate=False))
    given = _with_ties(own, parameters_and_buffers) if tie_weights else parameters_and_buffers
    if strict and given.keys() != own.keys():
        missing, unexpected = sorted(own.keys() - given), sorted(given.keys() - own)
        raise RuntimeError(f"functional_call: lacks {missing}, and did not expect {unexpected}")
    with contextlib.ExitStack() as replacements:
        for path, tensor in given.items():
            replacements.enter_context(_replaced(module, path, tensor))
        result = module(*(() if args is None else as_tuple(args)), **(kwargs or {}))
        for path in parameters_and_buffers:
            parameters_and_buffers[path] = getattr(*module._owner_of(path))
        return result


def _with_ties(own: dict[str, Tensor], given: dict[str, Tensor]) -> dict[str, Tensor]:
    stand_ins: dict[Tensor, Tensor] = {}
    for path, tensor in given.items():
        if path in own and stand_ins.setdefault(own[path], tensor) is not tensor:
            raise ValueError(f"functional_call: {path!r} is tied to a path with another tensor")
    return {path: stand_ins[tensor] for path, tensor in own.items() if tensor in stand_ins} | given


@contextlib.contextmanager
def _replaced(module: Module, path: str, tensor: Tensor | None) -> Iterator[None]:
    owner, name = module._owner_of(path)
    registry = owner._registry_of(name)
    # Plain assignment would refuse a tensor with a history in the place of a parameter.
    place = vars(owner)[registry] if registry else vars(owner)
    old = place.get(name, _ABSENT)
    for value in (tensor, old):
        if not (value is None or value is _ABSENT or isinstance(value, Tensor)):
            raise TypeError(f"functional_call: {path!r} is for tensors, not {type(value).__name__}")
    place[name] = tensor
    try:
        yield
    finally:
        if old is _ABSENT:
            del place[name]
        else:
            place[name] = old
