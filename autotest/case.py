"""A case: a small program, and the rules by which its two runs are compared."""

import base64
import math
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from autotest.worker.program import Call, Constant, Differentiate, Make, Ref, Step

# exact: values are only moved or chosen. rounded: each is a function of exact inputs, good to a
# few units in the last place. conditioned: terms are combined, so the error follows the terms.
# cancelling: as conditioned, but terms of about 1 cancel whatever the operands are.
Numerics = Literal["exact", "rounded", "conditioned", "cancelling"]
COMBINING_NUMERICS = ("conditioned", "cancelling")


class Ties(NamedTuple):
    """The op chooses elements of `input` along dims `first` to `last`. Any equal one will do."""

    input: str
    first: int
    last: int
    distinct: bool = False  # whether no element may be chosen twice, as in a sort


class Law(NamedTuple):
    """A random op's distribution: the name of its check in `comparison.laws`, and parameters."""

    name: str
    parameters: tuple[Any, ...]


class Rules(NamedTuple):
    numerics: Numerics = "conditioned"
    elementwise: bool = False
    signed_zeros: bool = True
    ties: Ties | None = None
    law: Law | None = None
    invalid: str = ""  # the deliberate mistake in the call, if there is one


class Case(NamedTuple):
    steps: tuple[Step, ...]
    rules: Rules = Rules()

    def step(self, expression: str) -> Step | None:
        """The step that binds the variable at the root of an expression."""
        name = expression.partition("[")[0]
        return next((step for step in self.steps if step.name == name), None)

    def role(self, expression: str) -> str:
        """What an observed expression is, in words."""
        step = self.step(expression)
        if isinstance(step, Differentiate):
            is_second = isinstance(self.step(step.outputs), Differentiate)
            return "second gradient" if is_second else "gradient"
        return "state" if isinstance(step, Call) and step.callee == "state_dict" else "result"

    def is_gradient(self, expression: str) -> bool:
        return isinstance(self.step(expression), Differentiate)

    def tensors(self) -> list[Make]:
        return [step for step in self.steps if isinstance(step, Make)]

    def with_tensors(self, change: Callable[[Make], Make]) -> "Case":
        steps = (change(step) if isinstance(step, Make) else step for step in self.steps)
        return self._replace(steps=tuple(steps))


_RECORDS: dict[str, Any] = {
    kind.__name__: kind
    for kind in (Call, Case, Constant, Differentiate, Law, Make, Ref, Rules, Ties)
}
_READERS: dict[str, Callable[[Any], Any]] = {
    "tuple": tuple,
    "bytes": base64.b64decode,
    "float": float,
    "complex": lambda parts: complex(*parts),
    "slice": lambda parts: slice(*parts),
    "ellipsis": lambda _: ...,
}


def to_json(value: Any) -> Any:
    """A case, or a part of one, as strict JSON data. Other types become `{type: content}`.

    >>> to_json((Ref("x"), float("inf")))
    {'tuple': [{'Ref': {'name': 'x'}}, {'float': 'inf'}]}
    """
    kind = type(value).__name__
    match value:
        case tuple() if kind in _RECORDS:
            fields = zip(_RECORDS[kind]._fields, value, strict=True)
            return {kind: {name: to_json(field) for name, field in fields}}
        case tuple():
            return {kind: to_json(list(value))}
        case list():
            return [to_json(item) for item in value]
        case bytes():
            return {kind: base64.b64encode(value).decode()}
        case float() if not math.isfinite(value):
            return {kind: repr(value)}
        case complex():
            return {kind: to_json([value.real, value.imag])}
        case slice():
            return {kind: [value.start, value.stop, value.step]}
    return {kind: None} if value is ... else value


def from_json(data: Any) -> Any:
    """The inverse of `to_json`."""
    if isinstance(data, list):
        return [from_json(item) for item in data]
    if not isinstance(data, dict):
        return data
    [(kind, content)] = data.items()
    if kind in _RECORDS:
        return _RECORDS[kind](**{name: from_json(field) for name, field in content.items()})
    return _READERS[kind](from_json(content))
