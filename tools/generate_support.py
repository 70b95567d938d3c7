"""Write docs/supported.md from reference_impl's source and flowcheck's catalog.

    python tools/generate_support.py [--check]

It needs no GPU, but it does need CuPy, which the dev extra has.
"""

from __future__ import annotations

import argparse
import ast
import inspect
import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from operator import attrgetter
from types import ModuleType

from generate_forms import PACKAGE, Declaration, declarations

import reference_impl
from autotest.signatures.catalog import checked_paths
from reference_impl.backends import Kernels, formulas
from reference_impl.backends.cpu.table import CpuKernels
from reference_impl.backends.cuda.table import CudaKernels

PAGE = PACKAGE.parent / "docs" / "supported.md"
NAMESPACES = {
    "FUNCTION": "torch",
    "FUNCTIONAL": "nn.functional",
    "LINALG": "linalg",
    "FFT": "fft",
    "SPECIAL": "special",
    "METHOD": "Tensor",
    "PROPERTY": "Tensor",
}
PACKAGES = """
    signal.windows nn.attention nn.init nn.utils nn.utils.parametrizations nn.utils.parametrize
    nn.utils.rnn nn.parallel optim optim.lr_scheduler optim.swa_utils autograd random testing cpu
    cuda distributed utils.checkpoint utils.data"""
INTRODUCTION = """\
# What reference_impl supports

`python tools/generate_support.py` writes this page from the source; do not edit it.

Every op runs on the CPU, on [CUDA](cuda.md) and on any other back end. An op's method and in-place
form exist where torch has them, unless they are [missing](#missing), so `Tensor` lists only what
is no function of `torch`. A family is a file in [`_ops`](../reference_impl/_ops) or
[`nn/modules`](../reference_impl/nn/modules)."""
BY_DEVICE = """\
## By device

These ops have a fused kernel for some or all of their forward pass, at the dtypes and sizes that it
takes: mostly float32, and on the CPU not the smallest. The others are made of other ops, or run on
the array library: NumPy and SciPy, or CuPy."""
ON_HOST = """\
These may compute on the host even on CUDA, because CuPy lacks a function. At run time,
`backends.host_copies()` counts such calls."""
MISSING = """\
## Missing

Of the {total:,} callables in [flowcheck's scope](../autotest/signatures/scope.py), {count} are
missing. `flowcheck api` also lists those outside it."""

Key = tuple[str, str]
"""A family, and a name in its file."""


class Source:
    """The files in `_ops`, as a graph of definitions that mention each other."""

    def __init__(self) -> None:
        self.ops: list[Declaration] = []
        self._definitions: dict[Key, ast.stmt] = {}
        self._imports: dict[Key, Key] = {}
        for path in sorted((PACKAGE / "_ops").glob("*.py")):
            tree = ast.parse(path.read_text(encoding="utf-8"))
            self.ops += [op for op in declarations(path.stem, tree) if not op.name.startswith("_")]
            for node in tree.body:
                self._add(path.stem, node)
        self._op_keys = set(map(key_of, self.ops))
        self._methods = {op.name: key_of(op) for op in self.ops if "METHOD" in op.forms}

    def _add(self, family: str, node: ast.stmt) -> None:
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                self._definitions[family, name] = node
            case ast.ImportFrom(str(module), names) if module.startswith("reference_impl._ops."):
                for alias in names:
                    origin = module.rpartition(".")[2], alias.name
                    self._imports[family, alias.asname or alias.name] = origin

    def behind(self, op: Declaration, through_ops: bool) -> list[ast.stmt]:
        """The definitions that an op's forward pass can reach, with or without unrelated ops."""
        reached = [key_of(op)]
        for key in reached:
            for other in self._mentions(key, through_ops):
                is_related = other[0] == op.family or other not in self._op_keys
                is_new = other in self._definitions and other not in reached
                if is_new and (through_ops or is_related):
                    reached.append(other)
        return [self._definitions[key] for key in reached]

    def _mentions(self, key: Key, with_methods: bool) -> Iterator[Key]:
        for node in forward_nodes(self._definitions[key]):
            match node:
                case ast.Name(name):
                    yield self._imports.get((key[0], name), (key[0], name))
                case ast.Call(ast.Attribute(attr=name)) if with_methods and name in self._methods:
                    yield self._methods[name]


def key_of(op: Declaration) -> Key:
    return op.family, op.definition.name


@cache
def forward_nodes(definition: ast.stmt) -> list[ast.AST]:
    """All of a definition but its gradient rules, which are its decorators' other keywords."""
    if not isinstance(definition, ast.FunctionDef):
        return list(ast.walk(definition))
    parts: list[ast.AST] = [*definition.body]
    for call in definition.decorator_list:
        if isinstance(call, ast.Call):
            parts += [*call.args, *(each.value for each in call.keywords if each.arg == "fused")]
    return [node for part in parts for node in ast.walk(part)]


def kernels_of(definition: ast.stmt) -> Iterator[str]:
    """The kernels that one definition asks for."""
    if isinstance(definition, ast.FunctionDef) and definition.name.startswith("_"):
        formula = getattr(formulas, definition.name[1:], None)
        if definition.decorator_list and inspect.isfunction(formula):
            has_bools = "bool" in inspect.get_annotations(formula).values()
            yield "pointwise_with_bools" if has_bools else "pointwise"
    for node in forward_nodes(definition):
        if isinstance(node, ast.Attribute) and hasattr(Kernels, node.attr):
            is_table = ast.unparse(node.value).endswith(("kernels", "queued", "table"))
            if is_table and node.attr != "extent":  # which only checks indices
                yield node.attr


def offers(table: type[Kernels], kernel: str) -> bool:
    return getattr(table, kernel) is not getattr(Kernels, kernel) and kernel != "queued"


def namespaces_of(op: Declaration) -> list[str]:
    """Where an op is listed: a method only if it is no function too."""
    found = [NAMESPACES[form] for form in NAMESPACES if form in op.forms]
    is_function = hasattr(reference_impl, op.name) and callable(getattr(reference_impl, op.name))
    return [each for each in found if each != "Tensor" or not is_function]


def spelled(names: Iterable[str]) -> str:
    return " ".join(f"`{name}`" for name in sorted(set(names))) or "None."


def table(heading: str, rows: Mapping[str, Iterable[str]]) -> str:
    lines = [f"| {label} | {spelled(names)} |" for label, names in rows.items()]
    return "\n".join([f"| {heading} | Names |", "| --- | --- |", *lines])


def op_sections(source: Source) -> Iterator[str]:
    for namespace in dict.fromkeys(NAMESPACES.values()):
        families = defaultdict(list)
        for op in source.ops:
            if namespace in namespaces_of(op):
                families[op.family.replace("_", " ")].append(op.name)
        yield f"## {namespace}\n\n{table('Family', families)}"


def public_names(module: ModuleType) -> list[str]:
    """Those that a package exports, or else those that a file defines."""
    members = {name: value for name, value in vars(module).items() if not name.startswith("_")}
    own = [
        n for n, v in members.items() if getattr(v, "__module__", "").startswith(module.__name__)
    ]
    names = getattr(module, "__all__", own)
    return [name for name in names if not inspect.ismodule(getattr(module, name))]


def package_sections() -> Iterator[str]:
    families = defaultdict(list)
    for name in public_names(reference_impl.nn):
        file = getattr(reference_impl.nn, name).__module__.rpartition(".")[2]
        families[file.replace("_", " ")].append(name)
    yield f"## nn\n\n{table('Family', dict(sorted(families.items())))}"
    ops = sys.modules["reference_impl._generated.functions"].__all__
    members = vars(reference_impl).items()
    rest = [n for n, v in members if not (n.startswith("_") or n in ops or inspect.ismodule(v))]
    rows = {name: public_names(attrgetter(name)(reference_impl)) for name in PACKAGES.split()}
    yield f"## Other names\n\n{table('Namespace', {'torch': rest, **rows})}"


def device_section(source: Source) -> Iterator[str]:
    fused: dict[str, list[str]] = {"CPU and CUDA": [], "CPU": [], "CUDA": []}
    on_host = []
    for op in source.ops:
        names = [f"{space}.{op.name}".removeprefix("torch.") for space in namespaces_of(op)[:1]]
        asked = {name for each in source.behind(op, False) for name in kernels_of(each)}
        tables = {"CPU": CpuKernels, "CUDA": CudaKernels}
        devices = [name for name in tables if any(offers(tables[name], each) for each in asked)]
        if devices:
            fused[" and ".join(devices)] += names
        nodes = (node for each in source.behind(op, True) for node in forward_nodes(each))
        if any(isinstance(node, ast.Attribute) and node.attr == "on_host" for node in nodes):
            on_host += names
    yield from (BY_DEVICE, table("Fused on", {key: row for key, row in fused.items() if row}))
    yield from (ON_HOST, textwrap.fill(spelled(on_host), 100))


def exists(path: str) -> bool:
    try:
        attrgetter(path)(reference_impl)
    except AttributeError:
        return False
    return True


def missing_section() -> Iterator[str]:
    paths = checked_paths()
    missing = [path for path in paths if not exists(path)]
    yield MISSING.format(total=len(paths), count=len(missing))
    if missing:
        yield textwrap.fill(spelled(missing), 100)


def generate() -> str:
    source = Source()
    sections = *op_sections(source), *package_sections(), *device_section(source)
    return "\n\n".join([INTRODUCTION, *sections, *missing_section()]) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--check", action="store_true", help="fail on a stale page; write nothing")
    if not parser.parse_args().check:
        PAGE.write_text(generate(), encoding="utf-8")
    elif PAGE.read_text(encoding="utf-8") != generate():
        sys.exit(f"{PAGE.name} is stale: run `python tools/generate_support.py`")


if __name__ == "__main__":
    main()
