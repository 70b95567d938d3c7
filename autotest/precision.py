"""What each inexact dtype can hold, and how much error it is allowed."""

from typing import NamedTuple


class Precision(NamedTuple):
    eps: float
    largest: float
    smallest: float  # normal number
    tolerance: float  # relative, for a value that is only rounded
    negligible: float  # absolute: results this small may lose their digits to underflow
    accumulator_eps: float  # of the dtype in which long sums must be kept


_SINGLE = Precision(2**-23, (2 - 2**-23) * 2**127, 2**-126, 2**-17, 2**-116, 2**-23)
_DOUBLE = Precision(2**-52, (2 - 2**-52) * 2.0**1023, 2**-1022, 2**-40, 2**-1008, 2**-52)
_HALF = Precision(2**-10, 65504.0, 2**-14, 2**-8, 2**-20, 2**-23)

PRECISIONS = {
    "float16": _HALF,
    "bfloat16": Precision(2**-7, (2 - 2**-7) * 2**127, 2**-126, 2**-5, 2**-116, 2**-23),
    "float32": _SINGLE,
    "float64": _DOUBLE,
    "complex32": _HALF,
    "complex64": _SINGLE,
    "complex128": _DOUBLE,
}
