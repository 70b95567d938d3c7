"""Functions of a list of parameters: clipping their gradients, and flattening them."""

import math
from typing import Any

from autotest.generation.draw import Draw
from autotest.generation.hint import EXACT, SUMMING
from autotest.generation.program import Program
from autotest.generation.roles import one_of
from autotest.worker.dtypes import FLOATING
from autotest.worker.program import Call, Make, Ref


def _tensors(draw: Draw) -> list[Make]:
    others = range(2, 2 + draw.pick("other tensors", (0, 1, 2)))
    shapes = {"input": draw["input_shape"]} | {
        f"input{n}": draw.small_shape(f"input{n}") for n in others
    }
    return [draw.tensor(name, shape) for name, shape in shapes.items()]


def _one_or_many(draw: Draw) -> Any:
    tensors = _tensors(draw)
    return tensors[0] if len(tensors) == 1 and draw.flag("a bare tensor") else tensors


def _with_gradient(program: Program, gradient: Make, left_out: bool) -> Ref:
    [values] = program.operands({"gradient": gradient}).values()
    ones = program.function(f"{gradient.name}_ones", "ones_like", values)
    parameter = program.function(f"{gradient.name}_parameter", "nn.Parameter", ones)
    if not left_out:
        terms = program.python(f"{gradient.name}_terms", "mul", parameter, values)
        total = program.method(f"{gradient.name}_total", terms, "sum")
        program.method(f"_{gradient.name}_backward", total, "backward")
    return parameter


def _clip(program: Program) -> None:
    """The drawn tensors become the gradients of new parameters."""
    program.order = 0
    drawn = program.arguments["parameters"]
    gradients = drawn if type(drawn) is list else [drawn]
    without = program.draw.pick("parameter without a gradient", (None, None, 1))
    parameters = [_with_gradient(program, each, n == without) for n, each in enumerate(gradients)]
    given = parameters if type(drawn) is list else parameters[0]
    program.invoke("y", {**program.arguments, "parameters": given})
    for n, parameter in enumerate(parameters):
        program.add(Call(f"clipped{n}", "attribute", "grad", (parameter,), watch="state"))


def _refill(program: Program) -> None:
    program.order = 0
    drawn = program.operands({"parameters": program.arguments["parameters"]})["parameters"]
    copies = [program.method(f"parameter{n}", each, "clone") for n, each in enumerate(drawn)]
    program.invoke("y", {**program.arguments, "parameters": copies})
    program.python("filled", "same", copies, watch="state")


def _vector(draw: Draw) -> Make:
    return draw.tensor("vec", (sum(math.prod(each.shape) for each in draw["parameters"]),))


NORM = SUMMING.but(dtypes=FLOATING).where(
    tensors=_one_or_many, norm_type=one_of("norm_type", 2.0, 1.0, math.inf, 3, 0.5)
)
# Whether a tensor that cannot be viewed as flat is refused is no part of the contract.
FLAT = EXACT.but(dtypes=FLOATING).where(
    parameters=lambda draw: [each._replace(layout="contiguous") for each in _tensors(draw)],
    vec=_vector,
)

HINTS = {
    "get_total_norm": NORM,
    "clip_grad_norm_ clip_grad_value_ clip_grads_with_norm_": NORM.but(
        program=_clip, guarded=False
    ).where(
        parameters=_one_or_many,
        max_norm=one_of("max_norm", 1.0, 0.5, 5.0, 100.0, 0.0),
        clip_value=one_of("clip_value", 1.0, 0.5, 2, 0.0),
        total_norm=lambda draw: draw.tensor("total_norm", (), domain=abs),
    ),
    "parameters_to_vector": FLAT,
    "vector_to_parameters": FLAT.but(program=_refill),
}
