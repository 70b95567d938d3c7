"""The values that fill tensors. A tensor takes a run from a fixed pool of one kind of value."""

import math
import zlib
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from autotest.precision import PRECISIONS
from autotest.worker.arrays import rounded
from autotest.worker.dtypes import COMPLEX, FLOATING

POOL_SIZE = 2048
LONGEST_PATTERN = 251  # a prime, so that the repeats do not line up with rows or vector lanes

USUAL_KINDS = ("whole", "normal", "normal", "positive")
UNUSUAL_KINDS = ("unit", "halves", "edges", "wide", "extreme", "nonfinite", "offset", "sparse")

USUAL_SCALARS = (2, 0.5, 1, 0, -1, 3, 1.5, -2.5, 2.0, -2, 0.0, 0.1)
UNUSUAL_SCALARS = (
    -0.0, 1.0, -0.5, True, False, math.inf, -math.inf, math.nan, 1e-8, 1e10, 100, 2**31 + 1,
    2**53 + 1, 0.5 + 1.5j,
)  # fmt: skip

Domain = Callable[[np.ndarray], np.ndarray]

# Where implementations switch formulas, and where exp overflows in each dtype.
_THRESHOLDS = (0, 1, 2, 3, 6, 11.5, 20, 20.5, 44.5, 88, 89, 104, 355, 709, 711, 1e3, 1e4, math.pi)


def _shuffled(random: np.random.Generator, values: Any, dtype: Any = np.float64) -> np.ndarray:
    """Rounds of all the values, so that a short run holds many different ones."""
    rounds = np.tile(np.array(values, dtype), (POOL_SIZE // len(values) + 1, 1))
    return random.permuted(rounds, axis=1).ravel()[:POOL_SIZE]


def _signed(magnitudes: Any) -> list[float]:
    return [sign * float(magnitude) for magnitude in magnitudes for sign in (1, -1)]


def _real_pool(random: np.random.Generator, kind: str, dtype: str, moderate: bool) -> np.ndarray:
    precision = PRECISIONS[dtype]
    eps, largest, smallest = precision.eps, precision.largest, precision.smallest
    if moderate:
        largest = max(largest**0.2, 300)
        smallest = 1 / largest
    normal = random.normal(0, 1.5, POOL_SIZE)
    match kind:
        case "whole":
            return _shuffled(random, [1, 2, 3, 0, -1, -2, 1, 2])
        case "positive":
            return random.uniform(0.25, 4, POOL_SIZE)
        case "unit":
            return random.uniform(-1, 1, POOL_SIZE)
        case "halves":
            return _shuffled(random, _signed([0, 0.5, 1, 1.5, 2.5, 3.5, 4.5, 0.25, 0.5 - eps / 4]))
        case "edges":
            near = [1 - eps / 2, 1 + eps, 1 - 64 * eps, eps, eps**0.5, 1 / eps + 1, 0.5 / eps + 0.5]
            within = [each for each in (*_THRESHOLDS, *near) if each <= largest]
            return _shuffled(random, _signed(within))
        case "wide":
            reach = min(math.log10(largest), 12)
            return np.sign(normal) * 10 ** random.uniform(-reach, reach, POOL_SIZE)
        case "extreme":
            large = [largest, largest / 3, 2 * largest**0.5, largest**0.75]
            small = [smallest, smallest / 8, smallest**0.5 / 2]
            return _shuffled(random, _signed([*large, *small, 1, 0]))
        case "nonfinite":
            special = _shuffled(random, [math.nan, math.inf, -math.inf, math.nan, 0, -0.0])
            return np.where(_shuffled(random, [1, 0, 0]), special, normal)
        case "offset":
            return normal + min(1.5 / eps**0.5, largest)
        case "sparse":
            return np.where(_shuffled(random, [1, 0]), 0.0, normal)
    return normal


def _integer_pool(random: np.random.Generator, kind: str, dtype: str) -> np.ndarray:
    limits = np.iinfo(dtype)
    if kind in ("edges", "extreme", "nonfinite"):
        # Just past what float16, float32 and float64 can count.
        beyond = [sign * (2**bits + 1) for bits in (11, 24, 31, 53) for sign in (1, -1)]
        edges = [limits.min, limits.min + 1, limits.max, limits.max - 1, 0, 1, -1, 2, *beyond]
        return _shuffled(random, [n for n in edges if limits.min <= n <= limits.max], np.int64)
    if kind in ("wide", "offset"):
        anywhere = random.integers(limits.min, limits.max, POOL_SIZE)
        return anywhere >> random.integers(0, limits.bits - 3, POOL_SIZE)
    if kind == "positive":
        return random.integers(1, 10, POOL_SIZE)
    if kind == "normal":
        small = _shuffled(random, _signed(range(1, 10)))
    else:
        small = _real_pool(random, "whole", "float64", moderate=False)
    return small if limits.min else np.abs(small)


@cache
def pool(kind: str, dtype: str, moderate: bool = False) -> np.ndarray:
    """Values of one kind. Moderate ones can be multiplied and summed without overflow."""
    random = np.random.default_rng(zlib.crc32(kind.encode()))
    if dtype in FLOATING:
        values = _real_pool(random, kind, dtype, moderate)
    elif dtype in COMPLEX:
        # Libraries share no conventions on branch cuts or for complex infinities.
        kind = kind if kind in ("whole", "positive", "unit", "halves", "sparse") else "normal"
        real = _real_pool(random, kind, dtype, moderate=True)
        values = real + 1j * random.normal(0, 1, POOL_SIZE)
    elif dtype == "bool":
        values = random.random(POOL_SIZE) < {"positive": 1, "sparse": 0.1}.get(kind, 0.5)
    else:
        values = _integer_pool(random, kind, dtype)
    values = rounded(values, dtype)
    return np.concatenate([values, values[:LONGEST_PATTERN]])


@cache
def coarse_pool(kind: str) -> np.ndarray:
    """float64 values that every floating-point dtype holds exactly. None is zero by accident."""
    if kind == "ones":
        return np.ones(POOL_SIZE + LONGEST_PATTERN)
    values = pool(kind, "float64")
    return np.clip(np.sign(values) * np.ceil(np.abs(values) * 32) / 32, -4, 4)


@cache
def bits_pool() -> np.ndarray:
    """Large whole numbers, to be reduced to any range."""
    return np.random.default_rng(0).integers(0, 2**40, POOL_SIZE + LONGEST_PATTERN)


def finite(values: np.ndarray) -> np.ndarray:
    return np.nan_to_num(values, nan=1, posinf=2, neginf=-2)


def positive(values: np.ndarray) -> np.ndarray:
    return np.abs(finite(values)) + 0.25


def probabilities(values: np.ndarray) -> np.ndarray:
    return np.abs(finite(values)) % 1


def negatable(values: np.ndarray) -> np.ndarray:
    """Without the lowest integer, whose division by -1 traps in hardware."""
    if values.dtype.kind != "i":
        return values
    return np.maximum(values, np.iinfo(values.dtype).min + 1)


def nonzero_if_integral(values: np.ndarray) -> np.ndarray:
    return np.where(values == 0, 3, values) if values.dtype.kind in "iu" else values


def castable(values: np.ndarray, dtype: str) -> np.ndarray:
    """Values whose conversion to `dtype` has one right answer."""
    if values.dtype.kind not in "fc":
        return values
    if dtype in ("float16", "bfloat16"):
        # torch rounds to float32 on the way, and another library may round just once.
        with np.errstate(over="ignore"):
            return values.astype(np.complex64 if values.dtype.kind == "c" else np.float32)
    if dtype in PRECISIONS or dtype == "bool":
        return values
    limits = np.iinfo(dtype)
    real = finite(values).real.astype(np.float64)
    return np.clip(real, limits.min * 0.75, limits.max * 0.75)
