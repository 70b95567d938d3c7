import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def test_the_page_is_fresh():
    pytest.importorskip("cupy")
    if (
        f"torch=={version('torch').partition('+')[0]}\n"
        not in (ROOT / "constraints.txt").read_text()
    ):
        pytest.skip("the page counts the callables of the torch in constraints.txt")
    subprocess.run([sys.executable, ROOT / "tools" / "generate_support.py", "--check"], check=True)


@pytest.mark.parametrize(
    ("start", "listed", "unlisted"),
    [
        ("| CPU and CUDA |", ["mm", "conv2d", "tanh"], ["layer_norm", "where", "transpose"]),
        ("| CPU |", ["layer_norm", "where"], ["mm", "fft.fft"]),
        ("`backends.host_copies()`", ["linalg.ldl_factor", "special.airy_ai"], ["linalg.svd"]),
    ],
)
def test_what_the_page_says_of_some_known_ops(start, listed, unlisted):
    text = (ROOT / "docs" / "supported.md").read_text().partition(start)[2]
    part = text.partition("\n" if start.startswith("|") else "\n## ")[0]
    assert [name for name in listed + unlisted if f"`{name}`" in part] == listed
