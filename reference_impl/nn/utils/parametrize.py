"""Parametrizations: a module's tensor, computed from others whenever it is read.

The module gets a subclass in which the tensor is a property. What it is computed from, and by which
modules, is kept in the child `parametrizations[NAME]`.
"""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from typing import Any

from reference_impl._core.tensor import Tensor
from reference_impl._executors.writes import end_write
from reference_impl._graph.modes import no_grad
from reference_impl.nn.modules.container import ModuleDict, ModuleList
from reference_impl.nn.modules.module import M, Module
from reference_impl.nn.parameter import Parameter

_cache: ContextVar[dict[Module, Tensor] | None] = ContextVar("cache", default=None)


class ParametrizationList(ModuleList):
    """One tensor's parametrizations, in order, and the tensors that the first of them takes.

    Those are `original` or, if its `right_inverse` gives several, `original0`, `original1`, ...
    Unless `unsafe`, the result must have the shape and dtype of the tensor that it replaces.
    """

    def __init__(self, modules: Sequence[Module], original: Tensor, unsafe: bool = False) -> None:
        if not modules:
            raise ValueError("a ParametrizationList needs at least one module")
        super().__init__(modules)
        self.unsafe = unsafe
        before = original.detach()
        stored: Any = before
        with no_grad():
            for module in reversed(list(self)):
                stored = _inverted_if_possible(module, stored)
        self.is_tensor = isinstance(stored, Tensor)
        parts = _as_tensors(stored)
        self.ntensors = len(parts)
        if self.is_tensor:
            _overwrite(original, stored)  # which keeps it in any optimizer that has it
            _register(self, "original", original)
        else:
            for name, part in zip(self._stored_names(), parts, strict=True):
                leaf = Parameter(part) if isinstance(original, Parameter) else part.detach()
                _register(self, name, leaf.requires_grad_(original.requires_grad))
        if not unsafe:
            _check_alike("a parametrization", self(), before)

    def forward(self) -> Tensor:
        first, *later = self
        value = first(*(getattr(self, name) for name in self._stored_names()))
        for module in later:
            value = module(value)
        return value

    @no_grad()
    def right_inverse(self, value: Tensor) -> None:
        """Store the tensors from which the parametrizations compute this value."""
        for module in reversed(list(self)):
            if not hasattr(module, "right_inverse"):
                raise RuntimeError(f"cannot assign: {type(module).__name__} has no right_inverse")
            value = module.right_inverse(value)
        parts = _as_tensors(value)
        if isinstance(value, Tensor) != self.is_tensor or len(parts) != self.ntensors:
            raise ValueError(f"right_inverse must give {self._stored_names()}, as it did at first")
        for name, part in zip(self._stored_names(), parts, strict=True):
            _overwrite(getattr(self, name), part)

    def _stored_names(self) -> list[str]:
        return ["original"] if self.is_tensor else [f"original{i}" for i in range(self.ntensors)]


def register_parametrization(
    module: M, tensor_name: str, parametrization: Module, *, unsafe: bool = False
) -> M:
    """From now on, pass a parameter or a buffer through `parametrization` when it is read.

    >>> layer = register_parametrization(torch.nn.Linear(2, 2), "weight", torch.nn.Softplus())
    >>> bool((layer.weight > 0).all()), list(layer.state_dict())
    (True, ['bias', 'parametrizations.weight.original'])
    """
    parametrization.train(module.training)
    if is_parametrized(module, tensor_name):
        if not unsafe:
            before = getattr(module, tensor_name)
            _check_alike("a parametrization", after := parametrization(before), before)
            _check_alike("right_inverse", _inverted_if_possible(parametrization, after), before)
        module.parametrizations[tensor_name].append(parametrization).unsafe |= unsafe
        return module
    if module._registry_of(tensor_name) not in ("_parameters", "_buffers"):
        raise ValueError(f"{type(module).__name__} has no parameter or buffer {tensor_name!r}")
    steps = ParametrizationList([parametrization], getattr(module, tensor_name), unsafe)
    plain = type_before_parametrizations(module)
    delattr(module, tensor_name)
    if not is_parametrized(module):
        module.add_module("parametrizations", ModuleDict())
    module.parametrizations[tensor_name] = steps
    module.__class__ = _subclass(plain, tuple(module.parametrizations))
    return module


def remove_parametrizations(module: M, tensor_name: str, leave_parametrized: bool = True) -> M:
    """Make the tensor an ordinary one again, with its computed value or else its stored one."""
    if not is_parametrized(module, tensor_name):
        raise ValueError(f"{tensor_name!r} of {type(module).__name__} is not parametrized")
    steps = module.parametrizations[tensor_name]
    if steps.is_tensor:
        tensor = steps.original
        if leave_parametrized:
            with no_grad():
                tensor.data = getattr(module, tensor_name)
            end_write(tensor)
    elif leave_parametrized:
        value = getattr(module, tensor_name)
        tensor = Parameter(value) if value.requires_grad else value
    else:
        raise ValueError(f"{tensor_name!r} is stored as several tensors, so none can be left")
    plain = type_before_parametrizations(module)
    del module.parametrizations[tensor_name]
    if remaining := tuple(module.parametrizations):
        module.__class__ = _subclass(plain, remaining)
    else:
        del module.parametrizations
        module.__class__ = plain
    _register(module, tensor_name, tensor)
    return module


def is_parametrized(module: Module, tensor_name: str | None = None) -> bool:
    """Whether this tensor of the module, or else any, is parametrized."""
    names = getattr(module, "parametrizations", None)
    if not isinstance(names, ModuleDict):
        return False
    return len(names) > 0 if tensor_name is None else tensor_name in names


def type_before_parametrizations(module: Module) -> type:
    """The class that the module was made as."""
    return getattr(type(module), "_plain_class", type(module))


def transfer_parametrizations_and_params(
    from_module: Module, to_module: M, tensor_name: str | None = None
) -> M:
    """Let `to_module` share the parametrizations and stored tensors, of one name or of all."""
    if not is_parametrized(from_module):
        return to_module
    for name in from_module.parametrizations if tensor_name is None else [tensor_name]:
        if not hasattr(to_module, name):
            setattr(to_module, name, Parameter(getattr(from_module, name)))
        steps = from_module.parametrizations[name]
        for parametrization in steps:
            register_parametrization(to_module, name, parametrization)
        for stored in steps._stored_names():
            setattr(to_module.parametrizations[name], stored, getattr(steps, stored))
    return to_module


@contextlib.contextmanager
def cached() -> Iterator[None]:
    """In this block, each parametrized tensor is computed only when it is first read."""
    outer = _cache.get()
    token = _cache.set({} if outer is None else outer)
    try:
        yield
    finally:
        _cache.reset(token)


@functools.cache
def _subclass(plain: type, names: tuple[str, ...]) -> Any:
    def reduce(module: Module, protocol: int) -> tuple[Any, ...]:
        return _blank, (plain, names), module.__getstate__()  # pickle cannot find this class

    members = {name: _computed(name) for name in names}
    special = {"_plain_class": plain, "__reduce_ex__": reduce}
    return type(f"Parametrized{plain.__name__}", (plain,), {**members, **special})


def _blank(plain: type, names: tuple[str, ...]) -> Module:
    return object.__new__(_subclass(plain, names))


def _computed(name: str) -> property:
    def read(module: Module) -> Tensor:
        steps, cache = module.parametrizations[name], _cache.get()
        if cache is None:
            return steps()
        if steps not in cache:
            cache[steps] = steps()
        return cache[steps]

    return property(read, lambda module, value: module.parametrizations[name].right_inverse(value))


def _inverted_if_possible(parametrization: Module, value: Any) -> Any:
    with contextlib.suppress(NotImplementedError):
        if hasattr(parametrization, "right_inverse"):
            return parametrization.right_inverse(value)
    return value


def _as_tensors(stored: Any) -> Sequence[Tensor]:
    parts = stored if isinstance(stored, Sequence) else [stored]
    if not all(isinstance(part, Tensor) for part in parts):
        raise ValueError(f"right_inverse must give a tensor or several, not {stored!r}")
    return parts


def _check_alike(maker: str, value: Any, model: Tensor) -> None:
    if not isinstance(value, Tensor) or (value.shape, value.dtype) != (model.shape, model.dtype):
        found = value._describe() if isinstance(value, Tensor) else type(value).__name__
        raise ValueError(f"unless unsafe, {maker} must keep {model._describe()}, but gave {found}")


def _overwrite(stored: Tensor, value: Tensor) -> None:
    if (stored.dtype, stored.device) != (value.dtype, value.device):
        raise ValueError(
            f"right_inverse must give {stored.dtype} on {stored.device}, not {value._describe()}"
        )
    stored.data = value
    end_write(stored)


def _register(module: Module, name: str, tensor: Tensor) -> None:
    if isinstance(tensor, Parameter):
        module.register_parameter(name, tensor)
    else:
        module.register_buffer(name, tensor)
