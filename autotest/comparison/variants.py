"""Cases that ask torch nearly the same question, to learn how firm its answer is."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from autotest.case import Case
from autotest.worker.arrays import pattern, shown, with_pattern
from autotest.worker.dtypes import COMPLEX, FLOATING, INEXACT, INTEGRAL
from autotest.worker.program import Call, Constant, Make, Step

LANES = 64  # enough elements for two of the widest vectors of a 16-bit dtype
_WIDEST = dict.fromkeys(FLOATING, "float64") | dict.fromkeys(COMPLEX, "complex128")


def _with_arguments(case: Case, change: Callable[[Any], Any]) -> Case:
    def changed(step: Step) -> Step:
        if not isinstance(step, Call):
            return step
        kwargs = tuple((key, change(value)) for key, value in step.kwargs)
        return step._replace(args=tuple(map(change, step.args)), kwargs=kwargs)

    return case._replace(steps=tuple(map(changed, case.steps)))


def in_double_precision(case: Case) -> Case:
    def argument(value: Any) -> Any:
        is_constant = isinstance(value, Constant)
        return Constant(_WIDEST.get(value.name, value.name)) if is_constant else value

    def widen(make: Make) -> Make:
        if make.dtype not in _WIDEST:
            return make
        return with_pattern(make._replace(dtype=_WIDEST[make.dtype]), pattern(make))

    return _with_arguments(case.with_tensors(widen), argument)


def jittered(case: Case, amplitude: float, seed: int, operands: bool) -> Case:
    """With values moved by rounding-sized amounts: upstream gradients, and operands if asked."""
    random = np.random.default_rng(seed)
    has_floats = any(make.dtype in INEXACT and not make.like for make in case.tensors())
    movable = INEXACT if has_floats else INTEGRAL  # beside floats, integers are indices

    def jitter(make: Make) -> Make:
        if not (make.like or (operands and make.dtype in movable)):
            return make
        values = pattern(make)
        if make.dtype in INTEGRAL:  # an integer cannot move by less than 1
            make = make._replace(dtype="float64")
        return with_pattern(make, values * (1 + amplitude * random.standard_normal(len(values))))

    return case.with_tensors(jitter)


def without_infinities(case: Case) -> Case:
    """Numbers are operands only in an elementwise op. Elsewhere they may name a norm."""

    def tame(make: Make) -> Make:
        return with_pattern(make, np.nan_to_num(pattern(make), nan=np.nan, posinf=1, neginf=-1))

    def number(value: Any) -> Any:
        return math.copysign(1, value) if isinstance(value, float) and math.isinf(value) else value

    case = case.with_tensors(tame)
    return _with_arguments(case, number) if case.rules.elementwise else case


def on_scalar_path(case: Case) -> Case:
    """Gaps keep torch from using vector instructions."""
    return case.with_tensors(
        lambda make: (
            make if make.like else with_pattern(make, shown(make))._replace(layout="gapped")
        )
    )


def contiguous(case: Case) -> Case:
    """Without the unusual layouts, for which torch has code of its own."""

    def flatten(make: Make) -> Make:
        if make.layout == "contiguous" or (make.like and make.layout == "expanded"):
            return make
        return (make if make.like else with_pattern(make, shown(make)))._replace(
            layout="contiguous"
        )

    return case.with_tensors(flatten)


def on_vector_path(case: Case) -> Case:
    """Each element fills a whole row of a new last dim, so that none is left to a scalar tail."""

    def spread(make: Make) -> Make:
        if make.like or not make.shape:
            return make
        values = np.repeat(shown(make).ravel(), LANES)
        return with_pattern(make, values)._replace(shape=(*make.shape, LANES), layout="contiguous")

    return case.with_tensors(spread)
