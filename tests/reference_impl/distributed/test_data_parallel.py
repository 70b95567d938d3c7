"""DistributedDataParallel in two real processes, each of which runs this file."""

import copy
import gc
import importlib
import sys

import numpy as np
import pytest
import ranks

import reference_impl as torch
from reference_impl import distributed as dist
from reference_impl import nn
from reference_impl.distributed._transport import Transport
from reference_impl.nn.parallel import DistributedDataParallel


def convolutional(library, seed):
    """A float64 model whose weights depend on the seed alone, and not on the library."""
    layers = library.nn
    model = layers.Sequential(
        *(layers.Conv2d(2, 4, 3), layers.BatchNorm2d(4), layers.ReLU(), layers.Flatten()),
        *(layers.Linear(36, 5), layers.BatchNorm1d(5), layers.Linear(5, 3)),
    ).double()
    random = np.random.default_rng(seed)
    for tensor in (*model.parameters(), model[1].running_mean):
        tensor.data.copy_(library.tensor(random.normal(size=tuple(tensor.shape))))
    return model


def train(library, rank, **options):
    """The state after steps with and without accumulation, and with evaluation between them."""
    model = library.nn.parallel.DistributedDataParallel(convolutional(library, rank), **options)
    optimizer = library.optim.SGD(model.parameters(), lr=0.05, momentum=0.9)
    random = np.random.default_rng(10 + rank)

    def loss():
        return model(library.tensor(random.normal(size=(4 + rank, 2, 5, 5)))).tanh().mean()

    for step in range(5):
        optimizer.zero_grad(set_to_none=step != 3)
        if step == 1:
            with model.no_sync():
                loss().backward()
        if step == 2:
            loss().backward()
            with library.no_grad():
                loss()
        loss().backward()
        optimizer.step()
    return {name: value.numpy().copy() for name, value in model.state_dict().items()}


def everyones(value):
    values = [None, None]
    dist.all_gather_object(values, value)
    return values


def check_training_matches_torch(rank, folder):
    oracle = importlib.import_module("torch")
    oracle.distributed.init_process_group("gloo", f"file://{folder}/store", rank=rank, world_size=2)
    expected = train(oracle, rank)
    oracle.distributed.destroy_process_group()
    for overlaps, bucket_cap_mb in [(False, None), (False, 1e-4), (True, 1e-4), (True, 1e-3)]:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Transport, "overlaps", overlaps)  # as it does between hosts
            state = train(torch, rank, bucket_cap_mb=bucket_cap_mb)
        assert list(state) == list(expected)
        for name, value in state.items():
            np.testing.assert_allclose(value, expected[name], rtol=1e-9, atol=1e-12, err_msg=name)
            if name.endswith(("weight", "bias")):
                np.testing.assert_array_equal(*everyones(value))


def check_no_sync_keeps_gradients_local(rank, folder):
    model = DistributedDataParallel(nn.Linear(1, 1))
    x = torch.tensor([[rank + 1.0]])
    with model.no_sync():
        model(x).sum().backward()
    grad = model.module.weight.grad
    seen = grad.numpy()
    assert seen.item() == rank + 1
    model(x).sum().backward()
    assert (model.module.weight.grad is grad, seen.item()) == (True, 3)


def check_ranks_with_different_layouts_agree(rank, folder):
    for channels, odd_rank in [(3, 0), (3, 1), (128, 0), (128, 1)]:  # packed, and sent alone
        torch.manual_seed(0)
        plain = nn.Conv2d(channels, channels, 3).double()
        layout = torch.channels_last if rank == odd_rank else torch.contiguous_format
        model = DistributedDataParallel(copy.deepcopy(plain).to(memory_format=layout))
        images = torch.randn(2, channels, 4, 4, dtype=torch.float64)
        (plain(images).square().sum() / 2).backward()
        model(images[rank : rank + 1]).square().sum().backward()
        weight = model.module.weight
        assert weight.grad.stride() == weight.stride()
        np.testing.assert_allclose(weight.grad.numpy(), plain.weight.grad.numpy(), atol=1e-12)


def check_gradients_outlive_the_next_step(rank, folder):
    model = DistributedDataParallel(nn.Linear(1, 1))
    kept = []
    for step in range(3):
        model.zero_grad()
        model(torch.tensor([[float(step + rank)]])).sum().backward()
        kept.append(model.module.weight.grad)
    assert [grad.item() for grad in kept] == [0.5, 1.5, 2.5]


class Branches(nn.Module):
    def __init__(self):
        super().__init__()
        for index, dtype in enumerate((torch.float32, torch.bfloat16, torch.float32)):
            self.register_parameter(f"scale{index}", nn.Parameter(torch.ones(2, dtype=dtype)))

    def forward(self, x, chosen):
        return {"loss": sum((getattr(self, f"scale{index}") * x).sum() for index in chosen) + x}


def check_unused_parameters_can_be_found(rank, folder):
    model = DistributedDataParallel(Branches(), find_unused_parameters=True)
    x = torch.tensor(4.0, requires_grad=True)
    for choices, expected in [
        (([0], [1]), [2, 2, None]),
        (([0, 2], [2]), [2, None, 4]),
        (([], [1]), [None, 2, None]),
    ]:
        model.zero_grad()
        loss = model(x, choices[rank])["loss"]
        torch.autograd.grad(loss, x, retain_graph=True)  # which is no step
        loss.backward()
        grads = [each.grad for each in model.parameters()]
        assert [None if grad is None else grad[0].item() for grad in grads] == expected


def check_an_unused_parameter_is_named(rank, folder):
    model = DistributedDataParallel(Branches())
    with pytest.raises(RuntimeError, match=r"reached scale1\. .* find_unused_parameters=True"):
        model(torch.tensor(1.0), [0, 2])["loss"].backward()


def check_different_models_are_refused(rank, folder):
    with pytest.raises(RuntimeError, match=r"0 has weight of shape \[2, 3\].*1 has .* \[3, 2\]"):
        DistributedDataParallel(nn.Linear(3 - rank, 2 + rank))
    with pytest.raises(RuntimeError, match=r"rank 0 has nothing more, but rank 1 has bias"):
        DistributedDataParallel(nn.Linear(2, 2, bias=rank == 1))
    with pytest.raises(RuntimeError, match="no parameter of the module requires grad"):
        DistributedDataParallel(nn.ReLU())


def check_buffers_can_stay_local(rank, folder):
    for options, at_start in [
        ({"broadcast_buffers": False}, rank),
        ({"forward_sync_buffers": False}, 0),
    ]:
        norm = nn.BatchNorm1d(1).eval()
        norm.running_mean.fill_(rank)
        model = DistributedDataParallel(norm, **options)
        norm.running_mean.add_(rank)
        model(torch.ones(2, 1))
        assert norm.running_mean.item() == at_start + rank


def check_a_copy_works_and_a_dropped_wrapper_lets_go(rank, folder):
    model = copy.deepcopy(DistributedDataParallel(nn.Linear(1, 1)))
    layer, x = model.module, torch.tensor([[rank + 1.0]])
    model(x).sum().backward()
    assert layer.weight.grad.item() == 1.5
    model(x)
    del model
    gc.collect()
    layer(x).sum().backward()
    assert layer.weight.grad.item() == 2.5 + rank


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ranks")
    return ranks.start(2, __file__, folder, env={"GLOO_SOCKET_IFNAME": "lo"})


@pytest.mark.parametrize("name", ranks.scenarios(globals()))
def test_on_two_ranks(run, name):
    ranks.assert_passed(name, 2, run)


if __name__ == "__main__":
    dist.init_process_group("gloo")
    ranks.play(globals(), dist.get_rank(), sys.argv[1])
