"""The CUDA back end on a GPU. `pytest -p simulated_cuda` runs these on a simulated one."""

import copy
import sys

import numpy as np
import pytest

import reference_impl as torch
from reference_impl import nn
from reference_impl.backends.testing import BackendContract

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs an NVIDIA GPU")


class TestCuda(BackendContract):
    device = "cuda"
    fused = (
        *("pointwise", "sum", "matmul", "linear", "max_pool", "max_pool_grad", "sgd_steps"),
        *("convolution", "convolution_input_grad", "convolution_weight_grad"),
        *("batch_norm", "batch_norm_grads", "increment", "cross_entropy", "cross_entropy_grad"),
    )


def test_tensors_move_and_take_their_gradients_along():
    x = torch.tensor([1.0, 2.0], requires_grad=True)
    y = x.cuda() * torch.tensor(3.0)
    assert (y.device, y.is_cuda, y.get_device()) == (torch.device("cuda", 0), True, 0)
    y.sum().backward()
    assert (x.grad.tolist(), x.grad.is_cpu) == ([3.0, 3.0], True)
    assert repr(y.detach()) == "tensor([3., 6.], device='cuda:0')"


def test_pinned_batches_reach_the_gpu():
    rows = torch.arange(12.0).view(4, 3)
    batches = list(torch.utils.data.DataLoader(rows, batch_size=2, pin_memory=True))
    assert [x.is_pinned() for x in (rows, *batches, batches[0][1:])] == [False, True, True, True]
    assert batches[0].pin_memory() is batches[0]
    moved = [batch.cuda(non_blocking=True) for batch in batches]
    assert torch.cat(moved).tolist() == rows.tolist()


def test_mixing_devices_is_an_error():
    x = torch.ones(2, 2)
    for call in (torch.add, torch.mm, lambda a, b: torch.cat([a, b])):
        with pytest.raises(RuntimeError, match="some are on cuda:0 and some on cpu"):
            call(x.cuda(), x)
    with pytest.raises(TypeError, match=r"use tensor\.cpu\(\)"):
        x.cuda().numpy()


def test_running_out_of_memory_is_an_error_that_can_be_survived():
    with pytest.raises(torch.cuda.OutOfMemoryError, match="CUDA out of memory: 4,194,304"):
        torch.empty(2**40, device="cuda")
    assert torch.ones(2, device="cuda").sum().item() == 2


def test_memory_statistics():
    torch.cuda.reset_peak_memory_stats()
    before = torch.cuda.memory_allocated()
    x = torch.empty(2**20, device="cuda")
    assert torch.cuda.memory_reserved() >= torch.cuda.memory_allocated() == before + x.nbytes
    del x
    assert torch.cuda.memory_allocated() == before
    assert torch.cuda.max_memory_allocated() == before + 2**22


def test_streams_and_events():
    side = torch.cuda.Stream()
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    start.record()
    side.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(side):
        assert torch.cuda.current_stream() == side
        x = torch.ones(1000, device="cuda") * 2
    torch.cuda.current_stream().wait_stream(side)
    end.record()
    end.synchronize()
    assert torch.cuda.current_stream() == torch.cuda.default_stream()
    assert x.sum().item() == 2000
    assert start.elapsed_time(end) > 0


@pytest.mark.parametrize("dtype", [torch.int8, torch.int64, torch.bfloat16, torch.complex64])
def test_accumulating_a_dtype_without_atomics(dtype):
    x = torch.zeros(2, dtype=dtype, device="cuda")
    x.index_put_((torch.tensor([1, 1]),), torch.tensor([-3, 1]).to(x), accumulate=True)
    assert x.tolist() == [0, -2]


def test_subnormal_numbers_are_kept():
    tiny = torch.tensor([1e-40], device="cuda")
    assert (tiny > 0).item()
    assert (tiny * 2).item() == 2 * tiny.item()
    assert tiny.log().item() == pytest.approx(-92.1034)


def test_a_lone_zero_keeps_its_sign():
    assert str(torch.tensor(-0.0).cuda().item()) == "-0.0"


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16, torch.bfloat16, torch.complex64])
def test_filling_with_zero_keeps_its_sign(dtype):
    filled = torch.empty(3, dtype=dtype, device="cuda").fill_(-0.0)
    assert filled.cpu().real.signbit().all()
    assert torch.linspace(-0.0, 1, 1, dtype=dtype, device="cuda").cpu().real.signbit().all()


def test_a_real_signal_may_start_anywhere_in_its_memory():
    spectrum = torch.fft.rfft(torch.ones(5, device="cuda")[1:])
    assert spectrum.tolist() == [4, 0, 0]


def test_a_replayed_convolution_sees_new_values():
    images, weight = torch.ones(1, 4, 5, 5, device="cuda"), torch.ones(4, 4, 3, 3, device="cuda")
    for value in range(2, 8):
        weight.fill_(value)
        assert torch.conv2d(images, weight).max().item() == 36 * value


def test_a_weights_gradient_over_many_pixels_can_be_captured(monkeypatch):
    monkeypatch.setattr(torch.backends.cudnn, "allow_tf32", False)
    images = torch.ones(2, 4, 100, 100, device="cuda")
    weight = torch.ones(4, 4, 1, 1, device="cuda", requires_grad=True)
    upstream = torch.ones_like(images)
    torch.autograd.grad(torch.conv2d(images, weight), weight, upstream)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        (grad,) = torch.autograd.grad(torch.conv2d(images, weight), weight, upstream)
    graph.replay()
    assert grad.flatten().tolist() == [20_000] * 16


INF = float("inf")
REALS = [0.0, -0.0, 1.0, -1.0, 0.1, -0.1, 7.5, 1e30, INF, -INF, float("nan")]


@pytest.mark.parametrize(
    ("function", "values"),
    [
        (torch.fmod, [2**62 + 1, -(2**62) - 3, 10, -7, 1]),
        (torch.floor_divide, REALS),
        (torch.bitwise_left_shift, [2**53, -(2**32), -1, 3, 64]),
        (torch.bitwise_right_shift, [2**53, -(2**32), -1, 3, 64]),
        (torch.div, [complex(x, y) for x in (0, 2, -1e30, INF) for y in (0, -3, 1e-30)]),
        (lambda a, b: (a * b).expm1(), [1e-9 + 2e-9j, 1, -2 + 1j]),
        (lambda a, b: torch.special.bessel_j0(a + 0 * b[0]), [1.0, INF]),
        (lambda a, b: torch.special.scaled_modified_bessel_k0(a * b), [0.5, 30.0, 1e15]),
        (lambda a, b: torch.special.scaled_modified_bessel_k1(a * b), [0.5, 30.0, 1e15]),
        (lambda a, b: (a * b).kthvalue(2).values, [float("nan"), 3.0, 1.0, 2.0]),
    ],
)
def test_arithmetic_that_cupy_gets_roughly_is_the_cpus(function, values):
    row = torch.tensor(values)
    found = function(row.cuda().unsqueeze(1), row.cuda()).cpu()
    wanted = function(row.unsqueeze(1), row)
    np.testing.assert_allclose(found.numpy(), wanted.numpy(), rtol=1e-6)


def test_a_function_that_cupy_lacks_runs_on_the_host_and_is_counted():
    backend = torch.ones(1, device="cuda")._backend
    before = torch.backends.host_copies().get("scipy.special.spence", 0)
    result = backend.scipy("special").spence(backend.xp.ones(1))
    assert backend.to_host(result).tolist() == [0]
    assert torch.backends.host_copies()["scipy.special.spence"] == before + 1


def test_deterministic_mode_adds_floats_on_the_host():
    x = torch.arange(9.0, device="cuda").view(1, 1, 3, 3).requires_grad_()
    before = torch.backends.host_copies().get("numpy.add.at", 0)
    torch.use_deterministic_algorithms(True)
    try:
        nn.functional.max_pool2d(x, 3, 1, 1).sum().backward()
    finally:
        torch.use_deterministic_algorithms(False)
    assert x.grad.flatten().tolist() == [0, 0, 0, 0, 1, 2, 0, 2, 4]
    assert torch.backends.host_copies()["numpy.add.at"] == before + 1


def training_step(model):
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1, momentum=0.9)
    images = torch.arange(2 * 3 * 8 * 8.0, device="cuda").sin().view(2, 3, 8, 8)
    labels = torch.tensor([0, 2], device="cuda")

    def step():
        optimizer.zero_grad()
        nn.functional.cross_entropy(model(images), labels).backward()
        optimizer.step()

    return step


def small_network():
    layers = [nn.Conv2d(3, 4, 3), nn.BatchNorm2d(4), nn.ReLU(inplace=True), nn.MaxPool2d(2)]
    return nn.Sequential(*layers, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(4, 3)).cuda()


def test_a_captured_training_step_does_what_an_eager_one_does():
    static = small_network()
    eager = copy.deepcopy(static)
    static_step, eager_step = training_step(static), training_step(eager)
    copies = torch.backends.host_copies()
    static_step()
    static_step()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        static_step()
    for _ in range(3):
        graph.replay()
    # Unlike a GPU, the simulator also runs the step while it captures it.
    for _ in range(5 + ("simulated_cuda" in sys.modules)):
        eager_step()
    for name, value in static.state_dict().items():
        assert torch.allclose(value, eager.state_dict()[name], atol=1e-4), name
    assert torch.backends.host_copies() == copies


@pytest.mark.parametrize("call", [lambda x: x.item(), torch.rand_like, lambda x: x.cpu()])
def test_what_a_replay_could_not_repeat_is_refused(call):
    x = torch.ones(1, device="cuda")
    refused = pytest.raises(RuntimeError, match="cannot be part of a CUDA graph")
    with refused, torch.cuda.graph(torch.cuda.CUDAGraph()):
        call(x + 1)
    assert x.item() == 1


def test_a_training_step_has_the_same_addresses_each_time_and_few_launches(monkeypatch):
    from reference_impl.backends.cuda import replays, sgd

    step, captures, launches = training_step(small_network()), [], []
    for _ in range(4):
        step()
    monkeypatch.setattr(replays, "_captured", lambda *call: captures.append(call))
    monkeypatch.setattr(sgd, "update", lambda *call: launches.append(call))
    for _ in range(3):
        step()
    assert (len(captures), len(launches)) == (0, 3)


def test_a_kernels_result_is_not_reused_while_anything_shows_its_memory():
    x = torch.ones(4, 6, device="cuda")
    row, array = (x * 2)[1], (x * 3)[2]._array
    later = [x * 0 for _ in range(4)]
    assert (row.tolist(), array.get().tolist()) == ([2] * 6, [3] * 6)
    assert not any(each.any() for each in later)


def test_arrays_that_wait_for_reuse_do_not_count_as_allocated():
    x = torch.ones(2**18, device="cuda")
    before = torch.cuda.memory_allocated()
    for _ in range(2):
        torch.cuda.reset_peak_memory_stats()
        results = [x * 2, x * 3]
        assert torch.cuda.memory_allocated() == before + 2 * x.nbytes
        del results
        assert torch.cuda.memory_allocated() == before
        assert torch.cuda.max_memory_allocated() == pytest.approx(before + 2 * x.nbytes, rel=0.02)


def test_reusing_arrays_raises_the_peak():
    x = torch.ones(2**16, device="cuda")
    held = [x.relu() for _ in range(4)]
    held.clear()
    torch.cuda.reset_peak_memory_stats()
    before = torch.cuda.max_memory_allocated()
    held += [x.relu() for _ in range(3)]
    held.clear()
    assert torch.cuda.max_memory_allocated() - before == pytest.approx(
        3 * x.nbytes, abs=before / 50
    )


def test_changing_shapes_do_not_pile_up_memory():
    x = torch.ones(2**12, device="cuda")
    torch.cuda.empty_cache()
    torch.cuda.reset_peak_memory_stats()
    pool = x._backend.allocator.default_pool
    for size in range(2**12 - 40, 2**12):
        x[:size].relu()
    assert pool.used_bytes() <= 4 * torch.cuda.max_memory_allocated()
