"""The base of adapters for libraries with other names, keywords and conventions."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from inspect import Parameter
from types import MappingProxyType
from typing import Any, ClassVar, TypeVar

from .adapter import Adapter, MissingName, Unmapped
from .binding import (
    Argument,
    Signatures,
    is_same,
    name_arguments,
    pair_up,
    parameters_of,
    required_in_order,
    spell,
)
from .dtypes import DTYPES
from .program import Call

Rule = TypeVar("Rule", bound=Callable[..., Any])

# torch's own second names for an op.
_SYNONYMS = {
    "absolute": "abs", "arccos": "acos", "arccosh": "acosh", "arcsin": "asin", "arcsinh": "asinh",
    "arctan": "atan", "arctan2": "atan2", "arctanh": "atanh", "clip": "clamp", "concat": "cat",
    "concatenate": "cat", "divide": "div", "expit": "sigmoid", "fix": "trunc", "gammaln": "lgamma",
    "movedim": "moveaxis", "multiply": "mul", "negative": "neg", "not_equal": "ne",
    "psi": "digamma", "subtract": "sub", "true_divide": "div",
}  # fmt: skip


def spells(pattern: str) -> Callable[[Rule], Rule]:
    """Make a method the rule for the paths below torch that this regular expression matches.

    Its parameters have torch's names. A call that needs any other parameter is not checked.
    """

    def mark(rule: Rule) -> Rule:
        vars(rule)["pattern"] = pattern
        return rule

    return mark


class MappedAdapter(Adapter):
    """Translates each call by tables and rules. Patterns match whole paths, such as `Tensor.add`.

    Required arguments find their parameters by name or else by order, and optional ones by name
    only. Where the library has another default, torch's is passed. A call that would lose an
    argument is not checked.
    """

    names: ClassVar[Mapping[str, str]] = {}  # pattern: the library's path, which may use groups
    keywords: ClassVar[Mapping[str, Sequence[str]]] = {}  # torch's keyword: its other spellings
    # (pattern, torch's keyword): (the library's keyword, what turns torch's value into its own)
    conversions: ClassVar[Mapping[tuple[str, str], tuple[str, Callable[[Any], Any]]]] = {}
    unmapped: ClassVar[Mapping[str, str]] = {}  # pattern: why its namesake cannot stand for it
    signatures: Signatures = MappingProxyType({})  # torch's, which the worker sets

    def candidates(self, path: str) -> Iterator[str]:
        """The library's paths that may stand for torch's, likeliest first."""
        yield path

    def constant(self, name: str) -> Any:
        try:
            return self.resolve(name)
        except MissingName:
            if name in DTYPES:
                raise
            raise Unmapped(f"torch.{name}") from None

    def perform(self, call: Call) -> Any:
        if call.how not in ("function", "method"):
            return super().perform(call)
        if call.how == "method" and not self.is_tensor(call.args[0]):
            return self._on_module(call)
        path = call.callee if call.how == "function" else f"Tensor.{call.callee}"
        for pattern, reason in self.unmapped.items():
            if re.fullmatch(pattern, path):
                raise Unmapped(reason)
        rule = self._rule(path)
        own = "" if rule else self.counterpart(path)
        args, kwargs = call.args, dict(call.kwargs)
        if not self.signatures.get(path):
            return (rule or self.resolve(own))(*args, **kwargs)
        arguments = name_arguments(self.signatures[path], args, kwargs, self.is_tensor)
        if rule:
            args, kwargs = self._fit(arguments, parameters_of(rule) or [], {"dim": ("dims",)})
            return rule(*args, **kwargs)
        return self._call_own(own, [self._convert(path, each) for each in arguments])

    def counterpart(self, path: str) -> str:
        """The library's path for one of torch's."""
        for pattern, replacement in self.names.items():
            if match := re.fullmatch(pattern, path):
                return match.expand(replacement)
        synonym = re.sub(r"\w+?(?=_?$)", lambda name: _SYNONYMS.get(name[0], name[0]), path)
        for candidate in (*self.candidates(path), *self.candidates(synonym)):
            try:
                if callable(self.resolve(candidate)):
                    return candidate
            except MissingName:
                continue
        raise MissingName(path)

    def _rule(self, path: str) -> Callable[..., Any] | None:
        for kind in type(self).__mro__:
            for name, member in vars(kind).items():
                if hasattr(member, "pattern") and re.fullmatch(member.pattern, path):
                    return getattr(self, name)
        return None

    def _on_module(self, call: Call) -> Any:
        if rule := self._rule(f"Module.{call.callee}"):
            return rule(*call.args, **dict(call.kwargs))
        try:
            return super().perform(call)
        except MissingName:
            raise Unmapped(f"a module's {call.callee}") from None

    def _convert(self, path: str, argument: Argument) -> Argument:
        for (pattern, keyword), (name, change) in self.conversions.items():
            if keyword == argument.name and re.fullmatch(pattern, path):
                return argument._replace(name=name, value=change(argument.value))
        return argument

    def _call_own(self, own: str, arguments: list[Argument]) -> Any:
        function = self.resolve(own)
        parameters = parameters_of(function)
        if parameters is None:
            parameters = required_in_order(arguments)
        elif parameters and parameters[-1].kind is Parameter.VAR_KEYWORD:
            parameters[-1] = Parameter("dtype", Parameter.KEYWORD_ONLY, default=None)
        args, kwargs = self._fit(arguments, parameters, self.keywords)
        namespace, _, name = own.rpartition(".")
        if namespace == "Tensor" and parameters and parameters[0].name in ("self", "input", "x"):
            if not self.is_tensor(args[0]):
                raise Unmapped("a first argument that is not a tensor")
            return getattr(args[0], name)(*args[1:], **kwargs)
        return self.place(function(*args, **kwargs))

    def _fit(
        self,
        arguments: list[Argument],
        parameters: list[Parameter],
        spellings: Mapping[str, Sequence[str]],
    ) -> tuple[Any, dict[str, Any]]:
        pairs = pair_up(arguments, parameters, spellings)
        defaults = {each.name: each.default for each in parameters}
        stated = {name: _stated(argument, defaults[name]) for name, argument in pairs.items()}
        return spell(arguments, parameters, stated)


def _stated(argument: Argument, own_default: Any) -> Argument:
    """Pass what the library would not assume. None asks for the default, so it is left out."""
    if argument.value is not None:
        return argument._replace(is_given=not is_same(argument.value, own_default))
    if argument.name == "dim" and isinstance(own_default, int):
        raise Unmapped("a dim that torch chooses by itself")
    return argument._replace(is_given=False)
