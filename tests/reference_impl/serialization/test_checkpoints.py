import io
import json
import math
import os
import pickle
import stat
import threading
from collections import Counter, OrderedDict
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy
import safetensors.torch
import torch as real

import reference_impl as torch
from reference_impl import nn
from reference_impl._core import dtypes

VERSION_1 = Path(__file__).with_name("version_1.safetensors")


@pytest.fixture(params=["path", "file object"])
def load_bytes(request, tmp_path):
    def load(data, **options):
        (tmp_path / "file").write_bytes(data)
        source = tmp_path / "file" if request.param == "path" else io.BytesIO(data)
        return torch.load(source, **options)

    return load


def saved(value):
    torch.save(value, file := io.BytesIO())
    return file.getvalue()


def storage_of(tensor):
    return tensor.untyped_storage().data_ptr()


def sample():
    """What version_1.safetensors holds. Neither may change."""
    base = torch.arange(12.0).reshape(3, 4)
    wide = torch.arange(8, dtype=torch.int16)
    state = OrderedDict(weight=nn.Parameter(base), column=base[1:, 2])
    state._metadata = OrderedDict({"": {"version": 2}})
    plain = [None, True, 2**70, -0.0, math.inf, 1 - 2j, "é\ud800", b"\0\xff", (1, [2]), {3}]
    return {
        "model": state,
        "again": [state["column"]],
        "ends": (wide[:1], wide[7:]),
        "turned": torch.tensor([[1, 2, 3], [4, 5, 6]], dtype=torch.bfloat16).t(),
        "complex": torch.tensor(1 + 2j, dtype=torch.complex128),
        7: [*plain, frozenset([4]), Counter([5, 5]), torch.Size([2, 3])],
        (1, "key"): [torch.float16, torch.device("cpu:0"), {"tensor": "no tensor"}],
    }


@pytest.mark.parametrize("data", [VERSION_1.read_bytes, lambda: saved(sample())])
def test_everything_that_version_1_can_hold(data, load_bytes):
    loaded = load_bytes(data())
    assert repr(loaded) == repr(sample())
    weight, column = loaded["model"].values()
    assert loaded["model"]._metadata == {"": {"version": 2}}
    assert loaded["again"][0] is column
    assert loaded["turned"].stride() == (1, 3)
    assert storage_of(loaded["ends"][0]) == storage_of(loaded["ends"][1])
    column.fill_(-1)
    assert weight[:, 2].tolist() == [2, -1, -1]
    assert weight._version == 1


@pytest.mark.parametrize("dtype", dtypes.ALL.values(), ids=str)
def test_every_dtype_and_layout(dtype, load_bytes):
    x = torch.arange(24).reshape(1, 2, 3, 4).to(dtype)
    lone = [x.clone()[..., ::2], x.clone()[0, 0, 0, 1], x.clone()[:, :0], x.clone().conj()]
    tensors = [*lone, x.contiguous(memory_format=torch.channels_last), x, x.expand(2, -1, -1, -1)]
    loaded = load_bytes(saved(tensors))
    assert [(t.dtype, t.shape, t.tolist()) for t in loaded] == [
        (t.dtype, t.shape, t.tolist()) for t in tensors
    ]
    assert [t.stride() for t in loaded[-3:]] == [t.stride() for t in tensors[-3:]]


def test_memory_shared_between_dtypes(load_bytes):
    z = torch.tensor([1 + 2j, 3 + 4j, 5 + 6j])
    imaginary, tail = load_bytes(saved([z.imag, z[1:]]))
    tail.mul_(2)
    assert imaginary.tolist() == [2, 8, 12]


def test_names_that_collide_or_are_reserved(load_bytes):
    one, two, three, four = (torch.tensor(n) for n in range(4))
    value = {"a.b": one, "a": {"b": two}, "__metadata__": three, "\ud800": four}
    assert repr(load_bytes(saved(value))) == repr(value)


def test_training_resumes_exactly(tmp_path):
    def build():
        model = nn.Sequential(nn.Linear(3, 4), nn.BatchNorm1d(4))
        optimizer = torch.optim.Adam(model.parameters())
        return model, optimizer, torch.optim.lr_scheduler.MultiStepLR(optimizer, [1, 3])

    def train(model, optimizer, scheduler):
        for _ in range(2):
            optimizer.zero_grad()
            model(torch.eye(3)).exp().sum().backward()
            optimizer.step()
            scheduler.step()
        return [tensor.tolist() for tensor in model.state_dict().values()]

    first, second = build(), build()
    train(*first)
    torch.save([part.state_dict() for part in first], str(tmp_path / "run.pt"))
    for part, state in zip(second, torch.load(str(tmp_path / "run.pt")), strict=True):
        part.load_state_dict(state)
    assert train(*second) == train(*first)


def test_torch_reads_a_flat_state_dict_with_tied_weights(tmp_path):
    model, theirs = (
        lib.nn.Sequential(*map(lib.nn.Linear, [2, 2], [2, 2])) for lib in (torch, real)
    )
    model[1].weight = model[0].weight
    for keep_vars in (False, True):
        torch.save(model.state_dict(keep_vars=keep_vars), tmp_path / "weights")
        theirs.load_state_dict(safetensors.torch.load_file(tmp_path / "weights"))
        assert theirs[1].weight.tolist() == model[0].weight.tolist()


def test_a_file_from_torch(load_bytes):
    kinds = (real.bfloat16, real.float16, real.bool, real.int64, real.complex64)
    theirs = {str(kind): real.tensor([[0, 1.5, -3]]).to(kind) for kind in kinds}
    theirs |= {"scalar": real.tensor(2.0), "empty": real.zeros(0, 2)}
    ours = load_bytes(safetensors.torch.save(theirs))
    assert {name: (str(t.dtype), t.shape, t.tolist()) for name, t in ours.items()} == {
        name: (str(t.dtype), t.shape, t.tolist()) for name, t in theirs.items()
    }


def test_map_location(load_bytes):
    base = torch.arange(4.0).to("strict")
    data = saved([base, base[1:], torch.ones(1)])

    def places(map_location):
        whole, part, other = load_bytes(data, map_location=map_location)
        part.zero_()
        assert whole.tolist() == [0] * 4
        return whole.device.type, other.device.type

    assert places(None) == places(lambda storage, location: None) == ("strict", "cpu")
    assert places("cpu") == places(lambda storage, location: storage) == ("cpu", "cpu")
    assert places(torch.device("strict")) == ("strict", "strict")
    assert places({"strict:0": "cpu", "cpu": "strict"}) == ("cpu", "strict")
    elsewhere = data.replace(b"strict:0", b"absent:0")
    assert load_bytes(elsewhere, map_location="cpu")[1].tolist() == [1, 2, 3]
    with pytest.raises(RuntimeError, match="map_location='cpu'"):
        load_bytes(elsewhere)


def crafted(value=None, record=None, memories=(), version=1):
    document = {"version": version, "value": value or {"tensor": "x"}}
    document |= {"tensors": {"x": record or {}}, "memories": memories}
    return safetensors.numpy.save({"x": np.ones(4)}, {"reference_impl": json.dumps(document)})


def from_torch(**options):
    real.save({"x": real.ones(1)}, file := io.BytesIO(), **options)
    return file.getvalue()


REFUSED = {
    "empty": (b"", "empty or truncated"),
    "cut in the header": (crafted()[:30], "truncated"),
    "cut in the data": (crafted()[:-1], "truncated"),
    "text": (b"version https://git-lfs", "neither a checkpoint"),
    "zip": (from_torch(), "save_file"),
    "old pickle": (from_torch(_use_new_zipfile_serialization=False), "save_file"),
    "pickle": (pickle.dumps(print), "can run code"),
    "huge header": ((2**40).to_bytes(8, "little") + b"{}", "limit"),
    "huge memory": (crafted(memories=[{"bytes": 2**40}]), "cannot fill"),
    "newer": (crafted(version=2), "version 2.*upgrade"),
    "strides": (crafted(record={"strides": [2]}), "out of a tensor's memory"),
    "negative": (crafted(record={"strides": [-1]}), "out of a tensor's memory"),
    "no memory": (crafted(record={"memory": -1}), "damaged"),
    "no entry": (crafted({"tensor": "y"}), "damaged"),
    "tag": (crafted({"call": "print"}), "stands for no value"),
    "deep": (crafted(json.loads("[" * 200 + "]" * 200)), "100 levels"),
    "deeper": (safetensors.numpy.save({}, {"reference_impl": "[" * 10**5}), "damaged"),
    "float8": (safetensors.torch.save({"x": real.ones(1).to(real.float8_e5m2)}), "'x' as F8_E5M2"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refusals(name, load_bytes):
    data, cause = REFUSED[name]
    with pytest.raises(RuntimeError, match=cause):
        load_bytes(data)


def test_a_failed_save_loses_nothing(tmp_path, monkeypatch):
    path, loop = tmp_path / "best.pt", []
    loop.append(loop)
    torch.save("old", path)
    with pytest.raises(TypeError, match=r"obj\['model'\]\[0\] is a ReLU"):
        torch.save({"model": [nn.ReLU()]}, path)
    with pytest.raises(ValueError, match="contains itself"):
        torch.save(loop, path)
    with pytest.raises(RuntimeError, match="does not exist"):
        torch.save(1, tmp_path / "absent" / "file")

    def interrupted(entries, draft, metadata):
        Path(draft).write_bytes(b"half")
        raise KeyboardInterrupt

    monkeypatch.setattr(safetensors.numpy, "save_file", interrupted)
    with pytest.raises(KeyboardInterrupt):
        torch.save("new", path)
    assert list(tmp_path.iterdir()) == [path]
    assert torch.load(path) == "old"


def test_links_permissions_and_pipes_stay(tmp_path):
    path, link, pipe, plain = (tmp_path / name for name in ("file", "link", "pipe", "plain"))
    torch.save(1, path)
    plain.touch()
    assert path.stat().st_mode == plain.stat().st_mode
    path.chmod(0o640)
    link.symlink_to(path)
    torch.save(2, link)
    assert (torch.load(path), link.is_symlink(), stat.S_IMODE(path.stat().st_mode)) == (
        2,
        True,
        0o640,
    )
    os.mkfifo(pipe)
    threading.Thread(target=torch.save, args=(3, pipe), daemon=True).start()
    assert (torch.load(pipe), pipe.is_fifo()) == (3, True)
