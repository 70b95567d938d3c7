"""Checks of gradients against finite differences."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from reference_impl._core import dtypes, strides
from reference_impl._core.random import Generator
from reference_impl._core.tensor import Tensor
from reference_impl._graph.calls import grad
from reference_impl._graph.modes import enable_grad
from reference_impl._ops.sampling import randn
from reference_impl.backends.kernels import Array

__all__ = ["GradcheckError", "gradcheck", "gradgradcheck"]


class GradcheckError(RuntimeError):
    """A gradient does not match the function's slope."""


@enable_grad()
def gradcheck(
    func: Callable[..., Any],
    inputs: Any,
    *,
    eps: float = 1e-6,
    atol: float = 1e-5,
    rtol: float = 1e-3,
    raise_exception: bool = True,
    nondet_tol: float = 0.0,
    check_undefined_grad: bool = True,
    check_grad_dtypes: bool = False,
    check_batched_grad: bool = False,
    check_batched_forward_grad: bool = False,
    check_forward_ad: bool = False,
    check_backward_ad: bool = True,
    fast_mode: bool = False,
    masked: bool | None = None,
) -> bool:
    """Compare the whole Jacobian from `backward` with one from central differences.

    Inputs that require grad should be in double precision. There is no forward mode or batching
    to check, and `fast_mode` is as thorough as the default.

    >>> gradcheck(torch.tanh, torch.ones(3, dtype=torch.float64, requires_grad=True))
    True
    """
    if (
        check_forward_ad
        or check_batched_grad
        or check_batched_forward_grad
        or not check_backward_ad
    ):
        raise NotImplementedError("gradcheck: there are no forward-mode or batched gradients")
    arguments = _as_tuple(inputs)
    variables = _variables(arguments)
    first, second = (_from_backward(func(*arguments), variables) for _ in range(2))
    for (position, variable), ours, again in zip(variables.items(), first, second, strict=True):
        slopes = _from_differences(lambda: func(*arguments), variable, eps, len(ours))
        if not np.allclose(ours, again, 0, nondet_tol, equal_nan=True):
            cause = f"changes from one backward pass to the next by more than {nondet_tol}"
        elif not np.allclose(ours, slopes, rtol, atol):
            cause = f"is\n{ours}\nbut finite differences give\n{slopes}"
        else:
            continue
        if raise_exception:
            raise GradcheckError(f"gradcheck: the Jacobian for input {position} {cause}")
        return False
    return True


@enable_grad()
def gradgradcheck(
    func: Callable[..., Any],
    inputs: Any,
    grad_outputs: Any = None,
    *,
    gen_non_contig_grad_outputs: bool = False,
    check_fwd_over_rev: bool = False,
    check_rev_over_rev: bool = True,
    **options: Any,
) -> bool:
    """`gradcheck`, with its options, of the function's gradient under `grad_outputs` or noise."""
    arguments = _as_tuple(inputs)
    if grad_outputs is None:
        generator = Generator()
        grad_outputs = [
            _noise_like(output, generator, gen_non_contig_grad_outputs)
            for output in _differentiable(func(*arguments))
        ]

    def gradients(*values: Any) -> list[Tensor]:
        own, seeds = values[: len(arguments)], values[len(arguments) :]
        pairs = zip(_differentiable(func(*own)), seeds, strict=True)
        outputs, seeds = zip(*(pair for pair in pairs if pair[0].requires_grad), strict=True)
        found = grad(
            outputs, filter(_is_variable, own), seeds, create_graph=True, allow_unused=True
        )
        return [each for each in found if each is not None]

    options |= {"check_forward_ad": check_fwd_over_rev, "check_backward_ad": check_rev_over_rev}
    return gradcheck(gradients, (*arguments, *_as_tuple(grad_outputs)), **options)


def _noise_like(output: Tensor, generator: Generator, has_gaps: bool) -> Tensor:
    noise = randn((*output.shape, 1 + has_gaps), dtype=output.dtype, generator=generator)
    return noise.to(output.device)[..., 0].detach().requires_grad_()


def _as_tuple(values: Any) -> tuple[Any, ...]:
    return tuple(values) if isinstance(values, tuple | list) else (values,)


def _is_variable(value: Any) -> bool:
    return isinstance(value, Tensor) and value.requires_grad


def _variables(arguments: Sequence[Any]) -> dict[int, Tensor]:
    variables = {place: value for place, value in enumerate(arguments) if _is_variable(value)}
    if not variables:
        raise ValueError("gradcheck: no input requires grad")
    for place, variable in variables.items():
        if strides.is_expanded(variable.shape, variable.stride()):
            raise RuntimeError(f"gradcheck: elements of input {place} share memory; clone it")
        if variable.dtype.to_real() is not dtypes.float64:
            message = f"gradcheck: input {place} is {variable.dtype}, which is too coarse for this"
            warnings.warn(message, stacklevel=4)
    return variables


def _differentiable(result: Any) -> list[Tensor]:
    return [x for x in _as_tuple(result) if isinstance(x, Tensor) and x.dtype._differentiable]


def _units(tensor: Tensor) -> list[tuple[tuple[int, ...], complex]]:
    """The real coordinates of a tensor: each index with 1, and if it is complex with 1j too."""
    units = (1, 1j) if tensor.dtype.is_complex else (1,)
    return [(index, unit) for index in np.ndindex(*tensor.shape) for unit in units]


def _coordinates(tensor: Tensor) -> Array:
    """The values in the order of `_units`."""
    wide = dtypes.complex128 if tensor.dtype.is_complex else dtypes.float64
    return tensor.detach().to(wide).numpy(force=True).flatten().view(np.float64)


def _from_backward(result: Any, variables: dict[int, Tensor]) -> list[Array]:
    """For each variable, a row for each coordinate of the results, and a column for each own."""
    rows = [(output, *unit) for output in _differentiable(result) for unit in _units(output)]
    jacobians = [np.zeros((len(rows), len(_units(each)))) for each in variables.values()]
    for row, (output, index, unit) in enumerate(rows):
        if output.requires_grad:
            seed = output.new_zeros(output.shape)
            seed[index] = unit
            found = grad(
                output, variables.values(), seed, retain_graph=True, materialize_grads=True
            )
            for jacobian, gradient in zip(jacobians, found, strict=True):
                jacobian[row] = _coordinates(gradient)
    return jacobians


def _from_differences(call: Callable[[], Any], variable: Tensor, eps: float, rows: int) -> Array:
    """The variable itself is moved, so that a function which reaches it another way sees that."""
    values, units = variable.data, _units(variable)
    jacobian = np.zeros((rows, len(units)))
    for column, (index, unit) in enumerate(units):
        centre = values[index].clone()
        try:
            for step in (eps, -eps):
                values[index] = centre + step * unit
                outputs = np.concatenate([[], *map(_coordinates, _differentiable(call()))])
                jacobian[:, column] += outputs / (2 * step)
        finally:
            values[index] = centre
    return jacobian
