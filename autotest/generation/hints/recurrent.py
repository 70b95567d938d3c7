"""Recurrent layers, their cells, and the functions behind them."""

from typing import Any

import numpy as np

from autotest.generation.draw import OMIT, Draw
from autotest.generation.extents import at_least, constant
from autotest.generation.hint import SUMMING, Rule
from autotest.generation.layers import is_unbatched, listed, short_sizes, tame
from autotest.generation.roles import one_of
from autotest.worker.dtypes import FLOATING
from autotest.worker.program import Call, Make

_MOST_STEPS = 7  # rounding errors grow with each


def _is_lstm(draw: Draw) -> bool:
    return "lstm" in draw.form.path.lower()


def _is_cell(draw: Draw) -> bool:
    return "cell" in draw.form.path.lower()


def _is_packed(draw: Draw) -> bool:
    if not draw.is_module:
        return "data" in draw.parameters
    return not _is_cell(draw) and draw.pick("packed", (False, False, False, True))


def _sizes(draw: Draw) -> dict[str, int]:
    batch, features, hidden, steps = at_least(1, short_sizes(draw, 4099, 4099, 33, _MOST_STEPS))
    if _is_packed(draw):
        batch = min(batch, steps)
    return {"batch": batch, "features": features, "hidden": hidden, "steps": steps}


def _batch_dims(draw: Draw) -> tuple[int, ...]:
    unbatched = draw.is_module and not _is_packed(draw) and is_unbatched(draw)
    return () if unbatched else (draw["sizes"]["batch"],)


def _input_shape(draw: Draw) -> tuple[int, ...]:
    leading = _batch_dims(draw)
    if not _is_cell(draw):
        steps = draw["sizes"]["steps"]
        leading = (*leading, steps) if draw.get("batch_first", False) else (steps, *leading)
    return (*leading, draw["input_size"])


def _lengths(draw: Draw) -> list[int]:
    """They all differ, since the order of equally long sequences is open."""
    sizes = draw["sizes"]
    return [length + 1 for length in draw.sample("lengths", sizes["steps"], sizes["batch"])]


def _input(draw: Draw) -> Make | Call:
    padded = draw.tensor("input", draw["input_shape"], domain=tame)
    if not _is_packed(draw):
        return padded
    arguments = (padded, _lengths(draw), draw["batch_first"], False)
    return Call("packed", "function", "nn.utils.rnn.pack_padded_sequence", arguments)


def _batch_sizes(draw: Draw) -> Make:
    lengths = np.array(_lengths(draw))
    counts = (lengths > np.arange(lengths.max())[:, None]).sum(axis=1)
    return listed(draw, "batch_sizes", counts)._replace(layout="contiguous")


def _directions(draw: Draw) -> int:
    return 1 + draw["bidirectional"]


def _first_state(draw: Draw) -> Any:
    leading = _batch_dims(draw)
    if not _is_cell(draw):
        leading = (draw["num_layers"] * _directions(draw), *leading)
    hidden = draw["hidden_size"]
    output = draw.tensor("hx", (*leading, draw.get("proj_size", 0) or hidden), domain=tame)
    return (
        (output, draw.tensor("cx", (*leading, hidden), domain=tame)) if _is_lstm(draw) else output
    )


def _projected_size(draw: Draw) -> Any:
    return draw.integer("proj_size", 0, draw["hidden_size"] - 1) if _is_lstm(draw) else OMIT


def _gated(draw: Draw, name: str, *columns: int) -> Make:
    """A weight or bias, with rows for each gate."""
    gates = 4 if _is_lstm(draw) else 3 if "gru" in draw.form.path else 1
    shape = (gates * draw["hidden_size"], *columns)
    return draw.tensor(name, shape, domain=lambda values: tame(values) / 4)


def _cell_parameter(name: str, *columns: str) -> Rule:
    return lambda draw: _gated(draw, name, *(draw[each] for each in columns))


def _flat_parameters(draw: Draw) -> list[Make]:
    hidden, directions, found = draw["hidden_size"], _directions(draw), []
    for place in range(draw["num_layers"] * directions):
        features = draw["input_size"] if place < directions else hidden * directions
        found += [_gated(draw, f"w_ih{place}", features), _gated(draw, f"w_hh{place}", hidden)]
        if draw["has_biases"]:
            found += [_gated(draw, f"b_ih{place}"), _gated(draw, f"b_hh{place}")]
    return found


def _dropout(draw: Draw) -> float:
    rate = draw.pick("dropout", (0.0, 0.0, 1.0, 0.5))
    return 0.0 if rate == 0.5 and draw.get("train", False) else rate


RECURRENT = SUMMING.but(dtypes=FLOATING, state="random", numerics="cancelling").where(
    sizes=_sizes,
    state_values=constant(("unit",)),
    input_size=lambda draw: draw["sizes"]["features"],
    hidden_size=lambda draw: draw["sizes"]["hidden"],
    num_layers=lambda draw: draw.small("num_layers", 1, 3),
    nonlinearity=one_of("nonlinearity", "tanh", "relu"),
    proj_size=_projected_size,
    dropout=_dropout,
    input_shape=_input_shape,
    input=_input,
    hx=_first_state,
    w_ih=_cell_parameter("w_ih", "input_size"),
    w_hh=_cell_parameter("w_hh", "hidden_size"),
    b_ih=_cell_parameter("b_ih"),
    b_hh=_cell_parameter("b_hh"),
)

HINTS = {
    "rnn_cell rnn_tanh_cell rnn_relu_cell gru_cell lstm_cell": RECURRENT,
    "nn.RNN nn.GRU nn.LSTM": RECURRENT,
    "rnn_tanh rnn_relu gru lstm": RECURRENT.but(guarded=False).where(
        data=lambda draw: draw.tensor(
            "input", (sum(_lengths(draw)), draw["input_size"]), domain=tame
        ),
        batch_sizes=_batch_sizes,
        params=_flat_parameters,
    ),
}
