"""Embeddings, as functions and as a layer."""

import pytest
import torch as real_torch

import reference_impl as torch
from reference_impl import nn

FEW = "torch.tensor([[3, 0, 3], [1, 3, 0]])"
MANY = "(torch.arange(700).view(7, 100) * 7 % 41)"


@pytest.mark.parametrize(
    "expression",
    [
        f"F.embedding({FEW}, real(5, 4))",
        f"F.embedding({FEW}.int().t(), real(4, 5).t(), padding_idx=-2)",
        f"F.embedding({MANY}, real(50, 64), padding_idx=7)",
        f"F.embedding({FEW}, real(5, 4) * 1, max_norm=1.5, norm_type=1.0)",
        "F.embedding(torch.tensor(2), real(5, 4))",
        "F.embedding(torch.zeros(0, 2).long(), real(5, 4))",
        f"torch.embedding(real(5, 0), {FEW})",
        f"torch.embedding(torch.arange(8).view(4, 2), {FEW})",
    ],
)
def test_matches_torch(matches_torch, expression):
    matches_torch(expression)


@pytest.mark.parametrize(
    "expression",
    [
        f"F.embedding({FEW}, real(3, 4))",
        f"F.embedding({FEW} - 1, real(5, 4))",
        f"F.embedding({MANY}, real(40, 64))",
        f"F.embedding({FEW}.float(), real(5, 4))",
        f"F.embedding({FEW}, real(5))",
    ],
)
def test_fails_like_torch(fails_like_torch, expression):
    fails_like_torch(expression)


def test_gradients_are_scaled_by_frequency():
    layer = nn.Embedding(4, 1, padding_idx=0, scale_grad_by_freq=True)
    layer(torch.tensor([0, 3, 3, 1])).backward(torch.tensor([[1.0], [2.0], [4.0], [8.0]]))
    assert layer.weight.grad.tolist() == [[0], [8], [0], [3]]


@pytest.mark.parametrize("width", [1, 16])
def test_long_bags_and_their_gradients_do_not_drift(width):
    table = torch.full((2, width), 0.1, requires_grad=True)
    means = nn.functional.embedding_bag(torch.zeros(3, 20_000, dtype=torch.int64), table)
    means.sum().backward()
    assert means[0, 0].item() == pytest.approx(0.1, rel=1e-5)
    assert table.grad[:, 0].tolist() == pytest.approx([3, 0], rel=1e-5)


def test_a_pretrained_table_is_shared_frozen_and_keeps_its_padding_row():
    table = torch.tensor([[3.0, 4.0], [6.0, 8.0]])
    layer = nn.Embedding.from_pretrained(table, padding_idx=0, max_norm=2.5)
    assert layer(torch.tensor(1)).tolist() == pytest.approx([1.5, 2])
    assert table.view(-1).tolist() == pytest.approx([3, 4, 1.5, 2])
    assert not layer.weight.requires_grad


@pytest.mark.parametrize("settings", [(), (-1, 2.0, 1.0, True)])
def test_the_layer_prints_as_in_torch(settings):
    assert repr(nn.Embedding(5, 3, *settings)) == repr(real_torch.nn.Embedding(5, 3, *settings))


def test_refusals():
    with pytest.raises(NotImplementedError, match="sparse=False"):
        nn.Embedding(5, 3, sparse=True)
    with pytest.raises(NotImplementedError, match="sparse=False"):
        nn.functional.embedding(torch.tensor(0), torch.ones(1, 1), sparse=True)
    with pytest.raises(AssertionError, match="padding_idx 5"):
        nn.Embedding(5, 3, padding_idx=5)
