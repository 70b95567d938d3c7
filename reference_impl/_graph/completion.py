"""Work that hooks put off until the backward pass is over."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterator


class _Pending(threading.local):
    callbacks: list[Callable[[], None]] | None = None


_PENDING = _Pending()


def after_backward(callback: Callable[[], None]) -> None:
    """Call a function at the end of the present pass, unless that leaves every `.grad` alone."""
    if _PENDING.callbacks is not None:
        _PENDING.callbacks.append(callback)


@contextlib.contextmanager
def backward_pass(accumulating: bool) -> Iterator[None]:
    """The span of a pass. A nested one leaves its callbacks to the outermost."""
    if _PENDING.callbacks is not None or not accumulating:
        yield
        return
    callbacks = _PENDING.callbacks = []
    try:
        yield
    finally:
        _PENDING.callbacks = None
    for callback in callbacks:
        callback()
