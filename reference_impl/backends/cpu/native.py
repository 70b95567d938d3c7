"""Compile Python functions to machine code with numba, and keep that code on disk.

numba's own cache looks at one source file for each function, so it would miss an edit to a helper
or a formula. Here a function is one object file, valid only for exactly the sources that its
module imports.
"""

from __future__ import annotations

import contextlib
import functools
import hashlib
import os
import re
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import llvmlite.binding as llvm
import numba
from numba.extending import register_jitable

from reference_impl.backends.cpu import processor

Function = TypeVar("Function", bound=Callable[..., Any])

# Compiled code neither allocates nor raises, so it needs none of numba's runtime.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_PACKAGE = Path(__file__).parent
_TEXTS = {path.stem: path.read_text(encoding="utf-8") for path in _PACKAGE.glob("*.py")}
_FORMULAS = sorted(_PACKAGE.parent.glob("formulas/*.py"))
_TEXTS["formulas"] = "".join(path.read_text(encoding="utf-8") for path in _FORMULAS)
_IMPORT = re.compile(r"^from reference_impl\.backends(\S* import (?:\([^)]*\)|.*))", re.MULTILINE)
_SEAL_BYTES = hashlib.sha256().digest_size

_loading = threading.RLock()
os.register_at_fork(
    before=_loading.acquire, after_in_parent=_loading.release, after_in_child=_loading.release
)


def jitable(function: Function) -> Function:
    """Let compiled code call this function."""
    register_jitable(forceinline=True, **_OPTIONS)(function)
    return function


def load(name: str, function: Callable[..., None], parameters: tuple[Any, ...], module: str) -> int:
    """The address of `function` as a C function of these numba types. Its `name` is unique."""
    with _loading:
        engine = _engine()
        if not engine.get_function_address(name):
            fingerprint = _fingerprint(module.rpartition(".")[2])
            code = _read(name, fingerprint)
            if code is None:
                code = _compile(name, function, parameters)
                _write(name, _seal(fingerprint, code) + code)
            engine.add_object_file(llvm.ObjectFileRef.from_data(code))
            engine.finalize_object()
        return int(engine.get_function_address(name))


@functools.cache
def _fingerprint(module: str) -> bytes:
    """A digest of the module's source, and of those of this package that it leads to."""
    modules = [module]
    for name in modules:
        words = re.findall(r"\w+", " ".join(_IMPORT.findall(_TEXTS[name])))
        modules += [word for word in dict.fromkeys(words) if word in _TEXTS and word not in modules]
    return hashlib.sha256("".join(_TEXTS[name] for name in modules).encode()).digest()


@functools.cache
def _engine() -> llvm.ExecutionEngine:
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), processor.target_machine())


def _compile(name: str, function: Callable[..., None], parameters: tuple[Any, ...]) -> bytes:
    compiled = numba.cfunc(numba.void(*parameters), **_OPTIONS)(function)
    module = llvm.parse_assembly(compiled.inspect_llvm())
    for symbol in [*module.functions, *module.global_variables]:
        if symbol.name == compiled.native_name:
            symbol.name = name
        elif not symbol.is_declaration:
            symbol.linkage = "internal"
    machine = processor.target_machine()
    passes = llvm.create_new_module_pass_manager()
    passes.add_global_dead_code_eliminate_pass()
    passes.run(module, llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options()))
    if any(symbol.name.startswith(("numba_", "NRT_")) for symbol in module.functions):
        raise TypeError(f"{name} can raise or allocate, which compiled kernels must not")
    return bytes(machine.emit_object(module))


def _paths(name: str) -> list[Path]:
    """Where the function's code may be kept, in order of preference."""
    setting = (_PACKAGE, numba.__version__, processor.TRIPLE, processor.NAME, processor.FEATURES)
    file_name = f"{name}-{hashlib.sha256(repr(setting).encode()).hexdigest()[:16]}.bin"
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    if numba.config.CACHE_DIR:
        return [Path(numba.config.CACHE_DIR, "reference_impl", file_name)]
    return [_PACKAGE / "__pycache__" / file_name, Path(user_cache, "reference_impl", file_name)]


def _seal(fingerprint: bytes, code: bytes) -> bytes:
    """A header that fits neither damaged code nor the code of other sources."""
    return hashlib.sha256(fingerprint + code).digest()


def _read(name: str, fingerprint: bytes) -> bytes | None:
    for path in _paths(name):
        with contextlib.suppress(OSError):
            content = path.read_bytes()
            code = content[_SEAL_BYTES:]
            if content.startswith(_seal(fingerprint, code)):
                return code
    return None


def _write(name: str, content: bytes) -> None:
    """Store the code in the first place that takes it. Other processes never see half a file."""
    for path in _paths(name):
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=path.parent) as folder:
                draft = Path(folder, path.name)
                draft.write_bytes(content)
                draft.replace(path)
            return
