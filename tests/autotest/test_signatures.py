import pytest

from autotest.errors import CheckError
from autotest.signatures.catalog import all_forms, declared_overloads, find_forms, left_out
from autotest.signatures.scope import reason_to_leave_out


def names(*asked):
    return [form.name for form in find_forms(asked)]


def test_a_bare_name_means_every_form_that_torch_has():
    assert names("mish") == ["nn.functional.mish", "nn.Mish"]
    assert set(names("div")) == {
        "torch.div", "Tensor.div", "Tensor.div_",
        "Tensor.__truediv__", "Tensor.__rtruediv__", "Tensor.__itruediv__",
    }  # fmt: skip
    assert "nn.BatchNorm2d" in names("batch_norm")


def test_a_dotted_name_means_one_form_however_it_is_spelled():
    assert names("F.mish", "torch.nn.functional.mish") == ["nn.functional.mish"]


def test_overloads_keywords_and_defaults_come_from_torch():
    maximum, softplus = find_forms(["torch.max", "F.softplus"])

    assert [[each.name for each in overload][1] for overload in maximum.overloads] == [
        "out", "other", "dim",
    ]  # fmt: skip
    assert {each.name: each.default for each in softplus.overloads[0][1:]} == {
        "beta": 1, "threshold": 20,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("typed", "suggested"),
    [("msih", "mish"), ("torch.mish", "nn.Mish"), ("nn.Conv2D", "nn.Conv2d")],
)
def test_a_mistyped_name_gets_suggestions(typed, suggested):
    with pytest.raises(CheckError, match=f"Did you mean .*{suggested}"):
        find_forms([typed])


def test_every_checked_form_has_a_signature():
    forms = all_forms()

    assert len(forms) > 1200
    assert [form.name for form in forms if not form.overloads] == []


@pytest.mark.parametrize(
    "name",
    ["torch.save", "torch.set_num_threads", "torch.manual_seed", "torch.compile", "Tensor.cuda",
     "torch.from_file", "Tensor.share_memory_", "Tensor.to_sparse", "torch.cudnn_convolution"],
)  # fmt: skip
def test_what_has_side_effects_or_is_not_dense_is_refused_with_the_reason(name):
    assert name not in {form.name for form in all_forms()}
    with pytest.raises(CheckError, match=left_out()[name]):
        find_forms([name])


def test_a_function_that_a_later_torch_adds_is_called_only_if_it_is_an_operator():
    assert reason_to_leave_out("set_new_option", "torch")
    assert not reason_to_leave_out("new_operator", "operator")


@pytest.mark.parametrize(
    ("name", "parameter"),
    [
        ("torch.unique", "return_counts"),
        ("torch.einsum", "operands"),
        ("nn.LSTM", "proj_size"),
        ("F.logsigmoid", "input"),
        ("special.erfcx", "out"),
        ("Tensor.requires_grad_", "requires_grad"),
    ],
)
def test_wrappers_and_built_ins_have_the_keywords_that_torch_takes(name, parameter):
    [form] = find_forms([name])

    assert parameter in {each.name for overload in form.overloads for each in overload}


def test_an_initialiser_does_not_borrow_the_schema_of_its_namesake():
    assert declared_overloads("eye")
    assert not declared_overloads("nn.init.eye")
