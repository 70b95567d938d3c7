"""`scipy.special`, with large calls shared among threads."""

from __future__ import annotations

import functools
import importlib
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from reference_impl.backends.cpu.memory import empty
from reference_impl.backends.cpu.threads import get_num_threads

_PIECE = 1 << 16  # elements; they take about a millisecond, which earns back a thread's start


class ThreadedSpecial:
    """SciPy's special functions are scalar loops, which release the GIL."""

    def __getattr__(self, name: str) -> Any:
        member = getattr(importlib.import_module("scipy.special"), name)
        if name == "zeta" or isinstance(member, np.ufunc):
            member = functools.partial(_in_pieces, member)
        setattr(self, name, member)
        return member


def _in_pieces(function: Any, *operands: Any, **options: Any) -> Any:
    everyone = np.broadcast(*operands)
    threads = min(get_num_threads(), everyone.size // _PIECE)
    if threads < 2 or options:
        return function(*operands, **options)
    flat = [np.broadcast_to(each, everyone.shape).reshape(-1) for each in operands]
    sample = function(*[each[:1] for each in flat])
    has_several = isinstance(sample, tuple)
    results = [empty(everyone.shape, each.dtype) for each in (sample if has_several else [sample])]

    @np.errstate(all="ignore")
    def fill(start: int) -> None:
        piece = slice(start, start + _PIECE)
        function(*[each.reshape(-1)[piece] for each in (*flat, *results)])

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(fill, range(0, everyone.size, _PIECE)))
    return tuple(results) if has_several else results[0]
