"""Calling a module: its `forward`, and the hooks around that."""

from __future__ import annotations

import functools
import warnings
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from reference_impl._core.tensor import Tensor
from reference_impl._graph.node import RemovableHandle
from reference_impl.backends.cpu.backlog import THREAD, run_ahead
from reference_impl.nn.modules.backward_hooks import BackwardWatch
from reference_impl.nn.modules.hooks import Hook, Hooks, as_tuple, register
from reference_impl.nn.modules.members import Members


@dataclass
class _WithOptions:
    """A hook that was registered with options."""

    hook: Hook
    with_kwargs: bool = False
    always_call: bool = False

    def __call__(self, *arguments: Any) -> Any:
        return self.hook(*arguments)


@dataclass
class _OnLastOp:
    """The forward hook that puts a backward hook on the node of a module's first output."""

    hook: Hook

    def __call__(self, module: Calling, args: Any, output: Any) -> None:
        while not isinstance(output, Tensor):
            output = next(iter(output.values())) if isinstance(output, dict) else output[0]
        if output.grad_fn is not None:
            output.grad_fn.register_hook(functools.partial(self.hook, module))


def _missing_forward(self: Any, *input: Any) -> Any:
    raise NotImplementedError(f"{type(self).__name__} does not define forward()")


class Calling(Members):
    """The part of `Module` that runs it."""

    forward: Callable[..., Any] = _missing_forward

    _forward_pre_hooks: Hooks
    _forward_hooks: Hooks
    _backward_pre_hooks: Hooks
    _backward_hooks: Hooks

    def __init__(self) -> None:
        super().__init__()
        vars(self).update(
            _forward_pre_hooks=OrderedDict(),
            _forward_hooks=OrderedDict(),
            _backward_pre_hooks=OrderedDict(),
            _backward_hooks=OrderedDict(),
        )

    def register_forward_pre_hook(
        self, hook: Hook, *, prepend: bool = False, with_kwargs: bool = False
    ) -> RemovableHandle:
        """Let `hook(module, args)` see the arguments, and replace them by returning others.

        `with_kwargs`, it is `hook(module, args, kwargs)`, and returns both or nothing.
        """
        entry = _WithOptions(hook, with_kwargs) if with_kwargs else hook
        return register(self._forward_pre_hooks, entry, prepend)

    def register_forward_hook(
        self,
        hook: Hook,
        *,
        prepend: bool = False,
        with_kwargs: bool = False,
        always_call: bool = False,
    ) -> RemovableHandle:
        """Let `hook(module, args, output)` see the output, and replace it by returning another.

        `with_kwargs` puts the keywords before the output. `always_call` runs it after errors too.
        """
        entry = _WithOptions(hook, with_kwargs, always_call) if with_kwargs or always_call else hook
        return register(self._forward_hooks, entry, prepend)

    def register_full_backward_pre_hook(self, hook: Hook, prepend: bool = False) -> RemovableHandle:
        """Let `hook(module, grad_output)` see or replace the gradients of the outputs."""
        return register(self._backward_pre_hooks, hook, prepend)

    def register_full_backward_hook(self, hook: Hook, prepend: bool = False) -> RemovableHandle:
        """Let `hook(module, grad_input, grad_output)` see or replace those of the arguments."""
        return register(self._backward_hooks, hook, prepend)

    def register_backward_hook(self, hook: Hook) -> RemovableHandle:
        """Like a full backward hook, but it sees only the op that made the first output."""
        return register(self._forward_hooks, _OnLastOp(hook))

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if (
            self._forward_pre_hooks
            or self._forward_hooks
            or self._backward_pre_hooks
            or self._backward_hooks
        ):
            return _HookedCall(self, args, kwargs).run()
        if THREAD.is_inside or not self._modules:  # a single layer has nothing to run ahead to
            return self.forward(*args, **kwargs)
        return run_ahead(self.forward, *args, **kwargs)


def _entries(hooks: Hooks) -> list[_WithOptions]:
    """A snapshot, since a hook may remove itself or add another."""
    return [h if isinstance(h, _WithOptions) else _WithOptions(h) for h in hooks.values()]


class _HookedCall:
    """One call of a module that has hooks."""

    def __init__(self, module: Calling, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        self._module, self._args, self._kwargs = module, args, kwargs
        self._output: Any = None
        self._waiting = _entries(module._forward_hooks)

    def run(self) -> Any:
        module = self._module
        watch = BackwardWatch(module, module._backward_pre_hooks, module._backward_hooks)
        try:
            for entry in _entries(module._forward_pre_hooks):
                self._before(entry)
            self._args = watch.arguments(self._args)
            self._output = module.forward(*self._args, **self._kwargs)
            self._waiting = _entries(module._forward_hooks)
            while self._waiting:
                self._after(self._waiting.pop(0))
        except Exception:
            self._after_error()
            raise
        return watch.output(self._output)

    def _before(self, entry: _WithOptions) -> None:
        answer = self._ask(entry)
        if answer is None:
            return
        if not entry.with_kwargs:
            self._args = as_tuple(answer)
        elif isinstance(answer, tuple) and len(answer) == 2:
            self._args, self._kwargs = answer
        else:
            raise RuntimeError(f"a pre-hook with_kwargs must return (args, kwargs), not {answer}")

    def _after(self, entry: _WithOptions) -> None:
        if (answer := self._ask(entry, self._output)) is not None:
            self._output = answer

    def _after_error(self) -> None:
        for entry in self._waiting:
            try:
                if entry.always_call:
                    self._after(entry)
            except Exception as error:  # the first error is the one to raise
                warnings.warn(f"an always_call hook failed too: {error!r}", stacklevel=4)

    def _ask(self, entry: _WithOptions, *output: Any) -> Any:
        keywords = [self._kwargs] if entry.with_kwargs else []
        return entry(self._module, self._args, *keywords, *output)
