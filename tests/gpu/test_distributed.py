"""Collectives and DDP on GPU tensors. Each rank runs this file."""

import copy
import importlib
import os
import sys

import numpy as np
import pytest
import ranks

import reference_impl as torch
from reference_impl import distributed as dist
from reference_impl import nn

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs an NVIDIA GPU")

SIMULATED = "simulated_cuda" in sys.modules


def on_gpu(values, dtype=torch.float32):
    return torch.tensor(values).to(dtype).cuda()


def check_transport(rank, size, transport):
    x = on_gpu([1.0])
    dist.all_reduce(x)
    assert x.item() == size
    assert dist.group.WORLD._transport(x._backend).name == transport


def check_reductions(rank, size, transport):
    for dtype in (torch.float32, torch.float16, torch.bfloat16, torch.int64, torch.int16):
        for op, expected in [(dist.ReduceOp.SUM, [1, 3][size - 1]), (dist.ReduceOp.MAX, size)]:
            x = on_gpu([rank + 1] * 3, dtype)
            dist.all_reduce(x, op)
            assert x.cpu().tolist() == [expected] * 3, (dtype, op)
    dist.all_reduce(on_gpu([]))


def check_work_keeps_the_streams_order(rank, size, transport):
    count = 99 if os.getenv("GPU_PLUGIN") else 2**22 + 1  # the simulator runs thread by thread
    large = [torch.zeros(count, device="cuda") for _ in range(4)]
    works = [
        dist.all_reduce(x.add_(index * (rank + 1.0)), dist.ReduceOp.AVG, async_op=True)
        for index, x in enumerate(large)
    ]
    for index, (x, work) in enumerate(zip(large, works, strict=True)):
        work.wait()
        assert (x.cpu().numpy() == index * (size + 1) / 2).all()


def check_copies(rank, size, transport):
    x = on_gpu([[rank, 1], [2, rank]])
    dist.broadcast(x[:, 0], size - 1)
    assert x.tolist() == [[size - 1, 1], [2, rank]]
    gathered = torch.empty(size, 2, device="cuda")
    dist.all_gather_into_tensor(gathered, on_gpu([rank, 7]))
    assert gathered.tolist() == [[each, 7] for each in range(size)]
    received = on_gpu([-1])
    work = dist.isend(on_gpu([rank]), (rank + 1) % size)
    assert dist.recv(received, (rank - 1) % size) == received.item()
    work.wait()


def check_training(rank, size, transport):
    torch.manual_seed(0)
    layers = nn.Conv2d(2, 4, 3), nn.BatchNorm2d(4), nn.Flatten(), nn.Linear(16, 3)
    alone = nn.Sequential(*layers).double()
    model = nn.parallel.DistributedDataParallel(
        copy.deepcopy(alone).cuda(), device_ids=[0], bucket_cap_mb=2e-4
    )
    optimizers = [torch.optim.SGD(m.parameters(), lr=0.05, momentum=0.9) for m in (alone, model)]
    for batches in torch.randn(3, size, 4, 2, 4, 4, dtype=torch.float64):
        for batch in batches:
            (alone(batch).square().mean() / size).backward()
        model(batches[rank]).square().mean().backward()
        for optimizer in optimizers:
            optimizer.step()
            optimizer.zero_grad()
    for expected, found in zip(alone.parameters(), model.parameters(), strict=True):
        np.testing.assert_allclose(found.detach().cpu(), expected.detach(), atol=1e-10)
    model.eval()(batches[0])
    means = [None] * size
    dist.all_gather_object(means, model.module[1].running_mean.tolist())
    assert means[0] == means[-1]


SETUPS = [(1, "nccl", {}), (2, "mpi through pinned memory", {})]
if SIMULATED:
    SETUPS.append((2, "nccl", {"SIMULATED_GPU_EACH": "1"}))


@pytest.fixture(scope="module", params=SETUPS, ids=lambda setup: f"{setup[0]} by {setup[1]}")
def run(request):
    size, transport, env = request.param
    plugin = "simulated_cuda" if SIMULATED else ""
    return size, ranks.start(size, __file__, transport, env=env | {"GPU_PLUGIN": plugin})


@pytest.mark.parametrize("name", ranks.scenarios(globals()))
def test_on_one_gpu(run, name):
    ranks.assert_passed(name, *run)


if __name__ == "__main__":
    if os.getenv("GPU_PLUGIN"):
        importlib.import_module(os.environ["GPU_PLUGIN"])
    dist.init_process_group("nccl")
    ranks.play(globals(), dist.get_rank(), dist.get_world_size(), sys.argv[1])
    dist.destroy_process_group()
