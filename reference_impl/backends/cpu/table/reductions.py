"""Which calls the CPU takes. Kernels that combine the elements along some dimensions.

Most take calls of any size, since their plain definitions are several calls of NumPy.
"""

from __future__ import annotations

import math

from reference_impl.backends.cpu.memory import FLOAT32
from reference_impl.backends.cpu.table.base import FEWEST_ELEMENTS, Table, suits
from reference_impl.backends.kernels import Array, Shape

_FEWEST_TO_REDUCE = 256
_SHORTEST_PLANE = 16  # A channel with fewer elements would leave most lanes idle.
_NORMS = {1.0: "norm_1", 2.0: "norm_2", math.inf: "norm_inf"}


def _has_floats(array: Array) -> bool:
    return array.dtype == FLOAT32 and array.size > 1


def _is_expanded(array: Array) -> bool:
    """Whether the dense copy that a kernel reads could be far larger than array and result."""
    return 0 in array.strides and not array.flags.forc


class ReductionTable(Table):
    def sum(self, input: Array, dims: Shape) -> Array | None:
        return self.reduce("sum", input, dims) if input.size >= _FEWEST_TO_REDUCE else None

    def reduce(self, name: str, input: Array, dims: Shape) -> Array | None:
        if input.size < _FEWEST_TO_REDUCE or input.dtype != FLOAT32 or _is_expanded(input):
            return None
        return self._run("reduction.reduce", name, input, dims)

    def variance(self, input: Array, dims: Shape, freedom: float, root: bool) -> Array | None:
        if not _has_floats(input):
            return None
        return self._run("statistics.variance", input, dims, freedom, root)

    def extreme_and_position(
        self, which: str, input: Array, dim: int
    ) -> tuple[Array, Array] | None:
        if not suits(input.size, FEWEST_ELEMENTS, input):
            return None
        return self._run("statistics.extreme_and_position", which, input, dim)

    def scan(self, name: str, input: Array, dim: int, backwards: bool) -> Array | None:
        if not suits(input.size, _FEWEST_TO_REDUCE, input):
            return None
        return self._run("scans.scan", name, input, dim, backwards)

    def record_holders(self, input: Array, dim: int, which: str) -> Array | None:
        if not suits(input.size, _FEWEST_TO_REDUCE, input):
            return None
        return self._run("scans.record_holders", input, dim, which == "max")

    def distances(self, first: Array, second: Array, p: float) -> Array | None:
        if p not in _NORMS or not suits(first.size, 1, first, second):
            return None
        return self._run("distances.distances", first, second, _NORMS[p])

    def distances_grad(
        self, grad: Array, first: Array, second: Array, result: Array, p: float
    ) -> Array | None:
        if p != 2 or not suits(grad.size, 1, grad, first, second, result):
            return None
        return self._run("distances.euclidean_grad", grad, first, second, result)

    def softmax(self, input: Array, dims: Shape) -> Array | None:
        return self._run("softmax.softmax", input, dims) if _has_floats(input) else None

    def softmax_grad(self, grad: Array, result: Array, dims: Shape, scale: float) -> Array | None:
        if not (_has_floats(grad) and _has_floats(result)):
            return None
        return self._run("softmax.softmax_grad", grad, result, dims, scale)

    def log_softmax(self, input: Array, dims: Shape) -> Array | None:
        return self._run("softmax.log_softmax", input, dims) if _has_floats(input) else None

    def log_softmax_grad(self, grad: Array, result: Array, dims: Shape) -> Array | None:
        if not (_has_floats(grad) and _has_floats(result)):
            return None
        return self._run("softmax.log_softmax_grad", grad, result, dims)

    def attention_weights(self, scores: Array, scale: float, is_causal: bool) -> Array | None:
        if not _has_floats(scores):
            return None
        return self._run("softmax.attention_weights", scores, scale, is_causal)

    def cross_entropy(
        self, input: Array, labels: Array, ignore_index: int, reduction: str
    ) -> tuple[Array, Array, Array] | None:
        if not _has_floats(input):
            return None
        return self._run("softmax.cross_entropy", input, labels, ignore_index, reduction)

    def cross_entropy_grad(
        self, grad: Array, scores: Array, labels: Array, ignore_index: int, divisor: float
    ) -> Array | None:
        if not suits(scores.size, 1, grad, scores):
            return None
        return self._run("softmax.cross_entropy_grad", grad, scores, labels, ignore_index, divisor)

    def normalize(self, input: Array, dims: Shape, eps: float) -> Array | None:
        if not _has_floats(input):
            return None
        return self._run("normalization.normalize", input, dims, eps)

    def normalize_grad(self, grad: Array, input: Array, dims: Shape, eps: float) -> Array | None:
        if not (_has_floats(grad) and _has_floats(input)):
            return None
        return self._run("normalization.normalize_grad", grad, input, dims, eps)

    def layer_norm(
        self, input: Array, weight: Array | None, bias: Array | None, shape: Shape, eps: float
    ) -> Array | None:
        if not suits(input.size, 1, input, weight, bias):
            return None
        return self._run("normalization.layer_norm", input, weight, bias, shape, eps)

    def layer_norm_grads(
        self, grad: Array, input: Array, weight: Array | None, shape: Shape, eps: float
    ) -> tuple[Array, Array, Array] | None:
        # The gradient of a lone element is exactly zero, which a fused multiply-add would miss.
        if not suits(math.prod(shape), 2, grad, input, weight):
            return None
        return self._run("normalization.layer_norm_grads", grad, input, weight, shape, eps)

    def group_norm(
        self, input: Array, weight: Array | None, bias: Array | None, groups: int, eps: float
    ) -> Array | None:
        if not suits(math.prod(input.shape[2:]), _SHORTEST_PLANE, input, weight, bias):
            return None
        return self._run("normalization.group_norm", input, weight, bias, groups, eps)

    def group_norm_grads(
        self, grad: Array, input: Array, weight: Array | None, groups: int, eps: float
    ) -> tuple[Array, Array, Array] | None:
        if not suits(math.prod(input.shape[2:]), _SHORTEST_PLANE, grad, input, weight):
            return None
        return self._run("normalization.group_norm_grads", grad, input, weight, groups, eps)
