"""Arrays of any layout, as the one flat array that a transport takes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reference_impl._core.arrays import contiguous_copy
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array


class Parcel:
    """The elements of arrays of one dtype, end to end. A lone contiguous array is not copied."""

    def __init__(self, backend: Backend, arrays: Sequence[Array]) -> None:
        self._arrays = arrays
        first = arrays[0]
        self.is_copy = len(arrays) > 1 or not first.flags.c_contiguous
        if len(arrays) > 1:
            self.flat = backend.xp.concatenate([array.ravel() for array in arrays])
        else:
            self.flat = (contiguous_copy(backend, first) if self.is_copy else first).reshape(-1)

    def pieces(self) -> Iterator[Array]:
        """Each array's part of `flat`, in that array's shape."""
        start = 0
        for array in self._arrays:
            yield self.flat[start : start + array.size].reshape(array.shape)
            start += array.size

    def unpack(self) -> None:
        """Give the arrays the values that `flat` has now."""
        if self.is_copy:
            for array, piece in zip(self._arrays, self.pieces(), strict=True):
                array[...] = piece
