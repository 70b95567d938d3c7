"""Which calls the CPU takes. Kernels that compute each element by itself."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from reference_impl.backends import formulas
from reference_impl.backends.cpu import backlog
from reference_impl.backends.cpu.memory import FLOAT32
from reference_impl.backends.cpu.table.base import (
    FEWEST_ELEMENTS,
    FEWEST_FOR_ONE_PASS,
    FEWEST_WORTH_LOADING,
    Table,
)
from reference_impl.backends.kernels import Array

_ONE_PASS = {"add", "sub", "mul", "div", "neg", "abs", "square", "sqrt", "reciprocal"}
_ONE_PASS |= {"ceil", "floor", "round", "trunc", "eq", "ne", "ge", "gt", "le", "lt"}
FEWEST_FOR_FORMULA = {
    name: FEWEST_FOR_ONE_PASS if name in _ONE_PASS else FEWEST_ELEMENTS
    for name, value in vars(formulas).items()
    if callable(value)
}
_UFUNCS: dict[str, Any] = {"add": np.add, "sub": np.subtract, "mul": np.multiply, "div": np.divide}


def leave_single_passes_to_numpy() -> None:
    """For a short-lived process with one thread, which would never earn back loading numba."""
    FEWEST_FOR_FORMULA.update(dict.fromkeys(_ONE_PASS, FEWEST_WORTH_LOADING))


def _largest(operands: Sequence[Array | float], size: int = 0) -> int:
    """The size of the largest array, or 0 if one is empty or not float32."""
    for operand in operands:
        if type(operand) is np.ndarray:
            if operand.dtype != FLOAT32 or not operand.size:
                return 0
            if operand.size > size:
                size = operand.size
    return size


def _is_worthwhile(size: int, least: int) -> bool:
    """While kernels are queued, NumPy would first have to wait for all of them."""
    return size >= (FEWEST_ELEMENTS if backlog.busy else least)


class ElementwiseTable(Table):
    def pointwise(
        self, formula: str, operands: Sequence[Array | float], out: Array | None = None
    ) -> Array | None:
        least = FEWEST_FOR_FORMULA.get(formula)
        if least is None:
            return None
        size = _largest(operands)
        if _is_worthwhile(size, least):
            return self._pass(formula, operands, out)
        if out is None or formula not in _UFUNCS or size < FEWEST_FOR_ONE_PASS:
            return None
        backlog.wait()
        with np.errstate(all="ignore"):  # in place, which the op's plain definition cannot do
            return _UFUNCS[formula](*operands, out=out)

    def pointwise_with_bools(
        self, formula: str, operands: Sequence[Array | float], out: Array | None = None
    ) -> Array | None:
        first: Any = operands[0]
        is_mask = isinstance(first, np.ndarray) and first.dtype.kind == "b"
        if is_mask and not first.size:
            return None
        size = _largest(operands[1:], first.size) if is_mask else _largest(operands)
        is_worthwhile = _is_worthwhile(size, FEWEST_FOR_FORMULA[formula])
        return self._pass(formula, operands, out) if is_worthwhile else None

    def _pass(self, formula: str, operands: Sequence[Array | float], out: Array | None) -> Any:
        if out is None and not backlog.busy:
            return self._run("pointwise.unchained", formula, *operands)
        return self._run("pointwise.pointwise", formula, out, *operands)
