"""NumPy's random streams, with a faster way to many normal numbers."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

_FEWEST_FOR_PAIRS = 4096


class Stream(np.random.Generator):
    """NumPy draws normal numbers one by one. Box and Muller's pairs need only vectorized passes."""

    def standard_normal(self, size: Any = None, dtype: Any = np.float64, out: Any = None) -> Any:
        count = math.prod(size) if isinstance(size, tuple) else 0
        if count < _FEWEST_FOR_PAIRS or np.dtype(dtype) != np.float32 or out is not None:
            return super().standard_normal(size, dtype, out)
        pairs = self.random((2, (count + 1) // 2), np.float32)
        radius = np.sqrt(-2 * np.log(1 - pairs[0]))
        angle = 2 * math.pi * pairs[1]
        np.multiply(radius, np.cos(angle), out=pairs[0])
        np.multiply(radius, np.sin(angle), out=pairs[1])
        return pairs.reshape(-1)[:count].reshape(size)
