"""Programs: what a plan does for one kind of call, ready to run again on other arrays."""

from __future__ import annotations

import importlib
import itertools
import struct
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy import ndarray

from reference_impl.backends.cpu import backlog, memory, team
from reference_impl.backends.cpu.planning import NOTES, DeclinedError, Notes, Place, Step
from reference_impl.backends.cpu.steps import LINK_SIZE, PROGRAM_HEADER, RECORD_SIZE
from reference_impl.backends.cpu.threads import get_num_threads
from reference_impl.backends.kernels import Array, Shape

_MOST_BYTES_KEPT = 64 << 20
_BYTES_OF_AN_ENTRY = 4096  # about what its key and its Python objects take


class _Result(NamedTuple):
    """A view of one of a call's arrays. Without a shape, that array itself."""

    slot: int
    shape: Shape | None = None
    dtype: Any = None
    offset: int = 0
    strides: Shape = ()


class _Program:
    """Its slots are the arguments that are arrays, the results' memory, workspace, and floats."""

    def __init__(self, notes: Notes, stand_ins: Sequence[Any], returned: Any, threads: int) -> None:
        given = [each for each in stand_ins if type(each) is ndarray]
        numbers = [id(each) for each in stand_ins if id(each) in notes.blocks]
        results = returned if isinstance(returned, tuple) else (returned,)
        kept = list(dict.fromkeys(id(each.base) for each in (*given, *results)))
        self._places = {block: (slot, 0) for slot, block in enumerate(kept)}
        self._places |= {block: (at, 0) for at, block in enumerate(numbers, len(kept) + 1)}
        self._workspace = 0
        for block in [block for block in notes.blocks if block not in self._places]:
            self._places[block] = len(kept), self._workspace
            self._workspace += memory.aligned(notes.blocks[block].size)
        if len(kept) + len(numbers) + 2 > RECORD_SIZE:
            raise DeclinedError

        self._constants = notes.constants
        self._sizes = [notes.blocks[block].size for block in kept[len(given) :]]
        self._results = [self._result(notes, each, given) for each in results]
        self._is_single = not isinstance(returned, tuple)
        self._threads = threads if any(step.tasks > 1 for step in notes.steps) else 1
        words = [word for step in notes.steps for word in self._encode(notes, step)]
        header = len(kept) + 1, len(kept) + 1 + len(numbers), PROGRAM_HEADER + len(words), threads
        self._code = np.array([*header, *words], np.int64)
        self.nbytes = sum(each.nbytes for each in (self._code, *notes.constants.values()))
        self._address = memory.address(self._code)
        self._pack = struct.Struct(f"{len(kept) + 2}q{len(numbers)}d").pack

    def _slot(self, place: Any) -> tuple[int, int]:
        slot, start = self._places[place.block]
        return slot, start + place.offset

    def _result(self, notes: Notes, array: Array, given: Sequence[Array]) -> _Result:
        slot, offset = self._slot(notes.locate(array))
        if slot < len(given):
            assert array is given[slot], "a plan may return an argument, but no view of one"
            return _Result(slot)
        return _Result(slot, array.shape, array.dtype, offset, array.strides)

    def _encode(self, notes: Notes, step: Step) -> list[int]:
        fields: list[int] = []
        patches: list[tuple[int, ...]] = []
        for value in step.fields:
            if isinstance(value, Place):
                slot, offset = self._slot(value)
                patches.append((len(fields), slot, value.reach, value.is_streamed))
            fields.append(offset if isinstance(value, Place) else value)
        assert len(fields) < LINK_SIZE, "the kernel has too many arguments"
        checks = (0, 0, 0)
        if step.checks is not None:
            checks = (*self._slot(notes.locate(step.checks)), step.checks.size)
        header = step.entry, step.tasks, step.in_order, step.stretch, len(fields), len(patches)
        return [*header, *checks, *fields, *itertools.chain(*patches)]

    def __call__(self, arrays: list[Array], numbers: list[float], may_lag: bool) -> Any:
        arrays += map(memory.take, self._sizes)
        if backlog.turn.acquire(blocking=False):
            try:
                self._submit(team.shared(), arrays, numbers, may_lag)
            finally:
                backlog.turn.release()
        else:
            self._run_alone(arrays, numbers)
        results = [
            arrays[slot] if shape is None else ndarray(shape, dtype, arrays[slot], offset, strides)
            for slot, shape, dtype, offset, strides in self._results
        ]
        return results[0] if self._is_single else tuple(results)

    def _record(self, crew: team.Team, arrays: list[Array], numbers: list[float]) -> bytes:
        fits = self._workspace <= team.WORKSPACE_BYTES
        arrays.append(crew.workspace if fits else memory.take(self._workspace))
        return self._pack(self._address, *map(id, arrays), *numbers)

    def _submit(
        self, crew: team.Team, arrays: list[Array], numbers: list[float], may_lag: bool
    ) -> None:
        if crew.threads < self._threads:
            crew.grow(self._threads)
        record = self._record(crew, arrays, numbers)
        # A small program is not worth waking a helper for.
        if may_lag and backlog.THREAD.may_run_ahead and (self._threads > 1 or backlog.busy):
            backlog.hold(crew, self, arrays, record)
        else:
            crew.run(record)
            backlog.busy.clear()

    def _run_alone(self, arrays: list[Array], numbers: list[float]) -> None:
        """While one Python thread has the helpers, the others do their own work."""
        try:
            crew = _spare_teams.pop()
        except IndexError:
            crew = team.Team()
        record = self._record(crew, arrays, numbers)
        backlog.wait()
        crew.run(record)
        _spare_teams.append(crew)


_programs: dict[tuple[Any, ...], _Program | None] = {}
_bytes_kept = 0
_spare_teams: list[team.Team] = []


def run(plan: str, arguments: Sequence[Any], may_lag: bool) -> Any:
    """Do what the function `MODULE.NAME` of this package plans for these arguments.

    Those that are neither arrays nor floats must be hashable. See Note [Plans].
    """
    key: list[Any] = [plan, get_num_threads()]
    arrays, numbers = [], []
    for value in arguments:
        if type(value) is ndarray:
            arrays.append(value)
            key += value.shape, value.strides, value.dtype
        elif isinstance(value, float):
            numbers.append(value)
            key.append(float)
        else:
            key.append(value)
    try:
        program = _programs[tuple(key)]
    except KeyError:
        program = _keep(tuple(key), _planned(plan, arguments))
    return program and program(arrays, numbers, may_lag)


def _keep(key: tuple[Any, ...], program: _Program | None) -> _Program | None:
    """Shapes may never repeat, so start afresh once the programs take too much memory."""
    global _bytes_kept
    if _bytes_kept > _MOST_BYTES_KEPT:
        _programs.clear()
        _bytes_kept = 0
    _programs[key] = program
    _bytes_kept += _BYTES_OF_AN_ENTRY + (program.nbytes if program else 0)
    return program


def _planned(plan: str, arguments: Sequence[Any]) -> _Program | None:
    module, name = plan.split(".")
    function = getattr(importlib.import_module(f"{__package__}.{module}"), name)
    notes = Notes()
    stand_ins = [_stand_in(notes, value) for value in arguments]
    token = NOTES.set(notes)
    try:
        returned = function(*stand_ins)
        return None if returned is None else _Program(notes, stand_ins, returned, get_num_threads())
    except DeclinedError:
        return None
    finally:
        NOTES.reset(token)


def _stand_in(notes: Notes, value: Any) -> Any:
    if type(value) is ndarray:
        return notes.stand_in(value.shape, value.dtype, value.strides)
    return notes.number() if isinstance(value, float) else value
