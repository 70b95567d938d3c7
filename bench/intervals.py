"""How far a row's relative speed can be trusted."""

import math
from collections import defaultdict
from statistics import fmean, stdev

from scipy.special import stdtrit

from bench.results import Row


def speed_interval(row: Row, confidence: float = 0.95) -> tuple[float, float] | None:
    """A confidence interval for the relative speed, or None if the row ran in only one process.

    Pairing cancels whatever slows both sides in a round. Rounds of one process still share its
    luck, such as memory placement, so each process counts as a single observation.
    """
    log_ratios = defaultdict(list)
    for round_ in row.rounds:
        ratio = round_.baseline.seconds_each / round_.target.seconds_each
        log_ratios[round_.process].append(math.log(ratio))
    means = [fmean(ratios) for ratios in log_ratios.values()]
    if len(means) < 2:
        return None
    quantile = stdtrit(len(means) - 1, (1 + confidence) / 2)
    margin = quantile * stdev(means) / math.sqrt(len(means))
    return math.exp(fmean(means) - margin), math.exp(fmean(means) + margin)
