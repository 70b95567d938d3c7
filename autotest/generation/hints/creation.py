"""Ops that make a tensor from sizes, numbers or Python data."""

import math
from typing import Any

import numpy as np

from autotest.generation.draw import OMIT, Draw
from autotest.generation.extents import at_most
from autotest.generation.hint import EXACT, SUMMING, Rule
from autotest.generation.program import Program
from autotest.generation.roles import cast_to, one_of, rank
from autotest.generation.values import castable
from autotest.worker.arrays import pattern, shown
from autotest.worker.dtypes import COMPLEX, FLOATING, INEXACT, INTEGRAL
from autotest.worker.program import Call

_LONGEST_LIST = 17
_SIGNAL_WINDOWS = """
    bartlett blackman cosine exponential gaussian general_cosine general_hamming hamming hann
    kaiser nuttall"""


def _rows(draw: Draw) -> int:
    rows = draw["input_shape"][0]
    # Without m, it is squared.
    return rows if "m" in draw.parameters else min(rows, draw.cap(257))


def _given_dtype(draw: Draw) -> str | None:
    given = draw.get("dtype", None)
    return given.name if given else None


def _filler(name: str) -> Rule:
    """A number whose conversion to the result's dtype is defined."""

    def rule(draw: Draw) -> Any:
        dtype = _given_dtype(draw) or (draw.dtype if "input" in draw.parameters else None)
        number = draw.scalar(name)
        return abs(number) if dtype == "uint8" else number

    return rule


def _uninitialised(program: Program) -> None:
    """Only what is written afterwards can be compared."""
    made = program.invoke("made", program.arguments, watch="outline")
    program.add(Call("is_tracked", "attribute", "requires_grad", (made,), watch="result"))
    if {"stride", "physical_layout"} & program.arguments.keys() and math.prod(
        program.draw["input_shape"]
    ):
        program.method("strides", made, "stride", watch="result")
    program.method("y", program.method("detached", made, "detach"), "zero_", watch="result")


def _order(draw: Draw) -> list[int]:
    return draw.sample("order of dims", rank(draw), rank(draw))


def _strides(draw: Draw) -> tuple[int, ...]:
    """Any order of dims, with or without gaps."""
    strides, step = [0] * rank(draw), draw.pick("innermost stride", (1, 1, 2))
    for dim in _order(draw):
        strides[dim] = step
        step *= max(draw["input_shape"][dim], 1)
    return tuple(strides)


def _data(draw: Draw) -> Any:
    """A number, nested lists of numbers, or a tensor."""
    dtype = _given_dtype(draw)
    if "input" in draw.parameters and not dtype:
        draw.casts.append(dtype := draw.dtype)
    source = draw.pick(
        "data's dtype", draw.settings.dtypes or ("float64", "int64", "bool"), COMPLEX[1:], "dtype"
    )
    if draw.pick("data is a tensor", (False, False, True)):
        return draw.tensor("data", draw["input_shape"], draw.mixed_dtype("data"))
    shape = at_most(_LONGEST_LIST, draw["input_shape"][:3])
    make = draw.tensor("data", shape, source)
    values = castable(pattern(make), dtype or "float32").astype(pattern(make).dtype)
    if dtype in INTEGRAL and source == "int64":
        values = np.clip(values, np.iinfo(dtype).min, np.iinfo(dtype).max)
    return shown(make._replace(values=values.tobytes())).tolist()


def _length(draw: Draw) -> int:
    lengths = (5, 1, 2, 8, 0, 3, 17, 64)
    return draw.shape(1, 1)[0] if draw.is_long else draw.pick("length", lengths, (33, 257), "shape")


def _is_whole(draw: Draw) -> bool:
    """A ramp that is cut to integers must not depend on a rounding."""
    return _given_dtype(draw) in (*INTEGRAL, "bool")


def _start(draw: Draw) -> Any:
    return draw.pick("start", (0, 1, 5) if _is_whole(draw) else (0, 1, -3, 0.5, -2.25, 0.1, 1e3))


def _step(draw: Draw) -> Any:
    return draw.pick("step", (1, 2, 3, -1) if _is_whole(draw) else (1, 2, -1, 0.5, -0.25, 0.1, 3))


def _range_end(draw: Draw) -> Any:
    """On a step or between two. Small dtypes get short ranges, which they can hold."""
    step, length = draw.get("step", 1), _length(draw)
    if _given_dtype(draw) in ("int8", "uint8", "float16"):
        length = min(length, draw.get("start", 0) if step < 0 and _is_whole(draw) else 33)
    end = draw.get("start", 0) + step * length
    if draw.flag("end is between steps"):
        stays_whole = _is_whole(draw) and not draw.flag("end is a fraction")
        return end + (step // 2 if stays_whole else step / 2)
    return end


def _end_of_ramp(name: str, *options: Any) -> Rule:
    def rule(draw: Draw) -> Any:
        number = draw.pick(name, options)
        if _is_whole(draw):
            number = abs(int(number))
        if draw.kind(name, "tensor", "number") == "number":
            return number
        return draw.holding(
            name, (), "int64" if type(number) is int else "float32", np.array([number])
        )

    return rule


def _steps(draw: Draw) -> int:
    return draw.pick("whole steps", (2, 1, 0, 3, 5, 17)) if _is_whole(draw) else _length(draw)


def _width(name: str) -> Rule:
    """A long window is a wide one, since torch's ramp loses digits in a narrow one's peak."""
    return lambda draw: 100.0 if draw.is_long else draw.pick(name, (OMIT, 0.5, 3, 100.0, 0.0))


SIZED = EXACT.where(size=lambda draw: draw["input_shape"], fill_value=_filler("fill_value"))
RAMP = SUMMING.but(always=("steps",)).where(
    start=_end_of_ramp("start", 0, 1, -3, 0.5, 7.25),
    end=_end_of_ramp("end", 1, 10, 0, -2.5, 0.1, 7.25),
    steps=_steps,
)

HINTS = {
    "zeros ones full zeros_like ones_like full_like new_zeros new_ones new_full": SIZED,
    "empty empty_like empty_strided empty_permuted new_empty new_empty_strided": SIZED.but(
        program=_uninitialised, guarded=False
    ).where(stride=_strides, physical_layout=_order),
    "scalar_tensor": EXACT.where(s=_filler("s")),
    "tensor as_tensor asarray new_tensor": EXACT.where(data=_data, obj=_data),
    "eye": EXACT.where(
        input_shape=lambda draw: draw.sizes(2),
        n=_rows,
        m=lambda draw: draw["input_shape"][1],
    ),
    "tril_indices triu_indices": EXACT.where(
        input_shape=lambda draw: draw.sizes(2),
        row=lambda draw: draw["input_shape"][0],
        col=lambda draw: draw["input_shape"][1],
        offset=one_of("offset", 0, 1, -1, 2, -2, 7, -7),
        dtype=cast_to("int64", "int32"),
    ),
    "arange range": SUMMING.where(
        start=_start, step=_step, end=_range_end, dtype=cast_to(*FLOATING, *INTEGRAL)
    ),
    "linspace": RAMP.where(dtype=cast_to(*INEXACT, *INTEGRAL)),
    "logspace": RAMP.but(numerics="rounded").where(
        dtype=cast_to(*INEXACT), base=one_of("base", 10.0, 2.0, 0.5, math.e, 1.0)
    ),
    "bartlett_window blackman_window hamming_window hann_window kaiser_window": SUMMING.where(
        window_length=_length,
        dtype=cast_to(*FLOATING),
        alpha=one_of("alpha", 0.54, 0.5, 1.0),
        beta=lambda draw: draw.pick("beta", (0.46, 0.0, 2.0, 12.0)),
    ),
    " ".join(f"signal.windows.{name}" for name in _SIGNAL_WINDOWS.split()): SUMMING.but(
        always=("std", "tau")
    ).where(
        M=_length,
        dtype=cast_to(*FLOATING),
        a=one_of("a", [0.5, 0.5], [1.0], (0.42, 0.5, 0.08), [0.2, -0.4, 0.3, 0.1], []),
        alpha=one_of("alpha", 0.54, 0.5, 1.0, 0.0),
        beta=one_of("beta", 2.0, 0.0, 12.0, 30.0, -1.0),
        center=lambda draw: None if draw["sym"] else draw.pick("center", (0.0, 2.5, -1.0, 4)),
        std=_width("std"),
        tau=_width("tau"),
    ),
}
