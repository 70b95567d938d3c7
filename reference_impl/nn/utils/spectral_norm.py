"""Spectral normalisation: a weight divided by its largest singular value.

The module keeps the raw weight as `NAME_orig`, and estimates of the leading singular vectors as
`NAME_u` and `NAME_v`. Each call in training improves them by power iteration.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from reference_impl._core.tensor import Tensor
from reference_impl._graph.modes import no_grad
from reference_impl.nn import functional as F
from reference_impl.nn.modules.module import M, Module
from reference_impl.nn.parameter import Parameter
from reference_impl.nn.utils._recomputing import as_matrix, find_hook, output_dim


@dataclass
class SpectralNorm:
    """The forward pre-hook that recomputes one weight."""

    name: str
    n_power_iterations: int
    dim: int
    eps: float

    def __call__(self, module: Module, args: Any) -> None:
        setattr(module, self.name, self.compute_weight(module, module.training))

    @property
    def stored_names(self) -> list[str]:
        """The module's names for the raw weight and its left and right singular vectors."""
        return [f"{self.name}_{part}" for part in ("orig", "u", "v")]

    def compute_weight(self, module: Module, do_power_iteration: bool) -> Tensor:
        """The normalised weight."""
        weight, left, right = (getattr(module, name) for name in self.stored_names)
        matrix = as_matrix(weight, self.dim)
        with no_grad():
            for _ in range(self.n_power_iterations if do_power_iteration else 0):
                right.copy_(self.unit(matrix.t() @ left))
                left.copy_(self.unit(matrix @ right))
        # Copies, because another call may overwrite the vectors before this one's backward pass.
        return weight / (left.clone() @ (matrix @ right.clone()))

    def unit(self, vector: Tensor) -> Tensor:
        """The vector, scaled to length 1."""
        return F.normalize(vector, dim=0, eps=self.eps)


def spectral_norm(
    module: M,
    name: str = "weight",
    n_power_iterations: int = 1,
    eps: float = 1e-12,
    dim: int | None = None,
) -> M:
    """Normalise a parameter before each call. `dim` is its dimension of outputs.

    >>> list(spectral_norm(torch.nn.Linear(3, 2)).state_dict())
    ['bias', 'weight_orig', 'weight_u', 'weight_v']
    """
    if find_hook(module, SpectralNorm, name) is not None:
        raise RuntimeError(f"spectral_norm: {name!r} is normalised already")
    if n_power_iterations < 1:
        raise ValueError(f"spectral_norm: needs at least one iteration, not {n_power_iterations}")
    if (weight := module._parameters[name]) is None:
        raise ValueError(f"spectral_norm: the parameter {name!r} is None")
    dim = output_dim(module, dim)
    if dim and not 0 < dim < getattr(module, name).ndim:
        raise RuntimeError(f"spectral_norm: {name} has no dimension {dim}, counting from the front")
    hook = SpectralNorm(name, n_power_iterations, dim, eps)
    sizes = as_matrix(weight, dim).shape
    raw_name, *vector_names = hook.stored_names
    delattr(module, name)
    module.register_parameter(raw_name, weight)
    setattr(module, name, weight.data)  # so that initialisers still reach the raw weight
    for vector_name, size in zip(vector_names, sizes, strict=True):
        module.register_buffer(vector_name, hook.unit(weight.new_empty(size).normal_()))
    module.register_forward_pre_hook(hook)
    return module


def remove_spectral_norm(module: M, name: str = "weight") -> M:
    """Make the normalised weight, as it is now, an ordinary parameter again."""
    if (key := find_hook(module, SpectralNorm, name)) is None:
        raise ValueError(f"remove_spectral_norm: {name!r} is not normalised")
    hook: Any = module._forward_pre_hooks.pop(key)
    setattr(module, name, Parameter(hook.compute_weight(module, do_power_iteration=False)))
    for stored_name in hook.stored_names:
        delattr(module, stored_name)
    return module
