"""Writes a case as a script that needs only torch, NumPy and the target, and fails as it did."""

import math
import re
import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from autotest.case import Case
from autotest.comparison.verdict import Difference
from autotest.target import Target
from autotest.worker.arrays import GAP_VALUE, View, memory_of, pattern, view_of
from autotest.worker.observation import memory_name
from autotest.worker.program import SYNTAX, Call, Constant, Differentiate, Make, Ref, Step

_MOST_ELEMENTS_LISTED = 64
_WIDTH = 96

# Each is included if the script mentions it.
_PREAMBLE = {
    "operator": "import operator",
    "(inf|nan)": "from math import inf, nan",
    "np": "import numpy as np",
}
_HELPERS = {
    "array": """\
def array(tensor):
    return np.reshape(tensor.tolist(), tuple(tensor.shape))""",
    "surrounded": f"""\
def surrounded(values, shape, window):
    memory = np.full(shape, {GAP_VALUE}, values.dtype)
    memory[window] = values
    return memory""",
    "outline": """\
def outline(value):
    if isinstance(value, dict):
        return sorted(value)
    if isinstance(value, (tuple, list)):
        fields = getattr(value, "_fields", None) or getattr(value, "__match_args__", None)
        return fields or len(value)
    return "a tensor" if hasattr(value, "shape") else value""",
}
_ENDING = """\
def attempt(lib):
    try:
        return answer(lib)
    except Exception as error:
        print(f"{{lib.__name__}} raises {{error!r}}")
        return {raised}


expected = attempt(torch)
print("torch: ", expected, flush=True)
{placement}actual = attempt(target)
print("target:", actual)
assert {test}
"""


def _literal(value: Any) -> str:
    if isinstance(value, (Ref, Constant)):
        return value.name if isinstance(value, Ref) else f"lib.{value.name}"
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(_literal, value))}{',' * (len(value) == 1)})"
    if isinstance(value, complex):
        return f"complex({value.real!r}, {value.imag!r})"
    return "..." if value is ... else repr(value)


def _subscript(index: Any) -> str:
    if type(index) is tuple and index:
        return ", ".join(map(_subscript, index)) + "," * (len(index) == 1)
    if isinstance(index, slice):
        parts = [index.start, index.stop] + [index.step] * (index.step is not None)
        return ":".join("" if part is None else str(part) for part in parts)
    return _literal(index)


def _listed(array: np.ndarray) -> str:
    """Nested lists, with the fewest digits that give back each value."""
    if array.dtype.kind == "f":
        array = array.astype(str).astype(float)
    return _literal(array.tolist())


def _memory_code(make: Make, view: View) -> str:
    """The start of a call that makes the tensor's memory, up to its keywords."""
    if not math.prod(make.shape):
        return f"lib.zeros({view.memory_shape}"
    if math.prod(make.shape) <= _MOST_ELEMENTS_LISTED:
        return f"lib.tensor({_listed(memory_of(make, view))}"
    data = (
        f"np.resize({_listed(pattern(make))}, {view.memory_shape if view.expands else make.shape})"
    )
    if view.order:
        data += f".transpose{tuple(np.argsort(view.order).tolist())}.copy()"
    elif view.window:
        window = f"np.s_[{_subscript(view.window)}]"
        data = f"surrounded({data}, {view.memory_shape}, {window})"
    return f"lib.tensor({data}"


def _tensor_lines(make: Make) -> Iterator[str]:
    view = view_of(make.layout, make.shape)
    code = f"{_memory_code(make, view)}, dtype=lib.{make.dtype}"
    if view.is_plain:
        yield f"{make.name} = {code}{', requires_grad=True' * make.requires_grad})"
        return
    tensor = memory_name(make.name)
    yield f"{tensor} = {code})"
    if view.window:
        tensor += f"[{_subscript(view.window).rstrip(',')}]"
    if view.order:
        tensor += f".permute{view.order}"
    if view.expands:
        tensor += f".expand({make.shape})"
    yield f"{make.name} = {tensor}{'.detach().requires_grad_()' * make.requires_grad}"


def _like_lines(step: Make, made: list[Make]) -> Iterator[str]:
    keyed = any(make.name != step.name for make in made)
    if keyed or not made:
        yield f"{step.name} = {{}}"
    for make in made:
        is_inexact = pattern(make).dtype.kind in "fc"
        yield from _tensor_lines(make._replace(requires_grad=make.requires_grad and is_inexact))
    if keyed and step.written:
        yield f"{step.name} = tuple({step.name}.values())"


def _call_line(call: Call) -> str:
    args = [_literal(argument) for argument in call.args]
    keywords = [f"{key}={_literal(value)}" for key, value in call.kwargs]
    rest = ", ".join(args[1:] + keywords)
    if call.how == "function":
        code = f"lib.{call.callee}({', '.join(args + keywords)})"
    elif call.how != "python":
        code = f"{args[0]}.{call.callee}" + f"({rest})" * (call.how == "method")
    elif call.callee in ("getitem", "setitem"):
        code = " = ".join([f"{args[0]}[{_subscript(call.args[1])}]", *args[2:]])
    else:
        operands = [f"({each})" if each.startswith("-") else each for each in args]
        code = SYNTAX[call.callee].format(*(args if call.callee == "call" else operands), all=rest)
    return code if call.name.startswith("_") else f"{call.name} = {code}"


def _gradient_line(
    step: Differentiate, outputs: list[str], inputs: list[str], seeds: list[str]
) -> str:
    if not (outputs and inputs):
        return f"{step.name} = {(None,) * len(inputs)}"
    lists = ", ".join(f"[{', '.join(names)}]" for names in (outputs, inputs, seeds))
    again = ", create_graph=True" * step.create_graph
    return f"{step.name} = lib.autograd.grad({lists}, allow_unused=True{again})"


def _step_lines(step: Step, trace: Mapping[str, Any]) -> Iterator[str]:
    if isinstance(step, Call):
        yield _call_line(step)
    elif isinstance(step, Make) and not step.like:
        yield from _tensor_lines(step)
    elif step.name in trace:  # torch may have stopped before this step
        if isinstance(step, Make):
            yield from _like_lines(step, trace[step.name])
        else:
            yield _gradient_line(step, *trace[step.name])


def _closing_lines(
    steps: tuple[Step, ...], difference: Difference, trace: Mapping[str, Any]
) -> list[str]:
    if difference.cause != "aliasing":
        return [f"return {difference.shows or repr('no error')}"]
    made = [
        each for step in steps if isinstance(step, Make) for each in trace.get(step.name, [step])
    ]
    plain = {make.name: view_of(make.layout, make.shape).is_plain for make in made}
    memories = [name if is_plain else memory_name(name) for name, is_plain in plain.items()]
    return [
        f"before = str({difference.subject}.tolist())",
        *(f"{memory}.detach().fill_(113)" for memory in memories),
        f'return "shared" if str({difference.subject}.tolist()) != before else "not shared"',
    ]


def _needed(case: Case, difference: Difference) -> tuple[Step, ...]:
    """The steps up to the difference. The script states the shape of `out`, not the call before."""
    steps, last = case.steps, case.step(difference.subject)
    if isinstance(last, (Call, Differentiate)):
        steps = steps[: steps.index(last) + 1]
    out = next((step for step in steps if isinstance(step, Make) and step.name == "out"), None)
    if out and out.like and difference.subject:
        return steps[steps.index(out) :]
    return steps


def _body(case: Case, difference: Difference, trace: Mapping[str, Any]) -> str:
    steps = _needed(case, difference)
    lines = [line for step in steps for line in _step_lines(step, trace)]
    lines += _closing_lines(steps, difference, trace)
    # Only lists of values are long, and a line can break at any space inside their brackets.
    wrap = textwrap.TextWrapper(
        _WIDTH, "    ", "        ", break_long_words=False, break_on_hyphens=False
    )
    return "\n".join(wrap.fill(line) if "lib.tensor" in line else f"    {line}" for line in lines)


def render_script(
    case: Case, difference: Difference, trace: Mapping[str, Any], target: Target
) -> str:
    """The script prints both answers, and ends in an error while they differ.

    `trace` comes from running the case on torch under the `traced` probe.
    """
    body = _body(case, difference, trace)
    test = "repr(actual) == repr(expected)"
    if difference.slack is not None:
        test = f'actual != "an error" and abs(actual - expected) <= {difference.slack:.2g}'
    by_class = difference.cause == "another exception class"
    placed = target.device != "cpu"
    ending = _ENDING.format(
        raised="type(error).__name__" if by_class else '"an error"',
        placement=f"target.set_default_device({target.device!r})\n" * placed,
        test=test,
    )
    code = "\n\n\n".join([*_mentioned(_HELPERS, body), f"def answer(lib):\n{body}", ending])
    imports = [*_mentioned(_PREAMBLE, code), "import torch", f"import {target.module} as target"]
    return "\n".join([*imports, "", "", code])


def _mentioned(definitions: Mapping[str, str], code: str) -> list[str]:
    return [text for name, text in definitions.items() if re.search(rf"\b{name}\b", code)]
