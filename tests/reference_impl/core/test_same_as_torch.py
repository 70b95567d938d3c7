"""Short programs that must do the same on reference_impl as on torch."""

# ruff: noqa: E501

import copy
import pickle
import re
import warnings

import numpy as np
import pytest
import torch

import reference_impl


def seen(value):
    if isinstance(value, torch.Tensor | reference_impl.Tensor):
        strides = [s for s, n in zip(value.stride(), value.shape, strict=True) if n > 1]
        layout = (strides, value.storage_offset()) if value.numel() else None
        values = np.round(np.array(value.tolist(), complex), 5).tolist()
        return str(value.dtype), tuple(value.shape), layout, value.requires_grad, repr(values)
    return [seen(item) for item in value] if isinstance(value, list | tuple) else repr(value)


def outcome(program, lib):
    names = {"t": lib, "np": np, "copy": copy, "pickle": pickle}
    names["x"] = lib.arange(24.0).view(2, 3, 4)
    names["w"] = lib.tensor([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]], requires_grad=True)
    *statements, result = program.split("; ")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            exec("\n".join(statements), names)
            return seen(eval(result, names))
        except (RuntimeError, IndexError, ValueError, TypeError, BufferError) as error:
            return type(error).__name__


INDEXING = """
x[1]
x[-1, 1:, ::2]
x[..., None, 1]
x[None, :, None]
x[5:1]
x[()]
x[[1, 0]]
x[[]]
x[:, [0, 2], [1, 3]].contiguous()
x[[0, 1], :, [1, 3]].contiguous()
x[0, :, [1, 3]].contiguous()
x[t.tensor([[0], [1]]), t.tensor([0, 2])]
x[t.tensor(1), np.int64(2)]
x[x > 20]
x[:, x[0] > 9]
x[..., t.tensor([True, False, True, False])].contiguous()
x[True]
x[False]
x[1, True, 2]
x[np.array([1, 1])]
x[[[0, 1], [1, 2]]]
x[2]
x[0, 0, 0, 0]
x[::-1]
x[[0, 2]]
x[[0, 1], [0, 1, 2]]
x[t.tensor([0.0])]
x[t.tensor([True])]
x[1.0]
x[0, 1] = 5; x
x[:, 1:] = t.tensor([1, 2, 3, 4]); x
x[0] = t.ones(1, 1, 3, 4); x
x[x > 5] = -1; x
x[[0, 1], :, [1, 3]] = t.tensor([7.0, 8.0, 9.0]); x
x[[0]] = t.ones(4, dtype=t.float64); x
x[False] = 1; x
x[[0]] = t.tensor(1, dtype=t.float64); x
x[x > 5] = t.ones(1, dtype=t.float64); x
x[0, 0, [0]] = t.ones(1, dtype=t.float64); x
x[0] = t.ones(5); x
x[0] = [1]; x
x[:, 0] += 1; x
x[0] = x[1]; x
x.index_put((t.tensor([0, 0]),), t.ones(4), accumulate=True)
w[[0, 0, 1], 1:].sum().backward(); w.grad
y = w * 1; y[[0], [1]] = w[1, 1] * w[1, 2]; (y * y).sum().backward(); w.grad
list(x[0]), len(x), 3 in x
"""

VIEWS = """
x.permute(2, 0, 1).reshape(4, 6)
x.permute(2, 0, 1).reshape(24)
x.permute(2, 0, 1).view(24)
x[:, :, ::2].view(2, 6)
x.view(size=(-1, 8))
x.view(-1, -1)
x.view(5, -1)
x[:0].view(-1, 0)
x.view(t.int32)
x.view(t.float16).shape
x[0, :, :1].expand(2, -1, 5)
x.expand(3, 3, 4)
x.expand(-1, 2, 3, 4)
x[:1, :, :1].squeeze(), x[:1].squeeze(0), x[:1, :1].squeeze(0, 1), x.squeeze(dim=(1,))
x.unsqueeze(-1), x.unsqueeze(axis=1)
x.unsqueeze(4)
x.flatten(1), x.transpose(0, 1).flatten(0, 1), x[0, 0, 0].flatten()
x.unflatten(2, (2, -1))
x.movedim((0, 1), (2, 0)), x.mT, x[0].T
x.narrow(2, -3, 2), x.select(1, -1), x.diagonal(1, 2, 1)
x.permute(0, 0, 1)
x.as_strided((3, 3), (1, 1), 2)
x.as_strided((30,), (1,))
x.transpose_(0, 2).unsqueeze_(0); x
x.resize_(5, 5); x.flatten()[:24]
y = x.view(1, 2, 3, 4).contiguous(memory_format=t.channels_last); y, y + 1, y.clone(), y.double()
y = x.transpose(0, 2); y * 2, y + y.contiguous(), y.contiguous() + y, y[::2] + 1, t.ones_like(y)
z = t.tensor([1 + 2j, 3j]); z.real.add_(1); z, z.imag, t.view_as_real(z)
x[0, 0].expand(2, 4).add_(1)
x[0, 0].expand(2, 4).zero_()
x[0, 0, 1:].add_(x[0, 0, :-1])
"""

CONVERSION = """
t.tensor([1, 2.5]), t.tensor([True]), t.tensor([[1], [2]]), t.tensor([]), t.tensor(1j)
t.tensor([np.float64(1), 2]), t.tensor([t.tensor(1), t.tensor(2)]), t.tensor(range(3))
t.tensor(np.arange(3, dtype=np.int16)), t.tensor([1.7, -1.7], dtype=t.int8)
t.tensor([[1], [2, 3]])
t.tensor([300], dtype=t.uint8)
t.tensor([2**62 + 1]).tolist()
t.tensor([1], requires_grad=True)
t.Tensor([1, 2]), t.Tensor(2, 3).shape, t.Tensor().shape
t.arange(5), t.arange(1, 2, 0.25), t.arange(5, 0, -2), t.arange(3, dtype=t.float16)
t.arange(0, 5, -1)
t.full((2,), 3), t.full([2], True), t.ones(size=(1, 2)), t.zeros(2, dtype=int), t.eye(2, 3)
t.zeros(-1)
t.full((2,), 1e40)
x.to(t.int8), x.to("cpu", t.float64), x.to(x.long()), x.bfloat16(), x.type_as(x.bool())
x.to(t.float32) is x, x.to(t.float32, False, True) is x, x.contiguous() is x
a = np.zeros((2, 3), np.float32); t.from_numpy(a.T)[1].add_(1); a.tolist()
t.from_numpy(np.arange(3)[::-1])
x.numpy()[0] = 7; x
w.numpy()
np.from_dlpack(x)[0, 0, 0].item(), np.asarray(x).shape
a = np.zeros(3); t.from_dlpack(a).add_(2); a.tolist()
x[0] * np.ones(4, np.float32), np.float32(2) * x[0]
x[0, 0] == np.ones(4), np.ones(4, np.float32) / x[1, 0], x[0] == "text"
y = copy.deepcopy([x, x[1]]); y[1].zero_(); y, x
pickle.loads(pickle.dumps(w)), pickle.loads(pickle.dumps(x.mT))
float(x[0, 0, 1]), int(x[1, 0, 0]), bool(x[0, 0, 0]), [0, 1][t.tensor(1)]
bool(x)
x.shape, x.shape[1:].numel(), x.device, x.dtype, t.finfo(t.bfloat16).eps, t.iinfo(t.int8).min
t.add(x, 1, out=t.empty(0, dtype=t.float64))
t.add(x, 1, out=t.empty(0, dtype=t.int64))
t.add(w, 1, out=t.empty(0))
x.long().add_(0.5)
t.subtract(x, 2, 3)
y = -t.ones(1, requires_grad=True); t.autograd.grad(y**1e10, y)
t.mean(x * 1j, 0, dtype=t.float32, out=t.empty(0))
t.tensor([1 + 0j, 2]).std(correction=2)
t.mean(x * 1j, dtype=t.float32, out=t.empty(()))
t.nn.utils.spectral_norm(t.nn.Linear(2, 2), dim=-1)
"""

AUTOGRAD = """
y = w * 2; y[0].mul_(w[1]); (y.t() * y.t()).sum().backward(); w.grad
y = w * 2; v = y.t(); y.mul_(w); v[1].sum().backward(); w.grad
y = t.zeros(2, 3); v = y[1]; y[:, 1] = w[:, 0] * 3; v.sum().backward(); w.grad, v.requires_grad
y = w * 1; y.t_(); y[0].zero_(); (y * y).sum().backward(); w.grad
z = w * (1 + 2j); z.imag.mul_(w); (z * z).real.sum().backward(); w.grad
y = w * w; y[0].mul_(w[1]); g = t.autograd.grad((y * y).sum(), w, create_graph=True)[0]; g.sum().backward(); w.grad
y = w * 1; z = y * y; y.add_(1); z.sum().backward()
y = w * 1; z = y * y; y.detach()[0].zero_(); z.sum().backward()
y = w * 1; z = y * y; y.data.zero_(); z.sum().backward(); w.grad
y = w.exp(); y.add_(1); y.sum().backward()
w.add_(1)
y = w * 1; z = y.norm("nuc"); y.mul_(-1); z.backward(); w.grad.round(decimals=3)
w[0].zero_()
(w * 1).unbind()[0].add_(1)
y = (w * w).sum(); y.backward(); y.backward()
y = (w * w).sum(); y.backward(retain_graph=True); y.backward(); w.grad
(w * w).backward()
w.sum().backward(); w.grad.add_(1); w.sum().backward(); w.grad
g = t.ones(2, 3); v = t.zeros(2, 3, requires_grad=True); (w + v).backward(g); w.grad.add_(1); g, v.grad
v = w.detach().t().requires_grad_(); (v * v.contiguous()).sum().backward(); v.grad
(w.half() * w[0].double()).sum().backward(); w.grad
w.as_strided((2, 2), (1, 1)).sum().backward(); w.grad
w[0].expand(4, 3).diagonal().sum().backward(); w.grad
y = w * 2; y.register_hook(lambda g: g * 3); y.retain_grad(); y.sum().backward(); y.grad, w.grad
h = w.register_hook(lambda g: g * 3); w.sum().backward(); h.remove(); w.sum().backward(); w.grad
y = w * 2; y.retain_grad(); y.mul_(3); y.sum().backward(); y.grad
y = w * 2; t.autograd.grad((y * y).sum(), [y, w]), w.grad
v = t.ones(1, requires_grad=True); t.autograd.grad(w.sum(), v)
v = t.ones(1, requires_grad=True); t.autograd.grad(w.sum(), [v, w], allow_unused=True)
v = t.ones(1, requires_grad=True); (w * v).sum().backward(inputs=[v]); v.grad, w.grad
t.no_grad()(lambda: (w * 2, w.add_(1), w[0]))()
w.sum().backward(t.ones(2))
w.grad = t.ones(2); w
w.data = t.ones(4); w.sum().backward(); w.grad
"""


@pytest.mark.parametrize(
    "program", [line for line in (INDEXING + VIEWS + CONVERSION + AUTOGRAD).splitlines() if line]
)
def test_program(program):
    assert outcome(program, reference_impl) == outcome(program, torch)


def test_promotion_of_every_pair_of_operands():
    names = (
        "bool uint8 int8 int16 int32 int64 float16 bfloat16 float32 float64 complex64 complex128"
    )

    def table(lib):
        tensors = [lib.ones(s, dtype=getattr(lib, n)) for n in names.split() for s in [(), (1,)]]
        pairs = [(a, b) for a in tensors for b in [*tensors, True, 1, 1.0, 1j]]
        return [str(lib.result_type(*pair)) for pair in pairs]

    # There is no complex32 or bcomplex32 here: complex64 stands in for them.
    assert table(reference_impl) == [
        re.sub("b?complex32", "complex64", name) for name in table(torch)
    ]
