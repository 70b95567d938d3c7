"""The processor that kernels are compiled for: the host's, or the one that numba is told to use."""

from __future__ import annotations

import llvmlite.binding as llvm
from numba import config

llvm.initialize_native_target()
llvm.initialize_native_asmprinter()
llvm.initialize_native_asmparser()


def _features() -> str:
    if config.CPU_FEATURES is not None:
        return str(config.CPU_FEATURES)
    return "" if config.CPU_NAME else str(llvm.get_host_cpu_features().flatten())


TRIPLE: str = llvm.get_process_triple()
NAME: str = config.CPU_NAME or llvm.get_host_cpu_name()
FEATURES = _features()


def target_machine() -> llvm.TargetMachine:
    target = llvm.Target.from_triple(TRIPLE)
    return target.create_target_machine(cpu=NAME, features=FEATURES, opt=3, jit=True)


def _vector_registers() -> tuple[int, int]:
    """How many floats a register holds, and how many registers there are.

    A processor's name implies features that LLVM does not list, so see which registers it uses.
    """
    probe = "define void @probe(ptr %p) { store <16 x float> zeroinitializer, ptr %p  ret void }"
    assembly = target_machine().emit_assembly(llvm.parse_assembly(probe))
    if "zmm" in assembly:
        return 16, 32
    if "ymm" in assembly:
        return 8, 16
    return 4, 16 if "xmm" in assembly else 32


LANES, REGISTERS = _vector_registers()

VECTOR_CONSTRAINT = {"x86_64": "v", "aarch64": "w", "arm64": "w"}.get(TRIPLE.split("-")[0])
"""How inline assembly asks for a vector register."""
