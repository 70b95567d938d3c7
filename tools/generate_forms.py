"""Write reference_impl/_generated from the `@op` declarations in reference_impl/_ops.

    python tools/generate_forms.py [--check]

It reads the source without importing it, so stale generated files cannot get in its way.
"""

from __future__ import annotations

import argparse
import ast
import copy
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent / "reference_impl"
NAMESPACES = {
    "FUNCTION": "functions",
    "FUNCTIONAL": "functional",
    "LINALG": "linalg",
    "FFT": "fft",
    "SPECIAL": "special",
}
UNREFLECTED = {"eq", "ne", "lt", "le", "gt", "ge"}
HEADER = '''"""Written by tools/generate_forms.py from the ops' definitions. Do not edit."""

from __future__ import annotations

import builtins
from typing import Any

from reference_impl._core.shapes import as_ints
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forwarding import (
    OPERANDS, install, not_a_tensor, numpy_keywords, require_tensors,
    self_keyword, spread_ints, with_array
)
from reference_impl._executors.writes import InPlace, update, update_view, write_out
'''


@dataclass
class Declaration:
    """One name from one `@op` line."""

    family: str
    definition: ast.FunctionDef
    name: str
    forms: list[str]
    operator: str | None
    reflected: str | None = None

    @property
    def target(self) -> str:
        return f"{self.family}_ops.{self.definition.name}"

    @property
    def writes_out_itself(self) -> bool:
        return any(parameter.arg == "out" for parameter in self.definition.args.kwonlyargs)


@dataclass
class Module:
    """A generated file in the making."""

    imports: set[str] = field(default_factory=set)
    definitions: dict[str, str] = field(default_factory=dict)

    def add(self, name: str, source: str) -> None:
        if name in self.definitions:
            sys.exit(f"two ops both declare {name}")
        self.definitions[name] = source


class _QualifyBuiltins(ast.NodeTransformer):
    """`int` and its like are also names of forms, which would hide them from annotations."""

    def visit_Name(self, node: ast.Name) -> ast.Name:
        hidden = node.id in ("bool", "int", "float", "complex", "type")
        return ast.Name(f"builtins.{node.id}") if hidden else node


def declarations(family: str, tree: ast.Module) -> Iterator[Declaration]:
    for node in tree.body:
        if not isinstance(node, ast.FunctionDef):
            continue
        for call in node.decorator_list:
            if isinstance(call, ast.Call) and ast.unparse(call.func) == "op":
                options = {
                    keyword.arg: ast.literal_eval(keyword.value) for keyword in call.keywords
                }
                forms = [ast.unparse(form) for form in call.args]
                name = options.get("name", node.name)
                operator, reflected = options.get("operator"), options.get("reflected")
                yield Declaration(family, node, name, forms, operator, reflected)
                for alias in options.get("aliases", ()):
                    yield Declaration(family, node, alias, forms, None)


def signature_imports(family: str, tree: ast.Module, definition: ast.FunctionDef) -> set[str]:
    """Import lines for the family itself, and for the names that a signature mentions."""
    parts = [definition.args, *filter(None, [definition.returns])]
    used = {node.id for part in parts for node in ast.walk(part) if isinstance(node, ast.Name)}
    lines = {f"from reference_impl._ops import {family} as {family}_ops"}
    for node in tree.body:
        if isinstance(node, ast.ImportFrom):
            wanted = [alias for alias in node.names if (alias.asname or alias.name) in used]
            lines |= {f"from {node.module} import {ast.unparse(alias)}" for alias in wanted}
        elif isinstance(node, ast.Import):
            lines |= {
                f"import {ast.unparse(a)}" for a in node.names if (a.asname or a.name) in used
            }
        elif isinstance(node, ast.ClassDef) and node.name in used:
            lines.add(f"from reference_impl._ops.{family} import {node.name}")
    return lines


class Forwarder:
    """One public function or method that forwards to an op's definition."""

    def __init__(self, declaration: Declaration, name: str, is_method: bool) -> None:
        self.declaration, self.name = declaration, name
        self.parameters = copy.deepcopy(declaration.definition.args)
        self.checks: list[str] = []
        self._drop_out()
        self.positional = [*self.parameters.posonlyargs, *self.parameters.args]
        if is_method:
            self.positional[0].arg, self.positional[0].annotation = "self", ast.Name("Any")
        spreads = (
            len(self.positional) == 1 + is_method and _annotation(self.positional[-1]) == "Ints"
        )
        self.arguments = [self._passed(parameter) for parameter in self.positional]
        if self.parameters.vararg:
            self.arguments.append(f"*{self.parameters.vararg.arg}")
        self.arguments += [f"{p.arg}={self._passed(p)}" for p in self.parameters.kwonlyargs]
        if self.parameters.kwarg:
            self.arguments.append(f"**{self.parameters.kwarg.arg}")
        if spreads:
            self._spread_last()

    @property
    def has_dim(self) -> bool:
        return "dim" in [p.arg for p in (*self.positional, *self.parameters.kwonlyargs)]

    @property
    def adds_nothing(self) -> bool:
        """Whether it only passes on the definition's parameters, and hides no name from errors."""
        definition = self.declaration.definition
        parameters = (
            *definition.args.posonlyargs,
            *definition.args.args,
            *definition.args.kwonlyargs,
        )
        converts = any(_annotation(parameter) == "Ints" for parameter in parameters)
        adapts = converts or self.checks or self.has_dim or self.declaration.writes_out_itself
        return not adapts and (self.name == definition.name or self.name.startswith("__"))

    def _drop_out(self) -> None:
        names = [parameter.arg for parameter in self.parameters.kwonlyargs]
        if "out" in names:
            del self.parameters.kwonlyargs[names.index("out")]
            del self.parameters.kw_defaults[names.index("out")]

    def _passed(self, parameter: ast.arg) -> str:
        annotation, name = _annotation(parameter), parameter.arg
        culprit = f"{self.name!r}, {name!r}, {name}"
        if annotation == "Tensor":
            self.checks.append(f"if not isinstance({name}, Tensor): raise not_a_tensor({culprit})")
        elif annotation == "Sequence[Tensor]":
            self.checks.append(f"require_tensors({culprit})")
        elif annotation == "Ints":
            parameter.annotation = ast.Name("Any")
            return f"as_ints({self.name!r}, {name})"
        return name

    def _spread_last(self) -> None:
        name = self.parameters.args.pop().arg
        self.parameters.vararg = ast.arg("ints", ast.Name("Any"))
        self.add_keyword(name, "Any")
        self.arguments[len(self.positional) - 1] = f"spread_ints({self.name!r}, ints, {name})"

    def add_keyword(self, name: str, annotation: str) -> None:
        self.parameters.kwonlyargs.append(ast.arg(name, ast.Name(annotation)))
        self.parameters.kw_defaults.append(ast.Constant(None))

    def call(self, *extra: str, through: str | None = None) -> str:
        target = self.declaration.target
        arguments = ", ".join([*self.arguments, *extra])
        return f"{through}({target}, {arguments})" if through else f"{target}({arguments})"

    def source(self, expression: str, *before: str) -> str:
        definition = self.declaration.definition
        parameters = ast.unparse(_QualifyBuiltins().visit(self.parameters))
        returns = ast.unparse(_QualifyBuiltins().visit(copy.deepcopy(definition.returns)))
        summary = (ast.get_docstring(definition) or "").partition("\n")[0]
        statement = expression if returns == "None" else f"return {expression}"
        body = [*([f'"""{summary}"""'] if summary else []), *self.checks, *before, statement]
        decorators = ["@numpy_keywords"] if self.has_dim else []
        head = [*decorators, f"def {self.name}({parameters}) -> {returns}:"]
        return "\n".join([*head, *(f"    {line}" for line in body)])


def _annotation(parameter: ast.arg) -> str:
    return ast.unparse(parameter.annotation) if parameter.annotation else ""


def function_form(declaration: Declaration, allows_out: bool) -> str:
    forwarder = Forwarder(declaration, declaration.name, is_method=False)
    if not allows_out:
        return forwarder.source(forwarder.call())
    forwarder.add_keyword("out", "Any")
    if declaration.writes_out_itself:
        return forwarder.source(forwarder.call("out=out"))
    delivered = f"result if out is None else write_out({declaration.name!r}, result, out)"
    return forwarder.source(delivered, f"result = {forwarder.call()}")


def method_form(declaration: Declaration) -> str:
    forwarder = Forwarder(declaration, declaration.name, is_method=True)
    if forwarder.adds_nothing:
        return f"{declaration.name} = {declaration.target}"
    return forwarder.source(forwarder.call())


def property_form(declaration: Declaration) -> str:
    forwarder = Forwarder(declaration, declaration.name, is_method=True)
    return f"@property\n{forwarder.source(forwarder.call())}"


def inplace_form(declaration: Declaration, is_method: bool) -> str:
    forwarder = Forwarder(declaration, f"{declaration.name}_", is_method)
    if "INPLACE_VIEW" in declaration.forms:
        return forwarder.source(forwarder.call(through="update_view"))
    if not declaration.writes_out_itself:
        return forwarder.source(forwarder.call(through="update"))
    first = forwarder.positional[0]
    if _annotation(first) == "Operand":
        first.annotation = ast.Name("Tensor")
    return forwarder.source(forwarder.call(f"out=InPlace({first.arg})"))


def operator_forms(declaration: Declaration) -> Iterator[tuple[str, str]]:
    operator, target = declaration.operator, declaration.target
    if len(declaration.definition.args.args) == 1:
        yield f"__{operator}__", f"def __{operator}__(self: Any) -> Tensor:\n return {target}(self)"
        return
    calls = {f"__{operator}__": f"{target}(self, other)"}
    if operator not in UNREFLECTED:
        reflected = declaration.reflected or declaration.definition.name
        calls[f"__r{operator}__"] = f"{declaration.family}_ops.{reflected}(other, self)"
        if "INPLACE" in declaration.forms:
            calls[f"__i{operator}__"] = f"self.{declaration.name}_(other)"
    takes_numbers = _annotation(declaration.definition.args.args[1]) != "Tensor"
    for name, call in calls.items():
        ignore = "  # type: ignore[override]" if operator in ("eq", "ne") else ""
        yield (
            name,
            (
                f"def {name}(self: Any, other: Any) -> Tensor:{ignore}\n"
                f"    accepted = isinstance(other, {'OPERANDS' if takes_numbers else 'Tensor'})\n"
                f"    return {call} if accepted else with_array(self.{name}, other)"
            ),
        )


def forms_of(declaration: Declaration) -> Iterator[tuple[str, str, str]]:
    """Each form's file, name and source."""
    name, forms = declaration.name, declaration.forms
    for form in forms:
        if form in NAMESPACES:
            decorator = "@self_keyword\n" * ("SELF_KEYWORD" in forms)
            yield NAMESPACES[form], name, decorator + function_form(declaration, "OUT" in forms)
            if "INPLACE_FUNCTION" in forms and form in ("FUNCTION", "FUNCTIONAL"):
                yield NAMESPACES[form], f"{name}_", inplace_form(declaration, is_method=False)
        elif form == "METHOD":
            yield "methods", name, method_form(declaration)
        elif form == "PROPERTY":
            yield "methods", name, property_form(declaration)
        elif form in ("INPLACE", "INPLACE_VIEW"):
            yield "methods", f"{name}_", inplace_form(declaration, is_method=True)
    if declaration.operator:
        yield from (("methods", *pair) for pair in operator_forms(declaration))


def render(name: str, module: Module) -> str:
    sources = [module.definitions[key] for key in sorted(module.definitions)]
    if name == "methods":
        lines = "\n\n".join(sources).splitlines()
        members = "\n".join(f"    {line}" for line in lines)
        body = f"class TensorMethods:\n{members}\n\ninstall(TensorMethods)"
    else:
        body = "\n\n".join([f"__all__ = {sorted(module.definitions)}", *sources])
    source = "\n".join([HEADER, *sorted(module.imports), "", body, ""])
    path = str(PACKAGE / "_generated" / f"{name}.py")
    for command in (["check", "--fix-only", "--select=F401,F811,I,RUF022"], ["format"]):
        ruff = [sys.executable, "-m", "ruff", *command, "--quiet", "--stdin-filename", path, "-"]
        source = subprocess.check_output(ruff, input=source, encoding="utf-8")
    return source


def generate() -> dict[Path, str]:
    modules: dict[str, Module] = {}
    for path in sorted((PACKAGE / "_ops").glob("*.py")):
        tree = ast.parse(path.read_text(encoding="utf-8"), path)
        for declaration in declarations(path.stem, tree):
            for file, name, source in forms_of(declaration):
                module = modules.setdefault(file, Module())
                module.add(name, source)
                module.imports |= signature_imports(path.stem, tree, declaration.definition)
    return {PACKAGE / "_generated" / f"{n}.py": render(n, m) for n, m in modules.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--check", action="store_true", help="fail on stale files; write nothing")
    check_only = parser.parse_args().check
    for path, source in generate().items():
        if not path.exists() or path.read_text(encoding="utf-8") != source:
            if check_only:
                sys.exit(f"{path.name} is stale: run `python tools/generate_forms.py`")
            path.write_text(source, encoding="utf-8")


if __name__ == "__main__":
    main()
