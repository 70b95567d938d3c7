"""The programs that a call can be part of. Each writes its steps into a `Program`."""

from typing import Any

import numpy as np

from autotest.generation.draw import Draw
from autotest.generation.program import Program, samples_initial_values, varied
from autotest.worker.program import Constant, Make, Ref, Watch


def single_call(program: Program) -> None:
    program.differentiate(program.invoke("y", program.arguments))


def first_result(program: Program) -> None:
    """The op's other results are its own business."""
    results = program.invoke("results", program.arguments, watch="")
    program.differentiate(program.python("y", "getitem", results, 0, watch="result"))


def sampled_call(program: Program, *subscripts: Any) -> None:
    """The result is random. The subscripts lead to elements of it that are independent."""
    program.seed()
    part = program.invoke("y", program.arguments, watch="outline")
    for place, subscript in enumerate(subscripts, 1):
        watch: Watch = "sample" if place == len(subscripts) else ""
        part = program.python(f"part{place}", "getitem", part, subscript, watch=watch)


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
    program.seed()
    program.invoke("drawn", varied(program.arguments, "_ones", np.ones_like))
    program.invoke("drawn_next", varied(program.arguments, "_more_ones", np.ones_like))
    program.tracked.clear()
    program.seed("_seeded_again")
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
    if written != "nothing" and program.is_inplace and source.name not in program.tracked:
        written = "base"  # torch takes a view for a leaf once its base has gained a history
    if written != "nothing":
        program.method("_written", Ref(written), "mul_", -1)
    program.differentiate(program.python("after", "same", (y, base), watch="state"))


def _first_look(draw: Draw) -> Watch:
    if draw.hint.state != "random":
        return "state"
    return "sample" if samples_initial_values(draw) else "outline"


def load_state(program: Program, module: Ref, suffix: str = "") -> None:
    """Compare what a new module holds, then give both sides the same state.

    A rule called `state_values` may name the kinds of values to load.
    """
    draw = program.draw
    is_random = draw.hint.state == "random"
    fresh = program.method(f"fresh{suffix}", module, "state_dict", watch=_first_look(draw))
    if is_random or draw.flag("state is loaded"):
        kinds = ("positive", "normal", "normal") if is_random else ("positive",)
        if "state_values" in draw.hint.rules:
            kinds = draw["state_values"]
        state = program.like(f"loaded{suffix}", fresh, kinds)
        program.method(f"_loaded{suffix}", module, "load_state_dict", state)


def _for_turn(draw: Draw, arguments: dict[str, Any], suffix: str, turn: int) -> dict[str, Any]:
    """A module's operands hold other values at each call. Masks and offsets must keep theirs."""
    own = {each.role for each in draw.overload} - {"input"}
    given = {name: value for name, value in arguments.items() if name not in own}
    kept = {name: v for name, v in given.items() if isinstance(v, Make) and not v.requires_grad}
    kept.pop("input", None)
    return {**varied(given, suffix, lambda values: np.roll(values, turn - 1)), **kept}


def _is_training(draw: Draw, suffix: str) -> bool:
    """A layer with a dropout inside has one answer in evaluation mode only."""
    is_random = 0 < draw.get("dropout", 0) < 1
    return not is_random and draw.pick(f"training{suffix}", (True, True, False))


def live(program: Program, arguments: dict[str, Any], prefix: str = "") -> None:
    """Call `program.module` a few times, in either mode, and follow its state and gradients."""
    draw, module = program.draw, program.module
    assert module is not None
    named = program.method(f"{prefix}named", module, "named_parameters")
    parameters = program.python(f"{prefix}parameters", "dict", named)
    for turn in range(1, 1 + (1 if draw.is_long else draw.pick(f"{prefix}calls", (1, 1, 2, 3)))):
        suffix = f"{prefix}{turn}" if prefix or turn > 1 else ""
        if not _is_training(draw, suffix):
            program.method(f"_mode{suffix}", module, "eval")
        elif suffix:
            program.method(f"_mode{suffix}", module, "train")
        program.tracked[:] = [parameters.name]
        given = _for_turn(draw, arguments, suffix, turn)
        program.differentiate(program.invoke(f"y{suffix}", given), suffix)
        program.method(f"state{suffix}", module, "state_dict", watch="state")


def module_life(program: Program) -> None:
    draw, module = program.draw, program.module
    assert module is not None
    if program.arguments.get("dtype") is None:
        program.method("_converted", module, "to", Constant(draw.dtype))
    if draw.form.attribute.startswith("Lazy"):  # its first call gives it its parameters
        first = _for_turn(draw, program.arguments, "_first", 2)
        program.invoke("y_first", first, "outline" if draw.hint.state == "random" else "result")
    load_state(program, module)
    live(program, program.arguments)
