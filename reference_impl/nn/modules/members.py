"""A module as a tree: its parameters, buffers and children, and the walks over them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, cast

from reference_impl._core.tensor import Tensor
from reference_impl.nn.parameter import Buffer, Parameter

if TYPE_CHECKING:
    from reference_impl.nn.modules.module import Module

_REGISTRIES = ("_parameters", "_modules", "_buffers")


def dotted(prefix: str, name: str) -> str:
    """A member's path from the root, whose own path is empty."""
    return f"{prefix}.{name}" if prefix else name


class Member:
    """Declares on a class where a member usually is, which is quicker than `__getattr__`."""

    def __init__(self, registry: str) -> None:
        self._registry = registry

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, module: Members | None, owner: type) -> Any:
        try:
            return getattr(module, self._registry)[self._name]
        except KeyError:
            raise AttributeError(self._name) from None  # which gives `__getattr__` its turn

    if TYPE_CHECKING:  # assignment goes through `Members.__setattr__`

        def __set__(self, module: Members, value: Any) -> None: ...


class Members:
    """The part of `Module` that holds members, each in the registry for its kind."""

    _parameters: dict[str, Parameter | None]
    _buffers: dict[str, Tensor | None]
    _modules: dict[str, Any]
    _non_persistent_buffers_set: set[str]

    def __init__(self) -> None:
        vars(self).update(
            _parameters={}, _buffers={}, _modules={}, _non_persistent_buffers_set=set()
        )

    def register_parameter(self, name: str, param: Parameter | None) -> None:
        """Add a parameter. None reserves the name."""
        self._check_member("_parameters", name, param, Parameter)
        if param is not None and param.grad_fn is not None:
            raise ValueError(f"the parameter {name!r} must be a leaf, but has a history")
        self._parameters[name] = param

    def register_buffer(self, name: str, tensor: Tensor | None, persistent: bool = True) -> None:
        """Add a tensor that is not trained. Only a persistent one goes into `state_dict()`."""
        self._check_member("_buffers", name, tensor, Tensor)
        self._buffers[name] = tensor
        if persistent:
            self._non_persistent_buffers_set.discard(name)
        else:
            self._non_persistent_buffers_set.add(name)

    def add_module(self, name: str, module: Module | None) -> None:
        """Add a child."""
        self._check_member("_modules", name, module, Members)
        self._modules[name] = module

    register_module = add_module

    def _check_member(self, registry: str, name: str, member: object, kind: type) -> None:
        if registry not in vars(self):
            raise AttributeError(f"call Module.__init__() before adding {name!r} to a module")
        if not isinstance(name, str):
            raise TypeError(f"a member's name must be a string, not {name!r}")
        if not name or "." in name:
            raise KeyError(f"a member needs a name without dots, not {name!r}")
        if name not in vars(self)[registry] and hasattr(self, name):
            raise KeyError(f"{type(self).__name__} already has an attribute {name!r}")
        if member is not None and not isinstance(member, kind):
            raise TypeError(f"{name!r} cannot join the {registry[1:]}: it is {type(member)}")

    def _registry_of(self, name: str) -> str | None:
        return next((key for key in _REGISTRIES if name in vars(self).get(key, ())), None)

    def __getattr__(self, name: str) -> Any:
        attributes = self.__dict__
        for registry in _REGISTRIES:
            if name in attributes.get(registry, ()):
                return attributes[registry][name]
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def __setattr__(self, name: str, value: Any) -> None:
        # A name may move up from attribute to buffer to child to parameter, but never down.
        current = self._registry_of(name)
        if isinstance(value, Parameter) or current == "_parameters":
            self._vacate(name, "_parameters")
            self.register_parameter(name, value)
        elif isinstance(value, Members) or current == "_modules":
            self._vacate(name, "_modules")
            self.add_module(name, value)
        elif isinstance(value, Buffer):
            self.register_buffer(name, value, value.persistent)
        elif current == "_buffers":
            self.register_buffer(name, value, name not in self._non_persistent_buffers_set)
        else:
            super().__setattr__(name, value)

    def _vacate(self, name: str, destination: str) -> None:
        if name in vars(self) or self._registry_of(name) not in (None, destination):
            delattr(self, name)

    def __delattr__(self, name: str) -> None:
        if registry := self._registry_of(name):
            del vars(self)[registry][name]
            self._non_persistent_buffers_set.discard(name)
        else:
            super().__delattr__(name)

    def __dir__(self) -> list[str]:
        names = [*super().__dir__(), *self._parameters, *self._buffers, *self._modules]
        return sorted(name for name in names if not name[0].isdigit())

    def get_submodule(self, target: str) -> Module:
        """The descendant at a dotted path."""
        module: Any = self
        for name in target.split(".") if target else ():
            module = getattr(module, name)
            if not isinstance(module, Members):
                raise AttributeError(f"{name!r} in {target!r} is not a module")
        return module

    def set_submodule(self, target: str, module: Module, strict: bool = False) -> None:
        """Put a module at a dotted path. If `strict`, it must replace another."""
        if not target or not isinstance(module, Members):
            raise ValueError(f"set_submodule: needs a path and a module, not {target!r}, {module}")
        parent, name = self._owner_of(target)
        if strict or hasattr(parent, name):
            parent.get_submodule(name)
        setattr(parent, name, module)

    def get_parameter(self, target: str) -> Parameter:
        """The parameter at a dotted path."""
        parameter = getattr(*self._owner_of(target))
        if not isinstance(parameter, Parameter):
            raise AttributeError(f"{target!r} is not a parameter")
        return parameter

    def get_buffer(self, target: str) -> Tensor:
        """The buffer at a dotted path."""
        owner, name = self._owner_of(target)
        if name not in owner._buffers:
            raise AttributeError(f"{target!r} is not a buffer")
        return getattr(owner, name)

    def _owner_of(self, target: str) -> tuple[Module, str]:
        path, _, name = target.rpartition(".")
        return self.get_submodule(path), name

    def named_modules(
        self, memo: set[Module] | None = None, prefix: str = "", remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Module]]:
        """This module and its descendants with their paths, depth first, except those in `memo`."""
        module = cast("Module", self)
        seen = set() if memo is None else memo
        if module in seen:
            return
        if remove_duplicate:
            seen.add(module)
        yield prefix, module
        for name, child in self._present_children():
            yield from child.named_modules(seen, dotted(prefix, name), remove_duplicate)

    def named_children(self) -> Iterator[tuple[str, Module]]:
        """The direct children with their names, each once."""
        return _without_repeats(self._present_children())

    def named_parameters(
        self, prefix: str = "", recurse: bool = True, remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Parameter]]:
        """The parameters with their paths. A shared one comes under its first path only."""
        return self._named_tensors("_parameters", prefix, recurse, remove_duplicate)

    def named_buffers(
        self, prefix: str = "", recurse: bool = True, remove_duplicate: bool = True
    ) -> Iterator[tuple[str, Tensor]]:
        """The buffers with their paths. A shared one comes under its first path only."""
        return self._named_tensors("_buffers", prefix, recurse, remove_duplicate)

    def modules(self, remove_duplicate: bool = True) -> Iterator[Module]:
        """This module and its descendants."""
        return (module for _, module in self.named_modules(remove_duplicate=remove_duplicate))

    def children(self) -> Iterator[Module]:
        """The direct children."""
        return (child for _, child in self.named_children())

    def parameters(self, recurse: bool = True) -> Iterator[Parameter]:
        """The parameters, each once."""
        return (parameter for _, parameter in self.named_parameters(recurse=recurse))

    def buffers(self, recurse: bool = True) -> Iterator[Tensor]:
        """The buffers, each once."""
        return (buffer for _, buffer in self.named_buffers(recurse=recurse))

    def _present_children(self) -> Iterator[tuple[str, Module]]:
        return ((name, child) for name, child in self._modules.items() if child is not None)

    def _named_tensors(
        self, registry: str, prefix: str, recurse: bool, remove_duplicate: bool
    ) -> Iterator[tuple[str, Any]]:
        owners = self.named_modules(None, prefix, remove_duplicate) if recurse else [(prefix, self)]
        tensors = (
            (dotted(path, name), tensor)
            for path, owner in owners
            for name, tensor in vars(owner)[registry].items()
            if tensor is not None
        )
        return _without_repeats(tensors) if remove_duplicate else tensors


def _without_repeats(members: Iterator[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    seen = set()
    for name, member in members:
        if member not in seen:
            seen.add(member)
            yield name, member
