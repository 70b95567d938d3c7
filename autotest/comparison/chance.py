"""When a count is too unlikely to be luck."""

import math
from collections.abc import Iterator

import numpy as np

from autotest.comparison.verdict import Difference

# The chance that one test fails for a correct target. A case makes fewer than 1,000 tests.
FALSE_ALARM_RATE = 1e-14


def is_implausible(hits: int, trials: int, chance: float) -> bool:
    """Whether independent trials with this chance could hardly give so many hits, or so few.

    The bound is Chernoff's, so it holds for any number of trials.

    >>> is_implausible(540, 1000, 0.5), is_implausible(640, 1000, 0.5)
    (False, True)
    """
    pairs = ((hits, chance), (trials - hits, 1 - chance))
    divergence = sum(seen * math.log(seen / (trials * due)) for seen, due in pairs if seen)
    return divergence > math.log(2 / FALSE_ALARM_RATE)


def is_more_common(first: np.ndarray, second: np.ndarray) -> bool:
    """Whether the first event of independent pairs is the likelier one (McNemar's test)."""
    ahead, behind = int((first > second).sum()), int((second > first).sum())
    return ahead > behind and is_implausible(ahead, ahead + behind, 0.5)


def rate_differences(
    cause: str, hits: np.ndarray, chance: float, shows: str
) -> Iterator[Difference]:
    """`shows` is how a script spells the hits."""
    if is_implausible(int(hits.sum()), hits.size, chance):
        rate = float(hits.mean())
        actual = f"{rate:.3g}, in {hits.size} trials"
        slack = abs(rate - chance) / 2
        yield Difference(
            cause, f"about {chance:.3g}", actual, shows=f"np.mean({shows})", slack=slack
        )
