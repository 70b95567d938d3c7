"""Whether back ends must avoid work whose result varies from run to run.

The CPU's never does, for one number of threads. CUDA's does where it adds floats atomically, and in
some of cuDNN's algorithms; it reads `required`.
"""

from __future__ import annotations

required = False
_warn_only = False
_DEBUG_MODES = ("default", "warn", "error")


def use_deterministic_algorithms(mode: bool, *, warn_only: bool = False) -> None:
    """Prefer results that repeat from run to run, even where they take longer."""
    global required, _warn_only
    if not (isinstance(mode, bool) and isinstance(warn_only, bool)):
        raise TypeError(f"use_deterministic_algorithms: got {mode!r} and {warn_only!r}, not bools")
    required, _warn_only = mode, warn_only


def are_deterministic_algorithms_enabled() -> bool:
    """The `mode` that `use_deterministic_algorithms` last got."""
    return required


def is_deterministic_algorithms_warn_only_enabled() -> bool:
    """The `warn_only` that `use_deterministic_algorithms` last got."""
    return _warn_only


def set_deterministic_debug_mode(debug_mode: int | str) -> None:
    """`use_deterministic_algorithms` by level: 0 or "default", 1 or "warn", 2 or "error"."""
    if not isinstance(debug_mode, int | str):
        raise TypeError(f"set_deterministic_debug_mode: {debug_mode!r} is no number or name")
    for level, name in enumerate(_DEBUG_MODES):
        if debug_mode in (level, name):
            use_deterministic_algorithms(level > 0, warn_only=level == 1)
            return
    raise RuntimeError(f"set_deterministic_debug_mode: {debug_mode!r} is none of {_DEBUG_MODES}")


def get_deterministic_debug_mode() -> int:
    """The level that `set_deterministic_debug_mode` would set the present state with."""
    if not required:
        return 0
    return 1 if _warn_only else 2
