"""Adding one to a counter, which CuPy's own addition takes several times as long to launch."""

from __future__ import annotations

from reference_impl.backends.cuda.launch import Kernel, Longs


@Kernel
def increment(count: Longs) -> None:
    count[0] += 1
