import pytest

from autotest.errors import CheckError
from autotest.signatures.catalog import find_forms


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
