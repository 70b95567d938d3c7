"""Decides whether every call that torch's signatures allow binds in the same way on the target.

The target may take more than torch does, and may serve several overloads with one signature.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from autotest.signatures.forms import Overload, Parameter


@dataclass(frozen=True)
class Remark:
    """A difference, or else something that the signature leaves open."""

    text: str
    is_difference: bool = True


def compare_signatures(overloads: Sequence[Overload], target: Overload) -> list[Remark]:
    """What stands between the target's signature and each of torch's.

    >>> x, dim, axis = (Parameter(name, frozenset()) for name in ("input", "dim", "axis"))
    >>> [remark.text for remark in compare_signatures([(x, dim)], (x, axis))]
    ['has `axis` in place of `dim`']
    """
    remarks: list[Remark] = []
    for overload in overloads:
        for parameter in overload:
            remarks += _bind(parameter, overload, overloads, target)
        remarks += _demands(overload, target)
    return list(dict.fromkeys(remarks))


def _bind(
    parameter: Parameter, overload: Overload, overloads: Sequence[Overload], target: Overload
) -> Iterator[Remark]:
    name, slots = parameter.name, _slots(target)
    if parameter.passing == "stars":
        return
    if parameter.passing == "star":
        if not _has(target, "star"):
            yield Remark(f"does not take `*{name}` as separate arguments")
        return
    named = next((each for each in _keywords(target) if each.name == name), None)
    place = _slots(overload).index(parameter) if parameter.passing != "keyword" else None
    placed = slots[place] if place is not None and place < len(slots) else None
    if parameter.passing != "position" and named is None:
        yield _without_keyword(name, placed, overloads, target)
    elif place is not None and placed is None:
        yield from _without_place(name, place, overloads, target)
    elif place is not None and placed and named and placed.name not in _at(place, overloads):
        # A slot that serves several overloads may have a name of its own, and go by type.
        is_shared = len(_at(place, overloads)) > 1 and named.passing == "keyword"
        yield Remark(f"takes `{placed.name}` as argument {place + 1}, not `{name}`", not is_shared)
    elif counterpart := (placed if parameter.passing == "position" else named):
        yield from _compare_defaults(parameter, counterpart, overloads)


def _without_keyword(
    name: str, placed: Parameter | None, overloads: Sequence[Overload], target: Overload
) -> Remark:
    if _has(target, "stars"):
        return Remark(f"may take `{name}` in its **keywords", is_difference=False)
    if placed and placed.name == name:
        return Remark(f"does not take `{name}` by keyword")
    if placed and placed.name not in {each.name for each in chain(*overloads)}:
        return Remark(f"has `{placed.name}` in place of `{name}`")
    return Remark(f"lacks `{name}`")


def _without_place(
    name: str, place: int, overloads: Sequence[Overload], target: Overload
) -> Iterator[Remark]:
    if not _has(target, "star"):
        yield Remark(f"does not take `{name}` as argument {place + 1}")
    elif not any(_has(each, "star") and len(_slots(each)) == place for each in overloads):
        yield Remark(f"may take `{name}` in its *arguments", is_difference=False)


def _at(place: int, overloads: Sequence[Overload]) -> set[str]:
    """The names that torch's overloads give to this argument."""
    return {slots[place].name for slots in map(_slots, overloads) if place < len(slots)}


def _demands(overload: Overload, target: Overload) -> Iterator[Remark]:
    """The target's required parameters for which torch's overload has no counterpart."""
    if _has(overload, "stars") and _has(overload, "star"):
        return
    places = len(_slots(overload)) + _has(overload, "star")
    filled = {each.name for each in (*_slots(target)[:places], *overload)}
    for each in target:
        if not each.optional and each.passing not in ("star", "stars") and each.name not in filled:
            yield Remark(f"requires `{each.name}`")


def _compare_defaults(
    parameter: Parameter, counterpart: Parameter, overloads: Sequence[Overload]
) -> Iterator[Remark]:
    name, theirs = parameter.name, counterpart.default
    if not parameter.optional:
        return
    if not counterpart.optional:
        yield Remark(f"requires `{name}`")
        return
    # One signature has one default, even where torch's overloads each have their own.
    namesakes = (each for overload in overloads for each in overload if each.name == name)
    if any(each.optional and _meaning(each.default) == _meaning(theirs) for each in namesakes):
        return
    # None, or an object of the target's own, may stand for torch's value inside the function.
    is_clear = theirs is not None and not isinstance(theirs, dict)
    text = f"has `{name}={_spell(theirs)}`, not `{_spell(parameter.default)}`"
    yield Remark(text, is_difference=is_clear)


def _meaning(default: Any) -> Any:
    """A size may be given once for all dims, and an empty one means that none is given."""
    if not isinstance(default, tuple | list):
        return default
    if not default:
        return None
    return default[0] if all(each == default[0] for each in default) else list(default)


def _spell(default: Any) -> str:
    return str(default["object"]) if isinstance(default, dict) else repr(default)


def _slots(overload: Overload) -> list[Parameter]:
    return [each for each in overload if each.passing in ("position", "either")]


def _keywords(overload: Overload) -> list[Parameter]:
    return [each for each in overload if each.passing in ("either", "keyword")]


def _has(overload: Overload, passing: str) -> bool:
    return any(each.passing == passing for each in overload)
