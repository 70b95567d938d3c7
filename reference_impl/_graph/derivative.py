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
from typing import Any, NamedTuple, TypeAlias, TypeVar

from reference_impl._core.tensor import Tensor
from reference_impl._graph.node import Edge, Grads, Node, SavedTensor, already_released, edge_to

Formula: TypeAlias = Callable[..., Any]
F = TypeVar("F", bound=Formula)

_SEQUENCES = (list, tuple)
_GIVEN_LATER = ("result", "results", "needs")


class Rule(NamedTuple):
    """How to get the gradients of one or several arguments."""

    arguments: tuple[str, ...]
    formula: Formula
    uses: tuple[str, ...]
    saves: tuple[str, ...]  # those of them that are known before the op runs
    takes_all_grads: bool


class Derivative:
    """An op's name and gradient rules. An argument without a rule gets no gradient."""

    def __init__(self, name: str, rules: Mapping[str, Formula]) -> None:
        self.name = name
        self.rules: list[Rule] = []
        for argument, formula in rules.items():
            self.gradient(argument)(formula)

    def gradient(self, *arguments: str) -> Callable[[F], F]:
        """Decorates the rule for these arguments. For several, it returns a gradient each."""

        def register(formula: F) -> F:
            first, *uses = inspect.signature(formula).parameters
            saves = tuple(name for name in uses if name not in _GIVEN_LATER)
            self.rules.append(Rule(arguments, formula, tuple(uses), saves, first == "grads"))
            return formula

        return register

    def evaluate(self, rule: Rule, grad: Any, values: list[Any]) -> Any:
        """Run one rule."""
        return rule.formula(grad, *values)

    def record(self, result: Any, values: Mapping[str, Any]) -> None:
        """Give a new result, or a tuple of them, the history of a call with these arguments."""
        node = RuleNode(self, values)
        if node.active:
            results = result if isinstance(result, tuple) else (result,)
            for index, output in enumerate(node.finish(results)):
                if output.dtype._differentiable:
                    output._set_history(node, index)


class RuleNode(Node):
    """One call of an op. Made before the op writes anything, and finished with its results."""

    def __init__(self, derivative: Derivative, values: Mapping[str, Any]) -> None:
        self.derivative = derivative
        self.active: list[tuple[Rule, int]] = []  # each rule that has work, and how many edges
        self.saved: dict[str, Any] | None = {}
        edges: list[Edge | None] = []
        for rule in derivative.rules:
            own = _edges_of(rule, values)
            if any(own):
                edges += own
                self.active.append((rule, len(own)))
                for name in rule.saves:
                    self.saved[name] = (
                        _pack(values[name]) if name in values else _shape(name, values)
                    )
        Node.__init__(self, edges)

    def finish(self, results: Sequence[Tensor]) -> Sequence[Tensor]:
        """Save the results that rules need, and return those that gradients will come for."""
        assert self.saved is not None
        outputs = results[:1]
        for rule, _ in self.active:
            if rule.takes_all_grads:
                outputs = results
            if "result" in rule.uses:
                self.saved["result"] = SavedTensor(results[0], 0)
            if "results" in rule.uses:
                self.saved["results"] = _SavedList(map(SavedTensor, results, range(len(results))))
        for output in outputs:
            self.add_output(output)
        return outputs

    def apply(self, grads: Grads, needs: Sequence[bool]) -> Grads:
        if self.saved is None:
            raise already_released(self)
        answers: list[Tensor | None] = []
        for rule, count in self.active:
            wanted = needs[len(answers) : len(answers) + count]
            if not any(wanted):
                answers += [None] * count
                continue
            values = [wanted if n == "needs" else self._unpack(self.saved[n]) for n in rule.uses]
            grad = self.filled(grads) if rule.takes_all_grads else grads[0]
            answer = self.derivative.evaluate(rule, grad, values)
            answers += answer if isinstance(answer, _SEQUENCES) else [answer]
        return answers

    def release(self) -> None:
        if self.saved and any(
            isinstance(v, (SavedTensor, _SavedList)) for v in self.saved.values()
        ):
            self.saved = None

    def name(self) -> str:
        return self.derivative.name.title().replace("_", "") + "Backward0"

    def _unpack(self, value: Any) -> Any:
        if isinstance(value, _SavedList):
            return [self._unpack(item) for item in value]
        return value.unpack(self) if isinstance(value, SavedTensor) else value


class _SavedList(list[Any]):
    """A sequence that holds saved tensors."""


def _edges_of(rule: Rule, values: Mapping[str, Any]) -> list[Edge | None]:
    edges: list[Edge | None] = []
    for name in rule.arguments:
        value = values[name]
        if isinstance(value, Tensor):
            edges.append(edge_to(value))
        else:
            edges += map(edge_to, value) if isinstance(value, _SEQUENCES) else [None]
    return edges


def _shape(name: str, values: Mapping[str, Any]) -> Any:
    argument = values[name.removesuffix("_shape")]
    if isinstance(argument, _SEQUENCES):
        return [tensor._array.shape for tensor in argument]
    return argument._array.shape if isinstance(argument, Tensor) else ()


def _pack(value: Any) -> Any:
    if isinstance(value, Tensor):
        return SavedTensor(value)
    if isinstance(value, _SEQUENCES) and any(isinstance(item, Tensor) for item in value):
        return _SavedList(map(_pack, value))
    return value
