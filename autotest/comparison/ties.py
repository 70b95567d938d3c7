"""Removes the choice among equal elements from the answers of an op that may choose any of them."""

import numpy as np

from autotest.case import Case, Ties
from autotest.worker.arrays import shown
from autotest.worker.observation import Snapshot
from autotest.worker.program import Make


def _candidates(case: Case, ties: Ties) -> np.ndarray:
    """The input, with the dims that it is chosen along merged into one."""
    make = case.step(ties.input)
    assert isinstance(make, Make)
    shape = make.shape or (1,)
    merged = int(np.prod(shape[ties.first : ties.last + 1]))
    return shown(make).reshape(*shape[: ties.first], merged, *shape[ties.last + 1 :])


def _tie_groups(candidates: np.ndarray, axis: int) -> np.ndarray:
    """A number for each element, shared by the equal elements that it competes with."""
    values, value_ids = np.unique(candidates, return_inverse=True)
    one_each = (*candidates.shape[:axis], 1, *candidates.shape[axis + 1 :])
    contests = np.arange(np.prod(one_each)).reshape(one_each)
    return contests * len(values) + value_ids.reshape(candidates.shape)


def _is_repeated(indices: np.ndarray, axis: int) -> np.ndarray:
    groups = _tie_groups(indices, axis)
    _, members, counts = np.unique(groups.ravel(), return_inverse=True, return_counts=True)
    return (counts[members] > 1).reshape(indices.shape)


def untied(case: Case, name: str, snapshot: Snapshot) -> Snapshot:
    """Indices become the group of equal elements they point at; a gradient, its group's total."""
    ties = case.rules.ties
    is_index = snapshot.dtype == "int64" and not name.endswith(("[0]", "_memory"))
    if ties is None or not (is_index or case.is_gradient(name)) or not snapshot.data:
        return snapshot
    groups, array = _tie_groups(_candidates(case, ties), ties.first), snapshot.array()
    if not is_index:
        if array.size != groups.size:  # the gradient of another argument
            return snapshot
        _, members = np.unique(groups.ravel(), return_inverse=True)
        totals = np.bincount(members, weights=array.ravel())[members]
        return snapshot._replace(data=totals.astype(array.dtype).tobytes())
    indices = array.reshape(*groups.shape[: ties.first], -1, *groups.shape[ties.first + 1 :])
    if indices.min() < 0 or indices.max() >= groups.shape[ties.first]:
        return snapshot
    chosen = np.take_along_axis(groups, indices, ties.first)
    if ties.distinct:
        chosen = np.where(_is_repeated(indices, ties.first), -1, chosen)
    return snapshot._replace(data=chosen.tobytes())
