"""Each kind of target: other names under another Python, one function, a device, a compiler."""

import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from autotest.case import Case
from autotest.check import OpCheck, check_form
from autotest.comparison.verdict import Difference
from autotest.errors import CheckError
from autotest.impl import fit_forms
from autotest.process import Worker
from autotest.reproduction import write_script
from autotest.results import Outcome
from autotest.script import render_script
from autotest.session import Session
from autotest.settings import CheckSettings
from autotest.signatures.catalog import find_forms
from autotest.target import Target
from autotest.worker.program import Call, Differentiate, Make, Ref

TARGETS = Path(__file__).with_name("targets")
PLUGINS = Path(__file__).parents[1] / "plugins"
ENV = {"PYTHONPATH": str(TARGETS)}
PLAIN = CheckSettings(cases=50, dtypes=("float32",), gradients=False, contiguous=True)


@pytest.fixture(scope="module")
def oracle():
    with closing(Worker(Target("torch"))) as worker:
        yield worker


@pytest.fixture(scope="module")
def bare_python(tmp_path_factory):
    """An interpreter that can import NumPy and the test's libraries, and nothing else."""
    folder = tmp_path_factory.mktemp("environment")
    for package in Path(np.__file__).parents[1].glob("numpy*"):
        (folder / package.name).symlink_to(package)
    python = folder / "python"
    python.write_text(f'#!/bin/sh\nPYTHONPATH="{folder}:{TARGETS}" exec "{sys.executable}" -S "$@"')
    python.chmod(0o755)
    assert subprocess.run([python, "-c", "import torch"], capture_output=True).returncode
    return str(python)


@pytest.fixture(scope="module")
def adapted(oracle, bare_python):
    target = Target("arraylib", python=bare_python, adapter=str(TARGETS / "arraylib_adapter.py"))
    with closing(Worker(target)) as worker:
        yield Session(oracle, worker, PLAIN)


def check(session, name):
    [form], _ = fit_forms(session, find_forms([name]))
    return OpCheck([form]).advance(session, shrink_seconds=0.5).results()[0]


def run(python, script):
    return subprocess.run([python, "-c", script], capture_output=True, text=True, cwd=TARGETS)


def test_other_names_keywords_and_defaults_cause_no_wrong_value(adapted):
    result = check(adapted, "nn.functional.leaky_relu")

    assert result.compared > 15
    assert [each.cause for each in result.findings if "invalid" not in each.cause] == []
    assert "not checked: the parameter inplace" in result.notes


def test_what_a_library_has_no_notion_of_is_shown_as_narrowing(adapted):
    _, left_out = fit_forms(adapted, find_forms(["floor"]))
    assert left_out == ("no aliasing", "no requires_grad", "no strides")


@pytest.mark.parametrize(
    ("name", "outcome", "own_call", "printed"),
    [
        ("torch.floor", Outcome.DIFFERS, "y = arraylib.round_down(input)", "torch:  -"),
        ("torch.sign", Outcome.DIFFERS, "y = arraylib.signum(input)", "target: float64"),
        ("torch.ceil", Outcome.CRASHED, "arraylib.round_up(input)", "torch:  no error"),
        ("torch.exp", Outcome.MISSING, "    arraylib.exp\n", "AttributeError"),
        (
            "torch.neg",
            Outcome.DIFFERS,
            "y = arraylib.subtract(arraylib.subtract(input, input), input)",
            "target: ",
        ),
    ],
)
def test_a_script_makes_the_librarys_own_calls_and_fails_without_torch(
    adapted, bare_python, name, outcome, own_call, printed
):
    finding = check(adapted, name).findings[0]
    process = run(bare_python, finding.script)

    assert finding.outcome is outcome
    assert own_call in finding.script
    assert printed in process.stdout
    assert process.returncode < 0 or "AssertionError" in process.stderr


def test_a_script_passes_once_the_fault_is_mended(adapted, bare_python):
    script = check(adapted, "torch.floor").findings[0].script
    mend = "import arraylib, numpy\nnumpy.trunc = numpy.floor\n"
    assert run(bare_python, mend + script).returncode == 0


def test_a_file_without_an_adapter_is_refused(bare_python):
    target = Target("arraylib", python=bare_python, adapter=str(TARGETS / "arraylib.py"))
    with closing(Worker(target)) as worker, pytest.raises(CheckError, match="no subclass"):
        worker.version()


def single(impl):
    return closing(Worker(Target("torch", env=ENV, impl=f"kernels:{impl}")))


def test_a_function_with_fewer_parameters_conforms_and_says_what_was_left_out(oracle):
    with single("mish") as worker:
        session = Session(
            oracle, worker, CheckSettings(cases=40, dtypes=("float64",), gradients=False)
        )
        [form], left_out = fit_forms(session, find_forms(["mish"]))
        result = check_form(session, form)
        with pytest.raises(CheckError, match="cannot stand for"):
            fit_forms(session, find_forms(["lerp"]))
        with pytest.raises(CheckError, match="one op"):
            fit_forms(session, find_forms(["mish", "relu"]))

    assert left_out == ("as nn.functional.mish only", "without inplace")
    assert result.outcome is Outcome.CONFORMS
    assert result.compared > 30


@pytest.mark.parametrize(
    ("impl", "name", "cause", "own_call"),
    [
        ("leaky", "leaky_relu", "result values", "kernels.leaky(input, slope="),
        ("Square.apply", "square", "gradient values", "kernels.Square.apply(input)"),
    ],
)
def test_a_functions_fault_is_found(oracle, monkeypatch, impl, name, cause, own_call):
    with single(impl) as worker:
        settings = CheckSettings(cases=15, dtypes=("float32",), contiguous=True)
        findings = check(Session(oracle, worker, settings), name).findings
    script = next(each.script for each in findings if each.cause == cause)

    assert own_call in script
    monkeypatch.syspath_prepend(TARGETS)
    with pytest.raises(AssertionError):
        exec(script, {})


def test_a_script_for_a_missing_second_gradient_passes_once_there_is_one(oracle, monkeypatch):
    with single("Sine.apply") as worker:
        settings = CheckSettings(cases=15, dtypes=("float32",), contiguous=True)
        findings = check(Session(oracle, worker, settings), "sin").findings
    script = next(each.script for each in findings if each.cause == "second gradient structure")

    monkeypatch.syspath_prepend(TARGETS)
    with pytest.raises(AssertionError):
        exec(script, {})
    exec(script.replace("kernels.Sine.apply", "torch.sin"), {})


def test_a_script_has_torch_save_copies_where_it_would_raise(adapted):
    values = Make("x", "float32", (1,), np.float32([3]).tobytes(), requires_grad=True)
    steps = (
        values,
        Call("y", "method", "exp", (Ref("x"),)),
        Call("_written", "method", "zero_", (Ref("y"),)),
        Make("upstream", "float32", (1,), np.float32([1]).tobytes()),
        Differentiate("grads", "y", ("x",), "upstream"),
    )
    difference = Difference("gradient values", "", "", "grads[0]", "grads[0].tolist()")
    script = render_script(Case(steps), difference, adapted.trace(Case(steps)), Target("torch"))
    variables = {}
    with pytest.raises(AssertionError):
        exec(script, variables)

    assert (variables["expected"], variables["actual"]) == ([0], "an error")


def test_a_device_is_compared_with_torch_on_the_cpu(oracle):
    target = Target(device="strict", env={"PYTHONPATH": str(PLUGINS)})
    with closing(Worker(target)) as worker:
        result = check(Session(oracle, worker, PLAIN), "torch.zeros")  # its cases name the CPU

    assert target.oracle == Target("torch", device="cpu")
    assert result.outcome is Outcome.CONFORMS


def taking(index):
    values = Make("values", "float32", (2,), np.float32([3, 4]).tobytes())
    indices = Make("indices", "int64", (1,), np.int64([index]).tobytes())
    call = Call("y", "function", "take", (Ref("values"), Ref("indices")), watch="result")
    return "plain", (values, indices, call)


def test_a_device_assert_is_a_refusal_and_the_next_case_gets_a_new_worker():
    with closing(Worker(Target("asserting", env=ENV, device="cpu:0"))) as worker:
        refused, following = worker.run([taking(9), taking(1)], 60)

    assert (refused.failure.kind, refused.ends_worker) == ("IndexError", True)
    assert following.values["y"].array().tolist() == [4]


def test_torch_compile_compiles_every_case(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import torch._dynamo\n"
        "torch._dynamo.register_backend(\n"
        "    lambda graph, _: lambda *inputs: [-y for y in graph(*inputs)], 'negating')\n"
    )
    target = Target("torch.compile", env={"PYTHONPATH": str(tmp_path)}, compile_backend="negating")
    with closing(Worker(target)) as worker:
        observations = worker.run([taking(1)] * 10, 60)

    assert [each.values["y"].array().tolist() for each in observations] == [[-4]] * 10


def test_a_script_for_a_device_places_the_target(oracle):
    values = Make("x", "float32", (1,), np.float32([-4]).tobytes())
    case = Case((values, Call("y", "function", "neg", (Ref("x"),), watch="result")))
    difference = Difference("result values", "", "", "y", "y.tolist()")
    with closing(Worker(Target(device="strict", env={"PYTHONPATH": str(PLUGINS)}))) as worker:
        script = write_script(Session(oracle, worker, PLAIN), case, difference, {})

    assert "reference_impl.set_default_device('strict')" in script
    assert "return y.detach().cpu().numpy(" in script, script
    assert 'if find_spec("torch") else [4.0]' in script
