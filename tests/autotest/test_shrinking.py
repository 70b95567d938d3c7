"""Whatever the fault, a shrunk case still shows it, and is no more complicated than it was."""

import math
from itertools import islice

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from autotest.case import Case, to_json
from autotest.choices import Choices
from autotest.comparison.verdict import Difference
from autotest.generation.cases import Drawn, cases_of, draw_case
from autotest.settings import CheckSettings
from autotest.shrinking import Shrinker
from autotest.signatures.catalog import find_forms
from autotest.stored import load_case
from autotest.worker.arrays import shown
from autotest.worker.program import Call, Make, Ref

FAULT, ANOTHER = Difference("values", "1", "2"), Difference("shape", "1", "2")

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=50)


@seeded
@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), max_size=8))
def test_each_choice_falls_to_the_least_that_shows_the_fault(pairs):
    least = {f"choice{n}": min(pair) for n, pair in enumerate(pairs)}
    first = {f"choice{n}": max(pair) for n, pair in enumerate(pairs)}

    def redraw(record):
        choices = Choices(record)
        picks = tuple(choices.pick(label, range(7)) for label in least)
        return Drawn(Case((Call("y", "function", "f", picks),)), choices)

    def examine(case):
        picks = zip(case.steps[0].args, least.values(), strict=True)
        return FAULT if all(pick >= bound for pick, bound in picks) else ANOTHER

    shrinker = Shrinker(redraw(first).case, FAULT, examine, math.inf)
    shrunk = shrinker.lower_choices(redraw(first), redraw)

    assert shrunk.choices.made == least
    assert (shrinker.case, shrinker.difference) == (shrunk.case, FAULT)


@seeded
@given(st.lists(st.integers(0, 99), min_size=1, max_size=12), st.data())
def test_only_the_steps_that_lead_to_the_fault_remain(links, data):
    steps = [Make("v0", "int64", (1,), bytes(8))]
    for n, link in enumerate(links, 1):
        steps.append(Call(f"v{n}", "function", "neg", (Ref(f"v{link % n}"),)))
    faulty = data.draw(st.sampled_from(steps))
    chain = [faulty]
    while isinstance(chain[0], Call):
        chain.insert(0, Case(tuple(steps)).step(chain[0].args[0].name))

    def examine(case):
        return FAULT if faulty in case.steps else None

    shrinker = Shrinker(Case(tuple(steps)), FAULT, examine, math.inf)
    shrinker.simplify_steps()

    assert list(shrinker.case.steps) == chain


@settings(seeded, max_examples=25)
@given(st.sampled_from(["torch.add", "torch.sum", "F.conv1d"]), st.integers(0, 30))
def test_a_real_case_stays_failing_and_storable_and_does_not_grow(name, index):
    [form], check = find_forms([name]), CheckSettings(dtypes=("float32",))
    drawn = next(islice(cases_of(form, check), index, None))

    def symptom(case):
        return [np.any(shown(make) < 0) for make in case.tensors() if make.name == "input"]

    def examine(case):
        return FAULT if symptom(case) == symptom(drawn.case) else None

    shrinker = Shrinker(drawn.case, FAULT, examine, math.inf)
    shrunk = shrinker.lower_choices(drawn, lambda made: draw_case(form, Choices(made), check))
    shrinker.simplify_steps()

    assert examine(shrinker.case) and examine(shrunk.case)
    assert len(shrinker.case.steps) <= len(drawn.case.steps)
    assert repr(load_case(to_json(shrinker.case), "here")) == repr(shrinker.case)
