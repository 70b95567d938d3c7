"""Stand-ins for a library's objects, which write down as code whatever is done with them.

Each line is on disk before it runs, so a journal is complete even if its last line crashes.
"""

import contextlib
import inspect
import itertools
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partialmethod
from typing import Any, NamedTuple, TextIO

import numpy as np

from .adapter import Adapter
from .program import BINARY_OPERATORS, PLAIN, Ref
from .spelling import arguments_code, syntax_code

_TEMPORARY = re.compile(r"\bpart_\d+\b")


class Line(NamedTuple):
    """`name = code`, or a statement if there is no name."""

    step: str
    name: str
    code: str
    topic: str = ""  # if set, the line only looks at the program, and this says at what


class Journal:
    def __init__(self, file: TextIO, is_tensor: Callable[[Any], bool]) -> None:
        self.step = self._topic = ""
        self.misses: list[str] = []  # attributes that were looked for in vain
        self.arrays: dict[int, str] = {}  # short code for arrays, by their identity
        self.is_tensor = is_tensor
        self._file, self._numbers = file, itertools.count(1)

    def write(self, code: str, name: str = "") -> None:
        print(json.dumps(Line(self.step, name, code, self._topic)), file=self._file, flush=True)

    @contextlib.contextmanager
    def about(self, topic: str) -> Iterator[None]:
        """Keep these lines apart from the program. An empty one marks that they all worked."""
        self._topic = topic
        yield
        self._topic = ""
        self.write("")

    def record(self, code: str, run: Callable[[], Any]) -> "Recorded":
        name = f"part_{next(self._numbers)}"
        self.write(code, name)
        return Recorded(self, run(), name)

    def operate(self, callee: str, /, *args: Any, **kwargs: Any) -> Any:
        """Apply one of Python's operators."""
        code = syntax_code(callee, self.named(args), self.named(list(kwargs.items())))

        def run() -> Any:
            return Adapter.syntax[callee](*bare(args), **bare(kwargs))

        if callee != "setitem":
            return self.record(code, run)
        self.write(code)
        return run()

    def named(self, value: Any) -> Any:
        """The value, with a reference in the place of each stand-in."""

        def name(leaf: Any) -> Any:
            code = leaf.code_ if type(leaf) is Recorded else self.arrays.get(id(leaf))
            return leaf if code is None else Ref(code)

        return _mapped(name, value)


def _mapped(change: Callable[[Any], Any], value: Any) -> Any:
    if type(value) is dict:
        return {key: _mapped(change, item) for key, item in value.items()}
    if type(value) in (tuple, list):
        return type(value)(_mapped(change, item) for item in value)
    return change(value)


def bare(value: Any) -> Any:
    """The value, with the real object in the place of each stand-in."""
    return _mapped(lambda leaf: leaf.value_ if type(leaf) is Recorded else leaf, value)


def _is_data(value: Any) -> bool:
    if isinstance(value, (tuple, list)):
        return all(map(_is_data, value))
    return type(value) in PLAIN


class Recorded:
    """Behaves like `value_`, which the script reaches by the expression `code_`."""

    journal_: Journal
    value_: Any
    code_: str

    def __init__(self, journal: Journal, value: Any, code: str) -> None:
        vars(self).update(journal_=journal, value_=value, code_=code)

    def __getattr__(self, name: str) -> Any:
        if name == "__signature__":
            return inspect.signature(self.value_)
        if name.startswith("__array_"):  # NumPy is to use `__array__`, which is recorded
            raise AttributeError(name)
        code = f"{self.code_}.{name}"
        if not hasattr(self.value_, name):
            self.journal_.misses.append(code)
        value = getattr(self.value_, name)
        is_tensor = self.journal_.is_tensor
        if is_tensor(value) or (value is None and is_tensor(self.value_)):  # `grad` may change
            return self.journal_.record(code, lambda: value)
        is_plain = _is_data(value) or (name.startswith("__") and not callable(value))
        return value if is_plain else Recorded(self.journal_, value, code)

    def __setattr__(self, name: str, value: Any) -> None:
        self.journal_.write(
            f"{self.code_}.{name} = {arguments_code([self.journal_.named(value)], ())}"
        )
        setattr(self.value_, name, bare(value))

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self.journal_.operate("call", self, *args, **kwargs)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(self.value_, (tuple, list, Mapping)):
            return Recorded(self.journal_, self.value_[key], f"{self.code_}[{key!r}]")
        return self.journal_.operate("getitem", self, key)

    def __setitem__(self, key: Any, value: Any) -> None:
        self.journal_.operate("setitem", self, key, value)

    def __iter__(self) -> Iterator[Any]:
        if isinstance(self.value_, Mapping):
            return iter(self.value_)
        return (self[index] for index in range(len(self.value_)))

    def __array__(self, *_: Any, **__: Any) -> np.ndarray:
        array = self.journal_.record(f"np.asarray({self.code_})", lambda: np.asarray(self.value_))
        self.journal_.arrays = {id(array.value_): array.code_}
        return array.value_

    def __len__(self) -> int:
        return len(self.value_)

    def __bool__(self) -> bool:
        return bool(self.value_)

    def __str__(self) -> str:
        return str(self.value_)

    def __eq__(self, other: object) -> Any:
        return self.value_ == bare(other)

    def __hash__(self) -> int:
        return hash(self.value_)

    def __instancecheck__(self, instance: Any) -> bool:
        return isinstance(bare(instance), self.value_)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """This makes `isinstance` answer for the real object."""
        return type(self.value_)

    def _operate(self, callee: str, *others: Any) -> Any:
        return self.journal_.operate(callee, self, *others)

    def _reflect(self, callee: str, other: Any) -> Any:
        return self.journal_.operate(callee, other, self)


for _name in (*BINARY_OPERATORS, "neg", "invert", "lt", "le", "gt", "ge"):
    setattr(Recorded, f"__{_name}__", partialmethod(Recorded._operate, _name))
for _name in BINARY_OPERATORS:
    setattr(Recorded, f"__r{_name}__", partialmethod(Recorded._reflect, _name))


def read_lines(file: Iterable[str]) -> list[Line]:
    return [Line(*json.loads(text)) for text in file]


def tidied(lines: list[Line]) -> list[str]:
    """The lines as a person would write them: a value that is used once gets no name."""
    lines = _without_renaming([line for line in lines if line.code])
    uses = _TEMPORARY.findall(" ".join(line.code for line in lines))
    merged: list[Line] = []
    for line in lines:
        while merged and uses.count(merged[-1].name) == 1 and _mentions(line, merged[-1].name):
            line = _inlined(line, merged.pop())
        merged.append(line)
    text = " ".join(line.code for line in merged)

    def is_named(line: Line) -> bool:
        is_scratch = line.name.startswith(("_", "part_"))
        return bool(line.name) and (not is_scratch or bool(re.search(rf"\b{line.name}\b", text)))

    return [
        f"{line.name} = {line.code}" if is_named(line) else line.code
        for line in merged
        if is_named(line) or not line.code.isidentifier()
    ]


def _mentions(line: Line, name: str) -> bool:
    return name in _TEMPORARY.findall(line.code)


def _inlined(line: Line, part: Line) -> Line:
    is_operation = re.match(r"[-+~]|[^(\[]*? [^\w\s=]|\(", part.code)
    code = f"({part.code})" if is_operation else part.code
    return line._replace(code=re.sub(rf"\b{part.name}\b", lambda _: code, line.code))


def _without_renaming(lines: list[Line]) -> list[Line]:
    """In place of `x = part_1`, the value is called `x` from the start."""
    names = {
        line.code: line.name
        for line in reversed(lines)
        if line.name and _TEMPORARY.fullmatch(line.code)
    }

    def renamed(text: str) -> str:
        return _TEMPORARY.sub(lambda found: names.get(found[0], found[0]), text)

    lines = [line._replace(name=renamed(line.name), code=renamed(line.code)) for line in lines]
    return [line for line in lines if line.name != line.code]
