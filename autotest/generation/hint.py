"""A hint says what an op's signature cannot: how its arguments relate, and how exact it is."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

from autotest.case import Law, Numerics, Ties
from autotest.generation import hints
from autotest.signatures.forms import form_name, op_key
from autotest.worker.dtypes import DTYPES, FLOATING

if TYPE_CHECKING:
    from autotest.generation.draw import Draw
    from autotest.generation.program import Program

Rule = Callable[["Draw"], Any]

# For ops that have few kernels beyond floating point.
MOSTLY_FLOATING = (*FLOATING, "float16", "bfloat16", "int64", "complex64")


@dataclass(frozen=True)
class Hint:
    """Each file in `hints/` has a table `HINTS`, from ops (separated by spaces) to their hint.
    A name that starts with `torch.`, `Tensor.` or `nn.` stands for that one form alone.

    A rule draws the parameter of its name. A rule with another name draws a value for other rules
    to share. Either is read as `draw[name]`, and is drawn once for each case, on first use.
    """

    numerics: Numerics = "conditioned"
    elementwise: bool = False
    signed_zeros: bool = True
    dtypes: tuple[str, ...] = DTYPES
    state: Literal["none", "fixed", "random"] = "random"  # what a new module holds
    ties: Callable[[Draw], Ties | None] | None = None
    law: Callable[[Draw], Law | None] | None = None
    program: Callable[[Program], None] | None = None  # in place of the usual steps
    always: tuple[str, ...] = ()  # optional parameters whose rule alone says if they are given
    guarded: bool = True  # whether torch checks the arguments; if not, a mistake may corrupt memory
    rules: Mapping[str, Rule] = field(default_factory=dict)

    def where(self, **rules: Rule) -> Hint:
        """This hint, with more rules."""
        return replace(self, rules={**self.rules, **rules})

    def but(self, **changes: Any) -> Hint:
        """This hint, with other settings."""
        return replace(self, **changes)


EXACT = Hint("exact", state="none")
POINTWISE = Hint("rounded", elementwise=True, state="none")
SUMMING = Hint("conditioned", state="none")


def _key(name: str) -> str:
    return name if name.startswith(("torch.", "Tensor.", "nn.")) else op_key(name)


@cache
def all_hints() -> dict[str, Hint]:
    """The hints of every family, by op or by the name of a form."""
    found: dict[str, Hint] = {}
    for family in pkgutil.iter_modules(hints.__path__, f"{hints.__name__}."):
        for names, hint in importlib.import_module(family.name).HINTS.items():
            for key in map(_key, names.split()):
                if key in found:
                    raise ValueError(f"{family.name} gives {key} a second hint")
                found[key] = hint
    return found


def hint_for(path: str) -> Hint:
    """The hint for a form. An op without one is drawn from its types and parameter names."""
    known = all_hints()
    eager = path.replace("nn.Lazy", "nn.")  # an op of its own, which is drawn like its eager twin
    return known.get(form_name(path)) or known.get(op_key(eager), Hint())
