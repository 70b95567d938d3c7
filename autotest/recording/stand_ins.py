"""What a test's body holds in place of torch and its objects. Using one records a step."""

from __future__ import annotations

import contextlib
import inspect
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np
import torch

from autotest.errors import CheckError
from autotest.recording.generators import NOTHING, Generator, drawn
from autotest.recording.recorder import Recorder
from autotest.recording.running import current_recorder, is_recording
from autotest.worker.program import (
    BINARY_OPERATORS,
    COMPARISONS,
    PLAIN,
    Constant,
    Ref,
    map_arguments,
)

_CONSTANTS = (torch.dtype, torch.memory_format, torch.layout)
_PASSED_BACK = (*PLAIN, *_CONSTANTS, torch.Size, torch.device, torch.finfo, torch.iinfo)
# These are asked of torch alone. Randomness is handled by copying values, so seeds stay here too.
_NOT_RECORDED = frozenset({"Size", "cuda", "device", "finfo", "iinfo", "is_tensor", "manual_seed"})
# These make inputs without regard to the device. The target gets a copy of torch's result.
_COPIED = frozenset(
    {"Tensor", "FloatTensor", "DoubleTensor", "IntTensor", "LongTensor", "from_numpy"}
)


def _type_generators(function: Any, args: tuple[Any, ...], kwargs: Mapping[str, Any]) -> None:
    """Give each `random()` the type of the parameter that it is passed to."""
    if not any(isinstance(each, Generator) for each in (*args, *kwargs.values())):
        return
    function = function.forward if isinstance(function, torch.nn.Module) else function
    with contextlib.suppress(TypeError, ValueError, NameError):  # built-ins state no types
        signature = inspect.signature(function, eval_str=True)
        for name, value in signature.bind_partial(*args, **kwargs).arguments.items():
            if isinstance(value, Generator):
                value.to(signature.parameters[name].annotation)


def _drawn_arguments(
    function: Any, args: tuple[Any, ...], kwargs: Mapping[str, Any]
) -> tuple[tuple[Any, ...], dict[str, Any]]:
    _type_generators(function, args, kwargs)
    positional = list(drawn(args))
    while positional and positional[-1] is NOTHING:
        positional.pop()
    keywords = {key: drawn(value) for key, value in kwargs.items()}
    return tuple(positional), {key: each for key, each in keywords.items() if each is not NOTHING}


def _is_a(kind: str, value: Any) -> bool:
    """Whether it is a dtype, say, of torch or of a target that the test has imported."""
    return type(value).__name__ == kind


def _encoded(recorder: Recorder, argument: Any) -> Any:
    """An argument as a step holds it."""
    return map_arguments(partial(_encoded_item, recorder), drawn(argument))


def _encoded_item(recorder: Recorder, value: Any) -> Any:
    if type(value) is StandIn:
        return value._variable_in(recorder)
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, PLAIN) or value is ...:
        return value
    if isinstance(value, _CONSTANTS) or _is_a("dtype", value):
        return Constant(str(value).rpartition(".")[2])
    if isinstance(value, Library):
        return Constant(value._path)
    if isinstance(value, torch.Size | range):
        return tuple(value)
    if isinstance(value, slice):
        bounds = drawn((value.start, value.stop, value.step))
        return slice(*(None if bound is None else int(bound) for bound in bounds))
    if isinstance(value, Mapping):
        return recorder.helper("y", "python", "dict", _encoded(recorder, list(value.items())))
    if isinstance(value, np.ndarray):
        on_host = recorder.helper("y", "method", "cpu", recorder.make(torch.tensor(value.copy())))
        return recorder.helper("y", "method", "numpy", on_host)
    if torch.is_tensor(value):
        return recorder.make(value)
    if value is NOTHING:
        raise CheckError("nothing() can leave out only a keyword argument, or the last ones")
    raise CheckError(
        f"a {type(value).__name__} cannot be sent to the target's process. Arguments must be"
        " numbers, strings, arrays, containers of them, or come from flowcheck's torch"
    )


def _record(
    how: str, callee: str, args: tuple[Any, ...], kwargs: Mapping[str, Any] | None = None
) -> Any:
    """Record a call. Numbers, shapes and the like come back as they are."""
    recorder = current_recorder()
    # A worker puts every tensor on the device that is configured for its side.
    given = {key: each for key, each in (kwargs or {}).items() if key != "device"}
    keywords = {key: _encoded(recorder, value) for key, value in given.items()}
    variable = recorder.call(how, callee, _encoded(recorder, args), keywords)
    result = recorder[variable]
    is_plain_sequence = isinstance(result, tuple | list) and _holds_only_plain(result)
    if isinstance(result, _PASSED_BACK) or is_plain_sequence:
        return result
    return stand_in_for(recorder, variable)


def stand_in_for(recorder: Recorder, variable: Ref) -> StandIn:
    """One object has one stand-in, so that `is` and `id` work. It goes by the newest name."""
    value = recorder[variable]
    key = id(value), variable.name not in recorder.private.variables
    stand_in = recorder.handles.get(key)
    if stand_in is None or stand_in._value is not value:
        stand_in = recorder.handles[key] = StandIn(recorder, variable)
    vars(stand_in)["_variable"] = variable
    return stand_in


def _holds_only_plain(value: Any) -> bool:
    if isinstance(value, tuple | list):
        return all(map(_holds_only_plain, value))
    return isinstance(value, PLAIN)


class StandIn:
    """A tensor, module or other object that both torch and the target will have."""

    _recorder: Recorder
    _variable: Ref
    __array_ufunc__ = None  # so that a NumPy number on the left of an operator defers to us

    def __init__(self, recorder: Recorder, variable: Ref) -> None:
        vars(self).update(_recorder=recorder, _variable=variable)

    @property
    def pytorch(self) -> Any:
        """torch's own object. What is done to it is not recorded."""
        return self._recorder.private.variables[self._variable.name]

    @property
    def oneflow(self) -> StandIn:
        """The target's side alone. What is read from it is compared with torch's answer."""
        return stand_in_for(self._recorder, self._recorder.one_sided(self._variable))

    def value(self) -> StandIn:
        return self

    def numpy(self) -> np.ndarray:
        return self._recorder.read(self._variable)

    def cpu(self) -> StandIn:
        return self

    def cuda(self, device: Any = None) -> StandIn:
        return self

    def to(self, *args: Any, **kwargs: Any) -> Any:
        args, kwargs = _drawn_arguments(None, args, kwargs)
        args = tuple(each for each in args if not (_is_a("device", each) or isinstance(each, str)))
        if not args and kwargs.keys() <= {"device"}:
            return self
        return _record("method", "to", (self, *args), kwargs)

    @property
    def _value(self) -> Any:
        return self._recorder[self._variable]

    def _variable_in(self, recorder: Recorder) -> Ref:
        if recorder is not self._recorder:
            raise CheckError("a tensor or module from an earlier run of a test cannot be reused")
        return self._variable

    def _method(self, name: str, /, *args: Any, **kwargs: Any) -> Any:
        args, kwargs = _drawn_arguments(getattr(self._value, name), args, kwargs)
        return _record("method", name, (self, *args), kwargs)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__array"):  # NumPy must go through `__array__`
            raise AttributeError(name)
        if inspect.isroutine(getattr(self._value, name)):
            return partial(self._method, name)
        return _record("attribute", name, (self,))

    def __setattr__(self, name: str, value: Any) -> None:
        private = self._recorder.private.variables
        if name == "pytorch":
            private[self._variable.name] = value
        elif name == "oneflow":
            variable = self._recorder.one_sided(_encoded(self._recorder, value))
            private[variable.name] = self.pytorch
            vars(self)["_variable"] = variable
        else:
            self._method("__setattr__", name, value)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        args, kwargs = _drawn_arguments(self._value, args, kwargs)
        return _record("python", "call", (self, *args), kwargs)

    def __iter__(self) -> Iterator[Any]:
        if isinstance(self._value, torch.Tensor | tuple | list):
            yield from (self[index] for index in range(len(self)))
            return
        iterator = self._method("__iter__")
        with contextlib.suppress(StopIteration):
            while True:
                yield iterator._method("__next__")

    def __getitem__(self, index: Any) -> Any:
        return _record("python", "getitem", (self, index))

    def __setitem__(self, index: Any, value: Any) -> None:
        _record("python", "setitem", (self, index, value))

    def __len__(self) -> int:
        return len(self._value)

    def __enter__(self) -> None:
        self._method("__enter__")

    def __exit__(self, *_: object) -> None:
        self._method("__exit__", None, None, None)

    def __array__(self, dtype: Any = None, copy: Any = None) -> np.ndarray:
        return np.asarray(self.numpy(), dtype)

    def __bool__(self) -> bool:
        return bool(self.numpy() if torch.is_tensor(self._value) else self._value)

    def __int__(self) -> int:
        return int(self.item())

    def __float__(self) -> float:
        return float(self.item())

    def __repr__(self) -> str:
        return repr(self._value)

    __index__ = __int__


def _define_operators() -> None:
    def operation(name: str, order: int = 1) -> Callable[..., Any]:
        return lambda *operands: _record("python", name, operands[::order])

    in_place = [f"i{name}" for name in BINARY_OPERATORS]
    for name in (*BINARY_OPERATORS, *in_place, *COMPARISONS, "neg", "pos", "invert", "abs"):
        setattr(StandIn, f"__{name}__", operation(name))
    for name in BINARY_OPERATORS:
        setattr(StandIn, f"__r{name}__", operation(name, order=-1))


_define_operators()


class Library:
    """torch, or a module, class or function in it. A `one_sided` one stands for the target."""

    def __init__(self, real: Any = torch, path: str = "", one_sided: bool = False) -> None:
        self._real, self._path, self._one_sided = real, path, one_sided

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._real, name)
        if name.startswith("__") or not (callable(found) or isinstance(found, ModuleType)):
            return found
        return Library(found, f"{self._path}.{name}".lstrip("."), self._one_sided)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        args, kwargs = _drawn_arguments(self._real, args, kwargs)
        if self._path.startswith("set_default_"):
            raise CheckError(
                f"torch.{self._path} would outlast the test, in workers that all share"
            )
        if self._path.partition(".")[0] in _NOT_RECORDED:
            return self._real(*map(_real, args), **kwargs)
        if self._path in _COPIED:
            result = self._copy(args)
        else:
            result = _record("function", self._path, args, kwargs)
        return result.oneflow if self._one_sided and isinstance(result, StandIn) else result

    def _copy(self, args: tuple[Any, ...]) -> StandIn:
        tensor, recorder = self._real(*map(_real, args)), current_recorder()
        if all(isinstance(each, int | torch.Size) for each in args):
            tensor.zero_()  # given only sizes, torch leaves the memory unwritten
        return stand_in_for(recorder, recorder.make(tensor))

    def __instancecheck__(self, instance: Any) -> bool:
        return isinstance(_real(instance), self._real)

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[type, ...]:
        if is_recording():
            raise CheckError(
                f"a subclass of torch.{self._path} cannot be sent to the target's process."
                " Write its steps in the test's body"
            )
        return (self._real,)

    def __repr__(self) -> str:
        return f"<flowcheck's stand-in for torch.{self._path}".rstrip(".") + ">"


def _real(value: Any) -> Any:
    return value._value if isinstance(value, StandIn) else value


def variables_in(result: Any) -> list[Ref]:
    """The variables behind whatever a test's body returned."""
    if isinstance(result, StandIn):
        return [result._variable_in(current_recorder())]
    if isinstance(result, Mapping):
        result = list(result.values())
    items = result if isinstance(result, tuple | list) else ()
    return [variable for item in items for variable in variables_in(item)]
