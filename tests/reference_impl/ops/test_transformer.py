"""Layer normalization, attention, and the fused routes of losses and norms."""

import numpy as np
import pytest
import torch

import reference_impl

ATTEND = "F.scaled_dot_product_attention"
THREE = "real(2, 3, 4), real(2, 5, 4), real(2, 5, 6)"


@pytest.mark.parametrize(
    "expression",
    [
        "F.layer_norm(real(3, 4, 5), (5,))",
        "F.layer_norm(real(3, 5, 4).mT, [4, 5], real(4, 5), real(4, 5), 0.1)",
        "F.layer_norm(real(0, 5), (5,), real(5), real(5))",
        "torch.layer_norm(real(5), (5,), real(5))",
        "F.layer_norm(torch.full((3,), 1.470255045483937, dtype=torch.float64), (3,)) * 1e9",
        "torch.nn.LayerNorm(4, bias=False).double()(real(2, 4))",
        f"{ATTEND}({THREE})",
        f"{ATTEND}({THREE}, is_causal=True, scale=-0.5)",
        f"{ATTEND}({THREE}, real(3, 5))",
        f"{ATTEND}({THREE}, torch.arange(15).view(3, 5) > 6)",
        f"{ATTEND}({THREE}, dropout_p=1.0)",
        f"{ATTEND}(real(6, 3, 4), real(2, 5, 4), real(3, 5, 4), enable_gqa=True)",
        f"{ATTEND}(real(3, 4), real(0, 4), real(0, 2))",
        "real(0).mean()",
    ],
)
def test_matches_torch(matches_torch, expression):
    matches_torch(expression)


@pytest.mark.parametrize(
    "expression",
    [
        "F.layer_norm(real(3, 4), (3,))",
        "F.layer_norm(real(3, 4), ())",
        "F.layer_norm(real(3, 4), (4,), real(3))",
        "F.layer_norm(real(3, 4).float(), (4,), None, real(4))",
        "F.layer_norm(torch.arange(4), (4,))",
        f"{ATTEND}(real(4), real(5, 4), real(5, 4))",
        f"{ATTEND}({THREE}, real(3, 5), is_causal=True)",
        f"{ATTEND}({THREE}, real(7, 2, 3, 5))",
        f"{ATTEND}({THREE}, real(3, 5).long())",
        f"{ATTEND}(real(3, 3, 4), real(2, 5, 4), real(2, 5, 4), enable_gqa=True)",
        "F.cross_entropy(real(2, 3).float(), torch.tensor([0, 3]))",
    ],
)
def test_fails_like_torch(fails_like_torch, expression):
    fails_like_torch(expression)


@pytest.mark.parametrize(
    "expression",
    [
        "x.mean(1)",
        "x.var(1)",
        "x.std()",
        "x.norm(dim=1)",
        "torch.stack([x, x]).max()",
        "x.min(0).values",
        "x.softmax(0)",
        "F.normalize(x)",
        "F.normalize(x.t(), dim=0)",
        "F.layer_norm(x, (131,))",
        "F.cross_entropy(x, torch.arange(70), ignore_index=3)",
        "F.cross_entropy(x, torch.arange(70), reduction='none')",
        f"{ATTEND}(x / 9, x, x, is_causal=True)",
    ],
)
@pytest.mark.parametrize("order", [1, 2])
def test_gradients_of_fused_calls_match_torch(expression, order):
    def evaluate(lib):
        values = np.random.default_rng(0).standard_normal((70, 131), np.float32)
        x = lib.tensor(values, requires_grad=True)
        result = eval(expression, {"torch": lib, "F": lib.nn.functional, "x": x})
        strides = result.stride()
        for _ in range(order):
            weights = lib.arange(result.numel()).cos().view(result.shape)
            loss = (result * (result + weights)).sum()
            (result,) = lib.autograd.grad(loss, x, create_graph=order > 1)
        return result.detach().numpy(), strides

    (found, our_strides), (expected, their_strides) = evaluate(reference_impl), evaluate(torch)
    np.testing.assert_allclose(found, expected, 0, 1e-4 * np.abs(expected).max())
    assert our_strides == their_strides


def test_attention_lays_its_result_out_like_the_query():
    query = reference_impl.randn(2, 5, 3, 12)[..., :4].transpose(1, 2)
    result = reference_impl.nn.functional.scaled_dot_product_attention(query, query, query)
    assert result.transpose(1, 2).is_contiguous()


def test_the_gradient_of_a_mean_has_memory_of_its_own():
    x = reference_impl.ones(2, 4, requires_grad=True)
    (grad,) = reference_impl.autograd.grad(x.mean(), x)
    assert grad.mul_(8).tolist() == [[1] * 4] * 2


def test_a_layer_norm_prints_like_torchs():
    assert repr(reference_impl.nn.LayerNorm([2, 3])) == repr(torch.nn.LayerNorm([2, 3]))


def test_layer_norm_of_lone_elements_passes_no_gradient_to_them():
    x = reference_impl.randn(50, 1, requires_grad=True)
    reference_impl.layer_norm(x, (1,), reference_impl.tensor([1.7])).backward(
        reference_impl.randn(50, 1)
    )
    assert not x.grad.any()


@pytest.mark.parametrize("lib", [reference_impl, torch])
@pytest.mark.parametrize("mask", [[0.0], [[0]]])
def test_a_promise_of_causality_excuses_no_bad_mask(lib, mask):
    layer, x = lib.nn.MultiheadAttention(2, 1), lib.ones(1, 1, 2)
    with pytest.raises(AssertionError, match="mask"):
        layer(x, x, x, attn_mask=lib.tensor(mask), is_causal=True, need_weights=False)


def test_the_statistics_of_group_norm_require_grad_with_its_weight():
    weight = reference_impl.ones(2, requires_grad=True)
    results = reference_impl.native_group_norm(weight.detach()[None], weight, None, 1, 2, 1, 1, 0.1)
    assert [each.requires_grad for each in results] == [True] * 3


@pytest.mark.parametrize(
    "rest", ["real(2), None", "real(2, 2), None, static_k=torch.ones(1, 1, 2)"]
)
def test_attention_refuses_a_vector_to_project_by_and_keys_of_another_dtype(fails_like_torch, rest):
    inputs, settings = "*[real(1, 1, 2)] * 3, 2, 1, real(6, 2)", "None, None, None, True, 0.0"
    fails_like_torch(f"F.multi_head_attention_forward({inputs}, {settings}, {rest})")
