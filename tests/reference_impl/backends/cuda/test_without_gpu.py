"""What can be shown of the CUDA back end on any machine."""

import importlib
import inspect
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import reference_impl as torch
from reference_impl.backends import cuda, formulas

cupy = pytest.importorskip("cupy")

from reference_impl.backends.cuda import cublas, cudnn, launch, pointwise  # noqa: E402

ROOT = Path(__file__).parents[4]


def every_kernel():
    for module in pkgutil.iter_modules(cuda.__path__, f"{cuda.__name__}."):
        members = vars(importlib.import_module(module.name)).values()
        yield from (member for member in members if isinstance(member, launch.Kernel))
    for name, formula in inspect.getmembers(formulas, inspect.isfunction):
        arity = len(inspect.signature(formula).parameters)
        for are_arrays in {(True,) * arity, (True,) + (False,) * (arity - 1)}:
            yield pointwise.kernel_of(name, *are_arrays)


def test_every_kernel_compiles_for_sm_90():
    from cuda.pathfinder import find_nvidia_header_directory

    headers, sources = {}, []
    for number, kernel in enumerate(every_kernel()):
        code, name, options = kernel.translate()
        if name == "pointwise":
            assert "double" not in re.sub(r"double \w+[,)]", "", code), "it must stay in float32"
        headers.update(dict.fromkeys(re.findall("#include.*\n", code)))
        body = re.sub('#include.*|extern "C"', "", code)
        sources.append(f"namespace kernel{number} {{ {body} }}")
    include = Path(cupy.__file__).parent / "_core" / "include"
    folders = [include, include / "cupy/_cccl/libcudacxx", find_nvidia_header_directory("cudart")]
    options = (*options, "-arch=sm_90", "--std=c++17", "-default-device")
    program = cupy.cuda.compiler._NVRTCProgram("".join([*headers, *sources]), method="cubin")
    cubin, _ = program.compile((*options, *(f"-I{folder}" for folder in folders)))
    assert cubin.startswith(b"\x7fELF")
    assert len(sources) > 30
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
