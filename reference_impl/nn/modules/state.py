"""A module's state as a flat dictionary, and the way back."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Mapping
from typing import Any, NamedTuple

from reference_impl._core.tensor import Tensor
from reference_impl._graph.modes import no_grad
from reference_impl._graph.node import RemovableHandle
from reference_impl.nn.modules.hooks import Hook, Hooks, register
from reference_impl.nn.modules.members import Members
from reference_impl.nn.parameter import Parameter

_EXTRA_STATE = "_extra_state"
_ASSIGN = "assign_to_params_buffers"


class _IncompatibleKeys(NamedTuple):
    missing_keys: list[str]
    unexpected_keys: list[str]

    def __repr__(self) -> str:
        if not any(self):
            return "<All keys matched successfully>"
        fields = ", ".join(f"{name}={keys}" for name, keys in self._asdict().items())
        return f"_IncompatibleKeys({fields})"


class _Load(NamedTuple):
    """What one `load_state_dict` carries through the tree."""

    metadata: Mapping[str, dict[str, Any]]
    assign: bool
    keys: _IncompatibleKeys
    errors: list[str]


class State(Members):
    """The part of `Module` that saves and loads it."""

    _version = 1
    """Saved beside the state, so that a class can still load what it saved in earlier forms."""

    _state_dict_pre_hooks: Hooks
    _state_dict_hooks: Hooks
    _load_state_dict_pre_hooks: Hooks
    _load_state_dict_post_hooks: Hooks

    def __init__(self) -> None:
        super().__init__()
        vars(self).update(
            _state_dict_pre_hooks=OrderedDict(),
            _state_dict_hooks=OrderedDict(),
            _load_state_dict_pre_hooks=OrderedDict(),
            _load_state_dict_post_hooks=OrderedDict(),
        )

    def register_state_dict_pre_hook(self, hook: Hook) -> RemovableHandle:
        """Call `hook(module, prefix, keep_vars)` before saving."""
        return register(self._state_dict_pre_hooks, hook)

    def register_state_dict_post_hook(self, hook: Hook) -> RemovableHandle:
        """Let `hook(module, state_dict, prefix, local_metadata)` edit the result in place."""
        return register(self._state_dict_hooks, hook)

    def register_load_state_dict_pre_hook(self, hook: Hook) -> RemovableHandle:
        """Before loading, call `hook` with the module and `_load_from_state_dict`'s arguments."""
        return register(self._load_state_dict_pre_hooks, hook)

    def register_load_state_dict_post_hook(self, hook: Hook) -> RemovableHandle:
        """Let `hook(module, incompatible_keys)` edit those keys in place, after loading."""
        return register(self._load_state_dict_post_hooks, hook)

    def get_extra_state(self) -> Any:
        """Override this to save any other object with the tensors."""
        raise RuntimeError(f"{type(self).__name__} has no extra state")

    def set_extra_state(self, state: Any) -> None:
        """Override this to load what `get_extra_state` returned."""
        raise RuntimeError(f"{type(self).__name__} has no extra state")

    def _overrides(self, method: str) -> bool:
        return getattr(type(self), method) is not getattr(State, method)

    def _saved_tensors(self) -> dict[str, Tensor]:
        tensors = {**self._parameters, **self._buffers}
        unsaved = self._non_persistent_buffers_set
        return {name: t for name, t in tensors.items() if t is not None and name not in unsaved}

    def state_dict(
        self, *, destination: Any = None, prefix: str = "", keep_vars: bool = False
    ) -> dict[str, Any]:
        """All parameters and persistent buffers by dotted path: detached, but not copied."""
        if destination is None:
            destination = OrderedDict()
            vars(destination)["_metadata"] = OrderedDict()
        metadata = {"version": self._version}
        getattr(destination, "_metadata", {})[prefix[:-1]] = metadata
        for hook in self._state_dict_pre_hooks.values():
            hook(self, prefix, keep_vars)
        self._save_to_state_dict(destination, prefix, keep_vars)
        for name, child in self._present_children():
            child.state_dict(
                destination=destination, prefix=f"{prefix}{name}.", keep_vars=keep_vars
            )
        for hook in self._state_dict_hooks.values():
            if hook(self, destination, prefix, metadata) is not None:
                raise RuntimeError("a state_dict post-hook edits in place, and must return None")
        return destination

    def _save_to_state_dict(self, destination: Any, prefix: str, keep_vars: bool) -> None:
        """Save this module's own entries. Subclasses may override it, as for torch."""
        for name, tensor in self._saved_tensors().items():
            destination[prefix + name] = tensor if keep_vars else tensor.detach()
        if self._overrides("get_extra_state"):
            destination[prefix + _EXTRA_STATE] = self.get_extra_state()

    def load_state_dict(
        self, state_dict: Mapping[str, Any], strict: bool = True, assign: bool = False
    ) -> _IncompatibleKeys:
        """Copy saved values into the tensors or, with `assign`, adopt the saved tensors.

        It returns the missing and the unexpected keys. If `strict`, there may be none.
        """
        if not isinstance(state_dict, Mapping):
            raise TypeError(f"load_state_dict: expected a mapping, not {type(state_dict).__name__}")
        load = _Load(getattr(state_dict, "_metadata", {}), assign, _IncompatibleKeys([], []), [])
        self._load_tree(dict(state_dict), "", load)
        for kind, keys in zip(("missing", "unexpected"), load.keys, strict=True):
            if strict and keys:
                load.errors.append(f"{kind} keys: {', '.join(map(repr, keys))}")
        if load.errors:
            heading = f"load_state_dict: the state does not fit {type(self).__name__}"
            raise RuntimeError("\n  ".join([heading, *load.errors]))
        return load.keys

    def _load_tree(self, state: dict[str, Any], prefix: str, load: _Load) -> None:
        metadata = {**load.metadata.get(prefix[:-1], {}), _ASSIGN: load.assign}
        self._load_from_state_dict(state, prefix, metadata, True, *load.keys, load.errors)
        for name, child in self._present_children():
            path = f"{prefix}{name}."
            child._load_tree({k: v for k, v in state.items() if k.startswith(path)}, path, load)
        for hook in self._load_state_dict_post_hooks.values():
            hook(self, load.keys)

    def _load_from_state_dict(
        self,
        state_dict: dict[str, Any],
        prefix: str,
        local_metadata: dict[str, Any],
        strict: bool,
        missing_keys: list[str],
        unexpected_keys: list[str],
        error_msgs: list[str],
    ) -> None:
        """Load this module's own entries. Subclasses may override it, as for torch."""
        findings = missing_keys, unexpected_keys, error_msgs
        for hook in self._load_state_dict_pre_hooks.values():
            hook(self, state_dict, prefix, local_metadata, strict, *findings)
        names = [*self._saved_tensors(), *[_EXTRA_STATE] * self._overrides("set_extra_state")]
        for name in names:
            key = prefix + name
            if key not in state_dict:
                missing_keys.append(key)
            elif name == _EXTRA_STATE:
                self.set_extra_state(state_dict[key])
            elif problem := self._load_tensor(name, state_dict[key], local_metadata.get(_ASSIGN)):
                error_msgs.append(f"{key}: {problem}")
        for key in state_dict:
            name, dot, _ = key.removeprefix(prefix).partition(".")
            if key.startswith(prefix) and name not in (self._modules if dot else names):
                unexpected_keys.append(key)

    def _load_tensor(self, name: str, saved: Any, assign: bool | None) -> str | None:
        """Load one tensor, or say why it does not fit."""
        tensor = self._saved_tensors()[name]
        if not isinstance(saved, Tensor):
            return f"expected a Tensor, but got {type(saved).__name__}"
        if saved.shape == (1,) and not tensor.ndim:
            saved = saved.reshape(())
        if saved.shape != tensor.shape:
            return f"the saved shape is {list(saved.shape)}, not {list(tensor.shape)}"
        if not assign:
            with no_grad():
                tensor.copy_(saved)
        elif isinstance(tensor, Parameter):
            adopted = saved if isinstance(saved, Parameter) else Parameter(saved, False)
            setattr(self, name, adopted.requires_grad_(tensor.requires_grad))
        else:
            setattr(self, name, saved)
        return None
