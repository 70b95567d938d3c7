"""The life of worker processes, with libraries that hold only what each test needs."""

import signal
import subprocess
import sys
import time

import psutil
import pytest

from autotest.errors import CheckError
from autotest.target import Target
from bench.runners import Limits, RunnerError, fresh_runners

LIMITS = Limits(threads=3, timeout=60)
ON_GPU = Target("mylib", device="cuda")

# `gpu_name` is the simplest call that runs a library's code.
LIBRARY = """
import os, subprocess, sys, time
__version__ = "1.2"
class cuda:
    def get_device_name(device):
        {}
"""


@pytest.fixture
def library_that(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(statement):
        (tmp_path / "mylib.py").write_text(LIBRARY.format(statement))
        return ON_GPU

    return write


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_worker_has_the_thread_count_and_the_users_own_modules(library_that, tmp_path):
    (tmp_path / "bench.py").write_text("owner = 'user'")
    library = library_that(
        "import bench; print('noise'); return bench.owner + os.environ['OMP_NUM_THREADS']"
    )
    with fresh_runners([library], LIMITS) as [runner]:
        assert (runner.version, runner.call("gpu_name")) == ("1.2", "user3")


def test_an_idle_side_is_stopped_with_its_children_and_none_outlives_the_run(library_that):
    library = library_that("return subprocess.Popen(['sleep', '100']).pid")
    with fresh_runners([library], LIMITS) as [runner]:
        child = psutil.Process(int(runner.call("gpu_name")))
        family = [child, child.parent()]
        assert eventually(lambda: {each.status() for each in family} == {psutil.STATUS_STOPPED})
    assert eventually(lambda: all(map(has_ended, family)))


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("raise ValueError('bad shape')", "mylib raised ValueError: bad shape"),
        ("print('last words', flush=True); os._exit(7)", "status 7. It last wrote:\nlast words"),
        ("os.kill(os.getpid(), 15)", "died of signal 15"),
        ("os._exit(7) if os.fork() else time.sleep(100)", "exited with status 7"),
    ],
)
def test_a_failing_worker_gives_the_cause(library_that, statement, message):
    with (
        fresh_runners([library_that(statement)], LIMITS) as [runner],
        pytest.raises(RunnerError, match=message),
    ):
        runner.call("gpu_name")


def test_a_hung_worker_times_out(library_that):
    with (
        fresh_runners([library_that("time.sleep(100)")], Limits(1, timeout=3)) as [runner],
        pytest.raises(RunnerError, match="no answer within 3 s"),
    ):
        runner.call("gpu_name")


def test_a_library_that_will_not_import_is_no_fault_of_a_benchmark():
    with (
        pytest.raises(CheckError, match=r"cannot import absent: .*No module named") as caught,
        fresh_runners([Target("absent")], LIMITS),
    ):
        pass
    assert not isinstance(caught.value, RunnerError)


PARENT = """
import signal, sys, time
from autotest.target import Target
from bench.runners import Limits, fresh_runners
signal.signal(signal.SIGINT, signal.default_int_handler)
with fresh_runners([Target(sys.argv[1])], Limits(1, 60), [int(sys.argv[2])]):
    print(flush=True)
    time.sleep(100)
"""


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize("side", [("math", "1"), ("reference_impl", "2")], ids=["alone", "mpiexec"])
def test_no_process_outlives_its_parent(ending, side):
    command = [sys.executable, "-c", PARENT, *side]
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        parent.stdout.readline()
        family = parent.children(recursive=True)
        parent.send_signal(ending)
    assert family
    assert eventually(lambda: all(map(has_ended, family)))
