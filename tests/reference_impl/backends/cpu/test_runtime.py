"""The thread team, the cache of compiled code, and other processors."""

import os
import shutil
import subprocess
import sys
import textwrap
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import psutil
import pytest

from reference_impl import backends
from reference_impl.backends.cpu import processor
from reference_impl.backends.cpu.threads import set_num_threads

PRELUDE = """
import numpy as np
from reference_impl.backends.cpu.table import CpuKernels
kernels = CpuKernels()
x = np.full(1 << 16, 3, np.float32)
"""


def start(script, folder=None, **environment):
    command = [sys.executable, "-c", PRELUDE + textwrap.dedent(script)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.Popen(command, cwd=folder, env={**os.environ, **environment}, **pipes)


def finish(process):
    output, _ = process.communicate(timeout=300)
    assert process.returncode == 0, output
    return output.strip()


def test_small_calls_do_not_load_numba():
    script = "import sys; kernels.pointwise('mish', [x[:9]]); print('numba' in sys.modules)"
    assert finish(start(script)) == "False"


def test_a_count_of_threads_must_be_positive():
    with pytest.raises(RuntimeError, match="but got 0"):
        set_num_threads(0)


def test_calls_from_several_python_threads(kernels):
    def count_up(step):
        x = np.zeros(1 << 17, np.float32)
        for _ in range(200):
            x = kernels.pointwise("add", [x, float(step)])
        return set(x.tolist())

    with ThreadPoolExecutor(4) as executor:
        assert list(executor.map(count_up, range(4))) == [{0}, {200}, {400}, {600}]


def test_idle_helpers_sleep():
    script = """
        import time
        kernels.pointwise("neg", [x])
        print(flush=True)
        time.sleep(60)
    """
    with start(script, OMP_NUM_THREADS="3") as process:
        process.stdout.readline()
        threads = [psutil.Process(thread.id) for thread in psutil.Process(process.pid).threads()]
        deadline = time.monotonic() + 30
        while time.monotonic() < deadline and any(t.status() == "running" for t in threads):
            time.sleep(0.01)
        states = [thread.status() for thread in threads]
        process.kill()
    assert len(states) >= 3
    assert "running" not in states


def test_a_forked_child_has_its_own_helpers_and_memory():
    script = """
        import os, threading, warnings
        warnings.simplefilter("ignore")
        y = kernels.pointwise("neg", [x])
        if os.fork() == 0:
            kernels.pointwise("neg", [y], y)
            print(y.min(), threading.active_count(), flush=True)
            os._exit(0)
        os.wait()
        print(y.max())
    """
    assert finish(start(script, OMP_NUM_THREADS="2")).split() == ["3.0", "2", "-3.0"]


def test_the_cache_of_an_unwritable_install(tmp_path):
    copy = tmp_path / "reference_impl" / "backends"
    shutil.copytree(
        Path(backends.__file__).parent, copy, ignore=shutil.ignore_patterns("__pycache__")
    )
    (copy.parent / "__init__.py").touch()
    (copy / "cpu" / "__pycache__").touch()  # Unlike permissions, a file in the way stops root too.

    def negate():
        environment = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "NUMBA_CACHE_DIR": ""}
        return start(
            "print(kernels.pointwise('neg', [x])[-1])", tmp_path, OMP_NUM_THREADS="1", **environment
        )

    def stored():
        return {path: path.stat().st_mtime_ns for path in (tmp_path / "cache").rglob("*.bin")}

    assert [finish(process) for process in (negate(), negate())] == ["-3.0", "-3.0"]
    first = stored()
    assert first
    assert finish(negate()) == "-3.0"
    assert stored() == first

    for path in first:
        path.write_bytes(path.read_bytes()[:-100])
    assert finish(negate()) == "-3.0"

    formulas = copy / "formulas" / "arithmetic.py"
    formulas.write_text(formulas.read_text().replace("return -x\n", "return -x * 2.0\n"))
    assert finish(negate()) == "-6.0"


@pytest.mark.skipif("+avx2" not in processor.FEATURES, reason="needs a processor with AVX2")
@pytest.mark.parametrize(("name", "lanes"), [("haswell", 8), ("nehalem", 4)])
def test_narrower_vectors(name, lanes):
    script = """
        from reference_impl.backends.cpu.processor import LANES
        a = np.random.default_rng(0).standard_normal((77, 131), np.float32)
        np.testing.assert_allclose(kernels.matmul(a, a.T), a @ a.T, atol=1e-3)
        x = np.linspace(-110, 88, 9999, dtype=np.float32)
        np.testing.assert_allclose(kernels.pointwise("exp", [x]), np.exp(x), 1e-6, 1e-44)
        print(LANES)
    """
    assert finish(start(script, NUMBA_CPU_NAME=name, OMP_NUM_THREADS="1")) == str(lanes)
