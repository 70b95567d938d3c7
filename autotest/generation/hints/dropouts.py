"""Dropout of elements and of channels. Its values are held to a law, since streams differ."""

from collections.abc import Callable

from autotest.case import Law
from autotest.generation.draw import Draw
from autotest.generation.hint import SUMMING, Hint
from autotest.generation.roles import input_in, one_of, rank, ranked
from autotest.generation.values import finite
from autotest.worker.dtypes import FLOATING


def _dropout(independent_dims: Callable[[int], int]) -> Hint:
    """`independent_dims` says, from the rank, along how many leading dims the mask varies."""

    def law(draw: Draw) -> Law | None:
        training = draw["train"] if "train" in draw.parameters else draw["training"]
        if training and 0 < draw["p"] < 1:
            return Law("dropout", (draw["p"], independent_dims(rank(draw))))
        return None

    return SUMMING.but(dtypes=FLOATING, law=law).where(
        # Whether a dropped infinity becomes 0 or NaN is open.
        input=input_in(finite),
        p=one_of("p", 0.5, 0.25, 0.9, 0.1, 0.0, 1.0, unusual=(0, 1)),
    )


HINTS = {
    "dropout": _dropout(lambda rank: rank),
    "dropout1d": _dropout(lambda rank: rank - 1).where(input_shape=ranked(2, 3)),
    "dropout2d": _dropout(lambda rank: 2).where(input_shape=ranked(3, 4)),
    "dropout3d": _dropout(lambda rank: rank - 3).where(input_shape=ranked(4, 5)),
}
