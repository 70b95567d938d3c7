"""How a parameter is drawn when its op's hint has no rule for it: by what its name means."""

from typing import Any

from autotest.generation.draw import OMIT, Draw
from autotest.generation.hint import Rule
from autotest.generation.values import Domain
from autotest.worker.program import Constant, Make


def omitted(draw: Draw) -> Any:
    return OMIT


def one_of(name: str, *options: Any, unusual: tuple[Any, ...] = ()) -> Rule:
    """A rule that picks among constants."""
    return lambda draw: draw.pick(name, options, unusual)


def ranked(lowest: int, highest: int = 6) -> Rule:
    """A rule for `input_shape`."""
    return lambda draw: draw.shape(lowest, highest)


def rank(draw: Draw) -> int:
    return len(draw["input_shape"])


def main_operand(draw: Draw, domain: Domain | None = None) -> Any:
    if "input" in draw.parameters and draw.kind("input", *["tensor"] * 7, "number") == "number":
        return draw.scalar("input")
    return draw.tensor("input", draw["input_shape"], domain=domain)


def input_in(domain: Domain) -> Rule:
    """A rule for the main operand, with its values brought into a domain."""
    return lambda draw: main_operand(draw, domain)


def same_shaped(name: str, domain: Domain | None = None) -> Rule:
    """A rule for a tensor of the input's shape."""
    return lambda draw: draw.tensor(name, draw["input_shape"], domain=domain)


def cast_to(*dtypes: str) -> Rule:
    """A rule for a `dtype` to which the call converts its tensors."""
    return lambda draw: Constant(draw.cast_dtype("dtype argument", dtypes))


def input_name(place: int) -> str:
    """For one of a list of operands.

    >>> input_name(0), input_name(1)
    ('input', 'input2')
    """
    return f"input{place + 1}" if place else "input"


def broadcastable(
    draw: Draw, name: str, shape: tuple[int, ...], grow: bool = True
) -> tuple[int, ...]:
    """A shape that broadcasts with `shape`. Unless it may `grow`, the result keeps that shape."""
    relations = ["same", "same", "last dim", "last dim", "some ones", "0-d", "trailing"]
    if grow and not draw.is_long:
        relations.append("larger")
    relation = draw.pick(f"{name}.shape", relations)
    if relation in ("same", "last dim", "0-d"):
        return {"same": shape, "last dim": shape[-1:], "0-d": ()}[relation]
    varied = [1 if draw.integer(f"{name}.one{n}", 0, 1) else size for n, size in enumerate(shape)]
    if relation == "larger":
        pairs = zip(shape, varied, strict=True)
        return (2, *(3 if original == 1 else size for original, size in pairs))
    return tuple(varied[1:] if relation == "trailing" else varied)


def second_operand(name: str, domain: Domain | None = None) -> Rule:
    """A rule for a number, or a tensor that is broadcast and promoted with the main operand."""

    def rule(draw: Draw) -> Any:
        if draw.kind(name, "tensor", "tensor", "number") == "number":
            return draw.scalar(name)
        twice = draw.pick(f"{name} is input", (False,) * 11 + (True,))
        if twice and isinstance(draw["input"], Make):
            return draw["input"]
        shape = broadcastable(draw, name, draw["input_shape"])
        return draw.tensor(name, shape, draw.mixed_dtype(name), domain)

    return rule


def _mask(name: str) -> Rule:
    return lambda draw: draw.tensor(name, broadcastable(draw, name, draw["input_shape"]), "bool")


def _dim(name: str) -> Rule:
    def rule(draw: Draw) -> Any:
        if draw.kind(name, "int", "ints") == "int":
            return draw.dim(name, rank(draw))
        return draw.dims(name, rank(draw))

    return rule


def tensor_list(draw: Draw, shapes: list[tuple[int, ...]]) -> Any:
    """A list or tuple of tensors that are promoted together."""
    tensors = [draw.tensor("input", shapes[0])]
    for n, shape in enumerate(shapes[1:], 2):
        tensors.append(draw.tensor(f"input{n}", shape, draw.mixed_dtype(f"input{n}")))
    return tuple(tensors) if draw.flag("tensors as tuple") else tensors


def _alike_tensors(draw: Draw) -> Any:
    return tensor_list(draw, [draw["input_shape"]] * draw.pick("tensors", (1, 2, 3, 2)))


def _dtype(draw: Draw) -> Constant:
    return Constant(draw.dtype if draw.is_module else draw.cast_dtype("dtype argument"))


def _memory_format(draw: Draw) -> Constant:
    formats = ["preserve_format", "contiguous_format"]
    if not draw.settings.contiguous:
        formats += {4: ["channels_last"], 5: ["channels_last_3d"]}.get(rank(draw), [])
    return Constant(draw.pick("memory_format", formats))


ROLES: dict[str, Rule] = {
    "input_shape": lambda draw: draw.shape(),
    "input": main_operand,
    "tensors": _alike_tensors,
    **{name: second_operand(name) for name in ("other", "exponent")},
    **{name: _mask(name) for name in ("mask", "condition")},
    **{name: _dim(name) for name in ("dim", "dims", "dim0", "dim1", "start_dim", "end_dim")},
    "diagonal": one_of("diagonal", 0, 1, -1, 2, -2, 7, -7),
    "dtype": _dtype,
    "memory_format": _memory_format,
    "device": lambda draw: OMIT if draw.is_module else "cpu",
    "eps": one_of("eps", 1e-5, 1e-3, 0.5),
    "training": lambda draw: draw.pick("training", (True, True, False)),
    "inplace": one_of("inplace", False, False, True),
    "requires_grad": one_of("requires_grad", False, False, False, True),
    "reduction": one_of("reduction", "mean", "sum", "none"),
    # These choose a storage or a back end, rather than an answer.
    **dict.fromkeys(("generator", "implicit", "pin_memory", "sparse_grad"), omitted),
    "cudnn_enabled": lambda draw: False,
}
