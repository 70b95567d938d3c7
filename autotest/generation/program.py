"""Building blocks for the steps around a call: its operands, its spelling, its gradients."""

from typing import Any

from autotest.generation import values
from autotest.generation.draw import Draw
from autotest.generation.extents import unexpanded
from autotest.signatures.forms import OPERATORS, Overload, Parameter
from autotest.worker.arrays import pattern, rounded
from autotest.worker.dtypes import INEXACT
from autotest.worker.program import (
    Call,
    Differentiate,
    Make,
    Ref,
    Step,
    Watch,
    map_arguments,
)

_PATTERN_LENGTH = 61
_ONE_INPUT = (Parameter("input", frozenset({"tensor"})),)  # for a module that a function returns


class Program:
    """The steps of one case, as they are written."""

    def __init__(self, draw: Draw, arguments: dict[str, Any], order: int) -> None:
        self.draw, self.arguments = draw, arguments
        self.order = order  # of the highest gradient to take
        self.is_inplace = draw.form.is_inplace or bool(arguments.get("inplace"))
        self.steps: list[Step] = []
        self.tracked: list[str] = []  # what the next gradient is taken for
        self.module: Ref | None = None
        self._operands: dict[str, Ref] = {}

    def add(self, step: Step) -> Ref:
        self.steps.append(step)
        return Ref(step.name)

    def function(self, name: str, path: str, *args: Any) -> Ref:
        return self.add(Call(name, "function", path, args))

    def method(self, name: str, owner: Ref, method: str, *args: Any, watch: Watch = "") -> Ref:
        return self.add(Call(name, "method", method, (owner, *args), watch=watch))

    def seed(self, name: str = "_seeded") -> None:
        self.function(name, "manual_seed", self.draw.integer("manual_seed", 0, 2**20))

    def python(self, name: str, callee: str, *args: Any, watch: Watch = "") -> Ref:
        return self.add(Call(name, "python", callee, args, watch=watch))

    def like(self, name: str, model: Ref, kinds: tuple[str, ...], **fields: Any) -> Ref:
        """Tensors with the shapes and dtypes of those in `model`."""
        label = name.rstrip("0123456789")
        pool = values.coarse_pool(self.draw.pick(f"{label}.values", kinds))
        data = self.draw.run(name, pool, _PATTERN_LENGTH).tobytes()
        step = Make(name, "", (), data, self.draw.layout(label), like=model.name)
        step = step._replace(**fields)
        return self.add(_writable(step) if step.written else step)

    def operands(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """Add the steps that make these arguments, and refer to them.

        An argument that is no plain tensor, such as a module, is drawn as the `Call` that makes it.
        """
        written = arguments.get("input") if self.is_inplace else None

        def refer(value: Any) -> Any:
            if not isinstance(value, (Make, Call)):
                return value
            if value.name not in self._operands:
                self._operands[value.name] = (
                    self._tensor(value, value is written)
                    if isinstance(value, Make)
                    else self.add(value._replace(args=map_arguments(refer, value.args)))
                )
            return self._operands[value.name]

        return {name: map_arguments(refer, value) for name, value in arguments.items()}

    def _tensor(self, make: Make, written: bool) -> Ref:
        for dtype in self.draw.casts:
            data = rounded(values.castable(pattern(make), dtype), make.dtype).tobytes()
            make = make._replace(values=data)
        tracked = bool(self.order) and make.requires_grad and make.dtype in INEXACT
        tracked = tracked and self._is_tracked(make.name)
        make = make._replace(requires_grad=tracked)
        if tracked:
            self.tracked.append(make.name)
        if written and tracked:  # a leaf that requires a gradient cannot be written
            return self.method(f"{make.name}_copy", self.add(make), "clone")
        return self.add(_writable(make) if written or make.written else make)

    def _is_tracked(self, name: str) -> bool:
        """Whether an operand gets a gradient, which a rule called `NAME_tracked` may decide."""
        draw, rule = self.draw, f"{name.rstrip('0123456789')}_tracked"
        if rule in draw.hint.rules:
            return draw[rule]
        if self.tracked:
            return draw.pick(f"{name}.tracked", (False, True, True, True))
        return len(draw.parameters) < 3 or draw.pick(f"{name}.tracked", (False, *[True] * 11))

    def construct(self) -> Ref:
        """Call a module's class."""
        draw = self.draw
        own = {each.role for each in draw.overload}
        given = self.operands({k: v for k, v in self.arguments.items() if k in own})
        args, kwargs = self._spell(draw.overload, given)
        if samples_initial_values(draw):
            self.seed()
        self.module = self.add(Call("module", "function", draw.form.path, args, kwargs))
        return self.module

    def invoke(self, name: str, arguments: dict[str, Any], watch: Watch = "result") -> Ref:
        """Call the form, or for a module its instance."""
        form, given = self.draw.form, self.operands(arguments)
        if self.module:
            forward = form.forward or _ONE_INPUT
            by_keyword = len(forward) > 2 and self.draw.flag("forward by keyword")
            args, kwargs = _split(forward, given, 1 if by_keyword else len(forward))
            return self.add(Call(name, "python", "call", (self.module, *args), kwargs, watch))
        args, kwargs = self._spell(self.draw.overload, given)
        if form.style == "function":
            return self.add(Call(name, "function", form.path, args, kwargs, watch))
        if form.style == "method":
            return self.add(Call(name, "method", form.attribute, args, kwargs, watch))
        if form.style == "property":
            return self.add(Call(name, "attribute", form.attribute, args, watch=watch))
        if form.is_reflected:
            return self.python(name, OPERATORS[form.attribute], *args[::-1], watch=watch)
        if form.attribute == "__setitem__":
            self.python(f"_{name}", "setitem", *args)
            return self.python(name, "same", args[0], watch=watch)
        return self.python(name, form.attribute.strip("_"), *args, watch=watch)

    def _spell(self, overload: Overload, given: dict[str, Any]) -> tuple[Any, Any]:
        required = sum(not each.optional for each in overload)
        fewest = max((n for n, p in enumerate(overload, 1) if p.passing == "position"), default=0)
        counts = {"natural": required, "by position": len(overload), "by keyword": fewest}
        spelling = self.draw.pick("spelling", ("natural", *counts))
        return _split(overload, given, counts[spelling])

    def differentiate(self, result: Ref, suffix: str = "") -> None:
        """Take gradients of the result, up to the case's order, under random upstream gradients."""
        inputs = tuple(self.tracked)
        if not (self.order and inputs):
            return
        kinds, again = ("ones", "normal", "normal", "sparse"), self.order > 1
        upstream = self.like(f"upstream{suffix}", result, kinds, requires_grad=again)
        first = self.add(Differentiate(f"grads{suffix}", result.name, inputs, upstream.name, again))
        if again:
            second = self.like(f"second_upstream{suffix}", first, kinds)
            inputs = (*inputs, upstream.name)
            self.add(Differentiate(f"second_grads{suffix}", first.name, inputs, second.name))


def samples_initial_values(draw: Draw) -> bool:
    """Whether a new module's random values are many enough to compare by distribution."""
    is_large = draw.is_long or draw.choices.stressed("shape")
    return draw.is_module and draw.hint.state == "random" and is_large


def _writable(make: Make) -> Make:
    """Writes to overlapping elements have no defined result."""
    return unexpanded(make)._replace(written=True)


def _split(overload: Overload, given: dict[str, Any], by_position: int) -> tuple[Any, Any]:
    """Positional and keyword arguments. After one is left out, the rest need their keywords."""
    args: list[Any] = []
    kwargs: list[tuple[str, Any]] = []
    for place, parameter in enumerate(overload):
        if parameter.role not in given:
            by_position = 0
        elif parameter.passing == "star":
            value = given[parameter.role]
            args += value if type(value) in (tuple, list) else [value]
        elif parameter.passing == "position" or (
            parameter.passing == "either" and place < by_position
        ):
            args.append(given[parameter.role])
        else:
            kwargs.append((parameter.name, given[parameter.role]))
    return tuple(args), tuple(kwargs)


def varied(arguments: dict[str, Any], suffix: str, change: values.Domain) -> dict[str, Any]:
    """Arguments for another call, with tensors of their own that hold changed values."""

    def rename(value: Any) -> Any:
        if isinstance(value, Call):
            return value._replace(name=value.name + suffix, args=map_arguments(rename, value.args))
        if not isinstance(value, Make):
            return value
        return value._replace(name=value.name + suffix, values=change(pattern(value)).tobytes())

    return {name: map_arguments(rename, value) for name, value in arguments.items()}
