"""A single function that stands for one of torch's. Everything around it is the library's own."""

import functools
import importlib
from collections.abc import Callable
from inspect import Parameter
from typing import Any

from ..binding import (
    Argument,
    Signatures,
    Slot,
    argument_for,
    is_required,
    is_same,
    name_arguments,
    pair_up,
    parameters_of,
    spell,
    torchs_parameters,
)
from ..program import Call
from . import Adapter, Unmapped

_SPELLINGS = {"dim": ("axis",), "keepdim": ("keepdims",), "eps": ("epsilon",)}


class FunctionAdapter(Adapter):
    def __init__(self, module: str, device: str, impl: str, signatures: Signatures) -> None:
        super().__init__(module, device)
        source, _, self._name = impl.partition(":")
        if not self._name:
            raise ValueError("a function is named as MODULE:FUNCTION")
        self._source, self._signatures = importlib.import_module(source), signatures
        if not callable(self._function):
            raise TypeError(f"{self._name} is not a function")
        self._parameters = _parameters_of(self._function)

    @property
    def _function(self) -> Any:
        return functools.reduce(getattr, self._name.split("."), self._source)

    def version(self) -> str:
        return str(getattr(self._source, "__version__", ""))

    def bind(self, call: Call) -> Callable[[], Any]:
        if call.how != "function" or not call.watch:
            return super().bind(call)
        call = self.on_device(call)
        overloads = self._signatures.get(call.callee, ())
        arguments = name_arguments(overloads, call.args, dict(call.kwargs), self.is_tensor)
        if arguments is None:
            raise Unmapped("a call that torch's signatures do not describe")
        args, kwargs = spell(arguments, *self._pair_up(arguments))
        return functools.partial(self._function, *args, **kwargs)

    def taken(self, path: str) -> list[list[str] | None]:
        """For each of torch's overloads that the function can serve, the parameters it takes."""
        found: list[list[str] | None] = []
        for overload in self._signatures[path]:
            arguments = [argument_for(Slot(*slot), {}) for slot in overload]
            parameters, pairs = self._pair_up(arguments)
            names = [argument.name for argument in pairs.values()]
            serves = all(each.optional or each.name in names for each in arguments)
            served = all(each.name in pairs for each in parameters if is_required(each))
            found.append(names if serves and served else None)
        return found

    def _pair_up(self, arguments: list[Argument]) -> tuple[list[Parameter], dict[str, Argument]]:
        parameters = self._parameters or torchs_parameters(
            [each for each in arguments if not each.optional]
        )
        pairs = pair_up(arguments, parameters, _SPELLINGS)
        # `slope=0.01` in the place of `negative_slope=0.01` is the same parameter.
        for parameter, argument in zip(parameters, arguments, strict=False):
            is_paired = parameter.name in pairs or any(argument is each for each in pairs.values())
            if not is_paired and self._has_role_of(parameter, argument):
                pairs[parameter.name] = argument
        return parameters, pairs

    def _has_role_of(self, parameter: Parameter, argument: Argument) -> bool:
        if argument.name in ("inplace", "out"):
            return False
        return is_required(parameter) or is_same(parameter.default, argument.default)


def _parameters_of(function: Any) -> list[Parameter] | None:
    """The `apply` of an autograd function takes what its `forward` does, but only by position."""
    forward = getattr(getattr(function, "__self__", None), "forward", None)
    if getattr(function, "__name__", "") != "apply" or forward is None:
        return parameters_of(function)
    stated = [each for each in parameters_of(forward) or () if each.name != "ctx"]
    return [each.replace(kind=Parameter.POSITIONAL_ONLY) for each in stated] or None
