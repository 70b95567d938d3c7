"""Inside a model's call, kernels lag behind Python. Nothing that a user does may show it."""

import copy
import ctypes
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import reference_impl as torch
from reference_impl import nn
from reference_impl.backends.cpu import backlog, memory, programs

SIZE = 1 << 16

pytestmark = pytest.mark.usefixtures("kernels")


class Calls(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.layer, self.function = nn.Identity(), function

    def forward(self):
        return self.function()


def fall_behind():
    """Queue enough work for what follows to be waiting still when Python next looks."""
    matrix = torch.ones(1024, 1024)
    return lambda: [matrix @ matrix, matrix @ matrix]


def in_a_model(function):
    stall, kept = fall_behind(), []

    def forward():
        kept.append(stall())
        assert backlog.busy
        return function()

    result = Calls(forward)()
    assert not backlog.busy
    return result


READERS = {
    "item": lambda y: y[-1].item(),
    "tolist": lambda y: y.tolist()[-1],
    "numpy": lambda y: y.numpy()[-1],
    "dlpack": lambda y: np.from_dlpack(y)[-1],
    "pointer": lambda y: ctypes.c_float.from_address(y[-1].data_ptr()).value,
    "pickle": lambda y: pickle.loads(pickle.dumps(y))[-1].item(),
    "deepcopy": lambda y: copy.deepcopy(y)[-1].item(),
    "small op": lambda y: (y[-2:] * 1)[-1].item(),
    "plain op": lambda y: y.double().max().item(),
    "another thread": lambda y: ThreadPoolExecutor(1).submit(y[-1].item).result(),
    "another thread's kernel": lambda y: ThreadPoolExecutor(1).submit(y.relu).result()[-1].item(),
}


@pytest.mark.parametrize("size", [4096, SIZE])
@pytest.mark.parametrize("reader", READERS)
def test_a_reader_sees_the_result(reader, size):
    value = float(list(READERS).index(reader) + size)
    x = torch.full((size,), value)
    assert in_a_model(lambda: READERS[reader](x.relu())) == value


def written_through_numpy(x):
    array = x.numpy()
    return x, lambda: array.fill(-1)


def borrowed(x):
    array = x.numpy().copy()
    return torch.from_numpy(array[::-1][::-1]), lambda: array.fill(-1)


def written_through_dlpack(x):
    import torch as real_torch

    other = real_torch.from_dlpack(x)
    return x, lambda: other.fill_(-1)


def written_through_a_pointer(x):
    pointer = x.data_ptr()
    return x, lambda: ctypes.memset(pointer, 0, x.nbytes)


@pytest.mark.parametrize("size", [4096, SIZE])
@pytest.mark.parametrize(
    "share",
    [
        lambda x: (x, lambda: x.fill_(-1)),
        lambda x: (x, lambda: x.data[-3:].neg_()),
        lambda x: (x, x.neg_),
        written_through_numpy,
        borrowed,
        written_through_dlpack,
        written_through_a_pointer,
    ],
)
def test_a_later_write_does_not_reach_an_earlier_op(share, size):
    x, write = share(torch.full((size,), 2.0))

    def forward():
        y = x.relu()
        write()
        return y

    assert set(in_a_model(forward).tolist()) == {2}
    assert x[-1].item() != 2


def test_an_array_sees_a_write_to_its_tensor_at_once():
    x = torch.full((SIZE,), -2.0)
    array = x.numpy()
    assert in_a_model(lambda: (x.relu_(), array.min())[1]) == 0


@pytest.mark.parametrize("size", [4096, SIZE])
def test_freed_operands_are_not_overwritten_too_soon(size):
    operands = [torch.full((size,), 3.0)]

    def forward():
        y = operands.pop().relu()
        return y, [torch.full((size,), -1.0) for _ in range(4)]

    y, others = in_a_model(forward)
    assert set(y.tolist()) == {3}
    assert all(set(other.tolist()) == {-1} for other in others)


def test_unmapping_waits(monkeypatch):
    monkeypatch.setattr(memory, "_pool", memory.Pool(idle_limit=0))
    monkeypatch.setattr(memory, "_ARENA_BYTES", 1)
    monkeypatch.setattr(memory, "_LARGEST_RECENT", 0)
    x = torch.full((SIZE,), 3.0)
    assert set(in_a_model(lambda: x.relu().relu().relu()).tolist()) == {3}


def test_more_calls_than_the_queue_holds_and_than_programs_are_kept(monkeypatch):
    monkeypatch.setattr(programs, "_MOST_BYTES_KEPT", 0)
    x = torch.zeros(SIZE)

    def forward():
        for _ in range(5000):
            x.add_(1)
        return [x[start:].relu() for start in range(5)]

    assert all(set(y.tolist()) == {5000} for y in in_a_model(forward))


def test_an_error_leaves_nothing_queued():
    x = torch.ones(SIZE)
    with pytest.raises(ZeroDivisionError):
        in_a_model(lambda: (x.neg_(), 1 / 0))
    assert not backlog.busy
    assert not backlog.THREAD.is_inside


def train(steps=3):
    torch.manual_seed(0)
    layers = [nn.Conv2d(3, 40, 3, 2, 1), nn.BatchNorm2d(40), nn.ReLU(True), nn.MaxPool2d(2)]
    layers += [nn.Conv2d(40, 48, 3, padding=1), nn.SiLU(), nn.Flatten(), nn.Linear(48 * 144, 70)]
    model, x = nn.Sequential(*layers), torch.randn(4, 3, 48, 48)
    optimizer = torch.optim.SGD(model.parameters(), 0.01, momentum=0.9)
    for _ in range(steps):
        optimizer.zero_grad()
        model(x).square().mean().backward()
        optimizer.step()
    return [value.tolist() for value in model.state_dict().values()]


def test_training_gives_the_same_bits_as_without_a_queue(monkeypatch):
    queued = train()
    monkeypatch.setattr(backlog.THREAD, "is_inside", True)
    assert queued == train()


@pytest.mark.parametrize("shift", [0, 16, 8192, SIZE])
def test_a_chain_of_kernels_waits_where_their_memory_is_shifted(shift):
    values = torch.arange(2.0 * SIZE)
    first, second = values[:SIZE], values[shift : shift + SIZE]
    expected = np.arange(2.0 * SIZE)
    expected[:SIZE] *= -1
    result = in_a_model(lambda: (first.neg_(), second.neg())[1])
    np.testing.assert_array_equal(result.numpy(), -expected[shift : shift + SIZE])
