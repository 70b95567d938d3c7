import math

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
F.l1_loss(cplx(2, 3), real(3))
F.huber_loss(leaf([0.5, -0.5, 0.2, 3]), leaf([0, 0, 0, 0]), delta=0.5, weight=real(4))
F.smooth_l1_loss(leaf([2, -2, 1, 3]), leaf([0, 0, 0, 0]), beta=2)
F.binary_cross_entropy(leaf([0, 1, 0, 1, 0.3]), torch.tensor([0, 0, 1, 1, 0.5]).double())
F.binary_cross_entropy_with_logits(leaf([800, -800, 0]), leaf([0, 1, 0.3]), None, reduction="none")
torch.binary_cross_entropy_with_logits(real(2, 3), real(2, 3), None, real(3).detach(), 2)
torch.kl_div(real(3), real(3).abs())
F.kl_div(real(1, 3), torch.tensor([[0, 0.25, 0.75]]).double(), reduction="batchmean")
F.gaussian_nll_loss(real(2, 2), real(2, 2), leaf([0.01, 2]), eps=0.1, full=True)
F.cosine_similarity(leaf([[0.01, 0.02], [1, 2]]), real(2), eps=0.1)
F.linear_cross_entropy(real(2, 3), real(4, 2, 3), torch.eye(2).long(), linear_bias=real(4, 2))
"""

INVALID = """
F.mse_loss(real(2), real(2), reduction="max")
F.nll_loss(real(2, 3), torch.tensor([0, 3]))
F.nll_loss(real(2, 3), torch.tensor([0]))
F.nll_loss(real(2, 3), torch.tensor([0, 1]), real(3))
F.cross_entropy(real(2, 3), torch.tensor([0, 1]).int())
F.cross_entropy(real(2, 3), real(2, 3), ignore_index=0)
F.cross_entropy(real(2, 3), real(2, 3), label_smoothing=1.5)
F.binary_cross_entropy(leaf([nan]), leaf([1]))
F.binary_cross_entropy_with_logits(real(2, 1), real(2))
F.binary_cross_entropy_with_logits(real(2), real(2), real(2))
F.gaussian_nll_loss(real(2, 3), real(2, 3), real(3).abs())
F.multilabel_margin_loss(real(2), torch.tensor([2, -1]))
F.ctc_loss(real(3, 1, 2), torch.tensor([[1]]), [4], [1])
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


@pytest.mark.parametrize("size", [1, 5000])
def test_a_large_pos_weight_does_not_cancel_the_gradient_of_a_confident_logit(size):
    logits = torch.full((size,), 50.0, requires_grad=True)
    target, pos_weight = torch.full((size,), 0.7), torch.tensor(1e6)
    torch.binary_cross_entropy_with_logits(logits, target, None, pos_weight, 2).backward()
    assert logits.grad[0].item() == pytest.approx(0.3)


def test_a_repeated_label_counts_twice_and_a_tie_has_no_gradient():
    scores = torch.tensor([1.0, 0.5, 0.0, 9.0], requires_grad=True)
    loss = torch.nn.functional.multilabel_margin_loss(scores, torch.tensor([0, 0, -1, 3]))
    loss.backward()
    assert loss.item() == 2 * (0.5 + 9) / 4
    assert scores.grad.tolist() == [-1, 0.5, 0, 0.5]


@pytest.mark.parametrize(
    ("labels", "steps", "paths"),
    [
        ([1], 3, 6),
        ([1, 1], 3, 1),
        ([1, 2], 3, 5),
        ([], 2, 1),
        ([], 0, 1),
        ([1, 1], 2, 0),
        ([1], 0, 0),
    ],
)
def test_ctc_counts_the_paths_that_spell_the_labels(labels, steps, paths):
    targets = torch.tensor([[*labels, 2, 2]])
    loss = torch.ctc_loss(torch.zeros(3, 1, 3), targets, [steps], [len(labels)], reduction=2)
    assert math.exp(-loss.item()) == pytest.approx(paths)


def test_ctc_can_leave_out_an_impossible_sample():
    scores = torch.zeros(2, 2, 2, requires_grad=True)
    lengths = [2, 2], [2, 1]
    targets = torch.tensor([1, 1, 1])
    loss = torch.ctc_loss(scores.log_softmax(2), targets, *lengths, 0, 2, zero_infinity=True)
    loss.backward()
    assert loss.item() == pytest.approx(-math.log(0.75))
    assert scores.grad[0].flatten().tolist() == pytest.approx([0, 0, 1 / 6, -1 / 6])


def test_ctc_refuses_a_label_that_is_no_class():
    with pytest.raises(RuntimeError, match="label or blank 3"):
        torch.ctc_loss(torch.zeros(2, 1, 3), torch.tensor([3]), [2], [1])
