"""Changes what torch's own operators answer, beneath autograd and inside composite ops."""

from collections.abc import Callable
from typing import Any

# Gets an operator's name without `special_`, its arguments, and a function that runs it.
Handler = Callable[[str, Any, Callable[[], Any]], Any]

_SATURATING = ("tanh", "sigmoid")


def intercepting(torch: Any, handler: Handler) -> Any:
    """A context in which the handler answers for each operator."""

    class Intercepting(torch.utils._python_dispatch.TorchDispatchMode):
        @classmethod
        def _should_skip_dynamo(cls) -> bool:
            return False  # or torch would spend seconds on importing its compiler

        def __torch_dispatch__(self, op: Any, types: Any, args: Any, kwargs: Any = None) -> Any:
            name = op.overloadpacket.__name__.removeprefix("special_")
            return handler(name, args, lambda: op(*args, **kwargs or {}))

    return Intercepting()


def gates_rounded_down(torch: Any) -> Any:
    """A context in which saturating functions give the next number towards zero.

    Their slopes are computed from their results, where one rounding near 1 costs many digits.
    """

    def lower(name: str, _: Any, run: Callable[[], Any]) -> Any:
        result = run()
        if name.removesuffix("_") in _SATURATING and result.is_floating_point():
            result.copy_(result.nextafter(result.new_zeros(())))
        return result

    return intercepting(torch, lower)
