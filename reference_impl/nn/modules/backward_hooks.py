"""A module's backward hooks, run by nodes that stand before and after its own."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from reference_impl import autograd
from reference_impl._core.tensor import Tensor
from reference_impl._graph.modes import MODE
from reference_impl.nn.modules.hooks import Hook, Hooks, as_tuple

Values: TypeAlias = tuple[Any, ...]
OnGrads: TypeAlias = Callable[[Values], Values]


class BackwardHookFunction(autograd.Function):
    """Passes tensors through, and their gradients through a callback."""

    @staticmethod
    def forward(ctx: Any, callback: OnGrads, fills_in: bool, *tensors: Tensor) -> Values:
        ctx.callback = callback
        ctx.set_materialize_grads(fills_in)
        return tensors

    @staticmethod
    def backward(ctx: Any, *grads: Tensor | None) -> Values:
        return None, None, *ctx.callback(grads)


def _tracked(values: Values) -> list[int]:
    return [
        i for i, value in enumerate(values) if isinstance(value, Tensor) and value.requires_grad
    ]


def _placed(items: Values, positions: list[int], others: Values) -> Values:
    by_position = dict(zip(positions, items, strict=True))
    return tuple(by_position.get(position, other) for position, other in enumerate(others))


def _watched(values: Values, on_grads: OnGrads, fills_in: bool) -> Values:
    """The values, arranged so that `on_grads` gets and returns one gradient or None for each.

    A tensor that went unused gets zeros if `fills_in`, and otherwise None.
    """
    positions, blanks = _tracked(values), (None,) * len(values)
    if not positions:
        return values

    def callback(grads: Values) -> Values:
        answer = on_grads(_placed(grads, positions, blanks))
        return tuple(answer[position] for position in positions)

    tensors = [values[position] for position in positions]
    return _placed(BackwardHookFunction.apply(callback, fills_in, *tensors), positions, values)


class BackwardWatch:
    """Connects the backward hooks to one call's positional arguments and output."""

    def __init__(self, module: object, pre_hooks: Hooks, hooks: Hooks) -> None:
        self._module = module
        self._pre_hooks, self._hooks = list(pre_hooks.values()), list(hooks.values())
        self._is_active = bool(pre_hooks or hooks) and MODE.recording
        self._untracked_arguments: Values | None = None
        self._output_grads: Values | None = None

    def arguments(self, args: Values) -> Values:
        """What to give `forward` in place of `args`."""
        if not self._is_active:
            return args
        if not _tracked(args):
            self._untracked_arguments = (None,) * len(args)
        return _watched(args, self._on_argument_grads, fills_in=True)

    def output(self, output: Any) -> Any:
        """What to return in place of `output`."""
        if not self._is_active:
            return output
        values = _watched(as_tuple(output), self._on_output_grads, fills_in=False)
        return getattr(output, "_make", tuple)(values) if isinstance(output, tuple) else values[0]

    def _on_output_grads(self, grads: Values) -> Values:
        grads = self._output_grads = self._run(self._pre_hooks, grads)
        if self._untracked_arguments is not None:  # no gradient will reach the arguments
            answer = self._on_argument_grads(self._untracked_arguments)
            if any(grad is not None for grad in answer):
                raise RuntimeError("a backward hook gave a gradient, but no argument requires one")
        return grads

    def _on_argument_grads(self, grads: Values) -> Values:
        output_grads, self._output_grads = self._output_grads, None
        # A second derivative may reach the arguments without passing the output.
        return grads if output_grads is None else self._run(self._hooks, grads, output_grads)

    def _run(self, hooks: list[Hook], grads: Values, *more: Values) -> Values:
        for hook in hooks:
            answer = hook(self._module, grads, *more)
            if answer is None:
                continue
            if len(answer) != len(grads):
                raise RuntimeError(
                    f"a backward hook must return {len(grads)} gradients, but gave {len(answer)}"
                )
            grads = tuple(answer)
        return grads
