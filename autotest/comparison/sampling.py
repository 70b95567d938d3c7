"""Laws of ops that draw samples. They read the variables that `hints.sampling` binds.

`y` and `drawn_next` follow one seed, `drawn_again` follows that seed once more, and
`drawn_otherwise` follows another seed.
"""

from collections.abc import Iterator

import numpy as np

from autotest.case import Case
from autotest.comparison.chance import is_more_common, rate_differences
from autotest.comparison.distributions import distribution_differences
from autotest.comparison.numbers import coarsest, same, widened
from autotest.comparison.verdict import Difference
from autotest.worker.arrays import shown
from autotest.worker.observation import Observation, Snapshot
from autotest.worker.program import Make

_DRAWS = ("y", "drawn_next")


def _read(observation: Observation, name: str) -> np.ndarray:
    found = observation.values[name]
    assert isinstance(found, Snapshot)
    return widened(found.array())


def has_every_draw(observation: Observation) -> bool:
    """A shrunk case may have lost a call, or the likeness of its calls."""
    names = (*_DRAWS, "drawn_again", "drawn_otherwise")
    shapes = {getattr(observation.values.get(name), "shape", None) for name in names}
    return len(shapes) == 1 and None not in shapes


def _argument(case: Case, name: str) -> np.ndarray:
    make = case.step(name)
    assert isinstance(make, Make)
    return shown(make)


def _claim(holds: object, cause: str, due: str, shows: str) -> Iterator[Difference]:
    if not holds:
        yield Difference(cause, due, "otherwise", shows=f"bool({shows})")


def _of_seeds(observation: Observation) -> Iterator[Difference]:
    repeats = same(_read(observation, "y"), _read(observation, "drawn_again")).all()
    shows = "np.array_equal(array(y), array(drawn_again))"
    yield from _claim(repeats, "values under the same seed", "the same values", shows)


def _of_neighbours(observation: Observation, dims: int) -> Iterator[Difference]:
    """Which of two calls drew the larger value is a coin toss, and each place has its own coin."""
    signs = np.sign(_read(observation, "y").real - _read(observation, "drawn_next").real)
    first = (slice(None),) * dims + (0,) * (signs.ndim - dims)
    where = ", ".join("0" if each == 0 else ":" for each in first)
    text = f"np.sign(array(y).real * 1.0 - array(drawn_next).real)[{where}]"
    for dim, size in enumerate(signs.shape[:dims]):
        half = size // 2
        for parts in (
            (range(0, 2 * half, 2), range(1, 2 * half, 2)),
            (range(half), range(half, 2 * half)),
        ):
            one, other = (signs[first].take(np.arange(p.start, p.stop, p.step), dim) for p in parts)
            products = one * other
            spelled = " * ".join(f"{text}.take({part}, {dim})" for part in parts)
            shows = f"np.extract({spelled}, {spelled}) > 0"
            hits = products[np.abs(products) == 1] > 0
            yield from rate_differences("share of places that move together", hits, 0.5, shows)


def bounded(
    case: Case, observation: Observation, low: float, high: float, whole: bool, *_: object
) -> Iterator[Difference]:
    """Independent values from low to high."""
    for name in _DRAWS:
        values, text = _read(observation, name).real, f"array({name}).real"
        shows = f"np.all(({text} >= float('{low}')) & ({text} <= float('{high}')))"
        is_inside = ((values >= low) & (values <= high)).all()
        yield from _claim(is_inside, "range of values", f"from {low:.9g} to {high:.9g}", shows)
        is_whole = not whole or (values == values.round()).all()
        yield from _claim(is_whole, "whole values", "no fractions", f"np.all({text} % 1 == 0)")
    yield from _of_seeds(observation)
    yield from _of_neighbours(observation, _read(observation, "y").ndim)


def _of_repeats(observation: Observation) -> Iterator[Difference]:
    for name in _DRAWS:
        ordered = np.sort(np.atleast_1d(_read(observation, name)))
        shows = f"np.all(np.diff(np.sort(array({name}))))"
        yield from _claim(np.diff(ordered).all(), "repeated values", "no value twice", shows)


def permutation(case: Case, observation: Observation) -> Iterator[Difference]:
    """Each number once, in any order."""
    y = _read(observation, "y")
    shows = "np.array_equal(np.sort(array(y)), range(len(y)))"
    is_complete = np.array_equal(np.sort(y), np.arange(len(y)))
    yield from _claim(is_complete, "values of a permutation", "each number once", shows)
    yield from _of_repeats(observation)
    yield from _of_seeds(observation)
    half = len(y) // 2
    for a, b in (((0, 2 * half, 2), (1, 2 * half, 2)), ((0, half, 1), (half, 2 * half, 1))):
        shows = " < ".join(f"array(y)[slice{part}]" for part in (a, b))
        yield from rate_differences(
            "share of pairs in order", y[slice(*a)] < y[slice(*b)], 0.5, shows
        )


def categories(case: Case, observation: Observation, replacement: bool) -> Iterator[Difference]:
    """Indices of weights above zero."""
    weights, y = _argument(case, "input"), _read(observation, "y").astype(np.int64)
    is_inside = ((y >= 0) & (y < weights.shape[-1])).all()
    is_possible = is_inside and np.take_along_axis(weights, y, -1).all()
    shows = "np.take_along_axis(array(input), array(y), -1).all()"
    yield from _claim(is_possible, "impossible category", "only weights above zero", shows)
    if not replacement:
        yield from _of_repeats(observation)
    yield from _of_seeds(observation)
    yield from _of_neighbours(observation, y.ndim if replacement else y.ndim - 1)


def orthogonal(case: Case, observation: Observation, gain: float) -> Iterator[Difference]:
    """Rows or columns, whichever are fewer, are orthogonal and as long as the gain."""
    y = _read(observation, "y")
    if y.size:
        lengths = np.linalg.svd(np.nan_to_num(y).reshape(len(y), -1), compute_uv=False)
        tolerance = 16 * coarsest(make.dtype for make in case.tensors()).tolerance
        text = "np.linalg.svd(array(y).reshape(len(y), -1), compute_uv=False)"
        shows = f"np.allclose({text}, {gain}, {tolerance}, 0)"
        holds = np.allclose(lengths, gain, tolerance, 0)
        yield from _claim(holds, "orthogonality", f"singular values of {gain}", shows)
    yield from _of_seeds(observation)


def sparse(case: Case, observation: Observation, zeros: int) -> Iterator[Difference]:
    """Each column has this many zeros. A drawn value may be one too, though rarely."""
    counts = (_read(observation, "y") == 0).sum(axis=0)
    if counts.size and len(_read(observation, "y")):
        shows = f"(array(y) == 0).sum(axis=0).min() >= {zeros}"
        yield from _claim(counts.min() >= zeros, "zeros in a column", str(zeros), shows)
    yield from _of_seeds(observation)


def _of_streams(expected: Observation, actual: Observation) -> Iterator[Difference]:
    causes = {
        "drawn_next": "values of the next call",
        "drawn_otherwise": "values under another seed",
    }
    for name, cause in causes.items():
        moved, moves = (~same(_read(side, "y"), _read(side, name)) for side in (expected, actual))
        is_stuck = not moves.any() and is_more_common(moved, moves)
        yield from _claim(not is_stuck, cause, "new values", f"np.any(array(y) != array({name}))")


def _groups(
    case: Case, shape: tuple[int, ...], parameters: tuple[str, ...]
) -> Iterator[tuple[np.ndarray, str]]:
    """All places, and those that share a value of a parameter. Each as a mask, and as code."""
    yield np.ones(shape, bool), "..."
    for name in parameters:
        values = _argument(case, name)
        for value in np.unique(values):
            mask = np.broadcast_to(values == value, shape)
            yield mask, f"np.broadcast_to(array({name}) == {float(value)!r}, {shape})"


def likeness(
    case: Case, expected: Observation, actual: Observation, law: str, parameters: tuple[object, ...]
) -> Iterator[Difference]:
    """What needs torch's sample beside the target's: the distribution, and that streams advance."""
    yield from _of_streams(expected, actual)
    snapshot = expected.values["y"]
    assert isinstance(snapshot, Snapshot)
    places: list[tuple[object, str]] = []
    if law == "bounded":
        places += _groups(case, snapshot.shape, tuple(map(str, parameters[3:])))
    elif law == "sparse" or (law == "categories" and parameters[0]):
        places.append((..., "..."))
    elif law == "categories":  # only the rows are independent
        places += [((..., column), f"..., {column}") for column in (0, -1)]
    parts = ("real", "imag") if snapshot.dtype.startswith("complex") else ("real",)
    for name in _DRAWS:
        for part in parts:
            wanted, found = (getattr(_read(side, name), part) for side in (expected, actual))
            for index, text in places:
                shows = f"array({name}).{part}[{text}]"
                yield from distribution_differences(
                    "distribution", wanted[index], found[index], snapshot.dtype, shows
                )


SAMPLING_LAWS = {
    law.__name__: law for law in (bounded, permutation, categories, orthogonal, sparse)
}
