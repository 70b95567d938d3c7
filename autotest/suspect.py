"""Experiments on one failing case: what it can do without, and what it needs."""

import math
import re
import time
from collections.abc import Callable, Iterable, Mapping
from typing import cast

from autotest.case import Case
from autotest.comparison.verdict import UNCHECKED, Difference, Verdict
from autotest.conditions import ABSENT, VALUE_KINDS, NamedChoices, name_for, stem, without, word_for
from autotest.findings import classified
from autotest.generation.cases import Drawn, draw_case
from autotest.session import Session
from autotest.shrinking import Shrinker
from autotest.signatures.forms import Form
from autotest.worker.dtypes import FLOATING

Words = Mapping[str, set[str]]

# Besides the arguments, these may be conditions even at their simplest.
_ALWAYS_VARIED = ("dtype", "overload", "training")
_LARGEST_ORDINARY = 4  # the choice that gives a size of 5


def _named(drawn: Drawn) -> NamedChoices:
    return cast(NamedChoices, drawn.choices)


def _went_unanswered(verdict: Verdict) -> bool:
    """Whether the target was not heard, as at the end of a budget. The note says why."""
    return verdict.status == "unchecked" and bool(verdict.notes)


class Suspect:
    """A failing case. Kinds of value that it fails without are removed from it for good."""

    def __init__(self, session: Session, form: Form, drawn: Drawn, verdict: Verdict) -> None:
        assert verdict.difference
        self._session, self.form = session, form
        self.difference, self._status = verdict.difference, verdict.status
        self.deadline = math.inf
        # Choices under which a case fails for another reason, so that its failure says nothing.
        self.is_off_limits: Callable[[Words], bool] = lambda _: False
        self.undecided: dict[str, list[str]] = {}  # for each choice, options that torch rejects
        self._removed: list[str] = []
        self._first_record = drawn.choices.made
        self._drawn = self._redraw(self._first_record)
        self.case = self._drawn.case

    @property
    def words(self) -> Words:
        return _named(self._drawn).words()

    def needs_values(self, kinds: Iterable[str]) -> bool:
        """Whether the failure goes away with each one of these kinds."""
        verdicts = (self._try_without([kind]) for kind in kinds)
        return all(verdict and not _went_unanswered(verdict) for verdict in verdicts)

    def necessary_values(self) -> tuple[str, ...]:
        """Remove every kind of value that can go, and return the rest."""
        if self._is_late() or self._try_without(list(VALUE_KINDS)) is None:
            return ()
        necessary = []
        for kind in VALUE_KINDS:
            verdict = None if self._is_late() else self._try_without([kind])
            # A call that becomes invalid says nothing about the fault.
            if verdict and verdict.status == self._status:
                necessary.append(kind)
        return tuple(necessary)

    def shrink(self) -> None:
        def redraw(record: Mapping[str, int]) -> Drawn | None:
            drawn = self._redraw(record)
            return None if self.is_off_limits(_named(drawn).words()) else drawn

        def examine(case: Case) -> Difference | None:
            return self._verdict(case).difference

        self._shorten()
        shrinker = Shrinker(self.case, self.difference, examine, self.deadline - time.monotonic())
        self._drawn = shrinker.lower_choices(self._drawn, redraw)
        shrinker.simplify_steps(lambda case: without(case, self._removed) == case)
        self.case, self.difference = shrinker.case, shrinker.difference

    def unusual_choices(self) -> dict[str, list[str]]:
        """The choices that the shrunk case needs, each with the options under which it fails."""
        choices = _named(self._drawn)
        labels = [label for label in choices.options if choices.made[label]]
        return self._failing_options_of([each for each in labels if not self._drop_layout(each)])

    def usual_choices(self) -> dict[str, list[str]]:
        """The same for choices that are at their simplest, and yet cannot be just anything."""
        choices = _named(self._drawn)
        roles = {each.role for overload in self.form.overloads for each in overload} - {"out"}
        labels = [
            label
            for label in choices.options
            if not (choices.made[label] or label.endswith((".layout", ".mixed")))
            and (label in _ALWAYS_VARIED or name_for(label).partition(".")[0] in roles)
        ]
        found = self._failing_options_of(labels)
        return {label: [*options, ABSENT] for label, options in found.items()}

    def _shorten(self) -> None:
        """Long cases have dtypes of their own, so a lower choice alone would change the dtype."""
        choices = _named(self._drawn)
        if "True" not in self.words.get("long", ()) or self._is_late():
            return
        wanted = {**choices.chosen(), "long": "False", "huge": "False"}
        sizes = [label for label in choices.made if re.fullmatch(r"size\d+", label)]
        for record in (choices.made, choices.made | dict.fromkeys(sizes, _LARGEST_ORDINARY)):
            short = self._redraw(record, wanted)
            verdict = self._verdict(short.case)
            if verdict.difference and self._fails(verdict):
                self._drawn, self.case, self.difference = short, short.case, verdict.difference
                return

    def _drop_layout(self, label: str) -> bool:
        """Make a tensor contiguous, if shrinking kept its layout only for the sizes it brings."""
        if not label.endswith(".layout") or self._is_late():
            return False
        name = label.removesuffix(".layout")
        case = self.case.with_tensors(
            lambda make: make._replace(layout="contiguous") if make.name.startswith(name) else make
        )
        verdict = self._verdict(case) if case != self.case else UNCHECKED
        if verdict.difference and self._fails(verdict):
            self.case, self.difference = case, verdict.difference
        return self._fails(verdict)

    def _failing_options_of(self, labels: list[str]) -> dict[str, list[str]]:
        records = self._witnesses() if labels else []
        found = {label: self._failing_options(label, records) for label in labels}
        return {label: options for label, options in found.items() if options}

    def _witnesses(self) -> list[Mapping[str, int]]:
        """The shrunk choices, also with the first sizes and values, which pass less by luck."""
        choices = _named(self._drawn)
        named = _named(self._redraw(self._first_record)).options
        filled = {**self._first_record, **dict.fromkeys(named, 0)}
        drawn = self._redraw(filled, choices.chosen())
        if not self._is_late() and self._fails(self._verdict(drawn.case)):
            return [choices.made, drawn.choices.made]
        return [choices.made]

    def _failing_options(self, label: str, records: list[Mapping[str, int]]) -> list[str]:
        """The options under which the case still fails. Empty if the choice does not matter."""
        choices = _named(self._drawn)
        is_simplest = not choices.made[label]
        failing, matters = [choices.word(label)], False
        if is_simplest and label == "dtype" and self.difference.shows:
            failing = list(FLOATING)  # the tolerance of a narrow one hides a fault most of the time
        for word in dict.fromkeys(map(word_for, choices.options[label])):
            if word in failing:
                continue
            if self._is_late():
                return failing if matters or not is_simplest else []
            verdict = self._vary(records, label, word)
            if self._fails(verdict):
                if word == word_for(choices.options[label][0]):
                    return []  # shrinking kept the choice only for the values that came with it
                failing.append(word)
            elif verdict.status == self._status:  # an invalid call says nothing about the fault
                is_lucky = word == "bool"  # with two values, a fault often leaves no trace
                matters |= not (is_simplest and (verdict.difference or is_lucky))
            elif not _went_unanswered(verdict):
                self.undecided.setdefault(label, []).append(word)
        return failing if matters else []

    def _vary(self, records: list[Mapping[str, int]], label: str, word: str) -> Verdict:
        """The verdict with one other option: a failing one, if any witness gives it."""
        verdict, wanted = UNCHECKED, {**_named(self._drawn).chosen(), stem(label): word}
        for record in records:
            drawn = self._redraw(record, wanted)
            if self.is_off_limits(_named(drawn).words()):
                return Verdict(self._status)
            if _named(drawn).chosen().get(stem(label)) == word and not self._fails(verdict):
                verdict = self._verdict(drawn.case)
        return verdict

    def _try_without(self, kinds: list[str]) -> Verdict | None:
        """The verdict without these kinds, or None if the case fails all the same."""
        case = without(self.case, kinds)
        if case != self.case:
            verdict = self._verdict(case)
            if not (verdict.difference and self._fails(verdict)):
                return verdict
            self.case, self.difference = case, verdict.difference
        self._removed += [kind for kind in kinds if kind not in self._removed]
        return None

    def _redraw(self, record: Mapping[str, int], wanted: Mapping[str, str] | None = None) -> Drawn:
        drawn = draw_case(self.form, NamedChoices(record, wanted or {}), self._session.settings)
        return drawn._replace(case=without(drawn.case, self._removed))

    def _verdict(self, case: Case) -> Verdict:
        verdict = self._session.verdict(case, known={self.difference.cause})
        return classified(self.form, case, verdict)

    def _fails(self, verdict: Verdict) -> bool:
        return verdict.difference is not None and verdict.difference.cause == self.difference.cause

    def _is_late(self) -> bool:
        return time.monotonic() > self.deadline
