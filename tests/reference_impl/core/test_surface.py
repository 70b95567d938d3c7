"""torch's smaller names, by running each script on both libraries."""

import warnings

import numpy as np
import pytest
import torch as real

import reference_impl

SCRIPTS = """
torch.pi, torch.e, torch.inf, torch.nan, x[torch.newaxis]
torch.LongTensor([1, 2]), torch.FloatTensor(2, 3).shape, torch.ByteTensor(), torch.BoolTensor([2])
torch.DoubleTensor(np.arange(2)), torch.IntTensor(torch.Size([2])).shape, torch.LongTensor([1.5])
torch.FloatTensor(x), torch.Tensor(x.long()), torch.Tensor([1]), torch.HalfTensor.dtype
torch.LongTensor(x)
torch.FloatTensor(1.5)
torch.FloatTensor(1, device="cuda")
[isinstance(t, torch.FloatTensor) for t in (x, x.double(), 1.0, torch.nn.Parameter(x))]
isinstance(x, torch.cuda.FloatTensor), torch.cuda.LongTensor.is_cuda, torch.LongTensor
x.type(), x.cfloat().type(), x.type(torch.int8), x.type("torch.LongTensor"), x.type(x.type()) is x
x.type(torch.DoubleTensor), x.double().type(torch.Tensor)
x.type("torch.Nothing")
[torch.typename(each) for each in (x, 1, len, np.ndarray, None)]
x.new(size=(1, 2)).shape, x.new(x.untyped_storage()), x.new([1]), x.new(2, 1).shape, x.new()
torch.result_type(2, tensor=x), torch.result_type(scalar1=1, scalar2=True), torch.result_type(x, other=1j)
torch.result_type(x)
b = bytearray(range(8)); torch.frombuffer(b, dtype=torch.int16, count=2, offset=2).zero_(); b
torch.frombuffer(b"abc", dtype=torch.int16)
torch.frombuffer(b"", dtype=torch.uint8)
a = np.ones(2); torch.asarray(a).zero_(); torch.asarray(a, copy=True).add_(1); a
torch.asarray(bytearray(4)), torch.asarray(np.float64(2)), torch.asarray([1]), torch.asarray(x) is x
torch.asarray([1], copy=False)
torch.asarray(x.requires_grad_(), dtype=torch.int8)
torch.asarray(x, dtype=torch.int8, copy=False)
x.requires_grad_(); [torch.asarray(x, copy=True, requires_grad=r).requires_grad for r in (None, True, False)]
y = torch.empty(0).set_(x.t()); y[0] = 9; x, y.is_set_to(x.t()), y.is_set_to(x), y.set_()
torch.empty(0).set_(x.untyped_storage(), 1, (2, 2)), torch.empty(0).set_(x[1].untyped_storage())
torch.empty(0).set_(x.long())
x.requires_grad_().set_(x.detach())
torch.is_storage(x.untyped_storage()), torch.is_storage(x), x.const_data_ptr() == x.data_ptr()
S = type("S", (torch.Tensor,), {}); y = x.requires_grad_().as_subclass(S); type(y) is S, y.requires_grad
x.t().apply_(lambda v: v * v), x.map_(x[0].clone(), max), x.map2_(x, x, lambda a, b, c: a + b - c / 2)
x.requires_grad_().apply_(abs)
x.map_(x.long(), max)
x.t().dim_order(), torch.empty(2, 1, 3, 4, memory_format=torch.channels_last).dim_order()
x[None].dim_order(ambiguity_check=True)
x[None].dim_order(ambiguity_check=[torch.contiguous_format])
[t.output_nr for t in (x, *x.requires_grad_().unbind())], x.is_mps, x.is_xla, x.is_mkldnn
[f(torch.is_inference_mode_enabled)() for f in (torch.inference_mode, torch.no_grad(), torch.inference_mode(False))]
torch.inference_mode()(torch.enable_grad(torch.is_inference_mode_enabled))(), torch.is_inference_mode_enabled()
torch.set_deterministic_debug_mode("warn"); torch.are_deterministic_algorithms_enabled(), torch.is_deterministic_algorithms_warn_only_enabled()
torch.use_deterministic_algorithms(True); torch.get_deterministic_debug_mode()
torch.set_deterministic_debug_mode(3)
torch.cpu.synchronize(), torch.cpu.device_count(), torch.cpu.current_device(), torch.version.hip
torch.nn.init.constant(x, 2), torch.nn.init.eye(x)
close(x, x + 1e-6), close([1, {"a": np.ones(2)}], (1, {"a": np.ones(2)})), close(None, None)
close(x, x + 1e-4)
close(x, x + 1, rtol=0, atol=1), close(x, x.double(), check_dtype=False), close(x / 0, x / 0, equal_nan=True)
close(x / 0, x / 0)
close(x, x, rtol=1)
close(x, x.double())
close(x, x[:1])
close(x, x.t().contiguous().t(), check_stride=True)
close(x, x.numpy())
close(1, 1.0)
close("a", "a")
close([1], [1, 2])
close({"a": 1}, {"b": 1})
close(torch.tensor(2**60), torch.tensor(2**60 + 1))
close(torch.nn.Parameter(x), x), close(x.bfloat16(), x.bfloat16() * 1.01), close(1.0, 1 + 1e-9)
""".strip().splitlines()  # noqa: E501


def outcome(torch, script):
    names = {"torch": torch, "np": np, "close": torch.testing.assert_close}
    names["x"] = torch.arange(6.0).reshape(2, 3)
    statements, _, expression = script.rpartition("; ")
    try:
        with warnings.catch_warnings(action="ignore"):
            exec(statements, names)
            return repr(eval(expression, names))
    except (AssertionError, RuntimeError, TypeError, ValueError) as error:
        return type(error)
    finally:
        if "deterministic" in script:
            torch.use_deterministic_algorithms(False)


@pytest.mark.parametrize("script", SCRIPTS)
def test_same_as_torch(script):
    assert outcome(reference_impl, script) == outcome(real, script)


def test_fork_rng_covers_every_device_unless_some_are_named():
    torch = reference_impl

    def draws():
        return torch.rand(1).item(), torch.rand(1, device="strict").item()

    for options, repeats in [
        ({}, [True, True]),
        ({"devices": []}, [True, False]),
        ({"devices": [0], "device_type": "strict"}, [True, True]),
        ({"enabled": False}, [False, False]),
    ]:
        with torch.random.fork_rng(**options):
            inside = draws()
        assert [a == b for a, b in zip(inside, draws(), strict=True)] == repeats


def test_integers_beside_floats_keep_their_digits():
    assert reference_impl.tensor([2**53 + 1, -1.5], dtype=reference_impl.int64).tolist() == [
        2**53 + 1,
        -1,
    ]
    assert reference_impl.tensor([-1, 0.5], dtype=reference_impl.uint8).tolist() == [255, 0]


def test_the_private_helpers_that_custom_layers_import():
    from reference_impl.nn.modules.utils import _pair, _triple

    assert (_pair(3), _triple([1, 2, 3])) == ((3, 3), (1, 2, 3))
    assert (
        reference_impl.nn.init._calculate_correct_fan(reference_impl.empty(2, 3, 5), "fan_out")
        == 10
    )
