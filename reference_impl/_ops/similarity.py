"""How alike the vectors of two batches are, pair by pair."""

from __future__ import annotations

from reference_impl._core import shapes
from reference_impl._core.promotion import result_type
from reference_impl._core.shapes import as_int
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, op
from reference_impl._graph.derivative import Derivative
from reference_impl._graph.modes import MODE
from reference_impl._ops.copying import converted
from reference_impl._ops.reductions import widened
from reference_impl._ops.settings import as_real, require_flag

_FLOORED = Derivative("floored", {"input": lambda grad: grad})


def floored(input: Tensor, least: float) -> Tensor:
    """A divisor kept away from zero. Unlike `clamp_min`, it passes every gradient on."""
    result = input.detach().clamp_min(least)
    if MODE.recording and input.requires_grad:
        _FLOORED.record(result, {"input": input})
    return result


@op(FUNCTION, FUNCTIONAL)
def cosine_similarity(x1: Tensor, x2: Tensor, dim: int = 1, eps: float = 1e-8) -> Tensor:
    """The cosine of the angle between vectors along `dim`, whose lengths count as at least `eps`.

    >>> torch.cosine_similarity(torch.tensor([[3.0, 4.0]]), torch.tensor([[2.0, 0.0]]))
    tensor([0.6000])
    """
    name = "cosine_similarity"
    dim, eps, dtype = as_int(name, dim), as_real(name, eps), result_type(x1, x2)
    if not dtype.is_floating_point:
        raise RuntimeError(f"{name}: expected floating-point vectors, but got {dtype}")
    if not eps >= 0:
        raise RuntimeError(f"{name}: eps must be zero or more, not {eps}")
    shape = shapes.broadcast(name, x1.shape, x2.shape)

    def directions(vectors: Tensor) -> Tensor:
        vectors = widened(converted(vectors, dtype)).expand(shape)
        return vectors / floored(vectors.norm(2, dim, keepdim=True), eps)

    return converted((directions(x1) * directions(x2)).sum(dim), dtype)


@op(FUNCTION, FUNCTIONAL)
def pairwise_distance(
    x1: Tensor, x2: Tensor, p: float = 2.0, eps: float = 1e-6, keepdim: bool = False
) -> Tensor:
    """The p-norm of `x1 - x2 + eps` along the last dimension."""
    name = "pairwise_distance"
    require_flag(name, "keepdim", keepdim)
    return (x1 - x2 + as_real(name, eps)).norm(as_real(name, p), -1, keepdim)
