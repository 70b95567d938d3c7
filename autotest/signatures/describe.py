"""Prints the signatures of torch's public callables as JSON.

It runs as a script, once for each torch version, so that the parent need not import torch.
A Python function speaks for itself. A built-in one is looked up in torch's `.pyi` stubs, and
defaults that a stub leaves out come from the operator's schema.
"""

import ast
import inspect
import json
import sys
import typing
from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from typing import Any

import torch

Parameter = dict[str, Any]
Overloads = list[list[Parameter]]

FUNCTIONS, NN_FUNCTIONS = "_C/_VariableFunctions.pyi", "_C/_nn.pyi"
# Each namespace, with the stub files that describe it.
NAMESPACES = {
    "": (FUNCTIONS,),
    "Tensor": ("_C/__init__.pyi",),
    "nn": (),
    "nn.functional": ("nn/functional.pyi", NN_FUNCTIONS, FUNCTIONS),
    "nn.init": (),
    "nn.utils": (),
    "nn.utils.parametrizations": (),
    "nn.utils.parametrize": (),
    "nn.utils.rnn": (),
    "linalg": (),
    "fft": (),
    "special": (),
    "signal.windows": (),
}
SCHEMA_PREFIXES = {"linalg": "linalg_", "fft": "fft_", "special": "special_"}
PROPERTIES = "T mT H mH real imag data shape ndim itemsize nbytes requires_grad is_leaf"
REQUIRED = inspect.Parameter.empty


class Documented:
    """Signatures that only torch's documentation states."""

    @staticmethod
    def einsum(equation: str, /, *operands: torch.Tensor) -> None: ...

    def cfloat(self, memory_format: Any = None) -> None: ...

    cdouble = cfloat


def parameter(name: str, annotation: str, passing: str, default: Any = REQUIRED) -> Parameter:
    described = {"name": name, "annotation": annotation, "passing": passing}
    if default is REQUIRED:
        return described
    literal = isinstance(default, (bool, int, float, str, tuple, list))
    return {**described, "default": default if literal else None}


def spelled(annotation: Any) -> str:
    if annotation in (None, type(None)):  # all that is left at run time of a `BroadcastingList`
        return "int | Sequence[int]" + (" | None" if annotation else "")
    return "" if annotation is REQUIRED else inspect.formatannotation(annotation)


def from_python(function: Any) -> Overloads:
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    named = [each for each in found if each.kind is not each.VAR_KEYWORD and each.name != "args"]
    if found and not named and not inspect.isclass(function):
        return []  # a wrapper that passes everything on
    passing = {"KEYWORD_ONLY": "keyword", "VAR_POSITIONAL": "star", "POSITIONAL_ONLY": "position"}
    described = []
    for each in named:
        how = passing.get(each.kind.name, "either")
        described.append(parameter(each.name, spelled(each.annotation), how, each.default))
    return [described]


def from_class(module: Any) -> Overloads:
    """The recurrent layers state their parameters only in a `typing.overload`."""
    declared = typing.get_overloads(module.__init__)
    if declared and not any(from_python(module)):
        return [overload[1:] for overload in from_python(declared[0])]
    return from_python(module)


def from_dispatcher(function: Any) -> Overloads:
    """A wrapper that chooses between two functions by a flag has the signature of either."""
    while inspect.isfunction(function):
        if overloads := from_python(function):
            return overloads
        function = inspect.getclosurevars(function).nonlocals.get("if_false")
    return []


def from_stub(function: ast.FunctionDef) -> list[Parameter]:
    def describe(argument: ast.arg, passing: str, default: ast.expr | None) -> Parameter:
        annotation = ast.unparse(argument.annotation) if argument.annotation else ""
        if default is None:
            return parameter(argument.arg, annotation, passing)
        try:
            value = ast.literal_eval(default)
        except ValueError:
            value = None
        if value is ...:
            value = schema_default(function.name, argument.arg)
        return parameter(argument.arg, annotation, passing, value)

    given = function.args
    positional = [(each, "position") for each in given.posonlyargs]
    positional += [(each, "either") for each in given.args]
    defaults = [None] * (len(positional) - len(given.defaults)) + list(given.defaults)
    found = [describe(*each, default) for each, default in zip(positional, defaults, strict=True)]
    if given.vararg:
        found.append(describe(given.vararg, "star", None))
    keywords = zip(given.kwonlyargs, given.kw_defaults, strict=True)
    return found + [describe(each, "keyword", default) for each, default in keywords]


def schemas(name: str) -> list[Any]:
    return torch._C._jit_get_schemas_for_operator(f"aten::{name}")


def schema_default(function: str, name: str) -> Any:
    arguments = (each for schema in schemas(function) for each in schema.arguments)
    return next((each.default_value for each in arguments if each.name == name), None)


def from_schemas(name: str) -> Overloads:
    def describe(argument: Any) -> Parameter:
        default = argument.default_value if argument.has_default_value() else REQUIRED
        passing = "keyword" if argument.kwarg_only else "either"
        spelling = "input" if argument.name == "self" else argument.name
        one_will_do = " | int" if argument.N == 1 else ""
        return parameter(spelling, f"{argument.real_type}{one_will_do}", passing, default)

    found = schemas(name)
    functional = [each for each in found if not any(a.is_out for a in each.arguments)]
    out = [parameter("out", "Tensor", "keyword", None)] if len(functional) < len(found) else []
    return [[*map(describe, each.arguments), *out] for each in functional]


def read_stubs(path: str) -> dict[str, Overloads]:
    body = ast.parse((Path(torch.__file__).parent / path).read_bytes()).body
    classes = [node for node in body if isinstance(node, ast.ClassDef)]
    body = next((node.body for node in classes if node.name == "TensorBase"), body)
    found = defaultdict(list)
    for node in body:
        if isinstance(node, ast.FunctionDef):
            found[node.name].append(from_stub(node))
    return found


def from_routine(
    namespace: str, name: str, routine: Any, stubs: list[dict[str, Overloads]]
) -> Overloads:
    python = getattr(Documented, name, None) if not name.startswith("_") else None
    python = python or (routine if inspect.isfunction(routine) else None)
    spellings = (name, getattr(routine, "__name__", name))
    stubbed = (stub[each] for each in spellings for stub in stubs if each in stub)
    is_operator = namespace != "nn.init"  # whose `eye` and `normal` only share an operator's name
    return (
        (from_python(python) if python else [])
        or next(stubbed, [])
        or from_dispatcher(routine)
        or (from_schemas(SCHEMA_PREFIXES.get(namespace, "") + name) if is_operator else [])
    )


def origin(routine: Any) -> str:
    """The module that defines a routine, or `operator` for one of torch's native operators."""
    is_operator = getattr(routine, "__qualname__", "").startswith("_VariableFunctionsClass.")
    return "operator" if is_operator else getattr(routine, "__module__", None) or "torch"


def describe_namespace(namespace: str) -> Iterator[tuple[str, dict[str, Any]]]:
    owner = reduce(getattr, filter(None, namespace.split(".")), torch)
    stubs = [read_stubs(path) for path in NAMESPACES[namespace]]
    for name in dir(owner):
        private = name.startswith("_") and not (namespace == "Tensor" and name.endswith("__"))
        value: Any = None if private else getattr(owner, name, None)
        path = f"{namespace}.{name}".lstrip(".")
        if namespace == "nn":
            if hasattr(value, "forward"):
                forward = [overload[1:] for overload in from_python(value.forward)]
                yield path, {"overloads": from_class(value), "forward": forward}
        elif namespace == "Tensor" and name in PROPERTIES.split():
            yield path, {"overloads": [[parameter("self", "", "position")]], "is_property": True}
        elif inspect.isroutine(value):
            if namespace.startswith("nn.utils.") and origin(value) != owner.__name__:
                continue  # imported from elsewhere
            overloads = from_routine(namespace, name, value, stubs)
            yield path, {"overloads": overloads, "origin": origin(value)}


if __name__ == "__main__":
    json.dump(dict(pair for each in NAMESPACES for pair in describe_namespace(each)), sys.stdout)
