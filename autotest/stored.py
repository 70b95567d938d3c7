"""Loads a stored case. A file may come from anyone, so the case is vetted before it is run.

It may call only what the catalog checks and a few helpers, name only plain constants, and make
only tensors of bounded size.
"""

import keyword
import math
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from autotest.case import Case, Rules, from_json
from autotest.comparison.laws import LAWS
from autotest.errors import CheckError
from autotest.signatures.catalog import paths_by_op
from autotest.worker.arrays import carrier
from autotest.worker.dtypes import DTYPES
from autotest.worker.program import (
    SYNTAX,
    Call,
    Constant,
    Differentiate,
    Make,
    Ref,
    Step,
    flat_arguments,
    used_names,
)

MAX_NESTING = 32
MAX_STEPS = 500
MAX_ELEMENTS = 2**26  # of all of a case's tensors together
MAX_RANK = 16

_HELPER_FUNCTIONS = {"nn.Parameter", "manual_seed", "Generator", "Size"}
# What a case does with a module, or reads from a result.
_HELPER_MEMBERS = {
    "eval", "train", "state_dict", "load_state_dict", "named_parameters", "named_buffers",
    "parameters", "buffers", "zero_grad", "backward", "manual_seed", "grad", "weight", "bias",
    "values", "indices", "batch_sizes", "sorted_indices", "unsorted_indices",
}  # fmt: skip
_CONSTANTS = {
    *DTYPES, "strided", "preserve_format", "contiguous_format", "channels_last", "channels_last_3d",
    *(f"nn.functional.{name}" for name in ("silu", "pairwise_distance", "cosine_similarity")),
}  # fmt: skip
_VALIDATORS: dict[type, TypeAdapter[Any]] = {
    kind: TypeAdapter(kind) for kind in (Rules, Make, Call, Differentiate)
}
_LITERALS = (bool, int, float, complex, str, type(None), type(...), Ref, Constant, slice)


def load_case(data: Any, place: str) -> Case:
    """The case that `to_json` stored. `place` says where, in errors."""
    try:
        _require(_is_shallow(data, MAX_NESTING), f"it is nested more than {MAX_NESTING} deep")
        case = from_json(data)
        _require(isinstance(case, Case), "it is not a case")
        _vet(case)
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError) as error:
        cause = str(error).partition("\n")[0]
        raise CheckError(f"{place}: the stored case is refused: {cause}") from error
    return case


def _require(condition: object, complaint: str) -> None:
    if not condition:
        raise ValueError(complaint)


def _is_shallow(data: Any, depth: int) -> bool:
    if not isinstance(data, list | dict):
        return True
    items = data.values() if isinstance(data, dict) else data
    return depth > 0 and all(_is_shallow(item, depth - 1) for item in items)


@cache
def _callables() -> dict[str, set[str]]:
    """What each way of calling may call."""
    paths = {path for paths in paths_by_op().values() for path in paths}
    members = {path.removeprefix("Tensor.") for path in paths if path.startswith("Tensor.")}
    return {
        "function": paths | _HELPER_FUNCTIONS,
        "method": members | _HELPER_MEMBERS,
        "attribute": {name for name in members if not name.startswith("_")} | _HELPER_MEMBERS,
        "python": set(SYNTAX),
    }


def _is_name(name: str) -> bool:
    """Names are written into scripts, where anything else would be code.

    Python folds other letters to ASCII, so they could spell a name that is refused here.
    """
    is_plain = name.isascii() and name.isidentifier()
    return is_plain and not keyword.iskeyword(name) and not name.startswith("__")


def _vet(case: Case) -> None:
    _VALIDATORS[Rules].validate_python(case.rules, strict=True)
    if law := case.rules.law:
        _require(law.name in LAWS, "its distribution is unknown")
        for parameter in flat_arguments(law.parameters):
            _vet_argument(parameter)
            _require(not isinstance(parameter, str) or _is_name(parameter), "a bad parameter")
    _require(0 < len(case.steps) <= MAX_STEPS, f"it must have 1 to {MAX_STEPS} steps")
    bound = {""}
    for step in case.steps:
        _vet_step(step)
        _require(used_names(step) <= bound, f"{step.name} uses a name that is not bound")
        bound.add(step.name)
    elements = sum(math.prod(max(size, 1) for size in make.shape) for make in case.tensors())
    _require(elements <= MAX_ELEMENTS, f"its tensors have over {MAX_ELEMENTS:,} elements")


def _vet_step(step: Step) -> None:
    _require(isinstance(step, Make | Call | Differentiate), "it holds something that is no step")
    _VALIDATORS[type(step)].validate_python(step, strict=True)
    _require(_is_name(step.name), f"{step.name!r} is not a name")
    if isinstance(step, Make):
        _vet_tensor(step)
    elif isinstance(step, Call):
        _require(step.callee in _callables()[step.how], f"it may not call {step.callee!r}")
        _require(step.args or step.how == "function", f"{step.name} lacks its first argument")
        _require(all(_is_name(key) or key == "from" for key, _ in step.kwargs), "a bad keyword")
        for argument in flat_arguments((step.args, step.kwargs)):
            _vet_argument(argument)


def _vet_tensor(make: Make) -> None:
    _require(make.dtype in DTYPES or (make.like and not make.dtype), f"no dtype {make.dtype!r}")
    _require(make.rank <= MAX_RANK, f"{make.name} has over {MAX_RANK} dims")
    _require(min(make.shape, default=0) >= 0, f"{make.name} has a negative size")
    width = carrier("float64" if make.like else make.dtype).itemsize
    _require(len(make.values) % width == 0, f"the values of {make.name} are cut short")
    _require(make.values or 0 in make.shape, f"{make.name} has no values")


def _vet_argument(argument: Any) -> None:
    _require(isinstance(argument, _LITERALS), f"an argument is a {type(argument).__name__}")
    if isinstance(argument, Constant):
        is_allowed = argument.name in _CONSTANTS or argument.name in _callables()["function"]
        _require(is_allowed, f"it may not name {argument.name!r}")
    elif isinstance(argument, slice):
        parts = argument.start, argument.stop, argument.step
        _require(all(isinstance(part, int | None) for part in parts), "a slice is not of integers")
