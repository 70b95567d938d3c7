"""Hooks around an optimizer's step, and around saving and loading it."""

from __future__ import annotations

import functools
from collections import OrderedDict
from collections.abc import Callable
from typing import Any

from reference_impl._graph.node import RemovableHandle
from reference_impl.nn.modules.hooks import Hook, Hooks, register


class Hooked:
    """The part of `Optimizer` that holds hooks. Each subclass's `step` is made to run them."""

    _has_stepped = False

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if (step := vars(cls).get("step")) is not None:
            setattr(cls, "step", _with_hooks(step))  # noqa: B010

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_hooks"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)

    def register_step_pre_hook(self, hook: Hook) -> RemovableHandle:
        """Let `hook(optimizer, args, kwargs)` see a step's arguments, or return others."""
        return register(self._registry("before step"), hook)

    def register_step_post_hook(self, hook: Hook) -> RemovableHandle:
        """Call `hook(optimizer, args, kwargs)` after each step."""
        return register(self._registry("after step"), hook)

    def register_state_dict_pre_hook(self, hook: Hook, prepend: bool = False) -> RemovableHandle:
        """Call `hook(optimizer)` before saving."""
        return register(self._registry("before save"), hook, prepend)

    def register_state_dict_post_hook(self, hook: Hook, prepend: bool = False) -> RemovableHandle:
        """Let `hook(optimizer, state_dict)` edit what is saved, or return something else."""
        return register(self._registry("after save"), hook, prepend)

    def register_load_state_dict_pre_hook(
        self, hook: Hook, prepend: bool = False
    ) -> RemovableHandle:
        """Let `hook(optimizer, state_dict)` edit what is loaded, or return something else."""
        return register(self._registry("before load"), hook, prepend)

    def register_load_state_dict_post_hook(
        self, hook: Hook, prepend: bool = False
    ) -> RemovableHandle:
        """Call `hook(optimizer)` after loading."""
        return register(self._registry("after load"), hook, prepend)

    def _registry(self, event: str) -> Hooks:
        # Made on demand, since optimizers that wrap another often skip `__init__`.
        return vars(self).setdefault("_hooks", {}).setdefault(event, OrderedDict())

    def _notify(self, event: str, *arguments: Any) -> None:
        for hook in list(self._registry(event).values()):
            hook(self, *arguments)

    def _filtered(self, event: str, *arguments: Any) -> tuple[Any, ...]:
        """The arguments, after each of the event's hooks has had its chance to replace them."""
        for hook in list(self._registry(event).values()):
            if (answer := hook(self, *arguments)) is None:
                continue
            if len(arguments) == 1:
                answer = (answer,)
            if not isinstance(answer, tuple) or len(answer) != len(arguments):
                raise RuntimeError(f"a step's pre-hook must return (args, kwargs), not {answer}")
            arguments = answer
        return arguments


def _with_hooks(step: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(step)
    def hooked(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        self._has_stepped = True
        if type(self).step is not hooked:  # a subclass's step has run the hooks, and calls this one
            return step(self, *args, **kwargs)
        args, kwargs = self._filtered("before step", (self, *args), kwargs)
        result = step(*args, **kwargs)
        self._notify("after step", args, kwargs)
        return result

    return hooked
