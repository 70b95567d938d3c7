"""Sums of products in Einstein's notation."""

from __future__ import annotations

import math
import string
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, TypeAlias

from reference_impl._core.promotion import promote_types
from reference_impl._core.shapes import SEQUENCES, Shape, memoized
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, op
from reference_impl._executors.forwarding import require_tensors
from reference_impl._ops.copying import converted
from reference_impl._ops.products import matmul

Labels: TypeAlias = tuple[str, ...]
"""A name for each dimension: a letter, or under an ellipsis its place from the right, as "-1"."""

_LETTERS = string.ascii_uppercase + string.ascii_lowercase


class _Term(NamedTuple):
    tensor: Tensor
    labels: Labels

    def arranged(self, *groups: Labels) -> Tensor:
        """The tensor with one dimension for each group of labels, of size 1 if it lacks them."""
        sizes = dict(zip(self.labels, self.tensor.shape, strict=True))
        order = [self.labels.index(each) for group in groups for each in group if each in sizes]
        shape = [math.prod(sizes.get(label, 1) for label in group) for group in groups]
        return self.tensor.permute(order).reshape(shape)

    def spread(self, labels: Labels) -> Tensor:
        """The tensor with one dimension for each label."""
        return self.arranged(*((label,) for label in labels))

    def summed_to(self, kept: Collection[str]) -> _Term:
        """The sum over all labels but these."""
        dims = [dim for dim, label in enumerate(self.labels) if label not in kept]
        labels = tuple(label for label in self.labels if label in kept)
        return _Term(self.tensor.sum(dims), labels) if dims else self


def _labels(subscripts: str, hidden: int) -> Labels:
    """`hidden` is the number of dimensions that an ellipsis stands for."""
    before, dots, after = subscripts.partition("...")
    if not set(before + after) <= set(_LETTERS):
        raise RuntimeError(f"einsum: expected letters and at most one '...', not {subscripts!r}")
    return (*before, *map(str, range(-hidden if dots else 0, 0)), *after)


def _operand_labels(subscripts: str, rank: int) -> Labels:
    labels = _labels(subscripts, rank - len(subscripts.replace("...", "")))
    if len(labels) != rank:
        raise RuntimeError(f"einsum: {subscripts!r} does not fit an operand of {rank} dimensions")
    return labels


@memoized
def _parse(equation: str, ranks: Shape) -> tuple[list[Labels], Labels]:
    """The labels of each operand, and of the result."""
    left, arrow, right = (part.replace(" ", "") for part in equation.partition("->"))
    terms = left.split(",")
    if len(terms) != len(ranks):
        raise RuntimeError(f"einsum: {equation!r} has {len(terms)} operands, not {len(ranks)}")
    inputs = list(map(_operand_labels, terms, ranks))
    counts = Counter(label for labels in inputs for label in labels)
    if not arrow:
        right = "..." + "".join(letter for letter in _LETTERS if counts[letter] == 1)
    output = _labels(right, sum(not label.isalpha() for label in counts))
    if len(set(output)) < len(output) or not set(output) <= set(counts):
        raise RuntimeError(f"einsum: the result {right!r} must name distinct input subscripts")
    return inputs, output


def _without_repeats(tensor: Tensor, labels: Labels) -> _Term:
    """The diagonal of all dimensions that share a label."""
    for second, label in enumerate(labels):
        if (first := labels.index(label)) < second:
            if tensor.shape[first] != tensor.shape[second]:
                raise RuntimeError(f"einsum: {label} has two sizes in {list(tensor.shape)}")
            others = labels[:first] + labels[first + 1 : second] + labels[second + 1 :]
            return _without_repeats(tensor.diagonal(0, first, second), (*others, label))
    return _Term(tensor, labels)


def _squeezed(term: _Term) -> _Term:
    """Without the dimensions of size 1, which is how those broadcast."""
    pairs = zip(term.labels, term.tensor.shape, strict=True)
    labels = tuple(label for label, size in pairs if size != 1)
    return term if labels == term.labels else _Term(term.tensor.squeeze(), labels)


def _sizes(terms: Sequence[_Term]) -> dict[str, int]:
    sizes: dict[str, int] = {}
    for tensor, labels in terms:
        for label, size in zip(labels, tensor.shape, strict=True):
            if sizes.setdefault(label, size) != size:
                raise RuntimeError(
                    f"einsum: the sizes {sizes[label]} and {size} of subscript {label} differ"
                )
    return sizes


def _multiplied(left: _Term, right: _Term, kept: set[str], sizes: dict[str, int]) -> _Term:
    """The product of two terms, summed over the labels that are not kept."""
    left, right = left.summed_to({*kept, *right.labels}), right.summed_to({*kept, *left.labels})
    rows = tuple(label for label in left.labels if label not in right.labels)
    columns = tuple(label for label in right.labels if label not in left.labels)
    batch = tuple(label for label in left.labels if label in right.labels and label in kept)
    inner = tuple(label for label in left.labels if label not in kept)
    if not inner:
        labels, dtype = left.labels + columns, promote_types(left.tensor.dtype, right.tensor.dtype)
        first, second = (converted(term.spread(labels), dtype) for term in (left, right))
        return _Term(first * second, labels)
    labels = batch + rows + columns
    product = matmul(left.arranged(batch, rows, inner), right.arranged(batch, inner, columns))
    return _Term(product.reshape([sizes[label] for label in labels]), labels)


def _spelled(sublist: Sequence[Any]) -> str:
    for item in sublist:
        if item is not ... and not 0 <= item < len(_LETTERS):
            raise ValueError(f"einsum: the subscript {item} is outside the range [0, 52)")
    return "".join("..." if item is ... else _LETTERS[item] for item in sublist)


def _equation_and_operands(args: tuple[Any, ...]) -> tuple[str, Sequence[Tensor]]:
    if len(args) < 2:
        raise ValueError("einsum: expected an equation and operands, or operands and subscripts")
    if isinstance(args[0], Tensor):
        result = f"->{_spelled(args[-1])}" if len(args) % 2 else ""
        return ",".join(map(_spelled, args[1::2])) + result, args[:-1:2]
    if not isinstance(args[0], str):
        raise TypeError(f"einsum: the equation must be a str, not {type(args[0]).__name__}")
    return args[0], args[1] if len(args) == 2 and isinstance(args[1], SEQUENCES) else args[1:]


@op(FUNCTION)
def einsum(*args: Any) -> Tensor:
    """The operands' product, summed over the subscripts that the result lacks.

    It takes an equation and then the operands. Or else each operand is followed by a list of
    numbers as its subscripts, and a last list may give the result's.

    >>> torch.einsum("ij,j->i", torch.tensor([[1, 2], [3, 4]]), torch.tensor([1, -1]))
    tensor([-1, -1])
    """
    equation, operands = _equation_and_operands(args)
    require_tensors("einsum", "operands", operands)
    inputs, output = _parse(equation, tuple(operand.ndim for operand in operands))
    terms = list(map(_without_repeats, operands, inputs))
    if len(terms) == 1:
        return terms[0].summed_to(output).spread(output)
    terms = list(map(_squeezed, terms))
    sizes = _sizes(terms)
    result, *waiting = terms
    while waiting:
        term = waiting.pop(0)
        kept = set(output).union(*(later.labels for later in waiting))
        result = _multiplied(result, term, kept, sizes)
    return result.spread(output)
