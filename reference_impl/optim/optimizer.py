"""What all optimizers share: groups of parameters, their options, and saved state."""

from __future__ import annotations

import copy
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from reference_impl._core.tensor import Tensor
from reference_impl._graph.modes import enable_grad, set_grad_enabled
from reference_impl.backends.cpu.backlog import run_ahead
from reference_impl.nn.parameter import clear_grads
from reference_impl.optim.hooks import Hooked

Group: TypeAlias = dict[str, Any]
Params: TypeAlias = Iterable[Tensor] | Iterable[tuple[str, Tensor]] | Iterable[Group]


class Optimizer(Hooked):
    """The base of all optimizers. A subclass overrides `step`, or only `_update`."""

    def __init__(self, params: Params, defaults: dict[str, Any]) -> None:
        if isinstance(params, Tensor):
            raise TypeError("params must be an iterable of tensors or of groups, not one tensor")
        self.defaults = defaults
        self.state: defaultdict[Tensor, Any] = defaultdict(dict)
        self.param_groups: list[Group] = []
        entries: list[Any] = list(params)
        if not entries:
            raise ValueError("an optimizer needs parameters, but params is empty")
        for group in entries if isinstance(entries[0], dict) else [{"params": entries}]:
            self.add_param_group(group)

    def add_param_group(self, param_group: Group) -> None:
        """Optimize more parameters. Options that the group leaves out get the defaults."""
        if not isinstance(param_group, dict):
            raise TypeError(f"a parameter group must be a dict, not {type(param_group).__name__}")
        param_group.update(_listed_params(param_group["params"]))
        for parameter in param_group["params"]:
            self._check_parameter(parameter)
        distinct = set(param_group["params"])
        if len(distinct) < len(param_group["params"]):
            warnings.warn("a parameter is listed twice, and will be updated twice", stacklevel=3)
        for other in self.param_groups:
            if ("param_names" in other) != ("param_names" in param_group):
                raise ValueError("either all parameter groups have names, or none has")
            if not distinct.isdisjoint(other["params"]):
                raise ValueError("a parameter may belong to only one parameter group")
        for name, default in self.defaults.items():
            param_group.setdefault(name, default)
        self.param_groups.append(param_group)

    def _check_parameter(self, parameter: object) -> None:
        if not isinstance(parameter, Tensor):
            raise TypeError(f"only tensors can be optimized, not {type(parameter).__name__}")
        if not (parameter.is_leaf or parameter.retains_grad or self.defaults.get("differentiable")):
            raise ValueError("a tensor that is not a leaf gets no .grad, so it cannot be optimized")

    def _all_parameters(self) -> list[Tensor]:
        return [parameter for group in self.param_groups for parameter in group["params"]]

    def zero_grad(self, set_to_none: bool = True) -> None:
        """Drop every parameter's gradient, or fill it with zeros."""
        clear_grads(self._all_parameters(), set_to_none)

    def step(self, closure: Callable[[], Any] | None = None) -> Any:
        """Update the parameters once. A closure first computes the loss, which is returned."""
        with enable_grad():
            loss = None if closure is None else closure()
        with set_grad_enabled(self.defaults.get("differentiable", False)):
            for group in self.param_groups:
                run_ahead(self._update, group)
        return loss

    def _update(self, group: Group) -> None:
        raise NotImplementedError(f"{type(self).__name__} does not define step()")

    def state_dict(self) -> dict[str, Any]:
        """The state and the groups, with each parameter replaced by its position."""
        self._notify("before save")
        positions: dict[Tensor, int] = {}
        for position, parameter in enumerate(self._all_parameters()):
            positions.setdefault(parameter, position)
        groups = [
            {**group, "params": [positions[parameter] for parameter in group["params"]]}
            for group in self.param_groups
        ]
        state = {positions.get(key, key): value for key, value in self.state.items()}
        return self._filtered("after save", {"state": state, "param_groups": groups})[0]

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        """Resume from a `state_dict()` of an optimizer whose groups had the same sizes."""
        (state_dict,) = self._filtered("before load", dict(state_dict))
        saved = copy.deepcopy(state_dict["param_groups"])
        saved_sizes, sizes = ([len(g["params"]) for g in gs] for gs in (saved, self.param_groups))
        if saved_sizes != sizes:
            raise ValueError(
                f"load_state_dict: the saved groups have {saved_sizes} parameters, not {sizes}"
            )
        positions = [position for group in saved for position in group["params"]]
        owners = dict(zip(positions, self._all_parameters(), strict=True))
        state: defaultdict[Any, Any] = defaultdict(dict)
        for key, value in state_dict["state"].items():
            state[owners.get(key, key)] = _like(owners[key], value) if key in owners else value
        for loaded, group in zip(saved, self.param_groups, strict=True):
            loaded["params"] = group["params"]
            for name, value in group.items():
                loaded.setdefault(name, value)
        self.__setstate__({"state": state, "param_groups": saved})  # which subclasses extend
        self._notify("after load")

    def __repr__(self) -> str:
        sections = []
        for index, group in enumerate(self.param_groups):
            options = [f"    {name}: {group[name]}\n" for name in sorted(group) if name != "params"]
            sections.append(f"\nParameter Group {index}\n{''.join(options)}")
        return f"{type(self).__name__} ({''.join(sections)})"


def _listed_params(params: Any) -> Group:
    """A group's parameters as a list, and their names if they come with names."""
    if isinstance(params, set):
        raise TypeError("a group's parameters need a fixed order, which a set does not have")
    entries = [params] if isinstance(params, Tensor) else list(params)
    named = [entry for entry in entries if isinstance(entry, tuple)]
    if not named:
        return {"params": entries}
    if len(named) < len(entries):
        raise ValueError("either all of a group's parameters have names, or none has")
    return {"params": [tensor for _, tensor in named], "param_names": [name for name, _ in named]}


def _like(parameter: Tensor, state: Any) -> Any:
    """Saved state, with its tensors on the parameter's device and in its precision."""
    if isinstance(state, Tensor):
        dtype = parameter.dtype if parameter.is_floating_point() else None
        return state.to(device=parameter.device, dtype=dtype)
    if isinstance(state, dict):
        # A count of steps would stop growing in a 16-bit float.
        return {key: v if key == "step" else _like(parameter, v) for key, v in state.items()}
    if isinstance(state, list | tuple):
        return type(state)(_like(parameter, item) for item in state)
    return state
