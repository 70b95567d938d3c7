"""`torch.version`: what this library was built from."""

from __future__ import annotations

from reference_impl.cuda import _devices

__version__ = "0.1.0"
debug = False
hip = xpu = None


def __getattr__(name: str) -> str | None:
    """`cuda` is the CUDA runtime's version, or None without a GPU. Finding out loads CuPy."""
    if name != "cuda":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if not _devices.is_available():
        return None
    import cupy

    major, rest = divmod(cupy.cuda.runtime.runtimeGetVersion(), 1000)
    return f"{major}.{rest // 10}"
