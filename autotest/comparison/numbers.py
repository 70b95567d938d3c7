"""Judges the values of a tensor. Only an element that is not plainly close costs more runs."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from autotest.case import COMBINING_NUMERICS, Case
from autotest.comparison import variants
from autotest.precision import PRECISIONS, Precision
from autotest.worker.observation import Observation, Snapshot

# Runs cases on torch, under one of the worker's probes.
Rerun = Callable[[Sequence[Case], str], list[Observation]]

_INDEX_DTYPES = ("int64", "int32")
_JITTER_RUNS = 6
_NOISE_MARGIN = 4
_TORCH_ERROR_MARGIN = 2
_GRADIENT_MARGIN = 2  # a gradient's formula has more roundings than the value's
_LARGEST_SPREAD = 10_000  # elements; the vector-path variant is 64 times as large


class Judgement(NamedTuple):
    wrong: np.ndarray  # a mask
    allowed: np.ndarray  # the absolute error allowed at each element
    error: float  # the worst one among the right elements, as a share of what was allowed


def widened(array: np.ndarray) -> np.ndarray:
    return array.astype(np.result_type(array.dtype, np.float64))


def same(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return (a == b) | (np.isnan(a) & np.isnan(b))


def coarsest(dtypes: Iterable[str]) -> Precision:
    found = (PRECISIONS[dtype] for dtype in dtypes if dtype in PRECISIONS)
    return max(found, key=lambda precision: precision.eps, default=PRECISIONS["float64"])


def _finite_or_zero(array: np.ndarray) -> np.ndarray:
    return np.where(np.isfinite(array), array, 0)


class Witness:
    """torch's answers to variants of one case. Each is asked for once, when first needed."""

    def __init__(self, case: Case, expected: Observation, rerun: Rerun) -> None:
        self.case, self._rerun = case, rerun
        found = expected.values.items()
        results = [(name, value) for name, value in found if isinstance(value, Snapshot)]
        self.result_dtypes = {value.dtype for name, value in results if not case.is_gradient(name)}
        self.all_dtypes = self.result_dtypes | {make.dtype for make in case.tensors()}
        self.has_operands = any(not make.like for make in case.tensors())

    @cached_property
    def precise(self) -> list[Observation]:
        return self._rerun([variants.in_double_precision(self.case)], "precise")

    @cached_property
    def textbook(self) -> list[Observation]:
        return self._rerun([variants.in_double_precision(self.case)], "textbook")

    @cached_property
    def amplitude(self) -> float:
        """The share by which a jitter moves each value."""
        precision = coarsest(self.all_dtypes)
        return max(precision.tolerance / 8, precision.eps)

    @cached_property
    def jittered(self) -> list[Observation]:
        operands = self.case.rules.numerics in COMBINING_NUMERICS
        seeds = range(_JITTER_RUNS)
        cases = [variants.jittered(self.case, self.amplitude, seed, operands) for seed in seeds]
        return self._rerun(cases, "saving_copies")

    @cached_property
    def gated(self) -> list[Observation]:
        return self._rerun([self.case], "gated")

    @cached_property
    def tainted(self) -> list[Observation]:
        return self._rerun([self.case], "tainted")

    @cached_property
    def tamed(self) -> list[Observation]:
        return self._rerun([variants.without_infinities(self.case)], "plain")

    @cached_property
    def other_paths(self) -> list[Observation]:
        cases = [variants.on_scalar_path(self.case)]
        if self.largest_operand <= _LARGEST_SPREAD:
            cases.append(variants.on_vector_path(self.case))
        return self._rerun(cases, "plain")

    @cached_property
    def contiguous(self) -> list[Observation]:
        case = variants.contiguous(self.case)
        return [] if case == self.case else self._rerun([case], "plain")

    @cached_property
    def largest_operand(self) -> int:
        return max((math.prod(make.shape) for make in self.case.tensors()), default=1)

    @cached_property
    def longest_run(self) -> int:
        """The most terms that meet in one place: those along a dim, or one for each index."""
        tensors = self.case.tensors()
        lengths = [size for make in tensors for size in make.shape]
        counts = [math.prod(make.shape) for make in tensors if make.dtype in _INDEX_DTYPES]
        return max(lengths + counts, default=1)


class Referee:
    """Judges one inexact tensor. Each rule can only clear elements that are still in doubt."""

    def __init__(self, witness: Witness, name: str, expected: Snapshot, actual: Snapshot) -> None:
        self._witness, self._name = witness, name
        self._rules = rules = witness.case.rules
        self._is_gradient = witness.case.is_gradient(name)
        self._own = PRECISIONS[expected.dtype]
        involved = witness.all_dtypes if self._is_gradient else witness.result_dtypes
        self._precision = coarsest([expected.dtype, *involved])
        self._expected, self._actual = widened(expected.array()), widened(actual.array())
        self._is_exact = rules.numerics == "exact" and not self._is_gradient
        self._sums = rules.numerics in COMBINING_NUMERICS and not rules.elementwise
        self._signed = rules.signed_zeros and not (self._is_gradient or self._sums)
        self._allowed = self._plain_allowance(self._expected)

    def judge(self) -> Judgement:
        wrong = ~self._close(self._expected, self._allowed)
        for rule in self._second_opinions():
            if not wrong.any():
                break
            wrong = wrong & ~rule()
        shares = _finite_or_zero(np.abs(self._actual - self._expected) / self._allowed)
        return Judgement(wrong, self._allowed, float(shares.max(initial=0, where=shares <= 1)))

    def _second_opinions(self) -> Iterator[Callable[[], np.ndarray]]:
        if self._is_gradient:
            yield lambda: ~np.isfinite(self._expected)
        if not self._is_exact:
            yield lambda: self._by_truth(self._witness.precise)
        if self._is_gradient or self._rules.numerics in COMBINING_NUMERICS:
            yield self._by_jitter
        if self._is_gradient:
            yield self._by_singular_point
        if self._sums:
            yield self._by_saturation if self._is_gradient else self._by_infinite_terms
        if self._rules.numerics in COMBINING_NUMERICS and not self._is_gradient:
            yield self._by_opposed_overflow
        if self._rules.elementwise:
            yield lambda: self._by_other_paths(self._witness.other_paths)
        yield lambda: self._by_other_paths(self._witness.contiguous)
        if not self._is_exact:
            yield lambda: self._by_truth(self._witness.textbook)

    def _plain_allowance(self, reference: np.ndarray) -> np.ndarray:
        if self._is_exact:
            return np.zeros(reference.shape)
        precision, size = self._precision, _finite_or_zero(np.abs(reference))
        if self._is_gradient:
            # Formulas like 1 - tanh(x)**2 cancel, to an error the size of the upstream gradient's.
            return _GRADIENT_MARGIN * precision.tolerance * (size + 0.5)
        if self._rules.numerics == "cancelling":
            size = size + 1 / 8
        if self._sums and not self._witness.has_operands:
            # A ramp or a window is made of terms as large as its ends, which no jitter reaches.
            size = size + size.max(initial=1) / 4
        return precision.tolerance * size + max(precision.negligible, self._own.negligible)

    def _close(self, reference: np.ndarray, allowed: np.ndarray) -> np.ndarray:
        actual = self._actual
        close = same(actual, reference) | (np.abs(actual - reference) <= allowed)
        if np.iscomplexobj(actual):
            # There is no agreement on which parts of a complex infinity are NaN.
            return close | (~np.isfinite(reference) & (not self._is_exact))
        if self._signed:
            both_zero = (actual == 0) & (reference == 0)
            return close & ~(both_zero & (np.signbit(actual) != np.signbit(reference)))
        return close

    def _answers(self, observations: list[Observation]) -> Iterator[np.ndarray]:
        """This tensor in each observation that has it."""
        for observation in observations:
            found = observation.values.get(self._name) or observation.memory.get(self._name)
            if isinstance(found, Snapshot):
                if found.shape == self._expected.shape:
                    yield widened(found.array())
                elif found.shape == (*self._expected.shape, variants.LANES):
                    yield widened(found.array()[..., 0])

    def _nothing(self) -> np.ndarray:
        return np.zeros(self._expected.shape, bool)

    def _by_truth(self, observations: list[Observation]) -> np.ndarray:
        """The target may be as far from the true value as torch is, and torch may overflow."""
        for truth in self._answers(observations):
            overflows = np.abs(truth) > self._own.largest * (1 + self._own.eps / 4)
            truth = np.where(overflows, truth * np.inf, truth)
            torch_error = _finite_or_zero(np.abs(self._expected - truth))
            allowed = self._plain_allowance(truth) + _TORCH_ERROR_MARGIN * torch_error
            artefact = np.isfinite(truth) & ~np.isfinite(self._expected)
            return self._close(truth, allowed) | artefact
        return self._nothing()

    def _by_jitter(self) -> np.ndarray:
        """The error may be as large as the effect of rounding each term once more."""
        answers = list(self._answers(self._witness.jittered))
        if not answers:
            return self._nothing()
        moves = np.abs(np.array(answers) - self._expected)
        overflows = np.isfinite(self._expected) & ~np.isfinite(moves).all(axis=0)
        noise = _finite_or_zero(moves).max(axis=0)
        overflows = overflows | self._overflows_in_another_order(noise)
        if self._sums:
            # An element can be calm by luck, or cancel exactly in torch's order alone.
            noise = noise + (noise.max() if self._is_gradient else np.median(noise))
        # A move smaller than the result's last place does not show.
        noise = noise + self._precision.eps / 4 * _finite_or_zero(np.abs(self._expected))
        self._allowed = self._allowed + _NOISE_MARGIN * self._drift() * noise
        return self._close(self._expected, self._allowed) | overflows

    def _overflows_in_another_order(self, noise: np.ndarray) -> np.ndarray:
        """Where terms are near the accumulator's limit, their order decides about an overflow."""
        was_broadcast = self._is_gradient and self._witness.largest_operand > self._expected.size
        if not (self._rules.numerics in COMBINING_NUMERICS or was_broadcast):
            return self._nothing()
        terms = noise / self._witness.amplitude
        limit = max(self._own.largest, PRECISIONS["float32"].largest)
        return (terms > limit / _NOISE_MARGIN) & ~np.isfinite(self._actual)

    def _drift(self) -> float:
        """How much further than one rounding a running sum of this case's terms may stray."""
        if self._rules.elementwise and not self._is_gradient:
            return 1
        terms = max(self._witness.longest_run, self._witness.largest_operand / self._expected.size)
        # Roundings add up at random, and in step where a long tensor repeats its values.
        roundings = math.sqrt(terms) / 8 + terms / 100
        return 1 + roundings * self._precision.accumulator_eps / self._precision.eps

    def _by_saturation(self) -> np.ndarray:
        """No jitter of the operands moves a saturated gate, yet its last place shapes its slope."""
        for answer in self._answers(self._witness.gated):
            noise = _finite_or_zero(np.abs(answer - self._expected))
            self._allowed = self._allowed + _NOISE_MARGIN * noise
        return self._close(self._expected, self._allowed)

    def _by_singular_point(self) -> np.ndarray:
        """A gradient means nothing at a non-finite input, or where the output is not finite."""
        answers = self._answers(self._witness.tainted)
        return next((~np.isfinite(answer) for answer in answers), self._nothing())

    def _by_infinite_terms(self) -> np.ndarray:
        """Whether infinite terms add up to NaN depends on the algorithm. A NaN term does not."""
        answers = self._answers(self._witness.tamed)
        tamed = next(answers, self._expected)
        return np.isnan(self._expected) & ~np.isnan(tamed)

    def _by_opposed_overflow(self) -> np.ndarray:
        """An infinite term makes NaN of finite ones that overflow the other way, unless fused."""
        suspects = np.isinf(self._expected) & np.isnan(self._actual)
        if not suspects.any() or self._own is PRECISIONS["float16"]:  # whose terms are float32
            return self._nothing()
        tamed = next(self._answers(self._witness.tamed), self._expected)
        return suspects & (tamed == -self._expected)

    def _by_other_paths(self, observations: list[Observation]) -> np.ndarray:
        """Where torch's code paths for the same values disagree, either answer is torch's."""
        cleared = self._nothing()
        for answer in self._answers(observations):
            cleared = cleared | self._close(answer, self._plain_allowance(answer))
        return cleared
