"""Every decision behind a case is a labelled, bounded integer, where zero is simplest.

A case can be made again from its record of choices, and a simpler one from a lowered record.
Labels keep the other choices in place when one of them changes.
"""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal, TypeVar

T = TypeVar("T")

# What a case may be unusual in. Keeping the other aspects ordinary stops one oddity from hiding
# another, as an empty shape would hide special values.
Aspect = Literal["values", "layout", "dtype", "shape", "long", "huge", "invalid", "program"]


class Choices:
    """Replays a record. A choice that it lacks is zero."""

    def __init__(self, record: Mapping[str, int]) -> None:
        self._record = record
        self.made: dict[str, int] = {}
        self.unusual: dict[str, object] = {}  # the picks that were not among the usual options

    def pick(
        self,
        label: str,
        usual: Sequence[T],
        unusual: Sequence[T] = (),
        aspect: Aspect = "values",
    ) -> T:
        """One of the options. Unusual ones come up only in cases that stress their aspect.

        An option that is listed twice comes up twice as often.
        """
        index = self.made.get(label)
        if index is None:
            reach = len(usual) + (len(unusual) if self._stresses(aspect) else 0)
            index = self.made[label] = self._stratum(label, reach)
        index %= len(usual) + len(unusual)
        if index < len(usual):
            return usual[index]
        self.unusual[label] = option = unusual[index - len(usual)]
        return option

    def integer(self, label: str, low: int, high: int) -> int:
        """A number from low to high, both included, that is left to chance."""
        if label not in self.made:
            self.made[label] = self._chance(label, high - low + 1)
        return min(low + self.made[label], high)

    def stressed(self, aspect: Aspect) -> bool:
        """Whether this case is one of those that stress the aspect."""
        if aspect not in self.made:
            self.made[aspect] = self._flag(aspect)
        if self.made[aspect]:
            self.unusual[aspect] = True
        return bool(self.made[aspect])

    def _stresses(self, aspect: Aspect) -> bool:
        return True

    def _flag(self, aspect: Aspect) -> int:
        return self._chance(aspect, 2)

    def _stratum(self, label: str, count: int) -> int:
        return self._chance(label, count)

    def _chance(self, label: str, count: int) -> int:
        return min(self._record.get(label, 0), count - 1)


class Coverage:
    """Steers the picks of one form's cases, so that every two options soon occur together."""

    def __init__(self) -> None:
        # For each pick, and each earlier option: a bit for each option that has not met it yet.
        self._unmet: dict[tuple[str, int], dict[str, int]] = defaultdict(dict)
        # For each pick: a bit for each option that has not come up in the current round.
        self._due: dict[tuple[str, int], int] = {}

    def choose(self, label: str, count: int, earlier: list[str], chance: random.Random) -> int:
        key, everything = (label, count), (1 << count) - 1
        unmet, due = self._unmet[key], self._due.get(key) or everything
        candidates, lacking = everything, []
        for option in earlier:
            if bits := unmet.get(option, everything):
                candidates = candidates & bits or candidates
                lacking.append((option, bits))
        candidates = candidates & due or candidates
        index = chance.choice([each for each in range(count) if candidates >> each & 1])
        for option, bits in lacking:
            unmet[option] = bits & ~(1 << index)
        self._due[key] = due & ~(1 << index)
        return index


class FreshChoices(Choices):
    """Makes new choices."""

    def __init__(self, seed: str, aspects: frozenset[str], coverage: Coverage) -> None:
        super().__init__({})
        self._random = random.Random(seed)  # a string seeds the same stream in every process
        self._aspects = aspects
        self._coverage = coverage
        self._earlier = sorted(aspects)

    def _stresses(self, aspect: Aspect) -> bool:
        return aspect in self._aspects

    def _flag(self, aspect: Aspect) -> int:
        return int(aspect in self._aspects)

    def _stratum(self, label: str, count: int) -> int:
        if count == 1:
            return 0
        index = self._coverage.choose(label, count, self._earlier, self._random)
        self._earlier.append(f"{label}={index}")
        return index

    def _chance(self, label: str, count: int) -> int:
        return int(self._random.random() * count)
