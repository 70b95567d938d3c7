import subprocess
import sys

from reports.op_text import format_ops
from reports.results import read_results

FAULTY = """
import torch

def __getattr__(name):
    if name == "cos":
        raise AttributeError(name)
    return getattr(torch, name)

def sin(x):
    return torch.sin(x) * 1.01
"""


def bench_op(folder, *words):
    command = [sys.executable, "-m", "flowcheck", "bench", "op", *words, "--times", "1"]
    run = subprocess.run([*command, "--json", "out.json"], cwd=folder, capture_output=True)
    return run.returncode, run.stdout.decode(), read_results(folder / "out.json")


def test_a_kernel_authors_function_gets_every_row(tmp_path):
    (tmp_path / "mine.py").write_text("def silu(x):\n    return x * x.sigmoid()\n")
    (tmp_path / "flowcheck.toml").write_text(
        '[[gate]]\nbench = "silu"\nlabel = "composed"\nmin_relative_speed = 0.001\n'
    )
    status, text, results = bench_op(tmp_path, "silu", "--impl", "mine:silu")
    rows = {(row.workload.phase, *row.workload.labels): row for row in results.speed.rows}
    assert status == 0
    assert len(rows) == 7
    assert rows["forward", "contiguous"].workload.input_shape == (2048, 3072)
    assert rows["backward", "transposed"].traffic.bytes_moved == 3 * 4 * 6_291_456
    assert rows["forward", "composed"].baseline.variant.startswith("composed")
    assert rows["forward", "overhead"].traffic is None
    assert text.count("❔") == 2  # one pair of processes decides nothing
    assert "mine:silu" in format_ops(results)


def test_ops_that_differ_are_missing_or_stay_small_are_named(tmp_path):
    (tmp_path / "faulty.py").write_text(FAULTY)
    status, text, results = bench_op(tmp_path, "sin", "cos", "promote_types", "--target", "faulty")
    assert status == 1
    assert [row.workload.bench for row in results.speed.rows] == ["promote_types"]
    assert "Differs: sin" in text
    assert "has no cos" in text
    assert "Not timed: promote_types (forward): no large call" in text


def test_a_bad_device_is_refused_before_any_op_is_tried():
    words = ["bench", "op", "*", "--device", "bogus"]
    run = subprocess.run([sys.executable, "-m", "flowcheck", *words], capture_output=True)
    assert run.returncode == 2
    assert b"bogus" in run.stderr
    assert b"Traceback" not in run.stderr
