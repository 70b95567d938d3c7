"""The terms in which a failure's conditions are stated: kinds of value, and named choices.

Both are words rather than positions in a table, so stored conditions outlive the tables.
"""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np

from autotest.case import Case
from autotest.choices import Aspect, Choices
from autotest.results import Conditions
from autotest.signatures.forms import Parameter
from autotest.worker.arrays import pattern, rounded
from autotest.worker.dtypes import DTYPES, FLOATING, INTEGRAL
from autotest.worker.program import Constant, Make

T = TypeVar("T")

ANY_DTYPE = "some dtype"  # the name for all of a case's choices of dtype together
ABSENT = "absent"  # the word for a choice that a case does not make

_LARGE, _SMALL, _TINY = 9, 0.25, 1e-3
_PARTS = {"complex64": "float32", "complex128": "float64"}
# These choices say how a case is filled and sized. One fault shows under many of them.
_INCIDENTAL = re.compile(
    r"\.(values|tracked)$|^(rank|spoiled|mistake|gradient order|"
    r"vector size|odd size|\w*calls|\w*size\d)|\.count/"
)
# These are rare, and each stresses one mechanism of a library. Two faults of an op seldom need the
# same ones and show in the same way. Lengths are not among them: a long sum can fail in many ways.
_ODD = re.compile(r"layout$|\.mixed$| is input$|^(sizing|program|out)$")
_PLAIN = frozenset({ABSENT, "contiguous", "ordinary", "fitting", "False"})


def _distinct(values: np.ndarray) -> np.ndarray:
    """Each repeat is moved towards zero by a step of its own."""
    is_first = np.zeros(len(values), bool)
    is_first[np.unique(values, return_index=True)[1]] = True
    return np.where(is_first, values, values / (1 + np.cumsum(~is_first) / 32))


def _moderate(values: np.ndarray) -> np.ndarray:
    """Magnitudes from 1 to 2, with the signs kept."""
    return np.sign(values) * 2 * np.abs(np.frexp(values)[0])


# Each kind of value, and how to replace it by an ordinary one.
VALUE_KINDS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "NaN": lambda x: np.where(np.isnan(x), 0.75, x),
    "infinite": lambda x: np.where(np.isinf(x), np.sign(x) * 1.75, x),
    "large": lambda x: np.where(np.isfinite(x) & (np.abs(x) > _LARGE), _moderate(x), x),
    "tiny": lambda x: np.where((x != 0) & (np.abs(x) < _TINY), _moderate(x) / 4, x),
    "small": lambda x: np.where((x != 0) & (np.abs(x) < _SMALL), _moderate(x) / 4, x),
    "zero": lambda x: np.where(x == 0, 1, x),
    "half-way": lambda x: np.where(np.abs(x) % 1 == 0.5, x * 1.125, x),
    "negative": lambda x: np.where(x < 0, -x, x),
    "repeated": _distinct,
}


def without(case: Case, kinds: Iterable[str]) -> Case:
    """The case with ordinary values in place of these kinds. Indices are left alone."""
    operands = [make for make in case.tensors() if not make.like]
    counted = operands if case.rules.elementwise else operands[:1]

    def replaced(make: Make) -> Make:
        if part := _PARTS.get(make.dtype):
            return replaced(make._replace(dtype=part))._replace(dtype=make.dtype)
        if make.like or not (
            make.dtype in FLOATING or (make.dtype in INTEGRAL and make in counted)
        ):
            return make
        old = pattern(make)
        new = wide = old.astype(np.float64)
        for kind in kinds:
            new = VALUE_KINDS[kind](new)
        is_kept = (new == wide) | np.isnan(new)
        if make.dtype in INTEGRAL:  # the lowest integer has no opposite
            new = np.minimum(new, np.iinfo(make.dtype).max * 0.99)
        return make._replace(values=np.where(is_kept, old, rounded(new, make.dtype)).tobytes())

    with np.errstate(all="ignore"):
        return case.with_tensors(replaced)


def word_for(option: Any) -> str:
    """What an option is called. Numbers go by their kind, since a fault seldom needs just one.

    >>> [word_for(each) for each in (-2, 0, 1, 7, 0.5, float("nan"), True, "mean")]
    ['negative', '0', '1', 'positive', 'fraction', 'nan', 'True', 'mean']
    """
    match option:
        case bool() | str() | None:
            return str(option)
        case int() | float() if not math.isfinite(option):
            return str(abs(option))
        case int() | float() if option in (0, 1):
            return str(int(option))
        case int() | float():
            return "negative" if option < 0 else "fraction" if option % 1 else "positive"
        case Constant():
            return option.name
        case (Parameter(), *_):
            required = (each for each in option if not each.optional)
            return ", ".join(f"{each.role}: {'|'.join(sorted(each.kinds))}" for each in required)
        case tuple() | list() if type(option) in (tuple, list):
            return f"({', '.join(map(word_for, option))})"
    return str(getattr(option, "__name__", type(option).__name__))


def stem(label: str) -> str:
    """The label, without the number of options that it may end in."""
    return label.partition("/")[0]


def name_for(label: str) -> str:
    """What a choice is called. Like choices, such as the layouts of two operands, share a name.

    >>> [name_for(each) for each in ("dim/3", "other.layout", "upstream.layout", "training2")]
    ['dim', 'layout', 'upstream.layout', 'training']
    """
    if label.endswith(".layout") and not re.search(r"upstream|^out\.", label):
        return "layout"
    return "long" if label == "huge" else re.sub(r"\d+", "", stem(label))


class NamedChoices(Choices):
    """Replays a record, and notes the options of each choice that may be a condition."""

    def __init__(self, record: Mapping[str, int], wanted: Mapping[str, str]) -> None:
        """`wanted` overrides the record by words, which mean the same at any rank or length."""
        super().__init__(record)
        self._wanted = {stem(label): word for label, word in wanted.items()}
        self.options: dict[str, Sequence[Any]] = {}

    def pick(
        self, label: str, usual: Sequence[T], unusual: Sequence[T] = (), aspect: Aspect = "values"
    ) -> T:
        if label not in self.options and not _INCIDENTAL.search(label):
            self._note(label, (*usual, *unusual))
        return super().pick(label, usual, unusual, aspect)

    def _note(self, label: str, options: Sequence[Any]) -> None:
        self.options[label] = options
        if wanted := self._wanted.get(stem(label)):
            words = [word_for(option) for option in options]
            recorded = min(self._record.get(label, 0), len(words) - 1)
            if wanted in words and words[recorded] != wanted:
                self.made[label] = words.index(wanted)

    def stressed(self, aspect: Aspect) -> bool:
        if aspect not in self.options:
            self._note(aspect, (False, True))
        return super().stressed(aspect)

    def word(self, label: str) -> str:
        options = self.options[label]
        return word_for(options[self.made[label] % len(options)])

    def chosen(self) -> dict[str, str]:
        """What was chosen, by the stem of each label."""
        return {stem(label): self.word(label) for label in self.options}

    def words(self) -> dict[str, set[str]]:
        """What was chosen, by name."""
        chosen = defaultdict(set)
        for label in self.options:
            chosen[name_for(label)].add(self.word(label))
        return dict(chosen)


def admits(conditions: Conditions, words: Mapping[str, set[str]]) -> bool:
    """Whether these choices meet the conditions."""
    return not unmet(conditions, words)


def unmet(conditions: Conditions, words: Mapping[str, set[str]]) -> list[str]:
    needed = conditions.choices.items()
    return [name for name, allowed in needed if _chosen(words, name).isdisjoint(allowed)]


def _chosen(words: Mapping[str, set[str]], name: str) -> set[str]:
    if name == ANY_DTYPE:
        return {word for key in words if "dtype" in key for word in words[key] if word in DTYPES}
    return words.get(name, {ABSENT})


def unusual_names(conditions: Conditions) -> list[str]:
    """The choices that cannot be left at their simplest."""
    return [name for name, allowed in conditions.choices.items() if ABSENT not in allowed]


def _oddities(conditions: Conditions) -> dict[str, tuple[str, ...]]:
    choices = conditions.choices.items()
    odd = {name: each for name, each in choices if _ODD.search(name) and _PLAIN.isdisjoint(each)}
    if odd.get("out") == ("input",) and "layout" in odd:  # the input's layout is that of `out`
        del odd["out"]
        odd["out.layout"] = odd.pop("layout")
    return odd


def is_variant(new: Conditions, older: Conditions) -> bool:
    """Whether a failure needs the oddities that an older cause needs, and no further argument.

    The older cause's other conditions were found by changing one thing at a time in one case, so
    they say little about the rest. Each choice of `new` lists the failure's own option first.

    >>> older = Conditions({"other.mixed": ("True",), "other.dtype": ("float64",)})
    >>> is_variant(Conditions({"other.mixed": ("True",), "dtype": ("float16",)}), older)
    True
    >>> is_variant(Conditions({"other.mixed": ("True",), "alpha": ("negative",)}), older)
    False
    """
    needed, found = _oddities(older), _oddities(new)
    has_them = all(name in found and found[name][0] in needed[name] for name in needed)
    further = [
        name for name in unusual_names(new) if name not in older.choices and "dtype" not in name
    ]
    adds_nothing = all(map(_ODD.search, further)) and set(new.values) <= set(older.values)
    return bool(needed) and has_them and adds_nothing


def _apart_from_size(conditions: Conditions) -> dict[str, tuple[str, ...]]:
    choices = conditions.choices
    is_larger = {"long": True, "sizing": "vector" in choices.get("sizing", ())}
    return {name: allowed for name, allowed in choices.items() if not is_larger.get(name)}


def is_resized(new: Conditions, older: Conditions) -> bool:
    """Whether both need the same unusual arguments and a larger tensor, however they got one.

    >>> long, vector = {"long": ("True",)}, {"sizing": ("vector",)}
    >>> step = {"step": ("positive",)}
    >>> is_resized(Conditions(vector | step), Conditions(long | step))
    True
    >>> is_resized(Conditions(vector), Conditions(long))
    False
    """
    found, needed = Conditions(_apart_from_size(new)), Conditions(_apart_from_size(older))
    if found.choices == new.choices or needed.choices == older.choices:
        return False
    arguments = [name for name in unusual_names(needed) if "dtype" not in name]
    return bool(arguments) and admits(needed, {k: set(v[:1]) for k, v in found.choices.items()})


def widened(conditions: Conditions, words: Mapping[str, set[str]]) -> Conditions:
    """The narrowest conditions that also admit these choices."""
    choices = dict(conditions.choices)
    for name in unmet(conditions, words):
        choices[name] += tuple(sorted(_chosen(words, name)))
    return Conditions(choices, conditions.values)
