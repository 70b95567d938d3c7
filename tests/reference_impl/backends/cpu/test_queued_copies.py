"""Copies and fills stay in the queue inside a model's call, and nobody can tell."""

import numpy as np
import pytest

import reference_impl as torch
from reference_impl.backends.cpu import backlog
from reference_impl.nn import functional as F

pytestmark = pytest.mark.usefixtures("kernels")

ROWS = torch.arange(200).flip(0)

CALLS = {
    "clone": lambda y: y.clone(),
    "small clone": lambda y: y[0, :3].clone(),
    "contiguous": lambda y: y.t().contiguous(),
    "reshape": lambda y: y.t().reshape(-1),
    "double": lambda y: y.double(),
    "copy_": lambda y: y.copy_(y[0].clone()),
    "overlapping copy_": lambda y: y[1:, 1:].copy_(y[:-1, :-1]),
    "zero_": lambda y: y.zero_(),
    "fill_": lambda y: y[:, 1].fill_(7),
    "fill_ with an element": lambda y: y.fill_(y[3, 4]),
    "zeros_like": torch.zeros_like,
    "cat": lambda y: torch.cat([y[:, :1], y, y], 1),
    "stack": lambda y: torch.stack([y, y]),
    "repeat": lambda y: y.repeat(2, 1),
    "flip": lambda y: y.flip(1),
    "triu": lambda y: y.triu(),
    "pad": lambda y: F.pad(y, (1, 2), value=3.0),
    "dropout": F.dropout,
    "dropout in place": lambda y: F.dropout(y, inplace=True),
    "embedding": lambda y: F.embedding(ROWS, y),
}


def behind(function, x):
    """Call the function on a result that a kernel has yet to write."""
    matrix = torch.ones(768, 768)

    def forward():
        stall = matrix @ matrix
        return function(x.relu()), stall

    return backlog.run_ahead(forward)[0]


@pytest.fixture
def x():
    return torch.arange(200.0 * 301).view(200, 301).clone()


@pytest.mark.parametrize("name", CALLS)
def test_it_stays_queued_and_gives_the_same_values(name, x, monkeypatch):
    torch.manual_seed(0)
    expected = CALLS[name](x.relu()).tolist()

    def call(y):
        with monkeypatch.context() as patch:
            patch.setattr(backlog, "wait", lambda: pytest.fail("it waited for the queue"))
            return CALLS[name](y)

    torch.manual_seed(0)
    assert behind(call, x).tolist() == expected


def test_new_memory_is_not_written_before_its_last_reader_has_run(x):
    def call(y):
        kept = y.clone().clone()
        blank = torch.empty(x.shape)  # on the memory of the first clone
        blank.numpy().fill(-1)
        return kept

    assert behind(call, x).tolist() == x.tolist()


def test_a_copy_reads_and_writes_shared_memory_at_once(x):
    array = np.zeros(x.shape, np.float32)

    def call(y):
        shared = torch.from_numpy(array).copy_(y)
        assert array[-1, -1] == x.numel() - 1
        kept = shared.clone()
        array.fill(-1)
        return kept

    assert behind(call, x).tolist() == x.tolist()


def test_a_dtype_without_a_kernel_waits(x):
    assert behind(lambda y: y.cdouble().clone().real, x).tolist() == x.tolist()
