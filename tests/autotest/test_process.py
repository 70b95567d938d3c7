"""A target that misbehaves costs one case, and the next is answered."""

import sys
from contextlib import closing

import psutil
import pytest

from autotest import host
from autotest.process import Worker
from autotest.target import Target
from autotest.worker.program import Call

UNRULY = """
import os, subprocess, sys, threading, time

class Tensor: ...

def behave():
    return 1

def hang():
    with open("child", "w") as file:
        file.write(str(subprocess.Popen(["sleep", "100"]).pid))
    time.sleep(100)

def flood():
    for stream in (sys.stdout, sys.stderr):
        print("noise" * 10**6, file=stream, flush=True)
    return 1

def eat():
    kept = [b"x" * 2**24 for _ in range(20)]
    time.sleep(100)

abort = os.abort

with open("imports", "a") as file:
    file.write("x")
if "THREADED" in os.environ:
    threading.Thread(target=time.sleep, args=[100], daemon=True).start()
"""


@pytest.fixture
def answers(tmp_path, monkeypatch):
    (tmp_path / "unruly.py").write_text(UNRULY)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(host, "_MEMORY_SHARE", 2**28 / psutil.virtual_memory().total)

    def run(name, timeout=60, adapter=""):
        names = ("behave", name, "behave")
        requests = [("plain", [Call("y", "function", each, watch="result")]) for each in names]
        with closing(Worker(Target("unruly", adapter=adapter))) as worker:
            worker.submit(requests)
            before, during, after = (worker.answer(each) for each in (60, timeout, 60))
        assert before.values == after.values == {"y": "1"}
        return during

    return run


@pytest.mark.parametrize(("name", "words"), [("abort", "SIGABRT"), ("eat", "of the memory")])
def test_a_death_is_one_crash(answers, name, words):
    failure = answers(name).failure

    assert failure.kind == "crashed" and words in failure.message


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_a_crash_costs_no_import(answers, tmp_path):
    answers("abort")

    assert (tmp_path / "imports").read_text() == "x"


def test_a_library_that_starts_a_thread_is_imported_again(answers, tmp_path, monkeypatch):
    monkeypatch.setenv("THREADED", "1")

    assert "SIGABRT" in answers("abort").failure.message
    assert (tmp_path / "imports").read_text() == "xx"


def test_a_flood_of_output_changes_nothing(answers):
    assert answers("flood").values == {"y": "1"}


def test_a_hang_is_one_time_out_and_its_children_end_too(answers, tmp_path):
    assert answers("hang", timeout=1).failure.kind == "timed out"

    child = int((tmp_path / "child").read_text())
    assert not psutil.pid_exists(child) or psutil.Process(child).status() == psutil.STATUS_ZOMBIE


POOLED = """
from concurrent.futures import ThreadPoolExecutor
from flowcheck.adapters import Adapter

class Pooled(Adapter):
    def start(self):
        self.resume()

    def suspend(self):
        self.pool.shutdown()

    def resume(self):
        self.pool = ThreadPoolExecutor(1)
        self.pool.submit(int).result()

    def perform(self, call):
        return self.pool.submit(super().perform, call).result()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_a_fork_gets_threads_of_its_own_from_the_adapter(answers, tmp_path):
    (tmp_path / "pooled.py").write_text(POOLED)

    assert "SIGABRT" in answers("abort", adapter="pooled.py").failure.message
    assert (tmp_path / "imports").read_text() == "x"
