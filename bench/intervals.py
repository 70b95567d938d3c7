"""How far a row's figures can be trusted.

Rounds of one process share its luck, such as memory placement, so each pair of processes counts as
one observation. All statistics are on logarithms, where a ratio and its inverse are alike.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean

from scipy.special import stdtrit

from bench.results import Round, Row

# Three processes say little about their own scatter: a plain t interval is either far too wide or,
# by chance, far too narrow. So each variance starts from a usual value, which counts as a few
# observations, and the measured ones take over as they come in.
_LUCK = 0.03  # the standard deviation between processes
_ROUND_NOISE = 0.05  # and between the rounds of one
_PRIOR_DEGREES = 3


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
    """A figure that is shown comes from totals, which weigh slow rounds more than logarithms do.

    Where the two disagree, the interval is stretched to the figure, so no verdict contradicts it.
    """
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
    by_process = defaultdict(list)
    for round_ in row.rounds:
        by_process[round_.process].append(math.log(figure(round_)))
    processes = list(by_process.values())
    if len(processes) < 2:
        return None
    means = [fmean(each) for each in processes]
    noise = _variance_of_a_round(processes, means)
    weights = [1 / (_LUCK**2 + noise / len(each)) for each in processes]
    centre = fmean(means, weights)
    # The weights say how far apart the processes are expected to be. This is how far they are.
    squares = sum(
        weight * (mean - centre) ** 2 for mean, weight in zip(means, weights, strict=True)
    )
    degrees = len(processes) - 1 + _PRIOR_DEGREES
    scale = (squares + _PRIOR_DEGREES) / degrees
    return Spread(centre, scale / sum(weights), degrees)


def _variance_of_a_round(processes: list[list[float]], means: list[float]) -> float:
    pairs = zip(processes, means, strict=True)
    squares = sum((value - mean) ** 2 for values, mean in pairs for value in values)
    degrees = sum(len(values) - 1 for values in processes)
    return (squares + _PRIOR_DEGREES * _ROUND_NOISE**2) / (degrees + _PRIOR_DEGREES)
