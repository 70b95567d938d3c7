"""Which rows a command line asks for."""

import pytest

from autotest.target import Target
from bench import dataloader
from bench.dataloader_images import ImageFolder
from bench.runners import Limits
from flowcheck.bench_request import Request, Selection
from reports.speed_stats import describe_conditions

BATCHES = (16, 8, 4, 2, 1)


@pytest.fixture(autouse=True)
def no_images(monkeypatch):
    monkeypatch.setattr(dataloader, "generated_folder", lambda: ImageFolder((), ()))


def jobs(*words, quick=False, device="cpu", **options):
    request = Request(words, Selection(**options), quick, Target(device=device))
    return request.work(Limits(1, 60), seed=0, show=print).jobs


def rows(*words, **options):
    described = (describe_conditions(job.workload) for job in jobs(*words, **options))
    return [each.replace("input_shape=[", "").replace(", 3, 224, 224]", "") for each in described]


def test_the_whole_table_has_oneflows_rows_in_their_order_and_then_two_more():
    assert rows() == [
        *map(str, BATCHES),
        *(f"num_workers={count}" for count in (1, 4, 8)),
        *(f"{batch}, ddp, world size=2" for batch in BATCHES),
        "16, forward only",
        "16, PyTorch in channels_last",
    ]


def test_quick_has_a_row_of_each_kind():
    assert rows(quick=True) == [
        "1",
        "num_workers=1",
        "1, ddp, world size=2",
        "1, forward only",
        "1, PyTorch in channels_last",
    ]


def test_resnet50_has_five_rows_unless_more_are_asked_for():
    assert rows("resnet50") == [*map(str, BATCHES)]
    assert rows("resnet50", batch=(4, 2, 4), forward=True)[2:] == [
        "4, forward only",
        "2, forward only",
    ]


def test_the_world_size_selects_rows():
    assert rows(batch=(8,), world_size=(2,), device="cuda") == ["8, ddp, world size=2"]
    assert rows("resnet50", batch=(8,), world_size=(2, 1)) == ["8", "8, ddp, world size=2"]


def test_the_targets_work_is_checked_once_and_never_less():
    found = jobs("resnet50", batch=(2,), channels_last=True, device="cuda")
    assert [(job.variants, job.needs_check) for job in found] == [
        (("", ""), True),
        (("", "channels_last"), False),
        (("static", ""), True),
        (("static", "static"), False),
    ]
    without_plain_row = jobs("resnet50", batch=(2,), world_size=(2,), channels_last=True)
    assert [job.needs_check for job in without_plain_row] == [True, True]
