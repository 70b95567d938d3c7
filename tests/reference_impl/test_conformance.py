"""reference_impl against torch, on the first cases of each form."""

import os
import subprocess
from pathlib import Path

import pytest

from autotest.signatures.catalog import all_forms
from reference_impl.backends import cuda
from reports.results import read_conformance

ROOT = Path(__file__).parents[2]
CORE_OPS = (ROOT / "tools" / "core_ops.txt").read_text().split()
NEW_IN_TORCH_2_14 = {"linalg.matrix_sqrth", "linalg.polar"}
NEEDS_CUPY = pytest.mark.skipif(not cuda.is_built(), reason="it is held to CuPy's API")


def assert_passes(*arguments):
    env = {**os.environ, "PYTHONPATH": str(ROOT / "tests" / "plugins")}
    command = ["flowcheck", *arguments]
    run = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-6000:] + run.stderr[-500:]


@pytest.mark.parametrize("device", ["cpu", pytest.param("strict", marks=NEEDS_CUPY)])
def test_the_core_op_set_conforms(device):
    assert_passes("op", *CORE_OPS, "--cases", "50", "--device", device)


def test_every_callable_conforms(tmp_path):
    """Seven cases stress values, layouts, dtypes, shapes and a mistake, but no long dim."""
    assert_passes("run", "--cases", "7", "--jobs", "1", "--json", tmp_path / "results.json")

    results = read_conformance(tmp_path / "results.json")
    wanted = {form.name for form in all_forms()} - NEW_IN_TORCH_2_14
    assert {each.form for each in results.forms if each.compared} == wanted
