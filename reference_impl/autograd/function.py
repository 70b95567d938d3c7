"""Operations whose gradient the user writes."""

from __future__ import annotations

import functools
import weakref
from collections.abc import Callable, Sequence
from typing import Any

from reference_impl._core.tensor import Tensor
from reference_impl._executors.writes import end_write
from reference_impl._graph.modes import MODE, no_grad
from reference_impl._graph.node import Grads, Node, SavedTensor, already_released, edge_to
from reference_impl._graph.writes import MADE_BY_FUNCTION, check_recordable_write, replace_history


class FunctionCtx:
    """What `forward` leaves for `backward`. Any attribute may be set on it."""

    def __init__(self, needs_input_grad: tuple[bool, ...]) -> None:
        self.needs_input_grad = needs_input_grad
        self._to_save: Sequence[Tensor | None] = ()
        self._dirty: Sequence[Tensor] = ()
        self._non_differentiable: Sequence[Tensor] = ()
        self._materializes_grads = True
        self._node: Callable[[], _FunctionNode | None] = lambda: None

    def save_for_backward(self, *tensors: Tensor | None) -> None:
        """Keep tensors for `saved_tensors`, which checks that they have not changed since."""
        for tensor in tensors:
            if tensor is not None and not isinstance(tensor, Tensor):
                raise TypeError(f"save_for_backward: {type(tensor).__name__} is not a Tensor")
        self._to_save = tensors

    @property
    def saved_tensors(self) -> tuple[Any, ...]:
        """What `save_for_backward` was given."""
        node = self._node()
        return () if node is None else node.unpack()

    def mark_dirty(self, *args: Tensor) -> None:
        """Declare the inputs that `forward` changed in place. It must return them too."""
        self._dirty = args

    def mark_non_differentiable(self, *args: Tensor) -> None:
        """Declare the outputs that have no gradient."""
        self._non_differentiable = args

    def set_materialize_grads(self, value: bool) -> None:
        """Choose between zeros (the default) and None as the gradient of an unused output."""
        self._materializes_grads = value


class Function:
    """Subclass it with static `forward` and `backward` methods, and call `apply`.

    >>> class Double(torch.autograd.Function):
    ...     forward = staticmethod(lambda ctx, x: x * 2)
    ...     backward = staticmethod(lambda ctx, grad: grad * 2)
    >>> x = torch.ones(2, requires_grad=True)
    >>> torch.autograd.grad(Double.apply(x).sum(), x)
    (tensor([2., 2.]),)
    """

    @staticmethod
    def forward(*args: Any, **kwargs: Any) -> Any:
        """Compute the outputs from `ctx` and the inputs; with `setup_context`, without `ctx`."""
        raise NotImplementedError("an autograd.Function must define forward")

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Any) -> Any:
        """Fill `ctx`, for a `forward` that does not take it."""
        raise NotImplementedError("this autograd.Function passes ctx to forward")

    @staticmethod
    def backward(ctx: Any, *grad_outputs: Any) -> Any:
        """Compute one gradient, or None, for each input."""
        raise NotImplementedError("an autograd.Function must define backward to have a gradient")

    @classmethod
    def apply(cls, *args: Any, **kwargs: Any) -> Any:
        """Run `forward`, and record the call."""
        needs = tuple(isinstance(arg, Tensor) and arg.requires_grad for arg in args)
        ctx = FunctionCtx(needs)
        node = _FunctionNode(cls, ctx, args) if any(needs) and MODE.recording else None
        with no_grad():
            if cls.setup_context is Function.setup_context:
                output = cls.forward(ctx, *args, **kwargs)
            else:
                output = cls.forward(*args, **kwargs)
                cls.setup_context(ctx, args, output)
        for tensor in ctx._dirty:
            end_write(tensor)
        if node is None:
            return output
        outputs = node.finish(args, output if isinstance(output, tuple) else (output,))
        return outputs if isinstance(output, tuple) else outputs[0]


class _FunctionNode(Node):
    returns_own_tensors = False

    def __init__(self, function: type[Function], ctx: FunctionCtx, inputs: Sequence[Any]) -> None:
        self.function, self.ctx = function, ctx
        self.is_tensor = [isinstance(value, Tensor) for value in inputs]
        self.places: list[int | None] = []  # of each of forward's results among the outputs
        self.saved: list[SavedTensor | None] | None = []
        super().__init__([edge_to(value) for value in inputs if isinstance(value, Tensor)])
        ctx._node = weakref.ref(self)

    def finish(self, inputs: Sequence[Any], results: tuple[Any, ...]) -> tuple[Any, ...]:
        """Give forward's results their history, and save what it asked for."""
        ctx = self.ctx
        if not all(_among(tensor, results) for tensor in ctx._dirty):
            raise RuntimeError(f"{self.name()}: forward must return each tensor it marks as dirty")
        self.places = [self.add_output(r) if isinstance(r, Tensor) else None for r in results]
        outputs = [
            result if place is None else self._adopt(result, place, inputs)
            for result, place in zip(results, self.places, strict=True)
        ]
        own = {id(output): output._output_index for output in outputs if _made_by(output, self)}
        self.saved = [None if t is None else SavedTensor(t, own.get(id(t))) for t in ctx._to_save]
        ctx._to_save = ctx._dirty = ctx._non_differentiable = ()
        return tuple(outputs)

    def _adopt(self, result: Tensor, place: int, inputs: Sequence[Any]) -> Tensor:
        if _among(result, self.ctx._non_differentiable) or not result.dtype._differentiable:
            return result.detach() if result.requires_grad else result
        if _among(result, self.ctx._dirty):
            check_recordable_write(self.name(), result)
            replace_history(result, (self, place))
            return result
        if _among(result, inputs) or result._requires_grad:
            with no_grad():
                result = result.view_as(result)
        if result._base is not None and result._base.requires_grad:
            result._frozen_because, result._base_node = MADE_BY_FUNCTION, result._base._node
        else:
            result._base = result._frozen_because = None
        result._set_history(self, place)
        return result

    def unpack(self) -> tuple[Tensor | None, ...]:
        if self.saved is None:
            raise already_released(self)
        return tuple(None if saved is None else saved.unpack(self) for saved in self.saved)

    def apply(self, grads: Grads, needs: Sequence[bool]) -> Grads:
        if self.ctx._materializes_grads:
            grads = self.filled(grads)
        answer = self.function.backward(
            self.ctx, *(None if place is None else grads[place] for place in self.places)
        )
        answers = answer if isinstance(answer, tuple) else (answer,)
        count = len(self.is_tensor)
        if len(answers) < count or any(extra is not None for extra in answers[count:]):
            raise RuntimeError(f"{self.name()} gave {len(answers)} gradients for {count} inputs")
        pairs = list(zip(answers, self.is_tensor, strict=False))
        for position, (grad, is_tensor) in enumerate(pairs):
            if grad is not None and not (is_tensor and isinstance(grad, Tensor)):
                raise RuntimeError(f"{self.name()} gave input {position} a gradient it cannot have")
        return [grad for grad, is_tensor in pairs if is_tensor]

    def release(self) -> None:
        if self.saved:
            self.saved = None

    def name(self) -> str:
        return f"{self.function.__name__}Backward"


def _among(tensor: Tensor, values: Sequence[Any]) -> bool:
    return any(tensor is value for value in values)


def _made_by(value: object, node: Node) -> bool:
    return isinstance(value, Tensor) and value._node is node


def once_differentiable(fn: Callable[..., Any]) -> Callable[..., Any]:
    """Decorates a `backward` that has no gradient itself, so that asking for one is an error."""

    class Once(Function):
        @staticmethod
        def forward(own_ctx: Any, ctx: Any, *grads: Any) -> Any:
            return fn(ctx, *grads)

        @staticmethod
        def backward(ctx: Any, *grads: Any) -> Any:
            raise RuntimeError(f"{fn.__qualname__} is once_differentiable: it has no gradient")

    return functools.wraps(fn)(lambda ctx, *grads: Once.apply(ctx, *grads))
