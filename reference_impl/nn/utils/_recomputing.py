"""What the hooks and the parametrizations that recompute a weight share."""

from __future__ import annotations

from typing import Any

from reference_impl._core.tensor import Tensor
from reference_impl.nn.modules.conv import _ConvTranspose
from reference_impl.nn.modules.module import Module


def find_hook(module: Module, kind: Any, name: str) -> int | None:
    """The key of the forward pre-hook of this class that recomputes this weight."""
    for key, hook in module._forward_pre_hooks.items():
        if isinstance(hook, kind) and hook.name == name:
            return key
    return None


def output_dim(module: Module, given: int | None) -> int:
    """The dimension of the module's weight that counts its outputs, unless one is given."""
    if given is not None:
        return given
    return 1 if isinstance(module, _ConvTranspose) else 0


def as_matrix(weight: Tensor, dim: int) -> Tensor:
    """The weight with one row for each position along `dim`."""
    return weight.movedim(dim, 0).reshape(weight.shape[dim], -1)
