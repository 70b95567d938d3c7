"""The inner loop of narrow convolutions: a strip of neighbouring pixels, one vector of channels.

The strip stays in registers. Along the last dimension, neighbours read the same pixels through
different taps, so each is loaded once. Pixels are found through a table of addresses, which lets
padding point to zeros.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

from numba import types
from numba.core import cgutils

from reference_impl.backends.cpu.pointers import FLOATS, INTS, call_llvm, operation
from reference_impl.backends.cpu.processor import LANES, REGISTERS
from reference_impl.backends.cpu.simd import (
    FLOAT_LANES,
    INT_LANES,
    VECTOR,
    ZEROS,
    emit_fma,
    emit_load,
    emit_mask,
    emit_splat,
    emit_store,
)

_index = cgutils.intp_t


class Form(NamedTuple):
    """What a loop is compiled for: how `taps` taps slide, and how channels meet in a vector."""

    taps: int
    stride: int
    spread: int
    """How far apart the source's pixels count as lying, in a transposed convolution."""
    phase: int
    inputs: int
    outputs: int
    """The sizes of the groups that share a vector. With zeros, all lanes are of one group."""

    def links(self, pixels: int) -> list[tuple[int, int, int]]:
        """Each product of a strip: which of its reads, which tap, and which of its pixels."""
        places = [
            (pixel * self.stride + tap + self.phase, tap, pixel)
            for pixel in range(pixels)
            for tap in range(self.taps)
        ]
        return sorted(
            (at // self.spread, tap, pixel) for at, tap, pixel in places if at % self.spread == 0
        )

    @property
    def most_pixels(self) -> int:
        """Vectors of inputs, and their shuffles, need registers too."""
        if REGISTERS <= 16:
            return 6 if self.inputs else 8
        return 8 if self.inputs or self.stride > 1 else 12

    @property
    def reads(self) -> int:
        return self.links(self.most_pixels)[-1][0] + 1


class _Strip(NamedTuple):
    """The arguments of a loop.

    Each of the table's `rows` holds the addresses of `Form.reads` pixels, and then the offset of
    its weights, which lie as (input channel, tap, lane).
    """

    pixels: Any = types.int64
    table: Any = INTS
    rows: Any = types.int64
    first_input: Any = types.int64
    inputs: Any = types.int64
    weights: Any = FLOATS
    out: Any = FLOATS
    pitch: Any = types.int64
    outputs: Any = types.int64
    bias: Any = VECTOR


def _load_part(builder: Any, pointer: Any, count: Any) -> Any:
    """Like `emit_load`, but with no branch on processors that can mask a load."""
    if LANES == 4:
        return emit_load(builder, pointer, count)
    mask = emit_mask(builder, count)
    name = f"llvm.masked.load.v{LANES}f32.p0"
    return call_llvm(builder, name, FLOAT_LANES, pointer, cgutils.int32_t(4), mask, ZEROS)


def _advanced(builder: Any, pointer: Any, index: Any, step: int) -> Any:
    return builder.gep(pointer, [builder.mul(index, _index(step))])


def _for_each_input(builder: Any, form: Form, strip: _Strip, emit: Callable[..., None]) -> None:
    """Emit `emit(weights, read)` for each row and input channel. `read(i)` gives that channel."""
    with cgutils.for_range(builder, strip.rows) as row:
        entries = _advanced(builder, strip.table, row.index, form.reads + 1)
        *addresses, offset = [
            builder.load(builder.gep(entries, [_index(entry)])) for entry in range(form.reads + 1)
        ]
        pixels = [
            builder.gep(builder.inttoptr(address, strip.out.type), [strip.first_input])
            for address in addresses
        ]

        def read(channel: Any, place: int) -> Any:
            if not form.inputs:
                return emit_splat(builder, builder.load(builder.gep(pixels[place], [channel])))
            vector = _load_part(builder, pixels[place], strip.inputs)
            lanes = [lane // form.outputs * form.inputs + channel.constant for lane in range(LANES)]
            return builder.shuffle_vector(vector, vector, INT_LANES([at % LANES for at in lanes]))

        def emit_channel(channel: Any) -> None:
            first = _advanced(builder, builder.gep(strip.weights, [offset]), channel, size)
            weights = [builder.gep(first, [_index(at)]) for at in range(0, size, LANES)]
            emit(weights, functools.cache(functools.partial(read, channel)))

        size = form.taps * LANES
        if form.inputs:
            for channel in range(form.inputs):
                emit_channel(_index(channel))
        else:
            with cgutils.for_range(builder, strip.inputs) as loop:
                emit_channel(loop.index)


def _emit_convolution(builder: Any, form: Form, strip: _Strip, pixels: int) -> None:
    sums = [cgutils.alloca_once_value(builder, strip.bias) for _ in range(pixels)]

    def emit(weights: list[Any], read: Callable[[int], Any]) -> None:
        factors = [emit_load(builder, pointer) for pointer in weights]
        for place, tap, pixel in form.links(pixels):
            total = emit_fma(builder, read(place), factors[tap], builder.load(sums[pixel]))
            builder.store(total, sums[pixel])

    _for_each_input(builder, form, strip, emit)
    for pixel, total in enumerate(sums):
        target = _advanced(builder, strip.out, strip.pitch, pixel)
        emit_store(builder, target, builder.load(total), strip.outputs)


def _emit_correlation(builder: Any, form: Form, strip: _Strip, pixels: int) -> None:
    grads = [
        _load_part(builder, _advanced(builder, strip.out, strip.pitch, pixel), strip.outputs)
        for pixel in range(pixels)
    ]

    def emit(weights: list[Any], read: Callable[[int], Any]) -> None:
        sums = [ZEROS] * form.taps
        for place, tap, pixel in form.links(pixels):
            sums[tap] = emit_fma(builder, read(place), grads[pixel], sums[tap])
        for pointer, total in zip(weights, sums, strict=True):
            emit_store(builder, pointer, builder.fadd(emit_load(builder, pointer), total))

    _for_each_input(builder, form, strip, emit)


def loop(form: Form, for_weights: bool) -> Any:
    """A function for compiled code that takes the fields of `_Strip`, and fills `out`.

    With `for_weights`, it reads a gradient from `out`, and adds to `weights`.
    """
    emit = _emit_correlation if for_weights else _emit_convolution

    @operation(types.void, *_Strip())
    def run(builder: Any, *arguments: Any) -> None:
        strip, done = _Strip(*arguments), builder.append_basic_block()
        switch = builder.switch(strip.pixels, done)
        for pixels in range(1, form.most_pixels + 1):
            builder.position_at_end(builder.append_basic_block())
            switch.add_case(pixels, builder.block)
            emit(builder, form, strip, pixels)
            builder.branch(done)
        builder.position_at_end(done)

    return run
