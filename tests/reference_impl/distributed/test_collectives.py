"""Each collective, in two and in three real processes, each of which runs this file."""

import functools
import operator
import os
import time
from datetime import timedelta

import pytest
import ranks

import reference_impl as torch
from reference_impl import distributed as dist
from reference_impl.distributed import ReduceOp

INTEGERS = [torch.uint8, torch.int8, torch.int16, torch.int32, torch.int64]
FLOATS = [torch.float16, torch.bfloat16, torch.float32, torch.float64]
COMPLEX = [torch.complex64, torch.complex128]
REDUCTIONS = [
    (ReduceOp.SUM, operator.add, INTEGERS + FLOATS + COMPLEX),
    (ReduceOp.PRODUCT, operator.mul, INTEGERS + FLOATS),
    (ReduceOp.MIN, min, INTEGERS + FLOATS),
    (ReduceOp.MAX, max, INTEGERS + FLOATS),
    (ReduceOp.BAND, operator.and_, INTEGERS),
    (ReduceOp.BOR, operator.or_, INTEGERS),
    (ReduceOp.BXOR, operator.xor, INTEGERS),
]


def check_the_group(rank, size):
    assert (dist.is_initialized(), dist.get_backend(), dist.get_world_size()) == (
        True,
        "gloo",
        size,
    )
    assert (os.environ["LOCAL_RANK"], os.environ["WORLD_SIZE"]) == (str(rank), str(size))


def check_every_reduction(rank, size):
    for op, function, dtypes in REDUCTIONS:
        expected = [functools.reduce(function, range(base, base + size)) for base in (0, 1, 3)]
        for dtype in dtypes:
            x = torch.tensor([rank, rank + 1, rank + 3], dtype=dtype)
            assert dist.all_reduce(x, op) is None
            assert x.tolist() == expected, (op, dtype)
    flags = torch.tensor([True, rank == 1, False])
    dist.all_reduce(flags)
    assert flags.tolist() == [True, True, False]


def check_special_values(rank, size):
    for dtype in FLOATS:
        x = torch.tensor([float("nan") if rank == 1 else 0.0], dtype=dtype)
        dist.all_reduce(x, ReduceOp.MAX)
        assert x.isnan().item()
    x = torch.tensor(60000.0, dtype=torch.float16)
    dist.all_reduce(x, ReduceOp.AVG)
    assert x.item() == 60000


def check_sizes_and_layouts(rank, size):
    for count in (0, 1, 2**19, 800_003):
        x = torch.arange(count) * (rank + 1.0)
        dist.all_reduce(x, ReduceOp.AVG)
        assert x.equal(torch.arange(count) * (size + 1) / 2)
    whole = torch.arange(12.0).reshape(3, 4)
    part = whole[:, ::2] if rank else whole[:, ::2].t().contiguous().t()
    dist.all_reduce(part)
    assert part.tolist() == [[0, 2 * size], [4 * size, 6 * size], [8 * size, 10 * size]]
    assert whole[:, 1].tolist() == [1, 5, 9]


def check_background_work_keeps_its_order(rank, size):
    first, second, third = torch.ones(2, 3).t(), torch.ones(4), torch.tensor(rank)
    works = [dist.all_reduce(first, async_op=True), dist.barrier(async_op=True)]
    works.append(dist.all_reduce(second, async_op=True))
    dist.broadcast(third, 1)
    assert all(work.wait() and work.is_completed() for work in works)
    assert (first.tolist(), second.tolist(), third.item()) == ([[size] * 2] * 3, [size] * 4, 1)


def check_barrier(rank, size):
    time.sleep(0.05 * rank)
    arrived = time.time()
    dist.barrier()
    times = [None] * size
    dist.all_gather_object(times, (arrived, time.time()))
    assert max(before for before, _ in times) <= min(after for _, after in times)


def check_broadcast_and_reduce(rank, size):
    for dtype in [torch.bool, *INTEGERS, *FLOATS, *COMPLEX]:
        x = torch.full((2, 2), rank, dtype=dtype)
        dist.broadcast(x[:, 0], src=1)
        assert x.equal(torch.tensor([[1, rank]] * 2, dtype=dtype))
    x = torch.tensor([1.0], requires_grad=True)
    dist.reduce(x, dst=1)
    assert x.item() == (size if rank == 1 else 1)


def check_gathering(rank, size):
    own = torch.tensor([rank, 9], dtype=torch.bfloat16)
    expected = [[each, 9] for each in range(size)]
    parts = [torch.zeros_like(own) for _ in range(size)]
    dist.gather(own, parts if rank == 1 else None, dst=1)
    assert [part.tolist() for part in parts] == (expected if rank == 1 else [[0, 0]] * size)
    dist.all_gather(parts, own)
    assert [part.tolist() for part in parts] == expected
    whole = own.new_zeros(2, size).t()
    dist.all_gather_into_tensor(whole, own, async_op=True).wait()
    assert whole.tolist() == expected


def check_scattering(rank, size):
    whole, own = torch.arange(2.0 * size), torch.zeros(2)
    dist.scatter(own, list(whole.reshape(size, 2)) if rank == 1 else None, src=1)
    assert own.tolist() == [2 * rank, 2 * rank + 1]
    dist.reduce_scatter_tensor(own, whole)
    assert own.tolist() == [2 * rank * size, (2 * rank + 1) * size]
    dist.reduce_scatter(own, list(whole.reshape(size, 2) + rank), ReduceOp.MAX)
    assert own.tolist() == [2 * rank + size - 1, 2 * rank + size]
    assert whole.tolist() == list(range(2 * size))


def check_objects(rank, size):
    objects = [{"rank": rank}, torch.tensor([rank])]
    dist.broadcast_object_list(objects, src=1)
    assert (objects[0], objects[1].tolist()) == ({"rank": 1}, [1])
    found = [None] * size if rank == 0 else None
    dist.gather_object("x" * rank, found)
    assert rank or found == ["x" * each for each in range(size)]


def check_messages(rank, size):
    if rank == 1:
        dist.isend(torch.arange(6.0).reshape(2, 3).t(), 0, tag=5)
        dist.send(torch.ones(300_000, dtype=torch.bfloat16), 0)
        dist.send(torch.ones(2), 0)
        dist.send(torch.ones(4), 0)
    if rank == 0:
        large, columns = torch.zeros(300_000, dtype=torch.bfloat16), torch.zeros(3, 4)[:, ::2]
        assert dist.recv(large) == 1
        dist.irecv(columns, 1, tag=5).wait()
        assert (large.eq(1).all().item(), columns.tolist()) == (True, [[0, 3], [1, 4], [2, 5]])
        for _ in ("too short", "too long"):
            with pytest.raises(dist.DistError, match="recv of 12 bytes"):
                dist.recv(torch.zeros(3), 1)


def check_a_smaller_group(rank, size):
    members = list(range(1, size))
    group, x = dist.new_group(members, timedelta(minutes=1)), torch.tensor(rank)
    if rank == 0:
        assert (dist.get_rank(group), dist.get_world_size(group)) == (-1, -1)
        with pytest.warns(UserWarning, match="outside the group"):
            dist.all_reduce(x, group=group)
    else:
        assert (dist.get_rank(group), dist.get_process_group_ranks(group)) == (rank - 1, members)
        assert (dist.get_global_rank(group, 0), dist.get_group_rank(group, 1)) == (1, 0)
        dist.broadcast(x, src=size - 1, group=group)
    assert x.item() == (size - 1 if rank else 0)
    dist.destroy_process_group(group)


def check_ranks_out_of_step_are_told(rank, size):
    with pytest.raises(dist.DistError, match=r"0 is at all_reduce of 1 float32.* 1 is at .* of 2"):
        dist.all_reduce(torch.ones(rank + 1))
    with pytest.raises(dist.DistError, match="rank 1 is at barrier"):
        dist.barrier() if rank else dist.broadcast(torch.ones(1), 0)
    with pytest.raises(ValueError, match="the same ranks"):
        dist.new_group([rank])


def check_bad_calls(rank, size):
    x = torch.ones(2)
    for error, message, call in [
        (TypeError, "must be a Tensor", lambda: dist.all_reduce([1.0])),
        (TypeError, "must be a ReduceOp", lambda: dist.all_reduce(x, "sum")),
        (RuntimeError, "BAND is not defined", lambda: dist.all_reduce(x, ReduceOp.BAND)),
        (RuntimeError, "AVG is not defined", lambda: dist.all_reduce(x.long(), ReduceOp.AVG)),
        (ValueError, "no rank 7", lambda: dist.broadcast(x, 7)),
        (ValueError, "name the other rank", lambda: dist.send(x)),
        (RuntimeError, "the list needs", lambda: dist.all_gather([x], x)),
        (RuntimeError, "elements of", lambda: dist.all_gather_into_tensor(x, x)),
        (ValueError, "must give a list", lambda: dist.gather(x, dst=rank)),
        (ValueError, "distinct ranks", lambda: dist.new_group([0, 0])),
        (ValueError, "default group already", dist.init_process_group),
    ]:
        with pytest.raises(error, match=message):
            call()


def check_starting_again(rank, size):
    dist.destroy_process_group()
    with pytest.raises(ValueError, match="call init_process_group first"):
        dist.get_rank()
    with pytest.raises(ValueError, match="backend must be"):
        dist.init_process_group("glue")
    with pytest.raises(ValueError, match=f"this is rank {rank} of {size}"):
        dist.init_process_group(rank=rank, world_size=5)
    dist.init_process_group("NCCL", "env://", world_size=size, rank=rank)
    x = torch.ones(())
    dist.all_reduce(x)
    assert (dist.get_backend(), x.item()) == ("nccl", size)


@pytest.fixture(scope="module", params=[2, 3])
def run(request):
    return request.param, ranks.start(request.param, __file__)


@pytest.mark.parametrize("name", ranks.scenarios(globals()))
def test_on_several_ranks(run, name):
    ranks.assert_passed(name, *run)


def test_the_run_ends_well(run):
    _, (status, output) = run
    assert status == 0, output


if __name__ == "__main__":
    dist.init_process_group("gloo")
    ranks.play(globals(), dist.get_rank(), dist.get_world_size())
