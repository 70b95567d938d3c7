"""Weight normalisation: a weight kept as lengths `NAME_g` and directions `NAME_v`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.promotion import promote_types
from reference_impl._core.tensor import Tensor
from reference_impl._ops.metrics import norm_except_dim
from reference_impl.nn.modules.module import M, Module
from reference_impl.nn.parameter import Parameter
from reference_impl.nn.utils._recomputing import find_hook


def lengths_of(weight: Tensor, dim: int | None) -> Tensor:
    """The norm of each slice along `dim`. With None or -1, that of the whole weight."""
    return norm_except_dim(weight, 2, -1 if dim is None else dim)


def with_lengths(lengths: Tensor, directions: Tensor, dim: int | None) -> Tensor:
    """The directions, scaled to these lengths."""
    # In 16 bits, the gradient of the quotient overflows where that of the lengths does not.
    wide = directions.to(promote_types(directions.dtype, dtypes.float32))
    return (wide * (lengths / lengths_of(wide, dim))).to(directions.dtype)


@dataclass
class WeightNorm:
    """The forward pre-hook that recomputes one weight."""

    name: str
    dim: int | None

    def __call__(self, module: Module, args: Any) -> None:
        setattr(module, self.name, self.compute_weight(module))

    def compute_weight(self, module: Module) -> Tensor:
        """The weight."""
        lengths, directions = (getattr(module, f"{self.name}_{part}") for part in "gv")
        return with_lengths(lengths, directions, self.dim)


def weight_norm(module: M, name: str = "weight", dim: int | None = 0) -> M:
    """Split a parameter into two, from which it is computed before each call.

    >>> list(weight_norm(torch.nn.Linear(3, 2)).state_dict())
    ['bias', 'weight_g', 'weight_v']
    """
    if find_hook(module, WeightNorm, name) is not None:
        raise RuntimeError(f"weight_norm: {name!r} is normalised already")
    weight = getattr(module, name)
    lengths = lengths_of(weight, dim)
    del module._parameters[name]
    module.register_parameter(f"{name}_g", Parameter(lengths))
    module.register_parameter(f"{name}_v", Parameter(weight))
    hook = WeightNorm(name, dim)
    hook(module, ())
    module.register_forward_pre_hook(hook)
    return module


def remove_weight_norm(module: M, name: str = "weight") -> M:
    """Make the weight, as it is now, an ordinary parameter again."""
    if (key := find_hook(module, WeightNorm, name)) is None:
        raise ValueError(f"remove_weight_norm: {name!r} is not normalised")
    hook: Any = module._forward_pre_hooks.pop(key)
    setattr(module, name, Parameter(hook.compute_weight(module)))
    for part in "gv":
        delattr(module, f"{name}_{part}")
    return module
