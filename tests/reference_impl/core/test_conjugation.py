import numpy as np
import pytest
import torch as real

import reference_impl
from reference_impl._core import mirrors

# Each runs on both libraries. `z` is a 3 by 3 complex matrix, `c` its conjugated view.
SHARING = [
    "z.mul_(2j)",
    "z.data[1] = 5j",
    "z.imag[:, 1].zero_()",
    "z.view(torch.int64)[0, 1] = 0",
    "c[1:, ::2].add_(3j)",
    "c.t()[[0, 2]] = 4j",
    "c.copy_(z * 2)",
    "c.imag.fill_(7)",
    "c.real.neg_()",
    "c.conj()[0].zero_()",
    "c.detach().t_()[0].fill_(1j)",
    "torch.add(z, 1j, out=c)",
    "seen = c.imag; z.add_(1j); c.mul_(1j)",
    "seen = z.mH; z[0] = 1j",
    "seen = z.adjoint(); seen[0] = 1j",
    "del c; seen = z[0].conj().as_strided((2,), (4,)); c = z",
    "del c; seen = z[0].conj().resize_(5); c = z",
    "seen = torch.nn.Parameter(c); seen.data.add_(1j)",
    "seen = c[:0].conj().conj()",
    "seen = c.resolve_conj(); z.zero_()",
    "seen = c.imag.resolve_neg(); z.zero_()",
    "seen = c.clone()",
]
GRADIENTS = [
    "seen = c * z",
    "seen = c.imag * c.real",
    "c[0].mul_(z[1].clone()); seen = z",
    "z[0].mul_(2j); seen = c",
    "seen = c.imag; z.mul_(1 + 2j)",
    "c.imag[1].mul_(3); seen = c",
    "z.mul_(2j); c[1].copy_(leaf[0]); seen = z",
    "seen = (leaf * 0).detach().conj(); seen[0].copy_(z[1]); seen.conj().imag[0].mul_(2)",
    "base = (leaf * 0).detach().conj(); seen = base.imag; base.add_(z)",
    "base = torch.view_as_real(z) * 1; seen = torch.view_as_complex(base).conj(); seen.mul_(2j)",
]


def run(torch, script, requires_grad=False, device="cpu"):
    values = np.arange(9).reshape(3, 3) * (1 + 2j) + 1j
    leaf = torch.tensor(values, device=device, requires_grad=requires_grad)
    names = {"torch": torch, "leaf": leaf, "z": leaf.clone()}
    names["c"] = names["seen"] = names["z"].conj()
    exec(script, names)
    return names


@pytest.mark.parametrize("device", ["cpu", "strict"])
@pytest.mark.parametrize("script", SHARING)
def test_writes_show_on_both_sides(script, device):
    def seen(names):
        return [
            (names[n].tolist(), names[n].is_conj(), names[n].is_neg()) for n in ("z", "c", "seen")
        ]

    assert seen(run(reference_impl, script, device=device)) == seen(run(real, script))


@pytest.mark.parametrize("script", GRADIENTS)
def test_gradients(script):
    def gradient(torch):
        names = run(torch, script, requires_grad=True)
        seen = names["seen"]
        weights = torch.arange(9).reshape(3, 3) * (2 - 1j if seen.is_complex() else 1) + 1
        return torch.autograd.grad(seen, names["leaf"], weights.to(seen.dtype))[0].tolist()

    assert gradient(reference_impl) == gradient(real)


@pytest.mark.parametrize(
    "script", ["c.numpy()", "c.imag.numpy()", "torch.view_as_real(c)", "c.view(torch.float64)"]
)
def test_raw_bytes_are_refused(script):
    for torch in (real, reference_impl):
        with pytest.raises(RuntimeError):
            run(torch, script)


def test_the_storage_is_the_originals_and_the_mirror_goes_with_its_views():
    z, before = reference_impl.tensor([1j, 2j]), set(mirrors.MIRRORS)
    view = z.conj()[1:]
    assert view.data_ptr() == z[1:].data_ptr()
    assert view.numpy(force=True).tolist() == [-2j]
    del view
    assert set(mirrors.MIRRORS) <= before
