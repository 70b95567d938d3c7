"""Describes a library's public names as JSON: `python inspector.py MODULE REQUEST ANSWER`.

It runs as a script under the library's own Python, which may be 3.10 and hold nothing of ours.
The request lists, for each namespace, the names to look up beside those that `dir` gives, since a
library may make them on demand.
"""

import importlib
import inspect
import json
import os
import sys
import warnings
from functools import reduce
from pathlib import Path
from typing import Any

_PASSING = {
    "POSITIONAL_ONLY": "position",
    "POSITIONAL_OR_KEYWORD": "either",
    "VAR_POSITIONAL": "star",
    "KEYWORD_ONLY": "keyword",
    "VAR_KEYWORD": "stars",
}
_FOREIGN = {*sys.stdlib_module_names, "numpy", "typing_extensions"} - {"builtins"}
_ABSENT = object()


def look_up(owner: Any, name: str) -> Any:
    """An attribute. One that is made on demand may fail in any way, and is then absent."""
    try:
        return getattr(owner, name)
    except Exception:
        return _ABSENT


def plain(default: Any) -> Any:
    """A default as JSON. Any other object, such as a dtype, is known by its last name."""
    if default is None or isinstance(default, bool | int | float | str):
        return default
    if isinstance(default, tuple | list):
        return [plain(each) for each in default]
    return {"object": str(getattr(default, "__name__", default)).rpartition(".")[2]}


def passes_on(wrapper: Any) -> bool:
    both = inspect.CO_VARARGS | inspect.CO_VARKEYWORDS
    return inspect.isfunction(wrapper) and wrapper.__code__.co_flags & both == both


def parameters(function: Any, has_self: bool) -> list[dict[str, Any]] | None:
    """The parameters after `self`, or None if the function does not tell them."""
    try:
        # A wrapper borrows the wrapped function's signature, but calls bind to its own.
        own = inspect.unwrap(function, stop=lambda wrapper: not passes_on(wrapper))
        is_wrapper = inspect.isfunction(own) and hasattr(own, "__wrapped__")
        found = list(inspect.signature(own, follow_wrapped=not is_wrapper).parameters.values())
    except (TypeError, ValueError):
        return None
    if has_self and found and found[0].kind is not inspect.Parameter.VAR_POSITIONAL:
        del found[0]
    described = []
    for each in found:
        default = {} if each.default is each.empty else {"default": plain(each.default)}
        described.append({"name": each.name, "passing": _PASSING[each.kind.name], **default})
    return described


def signatures(value: Any, is_method: bool, base_layer: Any) -> dict[str, Any]:
    """The signature of a call, and for a layer that of `forward` too."""
    if not inspect.isclass(value):
        return {"call": parameters(value, is_method)}
    # The base class names `*args, **kwargs` only in order to refuse them.
    takes_nothing = value.__init__ is base_layer.__init__ and passes_on(value.__init__)
    # A class that is written in C may seem to take nothing, whatever it takes.
    found = {"call": [] if takes_nothing else parameters(value, has_self=False) or None}
    if found["call"] is None and inspect.isfunction(value.__init__):
        found["call"] = parameters(value.__init__, has_self=True)
    forward = look_up(value, "forward")
    if base_layer in value.__mro__ and forward is not look_up(base_layer, "forward"):
        found["forward"] = parameters(forward, has_self=True)
    return found


def kind_of(value: Any) -> str:
    if inspect.ismodule(value):
        return "module"
    if inspect.isclass(value):
        return "class"
    return "function" if callable(value) else "value"


def is_incidental(owner: Any, name: str, value: Any) -> bool:
    """Whether the name is only there because the namespace's own code imported it."""
    if inspect.isclass(owner) or name in getattr(owner, "__all__", ()):
        return False
    if inspect.ismodule(value):
        return value.__name__ != f"{getattr(owner, '__name__', '')}.{name}"
    is_private = str(getattr(value, "__name__", "")).startswith("_") and inspect.isbuiltin(value)
    is_alias = name == "TYPE_CHECKING" or (inspect.isclass(value) and value in (bool, int, float))
    return is_private or is_alias or origin_of(value).partition(".")[0] in _FOREIGN


def origin_of(value: Any) -> str:
    return str(getattr(value, "__module__", None) or type(value).__module__)


def describe(library: Any, namespace: str, wanted: list[str]) -> dict[str, Any]:
    owner = library if namespace == "torch" else reduce(look_up, namespace.split("."), library)
    if owner is _ABSENT:
        return {}
    base_layer = reduce(look_up, ("nn", "Module"), library)
    described = {}
    for name in sorted({*wanted, *(name for name in dir(owner) if not name.startswith("_"))}):
        value = look_up(owner, name)
        if value is _ABSENT or is_only_inherited(owner, name):
            continue
        kind = kind_of(value)
        is_method = inspect.isclass(owner) and not inspect.ismethod(value)
        is_method &= not isinstance(inspect.getattr_static(owner, name, None), staticmethod)
        described[name] = {
            "kind": kind,
            "origin": origin_of(value),
            "is_incidental": is_incidental(owner, name, value),
            "is_bound": "pybind11" in type(value if kind == "class" else type(value)).__name__,
            "is_exported": name in getattr(owner, "__all__", ()),
            "signatures": signatures(value, is_method, base_layer) if callable(value) else {},
        }
    return described


def is_only_inherited(owner: Any, name: str) -> bool:
    """Every class has `__lt__` from `object` and `__or__` from `type`, and neither counts."""
    if not inspect.isclass(owner) or not name.startswith("__"):
        return False
    return not any(name in vars(base) for base in owner.__mro__[:-1])


def main(module: str, request: str, answer: str) -> None:
    warnings.simplefilter("ignore")
    sys.path[0] = os.getcwd()
    library = importlib.import_module(module)
    wanted = json.loads(Path(request).read_bytes())
    found = {namespace: describe(library, namespace, names) for namespace, names in wanted.items()}
    version = str(getattr(library, "__version__", ""))
    Path(answer).write_text(json.dumps({"version": version, "namespaces": found}))


if __name__ == "__main__":
    main(*sys.argv[1:])
