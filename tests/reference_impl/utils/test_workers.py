"""The loader's worker processes: what they deliver, how they fail, and what they leave behind."""

import multiprocessing
import os
import random
import signal
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import numpy as np
import psutil
import pytest

import reference_impl as torch
from reference_impl.utils.data import DataLoader, IterableDataset, default_collate, get_worker_info
from reference_impl.utils.data._utils import transport

LARGE = 1 << 15  # float32 elements: enough to travel in shared memory


class Calling:
    def __init__(self, sample, length):
        self.sample, self.length = sample, length

    def __len__(self):
        return self.length

    def __getitem__(self, index):
        return self.sample(index)


def loader(sample, length, batch_size=None, num_workers=2, **options):
    options = {"multiprocessing_context": "fork", "timeout": 60} | options
    return DataLoader(Calling(sample, length), batch_size, num_workers=num_workers, **options)


def large(index):
    return torch.full((LARGE,), float(index))


def values(batches):
    """The one value that fills each batch."""
    return [np.unique(np.asarray(batch)).item() for batch in batches]


def segments():
    lines = Path("/proc/self/maps").read_text().splitlines()
    return [line for line in lines if "reference_impl batch" in line]


@pytest.fixture(autouse=True)
def nothing_is_left_behind():
    before = set(multiprocessing.active_children()), set(segments())
    yield
    assert set(multiprocessing.active_children()) <= before[0]
    assert set(segments()) <= before[1]


@pytest.mark.parametrize(("in_order", "first"), [(True, 0), (False, 1)])
def test_a_slow_batch_is_overtaken_only_if_that_is_allowed(in_order, first):
    slow_start = loader(lambda i: time.sleep(0 if i else 0.7) or i, 9, in_order=in_order)
    delivered = list(slow_start)
    assert delivered[0] == first
    assert (delivered if in_order else sorted(delivered)) == list(range(9))


@pytest.mark.parametrize("batch_size", [None, 2])
@pytest.mark.parametrize(
    "make",
    [
        lambda: torch.arange(LARGE).view(2, -1).t(),
        lambda: torch.arange(LARGE * 2)[::2],
        lambda: torch.ones(1).expand(LARGE),
        lambda: torch.arange(LARGE * 2).bfloat16(),
        lambda: torch.tensor(True),
        lambda: torch.empty(0, 3),
        lambda: torch.from_numpy(np.frombuffer(bytes(4 * LARGE), np.uint8)),
    ],
)
def test_any_tensor_arrives_whole_and_writable(make, batch_size):
    (batch,) = loader(lambda _: {"x": make()}, batch_size or 1, batch_size, num_workers=1)
    wanted = torch.stack([make()] * 2) if batch_size else make()
    assert (batch["x"].dtype, batch["x"].shape) == (wanted.dtype, wanted.shape)
    assert batch["x"].tolist() == wanted.tolist()
    batch["x"].zero_()


def test_streams_take_turns_until_each_has_ended():
    class Uneven(IterableDataset):
        def __iter__(self):
            number = get_worker_info().id
            return iter(range(100 * number, 100 * number + [3, 0, 7][number]))

    uneven = DataLoader(Uneven(), 2, num_workers=3, multiprocessing_context="fork")
    wanted = [[0, 1], [200, 201], [2], [202, 203], [204, 205], [206]]
    assert [batch.tolist() for batch in uneven] == wanted


def test_each_worker_and_epoch_has_its_own_repeatable_seeds():
    def draw(_):
        assert torch.initial_seed() == get_worker_info().seed
        return random.random(), np.random.rand(), torch.rand(()).item()

    def two_epochs():
        drawing = loader(draw, 2, generator=torch.Generator().manual_seed(1), collate_fn=tuple)
        return [*drawing, *drawing]

    assert len(np.unique(two_epochs())) == 12
    assert two_epochs() == two_epochs()


def test_persistent_workers_are_set_up_once_and_forget_an_abandoned_epoch():
    started = []
    lasting = loader(
        lambda i: (large(i), os.getpid(), started),
        6,
        persistent_workers=True,
        worker_init_fn=started.append,
    )
    _, first_pid, _ = next(iter(lasting))
    for _ in range(2):
        tensors, pids, calls = zip(*lasting, strict=True)
        assert values(tensors) == list(range(6))
        assert (pids[0], calls[:2]) == (first_pid, ([0], [1]))


def test_compiled_kernels_run_on_one_thread_after_a_fork():
    square = torch.ones(128, 128)
    assert (square @ square)[0, 0] == 128
    products = loader(lambda _: ((square @ square).sum().item(), torch.get_num_threads()), 2)
    assert list(products) == [[128**3, 1]] * 2


def test_a_worker_does_arithmetic_in_place():
    mean = torch.tensor([[1.0], [2.0]])
    (image,) = loader(lambda _: torch.full((2, LARGE), 8).float().sub_(mean).div_(2), 1)
    assert values(image) == [3.5, 3]


def test_segments_are_reused():
    assert len({batch.data_ptr() for batch in loader(large, 40, 2, num_workers=1)}) <= 4


@pytest.mark.parametrize(
    "keep", [lambda x: x, lambda x: x[0, 5:], torch.Tensor.numpy, np.from_dlpack]
)
def test_what_the_user_keeps_is_never_overwritten(keep):
    assert values([keep(batch) for batch in loader(large, 12, 1)]) == list(range(12))


def test_keeping_every_batch_takes_no_descriptors():
    descriptors = psutil.Process().num_fds()
    held = list(loader(large, 300, 1, num_workers=1))
    assert values(held) == list(range(300))
    assert psutil.Process().num_fds() <= descriptors


def test_a_worker_that_rewrites_its_own_batch_does_not_reach_the_users():
    class Rewriting(IterableDataset):
        def __iter__(self):
            batch = default_collate([large(0)])
            return (batch.fill_(step) for step in range(6))

    rewriting = DataLoader(Rewriting(), None, num_workers=1, multiprocessing_context="fork")
    assert values(list(rewriting)) == list(range(6))


def test_a_batch_outlasts_its_owner_in_a_forked_process():
    source = iter(loader(large, 12, 1, num_workers=1))
    held, go = [next(source)], multiprocessing.get_context("fork").Event()
    reader = iter(loader(lambda _: go.wait() and held[0].max().item(), 1, num_workers=1))
    held.clear()
    assert values(source) == list(range(1, 12))
    go.set()
    assert list(reader) == [0]


def test_batches_take_the_pipe_when_there_is_no_shared_memory(monkeypatch):
    def refuse(capacity):
        raise OSError("no space")

    monkeypatch.setattr(transport, "nameless_file", refuse)
    assert values(list(loader(large, 6, 1))) == list(range(6))


class Awkward(Exception):
    def __init__(self, first, second):
        super().__init__(f"{first} and {second}")


@pytest.mark.parametrize(
    "error", [lambda: KeyError("k"), lambda: OSError(2, "x"), lambda: Awkward(1, 2)]
)
def test_an_exception_arrives_in_its_turn_with_its_cause(error):
    def sample(index):
        if index == 1:
            raise error() from ZeroDivisionError("the root")
        return index

    batches = iter(loader(sample, 3))
    assert next(batches) == 0
    with pytest.raises(type(error())) as caught:
        next(batches)
    assert str(caught.value) == str(error())
    for part in ("worker 1", "in sample", "ZeroDivisionError: the root"):
        assert part in str(caught.value.__cause__)
    assert list(batches) == [2]


def test_a_batch_that_cannot_be_pickled_or_a_failed_start_is_an_error():
    with pytest.raises(TypeError, match="pickle"):
        list(loader(lambda i: (large(i), (x for x in ())), 2))
    with pytest.raises(ZeroDivisionError):
        list(loader(large, 2, worker_init_fn=lambda number: 1 / number))


@pytest.mark.parametrize(
    ("die", "cause"),
    [(lambda: os._exit(3), "status 3"), (lambda: signal.raise_signal(signal.SIGKILL), "killed")],
)
def test_a_dead_worker_is_an_error_even_while_another_hangs(die, cause):
    batches = iter(loader(lambda index: die() if index else time.sleep(60), 4))
    with pytest.raises(RuntimeError, match=f"worker 1 .*{cause}"):
        next(batches)
    with pytest.raises(RuntimeError, match="earlier error"):
        next(batches)


def test_a_late_batch_times_out():
    with pytest.raises(RuntimeError, match="timed out"):
        list(loader(time.sleep, 2, timeout=0.3))


def test_an_abandoned_iterator_ends_its_workers():
    for _, pid in loader(lambda i: (large(i), os.getpid()), 100):
        assert psutil.pid_exists(pid)
        break
    assert not psutil.pid_exists(pid)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_busy_workers_end_when_their_parent_is_killed(tmp_path, method):
    script = f"""
        import os, time
        import reference_impl as torch

        class Slow(torch.utils.data.Dataset):
            def __getitem__(self, index):
                time.sleep(0 if index < 2 else 100)
                return torch.full(({LARGE},), os.getpid())

        if __name__ == "__main__":
            options = dict(sampler=range(9), num_workers=2, multiprocessing_context="{method}")
            for batch in torch.utils.data.DataLoader(Slow(), **options):
                print(batch.max().item(), flush=True)
    """
    (tmp_path / "train.py").write_text(textwrap.dedent(script))
    with subprocess.Popen(
        [sys.executable, tmp_path / "train.py"], stdout=subprocess.PIPE
    ) as parent:
        pids = {int(parent.stdout.readline()) for _ in range(2)}
        parent.kill()
        parent.communicate(timeout=20)  # the pipe closes only when the workers have ended too
    assert len(pids) == 2
