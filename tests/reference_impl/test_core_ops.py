"""The core op set against torch, on the first cases of each form."""

import os
import subprocess
from pathlib import Path

import pytest

from reference_impl.backends import cuda

ROOT = Path(__file__).parents[2]
CORE_OPS = (ROOT / "tools" / "core_ops.txt").read_text().split()
NEEDS_CUPY = pytest.mark.skipif(not cuda.is_built(), reason="it is held to CuPy's API")


@pytest.mark.parametrize("device", ["cpu", pytest.param("strict", marks=NEEDS_CUPY)])
def test_the_core_op_set_conforms(device):
    command = ["flowcheck", "op", *CORE_OPS, "--cases", "50", "--device", device]
    env = {**os.environ, "PYTHONPATH": str(ROOT / "tests" / "plugins")}
    run = subprocess.run(command, env=env, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-6000:] + run.stderr[-500:]
