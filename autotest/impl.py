"""Fits a check to what its target can do: a single function, or a library that lacks a notion."""

from collections.abc import Sequence
from dataclasses import replace

from autotest.errors import CheckError
from autotest.session import Session
from autotest.signatures.forms import Form, Overload, op_key, spell


def fit_forms(session: Session, forms: Sequence[Form]) -> tuple[list[Form], tuple[str, ...]]:
    """The forms to check, and what was left out of them, in words."""
    impl = session.subject.target.impl
    form = _function_form(forms) if impl else None
    request = (f"fitted {form.path if form else ''}", ())
    [answer] = session.subject.run([request], session.settings.timeout)
    if form is None or answer.trace is None:
        return list(forms), tuple(f"no {notion}" for notion in answer.unseen)
    taken = dict(zip(form.overloads, answer.trace["taken"], strict=True))
    served = {overload: names for overload, names in taken.items() if names is not None}
    if not served:
        wanted = " or ".join(map(spell, form.overloads))
        raise CheckError(f"{impl} cannot stand for {form.name}, which takes {wanted}")
    lost = [p.role for overload, names in served.items() for p in overload if p.role not in names]
    left_out = [f"as {form.name} only", *(f"without {name}" for name in dict.fromkeys(lost))]
    if len(served) < len(taken):
        left_out.append(f"{len(served)} of {len(taken)} overloads")
    overloads = dict.fromkeys(_narrowed(*each) for each in served.items())
    return [replace(form, overloads=tuple(overloads))], tuple(left_out)


def _function_form(forms: Sequence[Form]) -> Form:
    """The form that a kernel most likely imitates: that of `nn.functional`, if there is one."""
    functions = [form for form in forms if form.style == "function" and form.overloads]
    if not functions or len({op_key(form.path) for form in forms}) > 1:
        raise CheckError("--impl stands for one function, so name one op that has a function form")
    return min(functions, key=lambda form: (form.is_inplace, "functional" not in form.path))


def _narrowed(overload: Overload, names: Sequence[str]) -> Overload:
    """After a parameter that is left out, the others need their keywords."""
    gap = next((n for n, each in enumerate(overload) if each.role not in names), len(overload))
    rest = [replace(each, passing="keyword") for each in overload[gap:] if each.role in names]
    return (*overload[:gap], *rest)
