"""The programs that a call can be part of. Each writes its steps into a `Program`."""

from functools import partial
from typing import Any

import numpy as np

from autotest.generation.program import Program, varied
from autotest.worker.program import Constant, Make, Ref


def single_call(program: Program) -> None:
    program.differentiate(program.invoke("y", program.arguments))


def call_with_out(program: Program) -> None:
    """A first call gives the shapes and dtypes for `out`, so no op needs to state them."""
    draw, arguments = program.draw, program.arguments
    ways = ["fitting", "fitting", "fitting", "empty"]
    if draw.hint.elementwise and _has_one_shape(arguments) and not draw.casts:
        ways.append("input")
    way = draw.pick("out", ways, ("float64",), "dtype")
    if way == "input":
        operand = arguments["input"]._replace(written=True)
        program.invoke("y", {**arguments, "input": operand, "out": operand})
        return
    changes: dict[str, Any] = {}
    if way == "empty":
        changes = {"shape": (0,), "layout": "contiguous"}
    elif way == "float64":
        changes = {"dtype": way}
    model = program.invoke("plain", arguments)
    out = program.like("out", model, ("normal",), written=True, **changes)
    program.invoke("y", {**varied(arguments, "_again", np.array), "out": out})


def _has_one_shape(arguments: dict[str, Any]) -> bool:
    shapes = {value.shape for value in arguments.values() if isinstance(value, Make)}
    return isinstance(arguments.get("input"), Make) and len(shapes) == 1


def random_calls(program: Program) -> None:
    """Two calls on ones reveal what is drawn. After the same seed, a third must draw it again."""
    seed = program.draw.integer("manual_seed", 0, 2**20)
    program.function("_seeded", "manual_seed", seed)
    program.invoke("drawn", varied(program.arguments, "_ones", np.ones_like))
    program.invoke("drawn_next", varied(program.arguments, "_more_ones", np.ones_like))
    program.tracked.clear()
    program.function("_seeded_again", "manual_seed", seed)
    single_call(program)


def views_and_writes(program: Program) -> None:
    """The operand is part of a larger tensor, and something is overwritten before backward."""
    draw, arguments = program.draw, program.arguments
    operand = arguments["input"]
    whole = operand._replace(name="whole", shape=(2, *operand.shape), layout="contiguous")
    [source] = program.operands({"whole": whole}).values()
    base = program.method("base", source, "clone")
    view = program.python("view", "getitem", base, draw.integer("view index", 0, 1))
    y = program.invoke("y", {**arguments, "input": view})
    written = draw.pick("written after the call", ("nothing", "y", "view", "base"))
    if written != "nothing":
        program.method("_written", Ref(written), "mul_", -1)
    program.differentiate(program.python("after", "same", (y, base), watch="state"))


def load_state(program: Program, module: Ref) -> None:
    """Compare what a new module holds, then give both sides the same state."""
    draw = program.draw
    is_random = draw.hint.state == "random"
    fresh = program.method("fresh", module, "state_dict", watch="outline" if is_random else "state")
    if is_random or draw.flag("state is loaded"):
        kinds = ("positive", "normal", "normal") if is_random else ("positive",)
        state = program.like("loaded", fresh, kinds)
        program.method("_loaded", module, "load_state_dict", state)


def live(program: Program, arguments: dict[str, Any], prefix: str = "") -> None:
    """Call `program.module` a few times, in either mode, and follow its state and gradients."""
    draw, module = program.draw, program.module
    assert module is not None
    named = program.method(f"{prefix}named", module, "named_parameters")
    parameters = program.python(f"{prefix}parameters", "dict", named)
    for turn in range(1, 1 + (1 if draw.is_long else draw.pick(f"{prefix}calls", (1, 1, 2, 3)))):
        suffix = f"{prefix}{turn}" if prefix or turn > 1 else ""
        if not draw.pick(f"training{suffix}", (True, True, False)):
            program.method(f"_mode{suffix}", module, "eval")
        elif suffix:
            program.method(f"_mode{suffix}", module, "train")
        program.tracked[:] = [parameters.name]
        given = varied(arguments, suffix, partial(np.roll, shift=turn - 1))
        program.differentiate(program.invoke(f"y{suffix}", given), suffix)
        program.method(f"state{suffix}", module, "state_dict", watch="state")


def module_life(program: Program) -> None:
    assert program.module is not None
    if program.arguments.get("dtype") is None:
        program.method("_converted", program.module, "to", Constant(program.draw.dtype))
    load_state(program, program.module)
    live(program, program.arguments)
