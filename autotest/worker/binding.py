"""Names the arguments of a call by torch's signature, and fits them to another function's."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from inspect import Parameter
from typing import Any, NamedTuple

from .adapter import Unmapped
from .program import PLAIN

_STARS = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
_KINDS = {
    bool: {"bool", "number"},
    int: {"int", "ints", "float", "number"},
    float: {"float", "number"},
    complex: {"number"},
    str: {"str"},
    type(None): {"none"},
}


class Slot(NamedTuple):
    """One of torch's parameters."""

    name: str
    kinds: tuple[str, ...]
    passing: str
    optional: bool
    default: Any


class Argument(NamedTuple):
    """A parameter with its value, which is torch's default unless the call gave one."""

    name: str
    value: Any
    optional: bool
    default: Any
    is_default: bool  # whether leaving it out would mean the same to torch
    is_given: bool
    passing: str


# For each path below torch, its overloads. Slots cross the pipe as plain tuples.
Signatures = Mapping[str, Sequence[Sequence[tuple[Any, ...]]]]


def is_same(first: Any, second: Any) -> bool:
    """Whether two defaults are equal. Tensors never are, and are not asked."""
    if isinstance(first, (tuple, list)) and isinstance(second, (tuple, list)):
        return len(first) == len(second) and all(map(is_same, first, second))
    return type(first) in PLAIN and type(second) in PLAIN and first == second


def _assign(slots: list[Slot], args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
    """Raises TypeError if the call does not fit."""
    given, rest = dict(kwargs), list(args)
    for slot in slots:
        if slot.passing == "star" and slot.name not in given:
            is_packed = len(rest) == 1 and isinstance(rest[0], (tuple, list))
            given[slot.name], rest = rest[0] if is_packed else tuple(rest), []
        elif rest and slot.passing != "keyword" and slot.name not in given:
            given[slot.name] = rest.pop(0)
    required = {slot.name for slot in slots if not slot.optional}
    if rest or not required <= given.keys() <= {slot.name for slot in slots}:
        raise TypeError
    return given


def name_arguments(
    overloads: Sequence[Sequence[tuple[Any, ...]]],
    args: Sequence[Any],
    kwargs: Mapping[str, Any],
    is_tensor: Callable[[Any], bool],
) -> list[Argument] | None:
    """Every parameter of the overload that suits the call best, or None if none does."""

    def suits(slot: Slot, value: Any) -> bool:
        if is_tensor(value):
            kinds = {"tensor"}
        elif isinstance(value, (tuple, list)):
            kinds = {"ints", "floats", "tensors"}
        else:
            kinds = _KINDS.get(type(value), {"dtype"})
        return not slot.kinds or not kinds.isdisjoint(slot.kinds)

    fitting = []
    for overload in overloads:
        slots = [Slot(*each) for each in overload]
        try:
            given = _assign(slots, args, kwargs)
        except TypeError:
            continue
        misfits = sum(not suits(slot, given[slot.name]) for slot in slots if slot.name in given)
        fitting.append((misfits, slots, given))
    if not fitting:
        return None
    _, slots, given = min(fitting, key=lambda each: each[0])
    return [argument_for(slot, given) for slot in slots]


def argument_for(slot: Slot, given: Mapping[str, Any]) -> Argument:
    value = given.get(slot.name, slot.default)
    is_default = slot.optional and (slot.name not in given or is_same(value, slot.default))
    is_given = slot.name in given
    return Argument(
        slot.name, value, slot.optional, slot.default, is_default, is_given, slot.passing
    )


def parameters_of(function: Any) -> list[Parameter] | None:
    """None if the function does not say what it takes."""
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return None
    return None if set(_STARS) <= {each.kind for each in parameters} else parameters


def is_required(parameter: Parameter) -> bool:
    return parameter.default is Parameter.empty and parameter.kind not in _STARS


def torchs_parameters(arguments: Sequence[Argument]) -> list[Parameter]:
    """A guess for a function that does not say what it takes."""

    def parameter(argument: Argument) -> Parameter:
        if argument.passing == "star":
            return Parameter(argument.name, Parameter.VAR_POSITIONAL)
        if argument.passing == "keyword" and not argument.optional:
            return Parameter(argument.name, Parameter.KEYWORD_ONLY)
        if argument.optional:
            return Parameter(argument.name, Parameter.KEYWORD_ONLY, default=argument.default)
        return Parameter(argument.name, Parameter.POSITIONAL_ONLY)

    return [parameter(each) for each in arguments]


def pair_up(
    arguments: Sequence[Argument],
    parameters: Sequence[Parameter],
    spellings: Mapping[str, Sequence[str]],
) -> dict[str, Argument]:
    """The argument for each parameter: by name, and then the required ones in their order."""
    free = {each.name: each for each in parameters if each.kind not in _STARS}
    pairs: dict[str, Argument] = {}
    left = []
    for argument in arguments:
        names = (argument.name, *spellings.get(argument.name, ()))
        if name := next((name for name in names if name in free), None):
            pairs[free.pop(name).name] = argument
        elif not argument.optional and argument.passing != "keyword":
            left.append(argument)
    waiting = [name for name, each in free.items() if is_required(each)]
    waiting += [each.name for each in parameters if each.kind is Parameter.VAR_POSITIONAL]
    return pairs | dict(zip(waiting, left, strict=False))


def spell(
    arguments: Sequence[Argument], parameters: Sequence[Parameter], pairs: Mapping[str, Argument]
) -> tuple[list[Any], dict[str, Any]]:
    """Required arguments go by position, and given ones by keyword. None may be lost."""
    paired = {argument.name for argument in pairs.values()}
    for argument in arguments:
        if argument.name not in paired and not argument.is_default:
            raise Unmapped(f"the parameter {argument.name}")
    args: list[Any] = []
    kwargs: dict[str, Any] = {}
    for parameter in parameters:
        if parameter.name not in pairs:
            if is_required(parameter):
                raise Unmapped(f"a call without its own parameter {parameter.name}")
            continue
        value = pairs[parameter.name].value
        if parameter.kind is Parameter.VAR_POSITIONAL:
            args += value if isinstance(value, (tuple, list)) and value else [value]
        elif parameter.kind is Parameter.POSITIONAL_ONLY or (
            is_required(parameter) and parameter.kind is not Parameter.KEYWORD_ONLY
        ):
            args.append(value)
        elif is_required(parameter) or pairs[parameter.name].is_given:
            kwargs[parameter.name] = value
    return args, kwargs
