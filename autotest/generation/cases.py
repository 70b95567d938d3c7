"""A form's cases, most telling first."""

from collections.abc import Callable, Iterator
from itertools import count, cycle
from typing import NamedTuple

from autotest.case import Case, Rules
from autotest.choices import Choices, Coverage, FreshChoices
from autotest.generation import scenarios
from autotest.generation.draw import Draw
from autotest.generation.hint import hint_for
from autotest.generation.mistakes import spoil
from autotest.generation.program import Program
from autotest.generation.roles import ROLES
from autotest.settings import CheckSettings
from autotest.signatures.forms import Form
from autotest.worker.dtypes import INEXACT
from autotest.worker.program import Make

# The aspects that a case stresses, and how many of every 53 cases do so.
_THEMES = {
    "": 3,
    "values": 8,
    "layout": 5,
    "dtype": 4,
    "shape": 4,
    "invalid": 7,
    "values dtype": 5,
    "long": 3,
    "program": 2,
    "layout shape": 2,
    "dtype shape": 2,
    "layout dtype": 2,
    "values shape": 2,
    "values layout": 1,
    "values layout dtype shape": 1,
    "long layout": 1,
    "huge": 1,
}
# Each theme is spread evenly through the round, so any prefix of the cases has a fair mix.
_ROUND = [
    frozenset(theme.split())
    for _, _, theme in sorted(
        (turn / weight, rank, theme)
        for rank, (theme, weight) in enumerate(_THEMES.items())
        for turn in range(weight)
    )
]
_BROADCAST = ("other", "exponent", "mask", "condition")


class Drawn(NamedTuple):
    case: Case
    choices: Choices

    @property
    def overload(self) -> int:
        return self.choices.made["overload"]


def default_count(form: Form) -> int:
    """More parameters have more pairs of values to cover."""
    parameters = sum(map(len, form.overloads)) + len(form.forward)
    # Each way to broadcast a second operand has to meet each class of dtype and of shape.
    broadcasts = any(each.role in _BROADCAST for overload in form.overloads for each in overload)
    return min(400 + 100 * parameters + 300 * broadcasts, 1600)


def cases_of(form: Form, settings: CheckSettings) -> Iterator[Drawn]:
    """An endless stream, which depends on nothing but the form and the settings."""
    coverage = Coverage()
    for index, aspects in zip(count(), cycle(_ROUND)):
        choices = FreshChoices(f"{settings.seed} {form.path} {index}", aspects, coverage)
        yield draw_case(form, choices, settings)


def draw_case(form: Form, choices: Choices, settings: CheckSettings) -> Drawn:
    hint = hint_for(form.path)
    draw = Draw(form, hint, ROLES, choices, settings)
    arguments = draw.arguments()
    invalid = spoil(draw, arguments) if hint.guarded and choices.stressed("invalid") else ""
    law = hint.law(draw) if hint.law else None
    scenario = _scenario(draw, arguments.get("input"), invalid, is_random=bool(law))
    differentiable = settings.gradients and not invalid and scenario is not scenarios.call_with_out
    if not set(draw.casts) <= set(INEXACT):
        differentiable = differentiable and draw.flag("tracked through a cast to integers")
    program = Program(draw, arguments, _gradient_order(draw) if differentiable else 0)
    if draw.is_module:
        module = program.construct()
        if hint.state == "none" and not draw["training"]:
            program.method("_mode", module, "eval")
    scenario(program)
    single = scenario is not scenarios.views_and_writes
    ties = hint.ties(draw) if hint.ties else None
    rules = Rules(hint.numerics, hint.elementwise and single, hint.signed_zeros, ties, law, invalid)
    return Drawn(Case(tuple(program.steps), rules), choices)


def _scenario(
    draw: Draw, operand: object, invalid: str, is_random: bool
) -> Callable[[Program], None]:
    if draw.hint.program:
        return draw.hint.program
    if is_random:
        return scenarios.random_calls
    if draw.is_module and draw.hint.state != "none":
        return scenarios.module_life
    if isinstance(operand, Make) and not draw.hint.ties and draw.choices.stressed("program"):
        return scenarios.views_and_writes
    out = draw.parameters.get("out")
    if out and (not out.optional or (not invalid and draw.pick("out.given", (False, False, True)))):
        return scenarios.call_with_out
    return scenarios.single_call


def _gradient_order(draw: Draw) -> int:
    """Second gradients of extreme values overflow in one formula or another, so they are spared."""
    unusual = any(label.endswith(".values") for label in draw.choices.unusual)
    if unusual or draw.is_long or draw.hint.law or draw.hint.ties:
        return draw.pick("gradient order", (0, 1, 1, 1, 1, 1))
    return draw.pick("gradient order", (0, 1, 1, 2, 1, 1, 2))
