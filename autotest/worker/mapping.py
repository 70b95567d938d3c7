"""The base of adapters for libraries with other names, keywords and conventions."""

import inspect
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
    spell,
    torchs_parameters,
)
from .dtypes import DTYPES
from .program import Call

Rule = TypeVar("Rule", bound=Callable[..., Any])

_GIVES_NUMBER = re.compile(r"(Tensor\.)?(allclose|equal|numel)")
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
    # An error that matches says that the call was misspelled, not that it failed.
    misspelled = "unexpected keyword|(positional|required) argument|multiple values|not callable"
    # Whether gradients follow a write through a view. If not, every op would seem to be at fault.
    has_tracked_views = False
    has_torchs_names = False  # whether a call that cannot be translated may be tried as it is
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
        try:
            return self._translate(self.on_device(call))
        except MissingName as error:
            if call.how == "method" and not call.watch:  # it only serves the op under test
                raise Unmapped(f"a program that needs {error}") from None
            raise
        except (TypeError, ValueError, AttributeError) as error:
            if re.search(self.misspelled, str(error)):
                raise Unmapped("an argument that its function does not take") from None
            raise

    def _translate(self, call: Call) -> Any:
        if call.how == "python":
            return super().perform(call)
        if call.how == "attribute":  # such as `real`, which may be a method here
            self._refuse_namesakes(f"Tensor.{call.callee}")
            found = super().perform(call)
            return found() if inspect.ismethod(found) else found
        if call.name == "_written" and not self.has_tracked_views:
            raise Unmapped("a write through a view after the call")
        if call.how == "method" and not self.is_tensor(call.args[0]):
            return self._on_module(call)
        path = call.callee if call.how == "function" else f"Tensor.{call.callee}"
        self._refuse_namesakes(path)
        rule = self._rule(path)
        own = "" if rule else self.counterpart(path)
        args, kwargs = call.args, dict(call.kwargs)
        arguments = name_arguments(self.signatures.get(path, ()), args, kwargs, self.is_tensor)
        if arguments is None:
            if path in self.signatures and not self.has_torchs_names:
                raise Unmapped("a call that torch's signatures do not describe")
            return (rule or self.resolve(own))(*args, **kwargs)
        if rule:
            args, kwargs = self._fit(arguments, parameters_of(rule) or [], {"dim": ("dims",)})
            return rule(*args, **kwargs)
        result = self._call_own(own, [self._convert(path, each) for each in arguments])
        return result.item() if _GIVES_NUMBER.fullmatch(path) and self.is_tensor(result) else result

    def counterpart(self, path: str) -> str:
        """The library's path for one of torch's."""
        for pattern, replacement in self.names.items():
            if match := re.fullmatch(pattern, path):
                return match.expand(replacement)
        synonym = re.sub(r"\w+?(?=_?$)", lambda name: _SYNONYMS.get(name[0], name[0]), path)
        for candidate in (*self.candidates(path), *self.candidates(synonym)):
            try:
                found = self.resolve(candidate)
            except MissingName:
                continue
            if found and not inspect.ismodule(found):
                return candidate
        raise MissingName(path)

    def _refuse_namesakes(self, path: str) -> None:
        for pattern, reason in self.unmapped.items():
            if re.fullmatch(pattern, path):
                raise Unmapped(reason)

    def _rule(self, path: str) -> Callable[..., Any] | None:
        for kind in type(self).__mro__:
            for name, member in vars(kind).items():
                if hasattr(member, "pattern") and re.fullmatch(member.pattern, path):
                    return getattr(self, name)
        return None

    def _on_module(self, call: Call) -> Any:
        if rule := self._rule(f"Module.{call.callee}"):
            return rule(*call.args, **dict(call.kwargs))
        return super().perform(call)

    def _convert(self, path: str, argument: Argument) -> Argument:
        for (pattern, keyword), (name, change) in self.conversions.items():
            if keyword == argument.name and re.fullmatch(pattern, path):
                return argument._replace(name=name, value=change(argument.value))
        return argument

    def _call_own(self, own: str, arguments: list[Argument]) -> Any:
        function = self.resolve(own)
        parameters = parameters_of(function) or torchs_parameters(arguments)
        dtype = next((each for each in arguments if each.name == "dtype"), None)
        is_layer = re.fullmatch(r"(.*\.)?nn\.[A-Z]\w*", own)
        takes_dtype = any(each.name == "dtype" for each in parameters)
        if is_layer and dtype and not (dtype.is_default or takes_dtype):
            layer = self._call_own(own, [each for each in arguments if each is not dtype])
            return self._on_module(Call("", "method", "to", (layer, dtype.value)))
        args, kwargs = self._fit(arguments, parameters, self.keywords)
        namespace, _, name = own.rpartition(".")
        if namespace == "Tensor" and args and self.is_tensor(args[0]):
            return self.member(args[0], name)(*args[1:], **kwargs)
        if namespace == "Tensor" and parameters and parameters[0].name == "self":
            raise Unmapped("a first argument that is not a tensor")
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
    """Pass what the library would not assume.

    None asks for the default, so it is left out. So is an empty default of torch's, such as the
    `dim` of `amax`, where the library says the same with None.
    """
    is_blank = argument.is_default and is_same(argument.value, ()) and own_default is None
    if argument.value is not None and not is_blank:
        return argument._replace(is_given=not is_same(argument.value, own_default))
    if argument.name == "dim" and isinstance(own_default, int):
        raise Unmapped("a dim that torch chooses by itself")
    return argument._replace(is_given=False)
