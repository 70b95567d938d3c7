"""The contract tests, which any back end can run under pytest.

class TestMyDevice(BackendContract):
    device = "my_device"
    fused = ("matmul",)
"""

from __future__ import annotations

import contextlib
import inspect
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Any

import numpy as np
import pytest

import reference_impl as torch
from reference_impl._core import dtypes
from reference_impl._core.devices import backend_for
from reference_impl._core.tensor import Tensor
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Kernels, Shape
from reference_impl.backends.registry import HOST
from reference_impl.nn import BatchNorm1d
from reference_impl.nn import functional as F
from reference_impl.optim import SGD, Adam, AdamW

KERNELS = [name for name, _ in inspect.getmembers(Kernels, inspect.isfunction) if name[0] != "_"]


def _batch_norm(input: Tensor, weight: Tensor, bias: Tensor, training: bool = True) -> Any:
    mean, variance = input.new_zeros(weight.shape), input.new_ones(weight.shape)
    return F.batch_norm(input + 10, mean, variance, weight, bias, training), mean, variance


def _counted_batches(input: Tensor) -> Any:
    norm = BatchNorm1d(input.shape[1], device=input.device, dtype=input.dtype)
    return norm(input) + norm(input), norm.num_batches_tracked


def _optimized(kind: Any, parameter: Tensor, grad: Tensor, **options: Any) -> Tensor:
    parameter = parameter.detach().clone()
    optimizer = kind([parameter], 0.1, weight_decay=0.1, **options)
    for _ in range(3):
        parameter.grad = grad.detach().clone()
        optimizer.step()
    return parameter


def _sgd_on_filters(images: Tensor, filters: Tensor) -> list[Tensor]:
    """Many parameters, whose gradients lie as the convolution's kernel left them."""
    parameters = [filters.detach().clone().requires_grad_()]
    parameters += [row.clone().requires_grad_() for row in images.detach().view(100, -1)]
    optimizer = SGD(parameters, 0.01, momentum=0.5, dampening=0.25)
    for _ in range(3):
        optimizer.zero_grad()
        losses = [(row * row).sum() for row in parameters[1:]]
        sum(losses, F.conv2d(images.detach(), parameters[0]).sum()).backward()
        optimizer.step()
    return [parameter.detach() for parameter in parameters]


def _undropped(x: Tensor) -> Tensor:
    """Twice the input, whatever is drawn, if both passes drop the same elements."""
    y = F.dropout(x, 0.5)
    return torch.where(y == 0, x * 2, y)


def _lookups(x: Tensor) -> Any:
    index = torch.arange(x.numel(), device=x.device).view(x.shape) * 7 % 150
    return x.gather(1, index), F.embedding(index[:2], x, padding_idx=0)


def _grid_samples(x: Tensor, grid: Tensor) -> list[Tensor]:
    settings = ("zeros", False), ("border", True), ("reflection", False), ("reflection", True)
    return [F.grid_sample(x, grid, "bilinear", *each) for each in settings]


def _copies(x: Tensor) -> Any:
    pieces = x[1:, ::2], x.flip(1), x.triu(3)
    return x.t().contiguous(), x.repeat(2, 1), torch.cat([x, x], 1), x.clone(), *pieces


def _factorizations(x: Tensor) -> Any:
    """What is unique about them."""
    linalg, definite = torch.linalg, x @ x.mT / len(x) + torch.eye(len(x), device=x.device)
    values = linalg.svdvals(x), linalg.eigvalsh(x), linalg.eigvals(x).abs().sum()
    return *values, linalg.cholesky(definite), linalg.qr(definite).R.abs()


def _recurrent(layers: Any, x: Tensor, state: Tensor, *weights: Tensor) -> Any:
    """Both directions, over sequences of several lengths."""
    hx = (state, state.flip(0)) if layers is torch.lstm else state
    params = [weight / 4 for weight in weights]
    params += [weight.flip(0) for weight in params]
    return layers(x, torch.tensor([9, 9, 7, 2, 1]), hx, params, True, 1, 0.0, True, True)


def _recurrent_shapes(gates: int) -> list[Shape]:
    return [(28, 5), (2, 9, 19), (gates * 19, 5), (gates * 19, 19), (gates * 19,), (gates * 19,)]


_ACTIVATIONS = F.silu, F.mish, F.selu, F.softsign, F.gelu, F.relu6, F.hardswish, F.elu, F.softplus
_IMAGES = (3, 8, 31, 29)

PROGRAMS: dict[str, tuple[Callable[..., Any], list[Shape]]] = {
    "activations": (lambda x: [f(x * 9) for f in _ACTIVATIONS], [_IMAGES]),
    "in place": (lambda x, y: (x * y).add_(y, alpha=2).relu_(), [_IMAGES, _IMAGES]),
    "broadcast": (lambda x, y: (x - y) / (y * y + 1), [_IMAGES, (8, 1, 29)]),
    "choice": (lambda x, y: torch.where(x > 0, x, y), [_IMAGES, _IMAGES]),
    "reorder": (lambda x: x.permute(0, 2, 3, 1).contiguous(), [_IMAGES]),
    "copies": (_copies, [(401, 353)]),
    "lookups": (_lookups, [(201, 253)]),
    "masks": (lambda x: (x[x > 0], x[x[:, 0] > 0], x.relu().argwhere()), [(201, 253)]),
    "dropout": (_undropped, [(201, 253)]),
    "sums": (lambda x: (x.sum(), x.sum((2, 3)), x[:, 1::2].sum(0)), [_IMAGES]),
    "reductions": (lambda x: (x.mean(1), x.norm(), x.min(), x.std(0), *x.max(1)), [_IMAGES]),
    "scans": (lambda x: (x.cumsum(1), x.cumsum(3), (1 + x / 9).cumprod(2)), [_IMAGES]),
    "records": (lambda x: (*x.cummax(3), *x.cummin(1)), [_IMAGES]),
    "folds": (lambda x: ((1 + x / 9).prod(1), x.where(x > 0, np.nan).nansum(3)), [_IMAGES]),
    "distances": (lambda x: (torch.pdist(x), torch.cdist(x[:5], x, 1)), [(37, 43)]),
    "softmax": (lambda x: (x.softmax(-1), x.log_softmax(1), F.normalize(x)), [_IMAGES]),
    "cross entropy": (lambda x: F.cross_entropy(x, torch.arange(37, device=x.device)), [(37, 43)]),
    "layer norm": (lambda x, w, b: F.layer_norm(x, (29,), w, b), [_IMAGES, (29,), (29,)]),
    "group norm": (lambda x, w, b: F.group_norm(x + 10, 2, w, b), [_IMAGES, (8,), (8,)]),
    "instance norm": (F.instance_norm, [_IMAGES]),
    "lstm": (partial(_recurrent, torch.lstm), _recurrent_shapes(4)),
    "gru": (partial(_recurrent, torch.gru), _recurrent_shapes(3)),
    "rnn with tanh": (partial(_recurrent, torch.rnn_tanh), _recurrent_shapes(1)),
    "rnn with relu": (partial(_recurrent, torch.rnn_relu), _recurrent_shapes(1)),
    "attention": (partial(F.scaled_dot_product_attention, is_causal=True), [_IMAGES] * 3),
    "matmul": (lambda a, b: (a @ b.t(), a.t()[::2] @ a), [(167, 145), (133, 145)]),
    "linear": (F.linear, [(3, 57, 145), (133, 145), (133,)]),
    "bmm": (lambda a, b: a @ b.mT, [(3, 37, 45), (3, 33, 45)]),
    "factorizations": (_factorizations, [(33, 33)]),
    "conv1d": (lambda x, w: F.conv1d(x, w, None, 2, 1), [(2, 8, 301), (12, 8, 3)]),
    "conv2d": (lambda x, w, b: F.conv2d(x, w, b, padding=1), [_IMAGES, (20, 8, 3, 3), (20,)]),
    "grouped": (lambda x, w: F.conv2d(x, w, None, (2, 1), 2, (1, 2), 2), [_IMAGES, (6, 4, 2, 3)]),
    "conv3d": (lambda x, w: F.conv3d(x, w, None, 2, 1), [(2, 4, 9, 10, 11), (6, 4, 3, 2, 3)]),
    "transposed": (lambda x, w: F.conv_transpose2d(x, w, None, 2, 1, 1), [_IMAGES, (8, 5, 3, 3)]),
    "transposed with bias": (partial(F.conv_transpose2d, stride=2), [_IMAGES, (8, 5, 3, 3), (5,)]),
    "depthwise": (lambda x, w: F.conv2d(x, w, None, 2, 1, 1, 8), [_IMAGES, (16, 1, 3, 3)]),
    "batch norm": (_batch_norm, [_IMAGES, (8,), (8,)]),
    "batch norm of many rows": (_batch_norm, [(2, 3, 2701), (3,), (3,)]),
    "batch norm of many channels": (_batch_norm, [(37, 43), (43,), (43,)]),
    "batch norm in eval": (partial(_batch_norm, training=False), [_IMAGES, (8,), (8,)]),
    "counted batches": (_counted_batches, [(37, 43)]),
    "max pool": (lambda x: F.max_pool2d(x, 3, 2, 1, 1, True, True), [_IMAGES]),
    "maxima": (lambda x: (F.max_pool2d(x, 3, 2, 1), F.max_pool2d(x.detach(), 2)), [_IMAGES]),
    "average pool": (lambda x: F.avg_pool2d(x, 3, 2, 1, True), [_IMAGES]),
    "adaptive pool": (lambda x: F.adaptive_avg_pool2d(x, (5, 7)), [_IMAGES]),
    "resize": (lambda x: F.interpolate(x, (47, 20), mode="bicubic"), [_IMAGES]),
    "grid sample": (_grid_samples, [_IMAGES, (3, 13, 17, 2)]),
    "sgd": (partial(_optimized, SGD, momentum=0.9, nesterov=True), [(150, 151)] * 2),
    "adam": (partial(_optimized, Adam, eps=0.01, amsgrad=True, maximize=True), [(150, 151)] * 2),
    "adamw": (partial(_optimized, AdamW), [(150, 151)] * 2),
    "sgd on filters": (_sgd_on_filters, [(1, 4, 10, 10), (6, 4, 3, 2)]),
}
"""Calls that reach every kernel, forward and backward, with the shapes of their inputs."""


class _Watched:
    """A table of kernels that notes which of them took a call."""

    def __init__(self, kernels: Kernels) -> None:
        self.kernels = kernels
        self.answered: set[str] = set()
        self.queued = self

    def __getattr__(self, name: str) -> Any:
        def call(*args: Any) -> Any:
            result = getattr(self.kernels, name)(*args)
            if result is not None:
                self.answered.add(name)
            return result

        return call if name in KERNELS else getattr(self.kernels, name)


@contextlib.contextmanager
def _using(backend: Backend, kernels: Any) -> Iterator[None]:
    own, backend.kernels = backend.kernels, kernels
    try:
        yield
    finally:
        backend.kernels = own


def _run(name: str, device: str, dtype: dtypes.DType) -> list[np.ndarray[Any, Any]]:
    """A program's outputs, and its inputs' gradients."""
    program, shapes = PROGRAMS[name]
    draw = np.random.default_rng(0).standard_normal

    def random(shape: Shape) -> Tensor:
        return torch.tensor(draw(shape, np.float32)).to(device, dtype)

    inputs = [random(shape).requires_grad_() for shape in shapes]
    result = program(*inputs)
    outputs = [result] if isinstance(result, Tensor) else list(result)
    if tracked := [output for output in outputs if output.requires_grad]:
        outputs += torch.autograd.grad(tracked, inputs, [random(y.shape) for y in tracked])
    assert {output.device.type for output in outputs} == {torch.device(device).type}
    return [output.numpy(force=True) for output in outputs]


class BackendContract:
    """Subclass it, naming the device and the kernels that must not decline every call."""

    device: str
    fused: Collection[str] = ()

    @pytest.fixture
    def backend(self) -> Backend:
        return backend_for(self.device)

    @pytest.fixture(autouse=True)
    def full_precision(self, monkeypatch: pytest.MonkeyPatch) -> None:
        monkeypatch.setattr(torch.backends.cudnn, "allow_tf32", False)

    @pytest.mark.parametrize("dtype", dtypes.ALL, ids=str)
    @pytest.mark.parametrize("shape", [(), (0, 3), (2, 3)], ids=str)
    def test_values_travel_both_ways(self, backend: Backend, dtype: Any, shape: Shape) -> None:
        values = np.arange(1, 1 + np.prod(shape, dtype=int)).reshape(shape).astype(dtype)
        array = backend.empty(shape, dtype)
        assert (array.shape, array.dtype, array.flags.c_contiguous) == (shape, dtype, True)
        array[...] = backend.from_host(values)
        assert backend.to_host(array).tobytes() == values.tobytes()

    def test_a_view_shares_memory_and_keeps_it_alive(self, backend: Backend) -> None:
        dtype, size = np.dtype(np.float32), 2**20
        memory = backend.empty((size,), dtype)
        memory[...] = 0
        view = backend.view(memory, dtype, (2, 3), (4, 16), 8)
        assert backend.address(view) == backend.address(memory) + 8
        assert backend.xp.may_share_memory(view, memory)
        view[1] = 7
        assert backend.to_host(memory)[:12].tolist() == [0, 0, 0, 7] * 3
        del memory
        backend.empty((size,), dtype)[...] = 1
        assert backend.to_host(view).tolist() == [[0, 0, 0], [7, 7, 7]]

    def test_a_view_may_change_the_dtype(self, backend: Backend) -> None:
        memory = backend.from_host(np.array([1 + 2j, 3 + 4j], np.complex64))
        view = backend.view(memory, np.dtype(np.float32), (2,), (8,), 4)
        assert backend.to_host(view).tolist() == [2, 4]

    def test_random_streams_follow_their_seed(self, backend: Backend) -> None:
        seeds = (2**70, 2**70, 2**71)
        first, again, other = (backend.random_generator(seed).random(4096) for seed in seeds)
        assert bool((first == again).all())
        assert not bool((first == other).any())
        assert 0.45 < float(first.mean()) < 0.55

    def test_scipy_takes_the_devices_arrays(self, backend: Backend) -> None:
        result = backend.scipy("special").erf(backend.from_host(np.array([0.5])))
        backend.synchronize()
        assert backend.to_host(result).tolist() == pytest.approx([0.5204998778130465])

    @pytest.mark.parametrize("name", PROGRAMS)
    @pytest.mark.parametrize(("dtype", "error"), [(torch.float32, 2e-5), (torch.float64, 1e-12)])
    def test_agrees_with_the_plain_definition(self, name: str, dtype: Any, error: float) -> None:
        with _using(HOST, Kernels()):
            expected = _run(name, HOST.name, torch.float64)
        for found, wanted in zip(_run(name, self.device, dtype), expected, strict=True):
            assert found.shape == wanted.shape
            np.testing.assert_allclose(found, wanted, 0, error * np.abs(wanted).max())

    def test_the_named_kernels_take_calls(self, backend: Backend) -> None:
        watched = _Watched(backend.kernels)
        with _using(backend, watched):
            for name in PROGRAMS:
                _run(name, self.device, torch.float32)
        idle = set(self.fused) - watched.answered
        assert not idle, f"these kernels declined every call: {sorted(idle)}"
