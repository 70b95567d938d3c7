"""What the checker leaves open must spare a correct library, and still catch a faulty one."""

from itertools import islice

import numpy as np
import pytest
import torch

from autotest.case import Case, Rules, Ties
from autotest.comparison.compare import compare
from autotest.generation.cases import cases_of
from autotest.settings import CheckSettings
from autotest.signatures.catalog import declared_overloads, find_forms
from autotest.worker.adapter import Adapter
from autotest.worker.observation import CRASHED, Failure, Observation
from autotest.worker.probes import PROBES
from autotest.worker.program import Call, Make, Ref

pytestmark = pytest.mark.filterwarnings("ignore")

ANSWER = Observation({}, {})
CRASH = Observation({}, {}, failure=Failure(0, CRASHED, "the process died of SIGSEGV"))


class Replacing(Adapter):
    """torch, with this function in place of the one that it is named after."""

    def __init__(self, function):
        super().__init__("torch", "cpu")
        self.function = function

    def perform(self, call):
        if call.callee.rpartition(".")[2] != self.function.__name__:
            return super().perform(call)
        return self.function(*call.args, **dict(call.kwargs))


def rerun(cases, probe):
    return [PROBES[probe](Adapter("torch", "cpu"), case.steps) for case in cases]


def judge(case, actual):
    return compare(case, *rerun([case], "plain"), actual, rerun)


def cause(case, function):
    difference = judge(case, PROBES["plain"](Replacing(function), case.steps)).difference
    return difference and difference.cause


def cases(name, count):
    [form] = find_forms([name])
    return (drawn.case for drawn in islice(cases_of(form, CheckSettings()), count))


def causes(name, function, count):
    return filter(None, (cause(case, function) for case in cases(name, count)))


def ones(name, *shape, **fields):
    return Make(name, "float32", shape, np.ones(1, np.float32).tobytes(), **fields)


def calling(function, x, *args):
    return Case((x, Call("y", "function", function, (Ref("x"), *args), watch="result")))


@pytest.mark.parametrize(
    "case",
    [
        calling("kron", ones("x", 2, 2, layout="transposed"), Ref("row")),
        calling("fft.fft", ones("x", 0, 4)),
    ],
    ids=["a failed view", "an empty batch"],
)
def test_where_torch_slips_a_target_may_answer_but_not_crash(case):
    case = case._replace(steps=(ones("row", 2), *case.steps))
    if not rerun([case], "plain")[0].failure:
        pytest.skip("this build of torch answers")

    assert judge(case, ANSWER).status == "unchecked"
    assert judge(case, CRASH).difference.cause == CRASHED


def test_a_module_that_reshapes_must_refuse_an_ambiguous_shape():
    module = Call("module", "function", "nn.Unflatten", (0, (0, -1)))
    call = Call("y", "python", "call", (Ref("module"), Ref("x")), watch="result")

    verdict = judge(Case((module, ones("x", 0), call)), ANSWER)
    assert verdict.difference.cause.startswith("accepts an invalid call")


@pytest.mark.parametrize("layout", ["gapped", "rows", "offset"])
@pytest.mark.parametrize("spoils_gaps", [False, True])
def test_indices_among_ties_are_open_but_the_gaps_of_their_out_are_not(layout, spoils_gaps):
    def max(input, dim, out):
        values, indices = torch.max(input, dim, out=out)
        if spoils_gaps:
            indices.untyped_storage().fill_(0)
        return torch.return_types.max((values, indices.fill_(8)))

    tied = np.array([0] * 7 + [1, 1], np.float32)  # torch's index, 7, is also the gaps' value
    steps = (
        Make("x", "float32", (3, 9), tied.tobytes()),
        Call("model", "method", "kthvalue", (Ref("x"), 1, 1)),
        Make("out", "", (), np.ones(1).tobytes(), layout, written=True, like="model"),
        Call("y", "function", "max", (Ref("x"), 1), (("out", Ref("out")),), "result"),
    )
    case = Case(steps, Rules("exact", ties=Ties("x", 1, 1)))
    assert cause(case, max) == ("written argument values" if spoils_gaps else None)


def test_a_scatter_that_reduces_must_not_drop_its_source_from_the_graph():
    def scatter(input, dim, index, *args, **options):
        if "reduce" in options:
            args = [each.detach() if torch.is_tensor(each) else each for each in args]
        return torch.scatter(input, dim, index, *args, **options)

    assert "result requires_grad" in causes("torch.scatter", scatter, 600)


def test_a_scatter_may_give_the_spare_elements_of_its_source_their_true_gradient():
    def scatter_reduce(input, dim, index, src, *args, **options):
        if all(map(torch.is_tensor, (index, src))) and src.ndim == index.ndim > 0:
            src = src[tuple(map(slice, index.shape))]
        return torch.scatter_reduce(input, dim, index, src, *args, **options)

    assert list(causes("torch.scatter_reduce", scatter_reduce, 200)) == []


def has_empty_integers(case):
    return any(make.dtype == "int64" and 0 in make.shape for make in case.tensors())


def test_empty_integer_matrices_go_only_to_ops_that_take_integers():
    assert any(map(has_empty_integers, cases("torch.linalg.matrix_power", 1000)))
    assert not any(map(has_empty_integers, cases("torch.linalg.inv", 1000)))


def margin_loss_with(error):
    def multi_margin_loss(input, target, **options):
        return torch.nn.functional.multi_margin_loss(input, target, **options) + error

    return multi_margin_loss


@pytest.mark.parametrize(
    ("error", "expected"), [(np.spacing(np.float32(1)), None), (1e-5, "result values")]
)
def test_a_margin_loss_of_zero_may_err_by_the_margins_rounding_only(error, expected):
    scores = Make("x", "float32", (2,), np.array([3, 0], np.float32).tobytes())
    label = Make("label", "int64", (), bytes(8))
    case = calling("nn.functional.multi_margin_loss", scores, Ref("label"))
    rules = next(cases("F.multi_margin_loss", 1)).rules

    assert cause(Case((label, *case.steps), rules), margin_loss_with(float(error))) == expected


def test_the_default_reduction_of_a_raw_loss_is_the_one_that_torch_uses():
    [parameters] = declared_overloads("kl_div")
    default = next(each.default for each in parameters if each.name == "reduction")
    x = torch.ones(2)

    assert torch.kl_div(x, x).shape == torch.kl_div(x, x, default).shape


@pytest.mark.parametrize(
    ("name", "dim"), [("nn.CrossMapLRN2d", 0), ("nn.AdaptiveLogSoftmaxWithLoss", -1)]
)
def test_a_size_with_which_torchs_cost_soars_stays_short(name, dim):
    inputs = [case.step("input") for case in cases(name, 200) if not case.rules.invalid]
    shapes = [each.shape for each in inputs if each]

    assert max(shape[dim] for shape in shapes) < 300
    assert max(map(max, shapes)) > 4000
