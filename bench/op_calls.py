"""Draws an ordinary call of any size from autotest's generators.

A check wants small, odd calls, and a benchmark wants the opposite. The hints that relate one
argument to another serve both, so only the source of their choices, sizes and values differs.
"""

import math
import random
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal, TypeVar, cast

import numpy as np

from autotest.choices import Aspect, Choices
from autotest.generation import scenarios
from autotest.generation.draw import Draw
from autotest.generation.hint import hint_for
from autotest.generation.program import Program
from autotest.generation.roles import ROLES
from autotest.generation.values import Domain
from autotest.settings import CheckSettings
from autotest.signatures.forms import Form, Parameter
from autotest.worker.arrays import pattern
from autotest.worker.dtypes import DTYPES, FLOATING
from autotest.worker.program import (
    Call,
    Constant,
    Layout,
    Make,
    Ref,
    Step,
    Watch,
    flat_arguments,
    map_arguments,
)

T = TypeVar("T")
Compared = Literal["values", "distribution", "outline"]

RANGES = {"normal": None, "positive": (0.25, 4.0), "unit": (0.05, 0.95), "above one": (1.05, 4.0)}
"""Where values may lie. The first range in which an op is finite is taken for its domain."""

_PATTERN_LENGTH = 65521  # a prime, and more than a branch predictor can learn
_CAP_FACTOR = 16  # a hint caps the sizes in which cost grows fastest, to keep a check quick
_WINDOW = 3  # for kernel sizes, repeats and the like
_WEIGHT_SCALE = 1 / 32  # or wide layers would saturate, and their gradients be subnormal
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


@dataclass(frozen=True)
class OpCall:
    """One call, and the steps that lead up to it."""

    setup: tuple[Step, ...]
    renewal: tuple[Step, ...]
    """Run again before each call, untimed, if the call changes its operand."""
    call: Call
    tracked: tuple[str, ...]
    compared: Compared

    @property
    def tensors(self) -> list[Make]:
        steps = (*self.setup, *self.renewal)
        return [step for step in steps if isinstance(step, Make) and not step.like]

    @property
    def is_transposed(self) -> bool:
        return any(each.layout == "transposed" and each.rank > 1 for each in self.tensors)

    @property
    def message(self) -> dict[str, list[Any]]:
        """The call as a worker takes it."""
        return {
            "setup": [*self.setup],
            "renewal": [*self.renewal],
            "call": [self.call],
            "tracked": [*self.tracked],
        }

    def widened(self) -> "OpCall":
        """The same call in float64."""
        call = self.call
        if not self.tensors and "dtype" not in dict(call.kwargs):  # it makes a tensor from nothing
            call = call._replace(kwargs=(*call.kwargs, ("dtype", Constant("float64"))))
        return replace(
            self,
            call=call,
            setup=tuple(map(_widened, self.setup)),
            renewal=tuple(map(_widened, self.renewal)),
        )


def _widened(step: Step) -> Step:
    if isinstance(step, Call):
        wide = {Constant("float32"): Constant("float64")}
        args = map_arguments(lambda a: wide.get(a, a) if type(a) is Constant else a, step.args)
        return step._replace(args=args)
    if isinstance(step, Make) and step.dtype == "float32":
        return step._replace(dtype="float64", values=pattern(step).astype(np.float64).tobytes())
    return step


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


class _SizedDraw(Draw):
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
            values = values * _WEIGHT_SCALE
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


class _Invoked(Exception):
    """The program has reached the call to time, and the rest of it is not needed."""


class _ProgramUpToCall(Program):
    def invoke(self, name: str, arguments: dict[str, Any], watch: Watch = "result") -> Ref:
        result = super().invoke(name, arguments, watch)
        # A lazy module gets its parameters from its first call. A function is noticed by `add`.
        if name == "y_first" or self.draw.form.style == "function":
            return result
        raise _Invoked

    def add(self, step: Step) -> Ref:
        result, form = super().add(step), self.draw.form
        is_function = isinstance(step, Call) and step.how == "function" and step.callee == form.path
        if is_function and form.style == "function":
            raise _Invoked
        return result

    def like(self, name: str, model: Ref, kinds: tuple[str, ...], **fields: Any) -> Ref:
        made = super().like(name, model, kinds, **fields)
        step = self.steps[-1]
        if isinstance(step, Make) and self.draw.hint.state == "random":
            self.steps[-1] = step._replace(values=(pattern(step) * _WEIGHT_SCALE).tobytes())
        return made

    def _is_tracked(self, name: str) -> bool:
        has_rule = f"{name.rstrip('0123456789')}_tracked" in self.draw.hint.rules
        return super()._is_tracked(name) if has_rule else name != "target"


def draw_call(recipe: Recipe) -> OpCall | None:
    """The call, or None if the form's generator makes none that could be timed by itself."""
    draw = _SizedDraw(recipe)
    program = _ProgramUpToCall(draw, draw.arguments(), order=1)
    hint = draw.hint
    has_state = draw.is_module and hint.state != "none"
    scenario = hint.program or (scenarios.module_life if has_state else scenarios.single_call)
    if draw.is_module:
        program.construct()
    try:
        scenario(program)
    except _Invoked:
        return _last_call(program)
    return None


def _last_call(program: Program) -> OpCall:
    *setup, call = program.steps
    assert isinstance(call, Call)
    if call.callee == "same":  # an assignment to items, and then a look at the tensor
        *setup, assignment = setup
        assert isinstance(assignment, Call)
        call = assignment._replace(watch=call.watch)
    compared = _compared(program.draw, call)
    call = call._replace(watch="result")  # by which an adapter knows the call under test
    operand = next((each for each in flat_arguments(call.args) if isinstance(each, Ref)), None)
    renewal: list[Step] = []
    if program.draw.form.path.startswith("nn.utils."):  # most alter a module, or stored gradients
        setup, renewal = [], setup
    elif operand and program.is_inplace:
        renewal = [Call("renewed", "method", "clone", (operand,))]
        args = map_arguments(lambda each: Ref("renewed") if each is operand else each, call.args)
        call = call._replace(args=args)
    return OpCall(tuple(setup), tuple(renewal), call, tuple(program.tracked), compared)


def _compared(draw: Draw, call: Call) -> Compared:
    if (draw.hint.law and draw.hint.law(draw)) or ("draws" in draw.hint.rules and draw["draws"]):
        return "distribution"
    return "values" if call.watch == "result" else "outline"
