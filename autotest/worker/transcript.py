"""Runs a program while its adapter's calls are written down, in the library's own spelling."""

import contextlib
import copy
from collections.abc import Callable, Sequence
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from .adapter import Adapter, MissingName, Unmapped
from .arrays import view_of
from .dtypes import DTYPES
from .interpreter import Interpreter
from .journal import Journal, Recorded, bare
from .observation import Failure, Observation, Snapshot, memory_name
from .program import Make, Ref, Step, Watch
from .spelling import array_code, literal

# Topics of a journal's lines. The last two are followed by an expression or a dtype.
IMPORT, WAIT, OVERWRITE, READ, DTYPE = "import", "wait", "overwrite", "read ", "dtype "


def _member(look_up: Callable[[Any, str], Any], owner: Recorded, name: str) -> Recorded:
    """Also record plain data, such as `shape`, and special methods that a stand-in has itself."""
    found = look_up(owner, name)
    if type(found) is Recorded:
        return found
    return Recorded(owner.journal_, getattr(owner.value_, name), f"{owner.code_}.{name}")


class _Transcriber(Interpreter):
    def __init__(self, adapter: Adapter, journal: Journal) -> None:
        recorded = copy.copy(adapter)
        for attribute, value in vars(adapter).items():
            if isinstance(value, ModuleType):
                setattr(recorded, attribute, Recorded(journal, value, value.__name__))
                with journal.about(IMPORT):
                    journal.write(value.__name__)
        recorded.syntax = {name: partial(journal.operate, name) for name in adapter.syntax}
        vars(recorded)["member"] = partial(_member, recorded.member)
        super().__init__(recorded)
        self._journal, self._plain_adapter = journal, adapter
        self._makers: list[str] = []  # for each memory, the step that made it
        for dtype in DTYPES:
            with journal.about(DTYPE + dtype), contextlib.suppress(MissingName, Unmapped):
                journal.write(literal(journal.named(recorded.constant(dtype))))

    def _bind(self, name: str, value: Any) -> Any:
        self._journal.write(literal(self._journal.named(value)), name)
        return Recorded(self._journal, bare(value), name)

    def _value_of(self, step: Step) -> Any:
        self._journal.step = step.name
        self._journal.misses.clear()
        return self._bind(step.name, super()._value_of(step))

    def _new_memory(self, make: Make, array: np.ndarray) -> Any:
        view = view_of(make.layout, make.shape)
        self._journal.arrays = {id(array): array_code(make, view)}
        memory = super()._new_memory(make, array)
        self._journal.arrays = {}
        self._makers.append(self._journal.step)
        return memory if view.is_plain else self._bind(memory_name(make.name), memory)

    def _watch(self, step: Step) -> None:
        if not isinstance(step, Make):
            with self._journal.about(WAIT):
                self.adapter.synchronize()
            if step.watch:
                self._observe(step.name, self.variables[step.name], step.watch)

    def _observe(self, expression: str, value: Any, watch: Watch) -> None:
        for name, tensor in self.tensors(expression, value):
            self._read(name, tensor)

    def _read(self, expression: str, tensor: Any) -> None:
        with self._journal.about(READ + expression):
            values = self.adapter.read(self._as(expression, tensor), self.adapter.dtype(tensor))
            if isinstance(named := self._journal.named(values), Ref):
                self._journal.write(named.name)

    def _as(self, expression: str, tensor: Any) -> Recorded:
        return Recorded(self._journal, bare(tensor), expression)

    def _bytes(self, tensor: Any, dtype: str) -> bytes:
        return b""  # nothing is compared here

    def _read_memory(self) -> dict[str, Snapshot]:
        for name, tensor, _ in self._memories:
            self._read(name, tensor)
        return {}

    def _find_aliases(self) -> tuple[str, ...]:
        if "aliasing" not in self.adapter.unseen:
            with self._journal.about(OVERWRITE):
                for maker, (name, tensor, _) in zip(self._makers, self._memories, strict=True):
                    self._journal.step = maker
                    self.adapter.overwrite(self._as(name, tensor))
        return ()

    def _failure(self, error: Exception) -> Failure:
        if isinstance(error, MissingName):
            plain, misses = f"{self._plain_adapter.library.__name__}.{error}", self._journal.misses
            self._journal.write(plain if plain in misses or not misses else misses[-1])
        self.adapter = self._plain_adapter  # what follows is no part of the program
        return super()._failure(error)


def transcribed(adapter: Adapter, steps: Sequence[Step], path: str) -> Observation:
    """Write the journal to a file, where it survives a crash."""
    with open(path, "w", encoding="utf-8") as file:
        observation = _Transcriber(adapter, Journal(file, adapter.is_tensor)).run(steps)
    return observation._replace(values={})
