"""A form is one way to reach an op: `torch.add`, `Tensor.add_`, `Tensor.__radd__`, `nn.Mish`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from autotest.signatures.corrections import corrected
from autotest.worker.program import BINARY_OPERATORS, COMPARISONS

Style = Literal["function", "method", "operator", "module", "property"]

# Patterns in an annotation, and the kinds of value they allow. Each match is cut out before the
# next pattern is tried, so containers come before what they contain.
_KINDS = (
    (r"(?i:tuple|list|sequence)\[(torch\.)?Tensor[^\]]*\]", "tensors"),
    (r"(?i:tuple|list|sequence)\[_?float[^\]]*\]", "floats"),
    (r"(?i:tuple|list|sequence)\[(_?int|SymInt)[^\]]*\]|\b_(sym)?size\w*", "ints"),
    (r"Literal\[(True|False)\]|\b_?bool\b", "bool"),
    (r"Literal\[[^\]]*\]|\bstr\b", "str"),
    (r"\bTensor\b", "tensor"),
    (r"\b(?i:number)\b|\b_?complex\b", "number"),
    (r"\b_?int\b|SymInt", "int"),
    (r"\b_?float\b", "float"),
    (r"\b_?dtype\b|ScalarType", "dtype"),
    (r"\bNone(Type)?\b|Optional", "none"),
)
_OPERATOR_OPS = {
    "truediv": "div", "floordiv": "floor_divide", "mod": "remainder", "and": "bitwise_and",
    "or": "bitwise_or", "xor": "bitwise_xor", "lshift": "bitwise_left_shift",
    "rshift": "bitwise_right_shift", "invert": "bitwise_not", "pos": "positive",
    "setitem": "getitem",
}  # fmt: skip
_UNARY_OPERATORS = ("neg", "pos", "invert", "abs")
# Each special method that has syntax, and the operator that it belongs to.
OPERATORS = {
    **{f"__{side}{name}__": name for name in BINARY_OPERATORS for side in ("", "r", "i")},
    **{f"__{name}__": name for name in (*COMPARISONS, *_UNARY_OPERATORS, "getitem", "setitem")},
}
# Special methods that Python's built-in functions and keywords call.
CONVERSIONS = tuple(
    f"__{name}__"
    for name in ("bool", "int", "float", "complex", "index", "len", "contains", "reversed")
)
# Namespaces whose ops are not those of the same name elsewhere.
_SEPARATE = ("linalg", "fft", "special", "windows", "init", "parametrizations")
# First parameters, as `path:name`, that are the main operand under another name.
_MAIN_OPERANDS = (
    r"linalg\.\w+:(A|x)|(lu|lobpcg|\w+_lowrank):A|split:tensor|tensordot:a|vander:x|cdist:x1"
)
# Modules whose class is not named after their function.
_MODULE_OPS = (
    (r"bceloss", "binarycrossentropy"),
    (r"bcewithlogitsloss", "binarycrossentropywithlogits"),
    (r"nllloss2d", "nllloss"),
    (r"(batch|instance)norm\dd", r"\1norm"),
    (r"(kldiv|crossentropy|linearcrossentropy)loss", r"\1"),
)


@dataclass(frozen=True)
class Parameter:
    name: str
    kinds: frozenset[str]
    passing: str = "either"  # or "position", "keyword", "star"
    optional: bool = False
    default: Any = None
    words: tuple[str, ...] = ()  # the strings that a Literal annotation allows
    stands_for: str = ""  # the usual name of this parameter, where that is another

    @property
    def role(self) -> str:
        """The name that hints use, which is the same in functions and methods."""
        return self.stands_for or self.name


Overload = tuple[Parameter, ...]


@dataclass(frozen=True)
class Form:
    path: str  # below torch
    overloads: tuple[Overload, ...]
    forward: Overload = ()  # of a module
    is_property: bool = False

    @property
    def name(self) -> str:
        return form_name(self.path)

    @property
    def attribute(self) -> str:
        return self.path.rpartition(".")[2]

    @property
    def style(self) -> Style:
        namespace = self.path.rpartition(".")[0]
        if self.is_property:
            return "property"
        if namespace == "Tensor":
            return "operator" if self.attribute in OPERATORS else "method"
        return "module" if namespace == "nn" else "function"

    @property
    def is_reflected(self) -> bool:
        return self.attribute == f"__r{OPERATORS.get(self.attribute)}__"

    @property
    def is_inplace(self) -> bool:
        if self.style == "operator":
            return self.attribute in ("__setitem__", f"__i{OPERATORS[self.attribute]}__")
        return self.attribute.endswith("_") and self.attribute not in CONVERSIONS


def form_name(path: str) -> str:
    """What users call the form.

    >>> form_name("add"), form_name("Tensor.add")
    ('torch.add', 'Tensor.add')
    """
    return path if "." in path else f"torch.{path}"


def op_key(path: str) -> str:
    """What all the forms of one op have in common.

    >>> {op_key(path) for path in ("log_softmax", "Tensor.log_softmax", "nn.LogSoftmax")}
    {'logsoftmax'}
    >>> op_key("Tensor.__itruediv__"), op_key("linalg.norm")
    ('div', 'linalg.norm')
    """
    namespace, _, name = path.rpartition(".")
    if name in CONVERSIONS:
        return name
    if name in OPERATORS:
        name = _OPERATOR_OPS.get(OPERATORS[name], OPERATORS[name])
    key = name.removesuffix("_with_indices").replace("_", "").lower()
    for pattern, replacement in _MODULE_OPS if namespace == "nn" else ():
        key = re.sub(f"^{pattern}$", replacement, key)
    family = namespace.rpartition(".")[2]
    return f"{family}.{key}" if family in _SEPARATE else key


def spell(overload: Overload) -> str:
    """An overload in short, to tell it from the others."""
    names = [f"{each.name}: {'|'.join(sorted(each.kinds))}".rstrip(": ") for each in overload]
    return f"({', '.join(names)})"


def kinds_of(annotation: str) -> frozenset[str]:
    """The kinds of value that an annotation allows.

    >>> sorted(kinds_of("_int | Sequence[_int | SymInt] | None"))
    ['int', 'ints', 'none']
    """
    kinds = set()
    for pattern, kind in _KINDS:
        annotation, count = re.subn(pattern, "", annotation)
        if count:
            kinds.add(kind)
    return frozenset(kinds)


def _parameter(described: Mapping[str, Any]) -> Parameter:
    name, annotation, default = described["name"], described["annotation"], described.get("default")
    if not annotation and default is not None:
        annotation = type(default).__name__
    if not annotation and name in ("self", "input"):
        annotation = "Tensor"
    return Parameter(
        name=described["keyword"],
        kinds=kinds_of(annotation),
        passing=described["passing"],
        optional="default" in described,
        default=tuple(default) if isinstance(default, list) else default,
        words=tuple(re.findall(r"'(\w+)'", annotation)) if "Literal" in annotation else (),
        stands_for="input" if name == "self" else name,
    )


def _operator_overload(attribute: str) -> Overload:
    """Syntax fixes an operator's signature, and torch's stubs leave several out."""
    name = OPERATORS[attribute]
    operands = {"input": {"tensor"}}
    if name.endswith("item"):
        operands["indices"] = set()
    if name == "setitem":
        operands["value"] = {"tensor", "number"}
    elif name == "matmul":
        operands["other"] = {"tensor"}
    elif name in BINARY_OPERATORS or name in COMPARISONS:
        operands["other"] = {"number"} if attribute == f"__r{name}__" else {"tensor", "number"}
    return tuple(Parameter(key, frozenset(kinds), "position") for key, kinds in operands.items())


def _is_out_of_reach(overload: Overload) -> bool:
    """Deprecated overloads require a scale factor, and `out_dtype` has no kernel on the CPU."""
    required = [each.name for each in overload if not each.optional]
    return "out_dtype" in required or not {"alpha", "beta"}.isdisjoint(required[:-1])


def _is_for_other_tensors(described: list[Mapping[str, Any]]) -> bool:
    """Whether an overload needs the names of dims, or a storage."""
    if any(each["name"] == "names" and "default" not in each for each in described):
        return True
    required = (each["annotation"] for each in described if "default" not in each)
    return any(re.search("EllipsisType|Storage", annotation) for annotation in required)


def _overload(path: str, described: list[Mapping[str, Any]]) -> Overload:
    parameters = [_parameter(each) for each in corrected(path, described)]
    if parameters and re.fullmatch(_MAIN_OPERANDS, f"{path}:{parameters[0].name}"):
        parameters[0] = replace(parameters[0], kinds=frozenset({"tensor"}), stands_for="input")
    return tuple(parameters)


def build_form(path: str, described: Mapping[str, Any]) -> Form:
    attribute = path.rpartition(".")[2]
    if attribute in OPERATORS:
        return Form(path, (_operator_overload(attribute),))
    dense = (each for each in described["overloads"] if not _is_for_other_tensors(each))
    overloads = dict.fromkeys(_overload(path, each) for each in dense)
    forward = next((_overload(path, each) for each in described.get("forward", ())), ())
    reachable = tuple(each for each in overloads if not _is_out_of_reach(each))
    return Form(path, reachable, forward, described.get("is_property", False))
