"""Checks of random ops. Each reads the variables that `scenarios.random_calls` binds."""

from collections.abc import Callable, Iterator

import numpy as np

from autotest.case import Case
from autotest.comparison.chance import rate_differences
from autotest.comparison.numbers import coarsest, widened
from autotest.comparison.sampling import SAMPLING_LAWS
from autotest.comparison.verdict import Difference
from autotest.worker.arrays import made_like, shown
from autotest.worker.observation import Observation, Snapshot
from autotest.worker.program import Make


def _product(
    cause: str, found: np.ndarray, due: np.ndarray, tolerance: float, shows: tuple[str, str]
) -> Iterator[Difference]:
    wrong = ~np.isclose(found, due, rtol=tolerance, atol=tolerance**2)
    if wrong.any():
        at = int(np.argmax(wrong))
        test = f"np.allclose({shows[0]}, {shows[1]}, rtol={tolerance}, atol={tolerance**2})"
        yield Difference(cause, f"{due.flat[at]:.9g}", f"{found.flat[at]:.9g}", shows=test)


def _read(observation: Observation, name: str) -> np.ndarray | None:
    found = observation.values.get(name)
    return widened(found.array()) if isinstance(found, Snapshot) else None


def _mask_differences(
    factors: np.ndarray, following: np.ndarray, p: float, dims: int
) -> Iterator[Difference]:
    kept = factors != 0
    first = (slice(None),) * dims + (slice(1),) * (kept.ndim - dims)
    where = ", ".join(":" if each.stop is None else ":1" for each in first) or "()"
    units, mask = kept[first], f"(array(drawn)[{where}] != 0)"
    if (kept != units).any():
        shows = f"np.all((array(drawn) != 0) == {mask})"
        yield Difference("shape of the mask", "whole channels", "parts of channels", shows=shows)
    yield from rate_differences("share kept", units, 1 - p, mask)
    agreement = p**2 + (1 - p) ** 2
    repeats = f"{mask} == (array(drawn_next)[{where}] != 0)"
    cause = "share of the mask that the next call repeats"
    yield from rate_differences(cause, units == (following[first] != 0), agreement, repeats)
    for dim in range(dims):
        end = units.shape[dim] // 2 * 2
        even, odd = (units.take(range(start, end, 2), dim) for start in (0, 1))
        neighbours = " == ".join(f"{mask}.take(range({n}, {end}, 2), {dim})" for n in (0, 1))
        yield from rate_differences(
            "share of neighbours masked alike", even == odd, agreement, neighbours
        )


def dropout(case: Case, observation: Observation, p: float, dims: int) -> Iterator[Difference]:
    """The result is the input times a fresh mask, which varies along the first `dims` dims."""
    factors, following, y = (_read(observation, name) for name in ("drawn", "drawn_next", "y"))
    operand = case.step("input")
    if factors is None or following is None or y is None or not isinstance(operand, Make):
        return
    tolerance = coarsest([operand.dtype]).tolerance
    scaled = ("array(drawn)", f"(array(drawn) != 0) / {1 - p}")
    yield from _product(
        "scale of kept values", factors, (factors != 0) / (1 - p), tolerance, scaled
    )
    yield from _mask_differences(factors, following, p, dims)
    shows = ("array(y)", "array(input) * array(drawn)")
    due = shown(operand) * factors
    yield from _product("result under the same seed", y, due, tolerance, shows)
    gradient, upstream = _read(observation, "grads[0]"), case.step("upstream")
    if isinstance(upstream, Make):
        due = shown(made_like(upstream, 0, operand.dtype, operand.shape)) * factors
        found = np.zeros_like(due) if gradient is None else gradient
        shows = ("array(grads[0])", "array(upstream) * array(drawn)")
        yield from _product("gradient under the mask", found, due, tolerance, shows)


LAWS: dict[str, Callable[..., Iterator[Difference]]] = {**SAMPLING_LAWS, "dropout": dropout}
