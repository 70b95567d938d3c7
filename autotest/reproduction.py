"""Chooses the kind of script for a finding, and asks the workers for what goes into it.

A library with torch's names, beside torch and on the CPU, gets one function for both. Any other
gets a transcript of its own calls, and torch's answer for where torch is not installed.
"""

import re
import sys
import tempfile
from collections import defaultdict
from collections.abc import Mapping
from itertools import groupby
from typing import Any

from autotest import script
from autotest.case import Case
from autotest.comparison.verdict import Difference
from autotest.launch import is_adapted
from autotest.results import Outcome
from autotest.session import Session
from autotest.worker.journal import Line, read_lines, tidied
from autotest.worker.program import Differentiate
from autotest.worker.transcript import DTYPE, IMPORT, OVERWRITE, READ

_HANG_SECONDS = 5.0  # the journal is on disk by the time that the call hangs
_ATTEMPT = """\
def attempt(answer):
    try:
        return answer()
    except Exception as error:
        print(f"{{answer.__name__}} raises {{error!r}}")
        return {raised}"""
_CARRIED = """\
# Where torch is not installed, this uses the answer that torch {version} gave.
expected = attempt(with_torch) if find_spec("torch") else {answer}"""
_LIVE = "expected = attempt(with_torch)"
_ENDING = """\
{expected}
print("torch: ", expected, flush=True)
actual = attempt(with_target)
print("target:", actual)
{assertion}
"""


def write_script(
    session: Session, case: Case, difference: Difference, trace: Mapping[str, Any]
) -> str:
    """The script prints both answers, and ends in an error while they differ."""
    target = session.subject.target
    is_placed = {target.device, target.oracle_device} != {"cpu"}
    if target.python == sys.executable and not (is_adapted(target) or is_placed):
        return script.render_script(case, difference, trace, target)
    journal = _journal(session, case, difference)
    difference = _by_its_cause(case, difference, trace, journal)
    modules, lines = _transcript(journal, case, difference)
    if target.device != "cpu" and ("torch" in modules or not is_adapted(target)):
        lines = _device_lines(modules[0], target.device) + lines
    on_torch = [
        re.sub(r"\blib\.", "torch.", each) for each in script.torch_lines(case, difference, trace)
    ]
    on_torch = script.saving_copies(on_torch, difference, trace)
    if target.oracle_device != "cpu":
        on_torch = [line.replace("'cpu'", repr(target.oracle_device)) for line in on_torch]
        on_torch = _device_lines("torch", target.oracle_device) + on_torch
    has_torch = "torch" in modules
    blocks = [
        script.function_code("with_torch()", ["import torch"] * (not has_torch) + on_torch),
        _ATTEMPT.format(raised=script.raised_code(difference)),
    ]
    expected = _LIVE if has_torch else _carried(session, blocks)
    ending = _ENDING.format(expected=expected, assertion=script.assertion_code(difference))
    blocks = [script.function_code("with_target()", lines), *blocks, ending]
    used = [name for name in modules if f"{name}." in "".join(blocks)]
    return script.assembled([f"import {name}" for name in used], blocks)


def _device_lines(library: str, device: str) -> list[str]:
    """What `Adapter.start` does."""
    switches = ("cuda.matmul", "cudnn") if device.startswith("cuda") else ()
    exact = [f"{library}.backends.{each}.allow_tf32 = False" for each in switches]
    return [f"{library}.set_default_device({device!r})", *exact]


def _carried(session: Session, blocks: list[str]) -> str:
    source = script.assembled([], [*blocks, _LIVE])
    [observation] = session.oracle.run([(f"answered {source}", ())], session.settings.timeout)
    if observation.failure:
        return _LIVE
    return _CARRIED.format(version=session.oracle.version(), answer=observation.values["expected"])


def _journal(session: Session, case: Case, difference: Difference) -> list[Line]:
    """What the target's adapter does, up to the difference."""
    with tempfile.NamedTemporaryFile("r", encoding="utf-8") as file:
        request = (f"transcribed {file.name}", script.steps_up_to(case, difference))
        hangs = difference.outcome is Outcome.TIMED_OUT
        session.subject.run([request], _HANG_SECONDS if hangs else session.settings.timeout)
        return read_lines(file)


def _by_its_cause(
    case: Case, difference: Difference, trace: Mapping[str, Any], journal: list[Line]
) -> Difference:
    """A gradient may be missing because the target has no history of the outputs.

    It was then never asked for one, so the journal holds no call that a fix could change. The
    script asks for the history instead.
    """
    step = case.step(difference.subject)
    if not (isinstance(step, Differentiate) and step.name in trace):
        return difference
    outputs, inputs, _ = trace[step.name]
    if not outputs or Line(step.name, step.name, repr((None,) * len(inputs))) not in journal:
        return difference
    shows = " or ".join(f'getattr({each}, "requires_grad", False)' for each in outputs)
    return difference._replace(subject=step.outputs, shows=shows, slack=None)


def _transcript(
    journal: list[Line], case: Case, difference: Difference
) -> tuple[list[str], list[str]]:
    """The modules that the target's side imports, and its lines."""
    needed = {step.name for step in script.needed_steps(case, difference)}
    program = [line for line in journal if not line.topic and line.step in needed]
    phrases: dict[str, list[str]] = defaultdict(list)
    for topic, lines in groupby(journal, lambda line: line.topic):
        group = [line for line in lines if topic != OVERWRITE or line.step in needed]
        phrases[topic] = [line.code for line in group] if topic.startswith(DTYPE) else tidied(group)
    lines_after = script.closing_lines(difference, phrases[OVERWRITE])
    closing = [_in_own_words(line, difference, phrases) for line in lines_after]
    if journal and journal[-1].topic and not difference.shows:
        closing = phrases[journal[-1].topic] + closing  # it failed while it was being read
    modules = [line.code for line in journal if line.topic == IMPORT]
    return modules, tidied(program) + closing


def _in_own_words(line: str, difference: Difference, phrases: Mapping[str, list[str]]) -> str:
    """Read values and dtypes as the adapter does."""
    if difference.cause.endswith("dtype"):
        for own in phrases.get(DTYPE + difference.expected, ()):
            dtype = f"{difference.subject}.dtype"
            return f"return {difference.expected!r} if {dtype} == {own} else str({dtype})"
    for topic, reading in phrases.items():
        if topic.startswith(READ) and len(reading) == 1:
            name, [code] = topic.removeprefix(READ), reading
            pattern = rf"(?<![\w.]){re.escape(name)}(?=\.tolist\(\))|\barray\({re.escape(name)}\)"
            line = re.sub(pattern, code.replace("\\", r"\\"), line)
    return line
