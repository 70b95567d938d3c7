"""Looking values up in a sorted sequence or a set."""

from __future__ import annotations

from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.dtypes import DType
from reference_impl._core.promotion import as_number, common_dtype, kind_of
from reference_impl._core.tensor import Operand, Tensor
from reference_impl._executors.forms import FUNCTION, OUT, SELF_KEYWORD, op
from reference_impl._executors.primitive import primitive
from reference_impl._ops.copying import converted
from reference_impl._ops.gathering import first_outside
from reference_impl.backends.kernels import Array

_MOST_TO_COMPARE = 32
"""Against so few, comparing with each in turn beats any search."""


def _promoted(name: str, tensor: Tensor, other: Operand) -> tuple[Tensor, Tensor, DType]:
    """Both as tensors of their common dtype, and that dtype."""
    if not isinstance(other, Tensor):
        other = as_number(name, other)
    dtype = common_dtype((tensor, other))
    if not isinstance(other, Tensor):
        widest = (dtypes.bool, dtypes.int64, dtypes.float64, dtypes.complex128)[kind_of(other)]
        other = tensor.new_full((), other, dtype=widest)
    return converted(tensor, dtype), converted(other, dtype), dtype


def _bisect(xp: Any, rows: Array, values: Array, reaches: Any) -> Array:
    """A binary search of all rows at once, which settles one bit of the answers in each round."""
    length = rows.shape[-1]
    passed = xp.zeros(values.shape, xp.int64)
    for bit in reversed(range(length.bit_length())):
        further = xp.minimum(passed + (1 << bit), length)
        passed = xp.where(
            reaches(xp.take_along_axis(rows, further - 1, -1), values), passed, further
        )
    return passed


@primitive(widen=True)
def insertion_points(xp: Any, sequence: Array, values: Array, right: bool) -> Array:
    """How many entries of a sorted sequence, or of a row's own, come before each value."""
    reaches, length = xp.greater if right else xp.greater_equal, sequence.shape[-1]
    if length <= _MOST_TO_COMPARE:
        passed = xp.full(values.shape, length, xp.uint8)
        for position in range(length):
            entry = sequence[..., position : position + 1] if values.ndim else sequence[position]
            passed -= reaches(entry, values)
        return passed.astype(xp.int64)
    if sequence.ndim > 1:
        return _bisect(xp, sequence, values, reaches)
    return xp.searchsorted(sequence, values, "right" if right else "left")


def _positions(name: str, sequence: Tensor, values: Operand, right: bool, int32: bool) -> Tensor:
    sequence, values, dtype = _promoted(name, sequence, values)
    if not sequence.ndim or (sequence.ndim > 1 and sequence.shape[:-1] != values.shape[:-1]):
        raise RuntimeError(
            f"{name}: a sequence of shape {list(sequence.shape)} is no vector, "
            f"and has no row for each row of the shape {list(values.shape)}"
        )
    if (dtype.is_complex or dtype is dtypes.bool) and values.numel():
        raise NotImplementedError(f"{name} is not defined for {dtype}")
    positions = insertion_points(sequence, values, right)
    return positions.int() if int32 else positions


def _arranged(sequence: Tensor, sorter: Tensor) -> Tensor:
    if sorter.dtype is not dtypes.int64 or sorter.shape != sequence.shape:
        raise RuntimeError(
            f"searchsorted: sorter must be int64 of shape {list(sequence.shape)}, "
            f"but has {sorter._describe()}"
        )
    if sorter.ndim and (entry := first_outside(sorter, sorter.shape[-1])) is not None:
        raise RuntimeError(f"searchsorted: the sorter's entry {entry} is outside the sequence")
    return sequence.gather(-1, sorter)


@op(FUNCTION, OUT, SELF_KEYWORD)
def searchsorted(
    sorted_sequence: Tensor,
    input: Operand,
    *,
    out_int32: bool = False,
    right: bool = False,
    side: str | None = None,
    sorter: Tensor | None = None,
) -> Tensor:
    """Where each value would go in the sequence: before equal entries, or with `right`, after them.

    The sequence is a vector, or has a row for each row of the values.

    >>> torch.searchsorted(torch.tensor([1, 3, 5]), torch.tensor([3, 6]), side="right")
    tensor([2, 3])
    """
    if side not in (None, "left", "right") or (right and side == "left"):
        raise RuntimeError(f"searchsorted: side={side!r} is no side that suits right={right}")
    sequence = sorted_sequence if sorter is None else _arranged(sorted_sequence, sorter)
    return _positions("searchsorted", sequence, input, right or side == "right", out_int32)


@op(FUNCTION, OUT, SELF_KEYWORD)
def bucketize(
    input: Operand, boundaries: Tensor, *, out_int32: bool = False, right: bool = False
) -> Tensor:
    """The bucket of each value, which is its `searchsorted` position in a vector of boundaries."""
    if boundaries.ndim != 1:
        raise RuntimeError(f"bucketize: boundaries of shape {list(boundaries.shape)} are no vector")
    return _positions("bucketize", boundaries, input, right, out_int32)


@primitive(widen=True)
def _isin(xp: Any, elements: Array, members: Array, invert: bool) -> Array:
    if members.size > _MOST_TO_COMPARE:
        members = xp.sort(members.reshape(-1))
        found = members[xp.searchsorted(members[:-1], elements)] == elements
    else:
        found = xp.zeros(elements.shape, bool)
        for member in members.reshape(-1):
            found |= elements == member
    return ~found if invert else found


@op(FUNCTION, OUT)
def isin(
    elements: Operand | None = None,
    test_elements: Operand | None = None,
    *,
    element: Operand | None = None,
    test_element: Operand | None = None,
    assume_unique: bool = False,
    invert: bool = False,
) -> Tensor:
    """Whether each element equals one of the test elements. One of the two may be a number.

    >>> torch.isin(torch.tensor([1, 2, 3]), torch.tensor([3, 1]))
    tensor([ True, False,  True])
    """
    sought: Any = element if elements is None else elements
    members: Any = test_element if test_elements is None else test_elements
    if not (isinstance(sought, Tensor) or isinstance(members, Tensor)):
        raise TypeError("isin: the elements or the test elements must be a Tensor")
    for operand in (sought, members):
        if kind_of(operand) in (dtypes.Kind.BOOL, dtypes.Kind.COMPLEX):
            raise RuntimeError(f"isin is not defined for {common_dtype([operand])}")
    if isinstance(sought, Tensor):
        sought, members, _ = _promoted("isin", sought, members)
    else:
        members, sought, _ = _promoted("isin", members, sought)
    return _isin(sought, members, invert)
