"""Running a test file's own scenarios in several processes."""

import inspect
import os
import shutil
import signal
import subprocess
import sys
import traceback
from pathlib import Path

MPIEXEC = shutil.which("mpiexec", path=Path(sys.executable).parent) or "mpiexec"


def start(count, *arguments, env=None, timeout=100):
    """Run Python with these arguments, under mpiexec if there is a count."""
    launcher = [MPIEXEC, "-n", str(count)] if count else []
    path = os.pathsep.join(filter(None, [str(Path(__file__).parent), os.getenv("PYTHONPATH")]))
    process = subprocess.Popen(
        [*launcher, sys.executable, *arguments],
        env=os.environ | {"PYTHONPATH": path, "OMP_NUM_THREADS": "1"} | (env or {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    try:
        output, _ = process.communicate(timeout=timeout)
    except subprocess.TimeoutExpired:
        process.send_signal(signal.SIGTERM)  # which mpiexec passes on to its ranks
        raise AssertionError(f"the ranks hung:\n{process.communicate()[0]}") from None
    return process.returncode, output


def scenarios(namespace):
    """A file's functions that are named `check_...`."""
    return {
        name: function
        for name, function in namespace.items()
        if name.startswith("check_") and inspect.isfunction(function)
    }


def play(namespace, rank, *arguments):
    """In a rank: run all scenarios in one go, since a start takes longer than any of them."""
    for name, function in scenarios(namespace).items():
        try:
            function(rank, *arguments)
        except BaseException:
            traceback.print_exc()
            raise SystemExit(f"{name} failed on rank {rank}") from None
        os.write(1, f"{name} passed\n".encode())


def assert_passed(name, count, run):
    """That every rank got through a scenario."""
    _, output = run
    assert output.count(f"{name} passed\n") == count, output
