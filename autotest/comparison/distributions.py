"""Compares two tensors of independent random values by their distributions.

Elements are paired by place, so each place may have a distribution of its own.
"""

from collections.abc import Iterator

import numpy as np

from autotest.comparison.chance import is_more_common
from autotest.comparison.verdict import Difference
from autotest.precision import PRECISIONS
from autotest.worker.observation import Snapshot

_LEVELS = np.array([0.002, 0.01, 0.04, 0.12, 0.3, 0.5, 0.7, 0.88, 0.96, 0.99, 0.998])
_FEWEST_TELLING = 33  # no count of fewer pairs is implausible
_FEWEST_CONSTANT = 8  # so many random values are never all equal, even in bfloat16


def distribution_differences(
    cause: str, wanted: np.ndarray, found: np.ndarray, dtype: str, shows: str
) -> Iterator[Difference]:
    """Whether one sample is more often below some limit. Rounding may move a value across it."""
    if wanted.size < _FEWEST_TELLING:
        return
    pooled = np.sort(np.concatenate([wanted, found], axis=None))
    limits = pooled[(_LEVELS * len(pooled)).astype(int)]
    spread = limits[-4] - limits[3]
    eps = PRECISIONS[dtype].eps if dtype in PRECISIONS else 0
    for limit in np.unique(limits[np.isfinite(limits)]):
        blur = 2 * eps * (abs(limit) + spread)
        for low, high in ((wanted, found), (found, wanted)):
            if is_more_common(low <= limit, high <= limit + blur):
                middle = float(limit + blur / 2)
                due, seen = (float(np.mean(each <= middle)) for each in (wanted, found))
                expected, actual = (f"{each:.1%} up to {middle:.4g}" for each in (due, seen))
                share = f"np.mean({shows} <= {middle!r})"
                yield Difference(cause, expected, actual, shows=share, slack=abs(due - seen) / 2)
                return


def sample_differences(
    name: str, what: str, expected: Snapshot, actual: Snapshot
) -> Iterator[Difference]:
    """For a value that is watched as a sample."""
    wanted, found = (each.array().real.astype(np.float64) for each in (expected, actual))
    cause, shows = f"{what} distribution", f"array({name}).real"
    for constant in (0, 1) if what == "state" else ():  # not random at all, like the bias of a norm
        is_constant = wanted.size >= _FEWEST_CONSTANT and (wanted == constant).all()
        if is_constant and (found != constant).any():
            test = f"np.all({shows} == {constant})"
            yield Difference(cause, f"all {constant}", "other values", name, test)
    for difference in distribution_differences(cause, wanted, found, expected.dtype, shows):
        yield difference._replace(subject=name)
