"""Single answers that must, and must not, count as a difference."""

import math

import numpy as np
import pytest

from autotest.case import Case, Rules
from autotest.comparison.compare import compare
from autotest.generation.hint import hint_for
from autotest.session import Session
from autotest.settings import CheckSettings
from autotest.worker.adapter import Adapter
from autotest.worker.arrays import carrier
from autotest.worker.observation import CRASHED, Failure, Observation
from autotest.worker.probes import PROBES
from autotest.worker.program import Call, Differentiate, Make, Ref

POINTWISE, SUMMING = Rules("rounded", elementwise=True), Rules("conditioned")


def rerun(cases, probe):
    return [PROBES[probe](Adapter("torch", "cpu"), case.steps) for case in cases]


def case_of(function, values, rules, dtype="float32", gradient=False):
    data = np.array(values, carrier(dtype)).tobytes()
    steps = [
        Make("x", dtype, (len(values),), data, requires_grad=gradient),
        Call("y", "function", function, (Ref("x"),), watch="result"),
    ]
    if gradient:
        steps.append(Make("upstream", "", (), np.ones(1).tobytes(), like="y"))
        steps.append(Differentiate("grads", "y", ("x",), "upstream"))
    return Case(tuple(steps), rules)


def differs(case, answer, name="y"):
    [expected] = rerun([case], "plain")
    snapshot = expected.values[name]
    data = np.array(answer, carrier(snapshot.dtype)).tobytes()
    actual = expected._replace(values={**expected.values, name: snapshot._replace(data=data)})
    return compare(case, expected, actual, rerun).difference is not None


def test_digits_count_however_small_the_value():
    case = case_of("expm1", [1e-10], POINTWISE)
    assert not differs(case, [1.000001e-10])
    assert differs(case, [1.001e-10])


def test_float64_is_not_satisfied_by_float32():
    assert differs(case_of("exp", [1.0], POINTWISE, "float64"), [np.float32(math.e)])


def test_a_sum_may_err_in_proportion_to_its_terms():
    case = case_of("sum", [1e6, 0.3, -1e6], SUMMING)
    assert not differs(case, 0.25)
    assert differs(case_of("sum", [1, 0.3, -1], SUMMING), 0.25)


def test_the_true_value_is_right_where_torch_overflows():
    assert not differs(case_of("linalg.vector_norm", [3e30, 4e30], SUMMING), 5e30)
    assert not differs(case_of("sinh", [89.0] * 64, POINTWISE), [math.sinh(89)] * 64)


def test_a_nan_term_must_reach_the_sum():
    assert differs(case_of("sum", [1, math.nan], SUMMING), 1)


@pytest.mark.parametrize(
    ("function", "x", "gradient", "is_wrong"),
    [
        ("sqrt", 0, math.nan, False),  # torch's is infinite
        ("log", -1, math.nan, False),  # outside the domain
        ("sigmoid", math.inf, math.nan, False),
        ("sigmoid", -100, math.nan, True),
        ("abs", 0, 1, True),  # torch has a convention at the kink
    ],
)
def test_a_gradient_is_open_only_at_singular_points(function, x, gradient, is_wrong):
    case = case_of(function, [x], POINTWISE, gradient=True)
    assert differs(case, [gradient], "grads[0]") == is_wrong


def test_a_kernel_that_torch_lacks_is_not_an_invalid_call():
    lacking = case_of("nn.functional.mish", [1], POINTWISE, "int64")
    invalid = case_of("trace", [1], POINTWISE, "int64")
    [answer] = rerun([case_of("abs", [1], POINTWISE, "int64")], "plain")

    assert compare(lacking, *rerun([lacking], "plain"), answer, rerun).status == "unchecked"
    verdict = compare(invalid, *rerun([invalid], "plain"), answer, rerun)
    assert verdict.difference.cause.startswith("accepts an invalid call")


@pytest.mark.parametrize(("callee", "status"), [("kron", "unchecked"), ("view", "refused")])
def test_a_failed_view_is_a_refusal_only_where_one_was_asked_for(callee, status):
    square = Make("x", "float32", (2, 2), np.ones(4, np.float32).tobytes(), layout="transposed")
    row = Make("row", "float32", (2,), np.ones(2, np.float32).tobytes())
    other = Ref("row") if callee == "kron" else 4
    case = Case((square, row, Call("y", "method", callee, (Ref("x"), other))), POINTWISE)
    [failed] = rerun([case], "plain")

    assert "view size" in failed.failure.message
    assert compare(case, failed, failed, rerun).status == status


def test_the_order_of_huge_terms_may_decide_about_an_overflow():
    huge = case_of("sum", [3e38, -3e38, 3e38, -3e38], Rules("conditioned"))
    assert not differs(huge, np.inf)
    assert differs(case_of("sum", [3e30, -3e30, 3e30], Rules("conditioned")), np.inf)


@pytest.mark.parametrize(("term", "is_wrong"), [(-3e38, False), (-3e30, True), (3e38, True)])
def test_an_infinity_may_meet_a_term_that_overflows_the_other_way(term, is_wrong):
    x = Make("x", "float32", (1,), np.float32(term).tobytes())
    call = Call("y", "function", "rsub", (Ref("x"), -math.inf), (("alpha", 2),), "result")
    case = Case((x, call), Rules("conditioned", elementwise=True))
    assert differs(case, [math.nan]) == is_wrong


def test_a_position_near_an_images_middle_is_rounded_as_one_near_its_edge_is():
    image = Make("image", "float32", (1, 1, 1, 3), np.float32([-1, 0, 1]).tobytes())
    grid = Make("grid", "float32", (1, 1, 1, 2), np.float32([1e-9, 0]).tobytes())
    call = Call(
        "y", "function", "grid_sampler", (Ref("image"), Ref("grid"), 2, 0, True), (), "result"
    )
    case = Case((image, grid, call), Rules(hint_for("grid_sampler").numerics))
    assert not differs(case, [1e-7])
    assert differs(case, [1e-5])


def test_leftovers_in_torchs_answer_are_not_compared():
    steps = (
        Make("x", "float32", (0, 2), b""),
        Make("labels", "int64", (0,), b""),
        Call(
            "y",
            "function",
            "nn.functional.multi_margin_loss",
            (Ref("x"), Ref("labels")),
            (),
            "result",
        ),
    )
    [filled] = rerun([Case(steps)], "filled")
    assert np.isnan(filled.values["y"].array())
    leftovers = filled._replace(values={"y": filled.values["y"]._replace(data=bytes(4))})
    session = Session(None, None, CheckSettings())
    session._rerun = lambda cases, probe: [filled if probe == "filled" else leftovers]
    assert session._reads_unwritten_memory(Case(steps), leftovers)


def test_a_trace_survives_a_crash_of_torch():
    answers = [
        Observation({}, {}, failure=Failure(0, CRASHED, "")),
        Observation({}, {}, trace={"out": []}),
    ]
    session = Session(None, None, CheckSettings())
    session._rerun = lambda cases, probe: [answers.pop(0)]
    assert session.trace(Case(())) == {"out": []}


def test_an_op_is_not_blamed_when_the_probe_for_aliasing_fails():
    class CannotFill(Adapter):
        def overwrite(self, tensor):
            raise NotImplementedError("no fill_ for this dtype")

    case = case_of("flatten", [1.0, 2.0], Rules("exact"))
    [expected] = rerun([case], "plain")
    actual = PROBES["plain"](CannotFill("torch", "cpu"), case.steps)
    assert compare(case, expected, actual.completed_from(expected), rerun).difference is None


def test_a_gradient_may_err_by_the_last_place_of_a_saturated_gate():
    def square(name, value, **fields):
        return Make(name, "float32", (1, 1), np.float32(value).tobytes(), **fields)

    operands = (square("x", 1000), square("h", 0), square("w", 0.006, requires_grad=True))
    steps = (
        *operands,
        Call("y", "function", "rnn_tanh_cell", tuple(map(Ref, "xhwh")), watch="result"),
        Make("upstream", "", (), np.ones(1).tobytes(), like="y"),
        Differentiate("grads", "y", ("w",), "upstream"),
    )
    case = Case(steps, SUMMING)
    slope, last_place = 1000 / math.cosh(6) ** 2, 1000 * 2 * 2**-24
    assert not differs(case, [slope + 2 * last_place], "grads[0]")
    assert not differs(case, [slope - 2 * last_place], "grads[0]")
    assert differs(case, [slope + 8 * last_place], "grads[0]")


def test_all_indices_may_lead_to_one_running_sum():
    bags, length = 64, 1024
    steps = (
        Make("rows", "int64", (bags, length), bytes(8)),
        Make("table", "float32", (100, 1), np.float32(1).tobytes(), requires_grad=True),
        Call("y", "function", "nn.functional.embedding_bag", (Ref("rows"), Ref("table"))),
        Make("upstream", "", (), np.ones(1).tobytes(), like="y"),
        Differentiate("grads", "y", ("table",), "upstream"),
    )
    case = Case(steps, SUMMING)
    drift = bags * length * 2**-23 / 32  # a running sum of equal terms often rounds one way
    assert not differs(case, [bags * (1 + drift)] + [0] * 99, "grads[0]")
    assert differs(case, [bags - 1] + [0] * 99, "grads[0]")
