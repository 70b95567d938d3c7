"""What can be shown of the CUDA back end on any machine."""

import inspect
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import reference_impl as torch
from reference_impl.backends import cuda, formulas

cupy = pytest.importorskip("cupy")

from cupyx.jit import _compile, _cuda_types  # noqa: E402

from reference_impl.backends.cuda import cublas, cudnn, programs  # noqa: E402

ROOT = Path(__file__).parents[4]


def array(dtype, ndim=1):
    return _cuda_types.CArray(np.dtype(dtype), ndim, ndim == 1, True)


FLAT, IMAGES, INDICES = array("f4"), array("f4", 4), array("i8", 4)
FLOAT, INT, FLAG = map(_cuda_types.Scalar, ("f4", "i4", "?"))


def every_kernel():
    yield programs.sgd_step, [FLAT] * 3 + [FLOAT] * 4 + [FLAG]
    yield programs.max_pool2d, [IMAGES, IMAGES, INDICES, FLOAT] + [INT] * 8
    yield programs.max_pool2d_grad, [IMAGES, INDICES, IMAGES]
    for name, formula in inspect.getmembers(formulas, inspect.isfunction):
        arity = len(inspect.signature(formula).parameters)
        for are_arrays in {(True,) * arity, (True,) + (False,) * (arity - 1)}:
            operands = [FLAT if is_array else FLOAT for is_array in (*are_arrays, False, False)]
            yield programs.pointwise(name, are_arrays), [FLAT, INT, *operands[:3]]


def test_every_kernel_compiles_for_sm_90():
    from cuda.pathfinder import find_nvidia_header_directory

    sources = []
    for number, (kernel, types) in enumerate(every_kernel()):
        code = _compile.transpile(
            kernel._func, ["__global__"], "cuda", types, _cuda_types.void
        ).code
        assert "double" not in code, "float32 kernels must not compute in float64"
        body = re.sub("#include.*", "", code)
        sources.append(f"namespace kernel{number} {{ {body} }}")
    headers = "".join(f"#include <cupy/{name}.cuh>\n" for name in ("carray", "atomics", "float16"))
    include = Path(cupy.__file__).parent / "_core" / "include"
    folders = [include, include / "cupy/_cccl/libcudacxx", find_nvidia_header_directory("cudart")]
    options = ("-arch=sm_90", "--std=c++17", "-DCUPY_JIT_MODE", "-default-device")
    program = cupy.cuda.compiler._NVRTCProgram(headers + "\n".join(sources), method="cubin")
    cubin, _ = program.compile((*options, *(f"-I{folder}" for folder in folders)))
    assert cubin.startswith(b"\x7fELF")
    assert all(f"kernel{number}".encode() in cubin for number in range(len(sources)))


def test_the_gpu_tests_pass_in_the_simulator():
    command = [sys.executable, "-m", "pytest", "-q", "-p", "simulated_cuda", "tests/gpu"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-4000:]
    assert "skipped" not in run.stdout


@pytest.mark.parametrize("library", [cudnn.CUDNN, cublas.CUBLAS], ids=lambda library: library.name)
def test_signatures_match_nvidias_headers(library):
    from cuda.pathfinder import find_nvidia_header_directory

    folder = find_nvidia_header_directory(library.name)
    if folder is None:
        pytest.skip("needs the cuda extra's headers")
    text = "".join(path.read_text() for path in Path(folder).glob(f"{library.name}_*.h"))
    text = re.sub(r"/\*.*?\*/", "", text, flags=re.S)
    letters = {
        r"\*|\[|Handle_t|Descriptor_t|Stream_t": "p",
        "size_t": "z",
        "long": "q",
        "double": "d",
    }
    for name, signature in library.signatures.items():
        parameters = re.search(rf"\b{library.name}{name}\((.*?)\);", text, re.S)[1].split(",")
        declared = [
            next((v for k, v in letters.items() if re.search(k, p)), "i") for p in parameters
        ]
        assert signature == "".join(declared), name


def test_tf32_switches_start_as_torchs_do():
    assert (torch.backends.cudnn.allow_tf32, torch.backends.cuda.matmul.allow_tf32) == (True, False)


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without a GPU")
def test_asking_for_cuda_says_what_is_missing(monkeypatch):
    with pytest.raises(RuntimeError, match="no usable NVIDIA GPU"):
        torch.ones(1, device="cuda")
    monkeypatch.setattr(cuda, "is_built", lambda: False)
    with pytest.raises(RuntimeError, match="cuda extra"):
        torch.ones(1).cuda()
