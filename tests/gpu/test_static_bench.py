import numpy as np
import pytest

import reference_impl as torch
from autotest.worker.adapter import Adapter
from bench.worker.recipe import Recipe
from bench.worker.training import StaticTraining, Training
from reference_impl import nn

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs an NVIDIA GPU")


def training(kind):
    torch.manual_seed(0)
    model = nn.Sequential(nn.Conv2d(3, 4, 3), nn.BatchNorm2d(4), nn.Flatten(), nn.Linear(16, 3))
    images = np.random.default_rng(0).standard_normal((2, 3, 4, 4), np.float32)
    inputs, labels = (torch.tensor(data, device="cuda") for data in (images, [0, 2]))
    recipe = Recipe(model, (inputs,), nn.CrossEntropyLoss(), (labels,))
    return kind(Adapter("reference_impl", "cuda"), recipe, exact=False)


def test_static_steps_are_the_eager_steps_from_the_first_on():
    static, eager = training(StaticTraining), training(Training)
    for _ in range(3):
        found, wanted = (side.observe(check_staleness=False) for side in (static, eager))
        for group, tensors in wanted.items():
            for name, values in tensors.items():
                np.testing.assert_allclose(found[group][name], values, atol=1e-5, err_msg=name)
    assert static.host_copies() == eager.host_copies() == 0
