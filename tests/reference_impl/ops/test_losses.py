import pytest

import reference_impl as torch

VALID = """
F.mse_loss(real(2, 3), real(3))
F.mse_loss(real(3), real(3), weight=real(3))
F.nll_loss(real(2, 3, 2), torch.tensor([[0, 2], [1, 1]]), ignore_index=1, reduction="none")
F.nll_loss(real(3), torch.tensor(2), real(3).detach(), reduction="sum")
F.cross_entropy(real(3, 4), torch.tensor([3, -100, 0]), real(4).detach(), label_smoothing=0.2)
F.cross_entropy(real(2, 4), torch.tensor([3, 0]), size_average=False)
F.cross_entropy(real(2, 4), torch.tensor([3, 0]), reduce=False)
F.cross_entropy(real(2, 3, 2), real(2, 3, 2), real(3), label_smoothing=0.1)
F.cross_entropy(torch.ones(2, 3), torch.tensor([-100, -100]))
F.cross_entropy(torch.ones(2, 0), torch.ones(2, 0))
F.cross_entropy(torch.tensor([[0.0, -inf]]), torch.tensor([0]))
"""

INVALID = """
F.mse_loss(real(2), real(2), reduction="max")
F.nll_loss(real(2, 3), torch.tensor([0, 3]))
F.nll_loss(real(2, 3), torch.tensor([0]))
F.nll_loss(real(2, 3), torch.tensor([0, 1]), real(3))
F.cross_entropy(real(2, 3), torch.tensor([0, 1]).int())
F.cross_entropy(real(2, 3), real(2, 3), ignore_index=0)
F.cross_entropy(real(2, 3), real(2, 3), label_smoothing=1.5)
"""


@pytest.mark.parametrize("expression", VALID.strip().splitlines())
def test_values_and_gradients(matches_torch, expression):
    matches_torch(expression)


@pytest.mark.parametrize("expression", INVALID.strip().splitlines())
def test_refusals(fails_like_torch, expression):
    fails_like_torch(expression)


def test_a_float16_mean_survives_more_samples_than_float16_can_count():
    scores, labels = torch.ones(70_000, 2).half(), torch.zeros(70_000).long()
    loss = torch.nn.functional.cross_entropy(scores, labels)
    assert loss.item() == pytest.approx(0.693, abs=1e-3)
