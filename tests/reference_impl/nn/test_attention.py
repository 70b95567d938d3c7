import pytest
import torch.nn.attention

from reference_impl.nn.attention import SDPBackend


def test_the_kernels_have_torchs_names_and_numbers():
    theirs = torch.nn.attention.SDPBackend.__members__
    assert {each.name: each.value for each in SDPBackend} == {n: int(v) for n, v in theirs.items()}


def test_attention_runs_under_a_choice_of_kernels(t):
    kernels, x = t.nn.attention.SDPBackend, t.tensor([[0.0], [2.0]])
    for choice in (kernels.MATH, [kernels.FLASH_ATTENTION, kernels.MATH]):
        with t.nn.attention.sdpa_kernel(choice, set_priority=True):
            assert t.nn.functional.scaled_dot_product_attention(x * 0, x, x).tolist() == [[1], [1]]
    with pytest.raises(AssertionError), t.nn.attention.sdpa_kernel("math"):
        pass
