"""Registries of a module's hooks."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable
from typing import Any, TypeAlias

from reference_impl._graph.node import RemovableHandle

Hook: TypeAlias = Callable[..., Any]
Hooks: TypeAlias = OrderedDict[int, Hook]


def register(hooks: Hooks, hook: Hook, prepend: bool = False) -> RemovableHandle:
    """Put a hook last in a registry, or first."""
    handle = RemovableHandle(hooks)
    while handle.id in hooks:  # an unpickled module has hooks that another process numbered
        handle = RemovableHandle(hooks)
    hooks[handle.id] = hook
    hooks.move_to_end(handle.id, last=not prepend)
    return handle


def as_tuple(value: Any) -> tuple[Any, ...]:
    """Several values as they are, and a lone value as a tuple of one."""
    return value if isinstance(value, tuple) else (value,)
