"""Draws ordinary arguments of any size from autotest's generators.

A check wants small, odd calls, and a benchmark wants the opposite. The hints that relate one
argument to another serve both, so only the source of their choices, sizes and values differs.
"""

import math
import random
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeVar, cast

import numpy as np

from autotest.choices import Aspect, Choices
from autotest.generation.draw import Draw
from autotest.generation.hint import hint_for
from autotest.generation.roles import ROLES
from autotest.generation.values import Domain
from autotest.settings import CheckSettings
from autotest.signatures.forms import Form, Parameter
from autotest.worker.dtypes import DTYPES, FLOATING
from autotest.worker.program import (
    Layout,
    Make,
)

T = TypeVar("T")

RANGES = {"normal": None, "positive": (0.25, 4.0), "unit": (0.05, 0.95), "above one": (1.05, 4.0)}
"""Where values may lie. The first range in which an op is finite is taken for its domain."""

_PATTERN_LENGTH = 65521  # a prime, and more than a branch predictor can learn
_CAP_FACTOR = 16  # a hint caps the sizes in which cost grows fastest, to keep a check quick
_WINDOW = 3  # for kernel sizes, repeats and the like
WEIGHT_SCALE = 1 / 32  # or wide layers would saturate, and their gradients be subnormal
_RECURRENT_WEIGHTS = re.compile(r"w_[ih]h\d*")  # large ones make a long sequence chaotic
# Without one, a layer would guess, and a quantile's gradient go to any of the repeated values.
_NEEDS_DIM = re.compile(r"^nn\.|quantile")
# By label: choices whose most frequent option is not the most telling one, and counts that a check
# keeps small, though in real use they are as large as the operand.
_PREFERRED = {"index style": "mask", "right": "matrix", "many .*": True}
_NO_WORK_AT_ZERO = re.compile(r"k|padding|pad\d[ab]")
_MAIN_SIZES = re.compile(r"piece\d|(new )?size\d?|grid\d|bags|classes|extra samples")
_PICKED_SIZES = ("length", "categories")
_LONGEST_FRAME = 512  # of a short-time Fourier transform


@dataclass(frozen=True)
class Recipe:
    """All that decides a call."""

    form: Form
    seed: int = 0
    device: str = "cpu"
    attempt: int = 0
    """The first attempts take each overload with its defaults. Later ones choose at random."""
    values: str = "normal"
    level: float = 4
    """Sizes are about `2 ** (level / 2)`."""
    transposed: bool = False

    @property
    def is_typical(self) -> bool:
        return self.attempt < len(self.form.overloads)

    @property
    def overload(self) -> int:
        """Of a typical call. Those that work on a main operand come first, then by shape."""
        required = [{p.role for p in each if not p.optional} for each in self.form.overloads]
        wanted = (
            {"size", "shape", "dim"} if _NEEDS_DIM.search(self.form.path) else {"size", "shape"}
        )
        ranks = [("input" not in roles, roles.isdisjoint(wanted)) for roles in required]
        return sorted(range(len(ranks)), key=ranks.__getitem__)[self.attempt]

    def size(self, place: float) -> int:
        """At half a level, the sizes in later places (from 0 to 1) have grown, and others not."""
        return round_size(int(self.level + place))


def round_size(rung: int) -> int:
    """Sizes as people choose them.

    >>> [round_size(rung) for rung in range(2, 9)]
    [2, 3, 4, 6, 8, 12, 16]
    """
    return (2 + rung % 2) * 2 ** (rung // 2) // 2


@cache
def _ordinary_values(kind: str, seed: int) -> np.ndarray:
    """No two are equal, since the order of ties is open."""
    rng, bounds = np.random.default_rng(seed), RANGES[kind]
    count = 2 * _PATTERN_LENGTH
    drawn = rng.uniform(*bounds, count) if bounds else rng.standard_normal(count)
    return rng.permutation(np.unique(drawn.astype(np.float32)))[:_PATTERN_LENGTH]


class _UsualChoices(Choices):
    """Never unusual. A typical call takes the option that a hint lists most often."""

    def __init__(self, recipe: Recipe) -> None:
        super().__init__({})
        self._recipe = recipe

    def pick(
        self, label: str, usual: Sequence[T], unusual: Sequence[T] = (), aspect: Aspect = "values"
    ) -> T:
        if label in _PICKED_SIZES:
            return cast(T, self._recipe.size(0.5))
        if label == "n_fft" and self._recipe.form.attribute == "stft":
            return cast(T, min(self._recipe.size(0), _LONGEST_FRAME))
        if not self._recipe.is_typical:
            return usual[self._chance(label, len(usual))]
        if label == "overload":
            return usual[self._recipe.overload]
        preferred = [option for key, option in _PREFERRED.items() if re.fullmatch(key, label)]
        return max([each for each in usual if each in preferred] or usual, key=usual.count)

    def _flag(self, aspect: Aspect) -> int:
        return 0

    def _chance(self, label: str, count: int) -> int:
        if self._recipe.is_typical:
            return min(_WINDOW, count - 1) if _NO_WORK_AT_ZERO.fullmatch(label) else 0
        # By label, so that a choice stays the same while the sizes grow.
        return random.Random(f"{self._recipe.attempt} {label}").randrange(count)


def _hash(text: str) -> int:
    return zlib.crc32(text.encode())


class SizedDraw(Draw):
    """Draws a recipe's sizes and values, and leaves out the arguments that have defaults."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._dims: dict[str, int] = {}
        choices, settings = _UsualChoices(recipe), CheckSettings(contiguous=True)
        super().__init__(recipe.form, hint_for(recipe.form.path), ROLES, choices, settings)
        self.dtype = self.hint.dtypes[0]

    def _way(self, parameter: Parameter) -> str:
        name = parameter.role
        if name == "device":
            return "omitted" if self._recipe.device == "cpu" else "given"
        is_needed = name == "training" or (name == "dim" and _NEEDS_DIM.search(self.form.path))
        if name in self.hint.always or (is_needed and not parameter.default):
            return "given"
        if self._recipe.is_typical or name in ("inplace", "dtype", "requires_grad"):
            return "omitted" if parameter.optional else "given"
        return super()._way(parameter)

    def sizes(self, count: int) -> tuple[int, ...]:
        return tuple(self._recipe.size((n + 0.5) / count) for n in range(count))

    def cap(self, limit: int) -> int:
        return round_size(int(2 * math.log2(limit * _CAP_FACTOR)))

    def small(self, label: str, low: int, high: int) -> int:
        if _MAIN_SIZES.fullmatch(label):
            return self._recipe.size(0)
        if self._recipe.is_typical:
            return max(low, min(high, _WINDOW))
        return super().small(label, low, high)

    def dim(self, label: str, rank: int) -> int:
        """The last dim, and for a second one, the one before."""
        if not self._recipe.is_typical:
            return super().dim(label, rank)
        return -1 - self._dims.setdefault(label, len(self._dims)) % max(rank, 1)

    def cast_dtype(self, label: str, dtypes: Sequence[str] = DTYPES) -> str:
        """A conversion to the dtype that a tensor has would be no work."""
        return super().cast_dtype(label, [each for each in dtypes if each != self.dtype] or dtypes)

    def any_layout(self, name: str) -> Layout:
        return "transposed" if self._recipe.transposed and name == "input" else "contiguous"

    def tensor(
        self,
        name: str,
        shape: Sequence[int],
        dtype: str | None = None,
        domain: Domain | None = None,
        **fields: bool,
    ) -> Make:
        if (dtype or self.dtype) not in FLOATING:
            return super().tensor(name, shape, dtype, domain, **fields)
        pool = _ordinary_values(self._recipe.values, self._recipe.seed)
        values = np.roll(pool, _hash(name))[: max(math.prod(shape), 1)]
        values = domain(values) if domain else values
        if _RECURRENT_WEIGHTS.fullmatch(name):
            values = values * WEIGHT_SCALE
        fields = {"requires_grad": True, **fields}
        return self.holding(name, shape, dtype or self.dtype, values, **fields)

    def indices(self, name: str, shape: Sequence[int], low: int, high: int) -> Make:
        count = min(max(math.prod(shape), 1), _PATTERN_LENGTH)
        values = self._random(name).integers(low, max(high, low + 1), count)
        return self.holding(name, shape, "int64", values)

    def run(self, name: str, pool: np.ndarray, count: int) -> np.ndarray:
        return self._random(name).choice(pool, min(max(count, 1), _PATTERN_LENGTH))

    def _random(self, name: str) -> np.random.Generator:
        return np.random.default_rng([self._recipe.seed, _hash(name)])
