"""The hints of layers find faults of several kinds, and let other random streams pass."""

from itertools import islice
from pathlib import Path

import pytest

from autotest.generation.cases import cases_of
from autotest.session import open_session
from autotest.settings import CheckSettings
from autotest.signatures.catalog import find_forms
from autotest.target import Target

TARGETS = Path(__file__).with_name("targets")
SETTINGS = CheckSettings()


@pytest.fixture(scope="module")
def causes():
    target = Target("faulty_layers", env={"PYTHONPATH": str(TARGETS)})
    with open_session(target, SETTINGS) as session:

        def find(name, count):
            [form] = find_forms([name])
            drawn = islice(cases_of(form, SETTINGS), count)
            found = (session.examine(each.case) for each in drawn)
            return (difference.cause for difference in found if difference)

        yield find


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("nn.Linear", "state distribution"),
        ("nn.InstanceNorm1d", "result values"),
        ("nn.GRU", "result values"),
        ("F.interpolate", "result values"),
        ("F.embedding", "gradient values"),
        ("F.pad", "aliasing"),
        ("F.alpha_dropout", "result values"),
        ("F.rrelu", "result distribution"),
        ("nn.utils.clip_grad_value_", "result values"),
    ],
)
def test_a_fault_is_found(causes, name, cause):
    assert cause in causes(name, 300)


@pytest.mark.parametrize(
    "name",
    ["F.gelu", "nn.RReLU", "nn.FeatureAlphaDropout", "F.gumbel_softmax", "nn.FractionalMaxPool2d",
     "nn.Embedding", "nn.LazyConv1d", "F.scaled_dot_product_attention"],
)  # fmt: skip
def test_another_correct_implementation_conforms(causes, name):
    assert list(causes(name, 50)) == []
