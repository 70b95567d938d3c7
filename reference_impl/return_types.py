"""The named tuples of ops that have several results."""

from __future__ import annotations

from collections import namedtuple
from typing import Any


def _repr(results: Any) -> str:
    fields = ",\n".join(f"{name}={value!r}" for name, value in results._asdict().items())
    return f"torch.return_types.{type(results).__name__}(\n{fields})"


def _results(name: str, fields: str = "values indices") -> Any:
    named: Any = namedtuple(name, fields, module=__name__)  # type: ignore[misc]
    named.__repr__ = _repr
    return named


aminmax = _results("aminmax", "min max")
cummax = _results("cummax")
cummin = _results("cummin")
histogram = _results("histogram", "hist bin_edges")
histogramdd = _results("histogramdd", "hist bin_edges")
kthvalue = _results("kthvalue")
max = _results("max")
median = _results("median")
min = _results("min")
mode = _results("mode")
nanmedian = _results("nanmedian")
sort = _results("sort")
topk = _results("topk")
