"""Gradient rules, and the node that runs them.

A rule is a function whose parameter names say what it needs, and so what is saved:

- first `grad`, the first result's gradient, or `grads`, those of all results;
- any argument of the op, by its name;
- `NAME_shape`: only the shape of that argument, or the shapes of a list of tensors;
- `result`, the first result, or `results`, all of them;
- `needs`: for a rule that serves several arguments, which of their gradients are wanted.

It is written in differentiable ops, which gives higher orders. The backward walk sums the
answer down to the argument's shape and converts it to the argument's dtype.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from reference_impl._core.shapes import SEQUENCES
from reference_impl._core.tensor import Tensor
from reference_impl._graph.node import Edge, Grads, Node, SavedTensor, already_released, edge_to

Formula: TypeAlias = Callable[..., Any]
F = TypeVar("F", bound=Formula)

_GIVEN_LATER = ("result", "results", "needs")


@dataclass(frozen=True, slots=True)
class Rule:
    """How to get the gradients of one or several arguments."""

    arguments: tuple[str, ...]
    formula: Formula
    uses: tuple[str, ...]
    later: tuple[tuple[int, str], ...]  # those of them that only the op's results can fill in
    takes_all_grads: bool


class Derivative:
    """An op's name and gradient rules. An argument without a rule gets no gradient."""

    def __init__(self, name: str, rules: Mapping[str, Formula]) -> None:
        self.name = name
        self.rules: list[Rule] = []
        self.used: set[str] = set()  # all that any rule asks for
        for argument, formula in rules.items():
            self.gradient(argument)(formula)

    def gradient(self, *arguments: str) -> Callable[[F], F]:
        """Decorates the rule for these arguments. For several, it returns a gradient each."""

        def register(formula: F) -> F:
            first, *uses = inspect.signature(formula).parameters
            later = tuple(use for use in enumerate(uses) if use[1] in ("result", "results"))
            self.rules.append(Rule(arguments, formula, tuple(uses), later, first == "grads"))
            self.used.update(uses)
            return formula

        return register

    def evaluate(self, rule: Rule, grad: Any, values: list[Any]) -> Any:
        """Run one rule."""
        return rule.formula(grad, *values)

    def record(self, result: Any, values: Mapping[str, Any]) -> None:
        """Give a new result, or several, the history of a call with these arguments."""
        node = RuleNode(self, values)
        if node.active:
            results = (result,) if isinstance(result, Tensor) else result
            for index, output in enumerate(node.finish(results)):
                if output.dtype._differentiable:
                    output._set_history(node, index)


class RuleNode(Node):
    """One call of an op. Made before the op writes anything, and finished with its results."""

    def __init__(self, derivative: Derivative, values: Mapping[str, Any]) -> None:
        self.derivative = derivative
        self.holds_tensors = False
        # Each rule that has work, with its edges' positions and what it is to be called with.
        self.active: list[tuple[Rule, int, int, list[Any]]] | None = []
        edges: list[Edge | None] = []
        for rule in derivative.rules:
            own: list[Edge | None] = []
            for name in rule.arguments:
                value = values[name]
                if isinstance(value, Tensor):
                    own.append(edge_to(value))
                elif value is not None and isinstance(value, SEQUENCES):
                    own += map(edge_to, value)
                else:
                    own.append(None)
            if any(own):
                saved = self._save(rule.uses, values) if rule.uses else []
                self.active.append((rule, len(edges), len(edges) + len(own), saved))
                edges += own
        Node.__init__(self, edges)

    def _save(self, names: tuple[str, ...], values: Mapping[str, Any]) -> list[Any]:
        saved = []
        for name in names:
            if name not in values:
                value = None if name in _GIVEN_LATER else _shape(name, values)
            elif isinstance(value := values[name], Tensor):
                value, self.holds_tensors = SavedTensor(value), True
            elif type(value) in SEQUENCES and _has_tensor(value):
                value, self.holds_tensors = _pack(value), True
            saved.append(value)
        return saved

    def finish(self, results: Sequence[Tensor]) -> Sequence[Tensor]:
        """Save the results that rules need, and return those that gradients will come for."""
        outputs = results[:1]
        for rule, _, _, saved in self.active or ():
            if rule.takes_all_grads:
                outputs = results
            for position, name in rule.later:
                self.holds_tensors = True
                if name == "result":
                    saved[position] = SavedTensor(results[0], 0)
                else:
                    saved[position] = _SavedList(map(SavedTensor, results, range(len(results))))
        for output in outputs:
            self.outputs.append((output._buffer.shape, output.dtype, output._backend))
        return outputs

    def apply(self, grads: Grads, needs: Sequence[bool]) -> Grads:
        if self.active is None:
            raise already_released(self)
        answers: list[Tensor | None] = []
        for rule, start, stop, saved in self.active:
            needed = needs[start:stop]
            if True not in needed:
                answers += [None] * (stop - start)
                continue
            values = _unpacked(saved, self)
            if "needs" in rule.uses:
                values[rule.uses.index("needs")] = needed
            grad = self.filled(grads) if rule.takes_all_grads else grads[0]
            answer = self.derivative.evaluate(rule, grad, values)
            if type(answer) is not Tensor and isinstance(answer, SEQUENCES):
                answers += answer
            else:
                answers.append(answer)
        return answers

    def release(self) -> None:
        if self.holds_tensors:
            self.active = None

    def name(self) -> str:
        return self.derivative.name.title().replace("_", "") + "Backward0"


class _SavedList(list[Any]):
    """A sequence that holds saved tensors."""

    def unpack(self, node: Node) -> list[Any]:
        return _unpacked(self, node)


_SAVED = frozenset([SavedTensor, _SavedList])


def _unpacked(saved: list[Any], node: Node) -> list[Any]:
    values = []
    for item in saved:
        values.append(item.unpack(node) if type(item) in _SAVED else item)
    return values


def _shape(name: str, values: Mapping[str, Any]) -> Any:
    argument = values[name.removesuffix("_shape")]
    if isinstance(argument, Tensor):
        return argument._buffer.shape
    return [tensor._buffer.shape for tensor in argument] if isinstance(argument, SEQUENCES) else ()


def _has_tensor(values: Sequence[Any]) -> bool:
    for value in values:  # noqa: SIM110 (a generator takes several times as long)
        if type(value) is not int and isinstance(value, Tensor):
            return True
    return False


def _pack(value: Any) -> Any:
    if isinstance(value, Tensor):
        return SavedTensor(value)
    if isinstance(value, SEQUENCES) and _has_tensor(value):
        return _SavedList(map(_pack, value))
    return value
