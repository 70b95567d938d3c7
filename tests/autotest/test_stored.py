"""A stored case loads as it was written, unless it could do harm."""

import ast
import json
import re
from contextlib import suppress
from itertools import islice
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autotest.case import Case, from_json, to_json
from autotest.comparison.verdict import Difference
from autotest.errors import CheckError
from autotest.generation.cases import cases_of
from autotest.script import torch_lines
from autotest.selection import by_op, select_forms
from autotest.settings import CheckSettings
from autotest.stored import load_case
from autotest.worker.program import Call, Constant, Differentiate, Make, Ref

X = Make("x", "float32", (2,), bytes(8))

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def test_the_first_cases_of_every_op_load_again():
    for *_, form in by_op(select_forms([])):
        for drawn in islice(cases_of(form, CheckSettings()), 2 if form.overloads else 0):
            data = json.loads(json.dumps(to_json(drawn.case)))
            assert to_json(load_case(data, form.name)) == data


@pytest.mark.parametrize(
    "step",
    [
        Call("y", "function", "load", ("file",)),
        Call("y", "function", "hub.load", ("repository", "model")),
        Call("y", "function", "os.system", ("true",)),
        Call("y", "function", "add.__class__"),
        Call("y", "attribute", "__class__", (Ref("x"),)),
        Call("y", "method", "__reduce_ex__", (Ref("x"), 2)),
        Call("y", "method", "numpy", (Ref("x"),)),
        Call("y", "python", "eval", ("1",)),
        Call("y", "python", "call", (Constant("load"), "file")),
        Call("y", "function", "abs", ([Constant("save")],)),
        Call("y", "function", "abs", (Ref("unbound"),)),
        Call("y = print(1); z", "function", "abs", (Ref("x"),)),
        Call("y", "function", "abs", (), (("input=print(1), out", Ref("x")),)),
        Call("y", "python", "getitem", (Ref("x"), slice("print(1)", None))),
        Call("y", "shell", "true"),
        Call("y", "function", "save", (Ref("x"), "file")),
        Call("y", "method", "abs"),
        Call("_\N{FULLWIDTH LOW LINE}import__", "function", "abs", (Ref("x"),)),
        X._replace(dtype="load"),
        X._replace(shape=(2**20, 2**20)),
        X._replace(shape=(-1,)),
        X._replace(values=b"cut"),
        "a string",
    ],
)
def test_a_case_that_is_not_ours_is_refused(step):
    with pytest.raises(CheckError, match="here: the stored case is refused"):
        load_case(to_json(Case((X, step))), "here")


@pytest.mark.parametrize(
    "data", [None, {}, {"Case": {}}, {"eval": "1"}, json.loads("[" * 200 + "]" * 200)]
)
def test_data_that_is_no_case_is_refused(data):
    with pytest.raises(CheckError):
        load_case(data, "here")


@pytest.mark.parametrize(
    "steps",
    [
        [Call("exec", "python", "same", (Constant("abs"),)), X._replace(name="out", like="x")],
        [X._replace(name="exec", like="x")],
        [Differentiate("exec", "x", ("x",), "x")],
    ],
    ids=["before out", "an imitation that torch did not reach", "a gradient likewise"],
)
def test_a_step_that_a_script_could_leave_out_does_not_uncover_a_built_in(steps, tmp_path):
    call = Call("y", "python", "call", (Ref("exec"), f"open({str(tmp_path / 'ran')!r}, 'w')"))
    case = load_case(to_json(Case((X, *steps, call))), "here")
    lines = torch_lines(case, Difference("cause", "", "", "y"), {"out": []})
    script = {}
    exec("def answer(lib):\n " + "\n ".join(lines), script)

    with suppress(TypeError):
        script["answer"](Mock())

    assert not (tmp_path / "ran").exists()


@seeded
@given(st.text(st.sampled_from("'\"\\\n\r\0{}()#; x\u2028")))
def test_a_string_stays_one_string_in_a_script(text):
    calls = (
        Call("a", "function", "abs", (text,), (("key", [text]),)),
        Call("b", "python", "getitem", (Ref("x"), text)),
        Call("c", "python", "add", (text, text)),
    )
    case = load_case(to_json(Case((X, *calls))), "here")
    _, *lines, _ = torch_lines(case, Difference("cause", "", ""), {})
    nodes = ast.walk(ast.parse("\n".join(lines)))

    assert [node.value for node in nodes if isinstance(node, ast.Constant)] == [text] * 5


bounds = st.none() | st.integers()
arguments = st.recursive(
    st.one_of(
        st.sampled_from([None, ..., True, False, Ref("x"), Constant("float32")]),
        st.integers(),
        st.floats(),
        st.complex_numbers(),
        st.text(max_size=5),
        st.binary(max_size=5),
        st.builds(slice, bounds, bounds, bounds),
    ),
    lambda inner: st.lists(inner, max_size=3) | st.lists(inner, max_size=3).map(tuple),
    max_leaves=6,
)


@seeded
@given(arguments)
def test_any_argument_comes_back_from_strict_json_with_its_type_and_sign(argument):
    case = Case((X, Call("y", "function", "abs", (argument,), (("key", argument),))))
    text = json.dumps(to_json(case), allow_nan=False)

    assert repr(from_json(json.loads(text))) == repr(case)


WHOLE = json.dumps(to_json(Case((X, Call("y", "method", "add", (Ref("x"), 1j, slice(1, 2)))))))
VALUES = [found.span(1) for found in re.finditer(r'[:,[] ?("\w*"(?!:)|[\w.]+)', WHOLE)]
OTHER_VALUES = ["null", "true", "-1", "1.5", "9" * 400, '""', '"x"', "[]", "{}", '{"tuple": 1}']


@seeded
@given(st.sampled_from(VALUES), st.sampled_from(OTHER_VALUES))
def test_a_damaged_case_is_refused_or_can_be_written_as_a_script(span, value):
    try:
        case = load_case(json.loads(WHOLE[: span[0]] + value + WHOLE[span[1] :]), "here")
    except CheckError:
        return
    ast.parse("\n".join(torch_lines(case, Difference("cause", "", ""), {})))
