"""The gate's verdict on each section of a run, apart from the speed of its rows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from autotest.api.results import ApiReport
from autotest.results import Cause, Conformance, Finding
from bench.gate_verdict import Differences, Ruling, Status
from bench.results import LayerReport, Speed
from reports.results import Results
from reports.speed_stats import describe_workload

Place = tuple[str, str]
"""A form, and a way in which it differs."""


def rule_on(run: Results) -> Iterator[Ruling]:
    if run.conformance:
        yield Ruling("conformance", *_on_conformance(run.conformance))
    if run.api:
        yield Ruling("api", *_on_api(run.api))
    if run.model:
        yield Ruling("model", *_on_model(run.model))
    if run.speed:
        yield from (Ruling("benchmark", *outcome) for outcome in _on_speed(run.speed))
    if not (run.conformance or run.api or run.model or run.speed):
        yield Ruling("input", Status.NOT_CHECKED, "the results are empty")


def _on_conformance(conformance: Conformance) -> tuple[Status, str]:
    compared = sum(form.compared > 0 for form in conformance.forms)
    known = sum(cause.finding.is_known for cause in conformance.causes)
    counts = f"forms compared: {compared:,} of {len(conformance.forms):,}"
    if known:
        counts += f"; known differences: {known:,}"
    if conformance.differs:
        return Status.FAILED, f"differences: {len(conformance.causes) - known:,} ({counts})"
    if conformance.interrupted:
        return Status.NOT_CHECKED, f"the run was interrupted ({counts})"
    if not compared and not known:
        return Status.NOT_CHECKED, "nothing was compared"
    return Status.PASSED, counts


def _on_api(api: ApiReport) -> tuple[Status, str]:
    matching = len(api.having("matches"))
    differing, missing = len(api.having("differs")), len(api.having("missing"))
    counts = f"matching names: {matching:,}, different: {differing:,}, missing: {missing:,}"
    if differing or missing:
        return Status.FAILED, counts
    return Status.PASSED if matching else Status.NOT_CHECKED, counts


def _on_model(report: LayerReport) -> tuple[Status, str]:
    if report.failure:
        return Status.FAILED, f"{report.model}: {report.failure}"
    if report.departures:
        first = report.departures[0]
        return Status.FAILED, f"{report.model} departs in step {first.step}, at {first.layer}"
    if not report.tensors_compared:
        return Status.NOT_CHECKED, f"nothing was compared for {report.model}"
    return Status.PASSED, f"{report.model} agrees on {report.tensors_compared:,} tensors"


def _on_speed(speed: Speed) -> Iterator[tuple[Status, str]]:
    failures = [
        f"{describe_workload(each.workload)} disagrees with PyTorch, in {each.departures[0].tensor}"
        for each in speed.agreements
        if each.departures
    ]
    failed = [each for each in speed.untimed if each.failed]
    failures += [f"{describe_workload(each.workload)}: {each.reason}" for each in failed]
    if speed.failure and not failed:
        failures.append(speed.failure)
    yield from ((Status.FAILED, failure) for failure in failures)
    if speed.interrupted:
        yield Status.NOT_CHECKED, "the run was interrupted"
    elif not speed.rows and not failures:
        yield Status.NOT_CHECKED, "no row was timed"


def compare_differences(runs: Sequence[Results], baseline: Sequence[Results]) -> Differences:
    """Sort the causes by whether the baseline has them."""
    now, before = _causes(runs), _causes(baseline)
    places_now = {place for cause in now for place in _places(cause)}
    earlier: dict[Place, list[Finding]] = defaultdict(list)
    for cause in before:
        for place in _places(cause):
            earlier[place].append(cause.finding)
    compared = {form.form for each in _sections(runs) for form in each.forms if form.compared}
    unknown = [cause for cause in now if not cause.finding.is_known]
    return Differences(
        new=tuple(cause for cause in unknown if not _is_among(cause, earlier)),
        inherited=tuple(cause for cause in unknown if _is_among(cause, earlier)),
        known=tuple(cause for cause in now if cause.finding.is_known),
        fixed=tuple(
            cause
            for cause in before
            if compared.issuperset(cause.counts) and not _places(cause) & places_now
        ),
    )


def _is_among(cause: Cause, earlier: Mapping[Place, Sequence[Finding]]) -> bool:
    """Whether an earlier finding failed in the same way, in the same form, and no less widely.

    The id alone would not do, since it changes with the case that happens to show the cause.
    """
    finding = cause.finding
    return any(
        other.id == finding.id or other.conditions.include(finding.conditions)
        for place in _places(cause)
        for other in earlier.get(place, ())
    )


def _sections(runs: Sequence[Results]) -> list[Conformance]:
    return [run.conformance for run in runs if run.conformance]


def _causes(runs: Sequence[Results]) -> list[Cause]:
    causes = [cause for conformance in _sections(runs) for cause in conformance.causes]
    return sorted(causes, key=lambda cause: cause.finding.severity)


def _places(cause: Cause) -> set[Place]:
    return {(form, cause.finding.cause) for form in cause.counts}
