"""Runs a program on one library and records what can be observed."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from .adapter import Adapter, MissingName, Unmapped
from .arrays import CARRIERS, carrier, is_inexact, made_like, memory_of, view_of
from .observation import MISSING, UNMAPPED, Failure, Observation, Snapshot, memory_name
from .program import Call, Constant, Differentiate, Make, Ref, Step, Watch, map_arguments

_MESSAGE_LIMIT = 400


class _Memory(NamedTuple):
    name: str
    tensor: Any
    original: bytes | None  # None if the program is meant to change it


def _children(expression: str, value: Any) -> list[tuple[str, Any]] | None:
    if value is None:
        return None
    if isinstance(value, (tuple, list)):
        return [(f"{expression}[{index}]", item) for index, item in enumerate(value)]
    if isinstance(value, Mapping):
        return [(f"{expression}[{key!r}]", value[key]) for key in sorted(value)]
    return None


def _describe(value: Any) -> str:
    if isinstance(value, (tuple, list)):
        fields = getattr(value, "_fields", None) or getattr(value, "__match_args__", ())
        return f"a tuple of {', '.join(fields)}" if fields else f"a sequence of {len(value)}"
    if isinstance(value, Mapping):
        return f"a mapping with the keys {sorted(value)}"
    if value is None or isinstance(value, (int, float, complex, str)):
        return repr(value)
    return f"a {type(value).__name__}"


def _first_late(steps: Sequence[Step]) -> int:
    """From the first result on, a lazy library's values are read after the last gradient."""
    if not any(isinstance(step, Differentiate) for step in steps):
        return len(steps)
    results = (
        n for n, step in enumerate(steps) if isinstance(step, Call) and step.watch == "result"
    )
    return next(results, 0)


class Interpreter:
    """One run of one program."""

    def __init__(self, adapter: Adapter) -> None:
        self.adapter = adapter
        self.variables: dict[str, Any] = {}
        self.trace: dict[str, Any] = {}
        self._values: dict[str, Snapshot | str] = {}
        self._memories: list[_Memory] = []
        self._results: list[tuple[str, Any]] = []
        self._done = 0

    def run(self, steps: Sequence[Step]) -> Observation:
        try:
            self._execute_all(steps)
            memory, aliases = self._read_memory(), self._find_aliases()
            unseen = self.adapter.unseen + (("aliasing",) if aliases is None else ())
            return Observation(self._values, memory, aliases or (), unseen=unseen)
        except Exception as error:
            failure = self._failure(error)
        spent = not self.adapter.is_usable()
        return Observation(
            self._values, {}, failure=failure, unseen=self.adapter.unseen, ends_worker=spent
        )

    def execute(self, step: Step, watch: bool = True) -> None:
        self.variables[step.name] = self._value_of(step)
        if watch:
            self._watch(step)

    def tensors(self, expression: str, value: Any) -> Iterator[tuple[str, Any]]:
        """Each tensor inside a value, with the expression that reads it."""
        if self.adapter.is_tensor(value):
            yield expression, value
        else:
            for child in _children(expression, value) or ():
                yield from self.tensors(*child)

    def gradients(
        self, outputs: list[Any], inputs: list[Any], upstream: list[Any], create_graph: bool
    ) -> Sequence[Any]:
        return self.adapter.gradients(outputs, inputs, upstream, create_graph)

    def _failure(self, error: Exception) -> Failure:
        if isinstance(error, (MissingName, Unmapped)):
            kind = MISSING if isinstance(error, MissingName) else UNMAPPED
            return Failure(self._done, kind, str(error))
        message = self.adapter.explain(error)[:_MESSAGE_LIMIT]
        return Failure(self._done, type(error).__name__, message)

    def _execute_all(self, steps: Sequence[Step]) -> None:
        first_late = _first_late(steps) if self.adapter.is_lazy else len(steps)
        for self._done, step in enumerate(steps):
            self.execute(step, watch=self._done < first_late)
        for self._done, step in enumerate(steps[first_late:], first_late):
            self._watch(step)
        self._done = len(steps)

    def _value_of(self, step: Step) -> Any:
        if isinstance(step, Make):
            return self._make_like(step) if step.like else self._make(step)
        return self._call(step) if isinstance(step, Call) else self._differentiate(step)

    def _watch(self, step: Step) -> None:
        if not isinstance(step, Make):
            self.adapter.synchronize()
            if step.watch:
                self._observe(step.name, self.variables[step.name], step.watch)

    def _new_memory(self, make: Make, array: np.ndarray) -> Any:
        return self.adapter.tensor(array, make.dtype)

    def _make(self, make: Make) -> Any:
        view = view_of(make.layout, make.shape)
        array = memory_of(make, view)
        tensor = memory = self._new_memory(make, array)
        # A conversion on the way in may change the bits of a NaN.
        original = self._bytes(memory, make.dtype) if make.dtype in CARRIERS else array.tobytes()
        if not view.is_plain:
            tensor = self.adapter.view(memory, view, make.shape)
        name = make.name if view.is_plain else memory_name(make.name)
        self._memories.append(_Memory(name, memory, None if make.written else original))
        is_tracked = make.requires_grad and is_inexact(make.dtype)
        return self.adapter.track(tensor) if is_tracked else tensor

    def _make_like(self, make: Make) -> Any:
        made: list[Make] = []
        places = itertools.count()

        def imitate(expression: str, value: Any) -> Any:
            place = next(places)  # None counts too: one side may have it for a gradient of zeros
            if self.adapter.is_tensor(value):
                dtype, shape = self.adapter.dtype(value), self.adapter.shape(value)
                made.append(made_like(make._replace(name=expression), place, dtype, shape))
                return self._make(made[-1])
            items = [imitate(*child) for child in _children(expression, value) or ()]
            if isinstance(value, Mapping):
                return dict(zip(sorted(value), items, strict=True))
            return tuple(items) if isinstance(value, (tuple, list)) else None

        self.trace[make.name] = made
        return imitate(make.name, self.variables[make.like])

    def _evaluate(self, argument: Any) -> Any:
        if isinstance(argument, Ref):
            return self.variables[argument.name]
        return self.adapter.constant(argument.name) if isinstance(argument, Constant) else argument

    def _call(self, call: Call) -> Any:
        args = map_arguments(self._evaluate, call.args)
        kwargs = map_arguments(self._evaluate, call.kwargs)
        return self.adapter.perform(
            Call(call.name, call.how, call.callee, args, kwargs, call.watch)
        )

    def _tracked(self, *names: str) -> dict[str, Any]:
        found = (pair for name in names for pair in self.tensors(name, self.variables[name]))
        return {name: tensor for name, tensor in found if self.adapter.is_tracked(tensor)}

    def _differentiate(self, step: Differentiate) -> Sequence[Any]:
        outputs, inputs = self._tracked(step.outputs), self._tracked(*step.inputs)
        given = dict(self.tensors(step.upstream, self.variables[step.upstream]))
        upstream = [step.upstream + name.removeprefix(step.outputs) for name in outputs]
        self.trace[step.name] = (list(outputs), list(inputs), upstream)
        if not (outputs and inputs):
            return (None,) * len(inputs)
        seeds = [given[name] for name in upstream]
        found = self.gradients([*outputs.values()], [*inputs.values()], seeds, step.create_graph)
        return found if isinstance(found, (tuple, list)) else tuple(found)

    def _bytes(self, tensor: Any, dtype: str) -> bytes:
        return self.adapter.read(tensor, dtype).astype(carrier(dtype), copy=False).tobytes()

    def _snapshot(self, tensor: Any, watch: Watch) -> Snapshot:
        adapter = self.adapter
        dtype, shape = adapter.dtype(tensor), adapter.shape(tensor)
        data = b"" if watch == "outline" else self._bytes(tensor, dtype)
        if watch != "result":
            return Snapshot(dtype, shape, data)
        # An empty tensor's strides are never compared, and asking for them may itself crash.
        strides = adapter.strides(tensor) if data else ()
        return Snapshot(dtype, shape, data, adapter.is_tracked(tensor), strides)

    def _observe(self, expression: str, value: Any, watch: Watch) -> None:
        if self.adapter.is_tensor(value):
            self._values[expression] = self._snapshot(value, watch)
            if watch == "result":
                self._results.append((expression, value))
            return
        self._values[expression] = _describe(value)
        for child in _children(expression, value) or ():
            self._observe(*child, watch)

    def _read_memory(self) -> dict[str, Snapshot]:
        snapshots = {}
        for name, tensor, original in self._memories:
            snapshot = self._snapshot(tensor, "state")
            if snapshot.data != original:
                snapshots[name] = snapshot
        return snapshots

    def _find_aliases(self) -> tuple[str, ...] | None:
        """None if the library cannot overwrite an argument, which is no fault of the op."""
        if "aliasing" in self.adapter.unseen:
            return ()
        before = self._read_results()
        try:
            for memory in self._memories:
                self.adapter.overwrite(memory.tensor)
        except Exception:
            return None
        after = self._read_results()
        return tuple(name for name, data in before.items() if data != after[name])

    def _read_results(self) -> dict[str, bytes]:
        dtype = self.adapter.dtype
        return {name: self._bytes(tensor, dtype(tensor)) for name, tensor in self._results}
