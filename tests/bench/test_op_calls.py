from dataclasses import replace

import numpy as np
import pytest

from autotest.errors import CheckError
from autotest.worker.arrays import pattern
from autotest.worker.program import Ref
from bench.op_calls import draw_call
from bench.op_draw import Recipe
from bench.op_rows import choose_forms, row_name


def recipe(name, **fields):
    [form] = choose_forms([name])
    return Recipe(form, **fields)


def shapes(call):
    return [tensor.shape for tensor in call.tensors]


@pytest.mark.parametrize(
    ("name", "path", "row"),
    [
        ("mish", "nn.functional.mish", "mish"),
        ("nn.Mish", "nn.Mish", "nn.Mish"),
        ("add", "add", "add"),
        ("add_", "Tensor.add_", "Tensor.add_"),
        ("view", "Tensor.view", "view"),
        ("linalg.svd", "linalg.svd", "linalg.svd"),
        ("__getitem__", "Tensor.__getitem__", "__getitem__"),
    ],
)
def test_a_name_means_one_form(name, path, row):
    [form] = choose_forms([name])
    assert (form.path, row_name(form)) == (path, row)


def test_a_glob_gives_one_form_of_each_op_once():
    names = [row_name(form) for form in choose_forms(["conv?d", "conv1d"])]
    assert sorted(names) == ["conv1d", "conv2d", "conv3d"]


def test_an_unknown_name_is_refused():
    with pytest.raises(CheckError, match="Did you mean mish"):
        choose_forms(["mihs"])


def test_a_large_call_is_small_to_send_and_has_default_arguments():
    call = draw_call(recipe("softplus", level=22.5))
    [operand] = call.tensors
    assert (operand.shape, operand.dtype) == ((2048, 3072), "float32")
    assert (call.call.args, call.call.kwargs) == ((Ref("input"),), ())
    assert len(np.unique(pattern(operand))) == len(pattern(operand)) == 65521


def test_related_operands_grow_together():
    assert shapes(draw_call(recipe("conv2d", level=8))) == [(16, 16, 18, 18), (16, 16, 3, 3)]
    assert shapes(draw_call(recipe("cross_entropy", level=12))) == [(64, 64), (64,)]


def test_the_seed_changes_the_values_and_nothing_else():
    first = recipe("matmul", level=10)
    one, other = draw_call(first), draw_call(replace(first, seed=1))
    assert one == draw_call(first)
    assert (shapes(one), one.call) == (shapes(other), other.call)
    assert one.tensors[0].values != other.tensors[0].values


@pytest.mark.parametrize(
    ("name", "compared"),
    [("relu", "values"), ("dropout", "distribution"), ("linalg.svd", "outline")],
)
def test_open_answers_are_not_compared_by_value(name, compared):
    assert draw_call(recipe(name)).compared == compared


def test_a_wrapper_is_timed_itself_and_on_a_new_module_each_time():
    call = draw_call(recipe("remove_spectral_norm"))
    assert call.call.callee == "nn.utils.remove_spectral_norm"
    assert call.renewal
    assert not call.setup


def test_a_reduction_that_is_ill_defined_over_everything_gets_a_dim():
    call = draw_call(recipe("quantile")).call
    assert -1 in (*call.args, *dict(call.kwargs).values())


def test_a_call_without_operands_is_widened_by_its_dtype():
    call = draw_call(Recipe(choose_forms(["hann_window"])[0])).widened().call
    assert dict(call.kwargs)["dtype"].name == "float64"


@pytest.mark.parametrize(
    ("name", "level", "shape"), [("stft", 40, (512 + 2**20,)), ("multinomial", 24, (1000, 4096))]
)
def test_a_size_that_a_check_picks_among_few_grows_too(name, level, shape):
    assert shapes(draw_call(recipe(name, level=level))) == [shape]
