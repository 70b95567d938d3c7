"""Runs a test's calls on torch one at a time, and keeps them as the steps of a case."""

import inspect
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import torch

from autotest.recording.draws import Rejected
from autotest.worker.adapter import Adapter
from autotest.worker.interpreter import Interpreter
from autotest.worker.program import Call, Differentiate, Make, Ref, Step, Watch, used_names

_UNINITIALISED = frozenset({"empty", "empty_like", "empty_strided", "new_empty"})
# These say where a tensor lives, which is no part of its behaviour.
_UNCOMPARED = frozenset({"data_ptr", "get_device", "is_cpu", "is_cuda", "is_pinned"})
_UPSTREAM_LENGTH = 509  # a prime, so that no row of an upstream gradient repeats another


def _is_comparable(value: Any) -> bool:
    if isinstance(value, Mapping):
        return all(map(_is_comparable, value.values()))
    if isinstance(value, tuple | list):
        return all(map(_is_comparable, value))
    return value is None or isinstance(value, torch.Tensor | int | float | complex | str)


class Recorder:
    """Each step runs twice. One run holds exactly what is recorded. The other is what the body
    sees as `.pytorch`, and may change as it likes.
    """

    def __init__(self, file: str, compares_values: bool) -> None:
        self.steps: list[Step] = []
        self.lines: dict[str, int] = {}  # for each step, the line of `file` that caused it
        self.adapter = Adapter("torch", "cpu")
        self.recorded, self.private = Interpreter(self.adapter), Interpreter(self.adapter)
        # The body's handle for each object: by the object's id, and whether it is one-sided.
        self.handles: dict[tuple[int, bool], Any] = {}
        self._file = file
        self._watch: Watch = "state" if compares_values else "outline"
        self._is_repeatable = True
        self._counts: Counter[str] = Counter()
        self._modules: list[Ref] = []

    def __getitem__(self, variable: Ref) -> Any:
        return self.recorded.variables[variable.name]

    @property
    def watches_something(self) -> bool:
        """Reading an input's shape does not count."""
        watched = (step for step in self.steps if isinstance(step, Call) and step.watch)
        return any(
            call.how != "attribute" or torch.is_tensor(self[Ref(call.name)]) for call in watched
        )

    def make(self, tensor: torch.Tensor, stem: str = "x") -> Ref:
        """A step that makes a copy of this tensor."""
        dtype, shape = self.adapter.dtype(tensor), self.adapter.shape(tensor)
        values = self.adapter.read(tensor, dtype).tobytes()
        make = Make(self._name(stem), dtype, shape, values, requires_grad=tensor.requires_grad)
        return self._add(make._replace(written=True))

    def helper(self, stem: str, how: Any, callee: str, *args: Any, watch: Watch = "") -> Ref:
        """A call that the body did not write."""
        return self._add(Call(self._name(stem), how, callee, args, watch=watch))

    def call(self, how: Any, callee: str, args: tuple[Any, ...], kwargs: Mapping[str, Any]) -> Ref:
        """A call of the body's. What it gives is compared, as far as that is the same each time."""
        call = Call("", how, callee, args, tuple(kwargs.items()))
        state = torch.get_rng_state()
        self._run(call)
        is_random = bool(kwargs.get("generator")) or not torch.equal(state, torch.get_rng_state())
        result = self[Ref("")]
        receiver = args[0] if args and isinstance(args[0], Ref) else None
        is_in_place = receiver is not None and result is self[receiver]
        if how != "attribute" and (result is None or (is_in_place and not torch.is_tensor(result))):
            statement = self._keep(call._replace(name=self._name("_")))
            if is_random and receiver:
                self._settle(receiver)
            return receiver if receiver and is_in_place else statement
        return self._keep_result(call, is_random or callee in _UNINITIALISED, is_in_place)

    def one_sided(self, variable: Ref) -> Ref:
        """Another name for a value. What is done through it does not reach the private run."""
        alias = self.helper("y", "python", "same", variable)
        self.private.variables.pop(alias.name, None)
        return alias

    def read(self, variable: Ref) -> np.ndarray:
        """The values of a tensor. The body is about to judge them, so they are always compared."""
        watch: Watch = "state" if self._is_repeatable else "outline"
        tensor = self[self.helper("y", "python", "same", variable, watch=watch)]
        return self.adapter.read(tensor, self.adapter.dtype(tensor)).copy()

    def conclude(self, results: list[Ref]) -> None:
        """Compare what may have changed since it was made, and the gradients that were stored."""
        tensors = list(self._distinct_tensors())
        for variable, tensor in tensors:
            if variable in results or tensor.is_inference() or tensor._version:
                self.helper("final", "python", "same", variable, watch=self._watch)
        for variable, tensor in tensors:
            if (tensor.is_leaf or tensor.retains_grad) and tensor.grad is not None:
                self._stored_gradient(variable)
        for module in self._modules:
            if self[module].state_dict():
                self.helper("state", "method", "state_dict", module, watch=self._watch)
            for key, parameter in self[module].named_parameters():
                if parameter.grad is not None:
                    parameters = self._parameters(module)
                    self._stored_gradient(self.helper("y", "python", "getitem", parameters, key))

    def differentiate(self, results: list[Ref], stream: np.random.Generator | None) -> None:
        """Compare gradients for every leaf. The upstream one comes from the stream, or is ones."""
        tracked = [each for each in results if self._holds_tracked(each)]
        if not tracked:
            return
        outputs = self.helper("outputs", "python", "same", tuple(tracked))
        values = stream.uniform(0, 1, _UPSTREAM_LENGTH) if stream else np.ones(1)
        upstream = self._add(Make("upstream", "", (), values.tobytes(), like=outputs.name))
        inputs = tuple(variable.name for variable in self._leaves())
        watch: Watch = "gradient" if self._watch == "state" else "outline"
        self._add(Differentiate("grads", outputs.name, inputs, upstream.name, watch=watch))

    def _name(self, stem: str) -> str:
        self._counts[stem] += 1
        return f"{stem}{self._counts[stem]}"

    def _run(self, step: Step) -> None:
        try:
            with warnings.catch_warnings(action="ignore"):  # as in a worker
                self._run_twice(step)
        except StopIteration:
            raise
        except Exception as error:
            message = str(error).strip().partition("\n")[0]
            raise Rejected(f"torch raises {type(error).__name__}: {message}") from error

    def _run_twice(self, step: Step) -> None:
        grad_mode = torch.is_grad_enabled()
        self.recorded.execute(step, watch=False)
        is_one_sided = not used_names(step) - {""} <= self.private.variables.keys()
        if not (is_one_sided or isinstance(step, Differentiate)):
            with torch.set_grad_enabled(grad_mode):  # a step that switches it must do so once
                self.private.execute(step, watch=False)

    def _add(self, step: Step) -> Ref:
        self._run(step)
        return self._keep(step)

    def _keep(self, step: Step) -> Ref:
        """Record a step that has run. One that ran without a name gets its name now."""
        for variables in (self.recorded.variables, self.private.variables):
            if "" in variables:
                variables[step.name] = variables.pop("")
        frame = inspect.currentframe()
        while frame and frame.f_code.co_filename != self._file:
            frame = frame.f_back
        if frame:
            self.lines[step.name] = frame.f_lineno
        self.steps.append(step)
        return Ref(step.name)

    def _keep_result(self, call: Call, is_open: bool, is_in_place: bool) -> Ref:
        """`is_open` says that the values are left to chance, or never written."""
        result = self[Ref("")]
        variable = self._keep(self._watched(call, result, is_open))
        if isinstance(result, torch.nn.Module) and call.how == "function":
            self._modules.append(variable)
        if is_open and torch.is_tensor(result) and not (is_in_place or result.grad_fn):
            return self.make(result)
        if is_open:
            self._settle(variable)
        return variable

    def _watched(self, call: Call, result: Any, is_open: bool) -> Call:
        call = call._replace(name=self._name("m" if isinstance(result, torch.nn.Module) else "y"))
        if call.callee in _UNCOMPARED or not _is_comparable(result):
            return call
        if any(self.recorded.tensors("", result)):
            return call._replace(watch="outline" if is_open else self._watch)
        return call._replace(watch="state") if self._is_repeatable and not is_open else call

    def _settle(self, variable: Ref) -> None:
        """After a random call, give the target torch's values, where that is possible."""
        value = self[variable]
        if isinstance(value, torch.nn.Module):
            pairs = [(key, self.make(each, "w")) for key, each in value.state_dict().items()]
            state = self.helper("loaded", "python", "dict", pairs)
            self.helper("_", "method", "load_state_dict", variable, state)
        elif torch.is_tensor(value) and not value.grad_fn:
            values = self.make(value.detach(), "w")
            self.helper(
                "_", "method", "copy_", self.helper("y", "method", "detach", variable), values
            )
        elif self._is_repeatable:
            self._is_repeatable, self._watch = False, "outline"
            warnings.warn("after a random op, only shapes are compared", stacklevel=1)

    def _distinct_tensors(self) -> Iterator[tuple[Ref, torch.Tensor]]:
        """Each tensor that the body made, under its first name."""
        seen = set()
        for name, value in list(self.recorded.variables.items()):
            if torch.is_tensor(value) and id(value) not in seen:
                seen.add(id(value))
                yield Ref(name), value

    def _stored_gradient(self, variable: Ref) -> None:
        self._add(Call(f"{variable.name}_grad", "attribute", "grad", (variable,), (), self._watch))

    def _parameters(self, module: Ref) -> Ref:
        named = self.helper("named", "method", "named_parameters", module)
        return self.helper("parameters", "python", "dict", named)

    def _holds_tracked(self, variable: Ref) -> bool:
        tensors = self.recorded.tensors("", self[variable])
        return any(self.adapter.is_tracked(tensor) for _, tensor in tensors)

    def _leaves(self) -> list[Ref]:
        leaves, seen = [], set[int]()
        for module in reversed(self._modules):  # a container is made after what it holds
            if own := set(map(id, self[module].parameters())) - seen:
                leaves.append(self._parameters(module))
                seen |= own
        for variable, tensor in self._distinct_tensors():
            if tensor.is_leaf and tensor.requires_grad and id(tensor) not in seen:
                leaves.append(variable)
        return leaves
