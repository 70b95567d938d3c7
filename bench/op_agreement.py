"""Decides from their digests whether two libraries computed the same thing in an op's call.

This guards a timing against a wrong or a missing computation. `flowcheck op` is the fine check.
"""

from collections.abc import Iterator

import numpy as np

from bench.agreement import Allowance, Error, Tensors, judge_tensor, measure
from bench.op_calls import Compared
from bench.results import Departure

_ALLOWANCES = {
    "forward": Allowance(Error(distance=1e-4, scale=1e-4)),
    "backward": Allowance(Error(distance=1e-3, scale=1e-3)),
}
_FEWEST_DRAWS = 1000
_WIDEST_GAP = 0.15  # dropping whole channels makes far fewer draws than there are elements
_ROUNDING = 1e-4


def op_departures(
    phase: str, compared: Compared, answer: Tensors, from_torch: Tensors, exact: Tensors
) -> Iterator[Departure]:
    """`exact` is torch's digest in float64, or its own again if that is not known."""
    for name, expected in from_torch.items():
        title = f"{'gradient' if phase == 'backward' else 'result'}{name}"
        found = answer.get(name)
        if found is None:
            yield Departure(title, "is missing")
        elif name.endswith(("shape", "count")):
            if found.tolist() != expected.tolist():
                yield Departure(title, f"is {found.tolist()}, not {expected.tolist()}")
                return
        elif found.dtype != expected.dtype:
            yield Departure(title, f"has dtype {found.dtype}, not {expected.dtype}")
        elif compared == "values":
            yield from _by_value(title, _ALLOWANCES[phase], found, expected, exact[name])
        elif compared == "distribution" and name.endswith("sample"):
            yield from _by_distribution(title, found, expected)


def _by_value(
    title: str, allowance: Allowance, found: np.ndarray, expected: np.ndarray, exact: np.ndarray
) -> Iterator[Departure]:
    is_nan = np.isnan(expected)
    if (np.isnan(found) != is_nan).any():
        yield Departure(title, "is NaN in other places")
        return
    wide = np.promote_types(expected.dtype, np.float64)
    found, expected, exact = (each[~is_nan].astype(wide) for each in (found, expected, exact))
    allowed = allowance.given(measure(expected, exact))
    if departure := judge_tensor(title, found, expected, exact, allowed):
        yield departure


def _by_distribution(title: str, found: np.ndarray, expected: np.ndarray) -> Iterator[Departure]:
    """The widest gap between the two distribution functions."""
    if len(expected) >= _FEWEST_DRAWS:
        gap = max(_lead(found, expected), _lead(expected, found))
        if gap > _WIDEST_GAP:
            yield Departure(title, "follows another distribution", gap, _WIDEST_GAP)


def _lead(draws: np.ndarray, others: np.ndarray) -> float:
    """How far one distribution function gets ahead. A frequent value may be rounded otherwise."""
    draws, others = np.sort(draws), np.sort(others)
    reach = draws + np.nan_to_num(np.abs(draws)) * _ROUNDING if draws.dtype.kind == "f" else draws
    lead = np.searchsorted(draws, draws, "right") - np.searchsorted(others, reach, "right")
    return float(lead.max()) / len(draws)
