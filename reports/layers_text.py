"""The result of `flowcheck model`, for a terminal."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bench.results import LayerDeparture, LayerReport
from reports.speed_notes import describe_departure

_SHOWN = 8


def format_layer_report(report: LayerReport, target_name: str) -> str:
    """The verdict, starting with the first layer that departs, and then what was left out."""
    return "\n".join([*_verdict(report, target_name), *_gaps(report)])


def _verdict(report: LayerReport, target_name: str) -> Iterator[str]:
    if report.failure:
        yield f"Training {report.model} failed at step {report.steps + 1}: {report.failure}"
    elif not report.departures:
        yield (
            f"{target_name} agrees with PyTorch on {report.model}: {report.tensors_compared} "
            f"tensors in {report.steps} step{'s' if report.steps != 1 else ''}."
        )
    else:
        first, *others = report.departures
        yield f"{target_name} departs from PyTorch on {report.model} at step {first.step}.\n"
        yield f"First layer that departs: {_layer(first)}"
        yield f"  {describe_departure(first.departure)}\n"
        total = f"{len(report.departures)} of {report.tensors_compared} tensors depart"
        yield f"{total}. The others, in order:" if others else f"{total}."
        for other in others[:_SHOWN]:
            yield f"  in {_layer(other)}, {describe_departure(other.departure)}"
        if len(others) > _SHOWN:
            yield f"  and {len(others) - _SHOWN} more"


def _gaps(report: LayerReport) -> Iterator[str]:
    if report.in_evaluation_mode:
        yield f"Random, so run in evaluation mode: {_some(report.in_evaluation_mode)}."
    by_reason = defaultdict(list)
    for tensor, reason in report.not_checked.items():
        by_reason[reason].append(tensor)
    for reason, tensors in by_reason.items():
        yield f"Not checked, as {reason}: {_some(tensors)}."


def _layer(found: LayerDeparture) -> str:
    return f"{found.layer} ({found.kind})" if found.kind else found.layer


def _some(names: Sequence[str]) -> str:
    more = f"; and {len(names) - _SHOWN} more" if len(names) > _SHOWN else ""
    return "; ".join(names[:_SHOWN]) + more
