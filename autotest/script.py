"""Writes a case as a script that needs only torch, NumPy and the target, and fails as it did.

A script binds every name that it reads. A stored case chooses its own names, and one that was left
unbound could mean a built-in such as `exec`.
"""

import math
import re
import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from autotest.case import Case
from autotest.comparison.verdict import Difference
from autotest.target import Target
from autotest.worker.arrays import GAP_VALUE, MARKER, View, is_inexact, memory_of, view_of
from autotest.worker.observation import SAVES_COPIES, memory_name
from autotest.worker.program import Call, Differentiate, Make, Step, used_names
from autotest.worker.spelling import (
    MOST_ELEMENTS_LISTED,
    arguments_code,
    array_code,
    listed,
    literal,
    subscript,
    syntax_code,
)

_WIDTH = 96
_MAKES_TENSOR = re.compile(r" *\S+ = [\w.]+(tensor\(|\((np\.|surrounded))")

# Each is included if the script mentions it.
_PREAMBLE = {
    "find_spec": "from importlib.util import find_spec",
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


{expected}
print("torch: ", expected, flush=True)
actual = attempt(target)
print("target:", actual)
{assertion}
"""


def _memory_code(make: Make, view: View) -> str:
    """The start of a call that makes the tensor's memory, up to its keywords."""
    if not math.prod(make.shape):
        return f"lib.zeros({view.memory_shape}"
    if math.prod(make.shape) <= MOST_ELEMENTS_LISTED:
        return f"lib.tensor({listed(memory_of(make, view))}"
    return f"lib.tensor({array_code(make, view)}"


def _tensor_lines(make: Make) -> Iterator[str]:
    view = view_of(make.layout, make.shape)
    code = f"{_memory_code(make, view)}, dtype=lib.{make.dtype}"
    if view.is_plain:
        yield f"{make.name} = {code}{', requires_grad=True' * make.requires_grad})"
        return
    tensor = memory_name(make.name)
    yield f"{tensor} = {code})"
    if view.window:
        tensor += f"[{subscript(view.window).rstrip(',')}]"
    if view.order:
        tensor += f".permute{view.order}"
    if view.expands:
        tensor += f".expand({make.shape})"
    yield f"{make.name} = {tensor}{'.detach().requires_grad_()' * make.requires_grad}"


def _like_lines(step: Make, made: list[Make]) -> Iterator[str]:
    keyed = any(make.name != step.name for make in made)
    if keyed or not made:
        yield f"{step.name} = {{}}"
    parents = dict.fromkeys(make.name.rpartition("[")[0] for make in made)
    yield from (f"{parent} = {{}}" for parent in parents if "[" in parent)
    for make in made:
        is_tracked = make.requires_grad and is_inexact(make.dtype)
        yield from _tensor_lines(make._replace(requires_grad=is_tracked))
    if keyed and step.written:
        yield f"{step.name} = tuple({step.name}.values())"


def _call_line(call: Call) -> str:
    if call.how == "function":
        code = f"lib.{call.callee}({arguments_code(call.args, call.kwargs)})"
    elif call.how == "python":
        code = syntax_code(call.callee, call.args, call.kwargs)
    else:
        rest = f"({arguments_code(call.args[1:], call.kwargs)})" * (call.how == "method")
        code = f"{literal(call.args[0])}.{call.callee}{rest}"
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
    elif step.name not in trace:  # torch stopped before this step
        yield f"{step.name} = None"
    elif isinstance(step, Make):
        yield from _like_lines(step, trace[step.name])
    else:
        yield _gradient_line(step, *trace[step.name])


def _closing_lines(
    steps: tuple[Step, ...], difference: Difference, trace: Mapping[str, Any]
) -> list[str]:
    made = [
        each for step in steps if isinstance(step, Make) for each in trace.get(step.name, [step])
    ]
    plain = {make.name: view_of(make.layout, make.shape).is_plain for make in made}
    memories = [name if is_plain else memory_name(name) for name, is_plain in plain.items()]
    return closing_lines(difference, [f"{memory}.detach().fill_({MARKER})" for memory in memories])


def closing_lines(difference: Difference, overwrites: list[str]) -> list[str]:
    """The lines that return what differs. `overwrites` change every argument in place."""
    if difference.cause != "aliasing":
        return [f"return {difference.shows or repr('no error')}"]
    return [
        f"before = str({difference.subject}.tolist())",
        *overwrites,
        f'return "shared" if str({difference.subject}.tolist()) != before else "not shared"',
    ]


def steps_up_to(case: Case, difference: Difference) -> tuple[Step, ...]:
    last = case.step(difference.subject)
    if isinstance(last, (Call, Differentiate)):
        return case.steps[: case.steps.index(last) + 1]
    return case.steps


def needed_steps(case: Case, difference: Difference) -> tuple[Step, ...]:
    """The steps up to the difference. The script states the shape of `out`, not the call before."""
    steps = steps_up_to(case, difference)
    out = next((step for step in steps if isinstance(step, Make) and step.name == "out"), None)
    if not (out and out.like and difference.subject):
        return steps
    start = steps.index(out)
    dropped = {step.name for step in steps[:start]}
    is_needed = any(dropped & used_names(step) for step in steps[start + 1 :])
    return steps if is_needed else steps[start:]


def torch_lines(case: Case, difference: Difference, trace: Mapping[str, Any]) -> list[str]:
    """The case in torch's spelling, with `lib` for the library.

    `trace` comes from running the case on torch under the `traced` probe.
    """
    steps = needed_steps(case, difference)
    lines = [line for step in steps for line in _step_lines(step, trace)]
    return lines + _closing_lines(steps, difference, trace)


def function_code(header: str, lines: list[str]) -> str:
    # Only lists of values are long, and a line can break at any space inside their brackets.
    wrap = textwrap.TextWrapper(
        _WIDTH, "    ", "        ", break_long_words=False, break_on_hyphens=False
    )
    body = (wrap.fill(line) if _MAKES_TENSOR.match(line) else f"    {line}" for line in lines)
    return "\n".join([f"def {header}:", *body])


def raised_code(difference: Difference) -> str:
    """What stands for an answer when there is an exception, which is called `error`."""
    # A missing name must not pass for the refusal of a call that torch refuses too.
    by_class = difference.cause.startswith(("another exception class", "lacks "))
    return "type(error).__name__" if by_class else '"an error"'


def assertion_code(difference: Difference) -> str:
    if difference.slack is None:
        return "assert repr(actual) == repr(expected)"
    return f'assert actual != "an error" and abs(actual - expected) <= {difference.slack:.2g}'


def saving_copies(lines: list[str], difference: Difference, trace: Mapping[str, Any]) -> list[str]:
    """Where torch would raise over an overwritten tensor, have it give the true gradient."""
    if not (trace.get(SAVES_COPIES) and difference.shows):
        return lines
    hooks = "saved_tensors_hooks(lambda x: x.detach().clone(), lambda x: x)"
    return [f"with torch.autograd.graph.{hooks}:", *(f"    {line}" for line in lines)]


def assembled(imports: list[str], blocks: list[str]) -> str:
    """A whole script, with the helpers and imports that its blocks mention."""
    code = "\n\n\n".join([*_mentioned(_HELPERS, "\n".join(blocks)), *blocks])
    return "\n".join([*_mentioned(_PREAMBLE, code), *imports, "", "", code]).lstrip()


def render_script(
    case: Case, difference: Difference, trace: Mapping[str, Any], target: Target
) -> str:
    """The script prints both answers, and ends in an error while they differ."""
    expected = "\n".join(saving_copies(["expected = attempt(torch)"], difference, trace))
    ending = _ENDING.format(
        expected=expected,
        raised=raised_code(difference),
        assertion=assertion_code(difference),
    )
    answer = function_code("answer(lib)", torch_lines(case, difference, trace))
    return assembled(["import torch", f"import {target.module} as target"], [answer, ending])


def _mentioned(definitions: Mapping[str, str], code: str) -> list[str]:
    return [text for name, text in definitions.items() if re.search(rf"(?<![\w.]){name}\b", code)]
