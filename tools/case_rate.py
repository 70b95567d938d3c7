"""Measures compared cases a second against torch, and how memory grows with more cases.

Run it on a quiet machine: `python tools/case_rate.py [--cases N] [FORM...]`. It gives two
rates. Small cases are like those of OneFlow's autotest: ordinary sizes, one forward pass and one
backward pass. The default mix adds long tensors, further calls and second gradients. Both include
the time to draw the cases. With `--memory`, it gives the memory of all processes over ten times
the default number of cases.
"""

import argparse
import time
from collections.abc import Iterator
from itertools import count
from unittest import mock

import psutil

from autotest import check
from autotest.choices import Coverage, FreshChoices
from autotest.generation.cases import Drawn, default_count, draw_case
from autotest.session import Session, open_session
from autotest.settings import CheckSettings
from autotest.signatures.catalog import find_forms
from autotest.signatures.forms import Form
from autotest.target import Target
from autotest.worker.program import Differentiate


def small_cases(form: Form, settings: CheckSettings) -> Iterator[Drawn]:
    coverage = Coverage()
    for index in count():
        choices = FreshChoices(f"{settings.seed} {index}", frozenset(), coverage)
        choices.made.update({"calls": 0, "gradient order": 1})
        drawn = draw_case(form, choices, settings)
        if any(isinstance(step, Differentiate) for step in drawn.case.steps):
            yield drawn


def rate(shared: Session, form: Form, cases: int, seed: int) -> float:
    session = Session(shared.oracle, shared.subject, CheckSettings(seed=seed, cases=cases))
    start = time.perf_counter()
    compared = check.check_form(session, form).compared
    return compared / (time.perf_counter() - start)


def megabytes() -> float:
    """Pages that a worker shares with its fork count once."""
    this = psutil.Process()
    processes = (this, *this.children(recursive=True))
    return sum(each.memory_full_info().pss for each in processes) / 2**20


def show_rates(session: Session, form: Form, cases: int) -> None:
    rate(session, form, 200, seed=0)  # imports, and torch's first calls
    with mock.patch.object(check, "cases_of", small_cases):
        small = sorted(rate(session, form, cases, seed) for seed in (1, 2, 3))[1]
    mixed = rate(session, form, cases, seed=4)
    print(
        f"{form.name}: {small:,.0f} small cases a second (median of 3), "
        f"{mixed:,.0f} of the default mix"
    )


def show_memory(session: Session, form: Form) -> None:
    cases = default_count(form)
    for seed in range(10):
        rate(session, form, cases, seed)
        print(f"{form.name}: {megabytes():,.0f} MiB after {(seed + 1) * cases:,} cases")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("forms", nargs="*", default=["nn.Mish", "nn.Conv2d"])
    parser.add_argument("--cases", type=int, default=1000)
    parser.add_argument("--memory", action="store_true", help="measure memory, not rates")
    options = parser.parse_args()
    with open_session(Target("torch"), CheckSettings()) as session:
        for form in find_forms(options.forms):
            if options.memory:
                show_memory(session, form)
            else:
                show_rates(session, form, options.cases)


if __name__ == "__main__":
    main()
