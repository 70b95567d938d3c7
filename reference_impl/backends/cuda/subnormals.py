"""CuPy compiles its kernels to flush subnormal floats to zero, and has no setting for it.

torch keeps them: `log(1e-40)` is finite, and `1e-40 > 0`. So this reaches into CuPy's compiler.
"""

from __future__ import annotations

from typing import Any

_FLUSH = "-ftz=true"
_MARK = "-DKEEP_SUBNORMALS"  # CuPy's cache is keyed on the options, so this keeps the kinds apart


def keep_subnormals(compiler: Any) -> None:
    """Make `cupy.cuda.compiler` keep them in every kernel that it compiles from now on."""
    compile_cached, compile_now = compiler._compile_with_cache_cuda, compiler._NVRTCProgram.compile

    def marked(source: str, options: tuple[str, ...], *args: Any, **kwargs: Any) -> Any:
        return compile_cached(source, (*options, _MARK), *args, **kwargs)

    def unflushed(program: Any, options: tuple[str, ...] = (), *args: Any, **kwargs: Any) -> Any:
        kept = tuple(option for option in options if option != _FLUSH)
        return compile_now(program, kept, *args, **kwargs)

    compiler._compile_with_cache_cuda, compiler._NVRTCProgram.compile = marked, unflushed
