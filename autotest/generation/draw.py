"""Draws the arguments of one call, on demand, so that rules can depend on each other."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from autotest.case import COMBINING_NUMERICS
from autotest.choices import Choices
from autotest.generation import values
from autotest.generation.hint import Hint, Rule
from autotest.generation.values import LONGEST_PATTERN, POOL_SIZE, Domain
from autotest.settings import CheckSettings
from autotest.signatures.forms import Form, Overload, Parameter
from autotest.worker.arrays import rounded
from autotest.worker.dtypes import DTYPES
from autotest.worker.program import Constant, Layout, Make

OMIT: Any = object()  # what a rule returns to leave its argument out

_LAYOUTS: tuple[Layout, ...] = (
    "transposed", "channels_last", "gapped", "offset", "reversed", "rows", "expanded",
    "transposed", "channels_last",
)  # fmt: skip
_ORDINARY_SIZES = (1, 2, 3, 4, 5, 2, 3, 4)
_AROUND_VECTOR_WIDTHS = (7, 8, 9, 15, 16, 17, 31, 33, 63, 65, 129, 257)
_LONG, _HUGE = 4099, 2**16 + 3  # past float16's whole numbers, and past a 16-bit index
_NUMPY_KEYWORDS = {"dim": "axis", "keepdim": "keepdims"}
_FOR_LONG_SUMS = ("float16", "bfloat16", "float64", "int32")  # where narrow dtypes go wrong


class NoRule(Exception):
    """Nothing says how to draw a required parameter."""


class Draw:
    """The arguments of one call. `draw[name]` is an argument, or its default if it is left out."""

    def __init__(
        self,
        form: Form,
        hint: Hint,
        roles: Mapping[str, Rule],
        choices: Choices,
        settings: CheckSettings,
    ) -> None:
        self.form, self.hint, self.choices, self.settings = form, hint, choices, settings
        self.pick, self.integer = choices.pick, choices.integer
        self.overload = self._respelled(self.pick("overload", form.overloads))
        self.parameters = {each.role: each for each in (*self.overload, *form.forward)}
        self.is_module = form.style == "module"
        self.is_huge = choices.stressed("huge")
        self.is_long = self.is_huge or choices.stressed("long")
        self.casts: list[str] = []  # dtypes to which the call converts its tensors
        self._roles = roles
        self._drawn: dict[str, Any] = {}

    def _respelled(self, overload: Overload) -> Overload:
        """torch takes NumPy's keywords too, but documents that only for `concatenate`."""
        is_owed = self.settings.strict or self.form.path == "concatenate"
        if not is_owed or self.form.style == "module" or not self.flag("NumPy's keywords"):
            return overload
        return tuple(
            replace(each, name=_NUMPY_KEYWORDS.get(each.name, each.name)) for each in overload
        )

    def __getitem__(self, name: str) -> Any:
        value = self._value(name)
        return self.parameters[name].default if value is OMIT else value

    def get(self, name: str, fallback: Any) -> Any:
        """An argument, or the fallback if it is None or this overload lacks it."""
        value = self[name] if name in self.parameters else None
        return fallback if value is None else value

    def arguments(self) -> dict[str, Any]:
        """Every argument that is given, apart from `out`."""
        drawn = {name: self._value(name) for name in self.parameters if name != "out"}
        return {name: value for name, value in drawn.items() if value is not OMIT}

    def _value(self, name: str) -> Any:
        if name not in self._drawn:
            parameter = self.parameters.get(name)
            if parameter is None:
                self._drawn[name] = (self.hint.rules.get(name) or self._roles[name])(self)
            else:
                self._drawn[name] = self._argument(parameter)
        return self._drawn[name]

    def _argument(self, parameter: Parameter) -> Any:
        name = parameter.role
        way = self._way(parameter)
        if way != "given":
            return OMIT if way == "omitted" else None
        rule = self.hint.rules.get(name) or self._roles.get(name)
        value = rule(self) if rule else self.by_type(name)
        if value is OMIT and not parameter.optional:
            if "none" in parameter.kinds:
                return None
            raise NoRule(name)
        return value

    def is_given(self, name: str) -> bool:
        """Whether an argument is to be drawn. Asking does not draw it."""
        return name in self.parameters and self._way(self.parameters[name]) == "given"

    def _way(self, parameter: Parameter) -> str:
        name = parameter.role
        if name in self.hint.always:
            return "given"
        ways = ["omitted", "given", "given"] if parameter.optional else ["given"]
        takes_none = "none" in parameter.kinds and name != "alpha"  # whatever its stub says
        if takes_none and (parameter.optional or name not in self.hint.rules):
            ways += [*ways, "none"]
        return self.pick(f"{name}.given", ways)

    def kind(self, name: str, *preferred: str) -> str:
        """One of these kinds that the parameter allows, or any of them if it names none."""
        allowed = self.parameters[name].kinds if name in self.parameters else frozenset()
        return self.pick(f"{name}.kind", [k for k in preferred if k in allowed] or preferred)

    def by_type(self, name: str) -> Any:
        """A value for a parameter of which only the type is known."""
        parameter = self.parameters[name]
        draws = {
            "tensor": lambda: self.tensor(name, self["input_shape"]),
            "number": lambda: self.scalar(name),
            "bool": lambda: self.flag(name),
            "int": lambda: self.pick(name, (1, 2, 3, 0), (-1, 7)),
            "float": lambda: self.pick(name, (0.5, 1.0, 2.0, 0.1), (0.0, -1.5)),
            "ints": lambda: self.small_shape(name),
            "floats": lambda: tuple(size / 2 for size in self.small_shape(name)),
            "tensors": lambda: [self.tensor(f"{name}{n}", self["input_shape"]) for n in (1, 2)],
            "dtype": lambda: Constant(self.cast_dtype(name)),
        }
        if parameter.words:
            return self.pick(name, parameter.words)
        if not parameter.kinds.isdisjoint(draws):
            return draws[self.kind(name, *draws)]()
        if parameter.optional:  # naming the default at least tries its keyword
            return parameter.default if isinstance(parameter.default, str) else OMIT
        return OMIT if "none" in parameter.kinds else draws["tensor"]()

    def flag(self, label: str) -> bool:
        return self.pick(label, (False, True))

    def scalar(self, label: str) -> Any:
        return self.pick(label, values.USUAL_SCALARS, values.UNUSUAL_SCALARS)

    def dim(self, label: str, rank: int) -> int:
        """A dim of a tensor of this rank, counted from either end."""
        rank = max(rank, 1)
        return self.pick(f"{label}/{rank}", (*range(rank), *range(-1, -rank - 1, -1)))

    def dims(self, label: str, rank: int, count: int | None = None) -> tuple[int, ...]:
        """Different dims, in any order."""
        rank = max(rank, 1)
        if count is None:
            count = self.pick(f"{label}.count/{rank}", range(1, rank + 1), (0,), "shape")
        order = self.sample(label, rank, count)
        return tuple(dim - rank * self.integer(f"{label}.negative{dim}", 0, 1) for dim in order)

    def sample(self, label: str, population: int, count: int) -> list[int]:
        """Different numbers below `population`."""
        left = list(range(population))
        return [left.pop(self.integer(f"{label}.{n}", 0, len(left) - 1)) for n in range(count)]

    def small(self, label: str, low: int, high: int) -> int:
        """A number by which sizes grow. It stays low when one of them is already very large."""
        if self.is_long:
            high = low if self.is_huge else min(high, low + 1)
        return self.integer(label, low, high)

    def cap(self, limit: int) -> int:
        """The most for a size with which an op's cost soars. A benchmark allows more."""
        return limit

    def small_shape(self, label: str, longest: int = 3) -> tuple[int, ...]:
        rank = self.integer(f"{label}.rank", 1, longest)
        return tuple(self.small(f"{label}.{dim}", 1, 3) for dim in range(rank))

    @cached_property
    def _sizing(self) -> str:
        unusual = ("empty", "vector", "ones", "scalar", "empty", "vector", "high rank")
        return self.pick("sizing", ("ordinary",), unusual, "shape")

    def sizes(self, count: int) -> tuple[int, ...]:
        """The call's main sizes. In a case that stresses shapes, each in turn is the odd one."""
        reach = 2 if self.is_long or count > 4 else len(_ORDINARY_SIZES) - 1
        first = int(self.layout("input") != "contiguous")  # sizes of 1 would hide the layout
        sizes = [_ORDINARY_SIZES[self.integer(f"size{n}", first, reach)] for n in range(count)]
        if self._sizing == "ones":
            return (1,) * count
        if self.is_huge:
            second = self.integer("second size", 0, count)
            sizes = [size if n == second else 1 for n, size in enumerate(sizes)]
        odd = self._odd_size()
        if count and odd is not None:
            sizes[self.pick(f"odd size's place/{count}", range(count))] = odd
        return tuple(sizes)

    def _odd_size(self) -> int | None:
        if self.is_long:
            return _HUGE if self.is_huge else _LONG
        if self._sizing == "vector":
            return self.pick("vector size", _AROUND_VECTOR_WIDTHS)
        return 0 if self._sizing == "empty" else None

    def shape(self, lowest_rank: int = 0, highest_rank: int = 6) -> tuple[int, ...]:
        """The main operand's shape, of a rank in which its layout can show."""
        layout = self.layout("input")
        if self._sizing in ("scalar", "high rank"):
            ranks: Sequence[int] = (0,) if self._sizing == "scalar" else (5, 6)
        elif layout == "channels_last":
            ranks = (4, 4, 5)
        elif self.is_long:
            ranks = (1, 2)
        else:
            ranks = (2, 3, 4) if layout in ("transposed", "reversed", "rows") else (1, 2, 3, 4, 2)
        return self.sizes(min(max(self.pick("rank", ranks), lowest_rank), highest_rank))

    def layout(self, name: str) -> Layout:
        """A tensor's layout, which a rule called `NAME_layout` may decide."""
        return (
            self[f"{name}_layout"] if f"{name}_layout" in self.hint.rules else self.any_layout(name)
        )

    def any_layout(self, name: str) -> Layout:
        unusual = () if self.settings.contiguous else _LAYOUTS
        return self.pick(f"{name}.layout", ("contiguous",), unusual, "layout")

    @cached_property
    def dtype(self) -> str:
        """The main operand's dtype."""
        if self.settings.dtypes:
            return self.pick("dtype", self.settings.dtypes)
        first, second = (self.hint.dtypes * 2)[:2]
        if self.is_long:
            others = [dtype for dtype in _FOR_LONG_SUMS if dtype in self.hint.dtypes]
            return self.pick("dtype", (first,), others, "long")
        usual = [first, first, second, first]
        is_arithmetic = not {"other", "exponent"}.isdisjoint(self.parameters)
        if self.hint.dtypes == DTYPES and (is_arithmetic or self.hint.numerics == "exact"):
            usual += ["int64"] * (1 + is_arithmetic)
        return self.pick("dtype", usual, self.hint.dtypes[2:], "dtype")

    def mixed_dtype(self, name: str) -> str:
        """The dtype of an operand that is promoted together with the main one."""
        if self.pick(f"{name}.mixed", (False,), (True,), "dtype"):
            return self.pick(f"{name}.dtype", self.settings.dtypes or DTYPES)
        return self.dtype

    def cast_dtype(self, label: str, dtypes: Sequence[str] = DTYPES) -> str:
        """A dtype to which the call converts its tensors."""
        self.casts.append(self.pick(label, self.settings.dtypes or dtypes))
        return self.casts[-1]

    def tensor(
        self,
        name: str,
        shape: Sequence[int],
        dtype: str | None = None,
        domain: Domain | None = None,
        **fields: bool,
    ) -> Make:
        """An operand. `fields` may say that it is `written`, or never `requires_grad`."""
        dtype = dtype or self.dtype
        usual = ("positive", "normal", "positive") if self.is_long else values.USUAL_KINDS
        kind = self.pick(f"{name}.values", usual, values.UNUSUAL_KINDS)
        sums = self.hint.numerics in COMBINING_NUMERICS and not self.hint.elementwise
        pool = values.pool(kind, dtype, moderate=sums)
        pattern = self.run(name, pool, math.prod(shape))
        if domain and dtype != "bool":
            pattern = domain(pattern)
        return self.holding(name, shape, dtype, pattern, **{"requires_grad": True, **fields})

    def indices(self, name: str, shape: Sequence[int], low: int, high: int) -> Make:
        """An int64 tensor of numbers from low up to, but not including, high."""
        bits = self.run(name, values.bits_pool(), math.prod(shape))
        return self.holding(name, shape, "int64", bits % max(high - low, 1) + low)

    def holding(
        self, name: str, shape: Sequence[int], dtype: str, pattern: np.ndarray, **fields: bool
    ) -> Make:
        """A tensor of given values, in a drawn layout."""
        data = rounded(pattern, dtype).tobytes()
        return Make(name, dtype, tuple(shape), data, self.layout(name), **fields)  # type: ignore[arg-type]

    def run(self, name: str, pool: np.ndarray, count: int) -> np.ndarray:
        """Consecutive values from a pool."""
        start = self.integer(f"{name}.start", 0, POOL_SIZE - 1)
        return pool[start : start + min(max(count, 1), LONGEST_PATTERN)]
