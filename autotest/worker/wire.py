"""Messages between processes: pickles that can hold nothing but data and our own records."""

import io
import pickle
from typing import Any

from .observation import Failure, Observation, Snapshot
from .program import Call, Constant, Differentiate, Make, Ref

_RECORDS = (Call, Constant, Differentiate, Failure, Make, Observation, Ref, Snapshot)
_ALLOWED = {kind.__name__: kind for kind in (*_RECORDS, complex, slice)} | {"Ellipsis": ...}


class _Reader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        # The module is ignored, since the two ends know this package under different names.
        return _ALLOWED[name]


def encode(message: Any) -> bytes:
    return pickle.dumps(message, protocol=5)


def decode(data: bytes) -> Any:
    return _Reader(io.BytesIO(data)).load()
