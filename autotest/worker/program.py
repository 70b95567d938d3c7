"""The steps of a straight-line program. They are plain data, and each name is bound once."""

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

Layout = Literal[
    "contiguous", "transposed", "reversed", "channels_last", "offset", "gapped", "rows", "expanded"
]
# Why a value is observed. Of an outline, only the structure, dtypes and shapes are compared.
# Of a sample, the distribution of the values is compared.
Watch = Literal["", "result", "state", "outline", "sample", "gradient"]


PLAIN = (bool, int, float, complex, str, type(None))  # the types that stand for themselves


class Ref(NamedTuple):
    """As an argument, the value of an earlier step."""

    name: str


class Constant(NamedTuple):
    """As an argument, an attribute of the library, such as `float32`."""

    name: str


class Make(NamedTuple):
    """Make a tensor. Its values repeat to fill the shape, which keeps large cases small.

    With `like`, make one for each tensor in that earlier value, of the same shape and dtype. The
    values are then float64, and a `dtype` replaces floating-point dtypes only.
    """

    name: str
    dtype: str
    shape: tuple[int, ...]
    values: bytes
    layout: Layout = "contiguous"
    requires_grad: bool = False
    written: bool = False  # whether the program is meant to change it
    like: str = ""

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def values_dtype(self) -> str:
        return "float64" if self.like else self.dtype


class Call(NamedTuple):
    """Call something.

    | how       | what is called                                       |
    | --------- | ---------------------------------------------------- |
    | function  | the library's attribute at the dotted path `callee`  |
    | method    | the method `callee` of the first argument            |
    | attribute | nothing: `callee` is read from the first argument    |
    | python    | one of `SYNTAX`, such as an operator                 |
    """

    name: str
    how: Literal["function", "method", "attribute", "python"]
    callee: str
    args: tuple[Any, ...] = ()
    kwargs: tuple[tuple[str, Any], ...] = ()
    watch: Watch = ""


class Differentiate(NamedTuple):
    """Take the gradients of the tensors in `outputs` for those in `inputs`, as a tuple."""

    name: str
    outputs: str
    inputs: tuple[str, ...]
    upstream: str
    create_graph: bool = False
    watch: Watch = "gradient"


Step = Make | Call | Differentiate

BINARY_OPERATORS = {
    "add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%", "pow": "**",
    "matmul": "@", "and": "&", "or": "|", "xor": "^", "lshift": "<<", "rshift": ">>",
}  # fmt: skip
COMPARISONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}

# How a script spells each callee of a `python` call. `{all}` is the arguments after the first.
SYNTAX = {
    **{name: f"{{0}} {sign} {{1}}" for name, sign in (BINARY_OPERATORS | COMPARISONS).items()},
    **{f"i{name}": f"operator.i{name}({{0}}, {{1}})" for name in BINARY_OPERATORS},
    "neg": "-{0}",
    "pos": "+{0}",
    "invert": "~{0}",
    "abs": "abs({0})",
    "getitem": "{0}[{1}]",
    "setitem": "operator.setitem({0}, {1}, {2})",
    "call": "{0}({all})",
    "dict": "dict({0})",
    "same": "{0}",
}


def map_arguments(change: Callable[[Any], Any], value: Any) -> Any:
    """Apply `change` to every value inside plain tuples and lists."""
    if type(value) in (tuple, list):
        return type(value)([map_arguments(change, item) for item in value])
    return change(value)


def flat_arguments(value: Any) -> Iterator[Any]:
    """Every value inside plain tuples and lists."""
    if type(value) in (tuple, list):
        for item in value:
            yield from flat_arguments(item)
    else:
        yield value


def used_names(step: Step) -> set[str]:
    """The earlier variables that a step reads."""
    if isinstance(step, Make):
        return {step.like}
    if isinstance(step, Differentiate):
        return {step.outputs, step.upstream, *step.inputs}
    arguments = flat_arguments((step.args, step.kwargs))
    return {argument.name for argument in arguments if isinstance(argument, Ref)}
