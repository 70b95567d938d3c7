"""How far a row's figures can be trusted.

Rounds of one process share its luck, such as memory placement, so each pair of processes counts as
one observation. All statistics are on logarithms, where a ratio and its inverse are alike.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean, variance

from scipy.special import stdtrit

from bench.results import Round, Row

_USUAL_LUCK = 0.02
_PRIOR_DEGREES = 4


@dataclass(frozen=True)
class Estimate:
    """A figure as it is shown, and an interval that contains it."""

    value: float
    interval: tuple[float, float] | None = None
    """None if only totals are known, or the row ran in too few processes."""


@dataclass(frozen=True)
class Risks:
    """The chances that the truth lies below an interval, and above it."""

    below: float = 0.025
    above: float = 0.025


@dataclass(frozen=True)
class Spread:
    """Where a logarithm is centred, the variance of that centre, and its degrees of freedom."""

    centre: float
    variance: float
    degrees: float

    @classmethod
    def exactly(cls, value: float) -> "Spread":
        return cls(math.log(value), variance=0, degrees=math.inf)

    def minus(self, other: "Spread") -> "Spread":
        """The difference of two independent figures, by Welch's approximation."""
        total = self.variance + other.variance
        degrees = total**2 / sum(each.variance**2 / each.degrees for each in (self, other))
        return Spread(self.centre - other.centre, total, degrees)


def estimate(value: float, spread: Spread | None, risks: Risks) -> Estimate:
    if spread is None:
        return Estimate(value)
    error = math.sqrt(spread.variance)
    low = math.exp(spread.centre + error * stdtrit(spread.degrees, risks.below))
    high = math.exp(spread.centre - error * stdtrit(spread.degrees, risks.above))
    return Estimate(value, (min(low, value), max(high, value)))


def speed_spread(row: Row) -> Spread | None:
    """Of the relative speed. Pairing cancels whatever slows both sides in a round."""
    return _spread(row, lambda round_: round_.baseline.seconds_each / round_.target.seconds_each)


def time_spread(row: Row) -> Spread | None:
    """Of the target's milliseconds for an iteration."""
    return _spread(row, lambda round_: round_.target.seconds_each * 1000)


def speed_interval(row: Row) -> tuple[float, float] | None:
    """A 95% interval for the relative speed, or None if the row ran in only one process."""
    return estimate(row.relative_speed, speed_spread(row), Risks()).interval


def _spread(row: Row, figure: Callable[[Round], float]) -> Spread | None:
    logarithms = defaultdict(list)
    for round_ in row.rounds:
        logarithms[round_.process].append(math.log(figure(round_)))
    means = [fmean(each) for each in logarithms.values()]
    if len(means) < 2:
        return None
    degrees = len(means) - 1 + _PRIOR_DEGREES
    squares = (len(means) - 1) * variance(means) + _PRIOR_DEGREES * _USUAL_LUCK**2
    return Spread(fmean(means), squares / degrees / len(means), degrees)
