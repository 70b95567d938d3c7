"""Many parameters as one vector, and back."""

from __future__ import annotations

from collections.abc import Iterable

from reference_impl._core.tensor import Tensor
from reference_impl._ops.joining import cat


def _on_one_device(parameters: Iterable[Tensor]) -> list[Tensor]:
    listed = list(parameters)
    if len(devices := {str(parameter.device) for parameter in listed}) > 1:
        raise TypeError(f"one vector cannot hold parameters that are on {sorted(devices)}")
    return listed


def parameters_to_vector(parameters: Iterable[Tensor]) -> Tensor:
    """The parameters, flattened and joined."""
    return cat([parameter.view(-1) for parameter in _on_one_device(parameters)])


def vector_to_parameters(vec: Tensor, parameters: Iterable[Tensor]) -> None:
    """Make each parameter show the next stretch of the vector's memory."""
    if not isinstance(vec, Tensor):
        raise TypeError(f"vector_to_parameters: vec must be a Tensor, not {type(vec).__name__}")
    start = 0
    for parameter in _on_one_device(parameters):
        parameter.data = vec[start : start + parameter.numel()].view_as(parameter)
        start += parameter.numel()
