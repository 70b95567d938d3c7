import math

import pytest

import reference_impl as torch
import reference_impl.nn.functional as F

RESULTS = [
    "F.interpolate(real(1, 2, 9, 7), (4, 11), mode='lanczos', antialias=True)",
    "F.interpolate(real(1, 1, 9, 4), scale_factor=(0.4, 1.7), mode='bicubic', antialias=True)",
    "F.interpolate(real(1, 1, 5, 4), scale_factor=(1.1, 1.7), mode='bicubic')",
    "F.interpolate(real(1, 1, 7), scale_factor=1.7, mode='linear', recompute_scale_factor=True)",
    "F.interpolate(leaf([[[1, inf, 2, 3, 4, 5, 6, nan]]]), 2, mode='linear')[..., 1]",
    "F.adaptive_max_pool1d(leaf([[nan, nan, 1, 1, -inf, -inf, -inf]]), 3, True)",
    "F.adaptive_max_pool2d(real(2, 5, 7), (3, None), True)",
    "F.fractional_max_pool2d(real(1, 9, 11), 2, (4, 6), None, True, leaf([[[0.9, 0.2]]]).detach())",
    "F.fractional_max_pool3d(real(1, 9, 8, 11), 2, 4, None, True, leaf([[[0.9, 0.5, 0]]]).data)",
    "F.max_unpool1d(*F.max_pool1d(leaf([[1, 5, 2, 0]]), 2, 1, return_indices=True), 2, 1)",
    "F.fold(F.unfold(cplx(2, 5, 4), 2, (2, 1), 1), (5, 4), 2, (2, 1), 1)",
    "F.embedding_bag(real(3, 2), torch.tensor([[0, 2]]))",
    "F.conv_tbc(real(1, 2, 0), real(2, 0, 3), real(3), 1)",
    "F.fractional_max_pool2d(cplx(0, 1, 2, 2).detach(), 1, 1)",
    "F.fractional_max_pool3d(cplx(0, 1, 2, 2, 2).detach(), 1, 1, None, True)",
    "torch.native_group_norm(real(1, 0, 1).data, None, None, 1, 0, 1, 1, 1e-5)[1]"
    "  # changed in torch 2.14",
    "F.pad(real(2, 3, 4), (2, -1, 1, 2), 'reflect')",
]

ERRORS = [
    "F.interpolate(real(1, 1, 4, 4), 2, mode='lanczos')",
    "F.interpolate(real(1, 1, 4), 2, mode='bilinear')",
    "F.interpolate(real(1, 1, 4), scale_factor=0.1)",
    "F.max_unpool1d(real(1, 2), torch.tensor([[0, 4]]), 2)",
    "F.max_unpool2d(real(1, 1, 1), torch.tensor([[[0]]]), 1, stride=(1,))",
    "F.fractional_max_pool2d(real(1, 2, 2), (1,), 1)",
    "F.fractional_max_pool2d(real(0, 1, 2, 2), 1, 1, _random_samples=real(0, 3, 2))",
    "F.fold(real(4, 3), 3, 2)",
    "F.embedding_bag(torch.tensor([0, 2]), real(2, 3), torch.tensor([0]))",
    "F.embedding_bag(torch.tensor([0, 1]), real(2, 3), torch.tensor([1]))",
]


@pytest.mark.parametrize("expression", RESULTS)
def test_matches_torch(expression, matches_torch):
    matches_torch(expression)


@pytest.mark.parametrize("expression", ERRORS)
def test_fails_like_torch(expression, fails_like_torch):
    fails_like_torch(expression)


def test_a_point_outside_reads_no_pixel():
    image = torch.full((1, 1, 2, 2), math.inf)
    grid = torch.tensor([[[[9.0, 0.0], [0.0, -1e30]]]])
    assert F.grid_sample(image, grid, align_corners=False).flatten().tolist() == [0, 0]


def test_the_sampling_kernel_has_second_gradients_when_the_grid_depends_on_the_image():
    torch.manual_seed(0)
    values, found = torch.randn(1, 2, 32, 32), []
    for dtype in (torch.float32, torch.float64):  # only the first has a kernel
        image = values.to(dtype, copy=True).requires_grad_()
        result = F.grid_sample(image, image.movedim(1, -1) / 2, align_corners=False)
        [first] = torch.autograd.grad(result.sum(), image, create_graph=True)
        found.append(torch.cat([first, *torch.autograd.grad(first.sum(), image)]).double())
    assert torch.allclose(*found, atol=1e-2)


def test_a_bag_scales_each_rows_gradient_by_its_own_frequency():
    table = torch.ones(3, 1, requires_grad=True)
    bags = F.embedding_bag(
        torch.tensor([[0, 0], [0, 2]]), table, mode="sum", scale_grad_by_freq=True
    )
    bags.backward(torch.tensor([[3.0], [6.0]]))
    assert table.grad.flatten().tolist() == [4, 0, 6]


def test_an_empty_batch_leaves_the_statistics_of_an_evaluating_instance_norm_alone():
    layer = torch.nn.InstanceNorm1d(1, track_running_stats=True).eval()
    layer(torch.zeros(0, 1, 2))
    assert layer.running_var.tolist() == [1]


def test_cross_map_norm_sees_only_its_window():
    channels = torch.tensor([9.0, 0, 0, 2]).view(1, 4, 1, 1)
    result = torch.nn.CrossMapLRN2d(3, alpha=3, beta=1)(channels)
    assert result[0, 3].item() == pytest.approx(2 / 5)
