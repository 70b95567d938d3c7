"""Prints the signatures of torch's public callables as JSON.

It runs as a script, once for each torch version, so that the parent need not import torch.
A Python function speaks for itself. A built-in one is looked up in torch's `.pyi` stubs, and
defaults that a stub leaves out come from the operator's schema.
"""

import ast
import inspect
import json
import sys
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
    "nn.utils": (),
    "linalg": (),
    "fft": (),
    "special": (),
}
SCHEMA_PREFIXES = {"linalg": "linalg_", "fft": "fft_", "special": "special_"}
REQUIRED = inspect.Parameter.empty


def parameter(name: str, annotation: str, passing: str, default: Any = REQUIRED) -> Parameter:
    described = {"name": name, "annotation": annotation, "passing": passing}
    if default is REQUIRED:
        return described
    literal = isinstance(default, (bool, int, float, str, tuple, list))
    return {**described, "default": default if literal else None}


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
        annotation = (
            "" if each.annotation is each.empty else inspect.formatannotation(each.annotation)
        )
        how = passing.get(each.kind.name, "either")
        described.append(parameter(each.name, annotation, how, each.default))
    return [described]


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
        return parameter(spelling, str(argument.real_type), passing, default)

    functional = [each for each in schemas(name) if not any(a.is_out for a in each.arguments)]
    return [[describe(argument) for argument in each.arguments] for each in functional]


def read_stubs(path: str) -> dict[str, Overloads]:
    body = ast.parse((Path(torch.__file__).parent / path).read_bytes()).body
    classes = [node for node in body if isinstance(node, ast.ClassDef)]
    body = next((node.body for node in classes if node.name == "TensorBase"), body)
    found = defaultdict(list)
    for node in body:
        if isinstance(node, ast.FunctionDef):
            found[node.name].append(from_stub(node))
    return found


def describe_namespace(namespace: str) -> Iterator[tuple[str, dict[str, Overloads]]]:
    owner = reduce(getattr, filter(None, namespace.split(".")), torch)
    stubs = [read_stubs(path) for path in NAMESPACES[namespace]]
    for name in dir(owner):
        private = name.startswith("_") and not (namespace == "Tensor" and name.endswith("__"))
        value: Any = None if private else getattr(owner, name, None)
        path = f"{namespace}.{name}".lstrip(".")
        if namespace == "nn":
            if hasattr(value, "forward"):
                forward = [overload[1:] for overload in from_python(value.forward)]
                yield path, {"overloads": from_python(value), "forward": forward}
        elif inspect.isroutine(value):
            overloads = from_python(value) if inspect.isfunction(value) else []
            overloads = overloads or next((stub[name] for stub in stubs if name in stub), [])
            overloads = overloads or from_schemas(SCHEMA_PREFIXES.get(namespace, "") + name)
            yield path, {"overloads": overloads}


if __name__ == "__main__":
    json.dump(dict(pair for each in NAMESPACES for pair in describe_namespace(each)), sys.stdout)
