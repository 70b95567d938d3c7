"""Padding and packing of sequences of different lengths."""

from typing import Any

import numpy as np

from autotest.generation.draw import Draw
from autotest.generation.hint import EXACT
from autotest.generation.layers import ANY_SIZE, listed, short_sizes
from autotest.generation.roles import input_name, one_of
from autotest.worker.program import Call, Make


def _sizes(draw: Draw) -> tuple[int, ...]:
    batch, steps, features = short_sizes(draw, 9, 65, ANY_SIZE)
    return max(batch, 1), steps + 2, features


def _lengths(draw: Draw) -> list[int]:
    """Unsorted ones all differ, since the order of equally long sequences is open."""
    batch, steps, _ = draw["sizes"]
    if draw.get("enforce_sorted", False):
        return sorted((draw.integer(f"length{n}", 1, steps) for n in range(batch)), reverse=True)
    return [length + 1 for length in draw.sample("lengths", steps, min(batch, steps))]


def _item_shape(draw: Draw) -> tuple[int, ...]:
    features = draw["sizes"][2]
    return draw.pick("item rank", ((features,), (), (2, features)))


def _padded_shape(draw: Draw) -> tuple[int, ...]:
    leading = (draw["sizes"][1], len(_lengths(draw)))
    return (*(leading[::-1] if draw.get("batch_first", False) else leading), *_item_shape(draw))


def _padded(draw: Draw) -> Make:
    return draw.tensor("input", draw["input_shape"])


def _sequences(draw: Draw) -> list[Make]:
    pairs = enumerate(_lengths(draw))
    return [draw.tensor(input_name(n), (length, *_item_shape(draw))) for n, length in pairs]


def _lengths_argument(draw: Draw) -> Any:
    as_list = "enforce_sorted" in draw.parameters and draw.flag("lengths as a list")
    return _lengths(draw) if as_list else listed(draw, "lengths", np.array(_lengths(draw)))


def _packed(draw: Draw) -> Call:
    return Call("packed", "function", "nn.utils.rnn.pack_sequence", (_sequences(draw), False))


HINTS = {
    "pad_sequence unpad_sequence pack_sequence unpack_sequence pack_padded_sequence"
    " pad_packed_sequence": EXACT.but(guarded=False).where(
        sizes=_sizes,
        input_shape=_padded_shape,
        input=_padded,
        # torch transposes this argument in place, which is no part of the contract.
        padded_sequences=lambda draw: Call("padded", "method", "clone", (_padded(draw),)),
        sequences=_sequences,
        lengths=_lengths_argument,
        sequence=_packed,
        packed_sequences=_packed,
        padding_value=one_of("padding_value", 0.0, 1.0, 3.0),
        padding_side=one_of("padding_side", "right", "left"),
        total_length=lambda draw: (
            max(_lengths(draw)) + draw.pick("extra length", (0, 2), (-1,), "invalid")
        ),
    ),
}
