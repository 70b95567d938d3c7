"""Views that show a tensor conjugated or negated. See Note [Mirrors]."""

from __future__ import annotations

from reference_impl._core import mirrors
from reference_impl._core.mirrors import Flip
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, METHOD, op
from reference_impl._graph.derivative import Derivative

_DERIVATIVES = {
    Flip.CONJUGATE: Derivative("conj", {"input": lambda grad: conj(grad)}),
    Flip.NEGATE: Derivative("neg_view", {"input": lambda grad: -grad}),
}


@op(METHOD, name="_flipped")
def flipped(input: Tensor, flip: Flip | None) -> Tensor:
    if flip is None:
        return input
    view = input.permute(tuple(range(input.ndim)))
    view._show(mirrors.opposite(input, flip), *input._geometry())
    if view._node is not None:
        _DERIVATIVES[flip].record(view, {"input": input})
    return view


@op(FUNCTION, METHOD)
def conj(input: Tensor) -> Tensor:
    """A view of the complex conjugate, which for a real tensor is the tensor itself.

    >>> z = torch.tensor([1 + 2j])
    >>> z.conj().add_(1j), z
    (tensor([1.-1.j]), tensor([1.+1.j]))
    """
    return flipped(input, Flip.CONJUGATE) if input.dtype.is_complex else input


@op(FUNCTION, METHOD)
def is_conj(input: Tensor) -> bool:
    """Whether the tensor shows the conjugates of what its storage holds."""
    return mirrors.flip_of(input) is Flip.CONJUGATE


@op(FUNCTION, METHOD)
def is_neg(input: Tensor) -> bool:
    """Whether the tensor shows the negatives of what its storage holds."""
    return mirrors.flip_of(input) is Flip.NEGATE


@op(FUNCTION, METHOD)
def resolve_conj(input: Tensor) -> Tensor:
    """A copy of a conjugated view, and any other tensor itself."""
    return input.clone() if is_conj(input) else input


@op(FUNCTION, METHOD)
def resolve_neg(input: Tensor) -> Tensor:
    """A copy of a negated view, and any other tensor itself."""
    return input.clone() if is_neg(input) else input
