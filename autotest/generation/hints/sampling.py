"""Ops that fill a tensor with random samples. `comparison.sampling` holds their laws."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from autotest.case import Law
from autotest.generation.draw import Draw
from autotest.generation.extents import unexpanded
from autotest.generation.hint import EXACT, Hint, Rule
from autotest.generation.program import Program, varied
from autotest.generation.roles import broadcastable, one_of
from autotest.generation.values import bits_pool
from autotest.precision import PRECISIONS
from autotest.worker.dtypes import COMPLEX, FLOATING, INTEGRAL
from autotest.worker.program import Call, Constant, Make, Ref

Bounds = Callable[[Draw], tuple[float, float]]

_SAMPLE_SIZE = 3000
_MANY_CATEGORIES = 300
_BELOW_ONE = math.nextafter(1, 0)


def _seed(program: Program, name: str, seed: int) -> None:
    """With a generator of its own, a call must ignore the global one, which is seeded otherwise."""
    generator = program.arguments.get("generator")
    if generator is not None:
        program.method(f"_{name}_generator", generator, "manual_seed", seed)
        seed += len(program.steps)
    program.function(f"_{name}", "manual_seed", seed)


def _draw_four_times(program: Program) -> None:
    draw, arguments = program.draw, program.arguments
    if arguments.get("generator") is not None:
        program.add(Call("generator", "function", "Generator", (), (("device", "cpu"),)))
    seed = draw.integer("manual_seed", 0, 2**20)
    _seed(program, "seeded", seed)
    y = program.invoke("y", arguments)
    program.differentiate(y)
    following = varied(arguments, "_next", np.array)
    if "out" in draw.parameters and not program.tracked and draw.pick("out.given", (0, 0, 1)):
        following["out"] = program.like("out", y, ("ones",), written=True)
    program.invoke("drawn_next", following)
    for name, step in (("again", 0), ("otherwise", 1)):
        _seed(program, f"seeded_{name}", seed + step)
        program.invoke(f"drawn_{name}", varied(arguments, f"_{name}", np.array))


def sample_shape(draw: Draw, lowest_rank: int = 0, highest_rank: int = 6) -> tuple[int, ...]:
    """Most ordinary shapes are stretched, since a distribution shows only in many values."""
    shape = list(draw.shape(lowest_rank, highest_rank))
    count = math.prod(shape)
    if shape and count and draw.pick("stretched", (False, True, True)):
        shape[draw.integer("stretched dim", 0, len(shape) - 1)] *= max(_SAMPLE_SIZE // count, 1)
    return tuple(shape)


def _result_dtype(draw: Draw) -> str:
    if given := draw.get("dtype", None):
        return str(given.name)
    return draw.dtype if "input" in draw.parameters else "float32"


def blurred(draw: Draw, low: float, high: float) -> tuple[float, float]:
    """Bounds that a value may pass by rounding."""
    eps = PRECISIONS.get(_result_dtype(draw), PRECISIONS["float32"]).eps
    blur = 2 * eps * max(abs(low), abs(high))
    return low - blur, high + blur


def sampler(law: Callable[[Draw], Law], dtypes: tuple[str, ...] = FLOATING) -> Hint:
    return EXACT.but(dtypes=dtypes, law=law, program=_draw_four_times).where(
        input_shape=sample_shape,
        size=lambda draw: draw["input_shape"],
        dtype=lambda draw: Constant(draw.dtype),
        generator=lambda draw: Ref("generator"),
    )


def independent(
    bounds: Bounds = lambda draw: (-math.inf, math.inf),
    dtypes: tuple[str, ...] = FLOATING,
    whole: bool = False,
) -> Hint:
    """For an op whose elements are drawn independently."""

    def law(draw: Draw) -> Law:
        tensors = (value for value in draw.arguments().values() if isinstance(value, Make))
        parameters = [make.name for make in tensors if make.name.endswith("_parameter")]
        return Law("bounded", (*bounds(draw), whole, *parameters))

    return sampler(law, dtypes)


def _parameter(name: str, *options: float, is_main: bool = False) -> Rule:
    """A number, or a tensor of three numbers, so that many places share each."""

    def rule(draw: Draw) -> Any:
        if draw.kind(name, "tensor", "float") == "float":
            return draw.pick(name, options)
        shape = draw["input_shape"]
        if not is_main and "input" in draw.parameters:
            shape = broadcastable(draw, name, shape, grow=False)
        three = np.roll(options, draw.integer(f"{name}.first", 0, len(options) - 1))[:3]
        values = three[draw.run(name, bits_pool(), math.prod(shape)) % 3]
        make = draw.holding(name, shape, draw.dtype, values, requires_grad=True)
        return make._replace(name=f"{name}_parameter")

    return rule


def _positive(draw: Draw) -> tuple[float, float]:
    return 0, math.inf


def _bernoulli_input(draw: Draw) -> Any:
    if "p" in draw.parameters:
        return draw.tensor("input", draw["input_shape"])
    return _parameter("input", *_CHANCES, is_main=True)(draw)


def _high(draw: Draw) -> Any:
    if draw.kind("high", "tensor", "int") == "int":
        return draw["limit"]
    return draw.holding("high", (), "int64", np.array([draw["limit"]]))


def _lowest(draw: Draw) -> int:
    """Every dtype holds the numbers that are asked for."""
    return draw.pick("lowest", (0, 1, 5) if draw.dtype == "uint8" else (0, 1, -3, 5))


def _whole_bounds(draw: Draw) -> tuple[float, float]:
    low = draw.get("low", draw.get("from_", 0))
    is_limited = "high" in draw.parameters or draw.get("to", None) is not None
    return low, draw["limit"] - 1 if is_limited else math.inf


def _weights(draw: Draw) -> Make:
    """Every row has the same number of zeros, at other places."""
    shape = draw["input_shape"]
    row = np.resize([1, 0.25, 0, 3, 0.5], shape[-1])
    rows = [np.roll(row, shift) for shift in range(1 if shape[-1] > 9 else 3)]
    return unexpanded(draw.holding("input", shape, draw.dtype, np.concatenate(rows)))


def _weights_shape(draw: Draw) -> tuple[int, ...]:
    count = draw.pick("categories", (4, 1, 2, 5, 9), (_MANY_CATEGORIES,), "shape")
    rows = () if count == _MANY_CATEGORIES else draw.pick("rows", ((), (2,), (1000,), (1000,)))
    return (*rows, count)


def _num_samples(draw: Draw) -> int:
    *rows, count = draw["input_shape"]
    if draw["replacement"]:
        return draw.pick("num_samples", (1, 3, _SAMPLE_SIZE // math.prod(rows)))
    return draw.integer("num_samples", 1, count - (count + 2) // 5)


def _permuted_length(draw: Draw) -> int:
    length = math.prod(draw["input_shape"])
    return length if draw.dtype in ("int64", "int32", "float32", "float64") else min(length, 100)


_CHANCES = (0.5, 0.1, 1.0, 0.75, 0.0, 0.02)
_SCALES = (1.0, 0.5, 2.0, 0.02, 3.0)
_CENTRES = (0.0, 1.0, -2.0, 10.0)
_WHOLE = independent(_whole_bounds, (*INTEGRAL, *FLOATING), whole=True).where(
    limit=lambda draw: _lowest(draw) + draw.pick("span", (2, 1, 3, 10, 100)),
    low=_lowest,
    from_=_lowest,
    high=_high,
    to=lambda draw: draw["limit"],
)

HINTS = {
    "rand rand_like": independent(lambda draw: (0, _BELOW_ONE), FLOATING + COMPLEX),
    "randn randn_like": independent(dtypes=FLOATING + COMPLEX),
    "randint randint_like random_": _WHOLE,
    "uniform_": independent(lambda draw: blurred(draw, draw["from_"], draw["to"])).where(
        from_=one_of("from", 0.0, -1.0, 0.5, -10.0), to=one_of("to", 1.0, 2.0, 0.75, 100.0)
    ),
    "normal": independent().where(
        mean=_parameter("mean", *_CENTRES), std=_parameter("std", *_SCALES, 0.0)
    ),
    "log_normal_": independent(_positive).where(
        mean=one_of("mean", 1.0, 0.0, -2.0), std=one_of("std", 2.0, 1.0, 0.25)
    ),
    "cauchy_": independent().where(
        median=one_of("median", *_CENTRES), sigma=one_of("sigma", *_SCALES)
    ),
    "exponential_": independent(_positive).where(lambd=one_of("lambd", *_SCALES)),
    "geometric_": independent(
        lambda draw: (1, math.inf), (*FLOATING, "int64", "int32"), True
    ).where(p=one_of("p", 0.5, 0.1, 0.9, 0.02)),
    "bernoulli": independent(lambda draw: (0, 1), whole=True).where(
        input=_bernoulli_input, p=_parameter("p", *_CHANCES)
    ),
    "poisson": independent(_positive, whole=True).where(
        input=_parameter("input", 1.0, 0.1, 4.0, 0.0, 12.0, 100.0, is_main=True)
    ),
    "binomial": independent(lambda draw: (0, 100), FLOATING[:2], whole=True).where(
        count=_parameter("count", 1, 5, 100, 0, 30), prob=_parameter("prob", *_CHANCES)
    ),
    "multinomial": sampler(lambda draw: Law("categories", (draw["replacement"],))).where(
        input_shape=_weights_shape, input=_weights, num_samples=_num_samples
    ),
    "randperm": sampler(lambda draw: Law("permutation", ()), (*INTEGRAL, *FLOATING)).where(
        n=_permuted_length
    ),
}
