"""Which rows `flowcheck bench op` times for the names that it is given."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from autotest.errors import CheckError
from autotest.selection import by_op, select_forms
from autotest.signatures.catalog import find_forms, paths_by_op
from autotest.signatures.forms import Form, op_key
from autotest.target import Target
from bench.jobs import Job
from bench.noise import with_settled_malloc
from bench.op_draw import Recipe
from bench.op_jobs import ComposedJob, OpJob
from bench.op_sizing import LEAST_LARGE, Prober, Trial, find_calls
from bench.results import Untimed, Workload
from bench.runners import Limits, torch_beside
from bench.worker.op_composed import COMPOSED

_STARTING_SECONDS = 3.0
_SECONDS_A_ROW = 0.8
_QUICK_SECONDS_A_ROW = 0.3
_LEAST_FINDING_SECONDS = 30.0
_STYLES = ("function", "method", "operator", "property", "module")


def op_jobs(
    names: Sequence[str],
    target: Target,
    limits: Limits,
    seed: int,
    show: Callable[[str, float], None],
    budget: float | None = None,
    transposed: bool = True,
) -> tuple[list[Job], list[Untimed]]:
    """The rows for these names and globs, and the ops that get none on large inputs."""
    forms = choose_forms(names)
    if target.impl and [form.style for form in forms] != ["function"]:
        raise CheckError("--impl stands for one function, so name one op that has a function form")
    # Finding a call is several times quicker than timing it, so this keeps ahead of the budget.
    deadline = time.monotonic() + max((budget or math.inf) / 2, _LEAST_FINDING_SECONDS)
    jobs: list[Job] = []
    untimed: list[Untimed] = []
    with ExitStack() as cleanup:
        prober = Prober(with_settled_malloc(torch_beside(target)), limits, cleanup)
        for done, form in enumerate(forms):
            if time.monotonic() > deadline:
                untimed.append(_untimed(form, "the budget ran out"))
                continue
            show(f"{form.name}: finding a large call", done / len(forms))
            tiny, large = find_calls(prober, Recipe(form, seed, target.device))
            if tiny:
                jobs.append(OpJob(_workload(tiny, "overhead"), tiny))
            if large:
                jobs += _large_jobs(prober, large, transposed)
            else:
                lack = f"none reaches {LEAST_LARGE:,} elements" if tiny else prober.refusal
                untimed.append(_untimed(form, f"no large call: {lack}"))
    return jobs, untimed


def _untimed(form: Form, reason: str) -> Untimed:
    return Untimed(Workload(row_name(form), "op", "forward", labels=("contiguous",)), reason)


def default_budget(jobs: Sequence[Job], quick: bool) -> float:
    """Seconds for timing these rows."""
    return _STARTING_SECONDS + len(jobs) * (_QUICK_SECONDS_A_ROW if quick else _SECONDS_A_ROW)


def choose_forms(names: Sequence[str]) -> list[Form]:
    """One form for each op that a name matches, since the forms of an op share their kernels."""
    chosen = {}
    for name in names:
        wants_inplace = name.endswith("_") and not name.endswith("__")
        for forms in by_op(select_forms([name])):
            form = min(forms, key=partial(_rank, wants_inplace=wants_inplace))
            chosen[form.path] = form
    return list(chosen.values())


def _rank(form: Form, wants_inplace: bool = False) -> tuple[int, ...]:
    """The form that models most likely use comes first."""
    return (
        form.is_inplace != wants_inplace,
        _STYLES.index(form.style),
        "functional" not in form.path,
        len(form.path),
    )


def row_name(form: Form) -> str:
    """`mish` for the form that this name selects, and a full name for the op's other forms."""
    key = op_key(form.path)
    first = min(find_forms(f"torch.{path}" for path in paths_by_op()[key]), key=_rank)
    is_short = form == first and "." not in key and form.style != "module"
    return form.attribute if is_short else form.name


def _large_jobs(prober: Prober, large: Trial, with_transposed: bool) -> Iterator[Job]:
    recipe, crossed = large.recipe, replace(large.recipe, transposed=True)
    backward = prober.attempt(recipe, backward=True)
    contiguous = [large, backward] if backward else [large]
    for trial in contiguous:
        yield OpJob(_workload(trial, "contiguous"), trial)
    for trial in contiguous if with_transposed else ():
        transposed = prober.attempt(crossed, trial.is_backward)
        if transposed and transposed.call.is_transposed:
            yield OpJob(_workload(transposed, "transposed"), transposed)
    if op_key(recipe.form.path) in COMPOSED and not recipe.form.is_inplace:
        for trial in contiguous:
            yield ComposedJob(_workload(trial, "composed"), trial, variants=("", "composed"))


def _workload(trial: Trial, label: str) -> Workload:
    tensors = trial.call.tensors
    main = next((each for each in tensors if each.name == "input"), tensors[0] if tensors else None)
    return Workload(
        row_name(trial.recipe.form),
        kind="op",
        phase="backward" if trial.is_backward else "forward",
        input_shape=main.shape if main else (trial.elements,),
        dtype=main.dtype if main else "float32",
        labels=(label,),
    )
