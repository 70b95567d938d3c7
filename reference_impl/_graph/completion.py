"""Work that hooks put off until the backward pass is over."""

from __future__ import annotations

import threading
from collections.abc import Callable


class _Pending(threading.local):
    callbacks: list[Callable[[], None]] | None = None


_PENDING = _Pending()


def after_backward(callback: Callable[[], None]) -> None:
    """Call a function at the end of the present pass, unless that leaves every `.grad` alone."""
    if _PENDING.callbacks is not None:
        _PENDING.callbacks.append(callback)


def with_callbacks(backward_pass: Callable[[], None]) -> None:
    """Run a pass that accumulates. A nested one leaves its callbacks to the outermost."""
    if _PENDING.callbacks is not None:
        backward_pass()
        return
    callbacks = _PENDING.callbacks = []
    try:
        backward_pass()
    finally:
        _PENDING.callbacks = None
    for callback in callbacks:
        callback()
