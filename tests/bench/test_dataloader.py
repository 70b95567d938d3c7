"""The dataloader rows: their images, their check, and what they refuse to time."""

import textwrap
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from autotest.errors import CheckError
from autotest.target import Target
from bench import dataloader_images
from bench.dataloader import dataloader_jobs
from bench.dataloader_images import generated_folder, read_folder
from bench.runners import Limits, RunnerError, UnsupportedError, fresh_runners

LIMITS = Limits(threads=1, timeout=120)


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("images"), np.random.default_rng(0)
    for number, (mode, name) in enumerate([("RGB", "a.JPEG"), ("L", "b.jpg"), ("RGBA", "c.png")]):
        (folder / str(number)).mkdir()
        image = Image.fromarray(rng.integers(256, size=(40, 3 + 30 * number, 3), dtype=np.uint8))
        image.convert(mode).save(folder / str(number) / name)
    (row,) = dataloader_jobs([2], folder)
    return replace(row, workload=replace(row.workload, input_shape=(4, 3, 224, 224)))


@pytest.fixture(scope="module")
def baseline():
    with fresh_runners([Target("torch", "PyTorch")], LIMITS) as (runner,):
        yield runner


@pytest.fixture
def changed(tmp_path):
    """Starts reference_impl under another name, after some code has changed it."""

    def start(code):
        preamble = "import reference_impl as base\nfrom reference_impl import *\n"
        (tmp_path / "changed.py").write_text(preamble + textwrap.dedent(code))
        return fresh_runners([Target("changed", env={"PYTHONPATH": str(tmp_path)})], LIMITS)

    return start


def test_reference_impl_agrees_with_torch_and_both_can_be_timed(job, baseline):
    with fresh_runners([Target("reference_impl")], LIMITS) as (target,):
        agreement = job.check(target, baseline, baseline, seed=0, steps=1)
        assert (agreement.tensors_compared, agreement.departures) == (8, ())
        assert [side.time(3).iterations for side in (target, baseline)] == [3, 3]


@pytest.mark.parametrize(
    ("code", "problem"),
    [
        ("Tensor.div_ = lambda self, other: self", "is off by"),
        ("Tensor.normal_ = Tensor.zero_", "has noise"),
        ("float32 = float64", "is float64"),
    ],
)
def test_other_batches_are_a_departure(job, baseline, changed, code, problem):
    with changed(code) as (target,):
        (departure,) = job.check(target, baseline, baseline, seed=0, steps=1).departures
    assert problem in departure.problem


def test_a_loader_that_skips_work_is_not_timed(job, baseline, changed):
    with changed("utils.data.DataLoader.__iter__ = lambda self: iter([])") as (target,):
        job.prepare(target, baseline, seed=0)
        with pytest.raises(RunnerError, match="lost, repeated or reordered"):
            target.time(2)


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("from torch import utils", "against itself"),
        ("del utils", "has no utils.data"),
        ("import PIL; PIL.__version__ = '1.0'", "pip install pillow=="),
    ],
)
def test_an_unfair_row_is_refused(job, baseline, changed, code, reason):
    with changed(code) as (target,), pytest.raises(UnsupportedError, match=reason):
        job.prepare(target, baseline, seed=0)


def test_a_span_is_several_times_the_prefetch_depth(job):
    rows = [replace(job, workload=replace(job.workload, num_workers=n)) for n in (1, 4, 8)]
    assert [row.least_iterations for row in rows] == [24, 32, 64]


def test_a_bad_folder_is_named(tmp_path):
    with pytest.raises(CheckError, match="not a folder"):
        read_folder(tmp_path / "absent")
    with pytest.raises(CheckError, match="holds no images"):
        read_folder(tmp_path)
    (tmp_path / "text.jpg").write_text("no picture")
    with pytest.raises(CheckError, match=r"cannot read the image .*text\.jpg"):
        read_folder(tmp_path)


def test_damaged_generated_images_are_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(dataloader_images, "_GENERATED", 3)
    images = generated_folder()
    file = next(tmp_path.rglob("*.jpg"))
    content = file.read_bytes()
    assert 40_000 < len(content) < 250_000
    file.write_bytes(content[:1000])
    assert generated_folder() == images
    assert file.read_bytes() == content
