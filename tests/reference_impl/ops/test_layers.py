"""Convolution, pooling, batch norm and padding, against torch up to second gradients."""

import math
import tracemalloc

import numpy as np
import pytest
import torch

import reference_impl
from reference_impl._core import tensor as tensor_module
from reference_impl._ops import correlation
from reference_impl.nn import functional

pytestmark = pytest.mark.filterwarnings("ignore:Using padding='same'")
LIBRARIES = (reference_impl, torch)


def observe(library, call, shapes, dtype):
    """A call's result, and its first and second gradients, for seeded random tensors."""
    stream = np.random.default_rng(0)

    def draw(shape):
        real, imaginary = stream.normal(size=(2, *shape))
        values = real + 1j * imaginary if dtype == "complex128" else real
        return library.tensor(values.astype(dtype), requires_grad=True)

    inputs = [draw(shape) for shape in shapes]
    result = call(library.nn.functional, *inputs)
    upstream = draw(result.shape)
    fast = library.autograd.grad(result, inputs, upstream, retain_graph=True)
    first = library.autograd.grad(result, inputs, upstream, create_graph=True)
    seeds = [draw(shape) for shape in shapes]
    second = library.autograd.grad(first, [*inputs, upstream], seeds, materialize_grads=True)
    return [tensor.detach().resolve_conj().numpy() for tensor in (result, *fast, *first, *second)]


def assert_like_torch(call, shapes, dtype="float64"):
    ours, theirs = (observe(library, call, shapes, dtype) for library in LIBRARIES)
    tolerance = 1e-4 if dtype == "float32" else 1e-11
    for found, wanted in zip(ours, theirs, strict=True):
        scale = np.abs(wanted).max(initial=1)
        np.testing.assert_allclose(found, wanted, 0, tolerance * scale, strict=True)


@pytest.mark.parametrize("dtype", ["float64", "complex128"])
@pytest.mark.parametrize(
    ("name", "shapes", "options"),
    [
        ("conv1d", [(4, 9), (6, 2, 3), (6,)], {"stride": 2, "padding": 1, "groups": 2}),
        ("conv2d", [(2, 3, 6, 7), (4, 3, 2, 3)], {"padding": "same", "dilation": (1, 2)}),
        ("conv2d", [(0, 3, 6, 7), (4, 3, 2, 3), (4,)], {"padding": "valid"}),
        ("conv3d", [(2, 2, 4, 5, 6), (2, 1, 2, 1, 3)], {"stride": (1, 2, 3), "groups": 2}),
        ("conv_transpose1d", [(2, 2, 4), (2, 3, 3), (3,)], {"dilation": 3, "output_padding": 2}),
        ("conv_transpose2d", [(4, 3, 4), (4, 3, 3, 2), (6,)], {"stride": 2, "groups": 2}),
        ("conv_transpose3d", [(1, 2, 3, 3, 3), (2, 1, 3, 3, 3)], {"padding": (0, 1, 2)}),
    ],
)
def test_convolutions(name, shapes, options, dtype):
    assert_like_torch(lambda f, *tensors: getattr(f, name)(*tensors, **options), shapes, dtype)


def test_a_convolution_unfolded_in_parts(monkeypatch):
    monkeypatch.setattr(correlation, "_MOST_UNFOLDED", 400)
    assert_like_torch(lambda f, x, w: f.conv2d(x, w), [(2, 2, 7, 7), (3, 2, 3, 3)])


def test_a_large_kernel_takes_little_memory():
    image, weight = (reference_impl.ones(1, 1, size, size).double() for size in (256, 40))
    tracemalloc.start()
    result = functional.conv2d(image, weight)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (result.numpy() == 1600).all()
    assert peak < 80e6  # all windows at once would be 600 MB


@pytest.mark.parametrize(
    ("call", "shapes"),
    [
        (lambda f, x: f.max_pool1d(x, 3, 2, 1, ceil_mode=True), [(2, 8)]),
        (lambda f, x: f.max_pool2d(x, (3, 2), 1, 1, (1, 2)), [(2, 3, 6, 7)]),
        (lambda f, x: f.max_pool3d(x, 2, ceil_mode=True), [(1, 2, 3, 4, 5)]),
        (lambda f, x: f.max_pool2d(x, 3, 2, 1), [(2, 5, 21, 20)]),
        (lambda f, x: f.avg_pool1d(x, 3, 2, 1, True, False), [(2, 8)]),
        (lambda f, x: f.avg_pool2d(x, (3, 2), (2, 3), 1, True), [(2, 5, 20, 21)]),
        (lambda f, x: f.avg_pool3d(x, 2, 1, divisor_override=-3), [(1, 2, 3, 4, 5)]),
        (lambda f, x: f.adaptive_avg_pool1d(x, 7), [(2, 3)]),
        (lambda f, x: f.adaptive_avg_pool2d(x, (3, None)), [(2, 3, 7, 5)]),
        (lambda f, x: f.adaptive_avg_pool3d(x, 1), [(2, 3, 4, 5)]),
        (lambda f, x: f.adaptive_avg_pool3d(x.permute(0, 3, 1, 2), (2, 1, 2)), [(2, 3, 4, 5)]),
        (lambda f, x: f.pad(x, (2, -1, 0, 1), value=3), [(3, 4)]),
        (lambda f, x: f.pad(x, (2, 3, 1, 0), "reflect"), [(2, 3, 4)]),
        (lambda f, x: f.pad(x, (5, -1), "replicate"), [(2, 3, 4)]),
        (lambda f, x: f.pad(x, (2, -1, 3, 3), "circular"), [(1, 2, 3, 4)]),
        (lambda f, x: f.batch_norm(x, None, None, training=True), [(5, 3)]),
        (lambda f, x, w, b: f.batch_norm(x, None, None, w, b, True), [(2, 3, 4), (3,), (3,)]),
        (lambda f, x, w: f.batch_norm(x, w.detach(), w.detach().exp(), w), [(2, 3, 4), (3,)]),
    ],
)
def test_other_layers(call, shapes):
    assert_like_torch(call, shapes)


def stem(f, images, weight, gain):
    normalized = f.batch_norm(f.conv2d(images, weight, padding=1), None, None, gain, training=True)
    return f.max_pool2d(f.relu(normalized, inplace=True), 3, 2, 1)


STEM_SHAPES = [(2, 8, 16, 16), (16, 8, 3, 3), (16,)]


def test_layers_on_the_compiled_kernels():
    assert_like_torch(stem, STEM_SHAPES, "float32")


def test_private_layouts_pass_from_layer_to_layer(monkeypatch):
    inputs = [reference_impl.randn(shape, requires_grad=True) for shape in STEM_SHAPES]
    monkeypatch.setattr(tensor_module, "queue_copy", None)  # it would reorder
    result = stem(functional, *inputs)
    functional.adaptive_avg_pool2d(result, 1).backward(reference_impl.ones(2, 16, 1, 1))
    assert result.is_contiguous()
    assert not result._array.flags.c_contiguous


def test_channels_last_inputs_give_channels_last_results():
    images, *parameters = (reference_impl.randn(shape) for shape in STEM_SHAPES)
    images = images.contiguous(memory_format=reference_impl.channels_last)
    assert stem(functional, images, *parameters).stride() == (1024, 1, 128, 16)


@pytest.mark.parametrize("dtype", ["bool", "int32", "complex64"])
def test_an_empty_batch_may_have_any_dtype(dtype):
    for library in LIBRARIES:
        batch, weight = (library.ones(n, 1, 3, 3, dtype=getattr(library, dtype)) for n in (0, 1))
        pooled = library.nn.functional.adaptive_avg_pool2d(batch, 2)
        result = library.conv_transpose2d(pooled, weight)
        assert (result.shape, result.dtype) == ((0, 1, 4, 4), batch.dtype)


def test_max_pool_takes_the_first_tie_and_the_last_nan():
    row = [[-math.inf, 2, 2, math.nan, math.nan, 5]]
    _, indices = functional.max_pool1d(reference_impl.tensor(row), 2, 2, 1, return_indices=True)
    assert indices.tolist() == [[0, 1, 4, 5]]


def test_an_average_of_integers_rounds_towards_zero():
    assert functional.avg_pool1d(reference_impl.tensor([[1, 2, -1, -2]]), 2).tolist() == [[1, -1]]


def test_a_window_that_misses_the_input_gives_no_gradient():
    lone = reference_impl.ones(2, 1, requires_grad=True)
    result = functional.max_pool1d(lone, 2, padding=1, dilation=2)
    result.backward(reference_impl.ones(2, 1))
    assert (result.tolist(), lone.grad.tolist()) == ([[-math.inf]] * 2, [[0]] * 2)


@pytest.mark.parametrize("dtype", [reference_impl.float16, reference_impl.float32])
def test_batch_norm_tracks_the_unbiased_variance(dtype):
    mean, variance = reference_impl.zeros(1), reference_impl.ones(1)
    batch = reference_impl.tensor([[1000.0], [1004.0]], dtype=dtype)
    result = functional.batch_norm(batch, mean, variance, training=True, momentum=0.5, eps=1e-12)
    assert (result.dtype, result.tolist()) == (dtype, [[-1], [1]])
    assert (mean.item(), variance.item()) == (501, 4.5)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda f, ones: f.conv1d(ones(2, 5), ones(1, 3, 2)), RuntimeError),
        (lambda f, ones: f.conv1d(ones(1, 2), ones(1, 1, 3)), RuntimeError),
        (lambda f, ones: f.conv1d(ones(1, 5), ones(1, 1, 3), None, 2, "same"), RuntimeError),
        (lambda f, ones: f.conv1d(ones(1, 5), ones(1, 1, 3).double()), RuntimeError),
        (lambda f, ones: f.conv1d(ones(1, 5), ones(1, 1, 3), stride=1.0), TypeError),
        (
            lambda f, ones: f.conv_transpose1d(ones(1, 5), ones(1, 1, 3), None, 1, 0, 1),
            RuntimeError,
        ),
        (lambda f, ones: f.max_pool2d(ones(1, 4, 4), 2, padding=2), RuntimeError),
        (lambda f, ones: f.max_pool2d(ones(1, 4, 4).bool(), 2), NotImplementedError),
        (lambda f, ones: f.avg_pool2d(ones(1, 4, 4), 2, divisor_override=0), RuntimeError),
        (lambda f, ones: f.avg_pool3d(ones(1, 2, 4, 4), 3, padding=1), RuntimeError),
        (lambda f, ones: f.adaptive_avg_pool2d(ones(1, 0, 4), 2), RuntimeError),
        (lambda f, ones: f.batch_norm(ones(1, 3), None, None, training=True), ValueError),
        (lambda f, ones: f.batch_norm(ones(2, 3), None, None), RuntimeError),
        (lambda f, ones: f.batch_norm(ones(2, 3), ones(2), ones(2)), RuntimeError),
        (lambda f, ones: f.pad(ones(1, 3), (3, 0), "reflect"), RuntimeError),
        (lambda f, ones: f.pad(ones(3), (1, 1), "replicate"), NotImplementedError),
        (lambda f, ones: f.dropout(ones(3), 1.5), ValueError),
        (lambda f, ones: f.dropout1d(ones(3)), RuntimeError),
    ],
)
def test_invalid_calls_raise_what_torch_raises(call, error):
    for library in LIBRARIES:
        with pytest.raises(error) as caught:
            call(library.nn.functional, library.ones)
        assert caught.type is error
