"""A stored case loads as it was written, unless it could do harm."""

import json
from itertools import islice

import pytest

from autotest.case import Case, to_json
from autotest.errors import CheckError
from autotest.generation.cases import cases_of
from autotest.selection import by_op, select_forms
from autotest.settings import CheckSettings
from autotest.stored import load_case
from autotest.worker.program import Call, Constant, Make, Ref

X = Make("x", "float32", (2,), bytes(8))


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
