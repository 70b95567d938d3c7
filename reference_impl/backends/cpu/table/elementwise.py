"""Which calls the CPU takes. Kernels that compute each element by itself."""

from __future__ import annotations

import ctypes
from collections.abc import Sequence
from typing import Any

import numpy as np

from reference_impl.backends import formulas
from reference_impl.backends.cpu import backlog
from reference_impl.backends.cpu.table.base import (
    FEWEST_ELEMENTS,
    FEWEST_FOR_ONE_PASS,
    Table,
    suits,
)
from reference_impl.backends.kernels import Array

_ONE_PASS = {"add", "sub", "mul", "div", "neg", "sqrt", "clone"}
FEWEST_FOR_FORMULA = {
    name: FEWEST_FOR_ONE_PASS if name in _ONE_PASS else FEWEST_ELEMENTS
    for name, value in vars(formulas).items()
    if callable(value) and value is not formulas.where
}
_FEWEST_WORTH_LOADING = 1 << 22
_UFUNCS: dict[str, Any] = {"add": np.add, "sub": np.subtract, "mul": np.multiply, "div": np.divide}


def leave_single_passes_to_numpy() -> None:
    """For a short-lived process with one thread, which would never earn back loading numba."""
    FEWEST_FOR_FORMULA.update(dict.fromkeys(_ONE_PASS, _FEWEST_WORTH_LOADING))


def _as_array(operand: Array | float) -> Array:
    # Unlike NumPy's cast, this one overflows quietly.
    return operand if isinstance(operand, np.ndarray) else np.array(ctypes.c_float(operand))


class ElementwiseTable(Table):
    def pointwise(
        self, formula: str, operands: Sequence[Array | float], out: Array | None = None
    ) -> Array | None:
        least = FEWEST_FOR_FORMULA.get(formula)
        if least is None:
            return None
        size = 0
        for operand in operands:
            if isinstance(operand, np.ndarray) and operand.size > size:
                size = operand.size
        if suits(size, least, out, *operands):
            return self._run("pointwise.pointwise", formula, out, *map(_as_array, operands))
        if out is None or formula not in _UFUNCS:
            return None
        if not suits(size, FEWEST_FOR_ONE_PASS, out, *operands):
            return None
        backlog.wait()
        with np.errstate(all="ignore"):  # in place, which the op's plain definition cannot do
            return _UFUNCS[formula](*operands, out=out)
